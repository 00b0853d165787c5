"""The mapping that the manual shows, against a fake of an API that is nothing like the published one."""

import re
from datetime import timedelta
from email import message_from_bytes

import pytest
from support.paths import ROOT

from mishu.errors import MishuError

MANUAL = (ROOT / "docs/connectors.md").read_text("utf-8")
MAPPING = next(block for block in re.findall(r"```toml\n(.*?)```", MANUAL, re.S) if "leave_codes" in block)
ASK = "下週三請特休"


def ok(data):
    return {"Code": 0, "Msg": "", "Data": data}


def form(number, day, state=1, **more):
    times = {"Begin": f"2026/12/{day} 08:30", "End": f"2026/12/{day} 17:30"}
    return {"FormNo": number, "Kind": "A01", "Hours": "8.0", "State": state} | times | more


@pytest.fixture
def mapping(fake):
    fake.answers = {
        "/api/Emp/Get": ok({"EmpName": "宋志偉", "Dept": {"Name": "營運部"}, "OnBoard": "20190715", "Agent": "P003"}),
        "/api/Leave/Quota": ok([{"Kind": "A01", "RemainDays": "2.5"}]),
        "/api/Leave/List": ok([]),
        "/api/Leave/Add": ok({"FormNo": 202612080001}),
        "/api/Leave/Cancel": ok(None),
    }
    return MAPPING.replace("https://eip.example.com", fake.url)


@pytest.fixture
def say(company, mapping):
    return company.start(mapping).say


def test_names_codes_times_and_files_are_mapped(company, fake, say, picture):
    preview = say(ASK, attachments=[picture])
    assert (preview.data["balance_hours"], preview.data["deputy"]) == (20, "P003")
    assert "2019/7/15" in preview.text.replace("/07/", "/7/")
    assert say("確認").data["number"] == "202612080001"
    [sent] = fake.to("/api/Leave/Add")
    parts = message_from_bytes(f"Content-Type: {sent.headers['content-type']}\r\n\r\n".encode() + sent.body)
    fields = {
        p.get_param("name", header="content-disposition"): p.get_payload(decode=True) for p in parts.get_payload()
    }
    assert fields == {
        "EmpNo": b"P002",
        "Kind": b"A01",
        "Begin": b"2026/12/16 08:30",
        "End": b"2026/12/16 17:30",
        "Hours": b"8",
        "Agent": b"P003",
        "Memo": b"",
        "File": picture.read_bytes(),
    }
    assert (sent.headers["x-api-key"], fake.to("/api/Emp/Get")[0].path) == ("change-me", "/api/Emp/Get?no=P002")
    assert [verdict for verdict, _ in company.doctor("HR portal")] == ["ok"] * 3 + ["warning"] * 2


@pytest.mark.parametrize(
    ("code", "text", "error"),
    [(1, "(WF) 同時段同日期", "overlap"), (4102, "不夠", "balance"), (7, "第 4102 號公告：已關帳", "other")],
)
def test_a_refusal_inside_a_200_is_a_refusal(fake, say, code, text, error):
    fake.answers["/api/Leave/Add"] = {"Code": code, "Msg": text, "Data": None}
    reply = say(ASK, "確認")
    assert (reply.kind, reply.data["error"], text in reply.text) == ("rejected", error, True)


@pytest.mark.parametrize(
    "answer", ["drop", (500, b"", {}), b"<html>Sign in</html>", ok({}), (302, b"", {"location": "/"})]
)
def test_with_no_look_up_an_unclear_answer_is_never_followed_by_a_resend(company, fake, say, answer):
    fake.answers["/api/Leave/Add"] = answer
    assert say(ASK, "確認").data["outcome"] == "unknown"
    assert company.start().say("確認", "確認").data["outcome"] == "unknown"
    assert len(fake.to("/api/Leave/Add")) == 1
    fake.answers["/api/Leave/Add"] = ok({"FormNo": "F2"})
    assert "可能已經送達" in company.say("取消", ASK).text
    assert company.say("確認").data["number"] == "F2"


def test_an_edit_after_an_unknown_outcome_files_nothing_until_the_draft_is_cancelled(company, fake, say):
    fake.answers["/api/Leave/Add"] = "drop"
    assert say(ASK, "確認").data["outcome"] == "unknown"
    fake.answers["/api/Leave/Add"] = ok({"FormNo": "F2"})
    assert "修改前" in say("改成週四", "確認").text
    company.now += timedelta(hours=1)
    assert say("繼續請假", "復原", "繼續請假", "確認").data["outcome"] == "unknown"
    assert len(fake.to("/api/Leave/Add")) == 1
    assert say("取消", "下週四請特休", "確認").data["number"] == "F2"


def test_the_manuals_paging_and_oauth_read_every_request(company, fake, mapping):
    pages = [[form("F1", 14), form("F2", 15)], [form("F3", 16)]]
    fake.answers["/api/Leave/List"] = lambda sent: ok(pages["page=2" in sent.path]) | {"Total": 3}
    assert company.start(mapping).say("我的假單").kind == "error"
    assert "can't be read whole" in company.doctor("HR portal")[2][1]

    fake.answers["/token"] = {"access_token": "t1"}
    paging, oauth = (
        re.search(rf"```toml\n(\[hr_portal.{name}\].*?)```", MANUAL, re.S)[1] for name in ("requests", "oauth")
    )
    paged = re.sub(r"\[hr_portal.requests\]\ncall.*\n", paging, mapping)
    company.start(paged + oauth.replace("https://login.example.com", fake.url) + 'client_secret = "s"')
    assert len(company.say("我的假單").data["requests"]) == 3
    assert company.doctor("HR portal")[2] == ("ok", "It lists 3 requests")
    assert fake.received[-1].headers["authorization"] == "Bearer t1"


