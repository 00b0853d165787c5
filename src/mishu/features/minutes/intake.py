"""Checks an uploaded file, and reads a transcript's lines or a recording's length."""

import hashlib
from collections.abc import Callable, Sequence
from datetime import date, datetime
from pathlib import Path

from mishu.features.minutes.records import Line, TranscriptHeader
from mishu.features.minutes.stored import MinutesError, SourceFile
from mishu.speech.interface import SpeechError, Transcriber

_MEGABYTE = 1024 * 1024


def read_upload(path: Path, transcriber: Transcriber, most_mb: int, today: date) -> tuple[SourceFile, list[Line], str]:
    """Return the file's description, its lines if it is a transcript, and its digest."""
    from mishu.features.minutes.transcripts import TranscriptError, is_transcript, read_with_header

    name = "".join(filter(str.isprintable, path.name))
    try:
        if not path.is_file():
            raise MinutesError("unreadable", f"{path} is not a file: check the path", name=name)
        if is_transcript(path):
            header, lines = read_with_header(path, today)
            source = SourceFile(name=name, header=header)
        elif path.stat().st_size > most_mb * _MEGABYTE:
            message = f"{name} is over the limit of {most_mb} MB: split it, or raise max_recording_mb"
            raise MinutesError("too-long", message, name=name)
        else:
            lines, source = [], SourceFile(name=name, seconds=transcriber.duration(path))
        with path.open("rb") as file:
            return source, lines, hashlib.file_digest(file, "sha256").hexdigest()
    except TranscriptError as error:
        raise MinutesError(error.code, str(error), name=name) from error
    except SpeechError as error:
        raise MinutesError(error.code, str(error), **{"name": name, **error.details}) from error
    except OSError as error:
        raise MinutesError("unreadable", f"{path} cannot be read: {error.strerror}", name=name) from error


def with_file_name(
    source: SourceFile, lines: Sequence[Line], today: date, local_day: Callable[[datetime], date]
) -> TranscriptHeader:
    """Return the file's header, with the title and date that it lacks taken from the file's name."""
    from mishu.features.minutes.transcripts.file_names import day_in_name, start_in_name, title_in_name

    header, start = source.header, start_in_name(source.name)
    day = header.date or (local_day(start) if start else day_in_name(source.name, today))
    title = header.title or title_in_name(source.name, " ".join(line.text for line in lines[:20]))
    return header.model_copy(update={"title": title, "date": day})
