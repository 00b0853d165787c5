"""Builds the parts of minutes for an assistant."""

from datetime import UTC, datetime
from functools import partial

import sqlalchemy as sa

from mishu.assistant import WORK_IS_WATCHED, Assistant, component
from mishu.company import audit
from mishu.company.notices import Notice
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
from mishu.speech.connect import open_diarizer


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
    )
    broker = Broker(settings.broker_url) if settings.broker_url else None
    pool = Pool(broker.send, 1) if broker else Pool(runner.run, settings.of(MinutesSettings).minutes_workers)
    assistant.closing.callback(pool.close)
    answerer = MeetingAnswerer(store.load, directory, assistant.library.index_of, assistant.writer)
    linker = MeetingLinker(LinkStore(database), meeting_lookup(assistant), directory)
    return MinutesService(runner, answerer, linker, directory, pool.submit, settings.max_recording_mb, log)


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
