"""Where passages are looked up: the knowledge base as one person sees it, or a list in memory."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import date
from typing import Protocol

from mishu.company.people import Person
from mishu.search.passages import Passage
from mishu.search.reader import SearchEncoders
from mishu.search.terms import terms

WHOLE_SOURCE = 100_000  # passages

Days = tuple[date, date]
"""The first and the last."""
Similarities = Mapping[Passage, Sequence[float]]
"""For each passage, the cosine of each of its statements with a question."""


class PassageIndex(Protocol):
    @property
    def encoders(self) -> SearchEncoders: ...

    def similar(self, question: str, also: list[Passage], limit: int) -> Similarities:
        """Return the passages nearest in meaning, and those of `also`. One with no vectors yet is left out."""

    def frequencies(self, wanted: Collection[str]) -> tuple[int, Mapping[str, int]]:
        """Return how many passages there are, and how many hold each term."""

    def search(self, weights: Mapping[str, float], limit: int) -> list[Passage]:
        """Return the passages that hold the most of these terms, roughly best first."""


class LibraryIndex(PassageIndex, Protocol):
    def dated(self, days: Days, weights: Mapping[str, float], limit: int) -> list[Passage]:
        """Return the best and the newest passages of the sources that touch these days, in text order."""

    def document(self, name: str, limit: int = WHOLE_SOURCE) -> list[Passage]:
        """Return the first passages of one source, by default all."""

    def without(self, names: Collection[str]) -> "LibraryIndex":
        """Return a view in which these sources take no place in any search, by words or by vectors."""


class ReaderIndexes(Protocol):
    def seen_by(self, person: Person) -> LibraryIndex: ...


class InMemoryIndex:
    """One source, for a caller that has checked who is asking."""

    def __init__(
        self, passages: Sequence[Passage], encoders: SearchEncoders, cosines: Callable[[str], Similarities]
    ) -> None:
        self.encoders, self._cosines = encoders, cosines
        self._passages = [(passage, set(terms(passage.wording))) for passage in passages]
        self._counts = Counter(term for _, held in self._passages for term in held)

    def similar(self, question: str, also: list[Passage], limit: int) -> Similarities:
        by_text = {passage.text: each for passage, each in self._cosines(question).items()}
        known = {passage: by_text[passage.text] for passage, _ in self._passages if passage.text in by_text}
        nearest = sorted(known, key=lambda passage: -max(known[passage]))[:limit]
        return {passage: known[passage] for passage in [*also, *nearest] if passage in known}

    def frequencies(self, wanted: Collection[str]) -> tuple[int, Mapping[str, int]]:
        return len(self._passages), self._counts

    def search(self, weights: Mapping[str, float], limit: int) -> list[Passage]:
        scored = [
            (sum(weights[term] / self._counts[term] ** 0.5 for term in shared), passage)
            for passage, held in self._passages
            if (shared := held.intersection(weights))
        ]
        return [passage for _, passage in sorted(scored, key=lambda pair: -pair[0])[:limit]]
