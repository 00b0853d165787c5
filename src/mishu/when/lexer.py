"""Text to tokens.

The folded text is cut into atoms (a run of letters, a run of digits, or one other character), and the longest run of
atoms that is a word becomes a token. Spaces only separate atoms, so they may stand anywhere.
"""

import re

from mishu.when.numerals import DIGITS, LONGEST, NUMERALS, chinese_number
from mishu.when.tree import Moment, Weekday
from mishu.when.vocabulary.chinese import AFTER_A_COUNT
from mishu.when.vocabulary.lexicon import Lexicon, ends_with, lexicon, starts_with
from mishu.when.vocabulary.tags import Tag

_ATOM = re.compile(r"[0-9]+(?:(?:st|nd|rd|th)(?![a-z]))?|[a-z]+|\S")
_SHORT_WEEKDAYS = "一二三四五六日"
_NO_WEEKDAYS = ("一整", "一早", "一大早")
_NO_TAGS: dict[Tag, int] = {}

Atom = tuple[str, int, int]


class Token:
    __slots__ = ("chinese", "digits", "end", "pieces", "start", "tags", "text")

    def __init__(self, text: str, start: int, end: int, tags: dict[Tag, int] = _NO_TAGS, pieces: Moment = ()) -> None:
        self.text = text
        self.start = start
        self.end = end
        self.tags = tags
        self.pieces = pieces
        self.chinese = text >= "\u3400"
        self.digits = len(text) if text.isdigit() and text.isascii() else 0  # how many it is written in


def tokenize(text: str, folded: str) -> list[Token]:
    known = lexicon()
    atoms = [(match.group(), *match.span()) for match in _ATOM.finditer(folded)]
    tokens: list[Token] = []
    at = 0
    while at < len(atoms):
        atom = atoms[at]
        if atom[0] not in known.starts and atom[0] not in NUMERALS and not atom[0][0].isdigit():
            tokens.append(Token(*atom))
            at += 1
            continue
        token, at = (
            _short_weekday(atoms, at, tokens, folded)
            or _word(atoms, at, known, text, folded)
            or _number(atoms, at, known)
            or (Token(*atoms[at]), at + 1)
        )
        tokens.append(token)
    return _without_hesitations(tokens)


def _without_hesitations(tokens: list[Token]) -> list[Token]:
    """後天那個早上 and "at uh three" are one time each. Between two numbers, a hesitation still parts them."""
    for token in tokens:
        if "hesitation" in token.tags:
            break
    else:
        return tokens
    kept: list[Token] = []
    for token, following in zip(tokens, [*tokens[1:], None], strict=False):
        parts_numbers = kept and "number" in kept[-1].tags and following and "number" in following.tags
        if "hesitation" not in token.tags or parts_numbers:
            kept.append(token)
    return kept


def _word(atoms: list[Atom], at: int, known: Lexicon, text: str, folded: str) -> tuple[Token, int] | None:
    key, start, _ = atoms[at]
    keys = [key]
    while key in known.prefixes and at + len(keys) < len(atoms):
        key = f"{key} {atoms[at + len(keys)][0]}"
        keys.append(key)
    for size in range(len(keys), 0, -1):
        key = keys[size - 1]
        if (word := known.words.get(key)) is None:
            continue
        end = atoms[at + size - 1][2]
        if word.not_before and any(starts_with(pattern, folded, end) for pattern in word.not_before):
            continue
        if word.not_after and any(ends_with(pattern, folded, start) for pattern in word.not_after):
            continue
        pieces = word.pieces
        if key in known.in_traditional and text[start:end] != folded[start:end]:
            pieces = (known.in_traditional[key],)
        return Token(folded[start:end], start, end, word.tags, pieces), at + size
    return None


def _number(atoms: list[Atom], at: int, known: Lexicon) -> tuple[Token, int] | None:
    text, start, end = atoms[at]
    if text in NUMERALS:
        return _chinese_number(atoms, at)
    if not "0" <= text[0] <= "9" or len(text) > LONGEST or _is_in_code(atoms, at, known):
        return None
    tags: dict[Tag, int] = {"number": int(text)} if text.isdigit() else {"ordinal": int(text[:-2])}
    return Token(text, start, end, tags), at + 1


def _is_in_code(atoms: list[Atom], at: int, known: Lexicon) -> bool:
    """Whether digits touch a letter or two that mean nothing here, as in E003, v4 and 5G."""
    _, start, end = atoms[at]
    for text, other_start, other_end in atoms[max(0, at - 1) : at + 2]:
        touches = other_end == start or other_start == end
        if touches and len(text) < 3 and "a" <= text[0] <= "z":
            is_word = (text in known.words or text == "s") and not (other_end == start and text in ("a", "d", "p", "s"))
            if not is_word:
                return True
    return False


def _chinese_number(atoms: list[Atom], at: int) -> tuple[Token, int]:
    stop = at + 1
    while stop < len(atoms) and atoms[stop][0] in NUMERALS and atoms[stop][1] == atoms[stop - 1][2]:
        stop += 1
    # The count in 三點半到五點兩小時 or 二十一一天 starts a number of its own.
    run = "".join(atom[0] for atom in atoms[at:stop])
    if len(run) > 2 and run[-1] in "一两" and run[-2] in DIGITS and "十" in run:
        run, stop = run[:-1], stop - 1
    value = chinese_number(run) if len(run) <= LONGEST else None
    return Token(run, atoms[at][1], atoms[stop - 1][2], _NO_TAGS if value is None else {"number": value}), stop


def _short_weekday(atoms: list[Atom], at: int, tokens: list[Token], folded: str) -> tuple[Token, int] | None:
    """A weekday that drops its 週: the 五 of 週四五, 週一到五 and 12/25(五)."""
    text, start, end = atoms[at]
    if text not in _SHORT_WEEKDAYS or not tokens or folded.startswith(_NO_WEEKDAYS, start):
        return None
    number = _SHORT_WEEKDAYS.index(text)
    before = tokens[-1]
    if "open" in before.tags:
        fits = folded[end : end + 1] in (")", "]", "】") and len(tokens) > 1 and _ends_a_date(tokens[-2])
    else:
        joined = len(tokens) > 1 and ("to" in before.tags or "and" in before.tags or "comma" in before.tags)
        other = tokens[-2] if joined else before
        weekday = other.pieces[0] if other.pieces and other.chinese else None
        fits = (
            isinstance(weekday, Weekday)
            and (joined or number > weekday.number)
            and not starts_with(AFTER_A_COUNT, folded, end)
            and not (text == "日" and starts_with(AFTER_A_COUNT, folded, start))
        )
    return (Token(text, start, end, _NO_TAGS, (Weekday(number),)), at + 1) if fits else None


def _ends_a_date(token: Token) -> bool:
    return bool(token.digits or token.pieces) or "day_mark" in token.tags
