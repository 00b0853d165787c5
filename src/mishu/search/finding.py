"""Word search: finds the passages that share a question's words, and judges by those alone whether they answer."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import NamedTuple

from mishu.search.lookup import Days, PassageIndex
from mishu.search.matching import Text
from mishu.search.passages import Passage, size
from mishu.search.question import Key, Question, gives, read_question
from mishu.search.statements import Statement
from mishu.search.term_weights import TermWeighter, WeightedKey
from mishu.search.terms import terms, thesaurus

LOGITS_PER_SCORE = 22
"""A finding's score is on the scale of the word search, where 1 is the whole question."""

_CANDIDATES = 12
_MOST_TERMS = 32
_WRONG_TYPE = 0.8
# These are always written as such, so a sentence that shows none cannot be the answer.
_ALWAYS_WRITTEN = frozenset(
    {"floor", "clock", "brand", "colour", "phone", "version", "size", "weight", "degrees", "multiple"}
)
SURELY_WRONG = 0.4
# A figure may stand in the next sentence, but no further away.
_FIGURES = frozenset({"money", "notice", "length", "frequency", "number"})
_NO_FIGURE = 0.45
_ONLY_THE_ASIDE = 0.75
_UNTRANSLATED = 0.5
_FOUND = 0.55
# The share of a question that must be found. A long passage holds more of it by chance.
_ENOUGH_IN_SHORT, _ENOUGH_IN_LONG = 0.47, 0.655
_SHORT, _LONG = 120, 320
_ON_SUBJECT = 0.08
_LEAST_EVIDENCE = 0.9
# A question found whole is answered, however many passages repeat its words.
_WHOLE, _WORDS_OF_A_WHOLE = 0.9, 4
_RELATED = 0.35
_OWN_OFFICE = 0.08
_PREFERRED = 0.2
_NAMED_DAYS = 0.3
_SAME_SOURCE = 0.13


@dataclass(frozen=True, slots=True)
class Background:
    """The earlier talk behind a question. It ranks passages that answer, but never makes one an answer."""

    talk: Sequence[tuple[str, float]] = ()
    """Earlier words, each with its weight."""
    document: str | None = None
    """The source of the last answer."""
    pull: float = 0.12
    """How far the talk can outweigh the question's own words."""
    office: str = ""
    """Names of the place where the asker works."""
    days: Days | None = None
    """The days that the question names."""
    preferred: frozenset[str] = frozenset()
    """The sources that come before general ones: those of the office or the year in question."""


class WordMatch(NamedTuple):
    """How one statement matches a question."""

    coverage: float
    evidence: float
    missed: float
    """How much it lacks of the words that have no known synonym, in rare Chinese characters."""
    fit: float
    """1 if it gives the kind of answer that is asked for, such as a sum, and less if not."""


@dataclass(frozen=True, slots=True)
class Finding:
    passage: Passage
    statements: Sequence[Statement] = field(repr=False)
    matches: Sequence[WordMatch] = field(repr=False)
    scores: Sequence[float]
    coverage: float
    """The share of the question that its best sentence accounts for."""
    evidence: float
    """How much of the question was found, in rare Chinese characters."""
    familiarity: float
    """How much of the earlier talk was found, likewise."""
    answers: bool
    is_related: bool
    """It is on the subject, whether or not it answers."""
    reach: int | None = None
    """How many sentences on each side belong to the answer. None if only words chose it, since they can't tell."""

    @property
    def rank(self) -> tuple[float, date]:
        return self.score, self.passage.last_day or date.min

    @property
    def score(self) -> float:
        return max(self.scores)

    @property
    def best(self) -> int:
        """The number of its best statement."""
        return self.scores.index(self.score)

    @property
    def sentence(self) -> str:
        return self.text_of(self.best, self.best)

    def text_of(self, first: int, last: int) -> str:
        return self.passage.text[self.statements[first].stretch.start : self.statements[last].stretch.end]


