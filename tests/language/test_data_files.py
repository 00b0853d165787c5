import re
from pathlib import Path

import pytest
from fluent.syntax import ast, parse
from support.source import defined

import mishu
from mishu.language.folding import fold
from mishu.language.locale import LOCALES
from mishu.language.phrases import Phrasebook

SOURCE = Path(mishu.__file__).parent
CATALOGUES = sorted({path.parent for path in SOURCE.rglob("*.ftl")})


def name(folder):
    return folder.parent.name


@pytest.mark.parametrize("folder", CATALOGUES, ids=name)
def test_every_locale_has_the_same_messages(folder):
    entries = [parse((folder / f"{locale}.ftl").read_text("utf-8")).body for locale in LOCALES]
    assert not [entry for body in entries for entry in body if isinstance(entry, ast.Junk)]
    keys = [sorted(entry.id.name for entry in body if isinstance(entry, ast.Message)) for body in entries]
    assert keys[0] == keys[1] == keys[2] == sorted(set(keys[0]))
    names = [set(re.findall(r"\$\w+", (folder / f"{locale}.ftl").read_text("utf-8"))) for locale in LOCALES]
    assert names[0] == names[1] <= names[2]


BOOKS = defined(Phrasebook, "Phrasebook")


@pytest.mark.parametrize("book", BOOKS, ids=BOOKS.get)
def test_every_cue_compiles_and_is_written_folded(book):
    for cue in book.sources:
        characters = "".join(re.findall(r"[^\x00-\x7f\ue000-\ue0ff]", book.pattern(cue).pattern))
        assert fold(characters) == characters, cue


def test_people_are_addressed_in_one_way():
    worded = [*SOURCE.rglob("*.ftl"), *SOURCE.glob("dialogue/personas/*"), *SOURCE.glob("web/guide/*")]
    assert [str(path.relative_to(SOURCE)) for path in worded if "您" in path.read_text("utf-8")] == []
