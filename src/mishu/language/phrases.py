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
from mishu.language.repeats import CAPTURE, bounded
from mishu.lazy import Memo

PAD = "\ue000"
USED = "\ue001"

_REFERENCE = re.compile(r"\{([A-Za-z][A-Za-z_]*)\}")
_NOT_INSIDE_A_WORD = "(?<![a-z0-9](?=[a-z0-9]))"
_NOT_BETWEEN_LETTERS = "(?<![a-z](?=[a-z]))"
_LATIN_WORD = re.compile(r"(?<![\\a-z0-9])[a-z]{2}")
_marks = {"USED": USED}


@cache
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
        self.needs = Memo[str, frozenset[str]](lambda cue: self._prefilter(False, cue).pieces)
        """By cue, the pieces of text of which a match needs one."""
        self.joint_needs = Memo[tuple[str, ...], frozenset[str]](
            lambda cues: frozenset[str]().union(*map(self.needs.__getitem__, cues))
        )
        """The same for a match of any of several cues."""
        self._prefilters = cache(self._work_out_prefilters)
        self._variants = Memo(self._list_variants)

    def _compile(self, cue: str, suffix: str = "", without: str = "") -> re.Pattern[str]:
        return re.compile(self._expand(cue, without=without) + suffix)

    def pattern_for(self, cue: str, pieces: Set[str], suffix: str = "") -> re.Pattern[str]:
        """Return the cue's expression for a text with these pieces, less a language that can't match there."""
        for needs, patterns in self._variants[cue]:
            if needs.isdisjoint(pieces):
                return patterns[suffix]
        raise AssertionError("The last variant suits every text")

    def find_all(self, cue: str, text: str, pieces: Set[str]) -> list[re.Match[str]]:
        """Find the cue in a text that has these pieces."""
        return [] if self.needs[cue].isdisjoint(pieces) else list(self.pattern_for(cue, pieces).finditer(text))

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

    def _owner(self, cue: str) -> "Phrasebook":
        return self._parent._owner(cue) if self._parent and cue not in self.sources else self

    def _ways(self, cue: str, in_english: bool) -> dict[str, tuple[str, bool]]:
        """By language, an own cue's expression, and whether its references leave out their Chinese."""
        return {
            language: (source, in_english or language == "en")
            for language, source in self.sources[cue].items()
            if not (in_english and language == "zh")
        }

    def _expand(self, cue: str, in_english: bool = False, without: str = "") -> str:
        if cue.isupper():
            return f"(?:{mark_of(cue)}{PAD}*+)"
        book = self._owner(cue)
        ways = [way for language, way in book._ways(cue, in_english).items() if language != without]
        return f"(?:{'|'.join(book._with_references(*way) for way in ways) or '(?!)'})"

    def _prefilter(self, in_english: bool, cue: str) -> Prefilter:
        if cue.isupper():
            return for_mark(mark_of(cue))
        return either(list(self._owner(cue)._prefilters(cue, in_english).values()))

    def _work_out_prefilters(self, cue: str, in_english: bool) -> dict[str, Prefilter]:
        return {
            language: prefilter_of(source, partial(self._prefilter, is_english))
            for language, (source, is_english) in self._ways(cue, in_english).items()
        }

    def _list_variants(self, cue: str) -> list[tuple[frozenset[str], Memo[str, re.Pattern[str]]]]:
        """For each language that a search may leave out, give its needs and, by suffix, the expression without it.

        Leaving it out must not renumber any capture. The whole expression comes last, with no needs.
        """
        filters = {} if cue.isupper() or self._has_captures(cue) else self._owner(cue)._prefilters(cue, False)
        optional = [name for name in ("en", "zh") if name in filters and len(filters) > 1]
        shorter = [(filters[name].pieces, Memo(partial(self._compile, cue, without=name))) for name in optional]
        return [
            *shorter,
            (frozenset(), Memo(lambda suffix: self.pattern(cue, suffix) if suffix else self.pattern(cue))),
        ]

    def _has_captures(self, cue: str) -> bool:
        if cue.isupper():
            return False
        book = self._owner(cue)
        sources = " ".join(book.sources[cue].values())
        return bool(CAPTURE.search(sources)) or any(map(book._has_captures, set(_REFERENCE.findall(sources))))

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
