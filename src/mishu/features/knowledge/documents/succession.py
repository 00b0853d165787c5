"""Which edition of each document is in force. It is worked out from what is stored, so nothing can go stale."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from functools import cached_property, reduce

from mishu.company.sources import DocumentListing, Library
from mishu.features.knowledge.documents.editions import series_of
from mishu.features.knowledge.documents.versions import TELLING_WORDS, DocumentEdition, read_edition

_SHORTEST_TITLE = 4


class Succession:
    """The documents that have several editions, or that are repealed. Each office has its own."""

    def __init__(self, library: Library) -> None:
        self.documents = [source for source in library.listed() if source.kind == "document"]
        lines = library.lines_with(TELLING_WORDS) if self.documents else {}
        editions = [read_edition(source, lines.get(source.name, [])) for source in self.documents]
        self._replacements = set(_named_replacements(editions))
        by_name = {one.name: one for one in editions}
        links = [*_series(editions), *([by_name[name] for name in pair] for pair in self._replacements)]
        self.families = _joined([*links, *([one] for one in editions if one.ends < date.max)])
        self.open_families = [family for family in self.families if _is_open(family)]
        self._closed_families = [family for family in self.families if not _is_open(family)]
        self.of_an_office = [source for source in self.documents if source.office is not None]

    @cached_property
    def by_title(self) -> dict[str, list[str]]:
        """The documents' names by their folded title, without its year or version."""
        names = defaultdict(list)
        for source in self.documents:
            names[series_of(source.title)].append(source.name)
        return dict(names)

    def closed_families_seen(self, admits: Callable[[DocumentListing], bool]) -> Iterator[list[DocumentEdition]]:
        """Give the other families as one reader sees them: an edition that is closed to them replaces nothing."""
        return filter(None, ([one for one in family if admits(one.listing)] for family in self._closed_families))

    def current(self, family: list[DocumentEdition], day: date) -> list[DocumentEdition]:
        """Return the editions that hold on a day. There are several if nothing tells their order."""
        standing = [one for one in family if day < one.ends]
        return self.newest([one for one in standing if one.is_in_force(day)]) or standing

    def newest(self, editions: list[DocumentEdition]) -> list[DocumentEdition]:
        if not editions:
            return []
        last = reduce(lambda best, one: one if self._follows(one, best) else best, editions)
        return [one for one in editions if not self._follows(last, one)]

    def _follows(self, one: DocumentEdition, other: DocumentEdition) -> bool:
        if (other.name, one.name) in self._replacements:
            return False
        return (one.name, other.name) in self._replacements or one.is_newer_than(other)


def _is_open(family: list[DocumentEdition]) -> bool:
    return all(one.listing.audience.is_everyone for one in family)


def _series(editions: list[DocumentEdition]) -> Iterable[list[DocumentEdition]]:
    # Departments may give their own rules one title, so a title alone joins only documents that speak of editions.
    marked = {one.title_series for one in editions if one.is_marked and one.title_series}
    groups: dict[object, list[DocumentEdition]] = defaultdict(list)
    for one in editions:
        for key in one.series | ({f"title {one.title_series}"} if one.title_series in marked else set()):
            groups[key, one.listing.office, one.places].append(one)
    return (group for group in groups.values() if len(group) > 1)


def _named_replacements(editions: list[DocumentEdition]) -> Iterator[tuple[str, str]]:
    """Pair each document with those of another title that it says it replaces."""
    by_title: dict[str, list[DocumentEdition]] = defaultdict(list)
    for one in editions:
        by_title[one.title_series].append(one)
    for new in editions:
        for words in map(series_of, new.replaces):
            stretches = {
                words[start:end] for end in range(len(words) + 1) for start in range(end - _SHORTEST_TITLE + 1)
            }
            titles = stretches & by_title.keys()
            for title in titles - {new.title_series}:
                if not any(title in longer for longer in titles - {title}):
                    olds = (old for old in by_title[title] if old.listing.office == new.listing.office)
                    yield from (
                        (new.name, old.name) for old in olds if not (old.year and new.year and old.year > new.year)
                    )


def _joined(groups: Iterable[list[DocumentEdition]]) -> list[list[DocumentEdition]]:
    """Merge the groups that share a document."""
    family_of: dict[str, dict[str, DocumentEdition]] = {}
    for group in groups:
        parts = {id(part): part for one in group for part in [family_of.get(one.name) or {one.name: one}]}
        merged = {name: one for part in parts.values() for name, one in part.items()}
        family_of |= dict.fromkeys(merged, merged)
    families = {id(family): family for family in family_of.values()}
    return [[family[name] for name in sorted(family)] for family in families.values()]
