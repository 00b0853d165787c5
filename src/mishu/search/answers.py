"""Finds what answers a question: words and vectors propose statements, the reader judges, and code checks."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from math import inf
from typing import TYPE_CHECKING

from mishu.operations.slow_work import slow_work
from mishu.search.finding import LOGITS_PER_SCORE, SURELY_WRONG, Background, Finding, Search, is_literal
from mishu.search.last_word import last_word_first
from mishu.search.lookup import PassageIndex, Similarities
from mishu.search.matching import is_chinese
from mishu.search.named_clauses import find_clause
from mishu.search.question import Question
from mishu.search.reader import ReaderInput, labelled
from mishu.search.statements import labels, statement_texts
from mishu.search.terms import reworded

if TYPE_CHECKING:
    from mishu.encoders.encoder import TextEncoder

_BY_VECTOR = 12
# What the reader may be given for one question. It takes about a third of a millisecond a token.
_MOST_PAIRS, _TOKEN_BUDGET, _TALK_BUDGET = 16, 900, 1400
# Within this many tokens, a statement is read even if others promise much more.
_READ_ANYWAY = 300
# A statement's promise is its share of the question's words plus its cosine.
_USUAL_COSINE, _LEAST_PROMISE, _PROMISE_BEHIND = 0.4, 0.3, 0.4

_ENOUGH_BY_WORDS, _MISSED_BY_WORDS = 0.65, 0.3

# These are in logits.
SURE, NEAR = -0.1, -2.5
_PER_COVERAGE, _PER_COSINE, _WRONG_KIND = 4.0, 6.0, 6.0
_PER_LITERAL_WORD, _PER_FURTHER_ONE, _FEW_LITERAL_WORDS = 0.3, 1.1, 5
_TALK_PER_COVERAGE, _TALK_OF_WRONG_KIND, _TALK_DOUBT, _RECORD_DOUBT = 2.0, 2.0, 1.1, 1.6
# The reader seldom says more, so a statement that would lose even with this need not be read.
_HIGH_LOGIT = 5.0
_UNREAD = -2.0


@dataclass(frozen=True, slots=True)
class Candidate:
    """What the reader takes in at once: one statement, or all the turns of some talk."""

    finding: Finding
    cosines: Mapping[int, float]
    """By the number of each of those statements."""
    given: ReaderInput
    literal_words: int
    """How many of the question's words have no known synonym, as names don't."""

    @property
    def is_of_a_meeting(self) -> bool:
        return self.finding.passage.kind == "minutes"

    @property
    def promise(self) -> float:
        return max(self.finding.scores[number] + cosine for number, cosine in self.cosines.items())

    def leaning(self, number: int) -> float:
        """What the words, the vectors and the kind of answer that is asked for add to the reader's logit."""
        match, cosine = self.finding.matches[number], self.cosines[number]
        if self.is_of_a_meeting:
            # Talk leaves too much unsaid for its missing words to count.
            alike = _TALK_PER_COVERAGE * (match.coverage / match.fit - 0.5)
            doubt = _TALK_DOUBT if self.finding.passage.is_talk else _RECORD_DOUBT
            # Even talk gives a clock time or a phone number as such.
            wrong_kind = _WRONG_KIND if match.fit <= SURELY_WRONG else _TALK_OF_WRONG_KIND
            return alike - wrong_kind * (1 - match.fit) - doubt
        alike = _PER_COVERAGE * (match.coverage - 0.5) + _PER_COSINE * (cosine - 0.5)
        # The more such words a question has, the more it counts if the word search finds no answer here.
        literal = 0 if self.finding.answers else self.literal_words
        alike -= _PER_LITERAL_WORD * literal + _PER_FURTHER_ONE * max(literal - _FEW_LITERAL_WORDS, 0)
        return alike - _WRONG_KIND * (1 - match.fit)


def find_answers(
    index: PassageIndex, question: Question, background: Background | None = None, by_words: bool = False
) -> list[Finding]:
    """Return the nearest passages, best first, each marked as answering, related or neither.

    `by_words` does without the encoders, to be quick.
    """
    with nullcontext() if by_words else slow_work():
        if (clauses := find_clause(index, question, background)) is not None:
            return clauses
        search = Search(index, question, background)
        findings, reader = search.ranked(), None if by_words else index.encoders.reader
        # The reader knows nothing of the talk that 那國外呢 leans on, or of clause numbers.
        if not question.keys or question.is_elliptical or question.has("names_a_clause"):
            return last_word_first(question, findings)
        if reader is None:
            return last_word_first(question, list(map(_cautious, findings)))
        cosines = index.similar(question.text, [each.passage for each in findings], _BY_VECTOR)
        known = {each.passage for each in findings}
        findings += search.judge(passage for passage in cosines if passage not in known)
        chosen = _within_budget(reader, list(_candidates(question, findings, cosines)))
        read = _read(index, reader, chosen, has_a_topic=bool(background and background.talk))
    judged = [_judged(question, each, read.get(id(each), {})) for each in findings]
    return last_word_first(question, sorted(judged, key=lambda each: each.rank, reverse=True))


