"""Works out from a regular expression a few short pieces of text, one of which every match needs.

Parsers look for hundreds of cues in a message that holds only a few. Comparing two sets rules most of them out, far
sooner than a search could, and without compiling them.
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from operator import add
from typing import NamedTuple

LONGEST_PIECE = 3
_LARGEST_SET = 200
_REMEMBERED_ATOMS = 1024
_TOKEN = re.compile(
    r"""(?:
        (?P<letters>(?:[^\\\[(){}|.^$*+?\s](?![*+?]|\{[\d,]))+|[^\\\[(){}|.^$*+?\s])
        | \{(?P<cue>[A-Za-z][A-Za-z_]*)\}
        | \[(?P<set>\^?\]?(?:\\.|[^\]\\])*)\]
        | (?P<open>\((?:\?(?:[:>=]|<=|P<\w+>))?(?!\?))
        | (?P<other_open>\(\?(?:<?!|P=))
        | (?P<close>\))
        | (?P<bar>\|)
        | \\(?P<escaped>[^\w\s])
        | \\(?:x\w{2}|u\w{4}|U\w{8}|\d+|\w) | [.^$\s]
        | (?P<unknown>.)
    )
    (?:(?P<optional>[*?]|\{0?(?:,\d*)?\})[?+]?|(?:\+|\{\d+(?:,\d*)?\})[?+]?)?""",
    re.VERBOSE | re.DOTALL,
)
_PLAIN_SET = re.compile(r"[^^\\\s][^\\\s]*")
_RANGE = re.compile("(.)-(.)")
_PRIVATE_USE = re.compile("[\ue000-\uf8ff]")


class Prefilter(NamedTuple):
    pieces: frozenset[str]
    """A text can match only if it holds one of them. Each is a mark, or has neither a mark nor a space."""
    chance: float
    """A guess at how often a message passes, for choosing between two that would both do."""


ANY_TEXT = Prefilter(frozenset({""}), float("inf"))


def pieces_of(text: str) -> set[str]:
    pairs = list(map(add, text, text[1:]))
    return {"", *text, *pairs, *map(add, pairs, text[2:])}


def for_mark(mark: str) -> Prefilter:
    return Prefilter(frozenset(mark), 0.1)


def either(filters: list[Prefilter]) -> Prefilter:
    if len(filters) == 1:
        return filters[0]
    if ANY_TEXT in filters:
        return ANY_TEXT
    return Prefilter(frozenset[str]().union(*(each.pieces for each in filters)), sum(each.chance for each in filters))


def prefilter_of(regex: str, of_cue: Callable[[str], Prefilter]) -> Prefilter:
    """Return the filter of an expression, in which `{cue}` stands for another. Unknown syntax lets every text pass."""
    try:
        return _of_group(_TOKEN.finditer(regex), of_cue)
    except _UnknownSyntaxError:
        return ANY_TEXT


class _UnknownSyntaxError(Exception):
    pass


def _of_group(tokens: Iterator[re.Match[str]], of_cue: Callable[[str], Prefilter]) -> Prefilter:
    """Read up to the group's end. A match needs every part of one branch, so the rarest part stands for the branch."""
    branches = [ANY_TEXT]
    for token in tokens:
        if token["bar"]:
            branches.append(ANY_TEXT)
        elif token["close"]:
            return ANY_TEXT if token["optional"] else either(branches)
        elif token["unknown"]:
            raise _UnknownSyntaxError
        elif token["other_open"]:
            _of_group(tokens, lambda _: ANY_TEXT)
        elif not token["optional"]:
            part = _of_group(tokens, of_cue) if token["open"] else _of_atom(token, of_cue)
            if part.chance < branches[-1].chance:
                branches[-1] = part
    return either(branches)


def _of_atom(token: re.Match[str], of_cue: Callable[[str], Prefilter]) -> Prefilter:
    if letters := token["letters"] or token["escaped"]:
        return _of_pieces(letters[:LONGEST_PIECE])
    if token["cue"]:
        return of_cue(token["cue"])
    if token["set"] and _PLAIN_SET.fullmatch(token["set"]):
        ranges = [range(ord(first), ord(last) + 1) for first, last in _RANGE.findall(token["set"])]
        if sum(map(len, ranges)) <= _LARGEST_SET:
            return _of_pieces(*_RANGE.sub("", token["set"]), *(chr(code) for codes in ranges for code in codes))
    return ANY_TEXT


@lru_cache(_REMEMBERED_ATOMS)
def _of_pieces(*pieces: str) -> Prefilter:
    if any(_PRIVATE_USE.search(piece) or piece.isspace() for piece in pieces):
        return ANY_TEXT
    chance = sum((0.25 if piece.isascii() else 0.04) ** len(piece) for piece in pieces)
    return Prefilter(frozenset(pieces), chance)
