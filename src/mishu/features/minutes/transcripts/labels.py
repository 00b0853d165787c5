"""Reads the speaker and time that open a row of a transcript."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, replace
from datetime import date
from itertools import pairwise
from pathlib import Path

from mishu.features.minutes.transcripts.dates import stated_day
from mishu.language.folding import fold
from mishu.language.phrases import Phrasebook
from mishu.language.repeats import bounded

PHRASES = Phrasebook(Path(__file__).parent / "phrases")

CLOCK = r"\d{1,2}[:：]\d{1,2}(?:[:：]\d{1,2})?(?:[.,]\d{1,3})?"
_TIME = (
    rf"[\[(（【]?(?:(?P<day>\d{{4}}[-/]\d\d?[-/]\d\d?) )?"
    rf"(?P<start>{CLOCK})(?:\s*(?:-->|[-–~])\s*(?P<end>{CLOCK}))?[\])）】]?"
)
_NAME = r"(?P<name>[^\W_](?:[^:：，。！？；!?;\t\[\]【】「」*]{0,48}?))"
_LEADING_TIME = re.compile(rf"{_TIME}(?:(?<=[\])）】])|\s|$)[\s|-]*")
_LABELS = [
    re.compile(bounded(pattern))
    for pattern in (
        rf"\[?{_NAME}\]?(?:\s+|(?=[\[(（【])){_TIME}(?:\s*[:：](?!\d)|\t|$)",  # Name (0:05): words
        rf"{_NAME}\s{{2,}}{_TIME}\s*",  # Teams
        rf"[\[【]{_NAME}\s+{_TIME}(?<=[\]】])\s*[:：]?",
        rf"\**[\[【]{_NAME}[\]】]\**\s*[:：]?",
        rf"(?:[-*•] )?\**{_NAME}\**\s*(?:(?<!\d)[:：]|[:：](?!\d\d)|\t)(?!//)\**",
    )
]
# These also hold asides such as （小聲）, so they mark a speaker only where most of a file is written that way.
_IN_OTHER_BRACKETS = re.compile(bounded(rf"[(（<〈《〔「]{_NAME}[)）>〉》〕」]\s*[:：]?"))
_LINE_NUMBER = re.compile(r"(?:[\[(（【#L第] ?)?(\d{1,6})(?:[\])）】行][.:：]?|[.、:：|](?!\d)|\s)[\s|]*")
NAME_LIKE = re.compile(r"[^\x00-\x7f\W]{2,4}|(?:[A-Z][\w.'-]*,? ?){1,3}+\d*")
_MOST_WORDS_IN_A_NAME = 6
_LEAST_SHARE_LABELLED = 0.3


@dataclass(frozen=True, slots=True)
class TranscriptRow:
    words: str
    speaker: str | None = None
    start: float | None = None
    end: float | None = None
    day: date | None = None


def read_labels(texts: list[str]) -> list[TranscriptRow]:
    """Read each row's speaker and time. Prose has colons too, so a label must fit the whole file."""
    plain = [_without_time(text) for text in texts]
    is_bracketed = sum(bool(_IN_OTHER_BRACKETS.match(row.words)) for row in plain) >= max(0.4 * len(texts), 2)
    labelled = [_with_speaker(row, [_IN_OTHER_BRACKETS] * is_bracketed + _LABELS) for row in plain]
    counts = Counter(row.speaker for row in labelled if row.speaker)
    is_dialogue = counts.total() >= _LEAST_SHARE_LABELLED * len(texts) or counts.total() >= 2 * len(counts)
    is_all_labelled = counts.total() >= 0.9 * len(texts)

    def is_speaker(name: str) -> bool:
        return is_dialogue and (is_all_labelled or counts[name] > 1 or bool(NAME_LIKE.fullmatch(name)))

    return [
        row if row.speaker and (row.start != bare.start or is_speaker(row.speaker)) else bare
        for row, bare in zip(labelled, plain, strict=True)
    ]


def without_line_numbers(texts: list[str]) -> list[str]:
    """Take off the numbers of a file whose turns are numbered. A numbered list inside the talk keeps its numbers."""
    numbered = {index: match for index, text in enumerate(texts) if (match := _LINE_NUMBER.match(text))}
    rests = {index: texts[index][match.end() :] for index, match in numbered.items()}
    turns = [index for index, rest in rests.items() if _LEADING_TIME.match(rest) or _has_label(rest)]
    rising = sum(int(numbered[one][1]) < int(numbered[other][1]) for one, other in pairwise(turns))
    if len(turns) < _LEAST_SHARE_LABELLED * len(texts) or rising < max(0.8 * (len(turns) - 1), 1):
        return texts
    return [rests.get(index, text) for index, text in enumerate(texts)]


def with_bare_names(rows: list[TranscriptRow]) -> list[TranscriptRow]:
    """Read names that stand on a row of their own above their words, as Word and older Teams files have them."""
    bare: list[int] = []
    for index, (row, below) in enumerate(pairwise(rows)):
        is_above_words = below.words and not (row.speaker or below.speaker) and below.start is None
        above = rows[index - 1] if index else row
        is_under_times = above.end is not None and not above.words and row.start is None
        if is_above_words and index - 1 not in bare[-1:] and (is_under_times or _is_only_a_name(row.words)):
            bare.append(index)
    names = Counter(rows[index].words for index in bare)
    timed = sum(row.start is not None for row in rows)
    is_clear = (
        len(bare) >= 0.8 * timed > 0
        or len(bare) >= 2 * len(names)
        or all(PHRASES.pattern("numbered_speaker").fullmatch(fold(name)) for name in names)
    )
    if not is_clear or len(bare) < 0.2 * len(rows) or len(bare) <= sum(bool(row.speaker) for row in rows):
        return rows
    named = {index: replace(rows[index], words="", speaker=rows[index].words) for index in bare}
    return [named.get(index, row) for index, row in enumerate(rows)]


def _is_only_a_name(text: str) -> bool:
    if PHRASES.pattern("numbered_speaker").fullmatch(fold(text)):
        return True
    return not text.endswith((".", ",")) and all(map(NAME_LIKE.fullmatch, text.split(maxsplit=1) or [""]))


def _has_label(text: str) -> bool:
    return bool(_with_speaker(TranscriptRow(text), [*_LABELS, _IN_OTHER_BRACKETS]).speaker)


def _without_time(text: str) -> TranscriptRow:
    if time := _LEADING_TIME.match(text):
        return TranscriptRow(text[time.end() :], None, seconds_in(time["start"]), seconds_in(time["end"]), _day(time))
    return TranscriptRow(text)


def _with_speaker(row: TranscriptRow, patterns: list[re.Pattern[str]]) -> TranscriptRow:
    for pattern in patterns:
        if label := pattern.match(row.words):
            name = unicodedata.normalize("NFC", " ".join(label["name"].split()))
            if len(name.split()) > _MOST_WORDS_IN_A_NAME or PHRASES.pattern("not_a_speaker").fullmatch(fold(name)):
                break
            start = seconds_in(label.groupdict().get("start"))
            words = row.words[label.end() :].strip()
            start = row.start if start is None else start
            return replace(row, words=words, speaker=name, start=start, day=row.day or _day(label))
    return row


def _day(match: re.Match[str]) -> date | None:
    return stated_day(day) if (day := match.groupdict().get("day")) else None


def seconds_in(clock: str | None) -> float | None:
    if clock is None:
        return None
    parts = re.split("[:：]", clock.replace(",", "."))
    return sum(float(part) * 60.0**place for place, part in enumerate(reversed(parts)))
