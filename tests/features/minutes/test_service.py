import csv
import io
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta

import pytest
from docx import Document
from icalendar import Calendar
from markdown_it import MarkdownIt

from mishu.features.meetings.storage import read_meetings, save_meetings
from mishu.features.minutes.components import minutes_service
from mishu.features.minutes.edits import AddItem, ChangeFacts, ChangeItem, CorrectLine, NameSpeaker, RemoveItem
from mishu.features.minutes.stored import Brief, MinutesError

DAY = date(2026, 12, 8)


@pytest.fixture
def service(company):
    return minutes_service(company.assistant)


def refusal(act):
    with pytest.raises(MinutesError) as caught:
        act()
    return caught.value.fault.code


def knows(company, user):
    return "3月20號" in company.chat(user, conversation="other")("/clear", "搬家日定在哪天？").text


def test_being_named_in_a_meeting_grants_nothing(company, service, people, made):
    named = people["A1"]
    for act in (service.get, service.audio, service.progress, service.cancel, service.delete, service.shared_with):
        assert refusal(lambda act=act: act(named, made)) == "not-found"
    assert refusal(lambda: service.export(named, made, "md", "en")) == "not-found"
    assert refusal(lambda: service.ask(named, made, "誰出席", company.now, "en")) == "not-found"
    assert service.listed(named) == service.todos(named) == []
    assert knows(company, "A4")
    assert not knows(company, "A1")


def test_a_reader_may_read_and_tick_only_their_own(company, service, people, made):
    service.share(people["A4"], made, ["A1"])
    reader = people["A1"]
    [todo] = service.todos(reader)
    assert knows(company, "A1")
    assert refusal(lambda: service.mark_done(reader, made, 0)) == "not-your-action"
    assert refusal(lambda: service.edit(reader, made, RemoveItem("actions", 0))) == "not-yours"
    assert refusal(lambda: service.share(reader, made, ["A2"])) == "not-yours"
    assert refusal(lambda: service.delete(reader, made)) == "not-yours"
    assert service.mark_done(reader, made, todo.index).findings.actions[todo.index].done
    assert service.todos(reader) == []
    service.share(people["A4"], made, ["A1"], is_shared=False)
    assert service.listed(reader) == []
    assert not knows(company, "A1")


def test_a_link_follows_the_meetings_attendees(company, service, people, made):
    service.link(people["A4"], made, "M1")
    assert [entry.id for entry in service.listed(people["A2"], meeting_id="M1")] == [made]
    assert knows(company, "A2")
    with company.assistant.database.write() as connection:
        save_meetings(connection, [replace(read_meetings(connection, ["M1"])[0], attendee_ids=("A5",))])
    service.catch_up()
    assert service.listed(people["A2"]) == []
    assert (knows(company, "A2"), knows(company, "A5")) == (False, True)


def test_a_private_meeting_of_others_cannot_be_linked(service, people, transcript):
    entry = service.create(people["A1"], transcript, DAY, Brief())
    assert refusal(lambda: service.link(people["A1"], entry.id, "M2")) == "no-such-meeting"


def test_search_reads_either_script_and_takes_wildcards_literally(service, people, made):
    def found(words, **more):
        return [entry.id for entry in service.listed(people["A4"], words, **more)]

    assert found("装潢 南港") == found("", days=(DAY, DAY)) == [made]
    assert found("%") == found("南港 火星") == found("", days=(date.min, DAY - timedelta(1))) == []


def test_deleting_leaves_nothing(company, service, people, made):
    service.share(people["A4"], made, ["A1"])
    service.delete(people["A4"], made)
    assert service.todos(people["A1"]) == company.assistant.library.listed() == []
    assert not knows(company, "A4")


def test_edits_are_all_or_nothing(service, people, made):
    owner = people["A4"]
    before = service.get(owner, made).findings
    for bad in (RemoveItem("actions", 40), ChangeItem("actions", 0, {"quote": "x"}), ChangeFacts({"title": " "})):
        with pytest.raises(MinutesError):
            service.edit(owner, made, RemoveItem("decisions", 0), bad)
    assert service.get(owner, made).findings == before
    assert "南港" not in service.edit(owner, made, RemoveItem("decisions", 0)).findings.summary.split("決議")[1]


