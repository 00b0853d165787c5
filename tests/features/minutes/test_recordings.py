"""Speakers, and meetings that are sent while they are recorded. The sound is real, and the recogniser is scripted."""

from base64 import b64encode
from datetime import UTC, datetime, timedelta

import pytest
from support.paths import THREE_VOICES

from mishu.features.minutes.chat.cards import work
from mishu.features.minutes.components import live_recorder, minutes_service
from mishu.features.minutes.records import Line
from mishu.features.minutes.stored import Brief, MinutesEntry, SourceFile
from mishu.features.minutes.voices import with_speakers
from mishu.features.minutes.wording import WORDS
from mishu.speech.interface import Heard, SpeakerTurn, SpeechError, TranscribedSegment

SOUND = THREE_VOICES.read_bytes()
SAID = [
    Heard("我們需要一份預算報告。", 0.6, 4.3),
    Heard("預算報告我來寫，週五前給大家。", 4.9, 7.5),
    Heard("好，謝謝。", 8.1, 12.2),
]


class ScriptedTranscriber:
    fault = None

    def __init__(self):
        self.sounds = []

    def duration(self, path):
        return 20.5

    def prepare(self, progress):
        progress(1)

    def transcribe_so_far(self, path, hints, since):
        self.sounds.append(path.read_bytes())
        if self.fault:
            raise self.fault
        return [] if since else [TranscribedSegment((SAID[0],), 4.5)]

    def transcribe(self, path, hints, since):
        yield TranscribedSegment(tuple(each for each in SAID if each.start >= since), 20.5)


@pytest.fixture(autouse=True)
def transcriber(monkeypatch):
    scripted = ScriptedTranscriber()
    monkeypatch.setattr("mishu.assistant.open_transcriber", lambda *_: scripted)
    monkeypatch.setattr("mishu.features.minutes.live._BYTES_A_ROUND", 10_000)
    monkeypatch.setenv("MISHU_SPEECH_SPEAKERS", "true")
    return scripted


class Recording:
    def __init__(self, client, until):
        self.client, self.until = client, until
        self.id = client.post("/api/v1/recordings", json={"format": "ogg"}).raise_for_status().json()["id"]

    def send(self, start, end, client=None, **more):
        piece = {"offset": start, "sound": b64encode(SOUND[start:end]).decode(), **more}
        return (client or self.client).post(f"/api/v1/recordings/{self.id}/sound", json=piece)

    def once(self, status):
        path = f"/api/v1/minutes/{self.id}"
        return self.until(lambda: (view := self.client.get(path).json())["status"] == status and view)

    def sound(self):
        return self.client.get(f"/api/v1/minutes/{self.id}/recording").content


@pytest.fixture
def live(site, until):
    return Recording(site.with_token("A103"), until)


def test_a_meeting_is_transcribed_while_it_goes_on(live, transcriber):
    sizes = [live.send(*span).json()["size"] for span in [(0, 5000), (0, 5000), (9000, 9500), (5000, 15000)]]
    assert sizes == [5000, 5000, 5000, 15000]
    assert live.once("recording")["is_under_way"]
    assert transcriber.sounds == [SOUND[:15000]]
    answer = live.send(15000, 16000).json()
    assert [line["text"] for line in answer["lines"]] == [SAID[0].text]
    assert live.send(16000, None, heard_until=answer["heard_until"]).json()["lines"] == []
    live.client.post(f"/api/v1/recordings/{live.id}/end").raise_for_status()
    minutes = live.once("ready")
    assert [line["text"] for line in minutes["transcript"]] == [each.text for each in SAID]
    assert [voice["label"] for voice in minutes["unnamed_voices"]] == ["Speaker 1", "Speaker 2"]
    assert (minutes["seconds"], live.sound()) == (20.5, SOUND)
    assert live.send(len(SOUND), None).status_code == 409


def test_what_a_closed_tab_sent_becomes_minutes_even_after_a_fault(site, live, transcriber):
    transcriber.fault = SpeechError("speech_server", "no connection")
    live.send(0, 30000)
    live.once("recording")
    live_recorder(site.assistant).end_silent(datetime.now(UTC) + timedelta(minutes=2))
    assert live.send(30000, 31000).json()["size"] == 31000
    live_recorder(site.assistant).end_silent(datetime.now(UTC) + timedelta(minutes=4))
    assert len(live.once("ready")["transcript"]) == len(SAID)
    assert live.sound() == SOUND[:31000]


def test_a_recording_is_its_owner_s_alone_and_cancelling_erases_it(site, live):
    other = site.with_token("A104")
    live.send(0, 5000).raise_for_status()
    assert live.send(5000, 6000, other).status_code == 404
    assert other.post(f"/api/v1/recordings/{live.id}/end").status_code == 404
    assert live.send(0, None).status_code == 422
    live.client.delete(f"/api/v1/work/{live.id}").raise_for_status()
    assert live.send(5000, 6000).status_code == 404
    with minutes_service(site.assistant).runner.sound.joined(live.id) as left:
        assert left.read_bytes() == b""


def test_an_owner_follows_the_naming_of_their_voice(company, people, until):
    company.restart()
    say = company.chat()
    started = say("幫我做摘要", attachments=[THREE_VOICES])
    minutes_id, service = started.data["id"], minutes_service(company.assistant)
    until(lambda: service.progress(people["A1"], minutes_id).status == "ready")
    made = say("", collects=minutes_id)
    assert [action["owner"] for action in made.data["actions"]] == ["發言人2"]
    assert "發言人1是" in made.card.footer
    say(f"發言人2是{people['A1'].name}")
    findings = service.get(people["A1"], minutes_id).findings
    assert [todo.action for todo in service.todos(people["A1"])] == findings.actions
    assert "發言人2" not in findings.model_dump_json()


@pytest.mark.parametrize(
    ("text", "turns", "labelled"),
    [
        ("報告誰來寫，好，我來。", [(7, 0, 2), (3, 2.2, 4)], [("發言人1", "報告誰來寫。"), ("發言人2", "好，我來。")]),
        ("Who can go, I can.", [(7, 0, 2.5), (3, 2.6, 4)], [("發言人1", "Who can go."), ("發言人2", "I can.")]),
        ("好，報告我來寫。", [(7, -2, 0.3), (3, 0.4, 4)], [("發言人1", "好，報告我來寫。")]),
        ("我來。", [(None, 0, 4)], [(None, "我來。")]),
        ("我來。", [(7, 5, 6)], [(None, "我來。")]),
    ],
)
def test_a_line_is_split_only_where_two_people_share_it(text, turns, labelled):
    lines = with_speakers([Line(text=text, start=0, end=4)], [SpeakerTurn(*turn) for turn in turns], WORDS["zh-Hant"])
    assert [(line.speaker, line.text) for line in lines] == labelled


@pytest.mark.parametrize(("seconds", "left"), [(725, "about 12 min left"), (-5, "under a minute left")])
def test_progress_says_the_time_left(seconds, left):
    now, source = datetime.now(UTC), SourceFile(name="a.wav", seconds=3600)
    known = {"status": "listening", "finishes_at": now + timedelta(seconds=seconds)}
    entry = MinutesEntry("1", "A1", now, "", source, "a", now.date(), Brief(), **known)
    assert work(WORDS["en"], entry).label == f"Transcribing ({left})"
