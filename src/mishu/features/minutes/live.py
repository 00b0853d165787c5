"""Takes in a meeting while it is being recorded, so that it is transcribed as it goes on."""

from collections.abc import Callable
from datetime import UTC, date, datetime, timedelta
from uuid import uuid4

from mishu.company.people import Person
from mishu.dialogue.limits import MEGABYTE
from mishu.features.minutes.records import Line
from mishu.features.minutes.service import MinutesService
from mishu.features.minutes.stored import Brief, MinutesEntry, MinutesError, SourceFile
from mishu.immutable import immutable

LARGEST_PIECE = 32 * 1024
# This is about ten seconds of a browser's recording. The job looks for new speech each time that so much has come.
_BYTES_A_ROUND = 40_000
_LONGEST_SILENCE = timedelta(minutes=3)


@immutable
class LiveRecorder:
    service: MinutesService
    most_mb: int
    audit: Callable[[str, str, str], None]

    def start(self, person: Person, name: str, day: date, brief: Brief) -> MinutesEntry:
        now, minutes_id, source = datetime.now(UTC), uuid4().hex, SourceFile(name=name, seconds=0, is_in_pieces=True)
        entry = MinutesEntry(
            minutes_id, person.id, now, minutes_id, source, source.stem, day, brief, status="recording", sound_at=now
        )
        self.service.runner.store.add(entry, [])
        self.audit(person.id, "minutes.upload", minutes_id)
        return entry

    def append(self, person: Person, minutes_id: str, offset: int, sound: bytes) -> int:
        """Store the bytes that start at `offset`, and return how many are stored, which is the next offset.

        A piece that comes twice or too early changes nothing.
        """
        name, store = self.service.owned(person, minutes_id).source.name, self.service.runner.sound
        if offset + len(sound) > self.most_mb * MEGABYTE:
            raise MinutesError("too-long", f"{name} is over the limit of {self.most_mb} MB", name=name)
        if (size := store.append(minutes_id, offset, sound)) is None:
            raise MinutesError("recording-over", "This recording has ended")
        if size // _BYTES_A_ROUND > offset // _BYTES_A_ROUND:
            store.wake(minutes_id)
            self.service.progress(person, minutes_id)
        return size

    def heard(self, person: Person, minutes_id: str, since: float) -> tuple[list[Line], float]:
        """Return the lines after `since`, and the time to give as `since` next."""
        until = self.service.owned(person, minutes_id).heard_until
        lines = self.service.runner.store.lines(minutes_id) if until > since else []
        return [line for line in lines if since <= (line.start or 0) < until], until

    def end(self, person: Person, minutes_id: str) -> MinutesEntry:
        self.service.owned(person, minutes_id)
        self.service.runner.sound.end(minutes_id)
        return self.service.progress(person, minutes_id)

    def end_silent(self, now: datetime) -> None:
        """End the recordings whose tab has gone, so that what they sent becomes minutes."""
        store = self.service.runner.sound
        for minutes_id in store.silent_since(now - _LONGEST_SILENCE):
            store.end(minutes_id)
