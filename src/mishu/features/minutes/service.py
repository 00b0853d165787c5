"""Everything that can be done with minutes, for the chat, the command line and the web alike.

Each method takes the acting person and raises MinutesError. Minutes that they may not read are `not-found`, just as
if there were none. A reader may read, ask, export and tick off their own actions; the rest is the uploader's alone.
"""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from functools import partial
from pathlib import Path
from uuid import NAMESPACE_OID, uuid4, uuid5

from mishu.company.people import Directory, Person
from mishu.features.minutes.edits import AcceptItem, ChangeFacts, ChangeItem, Edit, RemoveItem, at
from mishu.features.minutes.exports import Format, MinutesFile, export
from mishu.features.minutes.intake import read_upload, with_file_name
from mishu.features.minutes.jobs.running import Runner
from mishu.features.minutes.linking import MeetingLinker
from mishu.features.minutes.merging import ensure_generated, use_meeting_title
from mishu.features.minutes.names import is_called, people_called, unmatched_names
from mishu.features.minutes.questions import Focus, MeetingAnswer, MeetingAnswerer
from mishu.features.minutes.records import Action
from mishu.features.minutes.revisions import (
    Snapshot,
    check_no_conflict,
    current_index,
    derived_summary,
    record,
    renew_summary,
    revert,
    revision_since,
)
from mishu.features.minutes.stored import Booking, Brief, Minutes, MinutesEntry, MinutesError, Todo
from mishu.features.minutes.wording import WORDS, still_true
from mishu.language.locale import Locale

# An attempt fails only when someone else's change went through, so this many people can save at the same moment.
_ATTEMPTS = 50
_RECENT = 20
# The rules get through this many characters in about a second.
_QUICK_CHARACTERS = 40_000
_KEPT_UNUSED = timedelta(days=7)


