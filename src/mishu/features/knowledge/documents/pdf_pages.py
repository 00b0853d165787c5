"""Takes the lines and ruled tables of a PDF's page, as pdfplumber finds them."""

import math
import re
import unicodedata
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise, product
from statistics import median_low
from typing import Any

from pdfplumber.page import Page
from pdfplumber.table import Table
from pdfplumber.utils.text import chars_to_textmap, dedupe_chars

from mishu.features.knowledge.documents.legibility import is_garbled
from mishu.features.knowledge.documents.reflow import MARGIN, PrintedLine, unwrapped

Drawn = dict[str, Any]

# Fonts draw a radical and its character alike, so many PDFs hold ⼈ where the author typed 人.
_LOOK_ALIKES = {
    code: unicodedata.normalize("NFKC", chr(code))
    for first, last in ((0x2E80, 0x2FD5), (0xF900, 0xFAFF), (0xFB00, 0xFB06))
    for code in range(first, last + 1)
} | str.maketrans(
    "⺠⻁⻄⻅⻆⻉⻋⻑⻒⻓⻔⻘⾭⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻪⻫⻬⻭⻮⻯⻰⻱⻲⻳\xa0\uf0b7\uf06c\uf06e\uf0a7\uf0d8\uf075\uf0fc",
    "民虎西见角贝车長镸长门青青韦页风飞食马骨鬼鱼鸟卤麦黄黾斉齐歯齿竜龙龜亀龟 •••••••",
)
_UNMAPPED = "\ufffd"
_CELL_GAP_EMS = 0.45
_DEPTH_EMS = 0.15
_WORD_GAP_EMS = 0.15
_SPACED_HAN = re.compile(r"(?:[\u4e00-\u9fff] ){3,}[\u4e00-\u9fff]")
_THICKEST_RULE = 3
_MOST_EDGES = 20_000
_SMALLEST_WATERMARK = 36
_NARROWEST_COLUMN_EMS = 10
_FEW_LETTERS = 80
_LARGE_PICTURE = 0.3


class _Characters(list[Drawn]):
    """pdfplumber sorts a page's characters by `index`, which on a plain list takes quadratic time."""

    @cached_property
    def _places(self) -> dict[int, int]:
        return {id(character): place for place, character in enumerate(self)}

    def index(self, character: Drawn, *_: Any) -> int:
        return self._places[id(character)]


def lines_of(page: Page) -> list[PrintedLine] | None:
    """Return the page's lines and rows in reading order, or None if its text can only be read from its picture."""
    characters = dedupe_chars(_Characters(one for one in page.chars if not _is_watermark(one)))
    for one in characters:
        is_unmapped = one["text"].startswith("(cid:") or one["text"] == "\0"
        one["text"] = _UNMAPPED if is_unmapped else one["text"].translate(_LOOK_ALIKES)
        if one["upright"]:
            # Fonts state different depths, so only the baseline shows that Chinese and digits share a line.
            one["bottom"] += one["y0"] - one["matrix"][5] + _DEPTH_EMS * one["size"]
            one["top"] = one["bottom"] - one["size"]
    drawn = _text_lines(characters, as_drawn=True)
    if not _is_legible(characters, [line["text"] for line in drawn]):
        return None
    tables = []
    for number, table in enumerate(_tables(page), 1):
        if rows := _rows(page, table, [one for one in characters if _is_within(one, table.bbox)], number):
            tables.append(rows)
            characters = [one for one in characters if not _is_within(one, table.bbox)]
    lines = [_line(page, line) for line in _text_lines(characters, as_drawn=_has_columns(drawn))]
    for rows in tables:
        place = next((place for place, line in enumerate(lines) if line.height < rows[0].height), len(lines))
        lines[place:place] = rows
    return lines


def may_be_scan(page: Page, lines: Sequence[PrintedLine]) -> bool:
    """Whether the page may need OCR.

    A scanner may stamp a few words on its picture, and some programs draw letters as curves.
    """
    pictured = sum(image["width"] * image["height"] for image in page.images)
    is_sparse = sum(len(line.text) for line in lines) < _FEW_LETTERS
    is_drawn = len(page.curves) > _FEW_LETTERS or pictured > _LARGE_PICTURE * page.width * page.height
    return (is_sparse and is_drawn) or (not lines and bool(page.images or page.curves))


def _is_watermark(character: Drawn) -> bool:
    """A watermark is slanted, or else large and pale."""
    across, up = character["matrix"][:2]
    if 10 < math.degrees(math.atan2(up, across)) % 90 < 80:
        return True
    shades = character["non_stroking_color"] if character["size"] >= _SMALLEST_WATERMARK else ()
    return len(shades) in (1, 3) and all(isinstance(shade, float) and 0.5 < shade < 0.95 for shade in shades)


