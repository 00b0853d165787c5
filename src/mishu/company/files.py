"""Files that people send."""

from pathlib import Path
from typing import IO, Protocol

from mishu.errors import MishuError
from mishu.immutable import immutable

ATTACHMENTS, RECORDINGS = STORAGE_FOLDERS = "files", "recordings"


@immutable
class Upload:
    """A file that came with a message, checked but not yet kept."""

    path: Path
    media_type: str
    size: int
    sending: str | None = None
    """The same whenever its message is sent again, if that has an id."""


@immutable
class StoredFile:
    id: str
    name: str
    media_type: str
    size: int


class Files(Protocol):
    def keep(self, owner: str, upload: Upload) -> StoredFile: ...

    def locate(self, file_id: str, asker: str) -> tuple[StoredFile, Path] | None:
        """The file and where its bytes are, or None unless the asker may see it."""


class StorageError(MishuError):
    pass


class Storage(Protocol):
    """Bytes that never change, each under a name such as `files/…`. Every method may raise StorageError."""

    def put(self, name: str, content: IO[bytes]) -> None:
        """Store the bytes atomically. They survive a crash once this returns."""

    def path(self, name: str) -> Path:
        """Return a local path to read the bytes from. No file is there if the name is unknown."""

    def has(self, name: str) -> bool:
        """Whether it is already where `put` would put it."""

    def remove(self, name: str) -> None: ...

    def names(self) -> list[str]: ...
