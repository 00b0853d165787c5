import pytest
from typer.testing import CliRunner

from mishu.cli.commands import app
from mishu.company.roles import SYSTEM

PEOPLE = "id,name,department,annual_hours\nA103,王小明,設計部,100\nA104,李佳穎,產品研發部,104\nN1,新同事,設計部,8\n"
POLICY = ("停車辦法.md", "# 停車辦法\n\n員工停車位每月租金為八百元。")


def send_table(client, content=PEOPLE, name="staff.csv", kind="people", **options):
    return client.post("/api/v1/imports", files={"files": (name, content)}, params={"kind": kind, **options})


def test_a_preview_shows_each_change_and_stores_none(site, admin):
    preview = send_table(admin, PEOPLE.encode("cp950")).json()
    assert [preview[count] for count in ("added", "changed", "unchanged")] == [1, 1, 1]
    assert preview["changes"][0]["fields"] == {
        "department": ["產品研發部", "設計部"],
        "annual_hours": ["96", "100"],
        "balances_as_of": ["", "2026-12-21"],
        "annual_hours_today": ["", "96"],
    }
    assert admin.get("/api/v1/people/N1").status_code == 404
    assert not site.logged("import")
    assert preview["labels"].keys() == {"name", "department", "annual_hours", "annual_hours_today", "balances_as_of"}

    assert send_table(admin, apply=True, previewed=preview["version"]).json()["changes"] == preview["changes"]
    assert admin.get("/api/v1/people/N1").json()["name"] == "新同事"
    assert site.logged("import") == [("A101", "import.people", "staff.csv")]
    assert send_table(admin).json()["unchanged"] == 3


def test_a_stale_preview_imports_nothing(admin):
    version = send_table(admin).json()["version"]
    admin.patch("/api/v1/people/A104", json={"department": "業務部"})
    assert send_table(admin, apply=True, previewed=version).status_code == 409
    assert admin.get("/api/v1/people/N1").status_code == 404


def test_rooms_and_meetings_are_previewed_too(admin):
    assert send_table(admin, "id,name\nR9,頂樓\n", kind="rooms", apply=True).json()["added"] == 1
    meetings = "id,title,start,end,room,attendees\nM9,尾牙,2027-01-22 18:00,2027-01-22 21:00,R9,A103\n"
    (change,) = send_table(admin, meetings, kind="meetings").json()["changes"]
    assert (change["name"], change["fields"]["starts_at"]) == ("尾牙", ["", "2027-01-22 18:00"])


@pytest.mark.parametrize(("content", "cause"), [("id,name,hired\nN1,甲,soon\n", "soon"), (b"", "is empty")])
def test_a_faulty_table_is_refused_under_its_own_name(admin, content, cause):
    refusal = send_table(admin, content, apply=True)
    assert refusal.status_code == 422
    assert cause in refusal.text
    assert refusal.json()["detail"].startswith("staff.csv")


@pytest.mark.parametrize("kind", ["documents", "unknown"])
def test_only_a_table_importer_is_offered(admin, kind):
    assert send_table(admin, kind=kind).json()["fields"] == ["kind"]


def test_the_person_page_shows_account_panels_to_an_administrator_alone(site, admin):
    site.services.people.set_roles(SYSTEM, "A106", ["hr"])
    assert "/people/A103/invitation" in admin.get("/admin/people/A103").text
    page = site.with_token("A106").get("/admin/people/A103")
    assert page.status_code == 200
    assert "/invitation" not in page.text


def test_an_upload_over_the_limit_is_refused(admin):
    assert send_table(admin, b"x" * (2**20 + 1)).status_code == 413


def test_an_unknown_reader_is_refused_in_the_pages_language(admin):
    refused = admin.post("/api/v1/documents?people=路人", files={"files": POLICY}, headers={"Accept-Language": "zh-TW"})
    assert refused.status_code == 422
    assert "不在名錄中：請更正，或先到「人員」加入這個人" in refused.text


def test_a_documents_audience_decides_who_gets_its_answer(site, admin):
    people = [site.with_token(person) for person in ("A103", "A106", "A108")]

    def answered():
        replies = [one.post("/api/v1/messages", json={"text": "停車位每月租金多少？"}).json() for one in people]
        return ["八百元" in reply["text"] for reply in replies]

    def set_audience(**audience):
        return admin.put("/api/v1/documents/audience", json={"name": "停車辦法", **audience})

    assert admin.post("/api/v1/documents?departments=設計部", files={"files": POLICY}).json()["added"] == 1
    assert answered() == [False, True, False]
    set_audience(people="王小明, A108")
    assert answered() == [True, False, True]
    assert set_audience().status_code == set_audience(people="nobody").status_code == 422
    assert admin.post("/api/v1/documents", files={"files": POLICY}).json()["updated"] == 1
    assert answered() == [True, False, True]
    set_audience(everyone=True)
    assert answered() == [True, True, True]
    assert admin.delete("/api/v1/documents?name=停車辦法").status_code == 204
    assert answered() == [False, False, False]
    assert [action for _, action, _ in site.logged("documents")] == [*["documents.audience"] * 2, "documents.remove"]


def test_a_file_that_is_not_what_its_name_says_is_left_out(admin):
    loaded = admin.post("/api/v1/documents", files=[("files", POLICY), ("files", ("scan.pdf", b"\0\1\2"))]).json()
    assert loaded["faults"][0].startswith("scan.pdf")
    assert [one["name"] for one in admin.get("/api/v1/documents?text=停车").json()["items"]] == ["停車辦法"]


def test_a_role_holds_from_the_next_request(site, admin):
    colleague = site.with_token("A104")
    for roles, status in (["hr"], 200), ([], 403):
        admin.put("/api/v1/people/A104/roles", json={"roles": roles})
        assert colleague.get("/api/v1/people").status_code == status
    assert admin.put("/api/v1/people/A101/roles", json={"roles": []}).json()["code"] == "last_administrator"
    assert site.with_token("A110").patch("/api/v1/people/A101", json={"name": "x"}).status_code == 403


def test_the_command_lines_writes_are_in_the_log(admin, tmp_path):
    (tmp_path / "staff.csv").write_text(PEOPLE, "utf-8")
    (tmp_path / POLICY[0]).write_text(POLICY[1], "utf-8")
    CliRunner().invoke(app, ["import", "people", str(tmp_path / "staff.csv")])
    CliRunner().invoke(app, ["import", "documents", str(tmp_path / POLICY[0])])
    CliRunner().invoke(app, ["documents", "remove", "停車辦法"])
    assert [(one["action"], one["subject"]) for one in admin.get("/api/v1/audit?size=3").json()["items"]] == [
        ("documents.remove", "停車辦法"),
        ("import.documents", "停車辦法.md"),
        ("import.people", "staff.csv"),
    ]


def test_the_status_names_what_is_on_and_runs_the_checks(admin):
    status = admin.get("/api/v1/status").json()
    assert (status["counts"]["people"], status["parts"]["model"]) == (15, None)
    assert {"subject": "directory", "verdict": "ok", "text": "15 people"} in admin.get("/api/v1/status/checks").json()
    assert "15 people" in admin.get("/admin/status?check=true").text


def test_the_page_and_the_api_say_what_a_managers_leaving_moves(site, admin):
    said = admin.get("/api/v1/handovers/A102").json()
    assert "王小明" in said[0]
    assert said[0] in site.with_password("A110").get("/admin/people/A102").text
