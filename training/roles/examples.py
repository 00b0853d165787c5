"""Reads the marked messages, and varies them for training."""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from mishu.dialogue.roles.interface import MentionRole, Screen
from mishu.language.folding import fold
from training.meetings.examples import read_meetings
from training.reader.documents import read_document_questions

DATA = Path(__file__).parent / "data"
HELD_OUT = ("english-2", "mainland-1", "taiwan-4")

_MARK = re.compile(r"\[([^\[\]|]+)\|(\w+)\]|‖")
_MAY_BE_A_REQUEST = re.compile("会议|开会|假|休|加班|提醒|分机|meet|room|leave|holiday|overtime|remind| off")
# These intents mean something only beside what is on screen.
_NEEDS_ITS_SCREEN = {"edit", "discard", "keep", "refine"}
# On this screen, the same words might be a change to what is shown.
_AMBIGUOUS_ON = {
    "leave": {Screen.DRAFT, Screen.SUBMITTED, Screen.BOOKING},
    "change": {Screen.DRAFT, Screen.BOOKING, Screen.SEARCH},
    "withdraw": {Screen.DRAFT, Screen.BOOKING},
    "search": {Screen.SEARCH},
    "book": {Screen.BOOKING},
    "move": {Screen.BOOKING, Screen.DRAFT, Screen.SUBMITTED},
    "cancel": {Screen.BOOKING},
}


@dataclass(frozen=True)
class MarkedMessage:
    screen: Screen
    intents: tuple[str, ...]
    """Empty in the partly labelled files."""
    marked: str
    has_marks: bool = True
    """False if only its intent is known."""

    def parse(self) -> tuple[str, list[tuple[int, int, MentionRole]], int | None]:
        """The text as typed, its mentions, and where the second request begins."""
        text, mentions, second, position = "", [], None, 0
        for mark in _MARK.finditer(self.marked):
            text += self.marked[position : mark.start()]
            position = mark.end()
            if mark[1]:
                mentions.append((len(text), len(text) + len(mark[1]), MentionRole(mark[2])))
                text += mark[1]
            else:
                second = len(text)
        return text + self.marked[position:], mentions, second


def read_files(held_out: bool) -> dict[str, list[MarkedMessage]]:
    paths = [path for path in sorted(DATA.glob("*.txt")) if (path.stem in HELD_OUT) == held_out]
    return {path.stem: [_read_line(line) for line in path.read_text("utf-8").splitlines()] for path in paths}


def read_questions_of_fact() -> tuple[list[MarkedMessage], list[MarkedMessage]]:
    """Questions that only sound like requests, and the reader's questions on documents and meetings."""
    asked = [each.text for each in read_document_questions(held_out=False)]
    asked += [each.text for meeting in read_meetings(held_out=False) for each in meeting.questions]
    own = DATA.with_name("questions.txt").read_text("utf-8").splitlines()
    return tuple(
        [MarkedMessage(Screen.NONE, ("question",), text, has_marks=False) for text in texts]
        for texts in (own, [text for text in asked if not _MAY_BE_A_REQUEST.search(fold(text))])
    )


def _read_line(line: str) -> MarkedMessage:
    screen, *intents, marked = line.split("\t")
    return MarkedMessage(Screen(screen), tuple(intents[0].split("+")) if intents else (), marked)


def varied(messages: Sequence[MarkedMessage]) -> list[MarkedMessage]:
    """One epoch's messages from one file, on other screens, with other punctuation, and some joined in pairs."""
    single = [each for each in messages if len(each.intents) == 1 and each.intents != ("chat",)]
    standalone = [each for each in single if each.screen is Screen.NONE]
    rare = [each for each in single if each.intents[0] not in ("leave", "search", "edit", "refine")]
    pairs = [(random.choice(single), random.choice(standalone)) for _ in range(len(single) // 16)]
    joined = [_joined(first, second) for first, second in pairs if _differ(first, second)]
    repeated = random.sample(rare, len(rare) // 2)
    return list(map(retyped, (*messages, *repeated, *joined)))


def retyped(message: MarkedMessage) -> MarkedMessage:
    return _repunctuated(_on_another_screen(message))


def _differ(first: MarkedMessage, second: MarkedMessage) -> bool:
    return first.intents != second.intents and first.screen not in _AMBIGUOUS_ON.get(second.intents[0], ())


def _joined(first: MarkedMessage, second: MarkedMessage) -> MarkedMessage:
    english = second.marked.isascii()
    link = random.choice(
        (". ‖", ", ‖and ", ". ‖also ", ", ‖btw ") if english else ("，‖", " ‖", "。‖另外", "，‖還有", "，‖對了")
    )
    marked = first.marked.rstrip("。.") + link + second.marked
    return MarkedMessage(first.screen, first.intents + second.intents, marked)


def _on_another_screen(message: MarkedMessage) -> MarkedMessage:
    """People change the subject, so a request must not be known by its screen alone."""
    if message.screen is not Screen.NONE or not message.intents or _NEEDS_ITS_SCREEN.intersection(message.intents):
        return message
    screen = random.choices(list(Screen), weights=(12, 3, 3, 1, 1))[0]
    ambiguous = any(screen in _AMBIGUOUS_ON.get(intent, ()) for intent in message.intents)
    return message if ambiguous else replace(message, screen=screen)


def _repunctuated(message: MarkedMessage) -> MarkedMessage:
    marked = message.marked
    if not marked.isascii() and random.random() < 0.3:
        marked = re.sub(r"，|(?<=[^ -~]) | (?=[^ -~])", random.choice(("，", " ", "")), marked)
    if random.random() < 0.3:
        marked = marked.rstrip("。.！!？?") or marked
    elif random.random() < 0.1 and marked[-1] not in "。.！!？?":
        marked += "." if marked.isascii() else "。"
    return replace(message, marked=marked)
