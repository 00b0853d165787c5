"""Draws replies. Every string goes through `plain`, so none is read as markup or as an escape sequence."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich import box
from rich.console import Console, Group, RenderableType
from rich.filesize import decimal
from rich.live import Live
from rich.padding import Padding
from rich.panel import Panel
from rich.table import Column, Table
from rich.text import Text

from mishu.dialogue.cards import Card, Item, Row, Source
from mishu.dialogue.marking import marked_pieces
from mishu.dialogue.messages import Reply

PROMPT = "❯ "

_WIDEST = 88
# This matches control characters other than the new line, and those that reverse the direction of text.
_UNSAFE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_WEB_ADDRESS = re.compile("https?://", re.IGNORECASE)
_QUIET = "bright_black"
_COLOURS = {"preview": "cyan", "submitted": "green", "rejected": "red", "error": "red", "ask": "yellow"}
_MARKS = {"changed": "bold green", "assumed": "yellow"}


def plain(text: str, style: str = "") -> Text:
    return Text(_UNSAFE.sub("\ufffd", text.replace("\t", " ").replace("\r\n", "\n")), style, overflow="fold")


class _Console(Console):
    def on_broken_pipe(self) -> None:
        # Rich would exit with an error, but a reader that closes the pipe early is not a failure.
        raise BrokenPipeError


class TerminalScreen:
    def __init__(self) -> None:
        self._console = _Console(markup=False, emoji=False, highlight=False)

    def say(self, text: str = "", style: str = "") -> None:
        self._console.print(plain(text, style))

    def columns(self, rows: list[tuple[str, ...]]) -> None:
        table = Table.grid(padding=(0, 2))
        for row in rows:
            table.add_row(*map(plain, row))
        self._console.print(Padding.indent(table, 2))

    def draw(self, reply: Reply) -> None:
        sections: list[RenderableType] = list(_sections(reply.card)) if reply.card else [plain(reply.text)]
        if reply.choices:
            sections.append(_choices(reply))
        spaced = [part for section in sections for part in (Text(), section)][1:]
        colour = "yellow" if reply.data.get("related") else _COLOURS.get(reply.kind, _QUIET)
        self._console.print(self._panel(Group(*spaced), colour))
        self.say()

    @contextmanager
    def writing(self) -> Iterator[Callable[[str], None] | None]:
        """Give a function that shows an answer as it is written, and wipe it at the end. In a pipe, give None."""
        if not self._console.is_interactive:
            yield None
            return
        written = Text(overflow="fold")
        live = Live(self._panel(written, _QUIET), console=self._console, auto_refresh=False, transient=True)

        def write(piece: str) -> None:
            written.append(plain(piece))
            live.start()
            live.refresh()

        try:
            yield write
        finally:
            live.stop()

    def _panel(self, content: RenderableType, colour: str) -> Panel:
        return Panel(content, box.ROUNDED, border_style=colour, width=min(self._console.width, _WIDEST))


def _sections(card: Card) -> Iterator[RenderableType]:
    head = [plain(notice, "italic") for notice in card.notices]
    if card.title:
        head.append(plain(card.title, "bold"))
    if card.body:
        pieces = marked_pieces(card.body, card.key_words)
        head.append(
            Text.assemble(*(plain(text, "bold underline" * is_key) for text, is_key in pieces), overflow="fold")
        )
    if card.filters:
        head.append(Text("  ").join(_filter(row) for row in card.filters))
    parts: list[list[RenderableType]] = [
        [*head],
        [_rows(card.rows)] if card.rows else [],
        [_item(item) for item in card.items],
        [_bulleted("📎", plain(f"{file.name} ({decimal(file.size)})")) for file in card.files],
        [_source(source) for source in card.sources],
        [_bulleted("!", plain(warning, "yellow"), "bold yellow") for warning in card.warnings],
        [plain(card.footer)] if card.footer else [],
    ]
    return (Group(*part) for part in parts if part)


def _filter(row: Row) -> Text:
    return Text.assemble("[", plain(row.label, "dim"), " ", plain(row.value, "cyan"), "]")


def _rows(rows: list[Row]) -> Table:
    table = Table.grid(Column(overflow="fold"), Column(overflow="fold"), padding=(0, 2))
    for row in rows:
        value = plain(row.value, "bold" if row.mark == "changed" else "")
        if row.mark:
            value = Text.assemble(value, " ", plain(f"[{row.mark_label}]", _MARKS[row.mark]))
        table.add_row(plain(row.label, "dim"), value)
    return table


def _item(item: Item) -> Table:
    title = plain(item.title, "strike dim" if item.struck else "bold")
    lines = [Text(" ").join([title, *(plain(f"[{tag}]", "magenta") for tag in item.tags)])]
    if item.details:
        lines.append(plain(" · ".join(item.details), "dim"))
    return _bulleted(item.bullet, Group(*lines))


def _source(source: Source) -> Table:
    lines = [plain(source.label, "cyan")]
    if source.quote and not source.is_in_body:
        lines.append(plain(source.quote, "dim"))
    if source.url and _WEB_ADDRESS.match(source.url):
        lines.append(plain(source.url, "underline"))
    return _bulleted("—", Group(*lines))


def _choices(reply: Reply) -> Group:
    # Only a question's choices are numbered, since a number never confirms a preview.
    bullets = (f"{n}." if reply.kind == "ask" else "›" for n in range(1, len(reply.choices) + 1))
    return Group(*(_bulleted(b, plain(choice, "cyan")) for b, choice in zip(bullets, reply.choices, strict=True)))


def _bulleted(bullet: str, body: RenderableType, style: str = "dim") -> Table:
    table = Table.grid(Column(no_wrap=True), Column(overflow="fold"), padding=(0, 1))
    table.add_row(Text(bullet, style), body)
    return table
