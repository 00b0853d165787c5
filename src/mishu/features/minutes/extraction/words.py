"""The phrases of each language, and the terms by which two mentions are compared."""

import re
from functools import cached_property, lru_cache
from pathlib import Path

from mishu.language.folding import HAN, fold
from mishu.language.names import SURNAME
from mishu.language.phrases import Phrasebook

Terms = frozenset[str]

ALIKE = 0.5

_HAN = re.compile(f"[{HAN}]")
_LATIN_WORD = re.compile("[a-z']+")
_TOKEN = re.compile(f"[a-z0-9][a-z0-9%]+|[{HAN}]+")
_INFLECTION = re.compile(r"(?<=...)(?:ing|ed|es|e|s)$")


class _OneLanguage(Phrasebook):
    """A phrasebook for one language. Trying only that language's phrases halves the work."""

    def __init__(self, language: str) -> None:
        super().__init__(Path(__file__).parent / "phrases", surname=SURNAME)
        self._kept = (language, "any")

    @cached_property
    def sources(self) -> dict[str, dict[str, str]]:
        return {cue: {k: v for k, v in ways.items() if k in self._kept} for cue, ways in super().sources.items()}


_CHINESE, _ENGLISH = _OneLanguage("zh"), _OneLanguage("en")


def phrases_for(folded: str) -> Phrasebook:
    """Choose the text's phrasebook, leaning to Chinese, since Chinese talk borrows many English words."""
    characters = len(_HAN.findall(folded))
    return _CHINESE if characters and len(_LATIN_WORD.findall(folded)) < max(4, characters) else _ENGLISH


def terms_of(folded: str) -> Terms:
    """Return the text's terms: English stems and pairs of Chinese characters."""
    terms = set()
    for token in _TOKEN.findall(phrases_for(folded).pattern("stop_word").sub(" ", folded)):
        if token.isascii():
            terms.add(_INFLECTION.sub("", token))
        else:
            terms.update(token[start : start + 2] for start in range(len(token) - 1))
    return frozenset(terms)


def terms_in(*texts: str) -> Terms:
    """Return the terms of texts that have not been folded."""
    return terms_of(fold(" ".join(texts)))


def telling(terms: Terms) -> Terms:
    """Return the distinctive terms, without those that any piece of office work may have."""
    return frozenset(filter(_is_telling, terms))


def likeness(one: Terms, other: Terms) -> float:
    """Return the share of the shorter mention's terms that the longer one has."""
    one, other = telling(one), telling(other)
    return len(one & other) / min(len(one), len(other)) if one and other else 0


def text_likeness(one: str, other: str) -> float:
    return likeness(terms_in(one), terms_in(other))


@lru_cache(maxsize=4096)
def _is_telling(term: str) -> bool:
    common = phrases_for(term).pattern("common_word")
    return not (common.fullmatch(term) or common.fullmatch(f"{term}e"))
