"""Minutes from the shipped networks, with and without the encoder."""

import re
import tomllib
from datetime import date
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mishu.features.minutes.extraction import take_minutes
from mishu.features.minutes.extraction.model import TALK_ENCODER
from mishu.features.minutes.records import Line, TranscriptHeader
from mishu.features.minutes.transcripts import read_transcript

MONDAY = date(2026, 12, 21)
MEETINGS = Path(__file__).parents[1] / "meetings"
LABELS = tomllib.loads((MEETINGS / "labels.toml").read_text("utf-8"))
ASKED = "林美玲|建宏，報價單麻煩你週三前寄給客戶。 / 陳建宏|好。"
CHAT = " / 黃淑芬|茶水間的冰箱好吵。 / 林美玲|真的。"


@pytest.fixture(params=["spelling", pytest.param("encoder", marks=pytest.mark.encoder)])
def encoder(request):
    return request.getfixturevalue("real_encoders").load(TALK_ENCODER) if request.param == "encoder" else None


def lines_of(talk):
    turns = [turn.rpartition("|") for turn in talk.split(" / ")]
    return [Line(speaker=speaker or None, text=text) for speaker, _, text in turns]


def minutes(talk, encoder=None, locale="zh-Hant", **options):
    return take_minutes(lines_of(talk), MONDAY, locale, encoder=encoder, **options)


def test_whole_meetings_keep_their_scores(encoder):
    found = {"actions": 0, "decisions": 0}
    matched, wanted, right = dict(found), dict(found), 0
    for name, labels in LABELS.items():
        made = take_minutes(read_transcript(MEETINGS / f"{name}.txt"), labels["day"], "en", encoder=encoder)
        for kind in found:
            found[kind] += len(getattr(made, kind))
            wanted[kind] += len(labels[kind])
        matched["decisions"] += sum(
            any(re.search(t, d.text, re.I) for d in made.decisions) for t in labels["decisions"]
        )
        for task, *rest in labels["actions"]:
            if action := next((each for each in made.actions if re.search(task, each.task, re.I)), None):
                matched["actions"] += 1
                right += [action.owner or "", str(action.due or "")] == rest
    least = 0.7 if encoder else 0.6
    assert min(2 * matched[kind] / (found[kind] + wanted[kind]) for kind in found) >= least
    assert right / matched["actions"] >= least


@pytest.mark.encoder
@pytest.mark.parametrize(
    "reversal",
    ["那宜蘭就算了，改去台南。", "剛剛的不算，我們去台南。", "那不行，換台南好了。", "好吧，地點改成台南。"],
)
def test_a_reversed_decision_does_not_stand(real_encoders, reversal):
    talk = f"林美玲|員工旅遊要去哪裡？ / 陳建宏|宜蘭不錯。 / 林美玲|那我們決定去宜蘭。{CHAT * 3}"
    talk += f" / 陳建宏|剛問到，宜蘭那週的飯店全滿了。 / 林美玲|{reversal}"
    found = minutes(talk, real_encoders.load(TALK_ENCODER))
    [decision] = [*found.decisions, *found.to_confirm]
    assert ("台南" in decision.text, "宜蘭" in decision.text, len(decision.replaced)) == (True, False, 1)


def test_a_turn_that_takes_on_two_tasks_gives_two(encoder):
    found = minutes("Ava|Let's start. / Ken|I'll send the budget by Friday. I'll book the venue by Monday.", encoder)
    assert [each.due for each in found.actions] == [date(2026, 12, 25), date(2026, 12, 28)]


@pytest.mark.encoder
def test_a_task_that_is_taken_over_at_once_is_listed_once(real_encoders):
    talk = "Jay|I can book the hotel tomorrow. / Cindy|You don't have the card. Leave the hotel to me. / Jay|Fine."
    assert [each.owner for each in minutes(talk, real_encoders.load(TALK_ENCODER)).actions] == ["Cindy"]


@pytest.mark.encoder
def test_work_that_follows_a_dropped_task_does_not_revive_it(real_encoders):
    talk = "Ken|I'll post the lease form by Thursday. / Ava|The landlord just let it to someone else, we'll stay put."
    talk += " / Ken|Then forget the lease form. I'll call the movers tomorrow to cancel."
    [action] = minutes(talk, real_encoders.load(TALK_ENCODER)).actions
    assert "movers" in action.task and "lease" not in action.task