class MinutesService:
    def __init__(
        self,
        runner: Runner,
        answerer: MeetingAnswerer,
        linker: MeetingLinker,
        directory: Directory,
        submit: Callable[[str], None],
        most_mb: int,
        audit: Callable[[str, str, str], None],
    ) -> None:
        """Set up the service.

        `submit` schedules `runner.run` for an id, here or elsewhere. `audit` logs an actor, an action and a subject.
        """
        self._audit, self._linker = audit, linker
        self.runner = runner
        self._store, self._access, self._leases = runner.store, runner.access, runner.leases
        self._recordings, self._publisher = runner.recordings, runner.publisher
        self._answerer, self._directory, self._submit, self._most_mb = answerer, directory, submit, most_mb

    def hold(self, person: Person, path: Path, today: date, sending: str | None = None) -> MinutesEntry:
        """Check a file and keep it until `start`.

        A recording that was left unfinished gets its earlier entry back. So does any file with the same `sending`,
        which identifies a message that is handled again after a crash.
        """
        source, lines, digest = read_upload(path, self.runner.transcriber, self._most_mb, today)
        if source.seconds is not None and (earlier := self._store.unfinished(person.id, digest)):
            return earlier
        minutes_id = (uuid5(NAMESPACE_OID, repr((person.id, sending, digest))) if sending else uuid4()).hex
        if sending and (earlier := self._store.entry(minutes_id, person.id)):
            return earlier
        source.header = with_file_name(source, lines, today, partial(self._linker.meetings.day_of, person))
        day = source.header.date or today
        entry = MinutesEntry(minutes_id, person.id, datetime.now(UTC), digest, source, source.stem, day, Brief())
        if source.seconds is not None:
            self._recordings.keep(entry, path)
        self._store.add(entry, lines)
        self._audit(person.id, "minutes.upload", entry.id)
        return entry

    def start(self, person: Person, minutes_id: str, brief: Brief) -> MinutesEntry:
        """Make the minutes of a held file, or go on after a failure. Quick work is done before this returns."""
        entry = self.owned(person, minutes_id)
        self._leases.queue(minutes_id, brief, brief.day or entry.day)
        self._audit(person.id, "minutes.make", minutes_id)
        lines = self._store.lines(minutes_id)
        is_transcribed = entry.source.seconds is None or entry.status == "ready"
        is_by_rules = not (self.runner.model and brief.uses_model)
        if is_transcribed and is_by_rules and sum(len(line.text) for line in lines) <= _QUICK_CHARACTERS:
            self.runner.run(minutes_id)
        return self.progress(person, minutes_id)

    def create(self, person: Person, path: Path, today: date, brief: Brief) -> MinutesEntry:
        return self.start(person, self.hold(person, path, today).id, brief)

    def regenerate(self, person: Person, minutes_id: str, day: date | None = None) -> MinutesEntry:
        """Make the minutes again from the current transcript. People's corrections and done marks stay."""
        entry = self.owned(person, minutes_id)
        return self.start(person, minutes_id, entry.brief.model_copy(update={"day": day or entry.day}))

    def progress(self, person: Person, minutes_id: str) -> MinutesEntry:
        """Return the entry with its progress, and restart its job if the process has died."""
        entry = self.entry(person, minutes_id)
        if entry.is_under_way and self._leases.free(minutes_id):
            self._submit(minutes_id)
            return replace(entry, status="waiting")
        return entry

    def cancel(self, person: Person, minutes_id: str) -> None:
        """Drop the file and the work so far. Minutes that were already made stay as they were."""
        self.owned(person, minutes_id)
        if self._store.load(minutes_id):
            self._leases.unqueue(minutes_id)
            self._audit(person.id, "minutes.cancel", minutes_id)
        else:
            self.delete(person, minutes_id)

    def entry(self, person: Person, minutes_id: str) -> MinutesEntry:
        entry = self._store.entry(minutes_id, person.id) if minutes_id.isalnum() else None
        if entry is None:
            raise MinutesError("not-found", "There are no such minutes")
        return entry

    def owned(self, person: Person, minutes_id: str) -> MinutesEntry:
        """Return the entry, if the person uploaded or recorded it."""
        entry = self.entry(person, minutes_id)
        if entry.owner != person.id:
            raise MinutesError("not-yours", "Only the person who uploaded these minutes may do that")
        return entry

    def get(self, person: Person, minutes_id: str) -> Minutes:
        self.entry(person, minutes_id)
        if (minutes := self._store.load(minutes_id)) is None:
            raise MinutesError("not-ready", "These minutes have not been made yet")
        return minutes

    def listed(
        self,
        person: Person,
        words: str = "",
        *,
        days: tuple[date, date] | None = None,
        meeting_id: str | None = None,
        limit: int = 50,
        offset: int = 0,
    ) -> list[MinutesEntry]:
        """List minutes that hold all the words, in either script: title matches first, then the latest."""
        return self._store.listed(person.id, words, days, meeting_id, limit, offset)

    def of_meetings(self, person: Person, meeting_ids: Sequence[str]) -> dict[str, str]:
        return self._store.of_meetings(person.id, meeting_ids)

    def count(self, person: Person, words: str = "", days: tuple[date, date] | None = None) -> int:
        return self._store.count(person.id, words, days)

    def todos(self, person: Person) -> list[Todo]:
        """Return the person's open actions, the earliest deadline first."""
        return sorted(self._store.todos(person.id), key=lambda todo: todo.action.due or date.max)

    def finished(self, person: Person) -> list[Todo]:
        """Return the person's done actions, from their latest minutes."""
        made = (self.get(person, entry.id) for entry in self.listed(person, limit=_RECENT))
        return [
            Todo(minutes.entry, index, action)
            for minutes in made
            for index, action in enumerate(minutes.findings.actions)
            if action.done and is_called(person, action.owner, self._directory)
        ]

    def ask(
        self,
        person: Person,
        minutes_id: str,
        question: str,
        now: datetime,
        locale: Locale,
        focus: Focus | None = None,
        with_model: bool = True,
        by_words: bool = False,
    ) -> MeetingAnswer:
        """Answer from that meeting alone. `focus` is the last answer's, for a follow-up question."""
        entry, say = self.entry(person, minutes_id), WORDS[locale]
        answer = self._answerer.answer(entry, person, question, now, say, focus or Focus(), by_words)
        if not with_model:
            return answer
        answer = self._answerer.improved(entry, question, say, answer)
        if answer.is_from_talk or not answer.quotes:
            return answer
        return replace(answer, quotes=still_true(answer.quotes, self.get(person, minutes_id).findings))

    def export(self, person: Person, minutes_id: str, form: Format, locale: Locale) -> MinutesFile:
        return export(self.get(person, minutes_id), form, WORDS[locale])

    def audio(self, person: Person, minutes_id: str) -> Path | None:
        entry = self.entry(person, minutes_id)
        return None if entry.source.seconds is None else self._recordings.path(entry)

    def edit(self, person: Person, minutes_id: str, *edits: Edit, version: int | None = None) -> Minutes:
        """Apply all the edits or none.

        Items are numbered as in `version`, and an edit of one that has changed since is refused.
        """

        def change(minutes: Minutes, seen: int) -> None:
            generated, summary = minutes.history.generated, minutes.findings.summary
            # An earlier release worded the derived summary differently.
            is_untouched = generated and summary == generated.summary and not self.runner.model
            is_derived = is_untouched or summary == derived_summary(minutes)
            if generated is None:
                ensure_generated(minutes, self._access.likely_names(minutes_id))
            for edit in edits:
                if isinstance(edit, ChangeItem | RemoveItem | AcceptItem):
                    replace(edit, index=current_index(minutes, edit.kind, edit.index, seen)).apply(minutes)
                else:
                    edit.apply(minutes)
            minutes.history.number(minutes.findings)
            is_rewritten = any(isinstance(edit, ChangeFacts) for edit in edits) and minutes.findings.summary != summary
            if is_derived and not is_rewritten:
                minutes.findings.summary = derived_summary(minutes)

        self.owned(person, minutes_id)
        minutes = self._change(person, minutes_id, change, version)
        self._audit(person.id, "minutes.edit", minutes_id)
        return minutes

    def may_mark(self, person: Person, entry: MinutesEntry, action: Action) -> bool:
        """Whether the person may mark the action as done: its owner and the uploader may."""
        return person.id == entry.owner or is_called(person, action.owner, self._directory)

    def mark_done(
        self, person: Person, minutes_id: str, index: int, done: bool = True, version: int | None = None
    ) -> Minutes:
        def change(minutes: Minutes, seen: int) -> None:
            action = at(minutes.findings.actions, current_index(minutes, "actions", index, seen))
            if not self.may_mark(person, minutes.entry, action):
                raise MinutesError("not-your-action", "Only its owner or the uploader may tick off an action")
            action.done = done

        minutes = self._change(person, minutes_id, change, version)
        self._audit(person.id, "minutes.done" if done else "minutes.reopen", f"{minutes_id} {index + 1}")
        return minutes

    def undo(self, person: Person, minutes_id: str, version: int) -> Minutes:
        """Undo the edit, done mark or regeneration that the person made to that version."""
        minutes = self._change(person, minutes_id, lambda minutes, _: revert(minutes, person.id, version), None)
        self._audit(person.id, "minutes.undo", minutes_id)
        return minutes

    def shared_with(self, person: Person, minutes_id: str) -> list[Person]:
        self.entry(person, minutes_id)
        return [each for each in map(self._directory.get, self._access.shared_with(minutes_id)) if each]

    def unmatched(self, minutes: Minutes) -> list[str]:
        """Return the names in the minutes that fit no single colleague, whose actions are thus on nobody's list."""
        return unmatched_names(minutes.findings, self._directory)

    def owners_without_access(self, minutes: Minutes) -> list[Person]:
        """Return the colleagues who have open actions in the minutes, but may not read them."""
        owners = people_called([each.owner for each in minutes.findings.actions if not each.done], self._directory)
        readers = self._access.readers(minutes.entry.id)
        return list({person.id: person for person in owners.values() if person.id not in readers}.values())

    def share(self, person: Person, minutes_id: str, people: Collection[str], is_shared: bool = True) -> None:
        """Give or withdraw access for the people with these ids."""
        self.owned(person, minutes_id)
        if stranger := next((each for each in people if not self._directory.get(each)), None):
            raise MinutesError("no-such-person", f"{stranger!r} is not in the directory", name=stranger)
        self._access.set_shared(minutes_id, people, is_shared)
        self._audit(person.id, "minutes.share" if is_shared else "minutes.unshare", " ".join([minutes_id, *people]))
        self._publisher.publish(minutes_id)

    def bookings(self, person: Person, minutes_id: str) -> list[Booking]:
        """Return the meetings of the minutes' day that the person could link them to."""
        return self._linker.candidates(person, self.entry(person, minutes_id).day)

    def linked(self, person: Person, minutes_id: str) -> Booking | None:
        """Return the linked meeting, unless it is a private one that the person is not in."""
        return self._linker.linked(person, minutes_id) if self.entry(person, minutes_id).meeting_id else None

    def link(self, person: Person, minutes_id: str, meeting_id: str | None, day: date | None = None) -> Booking | None:
        """Link the minutes to a meeting, whose organiser and attendees may then read them. None undoes it.

        `day` is where to look for the meeting in a booking system, by default the minutes' own day.
        """
        entry, booking = self.owned(person, minutes_id), None
        if meeting_id:
            booking = self._linker.link(person, entry, meeting_id, day)
        else:
            self._linker.links.link(minutes_id, None)
        self._audit(
            person.id, "minutes.link" if booking else "minutes.unlink", f"{minutes_id} {meeting_id or ''}".strip()
        )
        title = self._access.meeting_title(minutes_id)

        def retitle(minutes: Minutes, _: int) -> None:
            ensure_generated(minutes, {})
            use_meeting_title(minutes, title)

        # Minutes that are still being made take the title when they are done.
        with suppress(MinutesError):
            self._change(person, minutes_id, retitle, None)
        self._publisher.publish(minutes_id)
        return booking

    def delete(self, person: Person, minutes_id: str) -> None:
        """Delete the minutes, with the recording and the knowledge base's copy."""
        self._erase(self.owned(person, minutes_id))
        self._audit(person.id, "minutes.delete", minutes_id)

    def resume(self) -> None:
        """Restart the jobs that no process is running."""
        for minutes_id in self._leases.free():
            self._submit(minutes_id)

    def catch_up(self, with_booking_system: bool = False) -> None:
        """Apply changes of the linked meetings to who may read minutes, here and in the knowledge base."""
        self._linker.refresh_built_in()
        if with_booking_system:
            self._linker.refresh_remote()
        self._publisher.catch_up()

    def delete_abandoned(self) -> None:
        """Delete the files that have not become minutes in a week."""
        for entry in self._store.abandoned(datetime.now(UTC) - _KEPT_UNUSED):
            self._erase(entry)

    def _change(
        self, person: Person, minutes_id: str, change: Callable[[Minutes, int], None], version: int | None
    ) -> Minutes:
        """Save a change, retrying on a race. `change` gets the latest minutes and the version that was seen."""
        for _ in range(_ATTEMPTS):
            minutes = self.get(person, minutes_id)
            if minutes.entry.is_under_way:
                break
            version = minutes.entry.version if version is None else version
            renew_summary(minutes)
            before = Snapshot.of(minutes)
            change(minutes, version)
            revision = revision_since(before, minutes, person.id)
            check_no_conflict(minutes, revision, version)
            record(minutes, revision)
            if self._store.save(minutes, with_lines=any(key.startswith("lines/") for key in revision.changes)):
                self._publisher.publish(minutes_id)
                return self.get(person, minutes_id)
        raise MinutesError("not-ready", "These minutes are being rewritten: try again when that is done")

    def _erase(self, entry: MinutesEntry) -> None:
        # The row goes last, so that after a crash there is still something to delete.
        self._publisher.withdraw(entry)
        self._recordings.remove(entry)
        self._store.delete(entry.id)
        self._publisher.withdraw(entry)
