"""Reads a shift that is called by its name: 請大夜班, 兩個夜班, 上半夜."""

import re
from typing import get_args

from mishu.features.leave.commands import SetPeriod
from mishu.features.leave.named_shift import NamedShift, ShiftKind
from mishu.features.leave.parser.moves import length_of
from mishu.features.leave.parser.sentence import Sentence
from mishu.features.leave.replan import PeriodEdit
from mishu.immutable import replace


def with_shift(sentence: Sentence, period: SetPeriod | None) -> SetPeriod | None:
    """Add the shift that the message names, and how many of them, to its period."""
    if not (match := sentence.shift):
        return period

    def says(cue: str) -> re.Match[str] | None:
        return sentence.words.phrases.pattern(cue).search(match[0])

    edits: list[PeriodEdit] = list(period.edits if period else ())
    count = says("shift_count")
    if count and (length := length_of(f"{count[1]}天" if count[1] else f"{count[2]} days", sentence)):
        edits.append(length)
    kind: ShiftKind = next((kind for kind in get_args(ShiftKind)[1:] if says(f"shift_{kind}")), "any")
    shift = NamedShift(kind, match[0][count.end() if count else 0 :].strip())
    if says("shift_first_half") or says("shift_second_half"):
        shift = replace(shift, half="first" if says("shift_first_half") else "second")
    return SetPeriod((*edits, shift))
