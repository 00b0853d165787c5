"""Formatting that changes what a document says: struck-out words, raised digits and merged cells."""

import io

import docx
import openpyxl
import pptx
import pytest
from openpyxl.styles import Font


def saved(file):
    file.save(content := io.BytesIO())
    return content.getvalue()


def lines(document):
    return [line for section in document.sections for line in section.text.splitlines()]


def workbook(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book


@pytest.mark.parametrize(
    "old", ["<s>2800</s>", "<strike>2800</strike>", '<span style="text-decoration: line-through">2800</span>']
)
def test_a_page(read, old):
    assert lines(read("a.html", f"<p>住宿上限{old}3200<sup>1</sup>元。")) == ["住宿上限3200¹元。"]


@pytest.mark.parametrize("line", ["strike", "double_strike"])
def test_word(read, line):
    word = docx.Document()
    paragraph = word.add_paragraph("住宿上限")
    setattr(paragraph.add_run("2800").font, line, True)
    setattr(paragraph.add_run("3200").font, line, False)
    paragraph.add_run("1").font.superscript = True
    paragraph.add_run("元。")
    assert lines(read("a.docx", saved(word))) == ["住宿上限3200¹元。"]


def test_slides(read):
    deck = pptx.Presentation()
    paragraph = deck.slides.add_slide(deck.slide_layouts[1]).placeholders[1].text_frame.paragraphs[0]
    for text, strike in ("住宿上限", "noStrike"), ("2800", "sngStrike"), ("3200元。", None):
        run = paragraph.add_run()
        run.text = text
        if strike:
            run.font._element.set("strike", strike)
    assert lines(read("a.pptx", saved(deck))) == ["住宿上限3200元。"]


def test_a_struck_out_row_of_a_sheet(read):
    book = workbook(["地區", "上限"], ["台北", 2800], ["台北", 3200], ["台中", 2600])
    for cell in book.active[2]:
        cell.font = Font(strike=True)
    assert lines(read("a.xlsx", saved(book))) == ["地區：台北，上限：3200", "地區：台中，上限：2600"]


def test_a_cell_that_is_merged_across_counts_for_each_column(read):
    book = workbook(["住宿費率"], ["地區", "平日", "假日"], ["台北", 3200, 3600], ["台中", 2600])
    book.active.merge_cells("A1:C1")
    book.active.merge_cells("B4:C4")
    assert lines(read("a.xlsx", saved(book))) == [
        "住宿費率",
        "地區：台北，平日：3200，假日：3600",
        "地區：台中，平日：2600，假日：2600",
    ]


def test_columns_that_are_merged_in_every_row_are_one(read):
    book = workbook(["地區", None, "上限"], ["台北", None, 3200], ["台中", None, 2600])
    for row in 1, 2, 3:
        book.active.merge_cells(f"A{row}:B{row}")
    assert lines(read("a.xlsx", saved(book))) == ["地區：台北，上限：3200", "地區：台中，上限：2600"]
