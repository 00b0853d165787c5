"""Turns the questions on the marked meetings into questions on the passages that Mishu makes of them."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from itertools import pairwise

from mishu.features.minutes.extraction.items import sort_items
from mishu.features.minutes.extraction.remarks import ItemPart
from mishu.features.minutes.passages import MeetingPassage, record_passages, stretches, turn_pieces
from mishu.features.minutes.records import Findings
from mishu.features.minutes.wording import WORDS
from mishu.language.folding import fold
from mishu.search.reader import ReaderInput, labelled
from training.meetings.examples import MarkedMeeting, MeetingQuestionLabel, read_meetings
from training.reader.examples import AnswerSpan, Example, Words, words_of

SHARE_CUT, SHARE_WITH_A_MISS, SHARE_WITH_ANOTHER, SHARE_WITH_A_RECORD, SHARE_NAMELESS = 0.35, 0.6, 0.1, 0.35, 0.04

Stretch = Sequence[int]
"""The numbers of some pieces of talk."""


def _terms(text: str) -> Words:
    return words_of(text) | {one + other for one, other in pairwise(fold(text)) if not (one + other).isascii()}


class TrainingMeeting:
    def __init__(self, marked: MarkedMeeting) -> None:
        self.marked, self.is_english = marked, marked.title.isascii()
        say, day = WORDS["en" if self.is_english else "zh-Hant"], date(2026, 1, 1) + timedelta(random.randrange(365))
        threads = marked.threads()
        items = sort_items(threads, marked.lines, day)
        self.records = list(record_passages(Findings(title=marked.title, date=day, **vars(items)), say, {}))
        self.threads = [{remark.clause.line for remark in thread} for thread in threads]
        self.pieces = list(turn_pieces(marked.lines, say))
        self._terms = [_terms(piece.text) for piece in self.pieces]
        self._counts = Counter(term for terms in self._terms for term in terms)

    def stretches(self, without: Sequence[int] = (), first: int = 0) -> list[Stretch]:
        """Starting at another piece moves the cuts."""
        kept = [number for number in range(first, len(self.pieces)) if number not in without]
        return [kept[each] for each in stretches([self.pieces[number].text for number in kept])]

    def temptation(self, asked: Words, stretch: Stretch) -> float:
        shared = asked & Words().union(*(self._terms[number] for number in stretch))
        return sum(self._counts[term] ** -0.5 for term in sorted(shared)) * random.uniform(0.6, 1)


@dataclass(frozen=True)
class MeetingQuestion:
    label: MeetingQuestionLabel
    meeting: TrainingMeeting
    meetings: Sequence[TrainingMeeting]

    @property
    def is_answered(self) -> bool:
        return self.label.is_answered

    @cached_property
    def places(self) -> dict[int, tuple[int, int]]:
        """Where the label's words stand, by piece, counted from the piece's end."""
        return {
            number: (start - len(piece.words), start + len(quote) - len(piece.words))
            for number, piece in enumerate(self.meeting.pieces)
            for quote in self.label.quotes
            if (start := piece.words.find(quote)) >= 0
        }

    def everything(self) -> list[Example]:
        return [self._example(self.meeting, each) for each in self.meeting.stretches()]

    def sample(self) -> list[Example]:
        meeting, asked = self.meeting, _terms(self.label.text)
        cuts = meeting.stretches(first=random.randint(0, min(3, *self.places)))

        def likeliest(its: TrainingMeeting, among: Sequence[Stretch]) -> list[Example]:
            return [self._example(its, max(among, key=lambda each: its.temptation(asked, each)))] if among else []

        examples = likeliest(meeting, [each for each in cuts if self.places.keys() & each])
        # The rest of the talk on the same item may answer too, so it is neither right nor wrong.
        lines = {meeting.pieces[number].line for number in self.places}
        unclear = lines.union(*(thread for thread in meeting.threads if thread & lines and self.is_answered))
        if self.is_answered and unclear == lines and random.random() < SHARE_CUT:
            # The same talk without the answer shows that its subject is not enough.
            after = {number + 1 for number in self.places}
            examples += likeliest(meeting, [each for each in meeting.stretches([*self.places]) if after & {*each}])
        elif random.random() < SHARE_WITH_A_MISS / (2 - self.is_answered):
            examples += likeliest(meeting, [each for each in cuts if unclear.isdisjoint(self._lines(each))])
        other = random.choice([each for each in self.meetings if each.is_english == meeting.is_english])
        if other is not meeting and random.random() < SHARE_WITH_ANOTHER:
            examples += likeliest(other, other.stretches())
        return examples + self._records(asked)

    def _lines(self, stretch: Stretch) -> list[int]:
        return [self.meeting.pieces[number].line for number in stretch]

    def _example(self, meeting: TrainingMeeting, stretch: Stretch) -> Example:
        is_nameless = random.random() < SHARE_NAMELESS
        texts = [meeting.pieces[number].words if is_nameless else meeting.pieces[number].text for number in stretch]
        places = self.places if self.is_answered and meeting is self.meeting else {}
        spans = [
            AnswerSpan(n, *(len(texts[n]) + at for at in places[number]))
            for n, number in enumerate(stretch)
            if number in places
        ]
        return Example(ReaderInput.of(self.label.text, texts), spans)

    def _records(self, asked: Words) -> list[Example]:
        """The record that answers, and at times one that only shares the question's words."""
        rows = [
            (labelled(each.section.headings, each.section.text.replace("\n", " ")), self._holds(each))
            for each in self.meeting.records
        ]
        wrong = sorted((text for text, holds in rows if holds is False), key=lambda text: -len(asked & _terms(text)))
        right = [text for text, holds in rows if holds]
        chosen = right[: random.random() < 2 * SHARE_WITH_A_RECORD] + wrong[: random.random() < SHARE_WITH_A_RECORD]
        return [Example.of_one(self.label.text, text, text in right) for text in chosen]

    def _holds(self, passage: MeetingPassage) -> bool | None:
        """Whether the record gives the label's words. None if that is unclear."""
        turns = self.meeting.marked.turns
        own = [line for line in self._lines([*self.places]) if self.is_answered and line in passage.record.lines]
        marked = [
            words.text
            for line in own
            for quote in self.label.quotes
            if (start := turns[line].text.find(quote)) >= 0
            for words in turns[line].words
            if words.overlaps(start, start + len(quote)) and words.part is not ItemPart.SUBJECT
        ]
        return any(fold(text) in fold(passage.section.text) for text in marked) or (None if own else False)


def read_meeting_questions(held_out: bool) -> list[MeetingQuestion]:
    meetings = [TrainingMeeting(each) for each in read_meetings(held_out) if each.questions]
    questions = (MeetingQuestion(label, each, meetings) for each in meetings for label in each.marked.questions)
    return [question for question in questions if question.places]