def test_the_last_minute_of_a_long_meeting_is_there_with_its_quote_and_time(encoder):
    lines = lines_of(f"林美玲|開始。{CHAT * 400} / {ASKED}")
    lines[-2].start = 10_790.0
    action = take_minutes(lines, MONDAY, "zh-Hant", encoder=encoder).actions[-1]
    assert (action.quote, action.start, action.owner) == (lines[-2].text, 10_790.0, "陳建宏")
    assert action.due == date(2026, 12, 23)


def test_a_given_name_that_two_speakers_share_is_settled_by_who_answers(encoder):
    [action] = minutes("劉怡君|早。 / 林美玲|怡君，對帳單妳來整理，週五前給我。 / 黃怡君|好。", encoder).actions
    assert action.owner == "黃怡君"


def test_a_speaker_who_is_called_by_their_english_name_is_one_person(encoder):
    found = minutes("林美玲|Ken，報價單麻煩你週三前寄給客戶。 / 陳建宏|好。", encoder, names={"Ken": "陳建宏"})
    assert [each.owner for each in found.actions] == ["陳建宏"]


def test_the_whole_is_described_in_the_readers_language():
    found = minutes(f"林美玲|今天是青鳥專案的啟動會。 / {ASKED}", locale="en")
    assert (found.title, found.project, found.meeting_type) == ("青鳥專案的啟動會", "青鳥專案", "Kick-off")
    assert re.search(r"To do: .*報價單.* \(陳建宏\)\.", found.summary)


def test_small_talk_about_today_is_no_title():
    assert "冬至" not in minutes(f"林美玲|今天是冬至。 / {ASKED}").title


def test_a_header_outranks_the_talk():
    found = minutes(ASKED, header=TranscriptHeader(title="十二月週會", attendees=["林美玲", "陳建宏", "黃淑芬"]))
    assert (found.title, found.meeting_type, found.participants[2:]) == ("十二月週會", "例行會議", ["黃淑芬"])


def test_the_items_of_a_formal_agenda_are_its_topics():
    talk = "司儀|報告案一，有關於停車場改建的部分。 / 主席|同意解除列管。 / 司儀|報告案二，請總務處報告宿舍修繕。"
    assert minutes(talk).topics[:2] == ["停車場改建", "宿舍修繕"]


def test_an_open_discussion_is_summed_up_by_its_main_points():
    speech = "天氣冷的時候來的人比較少，夏天又太擠，附近的居民各有各的習慣。" * 5
    view = "泳池整修的關鍵在於過濾設備，老舊的管線必須全部換新"
    talk = f"黃淑芬|{speech} / 王志明|{speech} / " * 4 + "林美玲|報告案一，泳池整修。 / "
    talk += "林美玲|泳池整修，過濾設備，管線。 / " * 3 + f"陳建宏|所以我覺得{view}。"
    assert f"{view}（陳建宏）" in minutes(talk).summary


PIECES = "我來|你|建宏|報告|週五前|，|。|？| |不用了|決定|改到|三天|\n|I'll |it |Bo|, |send |by Friday|we decided "
PIECES += "|請|把|9999年12月31日|\ue001|延|\0|😀|İ|2,500"


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(
    st.lists(
        st.tuples(st.sampled_from(["陳建宏", "Bo", None]), st.lists(st.sampled_from(PIECES.split("|")))), max_size=5
    )
)
def test_any_talk_gives_short_items_with_verbatim_quotes(turns):
    lines = [Line(speaker=speaker, text="".join(pieces)) for speaker, pieces in turns]
    found = take_minutes(lines, MONDAY, "en")
    for item in (*found.actions, *found.decisions, *found.to_confirm):
        text = getattr(item, "task", None) or item.text
        assert 0 < len(text) <= (240 if text.isascii() else 120)
        assert item.quote and item.quote in lines[item.line].text


def test_a_repeated_word_does_not_stall_the_minutes():
    assert minutes(f"{ASKED}{CHAT * 4} / 李佳穎|{'好' * 5000}").actions[0].owner == "陳建宏"
