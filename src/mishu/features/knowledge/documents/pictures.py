"""Reads a photograph, a screenshot or a scanner's TIFF."""

import io
from dataclasses import replace
from pathlib import Path

from PIL import Image, ImageOps

from mishu.features.knowledge.documents import ocr
from mishu.features.knowledge.documents.layout import blocks_of, body_size
from mishu.features.knowledge.documents.outline import Outline
from mishu.features.knowledge.documents.reflow import PrintedLine, ems
from mishu.tables.faults import ImportFileError
from mishu.tables.messages import message

MAX_MEGAPIXELS = 80

_FORMATS = ("PNG", "JPEG", "TIFF", "WEBP", "BMP", "GIF")
# A logo's few letters make no document.
_LEAST_EMS = 8


def read_picture(path: Path, content: bytes) -> Outline:
    pages = picture_lines(path, content)
    blocks = blocks_of([line for lines in pages.values() for line in lines], len(pages))
    if len(pages) == 1:
        blocks = [replace(block, page=None) for block in blocks]
    seen, unread = ([number for number, lines in pages.items() if bool(lines) == was] for was in (True, False))
    return Outline(blocks, notes=ocr.notes(path, bool(blocks), seen, unread))


def picture_lines(path: Path, content: bytes) -> dict[int, list[PrintedLine]]:
    """Return the lines of each page, by its number."""
    pages = {}
    with Image.open(io.BytesIO(content), formats=_FORMATS) as picture:
        count = getattr(picture, "n_frames", 1) if picture.format == "TIFF" else 1
        ocr.check_page_count(path, count)
        for number in range(1, count + 1):
            picture.seek(number - 1)
            if picture.width * picture.height > MAX_MEGAPIXELS * 10**6:
                raise ImportFileError(message("document-picture-too-large", path=str(path), limit=MAX_MEGAPIXELS))
            count += ocr.page_count(picture) - 1
            ocr.check_page_count(path, count)
            lines = ocr.lines_in(ImageOps.exif_transpose(picture), number, body_size([]))
            pages[number] = lines if sum(ems(line.text) for line in lines) >= _LEAST_EMS else []
    return pages
