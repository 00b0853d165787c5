"""Statements, the unit that answers: a sentence, a table's row or a turn of talk, with the words that govern it."""

import re
from typing import NamedTuple

from mishu.language.scan import Stretch
from mishu.search.passages import Passage, sentences, size

LONGEST_STATEMENT = 130
"""In Chinese characters."""

NOTE = "→ "
"""Opens a line of a meeting's talk that nobody said, and that tells what the minutes make of the turn above."""

_LONGEST_LEAD = 70
_ROW = re.compile(r"\S[^\n]*")
_ITEM = re.compile(r"[-*•] |[(（]?(?:\d{1,2}|[一二三四五六七八九十]{1,3}|[a-z])[、.)）](?!\d)")
_QUESTION = re.compile(r"\W*(?:[問问]題?|Q)\d*\s*[:：.]|.*[?？]\W*$")
_EXCEPTION = re.compile(r"但|惟|不[過过]|(?:But|However|Except|Otherwise)\b")
_LEANS_BACK = re.compile(r"其[^他餘余]|[該该此逾這这他她它]|超[過过]|前[項项]|未[滿满]|(?:It|They|This|These|That)\b")
_NUMBERED = re.compile(r"第[\s\d一二三四五六七八九十百之-]+[條条][\s之\d]*|[\d. ]+")
_MARKUP = re.compile(r"\*\*|`+|^\s{0,400}+> ?|!?\[([^\]\n]{0,400}+)\]\(([^)\s]{0,2000}+)\)", re.MULTILINE)


class Statement(NamedTuple):
    stretch: Stretch
    lead: int | None = None
    """The statement that it depends on: the opening of its list, its question, or the rule that it qualifies."""
    is_exception: bool = False
    is_question: bool = False
    is_note: bool = False


def statements(passage: Passage) -> list[Statement]:
    """Split a passage. Stored vectors follow this order, so raise `vectors.FORMAT` when it changes."""
    text = passage.text
    if passage.is_talk:
        return _turns(text)
    if passage.kind == "minutes" and size(text) <= LONGEST_STATEMENT:
        return [Statement(Stretch(0, len(text)))]
    if passage.table_head:
        return [Statement(Stretch(*row.span())) for row in _ROW.finditer(text)]
    found: list[Statement] = []
    opening = question = None
    for number, (start, end) in enumerate(sentences(text, LONGEST_STATEMENT * (1 + text.isascii()))):
        sentence, starts_line = text[start:end], text[start - 1 : start] in ("", "\n")
        is_item, is_question = bool(_ITEM.match(sentence)), bool(_QUESTION.match(sentence))
        is_exception = bool(number and _EXCEPTION.match(sentence))
        opening = opening if is_item or not starts_line else None
        is_cut = bool(found) and text[found[-1].stretch.end - 1] in "，；,;"
        if is_exception or (number and not starts_line and (is_cut or _LEANS_BACK.match(sentence))):
            lead: int | None = number - 1
        else:
            lead = None if is_question else question if opening is None else opening
        found.append(Statement(Stretch(start, end), lead, is_exception, is_question))
        opening = number if sentence.endswith(("：", ":")) else opening
        question = number if is_question else question
    return found


def _turns(text: str) -> list[Statement]:
    """Each turn leans on the one before it."""
    found: list[Statement] = []
    last = None
    for row in _ROW.finditer(text):
        is_note = row[0].startswith(NOTE)
        found.append(Statement(Stretch(*row.span()), None if is_note else last, is_note=is_note))
        last = last if is_note else len(found) - 1
    return found


def statement_texts(passage: Passage) -> list[str]:
    """Each statement as the encoders read it, after the end of its lead."""
    found = statements(passage)
    own = [readable(passage, passage.text[slice(*each.stretch)]).replace("\n", " ") for each in found]
    longest = _LONGEST_LEAD * (1 + passage.text.isascii())
    return [
        text if each.lead is None else f"{own[each.lead][-longest:]} {text}"
        for each, text in zip(found, own, strict=True)
    ]


def labels(passage: Passage) -> list[str]:
    """The title, and the nearest heading that is more than a clause's number."""
    return [passage.title, *[each for each in passage.headings if not _NUMBERED.fullmatch(each)][-1:]]


def readable(passage: Passage, quoted: str) -> str:
    """Remove Markdown's marks, and put each cell of a table under the name of its column."""
    plain = _MARKUP.sub(lambda mark: f"{mark[1]} {mark[2]}" if mark[2] else "", quoted)
    if not passage.table_head:
        return re.sub(r"\n\s*\n", "\n", plain)
    names = _cells(_MARKUP.sub("", passage.table_head))
    colon, comma = (": ", "; ") if passage.table_head.isascii() else ("：", "；")
    return "\n".join(
        comma.join(f"{name}{colon}{cell}" if name else cell for name, cell in zip(names, cells, strict=True) if cell)
        if len(cells := _cells(row)) == len(names)
        else row
        for row in plain.splitlines()
    )


def _cells(row: str) -> list[str]:
    return [cell.strip() for cell in re.split(r"(?<!\\)\|", row.strip().removeprefix("|").removesuffix("|"))]