def _is_legible(characters: Sequence[Drawn], lines: Sequence[str]) -> bool:
    text = "".join(lines)
    # pdfminer calls a letter upright when it is upside down too, and such a line reads backwards.
    is_turned = sum(not one["upright"] or one["matrix"][0] < 0 for one in characters) > len(characters) / 2
    is_vertical = len(lines) > 20 and sum(len(line) == 1 for line in lines) > len(lines) * 0.8
    # A font that numbers its glyphs in order of use reads as the first marks of ASCII.
    is_numbered = len(re.findall(r"""[!"#$&'+]""", text)) > max(len(text) / 5, 5)
    # An unknown sign that opens a line is a bullet. Anywhere else it may be a figure.
    has_gaps = any(_UNMAPPED in line[1:] for line in lines)
    return not (is_turned or is_vertical or is_numbered or has_gaps or is_garbled(text))


def _text_lines(characters: list[Drawn], as_drawn: bool = False) -> list[Drawn]:
    if not characters:
        return []
    size = median_low(one["size"] for one in characters)
    text = chars_to_textmap(characters, use_text_flow=as_drawn, x_tolerance_ratio=_WORD_GAP_EMS, y_tolerance=size * 0.4)
    return text.extract_text_lines()


def _has_columns(lines: Sequence[Drawn]) -> bool:
    """Whether prose goes back up the page to start further right. Such a page is read in the order it was drawn."""
    long = [line for line in lines if line["x1"] - line["x0"] > _NARROWEST_COLUMN_EMS * line["chars"][0]["size"]]
    return any(line["bottom"] < last["top"] and line["x0"] > last["x1"] for last, line in pairwise(long))


def _line(page: Page, found: Drawn) -> PrintedLine:
    letters = found["chars"]
    size = round(median_low(one["size"] for one in letters), 1)
    cells, gaps, place = [""], [], 0
    for word in found["text"].split():
        if 0 < place < len(letters) and letters[place]["x0"] - letters[place - 1]["x1"] > _CELL_GAP_EMS * size:
            cells.append("")
            gaps.append((letters[place - 1]["x1"], letters[place]["x0"]))
        cells[-1] = f"{cells[-1]} {word}".lstrip()
        place += len(word)
    height = page.bbox[3] - found["bottom"]
    in_margin = not MARGIN < height / (page.height or 1) < 1 - MARGIN
    return PrintedLine(page.page_number, size, height, in_margin, list(map(_tidied, cells)), gaps)


def _tidied(text: str) -> str:
    """Justified Chinese has gaps between its characters, which are no spaces."""
    return _SPACED_HAN.sub(lambda run: run[0].replace(" ", ""), text).replace(_UNMAPPED, "•")


def _tables(page: Page) -> Iterator[Table]:
    # Shading is drawn behind each line of a cell, and would cut the cell into rows.
    ruled = page.filter(
        lambda one: (
            one["object_type"] in ("line", "rect", "curve")
            and (one["stroke"] or min(one["width"], one["height"]) <= _THICKEST_RULE)
        )
    )
    if len(ruled.edges) > _MOST_EDGES:
        return
    for table in ruled.find_tables():
        left, top, right, bottom = table.bbox
        rules = [one for one in ruled.horizontal_edges if top <= one["top"] <= bottom]
        # With no outer border, the outer columns are not among the cells. The gaps between words find them all.
        if not any(one["x0"] + 10 < left < one["x1"] + 2 or one["x0"] - 2 < right < one["x1"] - 10 for one in rules):
            yield table


def _is_within(character: Drawn, box: Sequence[float]) -> bool:
    across, down = _middle(character)
    return box[0] <= across < box[2] and box[1] <= down < box[3]


def _middle(character: Drawn) -> tuple[float, float]:
    return (character["x0"] + character["x1"]) / 2, (character["top"] + character["bottom"]) / 2


def _rows(page: Page, table: Table, characters: list[Drawn], number: int) -> list[PrintedLine]:
    """Return the rows, with a merged cell's text in each place that it covers. A mere frame has none."""
    lefts, tops = (sorted({cell[side] for cell in table.cells}) for side in (0, 1))
    owners: dict[tuple[int, int], Any] = {}
    for cell in table.cells:
        rows = [row for row, top in enumerate(tops) if cell[1] <= top < cell[3]]
        columns = [column for column, left in enumerate(lefts) if cell[0] <= left < cell[2]]
        owners |= dict.fromkeys(product(rows, columns), cell)
    held: dict[Any, list[Drawn]] = defaultdict(list)
    for one in characters:
        across, down = _middle(one)
        place = bisect(tops, down) - 1, bisect(lefts, across) - 1
        held[owners.setdefault(place, place)].append(one)
    texts = {cell: unwrapped(_tidied(line["text"]) for line in _text_lines(its)) for cell, its in held.items()}
    if len(lefts) < 2 or sum(map(bool, texts.values())) < 2:
        return []
    grid = [[texts.get(owners.get((row, column)), "") for column in range(len(lefts))] for row in range(len(tops))]
    size = round(median_low(one["size"] for one in characters), 1)
    return [
        PrintedLine(page.page_number, size, page.bbox[3] - top, False, cells, table=number)
        for top, cells in zip(tops, grid, strict=True)
    ]
