"""Reads the marked meetings, and varies them as transcripts vary."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from pathlib import Path

from mishu.features.minutes.extraction.clauses import Clause, read_clauses
from mishu.features.minutes.extraction.people import NameResolver
from mishu.features.minutes.extraction.remarks import ItemPart, PartWords, Remark, TalkAct, Thread
from mishu.features.minutes.records import Line

DATA = Path(__file__).parent / "data"
HELD_OUT = "held-out-"
DAY = date(2026, 3, 3)
"""The marks give no dates, so every meeting is taken to be on this one."""

_TURN = re.compile(r"([^：:]+)[：:] ?(.*)")
_MARK = re.compile(r"\{(?:([AD]\d+) )?([a-z]+) |\}|\[|\|([stvod])\]")
_PUNCTUATION = re.compile(r"[，。？！、；…]|[,.?!](?= |$)")


@dataclass(frozen=True)
class MarkedTurn:
    speaker: str | None
    text: str
    acts: list[tuple[int, int, str | None, TalkAct]]
    """The start, end, item and act of each marked stretch."""
    words: list[PartWords]

    @classmethod
    def parse(cls, line: str) -> "MarkedTurn":
        speaker, marked = _TURN.fullmatch(line).groups()
        text, acts, words, at = "", [], [], 0
        for mark in _MARK.finditer(marked):
            text, at = text + marked[at : mark.start()], mark.end()
            if mark[2]:
                acts.append((len(text), len(text), mark[1], TalkAct(mark[2])))
            elif mark[0] == "}":
                acts[-1] = (acts[-1][0], len(text), *acts[-1][2:])
            elif mark[0] == "[":
                start = len(text)
            else:
                words.append(PartWords(ItemPart(mark[3]), start, len(text), text[start:]))
        return cls(speaker, text + marked[at:], acts, words)


@dataclass(frozen=True)
class MeetingQuestionLabel:
    text: str
    quotes: list[str]
    """Words from the turns that answer or, if none does, from the turn that tempts."""
    is_answered: bool


@dataclass
class MarkedMeeting:
    title: str
    turns: list[MarkedTurn] = field(default_factory=list)
    questions: list[MeetingQuestionLabel] = field(default_factory=list)

    @cached_property
    def lines(self) -> list[Line]:
        return [Line(speaker=turn.speaker, text=turn.text) for turn in self.turns]

    @cached_property
    def clauses(self) -> list[Clause]:
        return read_clauses(self.lines, NameResolver(filter(None, {turn.speaker for turn in self.turns}), [], {}))

    def label_of(self, clause: Clause) -> tuple[str | None, TalkAct]:
        """The item and act of the stretch that covers most of the clause."""
        start, end = clause.offset, clause.offset + len(clause.text)
        shares = [(min(end, each[1]) - max(start, each[0]), each[2:]) for each in self.turns[clause.line].acts]
        share, label = max(shares, key=lambda pair: pair[0], default=(0, None))
        return label if share > 0 else (None, TalkAct.NONE)

    def threads(self) -> list[Thread]:
        """The reading that the marks give."""
        threads: dict[str, Thread] = {}
        for clause in self.clauses:
            item, act = self.label_of(clause)
            words = [w for w in self.turns[clause.line].words if 0 <= w.start - clause.offset < len(clause.text)]
            if item:
                threads.setdefault(item, []).append(Remark(clause, act, {act: 1}, words))
        return list(threads.values())

    def as_recorded(self) -> "MarkedMeeting":
        """The meeting as speech recognition might give it: without names, or punctuation, or both."""
        is_nameless, is_bare = random.choice([(True, False), (False, True), (True, True)])

        def bare(text: str) -> str:
            return _PUNCTUATION.sub(lambda mark: " " if random.random() < 0.85 else mark[0], text)

        turns = [
            replace(t, speaker=None if is_nameless else t.speaker, text=bare(t.text) if is_bare else t.text)
            for t in self.turns
        ]
        return MarkedMeeting(self.title, turns)

    def excerpt(self) -> "MarkedMeeting":
        """The turns on a few items alone, as in a short note of a meeting."""
        items = sorted({item for turn in self.turns for _, _, item, _ in turn.acts if item})
        chosen = set(random.sample(items, min(random.choice((1, 2, 4)), len(items))))
        turns = [turn for turn in self.turns if chosen & {item for _, _, item, _ in turn.acts}]
        return MarkedMeeting(self.title, turns or self.turns[:5])


def read_meetings(held_out: bool) -> list[MarkedMeeting]:
    paths = [path for path in sorted(DATA.glob("*.txt")) if path.name.startswith(HELD_OUT) == held_out]
    return [meeting for path in paths for meeting in _meetings_in(path.read_text("utf-8").splitlines())]


def _meetings_in(lines: Sequence[str]) -> Iterator[MarkedMeeting]:
    meeting = None
    for line in filter(None, map(str.strip, lines)):
        if line.startswith("# "):
            yield from [meeting] if meeting else []
            meeting = MarkedMeeting(line[2:])
        elif line.startswith("? "):
            text, _, label = line[2:].rpartition(" = ")
            quotes = [quote.strip() for quote in label.removeprefix("- ").split(" | ")]
            meeting.questions.append(MeetingQuestionLabel(text, quotes, not label.startswith("- ")))
        else:
            meeting.turns.append(MarkedTurn.parse(line))
    yield meeting
