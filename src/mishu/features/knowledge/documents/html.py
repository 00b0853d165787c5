"""Reads the text that a web page shows."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from mishu.company.sources import Section
from mishu.features.knowledge.documents.outline import Block, Heading, Outline
from mishu.features.knowledge.documents.plain import joined
from mishu.features.knowledge.documents.tables import table_lines
from mishu.files.superscripts import superscript
from mishu.language.folding import HAN

_NOT_CONTENT = (
    "head, script, style, template, noscript, nav, svg, select, button, iframe, rt, rp, [hidden],"
    "del, s, strike, [style*=line-through i],"
    "[role=navigation], body > footer, [style*='display:none' i], [style*='display: none' i]"
)
_BLOCKS = "address article aside blockquote br caption dd details div dl dt figcaption figure footer form header hr li"
_BREAKS_LINE = frozenset(f"{_BLOCKS} main ol p section summary td th tr ul".split())
_DATE_FIELDS = "meta[name=date i], meta[name='dc.date' i], meta[property='article:published_time']"
_WRAPPED_CHINESE = re.compile(rf"(?<=[{HAN}，。、；：])[ \t]*\n\s*(?=[{HAN}])")
_WIDEST_SPAN = 100


def read_html(text: str) -> Outline:
    page = LexborHTMLParser(text)
    title, dated = page.css_first("head title"), page.css_first(_DATE_FIELDS)
    labels = _one_line(title.text()) if title else "", (dated and dated.attributes.get("content")) or ""
    for node in reversed(page.css(_NOT_CONTENT)):
        node.decompose()
    blocks = list(joined(list(_blocks(page.body)))) if page.body else []
    # A page's own main heading is a better title than its tab's, which often names the site.
    return Outline(blocks, "" if len(page.css("h1")) == 1 else labels[0], labels[1])


def _blocks(root: LexborNode) -> Iterator[Block]:
    words: list[str] = []
    for piece in [*_pieces(root), None]:
        if isinstance(piece, str):
            words.append(piece)
            continue
        if line := _one_line("".join(words)):
            yield Section(line)
        words = []
        if piece:
            yield piece


def _pieces(parent: LexborNode) -> Iterator[str | Block | None]:
    """Yield running words, finished blocks, and None where a line ends."""
    number = _whole_number(parent, "start")
    for node in parent.iter(include_text=True):
        tag = node.tag or ""
        if node.is_text_node:
            yield node.text()
        elif re.fullmatch("h[1-6]", tag):
            yield Heading(int(tag[1]), _words(node))
        elif tag == "sup":
            yield superscript(node.text())
        elif tag == "pre":
            yield Section(node.text().strip("\n"))
        elif tag == "li":
            yield from _item(node, f"{number}. " if parent.tag == "ol" else "- ")
            number += 1
        # A table that holds headings or tables only lays out the page.
        elif tag == "table" and not node.css_first("td table, h1, h2, h3"):
            yield from map(Section, _table(node))
        elif tag in _BREAKS_LINE:
            yield from (None, *_pieces(node), None)
        else:
            yield from _pieces(node)


def _item(node: LexborNode, marker: str) -> Iterator[Block]:
    for index, block in enumerate(_blocks(node)):
        yield block if isinstance(block, Heading) else Section(("  " if index else marker) + block.text)


def _table(table: LexborNode) -> list[str]:
    rows = [[cell for cell in row.iter() if cell.tag in ("td", "th")] for row in table.css("tr")]
    grid: list[dict[int, str]] = [{} for _ in rows]
    for top, cells in enumerate(rows):
        column = 0
        for cell in cells:
            while column in grid[top]:
                column += 1
            covered = dict.fromkeys(range(column, column + _span(cell, "colspan")), _words(cell))
            for row in grid[top : top + _span(cell, "rowspan")]:
                row.update(covered)
    has_header = bool(table.css_first("thead")) or any(len(row) > 1 and row[-1].tag == "th" for row in rows[:2])
    texts = [[row.get(column, "") for column in range(max(row, default=0) + 1)] for row in grid]
    return [*map(_words, table.css("caption")), *table_lines(texts, has_header)]


def _span(cell: LexborNode, attribute: str) -> int:
    return min(_whole_number(cell, attribute), _WIDEST_SPAN) or 1


def _whole_number(node: LexborNode, attribute: str) -> int:
    value = (node.attributes.get(attribute) or "").strip()
    return int(value) if value.isdecimal() else 1


def _words(node: LexborNode) -> str:
    return " ".join(block.text for block in _blocks(node))


def _one_line(text: str) -> str:
    return " ".join(_WRAPPED_CHINESE.sub("", text).replace("\N{SOFT HYPHEN}", "").split())
