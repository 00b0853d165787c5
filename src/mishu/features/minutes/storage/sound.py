"""Stores the sound of a meeting that is being recorded, in pieces, until it can be kept as one file."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

import sqlalchemy as sa

from mishu.db.database import Database
from mishu.features.minutes.stored import SourceFile
from mishu.features.minutes.tables import minutes, minutes_sound

_IS_LIVE = minutes.c.sound_at.is_not(None)
_PIECES_AT_ONCE = 500


class SoundStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def append(self, minutes_id: str, offset: int, sound: bytes) -> int | None:
        """Add a piece if it starts where the stored ones end. Return their size, or None if the recording is over."""
        live = minutes.update().where(minutes.c.id == minutes_id, _IS_LIVE)
        with self._database.write() as connection:
            # This also locks the row, so that no piece comes twice, or after the end.
            if not connection.execute(live.values(sound_at=datetime.now(UTC))).rowcount:
                return None
            size = _size(connection, minutes_id)
            if sound and offset == size:
                size += len(sound)
                connection.execute(minutes_sound.insert(), {"minutes_id": minutes_id, "ends": size, "sound": sound})
        return size

    def wake(self, minutes_id: str) -> None:
        """Queue the job of a live recording that is waiting for more sound."""
        idle = minutes.update().where(minutes.c.id == minutes_id, minutes.c.status == "recording")
        with self._database.write() as connection:
            connection.execute(idle.values(status="waiting"))

    def end(self, minutes_id: str) -> None:
        """Take no more sound, and queue the job unless it is running."""
        status = sa.case((minutes.c.status.in_(("recording", "failed")), "waiting"), else_=minutes.c.status)
        live = minutes.update().where(minutes.c.id == minutes_id, _IS_LIVE)
        with self._database.write() as connection:
            connection.execute(live.values(sound_at=None, status=status, fault=None))

    def silent_since(self, moment: datetime) -> list[str]:
        """Return the ids of live recordings that have sent nothing since then."""
        query = sa.select(minutes.c.id).where(minutes.c.status.in_(("recording", "failed")))
        with self._database.read() as connection:
            return list(connection.scalars(query.where(minutes.c.sound_at < moment)))

    @contextmanager
    def joined(self, minutes_id: str) -> Iterator[Path]:
        """Give the sound so far as a temporary file."""
        pieces = sa.select(*minutes_sound.c["ends", "sound"]).where(minutes_sound.c.minutes_id == minutes_id)
        pieces = pieces.order_by(minutes_sound.c.ends).limit(_PIECES_AT_ONCE)
        with TemporaryDirectory(prefix="mishu-recording-") as folder:
            path = Path(folder) / "sound"
            with path.open("wb") as file, self._database.read() as connection:
                while rows := connection.execute(pieces.where(minutes_sound.c.ends > file.tell())).all():
                    file.writelines(row.sound for row in rows)
            yield path

    def drop_pieces(self, minutes_id: str, source: SourceFile) -> bool:
        """Record the file that has replaced the pieces. Return False if the minutes have been deleted meanwhile."""
        with self._database.write() as connection:
            row = minutes.update().where(minutes.c.id == minutes_id).values(source=source.model_dump_json())
            is_there = bool(connection.execute(row).rowcount)
            connection.execute(minutes_sound.delete().where(minutes_sound.c.minutes_id == minutes_id))
        return is_there


def _size(connection: sa.Connection, minutes_id: str) -> int:
    query = sa.select(sa.func.max(minutes_sound.c.ends)).where(minutes_sound.c.minutes_id == minutes_id)
    return connection.scalar(query) or 0
