"""Background work, with a fake transcriber that the test steps through."""

import os
import queue
import subprocess
import sys
import threading
import time
from datetime import UTC, date, datetime, timedelta

import pytest
import sqlalchemy as sa

from mishu.company.notices import Notice
from mishu.dialogue.messages import Message
from mishu.errors import OutageError
from mishu.features.minutes.components import minutes_service, sharing_speech
from mishu.features.minutes.jobs.lease import LENGTH, RunningJob
from mishu.features.minutes.storage import MinutesStore
from mishu.features.minutes.stored import Brief
from mishu.features.minutes.tables import minutes
from mishu.notices.queue import NoticeQueue, load_notice
from mishu.notices.tables import notices
from mishu.speech.interface import Heard, SpeechError, TranscribedSegment

SENTENCES = [
    "This is the weekly meeting.",
    "We have decided to launch in March.",
    "Ken will send the report by Friday.",
]

DIES_AFTER_ONE_STRETCH = """
import os, signal, sys
from datetime import date, timedelta
from pathlib import Path
import mishu.assistant, mishu.features.minutes.jobs.lease
from mishu.features.minutes.components import minutes_service
from mishu.features.minutes.stored import Brief
from mishu.speech.interface import Heard, TranscribedSegment

class CrashingTranscriber:
    duration = lambda self, path: 30
    prepare = lambda self, progress: None
    def transcribe(self, path, hints, since):
        yield TranscribedSegment((Heard("Heard before the crash.", 0, 9),), 10)
        os.kill(os.getpid(), signal.SIGKILL)

mishu.assistant.open_transcriber = lambda *_: CrashingTranscriber()
mishu.features.minutes.jobs.lease.LENGTH = timedelta(seconds=2)
assistant = mishu.assistant.open_assistant(Path(os.environ["MISHU_HOME"]))
minutes_service(assistant).create(assistant.directory.get("A1"), Path(sys.argv[1]), date(2026, 12, 8), Brief())
signal.pause()
"""