def test_a_corrected_transcript_keeps_quotes_verbatim_and_regenerates(service, people, made):
    owner = people["A4"]
    index = next(n for n, a in enumerate(service.get(owner, made).findings.actions) if "座位圖" in a.task)
    line = next(n for n, each in enumerate(service.get(owner, made).lines) if "座位圖我來畫" in each.text)
    service.mark_done(owner, made, index)
    edits = CorrectLine(line, "座位圖我來畫，12月30號以前給大家看。"), NameSpeaker("白新人", "何思妤")
    minutes = service.edit(owner, made, *edits)
    assert all(item.quote in minutes.lines[item.line].text for item in minutes.findings.actions)
    service.regenerate(owner, made)
    again = service.get(owner, made).findings.actions[index]
    assert (again.owner, again.due, again.done) == ("白新人", date(2026, 12, 30), True)


def test_exports_keep_text_as_text(service, people, made):
    owner, task = people["A4"], '=HYPERLINK("x") <b>[a](b)</b>\x07'
    service.edit(owner, made, AddItem("actions", task, "@sum", DAY), ChangeFacts({"title": "../a/b"}))
    files = {form: service.export(owner, made, form, "zh-Hant") for form in ("md", "docx", "csv", "ics", "txt")}
    assert all("/" not in file.name for file in files.values())
    rows = list(csv.reader(io.StringIO(files["csv"].content.decode("utf-8-sig"))))
    assert rows[-1][:3] == ["'" + task[:-1], "'@sum", "2026-12-08"]
    page = MarkdownIt().render(files["md"].content.decode())
    assert "&lt;b&gt;[a](b)" in page
    assert any(task[:-1] in each.text for each in Document(io.BytesIO(files["docx"].content)).paragraphs)
    days = [event.start for event in Calendar.from_ical(files["ics"].content).events]
    assert days == [action.due for action in service.get(owner, made).findings.actions if action.due]
    assert files["txt"].content.decode().endswith("周三豐：好，散會。\n")


def test_an_action_keeps_its_calendar_id_when_another_is_removed(service, people, made):
    def ids():
        events = Calendar.from_ical(service.export(owner, made, "ics", "zh-Hant").content).events
        return {event["uid"]: event["summary"] for event in events}

    owner = people["A4"]
    service.edit(owner, made, AddItem("actions", "訂便當", None, DAY))
    before = ids()
    service.edit(owner, made, RemoveItem("actions", 0))
    assert "訂便當" in ids().values()
    assert ids().items() <= before.items()


def test_a_file_that_nobody_went_on_with_is_dropped(service, people, recording, made, monkeypatch):
    held = service.hold(people["A1"], recording, datetime.now(UTC).date())
    sound = service.audio(people["A1"], held.id)
    service.delete_abandoned()
    assert sound.read_bytes() == recording.read_bytes()
    monkeypatch.setattr("mishu.features.minutes.service._KEPT_UNUSED", timedelta(seconds=-5))
    service.delete_abandoned()
    assert not sound.exists()
    assert service.get(people["A4"], made)


@pytest.mark.parametrize("ticked", [0, 1])
def test_regenerating_ticks_no_other_action_of_the_same_line(company, service, people, tmp_path, ticked):
    path, owner = tmp_path / "two.txt", people["A4"]
    path.write_text(
        "Ava: Let's start.\nKen: I'll send the budget by Friday. I'll book the venue by Monday.\nAva: Good."
    )
    made = company.chat("A4")("summary", attachments=[path]).data["id"]
    service.mark_done(owner, made, ticked)
    service.regenerate(owner, made)
    actions = service.get(owner, made).findings.actions
    assert [(action.line, action.done) for action in actions] == [(1, ticked == 0), (1, ticked == 1)]
