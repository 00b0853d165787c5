import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.source import defined

from mishu.language.folding import fold
from mishu.language.phrases import Phrasebook
from mishu.language.prefilter import ANY_TEXT, pieces_of, prefilter_of
from mishu.language.scan import Scan

BOOKS = defined(Phrasebook, "Phrasebook")
MESSAGES = Path(__file__).parents[2] / "training" / "roles" / "data"


def admits(regex, text):
    return not prefilter_of(regex, lambda _: ANY_TEXT).pieces.isdisjoint(pieces_of(text))


@pytest.mark.parametrize(
    ("regex", "fitting", "other"),
    [
        ("请假|休假", "想休假", "休息的假"),
        ("(?:帮我)?[查找]一下", "找一下", "帮我"),
        (r"days?\s+off", "day off", "off"),
        ("(?<!不)要(?=开会)", "要开会", "要"),
        ("[1-3]楼?", "2", "4楼"),
        (r"a{0,2}\?", "?", "aa"),
    ],
)
def test_a_text_without_what_a_match_needs_is_ruled_out(regex, fitting, other):
    assert admits(regex, fitting)
    assert not admits(regex, other)


@pytest.mark.parametrize("regex", ["假|", r"\w", "[^假]", "(?!假)", "(?i:A)", "(?:假)*", r"\x61", "[\ue000-\ue0ff]"])
def test_an_expression_that_needs_nothing_certain_lets_every_text_pass(regex):
    assert admits(regex, "")


ATOMS = st.sampled_from(["a", "b", "ab", "abca", "假", "[ab]", "[a-c]", "[^a]", r"\w", r"\.", ".", " ", "(?<=a)", "$"])
COUNTS = st.sampled_from(["", "?", "*", "+", "{2}", "{0,2}", "{,2}", "{1,2}?", "*+"])
EXPRESSIONS = st.recursive(
    ATOMS | st.builds("{}{}".format, st.sampled_from(["a", "bc", "[ab]", r"\."]), COUNTS),
    lambda inner: (
        st.builds("{}{}{}".format, inner, st.sampled_from(["", "|"]), inner)
        | st.builds("({}{}){}".format, st.sampled_from(["", "?:", "?=", "?!", "?>"]), inner, COUNTS)
    ),
    max_leaves=8,
)


@given(EXPRESSIONS, st.lists(st.text("abc假. ", max_size=6), min_size=10))
def test_no_match_is_ever_ruled_out(regex, texts):
    assert [text for text in texts if re.search(regex, text) and not admits(regex, text)] == []


@pytest.mark.parametrize("book", BOOKS, ids=BOOKS.get)
def test_a_scan_finds_just_what_the_whole_expression_finds(book):
    lines = [line for path in sorted(MESSAGES.glob("*.txt")) for line in path.read_text("utf-8").splitlines()]
    scans = [Scan.unmarked(re.sub(r".*\t|\[|\|\w+\]", "", line), book) for line in lines[::40]]
    for cue in book.sources:
        whole = [[(m.span(), m.groups()) for m in book.pattern(cue).finditer(scan.text)] for scan in scans]
        assert [[(m.span(), m.groups()) for m in scan.find_all(cue)] for scan in scans] == whole, cue


def test_a_cue_of_marks_is_found_once_they_are_made(tmp_path):
    (tmp_path / "zh.toml").write_text("either = ['{ROOM}|{PERSON}的']", "utf-8")
    scan = Scan.unmarked(fold("玉山"), Phrasebook(tmp_path))
    assert not scan.has("either")
    scan.mark(0, 2, "ROOM")
    assert scan.has("either")
