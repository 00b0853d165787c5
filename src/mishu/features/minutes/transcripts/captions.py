"""Reads VTT and SRT, with the speaker labels of Teams (`<v Name>`) and Zoom (`Name: words`).

Cues are found by their times alone. A strict parser drops, in silence, what editing by hand has put out of place.
"""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import reduce

from mishu.features.minutes.records import Line, TranscriptHeader
from mishu.features.minutes.transcripts.header import is_field, read_header
from mishu.features.minutes.transcripts.labels import CLOCK, read_labels, seconds_in
from mishu.features.minutes.transcripts.sentences import join_fragments, joined

_OPENING = re.compile(r"WEBVTT|\d+\s+[\d:,.]+ *-->")
# A cue's number or name may stand above its times.
_CUE_HEAD = re.compile(rf"^(?:(?<=\n\n)(?:\d++\n++|.++\n)|\d++\n)?({CLOCK}) *+--> *+({CLOCK})?.*", re.MULTILINE)
_NOT_TALK = re.compile(r"(?<=\n\n)(?:NOTE|STYLE|REGION)(?=\s)(?:.*+\n?)(?:.++\n?)*+")
_VOICE = re.compile(r"<v(?:\.[\w.-]*+)? ++([^<>]++)>")
_STYLING = re.compile(
    r"</?(?:[bciuv]|lang|ruby|rt|font|span|br)\b[^<>]*+>|<\d++:[\d:.]++>|\{\\[^{}]*+\}", re.IGNORECASE
)


@dataclass(frozen=True)
class _Cue:
    start: float | None
    end: float | None
    rows: list[str]
    voice: str | None = None

    @property
    def text(self) -> str:
        return reduce(joined, self.rows, "")


def has_cues(text: str) -> bool:
    return bool(_OPENING.match(text))


def read_captions(text: str, today: date | None) -> tuple[TranscriptHeader, list[Line]]:
    opening, *parts = _CUE_HEAD.split("\n".join(row.strip() for row in text.splitlines()))
    cues = [cue for each in zip(parts[::3], parts[1::3], parts[2::3], strict=True) for cue in _by_voice(*each)]
    cues = list(_by_label(cues))
    lines = []
    for cue, row in zip(cues, read_labels([cue.text for cue in cues]), strict=True):
        speaker, words = (cue.voice, cue.text) if cue.voice else (row.speaker, row.words)
        if words:
            lines.append(Line(speaker=speaker, text=words, start=cue.start, end=cue.end))
    notes = [row.removeprefix("NOTE").strip() for row in opening.splitlines()[1:]]
    return read_header([row for row in notes if is_field(row)], today), join_fragments(lines)


def _by_voice(start: str, end: str | None, markup: str) -> Iterator[_Cue]:
    """Yield a cue for each voice in the markup."""
    parts = ["", *_VOICE.split(_NOT_TALK.sub("", markup))]
    for voice, said in zip(parts[::2], parts[1::2], strict=True):
        if rows := list(filter(None, map(_plain, said.splitlines()))):
            yield _Cue(seconds_in(start), seconds_in(end), rows, _plain(voice) or None)


def _by_label(cues: list[_Cue]) -> Iterator[_Cue]:
    """Split a cue where a later row has a speaker's label. `注意：` is no label unless it also opens a cue."""
    speakers = {row.speaker for row in read_labels([cue.text for cue in cues]) if row.speaker}
    for cue in cues:
        labels = read_labels(cue.rows) if len(cue.rows) > 1 and not cue.voice else []
        cuts = [index for index, row in enumerate(labels) if index and row.speaker in speakers]
        for first, stop in zip([0, *cuts], [*cuts, None], strict=True):
            yield replace(cue, rows=cue.rows[first:stop])


def _plain(markup: str) -> str:
    return " ".join(html.unescape(_STYLING.sub("", markup)).split())
