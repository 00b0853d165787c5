"""Reads transcript files (text, Word, VTT, SRT and saved chats) into lines of talk."""

from datetime import date
from pathlib import Path

from mishu.features.minutes.records import Line, TranscriptHeader
from mishu.features.minutes.transcripts.captions import has_cues, read_captions
from mishu.features.minutes.transcripts.chats import read_chat
from mishu.features.minutes.transcripts.files import ENDINGS, TranscriptError, read_text
from mishu.features.minutes.transcripts.layout import read_layout

__all__ = ["ENDINGS", "TranscriptError", "holds_talk", "is_transcript", "read_transcript", "read_with_header"]


def is_transcript(path: Path) -> bool:
    """Whether the file's name ends as a transcript's does."""
    return path.suffix.lower() in ENDINGS


def holds_talk(path: Path) -> bool:
    """Whether the file has timed lines or someone who speaks twice, as a letter or a form does not."""
    try:
        lines = read_transcript(path)
    except (TranscriptError, OSError):
        return False
    speakers = [line.speaker for line in lines if line.speaker]
    return len(set(speakers)) < len(speakers) or any(line.start is not None for line in lines)


def read_transcript(path: Path) -> list[Line]:
    return read_with_header(path)[1]


def read_with_header(path: Path, today: date | None = None) -> tuple[TranscriptHeader, list[Line]]:
    """Return the file's header and at least one line of talk, or raise TranscriptError.

    A date without a year is read only if `today` is given, as the latest such day.
    """
    text = read_text(path)
    if has_cues(text):
        header, lines = read_captions(text, today)
    else:
        header, lines = read_chat(text.splitlines()) or read_layout(text.splitlines(), today)
    if not lines:
        raise TranscriptError("empty", f"{path.name} holds no talk: export the transcript again.")
    return header, lines
