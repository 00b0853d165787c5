"""The corrections that people make. Each changes the minutes that it is applied to; indexes count from 0."""

import re
from collections.abc import Sequence
from datetime import date
from typing import Any, ClassVar, TypeVar

from pydantic import BaseModel, ValidationError

from mishu.errors import describe_invalid
from mishu.features.minutes.records import Action, Decision, Findings, ItemKind, ItemList, content_of
from mishu.features.minutes.stored import Minutes, MinutesError
from mishu.features.minutes.voices import is_numbered
from mishu.immutable import immutable

T = TypeVar("T")
Model = TypeVar("Model", bound=BaseModel)

BY_HAND = -1
"""The `line` of an item that a person added, and that has no line in the transcript."""
LONGEST_TEXT = 2000

_CHANGEABLE = {
    "actions": {"task", "owner", "due"},
    "decisions": {"text"},
    "facts": {"title", "project", "meeting_type", "participants", "deadline", "summary"},
}
_MULTILINE = {"task", "text", "summary"}


@immutable
class CorrectLine:
    index: int
    text: str

    def apply(self, minutes: Minutes) -> None:
        line = at(minutes.lines, self.index)
        old, line.text = line.text, _checked_lines(self.text)
        for item in minutes.findings.every_item():
            if item.line == self.index and item.quote not in line.text:
                item.quote = _corrected_quote(item.quote, old, line.text)


@immutable
class ReplaceWords:
    """Replaces a misheard word or name wherever it is not right already."""

    old: str
    new: str

    def apply(self, minutes: Minutes) -> None:
        old, new, found = _checked(self.old), _checked(self.new), False

        findings = minutes.findings
        # When 孟潔 is corrected to 謝孟潔, neither 謝孟潔 itself nor 林孟潔, who is someone else, may change.
        whole = {name for name in (new, *findings.participants) if old in new and old in name and name != old}
        pattern = re.compile("|".join(map(_as_whole_words, [*sorted(whole, key=len, reverse=True), old])))

        def replace_in(text: str) -> str:
            nonlocal found
            found |= bool(pattern.search(text))
            return pattern.sub(lambda match: new if match[0] == old else match[0], text)

        items = findings.every_item()
        for part in [findings, *minutes.lines, *items]:
            for name, value in part:
                if isinstance(value, str):
                    setattr(part, name, replace_in(value))
                elif isinstance(value, list):
                    setattr(part, name, [replace_in(each) if isinstance(each, str) else each for each in value])
        for earlier in (each for item in items for each in item.replaced if each.field != "due"):
            earlier.value = replace_in(earlier.value)
        findings.participants = list(dict.fromkeys(findings.participants))
        if not found:
            raise MinutesError("no-such-words", f"The minutes do not hold {old!r}", words=old)


@immutable
class NameSpeaker:
    """Names the speaker of every line with that label, or of the given lines."""

    name: str
    label: str | None = None
    lines: Sequence[int] = ()

    def apply(self, minutes: Minutes) -> None:
        name, findings = _checked(self.name), minutes.findings
        lines = [at(minutes.lines, index) for index in self.lines]
        lines = lines or [line for line in minutes.lines if line.speaker == self.label]
        if not lines:
            raise MinutesError("no-such-words", f"No line is labelled {self.label!r}", words=self.label or "")
        for line in lines:
            line.speaker = name
        if self.label and not self.lines:
            findings.participants = [name if each == self.label else each for each in findings.participants]
            _rename(findings, self.label, name)
        findings.participants = list(dict.fromkeys([*findings.participants, name]))


@immutable
class ChangeFacts:
    """Changes the title, project, meeting_type, participants, deadline or summary.

    The date is changed by `regenerate`.
    """

    changes: dict[str, Any]

    def apply(self, minutes: Minutes) -> None:
        minutes.findings = _changed(minutes.findings, self.changes, "facts")


@immutable
class ChangeItem:
    """Changes an action's task, owner or due date, or a decision's text."""

    kind: ItemKind
    index: int
    changes: dict[str, Any]

    def apply(self, minutes: Minutes) -> None:
        items = getattr(minutes.findings, self.kind)
        item = at(items, self.index)
        items[self.index] = changed = _changed(item, self.changes, self.kind)
        changed.edited |= content_of(changed) != content_of(item)