@pytest.mark.parametrize("found", [[], [form("F1", 21)]], ids=["not there yet", "another request"])
def test_a_look_up_that_proves_nothing_leads_to_no_resend(company, fake, mapping, found):
    lookup = 'call = "GET /Leave/Find?ref={key}"\nresult = "Data[0]"\nfields = { number = "FormNo", start = "Begin" }'
    company.start(mapping.replace('[hr_portal.lookup]\ncall = ""', f"[hr_portal.lookup]\n{lookup}"))
    fake.answers |= {"/api/Leave/Add": "drop", "/api/Leave/Find": ok(found)}
    assert company.say(ASK, "確認").data["outcome"] == "unknown"
    fake.answers["/api/Leave/Find"] = ok([form("F9", 16)])
    assert (company.say("確認", "確認").data["number"], len(fake.to("/api/Leave/Add"))) == ("F9", 1)


@pytest.mark.parametrize("numbers", [(202612080001, 202612080002), ("HR/26-A7", "HR/26-A8"), (17, 18)])
def test_a_request_is_picked_and_withdrawn_whatever_its_number_looks_like(fake, say, numbers):
    morning, afternoon = form(numbers[0], 16, End="2026/12/16 12:30"), form(numbers[1], 16, Begin="2026/12/16 13:30")
    fake.answers["/api/Leave/List"] = lambda _: ok(
        [morning | {"State": 9 if fake.to("/api/Leave/Cancel") else 1}, afternoon]
    )
    assert say("撤回假單").kind == "ask"
    assert say("2").data["number"] == str(numbers[0])
    assert say("確認").data["status"] == "withdrawn"
    assert [sent.json for sent in fake.to("/api/Leave/Cancel")] == [{"EmpNo": "P002", "FormNo": str(numbers[0])}]


@pytest.mark.parametrize("answer", [b"", ok(True), (204, b"", {})])
def test_a_typed_number_is_found_and_a_withdrawal_needs_no_receipt(fake, say, answer):
    listed = [form(202612080001, 16), form(2026120800012, 17)]
    fake.answers["/api/Leave/List"] = lambda _: ok(listed[len(fake.to("/api/Leave/Cancel")) :])
    fake.answers["/api/Leave/Cancel"] = answer
    done = say("撤回假單 202612080001", "確認")
    assert (done.kind, done.data["number"], done.data["status"]) == ("submitted", "202612080001", "withdrawn")


def test_what_the_portal_does_not_offer_is_said(company, fake, mapping, say, picture):
    fake.answers["/api/Leave/List"] = ok([form("F1", 21)])
    say("補上證明", attachments=[picture])
    assert "沒辦法透過 EIP 辦理" in say("確認").text
    say = company.start(mapping.replace('File = "{attachments}"', "")).say
    say(ASK, attachments=[picture], user="P001")
    assert "沒辦法把檔案送進 EIP" in say("確認", user="P001").text
    assert fake.to("/api/Leave/Add") == []


@pytest.mark.parametrize(
    ("data", "fix"),
    [
        ([form("F1", 21, state=77)], "add it to `statuses`"),
        ([form("F1", 21, Begin="週一")], "`time_format`"),
        ([form("F1", 21, Hours=None)], "neither `hours` nor `days`"),
        ([form("F1", 21, Hours="NaN")], "hours"),
        ({"Rows": []}, "`requests.result`"),
    ],
)
def test_an_answer_that_cannot_be_read_is_an_error_and_the_doctor_names_the_fix(company, fake, say, data, fix):
    fake.answers["/api/Leave/List"] = ok(data)
    assert say("我的假單").kind == "error"
    assert [text for verdict, text in company.doctor("HR portal") if verdict == "failed" and fix in text]


def test_a_portal_that_hangs_is_waited_for_once_in_a_turn(company, fake):
    fake.answers = {"/employees/P002": "hang"}
    assert company.start(f'[hr_portal]\nurl = "{fake.url}"\ntimeout_seconds = 1').say(ASK).kind == "preview"
    assert len(fake.received) == 1


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('submit.body = { a = "{salary}" }', "no placeholder {salary}"),
        ('submit.body = { a = "{start.year}" }', "no placeholder {start.year}"),
        ('requests.call = "GET /everyones"', "must say whose"),
        ('lookup.call = "GET /last/{employee}"', "must send {key}"),
        ('requests.fields = { id = "a" }', "no field 'id'"),
        ('requests.result = "資料"', "double quotes"),
        ('submit.call = "POST https://example.com/add"', "submit.call"),
        ('leave_codes = { annual = "1", sick = "1" }', "same code"),
        ('token = "two\\nlines"', "printable ASCII"),
    ],
)
def test_a_bad_mapping_is_refused_at_start(company, closed_url, line, cause):
    with pytest.raises(MishuError, match=re.escape(cause)):
        company.start(f'[hr_portal]\nurl = "{closed_url}"\n{line}')


@pytest.mark.parametrize("hired", [20190715, "2019/7/15", "2019/7/15 上午 12:00:00", "2019-07-15T00:00:00+08:00"])
def test_spellings_of_the_hire_date(fake, say, hired):
    fake.answers["/api/Emp/Get"]["Data"]["OnBoard"] = hired
    assert "2019/07/15" in say(ASK).text
