"""What a stored document says of its own edition: its year, its version, when it starts, and what it replaces."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from pathlib import PurePosixPath

from mishu.company.sources import DocumentListing
from mishu.features.knowledge.documents.editions import series_of
from mishu.features.knowledge.documents.identity import label_of, own_title
from mishu.features.knowledge.documents.wording import PHRASES
from mishu.language.folding import fold
from mishu.search.terms import terms, thesaurus
from mishu.when.grammar.numeric_dates import ROC_OFFSET

TELLING_WORDS = (
    *("生效", "施行", "實施", "实施", "適用", "适用", "廢", "废", "取代"),
    *("effect", "replace", "supersede", "repealed", "obsolete", "withdrawn", "deprecated"),
)
"""Only a line with one of these can say when a document starts or ends."""

_BARE_ROC_YEAR = re.compile(r"(?<!\d)1[01]\d(?!\d)")
_LONGEST_LINE = 400
_CHINESE_DIGITS = "一二三四五六七八九十"


@dataclass(frozen=True, slots=True)
class DocumentEdition:
    listing: DocumentListing
    series: frozenset[str]
    """Editions of one document share at least one of these."""
    title_series: str
    is_marked: bool
    """Its title or its text says that it is one edition of several."""
    places: frozenset[str]
    year: int | None
    day: date | None
    version: tuple[int, ...]
    newness: int
    """Below 0 if it is called old, and above if it is called new."""
    starts: date
    ends: date
    is_draft: bool
    replaces: tuple[str, ...]
    """The words in which it names the documents that it replaces."""

    @property
    def name(self) -> str:
        return self.listing.name

    def is_in_force(self, day: date) -> bool:
        return self.starts <= day < self.ends and not self.is_draft

    def is_newer_than(self, other: "DocumentEdition") -> bool:
        """Compare by the surest sign that both have. With none, neither is newer."""
        if self.year and other.year and self.year != other.year:
            return self.year > other.year
        if self.version and other.version and self.version != other.version:
            return self.version > other.version
        if self.day and other.day and self.day != other.day and min(self.newness, other.newness) >= 0:
            return self.day > other.day
        return self.newness > other.newness


def year_of(digits: str) -> int:
    return int(digits) + (ROC_OFFSET if len(digits) == 3 else 0)


def read_edition(listing: DocumentListing, lines: Sequence[str]) -> DocumentEdition:
    """Read a document's edition from its labels, and from its lines that hold `TELLING_WORDS`."""
    title, folder = own_title(listing), PurePosixPath(listing.origin or "").parent.name
    # A folder such as 2024 or 舊版 labels what it holds.
    label = fold(f"{listing.name} | {title} | {'' if _series(folder) else folder}").replace("_", " ")
    lines = [fold(line[:_LONGEST_LINE]) for line in lines]
    is_rule = _has("rule_name", label)
    stated = max(filter(None, map(_day, _matches("takes_effect", lines))), default=None)
    named = PHRASES.pattern("year").search(label) or (_BARE_ROC_YEAR.search(label) if is_rule else None)
    day = stated or listing.day
    year = year_of(named[0]) if named else day.year if day else None
    repeals = [_day(found) or date.min for found in _matches("is_repealed", lines)]
    replaced = [found[found.lastgroup or 0] for found in _matches("replaces", lines)]
    replaces = tuple(words for words in replaced if not _has("part_of_a_document", words))
    is_dated_record = _has("record_name", label) or _has("period_name", label) or (not named and listing.day)
    has_editions = (is_rule and not _ends_as_record(title)) or bool(replaces) or not is_dated_record
    series = {f"{_series(listing.name)}/{_series(title)}", "" if label_of(listing) else _series(listing.name)}
    return DocumentEdition(
        listing,
        series=frozenset(series - {"", "/"} if has_editions else ()),
        title_series=_series(title) if has_editions else "",
        is_marked=bool(replaces) or _series(title) != "".join(filter(str.isalnum, fold(title))),
        places=thesaurus.places.intersection(terms(label)),
        year=year,
        day=day,
        version=_version(label),
        newness=-1 if _has("older_name", label) else int(_has("newer_name", label) or bool(replaces)),
        starts=stated or max(listing.day or date.min, date(year, 1, 1) if year else date.min),
        ends=min(repeals, default=date.min if _has("repealed_name", label) else date.max),
        is_draft=_has("draft_name", label) and has_editions,
        replaces=replaces,
    )


def _series(label: str) -> str:
    return series_of(PHRASES.pattern("edition_state").sub(" ", fold(label).replace("_", " ")))


def _has(cue: str, text: str) -> bool:
    return bool(PHRASES.pattern(cue).search(text))


def _ends_as_record(title: str) -> bool:
    """Whether it is a record about a rule, as 差旅辦法會議紀錄 is."""
    rules, records = (list(PHRASES.pattern(cue).finditer(fold(title))) for cue in ("rule_name", "record_name"))
    return bool(records) and (not rules or records[-1].end() > rules[-1].end())


def _matches(cue: str, lines: Sequence[str]) -> list[re.Match[str]]:
    return [found for line in lines for found in PHRASES.pattern(cue).finditer(line)]


def _day(found: re.Match[str]) -> date | None:
    # Loaded here, because the table readers would slow every start.
    from mishu.tables.dates import DateReader
    from mishu.tables.faults import BadValueError

    with suppress(BadValueError):
        return DateReader([], None).day(found[found.lastgroup]) if found.lastgroup else None
    return None


def _version(label: str) -> tuple[int, ...]:
    found = PHRASES.pattern("version").search(PHRASES.pattern("year").sub(" ", label))
    digits = re.findall(rf"\d+|[{_CHINESE_DIGITS}]", found[0]) if found else []
    return tuple(int(digit) if digit.isdigit() else _CHINESE_DIGITS.index(digit) + 1 for digit in digits)
