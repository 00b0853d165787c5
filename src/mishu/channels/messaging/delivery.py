"""Answers one inbox entry and sends the reply. It is safe to run again after a crash at any point."""

import json
import logging
from contextlib import suppress

from pydantic import ValidationError

from mishu.channels.messaging.handler import EventHandler, HandlerDependencies
from mishu.channels.messaging.inbox import InboxEntry, LostLeaseError
from mishu.channels.messaging.payloads import DirectNotice, InboxPayload, PendingReply, Watch, missed_flag, work_lane
from mishu.channels.messaging.platform import (
    Payload,
    PermanentPlatformError,
    Platform,
    PlatformError,
    QuotaSpentError,
    RateLimitedError,
)
from mishu.dialogue.messages import Message
from mishu.errors import MishuError, describe_invalid

logger = logging.getLogger(__name__)

# The waits double up to an hour, so a reply is retried for a quarter of an hour, and a notice for a day.
_ATTEMPTS, _NOTICE_ATTEMPTS = 10, 35
_LONGEST_WAIT_SECONDS = 3600
_WATCH_SECONDS = 1


class DeliveryWorker:
    def __init__(self, platform: Platform, dependencies: HandlerDependencies) -> None:
        self._platform = platform
        self._dependencies = dependencies
        self._inbox, self._accounts = dependencies.services.inbox, dependencies.services.accounts
        self._handler = EventHandler(platform, dependencies)
        self._layout = self._handler.layout

    @property
    def is_ready(self) -> bool:
        return self._platform.can_send

    def accept(self, key: str, lane: str, position: int, payload: Payload) -> bool:
        # Python's JSON can hold half of a surrogate pair, which no database stores, so that is replaced.
        text = json.dumps({"event": payload}, ensure_ascii=False).encode(errors="replace").decode()
        return self._inbox.add(self._platform.name, key, f"{self._platform.name}:{lane}", text, position)

    def run(self, entry: InboxEntry) -> None:
        try:
            job = InboxPayload.model_validate_json(entry.payload)
            if entry.attempts >= (_NOTICE_ATTEMPTS if job.is_patient else _ATTEMPTS):
                raise PermanentPlatformError(f"It has failed {entry.attempts} times")
            if (answer := job.answer or self._answer(entry, job)) is None:
                self._inbox.postpone(entry, _WATCH_SECONDS)
                return
            self._deliver(entry, InboxPayload(answer=answer, is_patient=job.is_patient), answer)
        except LostLeaseError as error:
            logger.info("%s", error)
            return
        except RateLimitedError as limit:
            self._inbox.postpone(entry, limit.seconds, has_failed=not limit.is_certain)
            return
        except (PermanentPlatformError, ValidationError) as error:
            cause = describe_invalid(error) if isinstance(error, ValidationError) else error
            logger.error("Entry %s for %s was given up: %s", entry.id, self._platform.name, cause)
        except Exception as error:
            is_bug = not isinstance(error, MishuError)
            logger.warning("Entry %s for %s will be retried: %s", entry.id, entry.platform, error, exc_info=is_bug)
            self._inbox.postpone(entry, min(2**entry.attempts - 1, _LONGEST_WAIT_SECONDS), has_failed=True)
            return
        self._inbox.finish(entry)

    def _answer(self, entry: InboxEntry, job: InboxPayload) -> PendingReply | None:
        """Return the reply to send, or None while watched work is still running."""
        if job.watch:
            return self._watch(entry, job, job.watch)
        if job.letter:
            return self._lay_out_notice(job.letter)
        incoming = self._platform.read(job.event or {})
        return self._handler.receive(incoming) if incoming else PendingReply()

    def _lay_out_notice(self, notice: DirectNotice) -> PendingReply:
        person, name = self._dependencies.directory.get(notice.person), self._platform.name
        if not person or not person.active:
            return PendingReply()
        account = self._accounts.account_of(person.id, name)
        if not account and person.email and (found := self._platform.account_with(person.email)):
            is_theirs = not self._accounts.person_for(name, found) and self._accounts.link_by_email(
                person.email, name, found
            )
            account = found if is_theirs else None
        return self._layout.for_notice(account, notice) if account else PendingReply()

    def _watch(self, entry: InboxEntry, job: InboxPayload, watch: Watch) -> PendingReply | None:
        person = self._accounts.person_for(self._platform.name, watch.place.account)
        if not person or person.id != watch.person:
            return PendingReply()
        work = self._dependencies.engine.works.progress(person.id, watch.work, watch.language)
        progress = "" if work.is_over else f"{work.label} {int(work.share * 10) * 10}%"
        if watch.message_id and progress != watch.progress:
            with suppress(PlatformError):
                self._platform.edit(watch.place, watch.message_id, f"{watch.text}\n{progress}".strip())
            watch.progress = progress
            self._inbox.save(entry, job.model_dump_json())
        if not work.is_over:
            return None
        message = Message(
            user=person.id,
            conversation=watch.conversation,
            id=f"collect:{watch.reply_id}",
            at=self._dependencies.clock(),
            group=watch.place.is_group,
            collects=watch.work,
        )
        return self._layout.for_reply(person, watch.place, message, self._dependencies.engine.handle(message))

    def _deliver(self, entry: InboxEntry, job: InboxPayload, answer: PendingReply) -> None:
        while answer.parts:
            if answer.is_notice:
                self._accounts.forget_last_reply(self._platform.name, answer.account)
            self._inbox.save(entry, job.model_dump_json())
            self._send_next(answer)
        if answer.shown or answer.watch:
            # This checks the lease again: if it was lost while sending, its new holder may have shown something later.
            self._inbox.save(entry, job.model_dump_json())
        if answer.shown:
            self._accounts.save_last_sent(self._platform.name, answer.account, answer.shown)
        if answer.watch:
            self._start_watching(entry, answer.watch)
        if answer.afterwards:
            rest = PendingReply(parts=[answer.afterwards])
            self._deliver(entry, InboxPayload(answer=rest), rest)

    def _send_next(self, answer: PendingReply) -> None:
        count = self._platform.messages_per_call
        parts, rest = answer.parts[:count], answer.parts[count:]
        try:
            message_id = self._platform.send_all(parts)
        except QuotaSpentError as error:
            logger.error("%s", error)
            if not answer.over_quota:
                self._inbox.set_flag(self._platform.name, missed_flag(parts[0].place.account))
            answer.parts, answer.shown, answer.afterwards = [], None, answer.over_quota
        except PermanentPlatformError as error:
            logger.warning("%s refused a message: %s", self._platform.name, error)
            if (plain := [part.as_text() for part in parts]) != parts:
                answer.parts = plain + rest
            else:
                answer.parts, answer.shown, answer.afterwards = [], None, answer.otherwise
        else:
            for part in rest:
                part.place = part.place.model_copy(update={"reply_token": None})
            answer.parts = rest
            if answer.watch and message_id:
                answer.watch.message_id = message_id

    def _start_watching(self, entry: InboxEntry, watch: Watch) -> None:
        """Queue a watch, unless there is one: asking how the work is going must not bring its result twice."""
        lane = work_lane(watch.work)
        if entry.lane == lane or not self._inbox.pending(lane):
            self._inbox.add(entry.platform, watch.reply_id, lane, InboxPayload(watch=watch).model_dump_json())
