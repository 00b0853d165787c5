"""Finds what answers a question: words and vectors propose statements, the reader judges, and code checks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import inf
from typing import TYPE_CHECKING

from mishu.search.finding import Background, Finding, Search, is_literal
from mishu.search.lookup import PassageIndex, Similarities
from mishu.search.matching import is_chinese
from mishu.search.named_clauses import find_clause
from mishu.search.question import PHRASES, Question
from mishu.search.reader import MOST_TOKENS, Pair, reader_input
from mishu.search.statements import labels, statement_texts
from mishu.search.terms import normal, reworded

if TYPE_CHECKING:
    from mishu.encoders.encoder import TextEncoder

MOST_RELATED = 2

_BY_VECTOR = 12
# What the reader may be given for one question. It takes about a third of a millisecond a token.
_MOST_PAIRS, _TOKEN_BUDGET = 16, 900
# Within this many tokens, a statement is read even if others promise much more.
_READ_ANYWAY = 300
# A statement's promise is its share of the question's words plus its cosine.
_USUAL_COSINE, _LEAST_PROMISE, _PROMISE_BEHIND = 0.4, 0.3, 0.4

_ENOUGH_BY_WORDS, _MISSED_BY_WORDS = 0.65, 0.3

# These are in logits.
SURE, NEAR = -1.25, -3.0
_PER_COVERAGE, _PER_COSINE, _PER_MISSED, _WRONG_KIND = 4.0, 2.0, 2.0, 5.0
_PER_LITERAL_WORD = 0.4
_TALK_BY_WORDS, _TALK_OF_WRONG_KIND, _TALK_DOUBT = 1.0, 3.0, 2.5
_RECORD_DOUBT, _RECORD_WITH_ALL = 1.0, 0.4
_ALL_WORDS, _NEARLY_ALL = 0.75, 0.9
# The reader seldom says more, so a statement that would lose even with this need not be read.
_HIGH_LOGIT = 5.0
# How far behind a later passage of a meeting may be and still win, and how far if it says that something changed.
_LATER_BEHIND, _CORRECTION_BEHIND = 1.0, 3.0
_SAME_SUBJECT = 0.75
# A finding's score is on the scale of the word search, where 1 is the whole question.
_LOGITS_PER_SCORE = 22
_UNREAD = -2.0
DOUBTFUL = NEAR / _LOGITS_PER_SCORE
CERTAIN = 1.0 / _LOGITS_PER_SCORE
"""The score from which an answer stands although the source lacks one of the question's words."""


@dataclass(frozen=True, slots=True)
class Candidate:
    finding: Finding
    number: int
    """Which of the finding's statements it is."""
    cosine: float
    pair: Pair
    literal_words: int
    """How many of the question's words have no known synonym, as names don't."""

    @property
    def is_talk(self) -> bool:
        return self.finding.passage.kind == "minutes"

    @property
    def promise(self) -> float:
        return self.finding.scores[self.number] + self.cosine

    @property
    def leaning(self) -> float:
        """What the words, the vectors and the kind of answer that is asked for add to the reader's logit."""
        match = self.finding.matches[self.number]
        if self.is_talk:
            # Talk leaves too much unsaid for its missing words to count.
            alike = _PER_COSINE * (self.cosine - 0.5) + _TALK_BY_WORDS * self.finding.answers + match.coverage
            if self.finding.passage.headings:
                # A record is short, so it answers if it has every word, and is apt to be mistaken if not.
                alike += _RECORD_WITH_ALL if match.coverage >= _NEARLY_ALL else -_RECORD_DOUBT
            return alike - _TALK_OF_WRONG_KIND * (1 - match.fit) - _TALK_DOUBT
        alike = _PER_COVERAGE * (match.coverage - 0.5) + _PER_COSINE * (self.cosine - 0.5)
        alike += _ALL_WORDS * (match.coverage >= _NEARLY_ALL)
        # The more such words a question has, the more it counts if the word search finds no answer here.
        alike -= 0 if self.finding.answers else _PER_LITERAL_WORD * self.literal_words
        return alike - _PER_MISSED * max(match.missed - 0.5, 0) - _WRONG_KIND * (1 - match.fit)


