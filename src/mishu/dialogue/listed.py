"""The last list of meetings that a person was shown, which 第二場 picks from in any skill."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime
from operator import attrgetter
from typing import Annotated, Any, Self, overload

from pydantic import BeforeValidator, TypeAdapter

from mishu.encoding import encode_json
from mishu.immutable import immutable
from mishu.lazy import cached_property


@immutable
class ListedItem:
    skill: str
    id: str
    title: str
    day: date
    start: datetime | None = None
    choice: str = ""
    """The message that pressing it sends."""
    is_open: bool = False


_ROWS = TypeAdapter(list[tuple[str, str, date, datetime | None, str, bool]])
_IS_OPEN = attrgetter("is_open")
_AS_ROW = attrgetter("id", "title", "day", "start", "choice", "is_open")


@immutable
class Listing(Sequence[ListedItem]):
    """The items of one skill. They stay encoded until one is needed, as few turns look at the list that they carry."""

    skill: str = ""
    size: int = 0
    encoded: str = "[]"
    has_open_item: bool = False

    @classmethod
    def of(cls, items: Sequence[ListedItem]) -> Self:
        if not items:
            return cls()
        rows: list[Any] = list(map(_AS_ROW, items))
        return cls(items[0].skill, len(rows), encode_json(rows).decode(), any(map(_IS_OPEN, items)))

    def has_choice(self, text: str) -> bool:
        return (
            bool(self.size) and encode_json(text).decode() in self.encoded and any(item.choice == text for item in self)
        )

    @cached_property
    def _items(self) -> Sequence[ListedItem]:
        return [ListedItem(self.skill, *row) for row in _ROWS.validate_json(self.encoded)]

    def __len__(self) -> int:
        return self.size

    def __iter__(self) -> Iterator[ListedItem]:
        return iter(self._items)

    @overload
    def __getitem__(self, index: int) -> ListedItem: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[ListedItem]: ...
    def __getitem__(self, index: int | slice) -> ListedItem | Sequence[ListedItem]:
        return self._items[index]


def _from_items(stored: Any) -> Any:
    """A session that the previous release stored holds the items themselves."""
    return Listing.of(TypeAdapter(list[ListedItem]).validate_python(stored)) if isinstance(stored, list) else stored


StoredListing = Annotated[Listing, BeforeValidator(_from_items)]
