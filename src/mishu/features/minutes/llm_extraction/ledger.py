"""The decisions and actions so far, in which a later word on a matter overrides an earlier one."""

from collections.abc import Iterator
from typing import Literal

from mishu.features.minutes.extraction.words import Terms, likeness, telling, terms_in
from mishu.features.minutes.records import Action, Decision, Findings, ReplacedValue, text_of

Item = Action | Decision

_LATEST = 3  # At the start of the next part, "it" may still mean any of this many items.
_MOST_SHOWN = 20


class Ledger:
    def __init__(self) -> None:
        self.items: dict[int, Item] = {}
        self._count = 0

    def likeliest(self, terms: Terms) -> list[int]:
        """Return the numbers of the items that talk with these terms may refer to."""
        newest = sorted(self.items, key=lambda number: -self.items[number].line)
        alike = {number: likeness(terms, item_terms(self.items[number])) for number in newest[_LATEST:]}
        return [*newest[:_LATEST], *sorted(filter(alike.get, alike), key=lambda number: -alike[number])][:_MOST_SHOWN]

    def shown(self, number: int) -> dict[str, object]:
        item = self.items[number]
        if isinstance(item, Decision):
            return {"number": number, "decision": item.text}
        return {"number": number, "action": item.task, "owner": item.owner or ""}

    def add_or_update(self, item: Item, changes: int | None = None) -> None:
        """Add or update an item. What a later mention leaves unsaid stays as it was."""
        number = changes if changes in self.items else self._same_as(item)
        if number is None:
            number = self._count = self._count + 1
        earlier = self.items.get(number)
        if isinstance(item, Action) and isinstance(earlier, Action):
            task = earlier.task if item_terms(item) < item_terms(earlier) else item.task
            item = item.model_copy(
                update={"task": task, "owner": item.owner or earlier.owner, "due": item.due or earlier.due}
            )
        replaced = [*earlier.replaced, *_replaced(earlier, item)] if earlier and not item.replaced else item.replaced
        lines = sorted({*(earlier.lines if earlier else ()), *item.lines, item.line})
        self.items[number] = item.model_copy(update={"replaced": replaced, "lines": lines})

    def compared_with(self, other: Findings) -> tuple[list[Item], list[Item]]:
        """Return the items that stand, and those to confirm because another reading of the talk disagrees."""
        reversed_at = {was.line: was.value for each in other.decisions for was in each.replaced}
        stale = [
            item
            for item in self.items.values()
            if isinstance(item, Decision) and item.line in reversed_at and reversed_at[item.line] in item.text
        ]
        noted = {(type(item), line) for item in self.items.values() for line in item.lines}
        missed = [
            item
            for item in _items(other)
            if not self._same_as(item) and not any((type(item), line) in noted for line in item.lines)
        ]
        standing = [item for item in self.items.values() if item not in stale]
        return sorted(standing, key=lambda item: item.line), sorted(stale + missed, key=lambda item: item.line)

    def apply_changes(self, before: Findings, after: Findings) -> None:
        """Apply the changes that were found without the model between `before` and `after`."""
        old, new = list(_items(before)), list(_items(after))
        for item in old:
            if not any(_is_same(item, kept) for kept in new) and (number := self._same_as(item)):
                del self.items[number]
        for item in new:
            if item not in old:
                was = next((other for other in old if _is_same(item, other)), None)
                self.add_or_update(item, self._same_as(was) if was else None)

    def _same_as(self, item: Item) -> int | None:
        return next((number for number, other in reversed(self.items.items()) if _is_repeat(item, other)), None)


def _replaced(earlier: Item, later: Item) -> Iterator[ReplacedValue]:
    fields: tuple[Literal["text", "owner", "due"], ...] = ("owner", "due") if isinstance(later, Action) else ("text",)
    for name in fields:
        was = getattr(earlier, name, None)
        if was and was != getattr(later, name) and not (name == "text" and item_terms(earlier) <= item_terms(later)):
            yield ReplacedValue(field=name, value=str(was), line=earlier.line)


def item_terms(item: Item) -> Terms:
    return terms_in(text_of(item))


def _items(findings: Findings) -> Iterator[Item]:
    yield from findings.decisions
    yield from findings.actions


def _is_same(one: Item, other: Item) -> bool:
    """Whether two items are the same: one's terms include the other's, or both come from the same words."""
    ours, theirs = (telling(item_terms(item)) or item_terms(item) for item in (one, other))
    if type(one) is not type(other) or not ours & theirs:
        return False
    is_same_place = one.line == other.line and (one.quote in other.quote or other.quote in one.quote)
    return ours <= theirs or theirs <= ours or (is_same_place and 2 * len(ours & theirs) > min(len(ours), len(theirs)))


def _is_repeat(one: Item, other: Item) -> bool:
    """Whether the item repeats another. One turn may give the same work to two people."""
    owners = {item.owner for item in (one, other) if isinstance(item, Action) and item.owner}
    return _is_same(one, other) and not (len(owners) == 2 and one.line == other.line)
