"""What an upload replaces, and what its answer says."""

import pytest

TAIPEI = "# 停車辦法\n\n台北辦公室的停車費每月 1500 元。"
REVISED, KAOHSIUNG = TAIPEI.replace("1500", "1800"), TAIPEI.replace("台北", "高雄")


def upload(admin, text, name="停車辦法.md", **options):
    return admin.post("/api/v1/documents", files={"files": (name, text)}, params=options)


@pytest.mark.parametrize(
    ("text", "options", "outcome", "name"),
    [
        (TAIPEI, {"same_name": "ask"}, "unchanged", "停車辦法"),
        (REVISED, {}, "replaced", "停車辦法"),
        (REVISED, {"same_name": "keep"}, "added", "停車辦法 (2)"),
        (REVISED, {"departments": "產品研發部"}, "added", "停車辦法 (2)"),
        (REVISED, {"name": "停車辦法.txt"}, "added", "停車辦法 (txt)"),
        (KAOHSIUNG, {}, "added", "停車辦法 (2)"),
        (KAOHSIUNG, {"same_name": "replace"}, "replaced", "停車辦法"),
    ],
)
def test_an_upload_replaces_only_what_it_plainly_revises(admin, text, options, outcome, name):
    upload(admin, TAIPEI, departments="設計部")
    (loaded,) = upload(admin, text, **options).json()["documents"]
    assert (loaded["outcome"], loaded["name"]) == (outcome, name)
    assert loaded["replaced"] == ("停車辦法" if outcome == "replaced" else None)
    assert loaded["readers"] == [options.get("departments", "設計部")]
    assert admin.get("/api/v1/documents?text=停車辦法").json()["total"] == (2 if outcome == "added" else 1)


@pytest.mark.parametrize(
    ("name", "text", "cause"), [("a.pages", "x", "無法讀取的檔案類型"), ("a.txt", "\0\0\0x\0\0abc", "不是文字檔")]
)
def test_a_refusal_is_in_the_language_of_the_page(admin, name, text, cause):
    refusal = admin.post("/api/v1/documents", files={"files": (name, text)}, headers={"Accept-Language": "zh-TW"})
    assert cause in refusal.json()["detail"]


def test_nothing_is_stored_until_the_question_is_answered(admin):
    upload(admin, TAIPEI)
    files = [("files", ("停車辦法附件.md", "另一份。")), ("files", ("停車辦法.md", REVISED))]
    refusal = admin.post("/api/v1/documents?same_name=ask", files=files)
    assert refusal.status_code == 409
    assert "停車辦法" in refusal.json()["detail"]
    assert admin.get("/api/v1/documents?text=停車辦法").json()["total"] == 1
    assert "1500" in admin.get("/api/v1/source?name=停車辦法").text


def test_a_new_edition_keeps_its_readers_and_the_answer_names_them(admin):
    upload(admin, "經理月薪九萬元。", "薪資表2026.md", people="A103")
    (loaded,) = upload(admin, "經理月薪十萬元。", "薪資表2027.md").json()["documents"]
    assert (loaded["readers"], loaded["readers_from"]) == (["王小明"], "薪資表2026")
    assert admin.get("/api/v1/source?name=薪資表2027").status_code == 404


def test_an_upload_states_its_office_which_can_be_changed(site, admin):
    def answered():
        reply = site.with_token("A103").post("/api/v1/messages", json={"text": "高溫津貼每月多少？"})
        return "300" in reply.json()["text"]

    files = {"files": ("津貼.md", "高溫津貼每月 300 元。".encode())}
    assert "CN" in admin.post("/api/v1/documents?office=CN", files=files).json()["notes"][0]
    assert not answered()
    assert admin.put("/api/v1/documents/office", json={"name": "津貼", "office": "火星"}).status_code == 422
    assert admin.put("/api/v1/documents/office", json={"name": "津貼", "office": "TW"}).json()["office"] == "main"
    assert answered()
