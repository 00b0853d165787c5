"""Answers a question about a subject, by the search that answers from documents."""

from dataclasses import replace

from mishu.features.minutes.passages import MeetingPassage
from mishu.features.minutes.questions.answers import ROOM, AnswerBuilder, MeetingAnswer
from mishu.features.minutes.questions.clues import HALF_THE_WORD, SearchableText
from mishu.features.minutes.questions.general import nearest_first
from mishu.features.minutes.questions.index import IndexedItem, MeetingIndex
from mishu.features.minutes.questions.named_items import named_item, naming_clues
from mishu.features.minutes.questions.question import MeetingQuestion
from mishu.immutable import immutable
from mishu.search.answers import find_answers
from mishu.search.finding import Finding
from mishu.search.question import Question, gives, read_question
from mishu.search.quoting import distinct, quote

_NAMES_MOST, _NAMES_ALL = 0.6, 0.85
_AROUND = 4


@immutable
class SubjectAnswerer:
    meeting: MeetingIndex
    question: MeetingQuestion
    answers: AnswerBuilder

    def answer(self, text: str, by_words: bool) -> MeetingAnswer:
        asked, has_reader = read_question(text), not by_words and self.meeting.index.encoders.reader is not None
        if answer := self._unsaid() or (None if has_reader else self._named(asked)):
            return answer
        findings = find_answers(self.meeting.index, asked, by_words=by_words)
        nearest = [line for each in findings if (line := self._line_of(each)) >= 0]
        if best := next(filter(self._stands, findings), None):
            return replace(self._from(best, asked), nearest=nearest)
        related = [self._from(each, asked) for each in distinct(each for each in findings if each.is_related)]
        return MeetingAnswer(related=related, nearest=nearest)

    def _unsaid(self) -> MeetingAnswer | None:
        """Answer what no turn says: who first spoke of a thing, that a task has no owner, or how a task stands."""
        question, named = self.question, naming_clues(self.question)
        if named and question.asks("asks_proposer"):
            for line, said in enumerate(self.meeting.said):
                if all(clue.found_in(said) > HALF_THE_WORD for clue in named):
                    return self.answers.talk([line])
        if not (action := named_item(question, self.meeting.of_kind("actions"), _NAMES_ALL)):
            return None
        is_unowned = question.asks("asks_who", "asks_owner") and not getattr(action.record, "owner", None)
        return self._item(action) if is_unowned or question.asks("asks_status") else None

    def _named(self, asked: Question) -> MeetingAnswer | None:
        """Words alone seldom find the turn that settles an item, but they find its record."""
        question, item = self.question, None
        if question.asks("asks_who", "asks_owner", "asks_deadline"):
            item = named_item(question, self.meeting.of_kind("actions"), _NAMES_MOST)
        elif question.asks("asks_which", "asks_where") and asked.answer_type in (None, "place"):
            item = named_item(question, self.meeting.of_kind("decisions"), _NAMES_ALL)
        return self._item(item) if item else None

    def _stands(self, finding: Finding) -> bool:
        """With no reader to judge, each thing that the question names must have been said near the answer."""
        if not finding.answers or finding.reach is not None:
            return finding.answers
        line, is_chinese = self._line_of(finding), not self.meeting.talk.isascii()
        said = [SearchableText(finding.sentence), *self.meeting.said[max(line - _AROUND, 0) : line + _AROUND]]
        title = SearchableText(self.meeting.findings.title)
        named = [clue for clue in naming_clues(self.question) if is_chinese or clue.word.isascii()]
        things = [clue for clue in named if clue.is_thing and not title.holds(clue.word)]
        return all(max(map(clue.found_in, said)) > HALF_THE_WORD for clue in things)

    def _source(self, finding: Finding) -> MeetingPassage:
        return self.meeting.passages[finding.passage.position]

    def _line_of(self, finding: Finding) -> int:
        source = self._source(finding)
        turns = sum(not each.is_note for each in finding.statements[1 : finding.best + 1])
        return source.record.line if source.record else source.pieces[turns].line

    def _from(self, finding: Finding, asked: Question) -> MeetingAnswer:
        source, question, answers = self._source(finding), self.question, self.answers
        if item := next((each for each in self.meeting.items if each.record is source.record), None):
            is_of_a_field = item.kind == "actions" and question.asks("asks_who", "asks_owner", "asks_when")
            # The figure may stand in the talk around a decision.
            lacks_it = item.kind == "actions" or (asked.answer_type and not gives(asked.answer_type, item.own.folded))
            is_open = question.asks("asks_how", "asks_why", "asks_whether") or (lacks_it and not is_of_a_field)
            return answers.item(item, nearest_first(item)) if is_open and not item.record.edited else self._item(item)
        words, line = quote(finding, ROOM).words, self._line_of(finding)
        shown = sorted((each for each in source.pieces if each.text in words), key=lambda each: abs(each.line - line))
        answer = answers.pieces(words, shown)
        # What follows, such as 改給小林, may be about the action that this turn is about.
        action = next((each for each in self.meeting.of_kind("actions") if line in each.record.lines), None)
        return replace(answer, focus=answers.item(action).focus) if action else answer

    def _item(self, item: IndexedItem) -> MeetingAnswer:
        """An item, with the words that set its deadline if that is what is asked for."""
        due = getattr(item.record, "due", None) if self.question.asks("asks_when", "asks_deadline") else None
        said = [line for line in item.record.lines if due and self.meeting.names_day(line, due)]
        return self.answers.item(item, said[-1:])
