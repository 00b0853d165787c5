"""Answers a question about a subject, by the search that answers from documents."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import mean

from mishu.features.minutes.passages import MeetingPassage
from mishu.features.minutes.questions.answers import ROOM, AnswerBuilder, MeetingAnswer
from mishu.features.minutes.questions.clues import HALF_THE_WORD, Clue, SearchableText
from mishu.features.minutes.questions.general import nearest_first
from mishu.features.minutes.questions.index import IndexedItem, MeetingIndex
from mishu.features.minutes.questions.question import MeetingQuestion
from mishu.features.minutes.records import ItemKind
from mishu.operations.slow_work import slow_work
from mishu.search.answers import CERTAIN, DOUBTFUL, MOST_RELATED, find_answers
from mishu.search.finding import Finding
from mishu.search.question import Question, gives, read_question
from mishu.search.quoting import quote

_NAMES_AN_ACTION, _NAMES_A_DECISION = 0.6, 0.9
_AROUND, _TURNS_SHOWN, _MOST_DATES = 4, 4, 2


@dataclass(frozen=True)
class SubjectAnswerer:
    meeting: MeetingIndex
    question: MeetingQuestion
    answers: AnswerBuilder

    def answer(self, text: str, by_words: bool) -> MeetingAnswer:
        question = self.question
        action = self._named_action
        if action and question.asks("asks_who", "asks_owner"):
            return self._item(action)
        asked = read_question(text)
        with nullcontext() if by_words else slow_work():
            findings = find_answers(self.meeting.index, asked, by_words=by_words)
        nearest = [line for each in findings for line in self._lines(self._source(each))[:1] if line >= 0]
        if best := next(filter(self._stands, findings), None):
            return replace(self._from(best, asked), nearest=nearest)
        if action and question.asks("asks_deadline"):
            return self._item(action)
        if decision := self._named_decision(asked):
            return self.answers.item(decision)
        related = [self._from(each, asked) for each in findings if each.is_related][:MOST_RELATED]
        return MeetingAnswer(related=related, nearest=nearest)

    @cached_property
    def _named(self) -> list[Clue]:
        # The answer to 哪個城市 is a city, and need not say 城市.
        is_choice = self.question.asks("asks_which", "asks_where")
        return [clue for clue in self.question.clues if not (clue.is_light or (clue.is_category and is_choice))]

    @cached_property
    def _named_action(self) -> IndexedItem | None:
        """The one action that holds the question's subject, if its owner or its day is what is asked for."""
        return None if self.question.amount else self._named_item("actions", _NAMES_AN_ACTION)

    def _named_decision(self, asked: Question) -> IndexedItem | None:
        """The one decision on just what the question names, if it asks what was chosen."""
        decision = self._named_item("decisions", _NAMES_A_DECISION)
        if not decision or self.question.amount or not self.question.asks("asks_which", "asks_where"):
            return None
        return decision if asked.answer_type in (None, "place") else None

    def _named_item(self, kind: ItemKind, least: float) -> IndexedItem | None:
        if not self._named or self.question.asks("about_the_talk", "asks_why", "asks_identity"):
            return None
        shares = [(mean(clue.found_in(each.own) for clue in self._named), each) for each in self.meeting.of_kind(kind)]
        best = [each for share, each in shares if share >= max(least, *(share for share, _ in shares))]
        return best[0] if len(best) == 1 else None

    def _stands(self, finding: Finding) -> bool:
        """Talk is elliptical, so the things that were said around a passage tip a doubtful verdict either way."""
        lines, is_chinese = self._lines(self._source(finding)), not self.meeting.talk.isascii()
        said = self.meeting.said[max(lines[0] - _AROUND, 0) : lines[-1] + _AROUND]
        named = [clue for clue in self._named if is_chinese or clue.word.isascii()]
        own, match = SearchableText(finding.passage.text), finding.matches[finding.scores.index(finding.score)]
        if finding.answers:
            title = SearchableText(self.meeting.findings.title)
            things = [clue for clue in named if clue.is_thing and not title.holds(clue.word)]
            is_unsaid = any(max(map(clue.found_in, [own, *said])) <= HALF_THE_WORD for clue in things)
            return not is_unsaid or (finding.reach is not None and finding.score >= CERTAIN)
        # A clue may be a word cut in the wrong place, so the word search has a say too.
        is_all_here = bool(named) and (all(clue.found_in(own) for clue in named) or match.coverage >= 1)
        return finding.reach is not None and finding.score >= DOUBTFUL and is_all_here and match.fit == 1

    def _source(self, finding: Finding) -> MeetingPassage:
        return self.meeting.passages[finding.passage.position]

    def _lines(self, source: MeetingPassage) -> Sequence[int]:
        return [source.record.line] if source.record else source.lines

    def _from(self, finding: Finding, asked: Question) -> MeetingAnswer:
        source, question, answers = self._source(finding), self.question, self.answers
        if item := next((each for each in self.meeting.items if each.record is source.record), None):
            is_open = question.asks("asks_how", "asks_why") or (
                item.kind == "actions" and not question.asks("asks_who", "asks_when")
            )
            # The figure may stand in the talk around a decision.
            kind = asked.answer_type
            lacks_it = kind and not gives(kind, item.own.folded)
            return answers.item(item, nearest_first(item)) if is_open or lacks_it else self._item(item)
        if action := self._action_in(source.lines):
            return answers.item(action, source.lines)
        words = quote(finding, ROOM).words
        following = self._following(finding)
        answer = answers.talk(self._from_the_subject(source.lines, following.lines if following else ()), among=words)
        changes = dict.fromkeys([*source.changes, *(following.changes if following else ())])
        return replace(answer, text="\n".join([answer.text, *self._dates(words), *changes]))

    def _following(self, finding: Finding) -> MeetingPassage | None:
        later = self.meeting.passages[finding.passage.position + 1 :]
        return next((each for each in later if each.lines), None) if finding.answers else None

    def _from_the_subject(self, lines: Sequence[int], following: Sequence[int]) -> list[int]:
        """A stretch may end with the turn that raises the subject, so what follows outranks what came before."""
        said = [self.meeting.said[line] for line in lines]
        first = next((n for n, turn in enumerate(said) if any(clue.found_in(turn) for clue in self._named)), 0)
        after = [line for line in following if line > lines[-1]][: max(_TURNS_SHOWN - len(lines[first:]), 0)]
        return [*lines[first:], *after, *reversed(lines[:first])]

    def _item(self, item: IndexedItem) -> MeetingAnswer:
        """An item, with the words that set its deadline if that is what is asked for."""
        due = getattr(item.record, "due", None) if self.question.asks("asks_when", "asks_deadline") else None
        said = [line for line in item.record.lines if due and self.meeting.names_day(line, due)]
        return self.answers.item(item, said[-1:])

    def _action_in(self, lines: Sequence[int]) -> IndexedItem | None:
        """The action that this talk settles, which spells out its owner and its day."""
        actions = [each for each in self.meeting.of_kind("actions") if each.record.line in lines]
        if (named := self._named_action) and set(named.record.lines) & set(lines):
            actions = [named]
        return actions[0] if len(actions) == 1 and self.question.asks("asks_who", "asks_when") else None

    def _dates(self, words: str) -> list[str]:
        """下週三 meant a day counted from the meeting, which may be long past."""
        return [
            f"{words[slice(*expression.position)]} = {self.answers.say.day(edge.day)}"
            for expression, periods in (
                self.meeting.times(words)[-_MOST_DATES:] if self.question.asks("asks_when") else []
            )
            if periods[0].grain == "day" and (edge := periods[0].last or periods[0].first) and edge.dated
        ]
