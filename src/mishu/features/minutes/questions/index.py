"""One meeting, laid out for questions."""

import re
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from functools import cached_property

from mishu import when
from mishu.company.people import Directory, Person
from mishu.features.minutes.names import people_called
from mishu.features.minutes.passages import meeting_passages, times_in
from mishu.features.minutes.questions.clues import PHRASES, SearchableText
from mishu.features.minutes.records import Action, Decision, ItemKind
from mishu.features.minutes.stored import Minutes, published_name
from mishu.immutable import immutable
from mishu.language.folding import HAN, fold
from mishu.language.names import split_name
from mishu.search.lookup import PassageIndex
from mishu.search.passages import Passage

IndexOf = Callable[[str, Sequence[Passage]], PassageIndex]
"""Makes the passages of the source of that name searchable."""

_NAME = re.compile(f"[{HAN}]+|[a-z][a-z' ]*[a-z]")
_LEAD_UP = {"actions": 2, "decisions": 6}
_AFTERMATH = {"actions": 5, "decisions": 1}


@immutable
class IndexedItem:
    kind: ItemKind
    index: int
    record: Action | Decision
    own: SearchableText
    around: range
    """The lines that lead up to it and follow from it."""


class MeetingIndex:
    def __init__(self, minutes: Minutes, directory: Directory, index_of: IndexOf) -> None:
        self.findings, self.lines = minutes.findings, minutes.lines
        self.said = [SearchableText(line.text) for line in self.lines]
        self.talk = "\n".join(said.folded for said in self.said)
        self.passages, name = meeting_passages(minutes), published_name(minutes.entry)
        # The title names the main subjects, so with it every passage would seem to be about them.
        searched = [
            Passage(each.section.text, name, "", each.section.headings, kind="minutes", position=n)
            for n, each in enumerate(self.passages)
        ]
        self.index = index_of(name, searched)
        owners = [action.owner for action in self.findings.actions]
        names = [*self.findings.participants, *owners, *(line.speaker for line in self.lines)]
        self.names = list(dict.fromkeys(filter(None, names)))
        self.people: dict[str, Person] = people_called(self.names, directory)
        self.turning_points = {item.line for item in [*self.findings.actions, *self.findings.decisions]}
        """The lines at which something is settled, after which the talk is likely to be about something else."""

    @cached_property
    def items(self) -> list[IndexedItem]:
        actions = [self._item("actions", n, each, each.task) for n, each in enumerate(self.findings.actions)]
        return actions + [self._item("decisions", n, each, each.text) for n, each in enumerate(self.findings.decisions)]

    def of_kind(self, kind: ItemKind) -> list[IndexedItem]:
        return [item for item in self.items if item.kind == kind]

    @cached_property
    def name_patterns(self) -> list[tuple[str, re.Pattern[str]]]:
        """The ways of calling each person, the surest of everyone's first."""
        title = f"(?:{PHRASES.pattern('title').pattern})"
        forms = [(rank, name, form) for name in self.names for rank, form in _forms(name, title)]
        return [(name, re.compile(f"(?<![a-z])(?:{form})(?![a-z])")) for _, name, form in sorted(forms)]

    def saying(self, cue: str, since: int = 0) -> list[int]:
        pattern = PHRASES.pattern(cue)
        return [index for index in range(since, len(self.said)) if pattern.search(self.said[index].folded)]

    def times(self, text: str) -> list[tuple[when.Expression, tuple[when.Period, ...]]]:
        return times_in(text, self.findings.date)

    def names_day(self, line: int, day: date) -> bool:
        periods = (period for _, each in self.times(self.lines[line].text) for period in each)
        return any(edge and edge.day == day for period in periods for edge in (period.first, period.last))

    def _item(self, kind: ItemKind, index: int, record: Action | Decision, text: str) -> IndexedItem:
        line = record.line
        first = max(line - _LEAD_UP[kind], *(other + 1 for other in self.turning_points if other < line), 0)
        ends = [other for other in self.turning_points if other > line]
        around = range(first, min(line + _AFTERMATH[kind] + 1, len(self.lines), *ends)) if line >= 0 else range(0)
        return IndexedItem(kind, index, record, SearchableText(f"{text}\n{record.quote}"), around)


def _forms(name: str, title: str) -> Iterator[tuple[int, str]]:
    folded = fold(name)
    yield 0, re.escape(folded) + (r"(?!\d)" if folded[-1].isdigit() else f"{title}?")
    for part in [] if any(map(str.isdigit, folded)) else _NAME.findall(folded):
        surname, given = split_name(part)
        yield 1, re.escape(part)
        if len(given) > 1:
            yield 2, f"{re.escape(given)}{title}?"
        if surname and not part.isascii():
            yield 3, f"{surname}{title}|[小老]{surname}"
