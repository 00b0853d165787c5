import pytest
from support.roles import say_marked

from mishu.features.leave.builtin.system import BuiltInHr


@pytest.fixture
def boss(company):
    """何思妤 has asked for two days off, one at a time, and her manager is in a chat."""
    company.chat()("12/16 請特休", "確認", "12/18 下午請補休，因為看牙", "確認")
    return company.chat("A3")


def statuses(company):
    return [request.status for request in company.chat().requests()]


LISTS = """
    有哪些假單要簽|有什麼要我簽的嗎？|待簽核的假單|有没有需要我审批的请假申请|等我批的假|我要簽核的假單有哪些|
    今天有假單要簽嗎|待簽|幫我看一下待審核的假單|還有幾張假單沒簽|誰的假等我核准|有哪些待审批的假条|我的待審批|
    查看待审批|簽核清單|有人請假要我批嗎|何思妤有假單要我簽嗎|待處理的假單|有需要簽核的假單嗎|
    What's waiting for my approval?|any leave requests to approve?|show pending approvals|
    what do I need to approve|approvals|Which requests need my sign-off?|is there anything for me to approve|
    list pending leave requests|do I have anything to sign off?
"""
DECISIONS = [
    ("核准 LV000001", "approve", 1, None),
    ("lv000002 准了", "approve", 2, None),
    ("幫我核准何思妤的特休", "approve", 1, None),
    ("同意思妤 12/18 的假", "approve", 2, None),
    ("可以幫我批准何思妤的補休嗎？", "approve", 2, None),
    ("何思妤的特休，核准，好好休息", "approve", 1, "好好休息"),
    ("批准何思妤的年假，备注：记得交接", "approve", 1, "记得交接"),
    ("駁回 LV000001，因為 12/18 要上線，羅建宏也不在", "reject", 1, "12/18 要上線，羅建宏也不在"),
    ("何思妤的特休不准，那天人力不足", "reject", 1, "那天人力不足"),
    ("因為人力不足，退回何思妤的補休", "reject", 2, "人力不足"),
    ("不同意思妤的特休申請 理由是專案趕工", "reject", 1, "專案趕工"),
    ("有哪些假單要簽 / 核准第二張", "approve", 2, None),
    ("有哪些假單要簽 / 駁回 1，請改天", "reject", 1, "請改天"),
    ("有哪些假單要簽 / 2 / 同意", "approve", 2, None),
    ("核准何思妤的假單 / 2", "approve", 2, None),
    ("駁回何思妤的假，因為太忙 / 特休那張", "reject", 1, "太忙"),
    ("駁回 LV000001 / 那週要盤點", "reject", 1, "那週要盤點"),
    ("核准 LV000001 / 意見：玩得開心", "approve", 1, "玩得開心"),
    ("核准 LV000001 / 還是駁回好了", "reject", 1, None),
    ("駁回 LV000001，因為太忙 / 不用寫理由", "reject", 1, None),
    ("駁回 LV000001，因為太忙 / 同意", "approve", 1, None),
    ("approve Sylvia's annual leave", "approve", 1, None),
    ("Please reject LV000002 because we ship on Friday", "reject", 2, "we ship on Friday"),
    ("can you sign off on Sylvia's request for Dec 16?", "approve", 1, None),
    ("turn down Sylvia's comp time, we're short-staffed", "reject", 2, "we're short-staffed"),
    ("approve LV000001 with comment: enjoy!", "approve", 1, "enjoy!"),
    ("decline LV000001: too busy", "reject", 1, "too busy"),
    ("approvals / approve the second one", "approve", 2, None),
    ("思妤的補休可以", "approve", 2, None),
    ("待簽 / 第一張不行，那天要上線", "reject", 1, "那天要上線"),
    ("待簽 / 除了第二張其他都核准", "approve", 1, None),
    ("待簽 / 除了第二張，其他都核准", "approve", 1, None),
    ("駁回 LV000001 / 算了別駁回了，還是核准吧", "approve", 1, None),
    ("LV000002 我沒辦法准，那天要上線", "reject", 2, "那天要上線"),
    ("approvals / approve all except the annual leave", "approve", 2, None),
    ("approve LV2, but finish the report first", "approve", 2, "but finish the report first"),
    ("核准 LV2", "approve", 2, None),
    ("reject LV000001 / approve", "approve", 1, None),
]
NOT_FOR_AN_APPROVER = """
    明天請特休，請核准|下週一請事假，望領導批准|我的假單核准了嗎|請假要誰簽核？|查詢待審批的會議|已駁回的會議|
    主管同意我明天請特休|特休需要主管核准嗎|LV000001 核准了嗎|我的假單還沒簽嗎|請周三豐核准我的假單|
    有哪些會議要審批|請假要簽核嗎|撤回我的假單|明天特休，代理人羅建宏，請批准|什麼假需要審批|
    was my leave approved?|who approves leave requests?|meetings pending approval|show my pending leave requests|
    is LV000001 approved
"""


def split(sentences):
    return [sentence.strip() for sentence in sentences.split("|")]


def test_the_ways_of_asking_what_waits(boss):
    replies = {text: boss(text, conversation=text) for text in split(LISTS)}
    assert [text for text, reply in replies.items() if reply.data.get("total") != 2] == []
    assert {(reply.skill, reply.kind) for reply in replies.values()} == {("leave", "info")}