class Search:
    """A search of one index for the answer to one question."""

    def __init__(self, index: PassageIndex, question: Question, background: Background | None = None) -> None:
        self._index, self._question, self._background = index, question, background or Background()
        earlier = [(key, share) for text, share in self._background.talk for key in read_question(text).keys]
        self._weighter = TermWeighter(index, [*question.keys, *(key for key, _ in earlier)])
        self._asked = [self._weighter.weigh(key) for key in question.keys]
        by_meaning = {
            key.meanings or key.words: self._weighter.weigh(key, share)
            for key, share in sorted(earlier, key=lambda pair: pair[1])
        }
        for key in question.keys:
            by_meaning.pop(key.meanings or key.words, None)
        self._earlier = [weighed for weighed in by_meaning.values() if weighed.is_known]
        self._named_places = thesaurus.places.intersection(terms(question.text))
        self._own_places = thesaurus.places.intersection(terms(self._background.office))

    @property
    def weights(self) -> dict[str, float]:
        weights = {term: self._background.pull for each in self._earlier for term in each.key.terms}
        weights |= {term: 2.0 if each.key.role else 1.0 for each in self._asked for term in each.key.terms}
        return self._weighter.telling(weights, _MOST_TERMS)

    def ranked(self) -> list[Finding]:
        """Return the nearest passages, best first, whether they answer or not."""
        weights = self.weights
        findings = self.judge(self._index.search(weights, _CANDIDATES) if weights else [])
        return sorted(findings, key=lambda each: each.rank, reverse=True)

    def judge(self, passages: Iterable[Passage]) -> list[Finding]:
        texts = list(map(Text, passages))
        in_source: dict[str, set[str]] = defaultdict(set)
        for text in texts:
            in_source[text.passage.document] |= text.terms if text.passage.kind in ("document", "minutes") else set()
        return [self._finding(text, in_source[text.passage.document] - text.terms) for text in texts]

    def _finding(self, text: Text, elsewhere: set[str]) -> Finding:
        passage = text.passage
        asked = [self._against(each, text) for each in self._asked]
        found = [text.credits(each.key, elsewhere) for each in asked]
        recalled = [text.credits(each.key, elsewhere) for each in self._earlier]
        talked = sum(each.gain for each in self._earlier) or 1
        standing = self._standing(passage, text.places)
        fits = self._fits(text)
        measures = []
        for index in range(len(text.sentences)):
            credits = [(each, column[index]) for each, column in zip(asked, found, strict=True)]
            evidence = sum(each.gain * credit for each, credit in credits)
            coverage = evidence and evidence / (evidence + sum(each.loss * (1 - credit) for each, credit in credits))
            coverage *= fits[index]
            if all(each.key.is_aside or credit < _FOUND for each, credit in credits):
                coverage *= _ONLY_THE_ASIDE
            familiar = sum(each.gain * column[index] for each, column in zip(self._earlier, recalled, strict=True))
            score = coverage + standing + self._background.pull * familiar / talked
            missed = sum(each.loss * (1 - credit) for each, credit in credits if is_literal(each.key, text.is_chinese))
            measures.append((score, coverage, evidence, missed, familiar))
        _, coverage, evidence, _, familiar = max(measures)
        is_whole = coverage >= _WHOLE and sum(len(each.key.words) for each in asked) >= _WORDS_OF_A_WHOLE
        answers = is_whole or (coverage >= self._enough(text) and evidence + familiar >= _LEAST_EVIDENCE)
        scores = [each[0] for each in measures]
        matches = [WordMatch(*each[1:4], fit) for each, fit in zip(measures, fits, strict=True)]
        is_related = coverage >= _RELATED and evidence >= _LEAST_EVIDENCE
        return Finding(passage, text.statements, matches, scores, coverage, evidence, familiar, answers, is_related)

    def _fits(self, text: Text) -> list[float]:
        """Score how far each sentence gives the kind of answer that is asked for."""
        kind = self._question.answer_type
        given = [not kind or gives(kind, sentence + text.passage.table_head) for sentence in text.sentences]
        if kind in _ALWAYS_WRITTEN:
            return [1 if is_given else SURELY_WRONG for is_given in given]
        far = _NO_FIGURE if kind in _FIGURES else _WRONG_TYPE
        return [1 if given[n] else _WRONG_TYPE if any(given[max(n - 1, 0) : n + 2]) else far for n in range(len(given))]

    def _enough(self, text: Text) -> float:
        length = min(max((size(text.passage.text) - _SHORT) / (_LONG - _SHORT), 0), 1)
        enough = _ENOUGH_IN_SHORT + (_ENOUGH_IN_LONG - _ENOUGH_IN_SHORT) * length
        keys = [key for key in self._question.keys if key.is_subject and not key.is_aside]
        is_on_subject = keys or text.passage.document == self._background.document
        return (
            enough - _ON_SUBJECT
            if is_on_subject and all(key.found_in(text.terms) >= _FOUND for key in keys)
            else enough
        )

    def _against(self, weighed: WeightedKey, text: Text) -> WeightedKey:
        """Weigh the keys for one passage, since the cost of missing a key depends on the passage."""
        key = weighed.key
        if key.role == "places" and text.places:
            return replace(weighed, loss=weighed.gain * 3)
        if key.role is None and not weighed.is_known and key.is_character != text.is_chinese:
            return replace(weighed, loss=weighed.loss * _UNTRANSLATED)
        return weighed

    def _standing(self, passage: Passage, places: frozenset[str]) -> float:
        """Score what speaks for or against a passage, apart from its words."""
        background = self._background
        standing = _SAME_SOURCE if passage.document == background.document else 0
        if background.days and passage.touches(*background.days):
            standing += _NAMED_DAYS
        if passage.document in background.preferred:
            standing += _PREFERRED
        elif places and not self._named_places:
            standing += _OWN_OFFICE if places & self._own_places else -_OWN_OFFICE / 2
        return standing


def is_literal(key: Key, in_chinese: bool) -> bool:
    """Whether a passage that answers could be expected to hold the key as it is written."""
    return key.role is None and not key.is_aside and (in_chinese or not key.is_character)