def find_answers(
    index: PassageIndex, question: Question, background: Background | None = None, by_words: bool = False
) -> list[Finding]:
    """Return the nearest passages, best first, each marked as answering, related or neither.

    `by_words` does without the encoders, to be quick.
    """
    if (clauses := find_clause(index, question, background)) is not None:
        return clauses
    search = Search(index, question, background)
    findings, reader = search.ranked(), None if by_words else index.encoders.reader
    # The reader knows nothing of the talk that 那國外呢 leans on, or of clause numbers.
    if not question.keys or question.is_elliptical or question.has("names_a_clause"):
        return _last_word_first(question, findings)
    if reader is None:
        return _last_word_first(question, list(map(_cautious, findings)))
    cosines = index.similar(question.text, [each.passage for each in findings], _BY_VECTOR)
    known = {each.passage for each in findings}
    findings += search.judge(passage for passage in cosines if passage not in known)
    chosen = _within_budget(reader, list(_candidates(question, findings, cosines)))
    read: dict[int, dict[int, float]] = {}
    to_beat = NEAR
    for each in chosen:
        if each.leaning + _HIGH_LOGIT >= to_beat:
            sureness = each.leaning + index.encoders.read(reader, (reworded(*each.pair), each.pair[1]))
            read.setdefault(id(each.finding), {})[each.number] = sureness
            # A weaker answer may yet win by being on the current topic, or by being a meeting's last word.
            is_final = each.finding.passage.kind != "minutes" and not (background and background.talk)
            to_beat = max(to_beat, sureness) if is_final else to_beat
    judged = [_judged(question, each, read.get(id(each), {})) for each in findings]
    return _last_word_first(question, sorted(judged, key=lambda each: each.rank, reverse=True))


def _cautious(finding: Finding) -> Finding:
    """With no reader, a word that the passage lacks may well be the very thing that is asked about."""
    match = finding.matches[finding.scores.index(finding.score)]
    is_sure = (
        finding.answers and match.missed <= _MISSED_BY_WORDS * match.evidence and match.coverage >= _ENOUGH_BY_WORDS
    )
    return replace(finding, answers=is_sure, is_related=finding.is_related or finding.answers)


def _candidates(question: Question, findings: Sequence[Finding], cosines: Similarities) -> Iterator[Candidate]:
    for finding in findings:
        passage, texts = finding.passage, statement_texts(finding.passage)
        literal = sum(is_literal(key, is_chinese(passage)) for key in question.keys)
        near = cosines.get(passage, [])
        # A meeting's title names its main subjects, so with it every passage would seem to be about them.
        above = labels(passage)[passage.kind == "minutes" :]
        for number, cosine in enumerate(near if len(near) == len(texts) else [_USUAL_COSINE] * len(texts)):
            if not finding.statements[number].is_question:
                pair = reader_input(question.text, above, texts[number])
                yield Candidate(finding, number, cosine, pair, literal)


def _within_budget(reader: "TextEncoder", candidates: list[Candidate]) -> list[Candidate]:
    """Choose the most promising statements that the reader has time for."""
    candidates.sort(key=lambda each: -each.promise)
    chosen, tokens = [], 0
    for candidate in candidates[:_MOST_PAIRS]:
        tokens += len(reader.tokenizer.pair(*candidate.pair, MOST_TOKENS))
        is_behind = candidate.promise < candidates[0].promise - _PROMISE_BEHIND
        is_unlikely = candidate.promise < _LEAST_PROMISE or (is_behind and tokens > _READ_ANYWAY)
        # What answers in talk often shares no word with the question, and is hardly near it in meaning.
        if tokens > _TOKEN_BUDGET or (is_unlikely and not candidate.is_talk):
            break
        chosen.append(candidate)
    return chosen


def _judged(question: Question, finding: Finding, sureness: dict[int, float]) -> Finding:
    """Put the reader's verdict in place of that of the words."""
    scores = [
        sureness[number] / _LOGITS_PER_SCORE + finding.scores[number] - match.coverage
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


def _last_word_first(question: Question, findings: list[Finding]) -> list[Finding]:
    """Within a meeting, prefer what was recorded or said later, unless the question asks how things began."""
    best = next((each for each in findings if each.answers), None)
    if best is None or best.passage.kind != "minutes" or question.has("originally"):
        return findings
    rivals = [
        each
        for each in findings
        if each.answers
        and each.passage.document == best.passage.document
        and (each is best or _may_overrule(question, each, best))
    ]
    last = max(rivals, key=lambda each: each.passage.position)
    return [last, *(each for each in findings if each is not last)]


def _may_overrule(question: Question, later: Finding, best: Finding) -> bool:
    """A record has a heading. Two records are about different things, and a task's deadline is no event's date."""
    corrects = PHRASES.pattern("corrects").search(normal(later.passage.text))
    behind = _CORRECTION_BEHIND if corrects else _LATER_BEHIND
    if later.score < best.score - behind / _LOGITS_PER_SCORE:
        return False
    if not later.passage.headings:
        return later.coverage >= _SAME_SUBJECT * best.coverage
    return not best.passage.headings and (question.answer_type != "time" or later.coverage >= best.coverage)
