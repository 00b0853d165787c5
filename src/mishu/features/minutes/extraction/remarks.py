"""What a clause does in a meeting, and which of its words matter."""

from dataclasses import dataclass, field
from enum import StrEnum

from mishu.features.minutes.extraction.clauses import Clause
from mishu.features.minutes.extraction.words import Terms, terms_in
from mishu.immutable import immutable


class TalkAct(StrEnum):
    """`training/meetings/README.md` defines each."""

    NONE = "none"
    ASIDE = "aside"
    TOPIC = "topic"
    ABOUT = "about"
    ASK = "ask"
    TAKE = "take"
    REFUSE = "refuse"
    HAND = "hand"
    DATE = "date"
    DONE = "done"
    DROP = "drop"
    PROPOSE = "propose"
    REJECT = "reject"
    DEFER = "defer"
    DECIDE = "decide"
    REVERSE = "reverse"


class ItemPart(StrEnum):
    NONE = "-"
    SUBJECT = "s"
    WORK = "t"
    OUTCOME = "v"
    OWNER = "o"
    DEADLINE = "d"


ACTS, PARTS = tuple(TalkAct), tuple(ItemPart)
IDLE_ACTS = (TalkAct.NONE, TalkAct.ASIDE)
TASK_ACTS = (TalkAct.ASK, TalkAct.TAKE, TalkAct.REFUSE, TalkAct.HAND, TalkAct.DATE, TalkAct.DONE, TalkAct.DROP)
GIVES_WORK = (TalkAct.ASK, TalkAct.TAKE, TalkAct.HAND)
SETTLES = (TalkAct.DECIDE, TalkAct.REVERSE)
DECISION_ACTS = (TalkAct.PROPOSE, TalkAct.REJECT, TalkAct.DEFER, TalkAct.DECIDE, TalkAct.REVERSE)


@immutable
class PartWords:
    """Words that give one part of an item. The offsets are in their line."""

    part: ItemPart
    start: int
    end: int
    text: str
    confidence: float = 1.0

    def overlaps(self, start: int, end: int) -> bool:
        return self.start < end and start < self.end


@dataclass(eq=False)
class Remark:
    """A clause that bears on an item."""

    clause: Clause
    act: TalkAct
    chances: dict[TalkAct, float]
    words: list[PartWords] = field(default_factory=list)
    referent: PartWords | None = None
    """The words that most likely name what it is about, which may have been said some turns before."""
    holds: float = 0.5
    """The chance that its speaker is the task's owner when this exchange is over."""
    undone: float = 0
    """The chance that a later exchange, although it was given to another item, settles this one anew."""

    def chance_of(self, *acts: TalkAct) -> float:
        return sum(self.chances.get(act, 0) for act in acts)

    def giving(self, part: ItemPart) -> list[PartWords]:
        return [words for words in self.words if words.part is part]

    def naming_terms(self) -> Terms:
        """Return the terms of the words that say which item it is."""
        return terms_in(*(words.text for words in self.words if words.part not in (ItemPart.OWNER, ItemPart.DEADLINE)))


Thread = list[Remark]
"""All the remarks on one item, in order."""