def _cautious(finding: Finding) -> Finding:
    """With no reader, a word that the passage lacks may well be the very thing that is asked about."""
    match = finding.matches[finding.best]
    is_sure = (
        finding.answers and match.missed <= _MISSED_BY_WORDS * match.evidence and match.coverage >= _ENOUGH_BY_WORDS
    )
    return replace(finding, answers=is_sure, is_related=finding.is_related or finding.answers)


def _candidates(question: Question, findings: Sequence[Finding], cosines: Similarities) -> Iterator[Candidate]:
    for finding in findings:
        passage, parts = finding.passage, finding.statements
        literal = sum(is_literal(key, is_chinese(passage)) for key in question.keys)
        near = each if len(each := cosines.get(passage, [])) == len(parts) else [_USUAL_COSINE] * len(parts)
        numbers = [number for number, part in enumerate(parts) if not (part.is_question or part.is_note)]
        if passage.is_talk:
            groups = [{number: finding.text_of(number, number) for number in numbers}]
        else:
            # A meeting's title names its main subjects, so with it every record would seem to be about them.
            above, texts = labels(passage)[passage.kind == "minutes" :], statement_texts(passage)
            groups = [{number: labelled(above, texts[number])} for number in numbers]
        for group in filter(None, groups):
            given = ReaderInput.of(question.text, group.values())
            yield Candidate(finding, {number: near[number] for number in group}, given, literal)


def _within_budget(reader: "TextEncoder", candidates: list[Candidate]) -> list[Candidate]:
    """Choose the most promising statements that the reader has time for."""
    candidates.sort(key=lambda each: -each.promise)
    chosen, tokens = [], 0
    for candidate in candidates[:_MOST_PAIRS]:
        tokens += len(candidate.given.tokens(reader.tokenizer).ids)
        is_behind = candidate.promise < candidates[0].promise - _PROMISE_BEHIND
        is_unlikely = candidate.promise < _LEAST_PROMISE or (is_behind and tokens > _READ_ANYWAY)
        # What answers in talk often shares no word with the question, and is hardly near it in meaning.
        if tokens > _TALK_BUDGET if candidate.is_of_a_meeting else tokens > _TOKEN_BUDGET or is_unlikely:
            break
        chosen.append(candidate)
    return chosen


def _read(
    index: PassageIndex, reader: "TextEncoder", chosen: Sequence[Candidate], has_a_topic: bool
) -> dict[int, dict[int, float]]:
    """How surely each statement answers, by the id of its finding and then by its number."""
    read: dict[int, dict[int, float]] = {}
    to_beat = NEAR
    for each in chosen:
        leanings = {number: each.leaning(number) for number in each.cosines}
        if max(leanings.values()) + _HIGH_LOGIT >= to_beat:
            asked, texts = each.given
            logits = index.encoders.read(reader, ReaderInput(reworded(asked, " ".join(texts)), texts))
            sureness = {number: leanings[number] + logit for number, logit in zip(leanings, logits, strict=True)}
            read.setdefault(id(each.finding), {}).update(sureness)
            # A weaker answer may yet win by being on the current topic, or by being a meeting's last word.
            to_beat = to_beat if each.is_of_a_meeting or has_a_topic else max(to_beat, *sureness.values())
    return read


def _judged(question: Question, finding: Finding, sureness: dict[int, float]) -> Finding:
    """Put the reader's verdict in place of that of the words."""
    scores = [
        sureness[number] / LOGITS_PER_SCORE + finding.scores[number] - match.coverage
        if number in sureness
        else _UNREAD + finding.scores[number] / 2
        for number, match in enumerate(finding.matches)
    ]
    best = sureness.get(scores.index(max(scores)), -inf)
    return replace(
        finding,
        scores=scores,
        answers=best >= SURE,
        is_related=best >= NEAR or _is_on_subject(finding),
        # A figure or a name stands in one sentence, but an explanation often runs on.
        reach=0 if question.answer_type else 1,
    )


def _is_on_subject(finding: Finding) -> bool:
    """Whether a statement holds most of the question's words, though perhaps not the kind of answer asked for."""
    return any(each.coverage / each.fit >= _ENOUGH_BY_WORDS and each.evidence >= 1 for each in finding.matches)
