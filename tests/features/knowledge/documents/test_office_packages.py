"""Word and PowerPoint files in the format's other spellings."""

import io
import re
import zipfile

import docx
import pptx
import pytest

from mishu.features.minutes.transcripts.files import read_text

WORDS = "停車費每月 1500 元。"


def strict(name, part):
    usual = rb"http://schemas.openxmlformats.org/(\w+ml|officeDocument)/2006/"
    return name, re.sub(usual, rb"http://purl.oclc.org/ooxml/\1/", part)


def backslashes(name, part):
    return name.replace("/", "\\"), part


@pytest.fixture(params=[strict, backslashes])
def respelled(request):
    def respelled(file):
        file.save(usual := io.BytesIO())
        with zipfile.ZipFile(usual) as archive, zipfile.ZipFile(content := io.BytesIO(), "w") as copy:
            for name in archive.namelist():
                copy.writestr(*request.param(name, archive.read(name)))
        return content.getvalue()

    return respelled


def test_word(respelled, read, write):
    document = docx.Document()
    document.add_heading("停車辦法", 0)
    document.add_paragraph(WORDS)
    found = read("a.docx", content := respelled(document))
    assert (found.title, found.sections[0].text) == ("停車辦法", WORDS)
    assert read_text(write("b.docx", content)) == f"停車辦法\n{WORDS}"


def test_slides(respelled, read):
    deck = pptx.Presentation()
    deck.slides.add_slide(deck.slide_layouts[1]).placeholders[1].text = WORDS
    assert read("a.pptx", respelled(deck)).sections[0].text == WORDS
