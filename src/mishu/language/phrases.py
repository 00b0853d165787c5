"""Phrasings as data.

A phrase folder has one TOML file for each language, which maps the name of a cue to the ways of saying it, in
folded text. A string holds words separated by `|`, and the longest is tried first. A list holds regular expressions,
tried in order. In both, `{cue}` stands for another cue and `{MARK}` for a stretch that has been marked. A space is
optional in `zh.toml`. In `en.toml` it is required, a phrase matches only whole words, and `{cue}` leaves out that cue's
Chinese. `any.toml` is taken as it is.
"""

import re
import tomllib
from collections.abc import Set
from functools import cache, cached_property, partial
from pathlib import Path

from mishu.language.prefilter import Prefilter, either, for_mark, prefilter_of
from mishu.language.repeats import bounded

PAD = "\ue000"
USED = "\ue001"

_REFERENCE = re.compile(r"\{([A-Za-z][A-Za-z_]*)\}")
_NOT_INSIDE_A_WORD = "(?<![a-z0-9](?=[a-z0-9]))"
_NOT_BETWEEN_LETTERS = "(?<![a-z](?=[a-z]))"
_LATIN_WORD = re.compile(r"(?<![\\a-z0-9])[a-z]{2}")
_marks = {"USED": USED}


def mark_of(name: str) -> str:
    """The private-use character that stands for this kind of mention."""
    return _marks.get(name) or _marks.setdefault(name, chr(ord(USED) + len(_marks)))


class Phrasebook:
    def __init__(self, folder: Path, parent: "Phrasebook | None" = None, **built_in: str) -> None:
        self.folder = folder
        self._parent = parent
        self._built_in = built_in
        self.pattern = cache(self._compile)
        """Returns a cue's regular expression, with any suffix added."""
        self.prefilter = cache(self._prefilter)
        """Returns what a text must hold for the cue to be in it."""

    def _compile(self, cue: str, suffix: str = "") -> re.Pattern[str]:
        return re.compile(self._expand(cue) + suffix)

    def _prefilter(self, cue: str, in_english: bool = False) -> Prefilter:
        if cue.isupper():
            return for_mark(mark_of(cue))
        if cue not in self.sources and self._parent:
            return self._parent.prefilter(cue, in_english)
        ways = self._ways(cue, in_english)
        return either([prefilter_of(way, partial(self.prefilter, in_english=is_english)) for way, is_english in ways])

    def find_all(self, cue: str, text: str, pieces: Set[str]) -> list[re.Match[str]]:
        """Find the cue in a text that has these pieces, and no marks."""
        return list(self.pattern(cue).finditer(text)) if self.prefilter(cue).admits(pieces) else []

    def regex(self, cue: str) -> str:
        return self._expand(cue)

    @cached_property
    def sources(self) -> dict[str, dict[str, str]]:
        """Each cue's regular expression in each language."""
        sources = {cue: {"zh": source} for cue, source in self._built_in.items()}
        for path in sorted(self.folder.glob("*.toml"), reverse=True):
            for cue, entry in tomllib.loads(path.read_text("utf-8")).items():
                sources.setdefault(cue, {})[path.stem] = _as_regex(entry, path.stem)
        return sources

    def _expand(self, cue: str, in_english: bool = False) -> str:
        if cue.isupper():
            return f"(?:{mark_of(cue)}{PAD}*+)"
        if cue not in self.sources and self._parent:
            return self._parent._expand(cue, in_english)
        ways = [self._with_references(*way) for way in self._ways(cue, in_english)]
        return f"(?:{'|'.join(ways) or '(?!)'})"

    def _ways(self, cue: str, in_english: bool) -> list[tuple[str, bool]]:
        """List the cue's expression in each language, with whether its references leave out their Chinese."""
        return [
            (source, in_english or language == "en")
            for language, source in self.sources[cue].items()
            if not (in_english and language == "zh")
        ]

    def _with_references(self, source: str, in_english: bool) -> str:
        def expand(regex: str) -> str:
            return _REFERENCE.sub(lambda name: self._expand(name[1], in_english).removeprefix("(?:")[:-1], regex)

        # Each cue is bounded once, by itself, and its references are plain groups until then.
        return expand(bounded(_REFERENCE.sub(r"(?:\g<0>)", source), expand))


def _as_regex(entry: str | list[str], language: str) -> str:
    if isinstance(entry, str):
        entry = sorted(filter(None, map(str.strip, entry.split("|"))), key=len, reverse=True)
    regex = "|".join(entry)
    if language == "en":
        return _NOT_INSIDE_A_WORD + "(?:" + regex.replace(" ", r"\s+") + ")" + _NOT_INSIDE_A_WORD
    if language != "zh":
        return regex
    regex = regex.replace(" ", r"\s*+")
    # Chinese borrows words such as ok, which must not be found inside "book".
    has_loanword = _LATIN_WORD.search(_REFERENCE.sub("", regex))
    return f"{_NOT_BETWEEN_LETTERS}(?:{regex}){_NOT_BETWEEN_LETTERS}" if has_loanword else regex
