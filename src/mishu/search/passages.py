"""Passages, the unit that is searched, and how a document is cut into them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date
from itertools import pairwise

from mishu.company.sources import Audience, Document, Section, SourceKind
from mishu.language.scan import Stretch
from mishu.search.clauses import article_starts, is_question, opened_clauses

LONGEST_PASSAGE = 1000

_SENTENCE_END = re.compile(
    r"""\n | [。！？!?]+[」』”）)]*(?=[^\x21-\x7e]|$) | [。！？]+
    | (?<!\b[A-Za-z]) (?<!\b(?:Mr|Ms|Dr|No|vs)) (?<!\b[Ee]xt) (?<!^\d) (?<!^\d\d) \.["')]*(?=\ +[^a-z\s])""",
    re.VERBOSE | re.MULTILINE,
)
_CLAUSE_END = re.compile(r"[；;，]|,(?!\d)")
_SPACE = re.compile(r"\s")
_TABLE_HEAD = re.compile(r"\s*+([^|\n]*+\|.*+)\n[ |:]*+-[ |:-]*+\n")


@dataclass(frozen=True, slots=True)
class Passage:
    text: str
    document: str = ""
    title: str = ""
    headings: tuple[str, ...] = ()
    table_head: str = ""
    """If the text is rows of a table, the row that names its columns."""
    page: int | None = None
    url: str | None = None
    kind: SourceKind = "document"
    day: date | None = None
    last_day: date | None = None
    audience: Audience = field(default_factory=Audience)
    origin: str | None = None
    link: str | None = None
    position: int = field(default=0, compare=False)
    """Its id, which is higher for a later passage of the same source."""

    @property
    def texts(self) -> tuple[str, ...]:
        return (*self.headings, self.table_head, self.text)

    @property
    def wording(self) -> str:
        """Everything by which it can be found."""
        return "\n".join([self.title, *self.texts])

    @property
    def clauses(self) -> list[str]:
        """The numbers of the clauses that it holds or stands under, but not of those that it only cites."""
        return [number for text in (*self.headings, self.text) for _, number in opened_clauses(text)]

    @property
    def is_talk(self) -> bool:
        """Whether it is turns of a meeting. A meeting's decisions and actions stand under headings."""
        return self.kind == "minutes" and not self.headings

    @property
    def is_pair(self) -> bool:
        """Whether it is one question with its answer. The question may be its heading."""
        first, _, rest = self.text.partition("\n")
        return (is_question(first) and bool(rest)) or any(map(is_question, self.headings[-1:]))

    def touches(self, first: date, last: date) -> bool:
        return self.day is not None and self.day <= last and (self.last_day or self.day) >= first


def size(text: str) -> float:
    """Measure text in Chinese characters. English takes about twice as many letters to say as much."""
    return len(text) / 2 if text.isascii() else len(text)


def split(document: Document) -> Iterator[Passage]:
    for section in document.sections:
        table = _TABLE_HEAD.match(section.text)
        for text in _pieces(section.text[table.end() :] if table else section.text):
            yield _passage(document, section, text, table[1] if table else "")


def _passage(document: Document, section: Section, text: str, table_head: str) -> Passage:
    return Passage(
        text,
        document.name,
        document.title,
        section.headings,
        table_head,
        section.page,
        section.url,
        document.kind,
        document.day,
        document.last_day or document.day,
        document.audience,
        document.origin,
    )


def _pieces(text: str) -> Iterator[str]:
    """Cut a section at each article, then into whole paragraphs or rows where they fit, or else whole sentences."""
    breaks = (re.compile(r"\n\s*\n"), re.compile("\n"), _SENTENCE_END)
    articles = [] if is_question(text.partition("\n")[0]) else article_starts(text)
    for article in pairwise([0, *articles, len(text)]):
        for start, end in _fit(text, Stretch(*article), LONGEST_PASSAGE, breaks):
            yield text[start:end]


def sentences(text: str, longest: int) -> Iterator[Stretch]:
    """Split text into sentences. A line break ends one too, and a long one is cut between clauses."""
    start = 0
    for end in [*(match.end() for match in _SENTENCE_END.finditer(text)), len(text)]:
        yield from _fit(text, Stretch(start, end), longest, (_CLAUSE_END, _SPACE))
        start = end


def _fit(text: str, stretch: Stretch, longest: int, breaks: tuple[re.Pattern[str], ...]) -> Iterator[Stretch]:
    """Cut at the last break that fits, of the first kind that has one."""
    start, end = stretch
    while start < end:
        cut = min(start + longest, end)
        if cut < end:
            found = ([match.end() for match in kind.finditer(text, start + longest // 4, cut)] for kind in breaks)
            cut = next((ends[-1] for ends in found if ends), cut)
        piece = text[start:cut]
        if piece.strip():
            yield Stretch(cut - len(piece.lstrip()), start + len(piece.rstrip()))
        start = cut
