import re

import pytest
from typer.testing import CliRunner

from mishu.cli.commands import app
from mishu.errors import MishuError

FAULTY = "工號,姓名,到職日,主管\nB1,何小芳,01/02/2024,查無此人\n"


def send(client, content, path="imports", language="en", **options):
    files, headers = {"files": ("staff.csv", content)}, {"accept-language": language}
    return client.post(f"/api/v1/{path}", files=files, params={"kind": "people"} | options, headers=headers)


@pytest.mark.parametrize(
    ("language", "place"),
    [("zh-TW", '第 2 列，C "到職日" 欄'), ("zh-CN", '第 2 行，C "到職日" 列'), ("en", "row 2, column C")],
)
def test_a_fault_comes_in_the_pages_language_and_names_no_flag(admin, language, place):
    detail = send(admin, FAULTY, language=language).json()["detail"]
    assert place in detail
    assert not re.search("--|mishu import|/tmp|/dev", detail)
    assert language == "en" or not re.search("[a-z]{3}", detail.replace("staff.csv", ""))


def test_notes_come_in_the_pages_language(admin):
    notes = send(admin, "工號,姓名,座位,在職狀態\nA102,陳建宏,12,離職\n", language="zh-TW").json()["notes"]
    assert notes[0] == '未使用的欄位："座位"。'
    assert len(notes) > 2
    assert not re.search("[a-z]{3}", "".join(notes))


@pytest.mark.parametrize(("locale", "place"), [("C.UTF-8", "第 2 列"), ("zh_CN.UTF-8", "第 2 行"), ("en_GB", "row 2")])
def test_the_command_speaks_the_locales_language_or_else_the_offices(tmp_path, locale, place):
    (tmp_path / "staff.csv").write_text(FAULTY, "utf-8")
    error = (
        CliRunner()
        .invoke(app, ["import", "people", str(tmp_path / "staff.csv")], env={"LANGUAGE": None, "LC_ALL": locale})
        .exception
    )
    assert isinstance(error, MishuError)
    assert place in str(error)
    assert "--date-order" in str(error)


def test_the_layout_offers_what_an_unknown_column_may_hold(admin):
    table = "工號,姓名,進公司那天\nB1,何小芳,2024-02-01\n"
    layout = send(admin, table, "imports/layout", "zh-TW").json()
    assert [column["holds"] for column in layout["columns"]] == ["id", "name", None]
    assert layout["choices"]["hired"] == "到職日"
    assert send(admin, table, column="C=hired").json()["changes"][0]["fields"]["hired"] == ["", "2024-02-01"]


def test_hr_imports_people_but_changes_no_administrator_and_not_themselves(site):
    hr, before = site.with_token("A110"), {person.id: person for person in site.assistant.directory.everyone()}
    rows = [f"{key},{before[key].name},{key}@new.example" for key in ("A101", "A103", "A110")]
    result = send(hr, "\n".join(["id,name,email", *rows]), apply=True).json()
    assert [change["id"] for change in result["changes"]] == ["A103"]
    assert [note[:5] for note in result["notes"]] == ["Row 4", "Row 2"]
    assert [person.id for person in site.assistant.directory.everyone() if person != before[person.id]] == ["A103"]
    assert send(hr, "id,name\nR9,小間\n", kind="rooms").status_code == 403
    assert "Rooms" not in hr.get("/admin/imports").text
    assert send(site.with_token("A103"), "id,name\nB1,何小芳\n").status_code == 403
