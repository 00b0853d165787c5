"""A reply in parts. Every string is plain text in the reply's language, and a channel must escape it."""

from base64 import b64decode
from dataclasses import field
from typing import Literal, Self

from pydantic import BaseModel, Field, model_validator

from mishu.company.files import StoredFile
from mishu.dialogue.controls import CardForm, Control
from mishu.immutable import immutable


@immutable
class Row:
    label: str
    value: str
    mark: Literal["changed", "assumed"] | None = None
    mark_label: str = ""
    removal: Control | None = None


@immutable
class Item:
    """One entry of a list, such as a meeting."""

    title: str
    details: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    struck: bool = False
    """True if it no longer holds, like a cancelled meeting or a withdrawn request."""
    number: int | None = None
    """Its place in a list that a number picks from."""
    choice: str | None = None
    """The message that pressing it sends."""

    @property
    def bullet(self) -> str:
        return f"{self.number}." if self.number else "•"


class Source(BaseModel):
    """A citation."""

    label: str
    """The document, with its heading or page."""
    quote: str
    url: str | None = None
    document: str | None = None
    """Its name in the knowledge base."""
    link: str | None = None
    """The path of the source's own page in the web app."""
    line: int | None = None
    """The line that is quoted on that page, from 0."""
    is_in_body: bool = False
    """The card's body shows the quote already, so a channel draws only the label."""


class Download(BaseModel):
    """A file for a channel to offer. It is not kept in the history."""

    name: str
    media_type: str
    text: str
    is_base64: bool = False

    @property
    def content(self) -> bytes:
        return b64decode(self.text) if self.is_base64 else self.text.encode()


class Card(BaseModel):
    """The structured body of a reply. A channel draws its fields in their order."""

    notices: list[str] = Field(default_factory=list)
    """Remarks about the conversation, such as a time-out or words that were not used."""
    title: str = ""
    body: str = ""
    key_words: list[str] = Field(default_factory=list)
    """Words to mark wherever they stand in the body."""
    filters: list[Row] = Field(default_factory=list)
    rows: list[Row] = Field(default_factory=list)
    items: list[Item] = Field(default_factory=list)
    files: list[StoredFile] = Field(default_factory=list)
    download: Download | None = None
    sources: list[Source] = Field(default_factory=list)
    warnings: list[str] = Field(default_factory=list)
    footer: str = ""
    form: CardForm | None = None
    """A form for changing the rows by hand."""
    link: str | None = None
    """The path of the page in the web app that shows the whole of it."""

    @model_validator(mode="after")
    def _show_quotes_once(self) -> Self:
        for source in self.sources:
            source.is_in_body |= "".join(source.quote.split()) in "".join(self.body.split())
        return self

    def as_text(self, colon: str) -> str:
        """Render the card as plain text. `files` and `download` are left out, because a row names them."""
        lines = [*self.notices, self.title, self.body]
        if self.filters:
            lines.append(" | ".join([f"{row.label}{colon}{row.value}" for row in self.filters]))
        for row in self.rows:
            lines.append(f"{row.label}{colon}{row.value}{f' [{row.mark_label}]' if row.mark else ''}")
        for item in self.items:
            tags = f" [{'] ['.join(item.tags)}]" if item.tags else ""
            lines += f"{item.bullet} {item.title}{tags}", "  " + " · ".join(item.details)
        lines += [f"— {source.label} {source.url or ''}".rstrip() for source in self.sources]
        lines += [f"⚠ {warning}" for warning in self.warnings]
        return "\n".join(filter(str.strip, [*lines, self.footer]))
