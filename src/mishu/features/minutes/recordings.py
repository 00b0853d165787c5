"""Stores the recordings that minutes are made from."""

from pathlib import Path, PurePath

from mishu.company.files import RECORDINGS, Storage, StorageError
from mishu.features.minutes.stored import MinutesEntry, MinutesError
from mishu.immutable import immutable


@immutable
class Recordings:
    storage: Storage

    def path(self, entry: MinutesEntry) -> Path:
        return self.storage.path(_name(entry))

    def keep(self, entry: MinutesEntry, original: Path) -> None:
        try:
            with original.open("rb") as sound:
                self.storage.put(_name(entry), sound)
        except (OSError, StorageError) as error:
            raise MinutesError("not-kept", f"Cannot keep {original.name}: {error}", name=original.name) from error

    def remove(self, entry: MinutesEntry) -> None:
        if entry.source.seconds is not None:
            self.storage.remove(_name(entry))


def _name(entry: MinutesEntry) -> str:
    return f"{RECORDINGS}/{entry.id}{PurePath(entry.source.name).suffix.lower()}"
