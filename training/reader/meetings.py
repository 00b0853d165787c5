"""Turns the questions on the marked meetings into questions on the passages that Mishu makes of them."""

import random
from collections.abc import Iterator
from datetime import date, timedelta

from mishu.features.minutes.extraction import title_from
from mishu.features.minutes.extraction.items import sort_items
from mishu.features.minutes.extraction.remarks import ItemPart
from mishu.features.minutes.passages import MeetingPassage, passages_of
from mishu.features.minutes.records import Findings
from mishu.features.minutes.wording import WORDS
from mishu.language.folding import fold
from training.meetings.examples import MarkedMeeting, read_meetings
from training.reader.examples import LabelledQuestion, LabelledSource


def read_meeting_questions(held_out: bool) -> list[LabelledQuestion]:
    return [question for meeting in read_meetings(held_out) for question in _questions_on(meeting)]


def _questions_on(meeting: MarkedMeeting) -> Iterator[LabelledQuestion]:
    locale, day = "en" if meeting.title.isascii() else "zh-Hant", date(2026, 1, 1) + timedelta(random.randrange(365))
    items = sort_items(meeting.threads(), meeting.lines, day)
    passages = passages_of(Findings(title=meeting.title, date=day, **vars(items)), meeting.lines, WORDS[locale], {})
    made_up = title_from([each.subject for each in items.decisions if each.subject], locale)
    for label in meeting.questions:
        places = [(n, turn.text.find(quote), quote) for n, turn in enumerate(meeting.turns) for quote in label.quotes]
        places = [(line, start, start + len(quote)) for line, start, quote in places if start >= 0]
        verdicts = {n: _holds(each, places, meeting) for n, each in enumerate(passages)}
        # A stretch that a note corrects, or a record that half answers, is neither right nor wrong.
        kept = {n: each for n, each in enumerate(passages) if verdicts[n] or not (verdicts[n] is None or each.changes)}
        lines = {n: ("".join(p.section.headings), p.section.text.replace("\n", " ")) for n, p in kept.items()}
        source = LabelledSource(random.choice((meeting.title, made_up)), lines)
        if found := [n for n in kept if verdicts[n]]:
            yield LabelledQuestion(label.text, source, *((found, []) if label.is_answered else ([], found)))


def _holds(passage: MeetingPassage, places: list[tuple[int, int, int]], meeting: MarkedMeeting) -> bool | None:
    """Whether the passage gives the words at one of these places. None if that is unclear."""
    record = passage.record
    if record is None:
        return any(line in passage.lines for line, _, _ in places)
    own = [place for place in places if place[0] in record.lines]
    marked = [
        words.text
        for line, start, end in own
        for words in meeting.turns[line].words
        if words.overlaps(start, end) and words.part is not ItemPart.SUBJECT
    ]
    return any(fold(text) in fold(passage.section.text) for text in marked) or (None if own else False)
