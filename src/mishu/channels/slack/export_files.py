"""The JSON files of a Slack export, whether it is a zip or a folder."""

import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, tzinfo
from functools import partial
from pathlib import Path, PurePosixPath

from mishu.channels.messaging.exports import MAX_JSON_MB, modified_at
from mishu.tables.faults import ImportFileError
from mishu.tables.files import check_unpacked_size, read_file
from mishu.tables.messages import message

MAX_UNPACKED_MB = 4000

Files = dict[PurePosixPath, Callable[[], bytes]]


@contextmanager
def json_files(path: Path) -> Iterator[Files]:
    if path.is_dir():
        found = path.rglob("[!.]*.json")
        yield {PurePosixPath(*file.relative_to(path).parts): partial(read_file, file, MAX_JSON_MB) for file in found}
        return
    try:
        # Not every zip says that its names are UTF-8.
        archive = zipfile.ZipFile(path, metadata_encoding="utf-8")
    except OSError as error:
        raise ImportFileError(message("unreadable", path=str(path), cause=str(error.strerror))) from error
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise ImportFileError(message("slack-not-a-zip", path=str(path))) from error
    with archive:
        members = {PurePosixPath(member.filename): member for member in archive.infolist()}
        members = {name: member for name, member in members.items() if name.match("[!.]*.json")}
        check_unpacked_size(path, members.values(), MAX_UNPACKED_MB)
        yield {name: partial(_unpack, archive, member, path / name) for name, member in members.items()}


def export_time(path: Path, listing: PurePosixPath, zone: tzinfo) -> datetime:
    """Return when the export was made, by the date of one of its files. Inside a zip, that date survives copying."""
    if path.is_dir():
        return modified_at(path / listing)
    with zipfile.ZipFile(path, metadata_encoding="utf-8") as archive, suppress(KeyError, ValueError):
        made = datetime(*archive.getinfo(str(listing)).date_time, tzinfo=zone)
        # A zip that keeps no dates gives the year 1980.
        if made.year > 1980:
            return min(made, modified_at(path))
    return modified_at(path)


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo, where: Path) -> bytes:
    check_unpacked_size(where, [member], MAX_JSON_MB)
    try:
        with archive.open(member) as file:
            return file.read(member.file_size)
    except Exception as error:  # Each kind of compression and encryption has errors of its own.
        raise ImportFileError(message("slack-damaged", path=str(where))) from error
