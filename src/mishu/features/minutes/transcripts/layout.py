"""Splits a transcript's rows into a header and speakers' turns."""

from datetime import date
from itertools import groupby

from mishu.features.minutes.records import Line, TranscriptHeader
from mishu.features.minutes.transcripts.header import header_size, read_header
from mishu.features.minutes.transcripts.labels import (
    PHRASES,
    TranscriptRow,
    read_labels,
    with_bare_names,
    without_line_numbers,
)
from mishu.features.minutes.transcripts.sentences import join_fragments
from mishu.language.folding import fold


def read_layout(texts: list[str], today: date | None) -> tuple[TranscriptHeader, list[Line]]:
    texts = [text.strip() for text in texts if any(map(str.isalnum, text))]
    texts = [text for text in texts if not PHRASES.pattern("notice").fullmatch(fold(text).strip("#* "))]
    texts = without_line_numbers(texts)
    rows = with_bare_names(read_labels(texts))
    size = header_size(texts, rows)
    header = read_header(texts[:size], today)
    header.date = header.date or next((row.day for row in rows if row.day), None)
    return header, join_fragments(_turns(rows[size:]))


def _turns(rows: list[TranscriptRow]) -> list[Line]:
    """Group rows into turns. A row with no label continues the turn before it, if that has a speaker."""
    heads: list[Line] = []
    owned: list[tuple[int, str]] = []
    for row in rows:
        last = heads[-1] if heads else None
        is_waiting = last is not None and not last.speaker and not (owned and owned[-1][0] == len(heads) - 1)
        if last and is_waiting and row.start is None:
            last.speaker = row.speaker
        elif row.speaker or row.start is not None or not (last and last.speaker):
            heads.append(Line(speaker=row.speaker, text="", start=row.start, end=row.end))
        if row.words:
            owned.append((len(heads) - 1, row.words))
    return [
        heads[index].model_copy(update={"text": "\n".join(words for _, words in parts)})
        for index, parts in groupby(owned, key=lambda part: part[0])
    ]
