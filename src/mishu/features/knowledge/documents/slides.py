"""Reads what a PowerPoint file shows its audience, without hidden slides, struck-out text and the speaker's notes."""

import io
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from pptx import Presentation
from pptx.enum.shapes import PP_PLACEHOLDER
from pptx.shapes.group import GroupShape
from pptx.shapes.picture import Picture

from mishu.company.sources import Section
from mishu.features.knowledge.documents import ocr
from mishu.features.knowledge.documents.layout import blocks_of
from mishu.features.knowledge.documents.outline import Outline
from mishu.features.knowledge.documents.pictures import picture_lines
from mishu.features.knowledge.documents.reflow import unwrapped
from mishu.features.knowledge.documents.tables import table_lines
from mishu.files.office import usual_package
from mishu.tables.files import check_unpacked_size

MAX_UNPACKED_MB = 200

_FURNITURE = (PP_PLACEHOLDER.SLIDE_NUMBER, PP_PLACEHOLDER.FOOTER, PP_PLACEHOLDER.DATE)
_PICTURES = ("image/png", "image/jpeg", "image/tiff", "image/bmp", "image/gif")
_LARGE_PICTURE = 0.3


def read_slides(path: Path, content: bytes) -> Outline:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        check_unpacked_size(path, archive.infolist(), MAX_UNPACKED_MB)
    deck = Presentation(usual_package(content))
    shown = {number: one for number, one in enumerate(deck.slides, 1) if one.element.get("show") not in ("0", "false")}
    area = (deck.slide_width or 0) * (deck.slide_height or 0)
    pictures = {number: list(_large_pictures(slide, area)) for number, slide in shown.items()}
    ocr.check_page_count(path, sum(map(len, pictures.values())))
    title, sections, seen = "", [], []
    for number, slide in shown.items():
        for run in slide.element.xpath(".//a:r[a:rPr/@strike != 'noStrike']"):
            run.getparent().remove(run)
        top = slide.shapes.title
        heading = unwrapped(top.text_frame.text.splitlines()) if top is not None else ""
        if number == 1 and top is not None and top.placeholder_format.type == PP_PLACEHOLDER.CENTER_TITLE:
            title = heading
        lines = list(_lines(shape for shape in slide.shapes if shape != top))
        pictured = [
            block.text
            for picture in pictures[number]
            for block in blocks_of(picture_lines(path, picture).get(1, []), 1)
        ]
        seen += [number] if pictured else []
        text = "\n".join(filter(str.strip, lines + pictured))
        sections.append(Section(text or heading, (heading,) if text and heading not in ("", title) else (), number))
    return Outline(sections, title, notes=ocr.notes(path, True, seen, []))


def _large_pictures(slide: Any, area: int) -> Iterator[bytes]:
    for shape in slide.shapes:
        is_large = isinstance(shape, Picture) and (shape.width or 0) * (shape.height or 0) > _LARGE_PICTURE * area
        # A linked picture is not in the file.
        part = slide.part.related_part(shape.element.blip_rId) if is_large and shape.element.blip_rId else None
        if part and part.content_type in _PICTURES:
            yield part.blob


def _lines(shapes: Iterable[Any]) -> Iterator[str]:
    for shape in _in_reading_order(shapes):
        is_hidden = shape.element.xpath("*/p:cNvPr[@hidden='1' or @hidden='true']")
        if is_hidden or (shape.is_placeholder and shape.placeholder_format.type in _FURNITURE):
            continue
        if isinstance(shape, GroupShape):
            yield from _lines(shape.shapes)
        elif shape.has_text_frame:
            yield from ("  " * one.level + unwrapped(one.text.splitlines()) for one in shape.text_frame.paragraphs)
        elif getattr(shape, "has_table", False):
            yield from table_lines(_cells(shape.table), shape.table.first_row)


def _in_reading_order(shapes: Iterable[Any]) -> Iterator[Any]:
    """Read bands from the top, and each band from the left. The file has the order in which they were drawn."""
    bands: list[list[Any]] = []
    for shape in sorted(shapes, key=lambda shape: shape.top or 0):
        if bands and (shape.top or 0) < (bands[-1][0].top or 0) + min(bands[-1][0].height or 0, shape.height or 0) / 2:
            bands[-1].append(shape)
        else:
            bands.append([shape])
    return (shape for band in bands for shape in sorted(band, key=lambda shape: shape.left or 0))


def _cells(table: Any) -> list[list[str]]:
    grid = [[unwrapped(cell.text.splitlines()) for cell in row.cells] for row in table.rows]
    for top, row in enumerate(table.rows):
        for left, cell in enumerate(row.cells):
            for covered in grid[top : top + cell.span_height] if cell.is_merge_origin else []:
                places = slice(left, left + cell.span_width)
                covered[places] = [grid[top][left]] * len(covered[places])
    return grid
