"""Scans and pictures, read by the real OCR models."""

import io
import os
import socket
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from PIL import Image

from mishu.company.sources import Audience
from mishu.features.knowledge.documents import ocr
from mishu.features.knowledge.documents.reader import read_document
from mishu.tables.faults import ImportFileError

FILES = Path(__file__).parent / "files"
NOTICE = Image.open(FILES / "notice.png").convert("RGB")
BLANK = Image.new("RGB", (40, 40), "white")
WORDS = (
    "停車證請向總務課申請，每年換發一次。\n車種：機車，月費：300元，押金：500元\n車種：汽車，月費：1500元，押金：2000元"
)


def saved(picture, kind, **options):
    content = io.BytesIO()
    picture.save(content, kind, **options)
    return content.getvalue()


def test_a_tilted_photograph_is_read_without_the_network(read, monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("OCR opened a connection"))
    ocr._engine.cache_clear()
    document = read("a.jpg", saved(NOTICE.rotate(3, Image.Resampling.BICUBIC, fillcolor="white"), "JPEG"))
    assert (document.title, [section.text for section in document.sections]) == ("停車管理辦法", [WORDS])
    assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"


def test_a_page_scanned_sideways_is_read(read):
    assert read("a.png", saved(NOTICE.rotate(-90, expand=True), "PNG")).sections[0].text == WORDS


def test_only_the_scanned_pages_of_a_pdf_go_to_ocr_and_the_notes_name_them(write, monkeypatch):
    monkeypatch.setattr(ocr, "LONGEST_SIDE", 760)
    mixed, content = pypdfium2.PdfDocument(FILES / "overprinted-bold.pdf"), io.BytesIO()
    mixed.import_pages(pypdfium2.PdfDocument(saved(NOTICE, "PDF", save_all=True, append_images=[BLANK])))
    mixed.save(content)
    document, notes = read_document(write("a.pdf", content.getvalue()), Audience())
    assert [(section.page, section.text) for section in document.sections][1:] == [(2, WORDS)]
    assert [note[:19] for note in notes] == ["Page 2 was read by ", "Page 3 has no text "]


def test_a_picture_with_no_text_is_refused_by_name_but_is_no_fault_in_a_folder(mishu, write, audiences):
    picture = write("docs/wall.png", saved(BLANK, "PNG"))
    assert "wall.png holds no text that can be read" in mishu("import", "documents", picture, fails=True)
    assert "wall.png" in mishu("import", "documents", write("docs/a.md", "x").parent)
    assert list(audiences()) == ["a"]


def test_too_many_scanned_pages_are_refused_before_any_is_read(read, monkeypatch):
    monkeypatch.setattr(ocr, "MAX_SCANNED_PAGES", 1)
    monkeypatch.setattr(ocr, "lines_in", lambda *_: pytest.fail("a page was read"))
    for kind in ("PDF", "TIFF"):
        with pytest.raises(ImportFileError, match="limit of 1 scanned"):
            read(f"a.{kind}", saved(BLANK, kind, save_all=True, append_images=[BLANK]))
    with pytest.raises(ImportFileError, match="limit of 1 scanned"):
        read("a.png", saved(BLANK.resize((40, 3000)), "PNG"))


def test_a_scan_with_sixteen_bits_a_shade_is_read(read):
    shades = np.asarray(NOTICE.convert("L")).astype(np.uint16) * 220 + 3000
    assert read("a.tif", saved(Image.fromarray(shades), "TIFF")).sections[0].text == WORDS


def test_a_long_screenshot_keeps_each_line_once(read):
    screenshot = Image.new("RGB", (NOTICE.width, 7000), "white")
    # The first band ends within the second notice.
    for top in (0, 1850 - NOTICE.height // 2, 7000 - NOTICE.height):
        screenshot.paste(NOTICE, (0, top))
    text = "".join(section.text for section in read("a.png", saved(screenshot, "PNG")).sections)
    assert [text.count(words) for words in ("每年換發一次", "1500元")] == [3, 3]


def test_a_typed_page_that_is_upside_down_is_not_read_backwards(read, monkeypatch):
    monkeypatch.setattr(ocr, "LONGEST_SIDE", 1200)
    turned, content = pypdfium2.PdfDocument(FILES / "prose-read-as-table.pdf"), io.BytesIO()
    turned[0].set_rotation(180)
    turned.save(content)
    assert "每迟到一次扣款" in "".join(section.text for section in read("a.pdf", content.getvalue()).sections)
