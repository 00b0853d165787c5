"""What an answer is, and how each kind is worded."""

from collections.abc import Iterable, Sequence
from dataclasses import field
from textwrap import shorten

from pydantic import BaseModel

from mishu.features.minutes.passages import TurnPiece
from mishu.features.minutes.questions.index import IndexedItem, MeetingIndex
from mishu.features.minutes.records import Action, ItemKind, Quoted
from mishu.features.minutes.wording import action_sentence, spoken
from mishu.immutable import immutable
from mishu.language.catalogue import Wording
from mishu.search.passages import sentences, size

ROOM = 140
"""In Chinese characters. The rest of a short answer's 200 is for the lines that name the meeting and the sources."""
_MOST_QUOTES = 3
_LONGEST_QUOTE = 100


class Focus(BaseModel):
    """What the last answer was about."""

    kind: ItemKind | None = None
    indexes: list[int] = []
    person: str | None = None
    words: str = ""
    """The asker's own."""
    asking: str = ""
    """The rest of their question, which 那晶華呢 asks of another subject."""


@immutable
class MeetingAnswer:
    text: str = ""
    """Empty if the meeting does not say."""
    quotes: Sequence[Quoted] = ()
    focus: Focus = field(default_factory=Focus)
    is_of_the_whole: bool = False
    """The question makes sense only of a meeting, such as who attended."""
    is_from_talk: bool = False
    """It quotes the transcript, where a language model may do better."""
    is_raised: bool = False
    """The meeting spoke of everything that the question names, whether or not it answers."""
    related: Sequence["MeetingAnswer"] = ()
    """If the meeting does not say, what comes near."""
    nearest: Sequence[int] = ()
    """The lines around which a language model should read."""
    model: str | None = None

    def near(self) -> "MeetingAnswer":
        """The related passages as one, each with its first quote."""
        quotes = [quote for each in self.related for quote in each.quotes[:1]]
        return MeetingAnswer("\n".join(f"• {each.text}" for each in self.related), quotes)


@immutable
class AnswerBuilder:
    meeting: MeetingIndex
    say: Wording

    def plain(self, text: str, lines: Iterable[int] = (0,), person: str | None = None) -> MeetingAnswer:
        quotes = [self.quote(index) for index in lines][:_MOST_QUOTES]
        return MeetingAnswer(text, quotes, Focus(person=person), is_of_the_whole=True)

    def item(self, item: IndexedItem, with_talk: Sequence[int] = ()) -> MeetingAnswer:
        record = item.record
        text = action_sentence(self.say, record) if isinstance(record, Action) else self._decision(item)
        talk = self.talk(with_talk, ROOM * 1.3 - size(text)) if with_talk else MeetingAnswer()
        quotes = [record, *(quote for quote in talk.quotes if quote.line != record.line)][:_MOST_QUOTES]
        return MeetingAnswer(f"{text}\n{talk.text}".strip(), quotes, _focus([item]))

    def items(self, items: Sequence[IndexedItem]) -> MeetingAnswer:
        if len(items) == 1:
            return self.item(items[0])
        text = "\n".join(f"{item.index + 1}. {self._in_brief(item)}" for item in items)
        return MeetingAnswer(text, [item.record for item in items], _focus(items))

    def pieces(self, text: str, shown: Sequence[TurnPiece]) -> MeetingAnswer:
        quotes = [Quoted(quote=words, line=line, start=self.meeting.lines[line].start) for line, words, _ in shown]
        return MeetingAnswer(text, quotes[:_MOST_QUOTES], is_from_talk=True)

    def talk(self, wanted: Sequence[int], room: float = ROOM) -> MeetingAnswer:
        """As many of the lines as fit, the most wanted first, in the order in which they were said."""
        shown: dict[int, Quoted] = {}
        texts = {}
        for index in wanted:
            if index in shown or not 0 <= index < len(self.meeting.lines):
                continue
            quote = self.quote(index)
            text = spoken(self.say, self.meeting.lines[index].model_copy(update={"text": quote.quote}))
            if not shown or size(text) < room:
                shown[index], texts[index], room = quote, text, room - size(text) - 1
        text = "\n".join(texts[index] for index in sorted(shown))
        return MeetingAnswer(text, list(shown.values())[:_MOST_QUOTES], is_from_talk=True)

    def overview(self, opening: int) -> MeetingAnswer:
        findings, say = self.meeting.findings, self.say
        parts = [spoken(say, self.meeting.lines[opening].model_copy(update={"text": self.quote(opening).quote}))]
        parts.append(_clipped(findings.summary, max(ROOM * 1.2 - size(parts[0]), ROOM / 2)))
        return self.plain("\n".join(parts), [opening])

    def quote(self, index: int) -> Quoted:
        """Quote a line, or the first sentences of a long one."""
        line = self.meeting.lines[index]
        text = line.text
        if size(text) > _LONGEST_QUOTE:
            ends = [part.end for part in sentences(text, _LONGEST_QUOTE * (1 + text.isascii()))]
            text = text[: max([ends[0], *(end for end in ends if size(text[:end]) <= _LONGEST_QUOTE)])]
        return Quoted(quote=text, line=index, start=line.start)

    def _decision(self, item: IndexedItem) -> str:
        record = item.record
        text = record.task if isinstance(record, Action) else record.text
        # The quote has the speaker's own spelling, unless someone has since changed the decision.
        is_as_said = text.lower() in record.quote.lower() and size(record.quote) <= _LONGEST_QUOTE
        return self.say("decided", text=record.quote if is_as_said else text)

    def _in_brief(self, item: IndexedItem) -> str:
        record, say = item.record, self.say
        if not isinstance(record, Action):
            return record.text
        parts = [record.task, record.owner or say("unowned"), say.day(record.due) if record.due else ""]
        return " · ".join(filter(None, [*parts, "✓" * record.done]))


def _focus(items: Sequence[IndexedItem]) -> Focus:
    owners = {item.record.owner for item in items if isinstance(item.record, Action)}
    person = owners.pop() if len(owners) == 1 else None
    return Focus(kind=items[0].kind, indexes=[item.index for item in items], person=person)


def _clipped(text: str, room: float) -> str:
    if size(text) <= room:
        return text
    return shorten(text, int(room * 2), placeholder="…") if text.isascii() else text[: int(room) - 1] + "…"