class SteppedTranscriber:
    def __init__(self):
        self.steps, self.starts = queue.Queue(), []

    def allow(self, *steps):
        for step in steps or [None] * len(SENTENCES):
            self.steps.put(step)

    def duration(self, path):
        return 30

    def prepare(self, progress):
        progress(1)

    def transcribe(self, path, hints, since):
        self.starts.append(since)
        for start in range(int(since), 30, 10):
            if error := self.steps.get(timeout=60):
                raise error
            yield TranscribedSegment((Heard(SENTENCES[start // 10], start, start + 9),), start + 10)


@pytest.fixture
def ears(company, monkeypatch):
    ears = SteppedTranscriber()
    monkeypatch.setattr("mishu.assistant.open_transcriber", lambda *_: ears)
    company.restart()
    yield ears
    ears.allow()


def until(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return result


def progress(company, reply, user="A1"):
    return company.assistant.engine.works.progress(user, reply.work.id, "en")


def collected(company, reply):
    until(lambda: progress(company, reply).is_over)
    return company.chat()("", collects=reply.work.id)


def test_chat_goes_on_while_progress_is_real(company, ears, recording):
    say = company.chat()
    started = say("summarize", attachments=[recording])
    assert started.kind == "progress"
    ears.allow(None)
    until(lambda: progress(company, started).share == pytest.approx(1 / 3))
    assert say("is it done yet?").work.label.startswith("Transcribing (")
    assert say("annual leave tomorrow").kind == "preview"
    assert progress(company, started, "A2").is_over
    company.assistant.engine.works.cancel("A2", started.work.id)
    assert company.chat("A2")("", collects=started.work.id).kind == "cancelled"
    ears.allow()
    [action] = collected(company, started).data["actions"]
    assert (action["owner"], action["due"], action["start"]) == ("Ken", "2026-12-11", 20)
    assert say("ok").kind == "preview"


def test_a_web_process_leaves_a_recording_to_the_main_one(company, ears, recording):
    with sharing_speech(company.assistant, only_requests=True):
        started = company.chat()("summarize", attachments=[recording])
        assert progress(company, started).label == "Waiting for its turn"
    company.restart()
    assert not ears.starts
    ears.allow()
    with sharing_speech(company.assistant, only_requests=False):
        until(lambda: ears.starts)
    assert collected(company, started).kind == "minutes"


def test_cancelling_drops_the_recording(company, people, ears, recording):
    say = company.chat()
    say("summarize", attachments=[recording])
    until(lambda: ears.starts)
    assert say("cancel").kind == "cancelled"
    ears.allow()
    company.assistant.close()
    assert (
        minutes_service(company.assistant).listed(people["A1"]) == list((company.home / "recordings").iterdir()) == []
    )


def test_a_failure_keeps_what_was_heard(company, ears, recording):
    ears.allow(None, SpeechError("speech_server", "down"))
    failed = collected(company, company.chat()("summarize", attachments=[recording]))
    assert (failed.kind, failed.data["error"]) == ("error", "speech_server")
    ears.allow()
    done = company.assistant.engine.works.handle_and_wait(Message(user="A1", text="try again", at=company.now))
    assert ([line["text"] for line in done.data["transcript"]], ears.starts) == (SENTENCES, [0, 10])


def test_work_goes_on_after_the_database_fails(company, ears, recording):
    ears.allow(None, OutageError("The database failed"), None, None)
    done = collected(company, company.chat()("summarize", attachments=[recording]))
    assert ([line["text"] for line in done.data["transcript"]], ears.starts) == (SENTENCES, [0, 10])


def test_work_resumes_after_kill_9(company, people, ears, recording):
    killed = subprocess.run([sys.executable, "-c", DIES_AFTER_ONE_STRETCH, recording], env=os.environ, timeout=120)
    assert killed.returncode == -9
    service = minutes_service(company.assistant)
    ears.allow()
    [entry] = until(lambda: service.resume() or service.listed(people["A1"]))
    heard = [line.text for line in service.get(people["A1"], entry.id).lines]
    assert (heard, ears.starts) == (["Heard before the crash.", *SENTENCES[1:]], [10])


def test_a_slow_job_keeps_its_lease(company, people, ears, recording, monkeypatch):
    monkeypatch.setattr("mishu.features.minutes.jobs.lease.LENGTH", timedelta(seconds=3))
    entry = minutes_service(company.assistant).create(people["A1"], recording, date(2026, 12, 8), Brief())
    until(lambda: ears.starts)
    company.restart()
    time.sleep(3.5)
    rival = threading.Thread(target=minutes_service(company.assistant).runner.run, args=[entry.id])
    rival.start()
    ears.allow()
    rival.join()
    until(lambda: minutes_service(company.assistant).listed(people["A1"]))
    assert ears.starts == [0]


def test_a_job_that_keeps_killing_its_process_fails(company, people, ears, recording):
    service = minutes_service(company.assistant)
    entry = service.hold(people["A1"], recording, date(2026, 12, 8))
    service.runner.leases.queue(entry.id, Brief(), entry.day)
    for attempt in range(10):
        assert service.runner.leases.take(entry.id, str(attempt), timedelta(seconds=-5))
    service.runner.run(entry.id)
    assert service.progress(people["A1"], entry.id).fault.code == "crashed"


def test_each_death_leaves_a_job_alone_for_longer(company, people, ears, recording):
    service, began = minutes_service(company.assistant), datetime.now(UTC).replace(microsecond=0)
    entry, leases = service.hold(people["A1"], recording, date(2026, 12, 8)), service.runner.leases
    leases.queue(entry.id, Brief(), entry.day)
    for attempt in range(5):
        leases.take(entry.id, str(attempt), timedelta(seconds=-5))
    assert RunningJob(leases, entry.id, threading.Event()).take() == 6
    with company.assistant.database.read() as connection:
        assert connection.scalar(sa.select(minutes.c.leased_until)) >= began + 6 * LENGTH


@pytest.mark.parametrize("step", [(MinutesStore, "save"), (NoticeQueue, "post")])
def test_a_death_as_the_minutes_are_saved_leaves_one_notice(company, people, ears, recording, monkeypatch, step):
    service, method = minutes_service(company.assistant), getattr(*step)
    held = service.hold(people["A1"], recording, date(2026, 12, 8))
    service.runner.leases.queue(held.id, held.brief, held.day)

    def die_after(*arguments, **more):
        method(*arguments, **more)
        monkeypatch.setattr(*step, method)
        raise SystemExit

    ears.allow()
    monkeypatch.setattr(*step, die_after)
    with pytest.raises(SystemExit):
        service.runner.run(held.id)
    with company.assistant.database.write() as connection:
        connection.execute(minutes.update().values(leased_until=datetime(2000, 1, 1, tzinfo=UTC)))
    service.runner.run(held.id)
    with company.assistant.database.read() as connection:
        (notice,) = connection.execute(notices.select())
    assert notice.person_id == "A1"
    assert load_notice(notice.content) == Notice(
        "minutes_ready", f"/minutes/{held.id}", {"title": service.get(people["A1"], held.id).findings.title}
    )
