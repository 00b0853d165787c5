"""Gives a recording's lines their speakers, as numbered labels, and finds a sample of each for a person to name."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, groupby, pairwise

from mishu.features.minutes.records import Line
from mishu.features.minutes.wording import WORDS
from mishu.language.catalogue import Wording
from mishu.language.locale import LOCALES
from mishu.speech.interface import SpeakerTurn

_CLAUSE = re.compile(r".+?(?:[，；]|[,;] |$)")
_FULL_STOPS = str.maketrans("，；,;", "。。..")
# These are in seconds. A line's times are rough, so it may reach a little way into its neighbour's turn.
_LEAST_OF_A_VOICE = 0.4
_LONGEST_SAMPLE = 8


@dataclass(frozen=True, slots=True)
class VoiceSample:
    label: str
    text: str
    start: float
    end: float


def with_speakers(lines: Sequence[Line], turns: Sequence[SpeakerTurn], say: Wording) -> list[Line]:
    """Label the lines, numbering the voices as they first speak. A line that two people share is split at a comma."""
    ends, numbers, labelled = [turn.end for turn in turns], dict[int, int](), []
    for line in lines:
        start, end = line.start or 0, line.end or 0
        near = turns[bisect_right(ends, start) : bisect_right(ends, end) + 1]
        within = [SpeakerTurn(each.voice, max(each.start, start), min(each.end, end)) for each in near]
        for voice, part in _split(line, [each for each in within if each.end > each.start]):
            label = None if voice is None else _label(say, numbers.setdefault(voice, len(numbers) + 1))
            labelled.append(part.model_copy(update={"speaker": label}))
    return labelled


def unnamed_voices(lines: Sequence[Line]) -> list[VoiceSample]:
    """Return the longest line of each speaker who has only a number, in the order in which they first speak."""
    longest: dict[str, VoiceSample] = {}
    for line in lines:
        if line.speaker and line.start is not None and line.end is not None:
            sample = VoiceSample(line.speaker, line.text, line.start, min(line.end, line.start + _LONGEST_SAMPLE))
            longest[line.speaker] = max(longest.get(line.speaker, sample), sample, key=lambda one: one.end - one.start)
    return [sample for sample in longest.values() if is_numbered(sample.label)]


def is_numbered(label: str) -> bool:
    number = re.search("[0-9]{1,3}$", label)
    return bool(number and any(label == _label(WORDS[locale], int(number[0])) for locale in LOCALES))


def _label(say: Wording, number: int) -> str:
    return say("speaker-number", number=str(number))


def _split(line: Line, turns: list[SpeakerTurn]) -> Iterator[tuple[int | None, Line]]:
    seconds = _seconds_by_voice(turns, line.start or 0, line.end or 0)
    if sum(each >= _LEAST_OF_A_VOICE for each in seconds.values()) < 2:
        yield _main_voice(seconds), line
        return
    clauses = _CLAUSE.findall(line.text)
    # The words are taken to be spread evenly over the time in which anyone speaks.
    spoken = [0.0, *accumulate(turn.end - turn.start for turn in turns)]
    borders = [spoken[-1] * length / len(line.text) for length in accumulate(map(len, clauses), initial=0)]
    packed = [SpeakerTurn(turn.voice, *span) for turn, span in zip(turns, pairwise(spoken), strict=True)]
    voiced = [
        (_main_voice(_seconds_by_voice(packed, *span)), clause, span)
        for clause, span in zip(clauses, pairwise(borders), strict=True)
    ]
    for voice, group in groupby(voiced, lambda each: each[0]):
        _, texts, spans = zip(*group, strict=True)
        own = [
            turn
            for turn, place in zip(turns, packed, strict=True)
            if turn.voice == voice and place.start < spans[-1][1] and place.end > spans[0][0]
        ]
        text = "".join(texts).strip()
        text = text[:-1] + text[-1].translate(_FULL_STOPS)
        yield voice, Line(text=text, start=round(own[0].start, 2), end=round(own[-1].end, 2))


def _seconds_by_voice(turns: list[SpeakerTurn], start: float, end: float) -> dict[int | None, float]:
    seconds: defaultdict[int | None, float] = defaultdict(float)
    for turn in turns:
        seconds[turn.voice] += max(0, min(turn.end, end) - max(turn.start, start))
    return seconds


def _main_voice(seconds: dict[int | None, float]) -> int | None:
    return max(seconds, key=seconds.__getitem__, default=None)
