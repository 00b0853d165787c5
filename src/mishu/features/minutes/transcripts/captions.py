"""Reads VTT and SRT, with the speaker labels of Teams (`<v Name>`) and Zoom (`Name: words`)."""

import html
import re
from datetime import date
from functools import reduce
from itertools import takewhile
from pathlib import Path
from typing import TYPE_CHECKING

from mishu.features.minutes.records import Line, TranscriptHeader
from mishu.features.minutes.transcripts.files import TranscriptError
from mishu.features.minutes.transcripts.header import is_field, read_header
from mishu.features.minutes.transcripts.labels import read_labels
from mishu.features.minutes.transcripts.sentences import join_fragments, joined

if TYPE_CHECKING:
    from webvtt.models import Timestamp

_OPENING = re.compile(r"WEBVTT|\d+\s+[\d:,]+ *-->")


def has_cues(text: str) -> bool:
    return bool(_OPENING.match(text))


def read_captions(path: Path, text: str, today: date | None) -> tuple[TranscriptHeader, list[Line]]:
    import webvtt
    from webvtt.errors import MalformedCaptionError, MalformedFileError

    rows = [row.strip() for row in text.splitlines()]
    try:
        cues = webvtt.from_buffer(rows, format="vtt" if text.startswith("WEBVTT") else "srt").captions
    except (MalformedCaptionError, MalformedFileError) as error:
        raise TranscriptError("corrupt", f"{path.name} is not valid VTT or SRT ({error}): export it again.") from error
    texts = [reduce(joined, map(_plain, cue.text.splitlines()), "") for cue in cues]
    lines = []
    for cue, whole, row in zip(cues, texts, read_labels(texts), strict=True):
        speaker, words = (_plain(cue.voice), whole) if cue.voice else (row.speaker, row.words)
        if words:
            lines.append(Line(speaker=speaker, text=words, start=_seconds(cue.start_time), end=_seconds(cue.end_time)))
    opening = [row.removeprefix("NOTE").strip() for row in takewhile(lambda row: "-->" not in row, rows[1:])]
    return read_header([row for row in opening if is_field(row)], today), join_fragments(lines)


def _plain(markup: str) -> str:
    return " ".join(html.unescape(markup).split())


def _seconds(time: "Timestamp") -> float:
    return time.in_seconds() + time.milliseconds / 1000
