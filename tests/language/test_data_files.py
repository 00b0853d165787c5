import re
from pathlib import Path

import pytest
from fluent.runtime import FluentBundle, FluentResource
from fluent.syntax import ast, parse
from support.source import defined

import mishu
from mishu.language.catalogue import Wording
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


@pytest.mark.parametrize("folder", CATALOGUES, ids=name)
def test_each_message_is_worded_as_fluent_words_it_from_the_whole_file(folder):
    for locale in LOCALES:
        text = (folder / f"{locale}.ftl").read_text("utf-8")
        bundle, say = FluentBundle([locale], use_isolating=False), Wording(folder, locale)
        bundle.add_resource(resource := FluentResource(text))
        for entry in resource.body:
            if isinstance(entry, ast.Message):
                value = 2 if "NUMBER(" in text else "{甲}"
                arguments = dict.fromkeys(re.findall(r"\$([\w-]+)", text), value)
                expected, _ = bundle.format_pattern(bundle.get_message(entry.id.name).value, arguments)
                assert say(entry.id.name, **arguments) == expected


BOOKS = defined(Phrasebook, "Phrasebook")


@pytest.mark.parametrize("book", BOOKS, ids=BOOKS.get)
def test_every_cue_compiles_and_is_written_folded(book):
    for cue in book.sources:
        characters = "".join(re.findall(r"[^\x00-\x7f\ue000-\ue0ff]", book.pattern(cue).pattern))
        assert fold(characters) == characters, cue


def test_people_are_addressed_in_one_way():
    worded = [*SOURCE.rglob("*.ftl"), *SOURCE.glob("dialogue/personas/*"), *SOURCE.glob("web/guide/*")]
    assert [str(path.relative_to(SOURCE)) for path in worded if "您" in path.read_text("utf-8")] == []
