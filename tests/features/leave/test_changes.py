"""Changing a submitted request by chat. Today is Tuesday 8 December."""

from contextlib import contextmanager

import pytest
from support.leave import spans

from mishu.features.leave.builtin.system import BuiltInHr

TUESDAY_TO_THURSDAY = "12/22到12/24請特休"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("只取消12/24那一天，前兩天照請", ["annual 12-22 16"]),
        ("12/22的特休不用了", ["annual 12-23 16"]),
        ("週三那天不請了", ["annual 12-22 8", "annual 12-24 8"]),
        ("12/23我還是來上班好了", ["annual 12-22 8", "annual 12-24 8"]),
        ("12/22上午我會進公司，下午照請", ["annual 12-22T13:30 20"]),
        ("12/22的假請到12/23就好", ["annual 12-22 16"]),
        ("最後一天的假取消", ["annual 12-22 16"]),
        ("剛剛的假只請前兩天", ["annual 12-22 16"]),
        ("12/22照請，其他取消", ["annual 12-22 8"]),
        ("撤回12/24下午的假", ["annual 12-22 20"]),
        ("12/23和12/24不休了", ["annual 12-22 8"]),
        ("12/23那天改成病假", ["annual 12-22 8", "sick 12-23 8", "annual 12-24 8"]),
        ("12/24的假改成只請上午", ["annual 12-22 20"]),
        ("12/24的假改到12/21", ["annual 12-21 24"]),
        ("12/22那张假少请一天", ["annual 12-22 16"]),
        ("把特休改成事假", ["personal 12-22 24"]),
        ("把我的年假延长到12月28号", ["annual 12-22 32"]),
        ("LV000001 改成 1/5到1/6", ["annual 01-05 16"]),
        ("cancel just Dec 23 of my leave", ["annual 12-22 8", "annual 12-24 8"]),
        ("I don't need Dec 24 off anymore", ["annual 12-22 16"]),
        ("drop the first day of my leave", ["annual 12-23 16"]),
        ("move my Thursday leave to Monday", ["annual 12-21 24"]),
        ("move my leave on Dec 24 to Dec 21", ["annual 12-21 24"]),
        ("change my annual leave to sick leave", ["sick 12-22 24"]),
        ("shorten my leave by one day", ["annual 12-22 16"]),
    ],
)
def test_a_change_is_previewed_and_keeps_the_number(say, text, expected):
    number = say(TUESDAY_TO_THURSDAY, "好").data["number"]
    preview = say(text, wait=60)
    assert (preview.kind, preview.data.get("action"), spans(preview)) == ("preview", "change", expected), preview.text
    assert say.requests()[0].application.minutes == 24 * 60
    done = say("確認")
    assert (done.kind, done.data["number"], spans(done)) == ("submitted", number, expected)
    annual = sum(int(each.split()[-1]) for each in expected if each.startswith("annual"))
    assert say("我1/6的特休還剩多少").data["balances"][0]["hours"] - say.before == -annual


@pytest.fixture
def say(say):
    say.before = say("我1/6的特休還剩多少").data["balances"][0]["hours"]
    return say


@pytest.mark.parametrize("text", ["下週三的特休不用了", "下週三不請了", "I don't need next Wednesday off"])
def test_giving_up_all_of_it_is_a_withdrawal(say, text):
    say("下週三請特休", "好")
    assert say(text, wait=60).data["action"] == "withdraw"


@pytest.mark.parametrize(
    "text", ["再請一天事假，12/30", "12/30只請下午特休", "12/30請事假，要去換護照", "週五請病假，不對改週四"]
)
def test_another_request_is_not_a_change(say, text):
    assert say(TUESDAY_TO_THURSDAY, "好", text).data["action"] == "request"


def test_leave_that_does_not_exist_is_neither_changed_nor_started(say):
    assert say("下週三的特休不用了").kind == "info"
    assert say("把下週三的假改到週五").kind == "info"


def test_it_asks_which_request_and_remembers_the_change(say):
    say("12/15請特休", "好", "12/22請特休", "好")
    assert say("把特休改成事假", wait=60).data["missing"] == ["request"]
    assert spans(say("2")) == ["personal 12-22 8"]


