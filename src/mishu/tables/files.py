"""A file's bytes and text, within the import's limits."""

import zipfile
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from mishu.files.archives import unpacks_within
from mishu.files.texts import decode_text
from mishu.tables.faults import ImportFileError
from mishu.tables.messages import message

MAX_FILE_MB = 20
MAX_ROWS = 100_000
MAX_COLUMNS = 256

_EASILY_CONFUSED = {"cp950": ("Big5", "gbk"), "gb18030": ("GBK", "cp950")}
_OLD_OFFICE_FILE = b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True, slots=True)
class Grid:
    """The rows that hold anything, by the number that a spreadsheet shows beside them."""

    rows: dict[int, list[str]]
    sheet: str | None = None
    notes: list[str] = field(default_factory=list)
    merged: dict[int, list[range]] = field(default_factory=dict)
    """By row, the places of cells that are merged across columns. `rows` has each one's text in the first only."""

    def spread(self, number: int) -> list[str]:
        """Return a row in which a merged cell's text stands in each column that it covers."""
        cells = list(self.rows[number])
        for places in self.merged.get(number, []):
            cells += [""] * (places.stop - len(cells))
            cells[places.start : places.stop] = [cells[places.start]] * len(places)
        return cells


def read_file(path: Path, limit_mb: int | None = None) -> bytes:
    limit_mb = limit_mb or MAX_FILE_MB
    limit = limit_mb * 2**20
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise ImportFileError(message("unreadable", path=str(path), cause=str(error.strerror))) from error
    if len(content) > limit:
        raise ImportFileError(message("too-large", path=str(path), limit=limit_mb))
    if not content.strip():
        raise ImportFileError(message("empty-file", path=str(path)))
    if content.startswith(_OLD_OFFICE_FILE):
        raise ImportFileError(message("old-office-file", path=str(path)))
    return content


def decode(path: Path, content: bytes, encoding: str | None) -> tuple[str, list[str]]:
    """The text, with a note if its encoding is a guess that a short file can get wrong."""
    if encoding:
        try:
            return content.decode(encoding).removeprefix("\ufeff"), []
        except LookupError as error:
            raise ImportFileError(message("unknown-encoding", path=str(path), encoding=encoding)) from error
        except UnicodeError as error:
            raise ImportFileError(message("wrong-encoding", path=str(path), encoding=encoding, cause=error)) from error
    decoded = decode_text(content)
    if decoded is None:
        raise ImportFileError(message("not-text", path=str(path)))
    notes: list[str] = []
    if decoded.encoding in _EASILY_CONFUSED:
        name, other = _EASILY_CONFUSED[decoded.encoding]
        notes.append(message("guessed-encoding", name=name, other=other))
    return decoded.text.removeprefix("\ufeff"), notes


def check_unpacked_size(path: Path, members: Iterable[zipfile.ZipInfo], limit_mb: int) -> None:
    if not unpacks_within(members, limit_mb):
        raise ImportFileError(message("unpacks-too-large", path=str(path), limit=limit_mb))


def check_row_count(path: Path, count: int) -> None:
    if count > MAX_ROWS:
        raise ImportFileError(message("too-many-rows", path=str(path), limit=MAX_ROWS))