@immutable
class AddItem:
    kind: ItemKind
    text: str
    owner: str | None = None
    due: date | None = None
    line: int = BY_HAND

    def apply(self, minutes: Minutes) -> None:
        line = None if self.line == BY_HAND else at(minutes.lines, self.line)
        source: dict[str, Any] = {"quote": line.text if line else "", "line": self.line, "start": line and line.start}
        if self.kind == "decisions":
            minutes.findings.decisions.append(Decision(text=_checked_lines(self.text), **source))
        else:
            owner = _checked(self.owner) if self.owner else None
            task = _checked_lines(self.text)
            minutes.findings.actions.append(Action(task=task, owner=owner, due=self.due, **source))


@immutable
class RemoveItem:
    kind: ItemList
    index: int

    def apply(self, minutes: Minutes) -> None:
        items = getattr(minutes.findings, self.kind)
        at(items, self.index)
        del items[self.index]


@immutable
class AcceptItem:
    """Moves an item to confirm to the end of the actions or the decisions."""

    index: int
    kind: ClassVar[ItemList] = "to_confirm"

    def apply(self, minutes: Minutes) -> None:
        findings = minutes.findings
        item = at(findings.to_confirm, self.index)
        del findings.to_confirm[self.index]
        item.accepted = True
        if isinstance(item, Action):
            findings.actions.append(item)
        else:
            findings.decisions.append(item)


Edit = CorrectLine | ReplaceWords | NameSpeaker | ChangeFacts | ChangeItem | AddItem | RemoveItem | AcceptItem


def at(items: Sequence[T], index: int) -> T:
    if not 0 <= index < len(items):
        message = f"There is no number {index + 1} among these {len(items)}"
        raise MinutesError("no-such-item", message, number=str(index + 1), count=len(items))
    return items[index]


def _rename(findings: Findings, label: str, name: str) -> None:
    """Give a speaker's name to what they own, and put it wherever the findings speak of them by number."""
    for item in findings.every_item():
        item.subject = name if item.subject == label else item.subject
        if isinstance(item, Action) and item.owner == label:
            item.owner = name
        for earlier in item.replaced:
            earlier.value = name if (earlier.field, earlier.value) == ("owner", label) else earlier.value
    if is_numbered(label):
        pattern = re.compile(_as_whole_words(label))
        findings.points = [pattern.sub(lambda _: name, point) for point in findings.points]
        findings.summary = pattern.sub(lambda _: name, findings.summary)


def _as_whole_words(words: str) -> str:
    """Return a pattern for the words as whole words, so that Tom is not found in Tomorrow, nor 15 in 150."""

    def kind_of(character: str) -> str:
        return next((kind for kind in ("[A-Za-z]", "[0-9]") if re.match(kind, character)), "(?!)")

    return f"(?<!{kind_of(words[0])}){re.escape(words)}(?!{kind_of(words[-1])})"


def _checked(text: str) -> str:
    text = " ".join(text.encode(errors="replace").decode().replace("\0", " ").split())
    if not 0 < len(text) <= LONGEST_TEXT:
        raise MinutesError("bad-edit", f"A text takes from 1 to {LONGEST_TEXT} characters")
    return text


def _checked_lines(text: str) -> str:
    """Check a text that may have several lines."""
    _checked(text)
    return "\n".join(_checked(line) for line in text.replace("\0", " ").splitlines() if line.strip())


def _changed(model: Model, changes: dict[str, Any], kind: str) -> Model:
    if unknown := changes.keys() - _CHANGEABLE[kind]:
        raise MinutesError("bad-edit", f"{', '.join(sorted(unknown))} cannot be changed")
    texts = {name: value for name, value in changes.items() if isinstance(value, str)}
    changes = changes | {name: (_checked_lines if name in _MULTILINE else _checked)(texts[name]) for name in texts}
    try:
        return model.model_validate(model.model_dump() | changes)
    except ValidationError as error:
        raise MinutesError("bad-edit", describe_invalid(error)) from error


def _corrected_quote(quote: str, old: str, new: str) -> str:
    """Return the part of a corrected line that matches the quote, so that the quote stays verbatim."""
    before, _, after = old.partition(quote)
    start = len(before) if new.startswith(before) else 0
    end = len(new) - len(after) if new.endswith(after) else len(new)
    return new[start:end].strip() or new