def test_a_change_can_be_edited_and_leaves_an_open_draft_alone(say):
    say("12/15請特休", "好", "12/30請事假")
    assert spans(say("12/15的假改到12/17", "改下午")) == ["annual 12-17T13:30 4"]
    assert say("好").data["action"] == "change"
    assert spans(say("繼續請假")) == ["personal 12-30 8"]


def test_a_change_may_spend_the_hours_that_it_releases(say):
    say("12/9起請特休十天", "好")
    assert say("剛剛的假往後延一天").card.warnings[0].startswith("你會錯過")
    assert say("好").kind == "submitted"


def test_a_refused_change_leaves_the_request_as_it_was(say):
    say("12/15請事假", "好", "12/22請特休", "好")
    before = say.requests()
    assert say("剛剛的假改到12/15", "好").data["error"] == "overlap"
    assert say.requests() == before


def test_approved_leave_needs_approval_again_and_an_older_preview_decides_nothing(company, say):
    manager = company.chat("A3")
    say("12/15請特休", "好")
    manager("全部核准")
    say("剛剛的假改到12/17", "好")
    assert manager("確認").kind == "preview"
    assert manager("確認").kind == "submitted"
    say("12/17的假改下午", "好")
    assert [request.status for request in say.requests()] == ["submitted"]


@pytest.mark.parametrize("text", ["12/23不請了", "12/15和12/17請事假", "昨天加班六點到九點換補休"])
def test_a_write_that_a_crash_cut_off_has_one_effect(company, say, monkeypatch, text):
    say(TUESDAY_TO_THURSDAY, "好")
    expected = len(say(text).data.get("requests", [1])) + ("不請" not in text)
    writing = BuiltInHr.writing

    @contextmanager
    def crash_after_commit(hr):
        with writing(hr) as transaction:
            yield transaction
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(BuiltInHr, "writing", crash_after_commit)
        say("好")
    company.restart()
    assert say("好").kind == "submitted"
    assert len(say.requests()) == expected


def test_a_request_that_was_withdrawn_meanwhile_is_not_changed(company, say):
    say("12/15請特休", "好", "剛剛的假改到12/17")
    company.chat("A1", conversation="other")("撤回12/15的假", "好")
    assert say("好").kind == "rejected"
    assert [request.status for request in say.requests()] == ["withdrawn"]


@pytest.mark.parametrize("is_submitted", [False, True])
def test_one_attachment_is_removed(say, picture, tmp_path, is_submitted):
    other = tmp_path / "note.png"
    other.write_bytes(picture.read_bytes() + b"\0")
    say("明天請病假", attachments=[picture, other])
    if is_submitted:
        say("好")
    assert say("刪掉附件").data["missing"] == ["attachment"]
    assert say("2").data["attachments"] == [picture.name]
    say("好")
    assert [file.name for file in say.requests()[0].application.files] == [picture.name]


@pytest.mark.parametrize(
    ("said", "start", "end"),
    [
        ("最後一天的下午不請了", "14T08:30", "16T12:30"),
        ("第一天上午取消", "14T13:30", "16T17:30"),
        ("cancel the afternoon of the last day", "14T08:30", "16T12:30"),
    ],
)
def test_a_part_of_a_day_named_by_its_place_is_dropped_alone(say, said, start, end):
    data = say("下週一到週三請特休", said).data
    assert (data["start"], data["end"]) == (f"2026-12-{start}", f"2026-12-{end}")


def test_a_request_may_leave_out_a_part_of_its_last_day(say):
    assert say("下週一到週三請特休，最後一天下午除外").data["end"] == "2026-12-16T12:30"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("最後一天下午改事假", ["annual 12-22 20", "personal 12-24T13:30 4"]),
        ("第二天改成病假", ["annual 12-22 8", "sick 12-23 8", "annual 12-24 8"]),
        ("12/24那天換成事假", ["annual 12-22 16", "personal 12-24 8"]),
        ("change the first day to sick leave", ["sick 12-22 8", "annual 12-23 16"]),
        ("改成事假", ["personal 12-22 24"]),
        ("改成12/23事假", ["personal 12-23 8"]),
    ],
)
def test_a_part_of_a_draft_takes_another_type_alone(say, text, expected):
    assert spans(say(TUESDAY_TO_THURSDAY, text)) == expected
