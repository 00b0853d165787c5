"""Answers the questions that name no subject: about the meeting as a whole, a person, or the last answer."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date

from mishu.features.minutes.questions.answers import AnswerBuilder, Focus, MeetingAnswer
from mishu.features.minutes.questions.clues import PHRASES
from mishu.features.minutes.questions.index import IndexedItem, MeetingIndex
from mishu.features.minutes.questions.question import MeetingQuestion
from mishu.features.minutes.records import Action
from mishu.immutable import immutable

_OPENING_LINES = 8
_SIFTS = ("unowned", "undated", "unfinished", "soonest", "latest")


@immutable
class General:
    meeting: MeetingIndex
    question: MeetingQuestion
    focus: Focus
    answers: AnswerBuilder

    def answer(self) -> MeetingAnswer | None:
        """Answer a question on the meeting as a whole, or return None if it is not one."""
        ways = (
            self._sifted,
            self._of_people,
            self._of_attendance,
            self._of_items,
            self._of_the_last,
            self._of_the_meeting,
        )
        return next((answer for way in ways if (answer := way())), None)

    def _sifted(self) -> MeetingAnswer | None:
        question = self.question
        days = (
            question.days
            if question.asks("asks_actions", "asks_deadline") and not question.asks("asks_overview")
            else None
        )
        if question.amount in ("money", "length") or (question.amount and not question.asks("action_word")):
            return None
        if not (question.asks(*_SIFTS) or (days and days != (self.meeting.findings.date,) * 2)):
            return None
        dues = [action.due for action in self.meeting.findings.actions if action.due]
        tests: dict[str, Callable[[Action], bool]] = {
            "unowned": lambda action: not action.owner,
            "undated": lambda action: not action.due,
            "unfinished": lambda action: not action.done,
            "soonest": lambda action: action.due == min(dues, default=date.min),
            "latest": lambda action: action.due == max(dues, default=date.min),
        }
        kept = [test for cue, test in tests.items() if question.asks(cue)]
        kept += [lambda action: bool(action.due and days[0] <= action.due <= days[1])] if days else []
        kept += [lambda action: action.owner in question.people] if question.people else []
        return self._listed(self._actions(lambda action: all(test(action) for test in kept)), "no-such-actions")

    def _of_people(self) -> MeetingAnswer | None:
        question, say, lines = self.question, self.answers.say, self.meeting.lines
        people = question.people
        if question.asks("pronoun") and self.focus.person and not question.asks("asks_when", "asks_who"):
            people = people or [self.focus.person]
        if not (people or question.strangers) or question.amount in ("money", "contact") or question.asks("asks_why"):
            return None
        if question.asks("asks_attendance", "asks_absence") and not question.asks("asks_actions"):
            present = [name for name in people if name in self.meeting.findings.participants]
            names = say.listed(present or [*people, *question.strangers])
            return self.answers.plain(
                say("attended" if present else "not-attended", names=names), self._firsts(present)
            )
        if question.asks("asks_said", "about_the_talk", "asks_overview") and not question.asks("asks_actions"):
            own = sorted(
                (n for n, line in enumerate(lines) if line.speaker in people), key=lambda n: -len(lines[n].text)
            )
            return replace(self.answers.talk(own), focus=Focus(person=people[0])) if own else MeetingAnswer()
        if not people or (question.asks("asks_identity", "asks_where") and not question.asks("asks_actions")):
            return MeetingAnswer()
        if owned := self._actions(lambda action: action.owner in people):
            return replace(self.answers.items(owned), is_of_the_whole=question.asks("asks_actions"))
        return self.answers.plain(say("owns-nothing", names=say.listed(people)), self._firsts(people), people[0])

    def _of_attendance(self) -> MeetingAnswer | None:
        question, say, present = self.question, self.answers.say, self.meeting.findings.participants
        if question.asks("asks_absence"):
            return self._saying("asks_absence")
        if question.asks("asks_chair"):
            return self._opener()
        if not question.asks("asks_attendance") or question.asks("asks_actions", "asks_decisions"):
            return None
        if not present:
            return MeetingAnswer(is_of_the_whole=True)
        return self.answers.plain(say("present", names=say.listed(present), count=len(present)), self._firsts(present))

    def _opener(self) -> MeetingAnswer:
        opener = self.meeting.lines[0].speaker
        return (
            self.answers.plain(self.answers.say("opened-by", name=opener), person=opener) if opener else MeetingAnswer()
        )

    def _of_items(self) -> MeetingAnswer | None:
        question = self.question
        if question.asks("asks_open"):
            return self._saying("said_open")
        if (
            self._last()
            and not question.names_the_meeting
            and question.asks("asks_who", "asks_when", "asks_how", "asks_why")
            and not question.asks("asks_each")
        ):
            return None
        if not question.asks("asks_decisions"):
            return (
                self._listed(self.meeting.of_kind("actions"), "no-actions") if question.asks("asks_actions") else None
            )
        if question.asks("asks_why", "asks_where") or question.amount in ("money", "length"):
            return None
        decisions = self._listed(self.meeting.of_kind("decisions"), "no-decisions")
        if not question.asks("action_word"):
            return decisions
        actions, say = self._listed(self.meeting.of_kind("actions"), "no-actions"), self.answers.say
        text = "\n".join([say("decisions"), decisions.text, say("actions"), actions.text])
        return replace(actions, text=text, quotes=[*decisions.quotes, *actions.quotes])

    def _of_the_last(self) -> MeetingAnswer | None:
        question, last = self.question, self._last()
        if (
            not last
            or question.amount
            or question.names_the_meeting
            or question.asks("meeting_word", "asks_where", "asks_why", "about_the_talk", "asks_each")
        ):
            return None
        if question.asks("asks_how") and len(last) == 1:
            return self.answers.item(last[0], nearest_first(last[0]))
        if last[0].kind == "actions" and question.asks("asks_who", "asks_when", "asks_deadline"):
            return self.answers.items(last)
        return None

    def _of_the_meeting(self) -> MeetingAnswer | None:
        question, findings, say = self.question, self.meeting.findings, self.answers.say
        is_named = question.names_the_meeting or question.asks("meeting_word")
        # 哪天搬 has a subject, though it is one character long.
        is_bare = all(len(clue.word) > 1 or PHRASES.pattern("light").fullmatch(clue.word) for clue in question.clues)
        is_fresh = is_named or question.asks("asks_each") or (is_bare and not (self.focus.words or self.focus.indexes))
        if question.asks("asks_when") and is_named and not question.asks("asks_deadline"):
            return self.answers.plain(say("held-on", day=say.day(findings.date)))
        if question.asks("asks_when") and is_fresh and findings.deadline and not question.asks("asks_each"):
            dated = [
                n
                for n in range(len(self.meeting.lines))
                if n in self.meeting.turning_points and self.meeting.names_day(n, findings.deadline)
            ]
            return self.answers.plain(f"{say('deadline')}{say.colon}{say.day(findings.deadline)}", dated or [0])
        if question.asks("asks_when", "asks_owner") and is_fresh:
            return self._listed(self.meeting.of_kind("actions"), "no-actions")
        if question.amount == "length" and is_named and (end := self.meeting.lines[-1].end):
            return self.answers.plain(say("lasted", minutes=max(round(end / 60), 1)))
        if question.asks("asks_overview") or (question.asks("asks_why", "asks_how") and is_named):
            return self.answers.overview(self._opening())
        return None

    def _opening(self) -> int:
        """The line that says what the meeting is for."""
        said, agenda = self.meeting.said[:_OPENING_LINES], PHRASES.pattern("opens_agenda")
        longest = max(range(len(said)), key=lambda index: len(said[index].folded))
        return next((index for index, each in enumerate(said) if agenda.search(each.folded)), longest)

    def _saying(self, cue: str) -> MeetingAnswer:
        return replace(self.answers.talk(self.meeting.saying(cue)), is_of_the_whole=True)

    def _last(self) -> list[IndexedItem]:
        return [
            item for item in self.meeting.items if item.kind == self.focus.kind and item.index in self.focus.indexes
        ]

    def _actions(self, test: Callable[[Action], bool]) -> list[IndexedItem]:
        return [item for item in self.meeting.items if isinstance(item.record, Action) and test(item.record)]

    def _listed(self, items: list[IndexedItem], if_none: str) -> MeetingAnswer:
        answer = self.answers.items(items) if items else self.answers.plain(self.answers.say(if_none))
        return replace(answer, is_of_the_whole=True)

    def _firsts(self, people: list[str]) -> list[int]:
        """Where each of them first speaks."""
        speakers = [line.speaker for line in self.meeting.lines]
        return [speakers.index(name) for name in people if name in speakers] or [0]


def nearest_first(item: IndexedItem) -> list[int]:
    """The talk around an item: its own line, what follows, and then what led up to it."""
    line = item.record.line
    return sorted(item.around, key=lambda index: index - line if index >= line else (line - index) * 2.5)