def test_the_ways_of_deciding(company, boss):
    wrong = []
    for turns, action, number, comment in DECISIONS:
        reply = boss(*turns.split(" / "), conversation=turns)
        found = reply.kind, reply.data.get("action"), reply.data.get("number"), reply.data.get("comment")
        if found != ("preview", action, f"LV{number:06}", comment):
            wrong.append((turns, found))
    assert wrong == []
    assert statuses(company) == ["submitted", "submitted"]


@pytest.mark.parametrize(
    "text", ["全部核准，第二張再想想", "都核准，LV000002 我還要問一下", "approve all, I'll think about the second one"]
)
def test_one_that_is_held_back_in_loose_words_is_not_approved_with_the_rest(boss, text):
    reply = boss("待簽", text)
    assert (reply.kind, reply.data["missing"]) == ("ask", ["request"])


def test_a_name_that_is_taken_back_is_no_comment(boss):
    reply = boss("核准 LV000001，喔不是，講錯了，是 LV000002 才對")
    assert (reply.kind, reply.data["total"]) == ("ask", 2)


def test_a_second_request_is_no_comment(boss):
    reply = boss("核准 LV000001，再提醒我下午四點回電話")
    assert (reply.kind, reply.data["comment"]) == ("preview", None)
    assert "回電話" in "".join(reply.data["unused"])


def test_a_verdict_that_only_the_reader_sees_gets_a_question(company, boss):
    reply = say_marked(boss, "[思妤|want]的先壓一壓，剩下的看著辦", "approve")
    assert (reply.kind, reply.data["total"], statuses(company)) == ("ask", 2, ["submitted", "submitted"])


def test_holding_back_one_of_several_gets_a_question(boss):
    assert boss("全部核准", "思妤的先不要簽").kind == "ask"


def test_other_talk_of_approval_is_left_to_other_skills(boss):
    replies = {text: boss(text, conversation=text) for text in split(NOT_FOR_AN_APPROVER)}
    taken = [
        t
        for t, r in replies.items()
        if r.data.get("action") in ("approve", "reject") or "等你簽核" in r.text or "for you" in r.text
    ]
    assert taken == []


@pytest.mark.parametrize(
    ("order", "yes", "status"),
    [
        ("核准", "好", "approved"),
        ("核准", "確認核准", "approved"),
        ("駁回", "確認駁回", "rejected"),
        ("reject", "Yes, reject", "rejected"),
    ],
)
def test_a_plain_yes_decides_once(company, boss, order, yes, status):
    reply = boss(f"{order} LV000001", yes)
    assert (reply.skill, reply.kind, reply.data["status"]) == ("leave", "submitted", status)
    assert boss("好").kind == "info"
    assert statuses(company) == [status, "submitted"]


@pytest.mark.parametrize(
    "turns", ["先不要核准", "等一下", "確定嗎？", "取消 / 好", "我的特休還剩多少 / 好", "好，意見：准", "駁回"]
)
def test_nothing_else_decides(company, boss, turns):
    assert boss("核准 LV000001", *turns.split(" / ")).kind != "submitted"
    assert statuses(company) == ["submitted", "submitted"]


def test_a_yes_after_a_time_out_shows_the_preview_again(boss):
    boss("核准 LV000001")
    assert boss("好", wait=45).kind == "preview"
    assert boss("好").kind == "submitted"


@pytest.mark.parametrize("order", ["全部核准", "前兩張核准", "approve the first two"])
def test_several_at_once(company, boss, order):
    assert len(boss("有哪些假單要簽", order).data["requests"]) == 2
    boss("確認")
    assert statuses(company) == ["approved", "approved"]


def test_nobody_else_sees_or_decides(company, boss):
    for person in "A1", "A2":
        assert company.chat(person)("有哪些假單要簽").data["requests"] == []
        assert company.chat(person)("核准 LV000001", "好").kind == "info"
    assert statuses(company) == ["submitted", "submitted"]
    assert boss("有哪些假單要簽", group=True).private


def test_a_request_withdrawn_after_the_preview_is_not_decided(company, boss):
    boss("核准 LV000001")
    company.chat()("撤回 LV000001", "確認")
    assert boss("好").kind == "info"
    assert statuses(company) == ["withdrawn", "submitted"]


def test_the_applicant_reads_the_reason_and_has_the_hours_back(company, boss):
    boss("駁回 LV000001，因為要上線", "好")
    assert "要上線" in company.chat()("我的假單").text
    assert company.chat()("特休還剩多少").data["balances"][0]["hours"] == 80


def test_withdrawing_approved_leave_needs_approval(company, boss):
    boss("核准 LV000001", "好")
    assert company.chat()("撤回 LV000001", "確認").data["status"] == "withdrawing"
    assert "銷假" in boss("核准 LV000001").text
    assert boss("好").data["status"] == "withdrawn"


def test_a_decision_cut_off_by_a_crash_is_reported_once(company, boss, monkeypatch):
    decide = BuiltInHr.decide

    def decide_and_fail(*arguments):
        decide(*arguments)
        raise ConnectionError

    boss("核准 LV000001")
    with monkeypatch.context() as patch:
        patch.setattr(BuiltInHr, "decide", decide_and_fail)
        assert boss("好").kind == "error"
    assert boss("好").data["status"] == "approved"


def test_a_fragment_about_approval_refines_a_search(boss):
    reply = boss("本月有什麼會議", "还有待审批的")
    assert reply.data["query"]["auditStatus"] == "TO_BE_AUDIT"
    assert boss("有哪些待审批的假单").skill == "leave"


def test_an_empty_search_does_not_say_that_nothing_waits(company, boss):
    assert "找不到符合" in boss("羅建宏有假單要簽嗎").text
    assert "找不到符合" not in company.chat("A2")("有哪些假單要簽").text
