"""Reads the lines in a picture with RapidOCR, whose models come in its package and load on first use."""

import cmath
import math
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path
from statistics import fmean, median
from typing import Any

import numpy as np
from PIL import Image

from mishu.features.knowledge.documents.reflow import MARGIN, PrintedLine, ems
from mishu.tables.faults import ImportFileError
from mishu.tables.messages import message

MAX_SCANNED_PAGES = 200
LONGEST_SIDE = 2000

_LEAST_PAGE_SCORE = 0.85
_LEAST_LINE_SCORE = 0.6
_HEADING_SCALE = 1.3
_NARROWEST_COLUMN_EMS = 12
_LONGEST_SHAPE = 2
_READING = threading.Lock()

_Found = tuple[str, float, list[complex]]
"""A stretch of text, with the engine's confidence and the corners of its box."""


@dataclass(frozen=True, slots=True)
class _TextBox:
    text: str
    left: float
    right: float
    middle: float
    height: float


def check_page_count(path: Path, count: int) -> None:
    if count > MAX_SCANNED_PAGES:
        raise ImportFileError(message("document-too-many-scans", path=str(path), limit=MAX_SCANNED_PAGES))


def page_count(picture: Image.Image) -> int:
    """Return how many pages the picture counts as. A long screenshot takes as long to read as several pages."""
    return math.ceil(max(picture.size) / _band_length(min(picture.size)))


def notes(path: Path, has_text: bool, seen: Sequence[int], unread: Sequence[int]) -> list[str]:
    """Name the pages that OCR read and those that it could not. A file with only the latter is refused."""
    if unread and not has_text:
        raise ImportFileError(message("document-illegible", path=str(path)))
    named = {"document-pages-by-ocr": seen, "document-pages-unread": unread}
    return [message(key, pages=", ".join(map(str, pages))) for key, pages in named.items() if pages]


def lines_in(picture: Image.Image, page: int, size: float) -> list[PrintedLine]:
    """Return the lines, scaled so that ordinary text has this size. There are none if the reading is doubtful."""
    boxes, height = _upright_boxes(picture)
    if not boxes:
        return []
    usual = median(box.height for box in boxes for _ in box.text)
    lines = []
    for row in (row for column in _columns(boxes) for row in _rows(column)):
        is_large = len(row) == 1 and row[0].height > usual * _HEADING_SCALE
        lines.append(
            PrintedLine(
                page,
                size * _HEADING_SCALE if is_large else size,
                (height - row[0].middle) * size / usual,
                not MARGIN < row[0].middle / height < 1 - MARGIN,
                [box.text for box in row],
                [(one.right - usual / 2, other.left + usual / 2) for one, other in pairwise(row)],
            )
        )
    return lines


@cache
def _engine() -> Any:
    import rapidocr

    # With the paths given, RapidOCR never tries to download a model.
    models = Path(rapidocr.__file__).parent / "models"
    paths = {f"{step}.model_path": str(models / f"PP-OCRv6_{step.lower()}_small.onnx") for step in ("Det", "Rec")}
    settings = {"Global.use_cls": False, "Global.text_score": 0.0, "Global.log_level": "critical"}
    return rapidocr.RapidOCR(params=paths | settings)


def _upright_boxes(picture: Image.Image) -> tuple[list[_TextBox], int]:
    """Turn the picture until it reads well, since pages are scanned sideways and upside down."""
    flat = _flattened(picture)
    for angle in (0, 90, 180, 270):
        turned = flat.rotate(angle, expand=True)
        if not (found := _found_in(turned)):
            break
        lengths = [max(abs(at[1] - at[0]), abs(at[3] - at[0])) for _, _, at in found]
        scores = [score * (len(text) < 3 or abs(at[1] - at[0]) > abs(at[3] - at[0])) for text, score, at in found]
        if fmean(scores, lengths) >= _LEAST_PAGE_SCORE:
            sure = [(text, at) for text, score, at in found if text and score >= _LEAST_LINE_SCORE]
            return _levelled(sure) if sure else [], turned.height
    return [], 0


def _flattened(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I;16"):
        # Pillow would clip these shades to white, where they need scaling.
        picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    # Transparent parts would turn black, like the text.
    return Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA")).convert("RGB")


def _found_in(picture: Image.Image) -> list[_Found]:
    """Read a long screenshot in bands, since the engine would shrink it whole until its letters blur."""
    band = _band_length(picture.width)
    # Bands overlap, so what stands near the cut edge of one is left to its neighbour.
    edge = band // 20
    found: list[_Found] = []
    for top in range(0, max(picture.height - 3 * edge, 1), band - 3 * edge):
        bottom = min(top + band, picture.height)
        with _READING:
            result = _engine()(picture.crop((0, top, picture.width, bottom)))
        if not getattr(result, "txts", None):
            continue
        known = [at for _, _, at in found if at[2].imag > top]
        for text, score, corners in zip(result.txts, result.scores, result.boxes, strict=True):
            at = [complex(across, top + down) for across, down in corners]
            middle = sum(at) / 4
            is_cut = (top and middle.imag < top + edge) or bottom - edge < middle.imag < bottom < picture.height
            if not is_cut and not any(_is_within(middle, box) for box in known):
                found.append((text.strip(), score, at))
    return found


def _band_length(width: int) -> int:
    return max(LONGEST_SIDE, width * _LONGEST_SHAPE)


def _is_within(point: complex, box: list[complex]) -> bool:
    return box[0].real < point.real < box[2].real and box[0].imag < point.imag < box[2].imag


def _levelled(found: Sequence[tuple[str, list[complex]]]) -> list[_TextBox]:
    """Undo the page's tilt. Each box has its corners clockwise from the top left."""
    tilt = median(cmath.phase(at[1] - at[0]) for text, at in found for _ in text)
    boxes = []
    for text, corners in found:
        at = [corner * cmath.rect(1, -tilt) for corner in corners]
        # A slanted line is a watermark or a stamp.
        if len(text) < 3 or abs(cmath.phase(at[1] - at[0])) < 0.2:
            boxes.append(_TextBox(text, at[0].real, at[1].real, sum(at).imag / 4, abs(at[3] - at[0])))
    return boxes


def _columns(boxes: list[_TextBox]) -> list[list[_TextBox]]:
    """Part a page that has two columns of prose. What spans both goes with the first."""
    middle = (min(box.left for box in boxes) + max(box.right for box in boxes)) / 2
    long = [box for box in boxes if ems(box.text) >= _NARROWEST_COLUMN_EMS]
    left, right = sum(box.right < middle for box in long), sum(box.left > middle for box in long)
    if min(left, right) < max(3, len(boxes) / 4):
        return [boxes]
    return [[box for box in boxes if box.left <= middle], [box for box in boxes if box.left > middle]]


def _rows(boxes: list[_TextBox]) -> list[list[_TextBox]]:
    rows: list[list[_TextBox]] = []
    for box in sorted(boxes, key=lambda box: box.middle):
        if rows and box.middle - rows[-1][0].middle < box.height / 2:
            rows[-1].append(box)
        else:
            rows.append([box])
    return [sorted(row, key=lambda box: box.left) for row in rows]
