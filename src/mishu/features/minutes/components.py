"""Builds the parts of minutes for an assistant."""

import threading
from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from datetime import UTC, datetime
from functools import partial

import sqlalchemy as sa

from mishu.assistant import WORK_IS_WATCHED, Assistant, component
from mishu.company import audit
from mishu.company.notices import Notice
from mishu.company.people import Person
from mishu.dialogue.skill import AnySkill
from mishu.features.meetings.api import meeting_lookup
from mishu.features.minutes.jobs.broker import Broker
from mishu.features.minutes.jobs.pool import Pool
from mishu.features.minutes.jobs.running import Runner
from mishu.features.minutes.linking import MeetingLinker
from mishu.features.minutes.live import LiveRecorder
from mishu.features.minutes.notices import MinutesNotifier
from mishu.features.minutes.publishing import MinutesPublisher
from mishu.features.minutes.questions import MeetingAnswerer
from mishu.features.minutes.recordings import Recordings
from mishu.features.minutes.service import MinutesService
from mishu.features.minutes.settings import MinutesSettings
from mishu.features.minutes.skill import MinutesSkill
from mishu.features.minutes.storage import AccessStore, MinutesStore, StoredLeases
from mishu.features.minutes.storage.links import LinkStore
from mishu.features.minutes.storage.sound import SoundStore
from mishu.features.minutes.stored import Minutes, page_of
from mishu.operations.repeating import repeating
from mishu.speech.connect import open_diarizer

_POLL_SECONDS = 1


@component
def minutes_service(assistant: Assistant) -> MinutesService:
    database, directory, settings = assistant.database, assistant.directory, assistant.settings

    log = partial(_log, assistant)
    store, access = MinutesStore(database, directory, partial(_announce, assistant)), AccessStore(database)
    recordings = Recordings(assistant.storage)
    publisher = MinutesPublisher(store, access, assistant.library, _notifier(assistant).tell_readers)
    runner = Runner(
        store,
        access,
        StoredLeases(database),
        recordings,
        publisher,
        assistant.transcriber,
        assistant.model,
        SoundStore(database),
        partial(open_diarizer, settings),
        assistant.encoders,
    )

    def run_here(minutes_id: str, stop: threading.Event) -> None:
        entry = store.entry(minutes_id, None) if _leaves_recordings(assistant).is_set() else None
        if not (entry and entry.source.seconds is not None):
            runner.run(minutes_id, stop)

    broker = Broker(settings.broker_url) if settings.broker_url else None
    pool = Pool(broker.send, 1) if broker else Pool(run_here, settings.of(MinutesSettings).minutes_workers)
    assistant.closing.callback(pool.close)
    answerer = MeetingAnswerer(store.load, directory, assistant.library.index_of, assistant.writer)
    linker = MeetingLinker(LinkStore(database), meeting_lookup(assistant), directory)
    return MinutesService(runner, answerer, linker, directory, pool.submit, settings.max_recording_mb, log)


@component
def _leaves_recordings(_assistant: Assistant) -> threading.Event:
    return threading.Event()


def sharing_speech(assistant: Assistant, only_requests: bool) -> AbstractContextManager[None]:
    """Have a server's main process take every recording, so that its web processes load no speech model."""

    def take_waiting() -> float:
        minutes_service(assistant).resume()
        return _POLL_SECONDS

    if only_requests:
        _leaves_recordings(assistant).set()
    if only_requests or assistant.settings.broker_url:
        return nullcontext()
    return repeating("Waiting minutes", take_waiting, first_delay=_POLL_SECONDS)


@component
def live_recorder(assistant: Assistant) -> LiveRecorder:
    return LiveRecorder(minutes_service(assistant), assistant.settings.max_recording_mb, partial(_log, assistant))


def minutes_skill(assistant: Assistant) -> AnySkill:
    return MinutesSkill(minutes_service(assistant), assistant.library)


def resume_minutes(assistant: Assistant, _now: datetime) -> None:
    live_recorder(assistant).end_silent(datetime.now(UTC))
    minutes_service(assistant).resume()


def tidy_minutes(assistant: Assistant, _now: datetime) -> None:
    service = minutes_service(assistant)
    service.catch_up(with_booking_system=True)
    service.delete_abandoned()


def remind_of_actions(assistant: Assistant, now: datetime) -> None:
    _notifier(assistant).remind(now)


def minutes_pages(assistant: Assistant, person: Person, meeting_ids: Sequence[str]) -> dict[str, str]:
    found = minutes_service(assistant).of_meetings(person, meeting_ids)
    return {meeting_id: page_of(minutes_id) for meeting_id, minutes_id in found.items()}


def meetings_changed(assistant: Assistant) -> None:
    """Update who may read linked minutes, since a meeting's attendees may have changed."""
    minutes_service(assistant).catch_up()


def _log(assistant: Assistant, actor: str, action: str, subject: str) -> None:
    with assistant.database.write() as connection:
        audit.record(connection, actor, action, subject, assistant.clock())


def _notifier(assistant: Assistant) -> MinutesNotifier:
    database, directory = assistant.database, assistant.directory
    store, access = MinutesStore(database, directory, partial(_announce, assistant)), AccessStore(database)
    return MinutesNotifier(database, store, access, directory, assistant.offices, assistant.notices, assistant.clock)


def _announce(assistant: Assistant, connection: sa.Connection, made: Minutes) -> None:
    """Tell the owner of a recording that its minutes are ready, unless a chat shows them."""
    entry = made.entry
    if (
        entry.owner
        and entry.source.seconds is not None
        and not any(WORK_IS_WATCHED.call(assistant, connection, entry.id))
    ):
        notice = Notice("minutes_ready", page_of(entry.id), {"title": made.findings.title})
        assistant.notices.post(connection, entry.owner, notice, assistant.clock())
