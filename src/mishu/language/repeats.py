"""Rewrites the repeats of a regular expression, so that a search costs time in proportion to the text.

`re` backtracks. It tries every way to cut 好好好好 into 好 and 好好, which doubles the work with each character, and it
reads a long run again from each place in it. So the rounds of a repeated group become atomic: each keeps one way that
fits, and the repeat gives back only whole rounds. Every open-ended repeat also gets an upper bound. The work at one
place in the text then has a ceiling that does not depend on the text's length.
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import pairwise

MOST_ROUNDS = 32
MOST_CHARACTERS = 400
_LONGEST_COPIED = 1200

_ESCAPE_OR_SET = r"\\.|\[\^?\]?(?:\\.|[^\]\\])*\]"
_TOKEN = re.compile(
    r"(?P<open>\()\??|(?P<close>\))|(?P<count>[*+]|\{\d*,\d*\}|\{\d+\})(?P<manner>[?+]?)|\?[?+]?|" + _ESCAPE_OR_SET
)
_WORD = re.compile(r"\((?:\?<?[=!])?|\)|\{\w+\}|[^\W\d_]+|" + _ESCAPE_OR_SET)
CAPTURE = re.compile(r"(?<!\\)\((?!\?)|\(\?P<")


def bounded(regex: str, expand: Callable[[str], str] = str) -> str:
    """Rewrite an expression with atomic rounds and no open-ended repeat. `expand` resolves a group's references."""
    safe, copied = "", 0
    opened: list[int] = []
    group_start = group_end = -1
    for token in _TOKEN.finditer(regex):
        safe += regex[copied : token.start()]
        copied = token.end()
        if token["open"]:
            opened.append(len(safe))
        elif token["close"]:
            group_start, group_end = opened.pop(), token.end()
        if not token["count"]:
            safe += token[0]
            continue
        is_group, manner = token.start() == group_end, token["manner"]
        least, most = _limits(token["count"], MOST_ROUNDS if is_group else MOST_CHARACTERS)
        # The rounds of a possessive repeat are atomic already.
        if is_group and manner != "+" and most > 1:
            safe, group = safe[:group_start], safe[group_start:]
            safe += _rounds(group, least, most, manner, _has_prefix_words(group, expand(group)))
        else:
            safe += f"{{{least},{most}}}{manner}"
    return safe + regex[copied:]


def _limits(count: str, spare: int) -> tuple[int, int]:
    if count in "*+":
        return int(count == "+"), spare
    least, comma, most = count.strip("{}").partition(",")
    return int(least or 0), int(most or int(least or 0) + spare) if comma else int(least)


def _rounds(group: str, least: int, most: int, manner: str, has_prefix_words: bool) -> str:
    if not has_prefix_words:
        return f"(?>{group}){{{least},{most}}}{manner}"
    # A round keeps the first way that another round can follow, and only the last is free to try them all.
    rounds = f"(?:(?>{group}(?={group})){{{max(least - 1, 0)},{most - 1}}}{manner}{group})"
    return rounds if least else f"{rounds}?{manner}"


@lru_cache(maxsize=256)
def _has_prefix_words(group: str, expanded: str) -> bool:
    """Whether one of the group's words begins another, as 休 begins 休息. The first match may then be wrong."""
    # Copies of a long group would be slow to compile, and copies of a capture would renumber the others.
    if len(expanded) > _LONGEST_COPIED or CAPTURE.search(expanded):
        return False
    # English words from a reference match only as whole words, so they cannot be mistaken for each other.
    words = {*_words(group), *(word for word in _words(expanded) if not word.isascii())}
    return any(longer.startswith(word) for word, longer in pairwise(sorted(words)))


def _words(regex: str) -> Iterator[str]:
    """Yield the expression's runs of letters and the Chinese characters of its sets, except those in lookarounds."""
    is_hidden = [False]
    for token in _WORD.findall(regex):
        if token[0] == "(":
            is_hidden.append(is_hidden[-1] or token != "(")
        elif token == ")":
            is_hidden.pop()
        elif not is_hidden[-1] and token[0] != "{":
            yield from [token] if token.isalpha() else (each for each in token if not each.isascii())
