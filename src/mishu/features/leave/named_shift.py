"""A shift as someone calls it, such as 大夜班."""

from datetime import date
from typing import Literal

from mishu.company.office import Office
from mishu.immutable import immutable
from mishu.language.folding import fold

ShiftKind = Literal["any", "day", "middle", "evening", "night", "late"]

# Companies differ on these names, so each takes in every start for which it is commonly used.
_STARTING_HOURS: dict[ShiftKind, tuple[int, ...]] = {
    "any": tuple(range(24)),
    "day": tuple(range(4, 11)),
    "middle": tuple(range(10, 18)),
    "evening": tuple(range(13, 20)),
    "night": (*range(18, 24), *range(4)),
    "late": (*range(13, 24), *range(4)),
}


@immutable
class NamedShift:
    kind: ShiftKind = "any"
    said: str = ""
    """Folded, for comparing with the roster's own name for the shift."""
    half: Literal["first", "second"] | None = None

    def is_worked(self, office: Office, day: date) -> bool:
        shift, periods = office.roster_shift(day), office.periods(day)
        if shift and self.said.removesuffix("班") in (word.removesuffix("班") for word in fold(shift.name).split()):
            return True
        return bool(periods) and periods[0][0].hour in _STARTING_HOURS[self.kind]
