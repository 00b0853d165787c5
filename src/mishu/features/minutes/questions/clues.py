"""The words that a question is about, and how far a stretch of talk holds them.

Talk is short and loose, so this goes by whole words: one that nobody said is the surest sign that there is no answer.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache, cached_property, lru_cache
from pathlib import Path

from mishu.dialogue.utterance import PHRASES as COMMON_PHRASES
from mishu.immutable import immutable
from mishu.language.folding import HAN
from mishu.language.phrases import Phrasebook
from mishu.search.question import read_question
from mishu.search.terms import normal, terms, tokens

PHRASES = Phrasebook(Path(__file__).parent / "phrases", COMMON_PHRASES)

_LOOK_BACK = 48
_LONGEST_ABBREVIATION = 6
_RUN = re.compile(f"[{HAN}]+|[a-z0-9][a-z0-9+#]*")
_ENGLISH_VERB = re.compile(r"[a-z]{3,}(?:ing|ed|ly)")
_ENDING = re.compile("(?<=.)[了的过]$|(?<=..)率$")
_EITHER_WAY = re.compile(rf"([{HAN}])[不没]\1(?![{HAN}]{{2}})(?<![要是有会能])")
_SAME_MEANING, _LOOSE_MEANING, _SHORTENED, HALF_THE_WORD = 0.9, 0.7, 0.85, 0.6


class SearchableText:
    """Some text, ready to be searched."""

    def __init__(self, text: str) -> None:
        self.folded = normal(text)

    @cached_property
    def terms(self) -> frozenset[str]:
        return frozenset(terms(self.folded))

    @cached_property
    def stems(self) -> str:
        return _stems(self.folded)

    def holds(self, phrase: str) -> bool:
        return _phrase_stems(phrase) in self.stems if phrase.isascii() else phrase in self.folded


@immutable
class Clue:
    word: str
    start: int
    is_thing: bool
    """It seems to name something, and not to say what is done with it."""
    is_light: bool
    synonyms: frozenset[str] = frozenset()
    shortened: str = ""
    """The initials that it makes with its neighbour: 壓測 for 壓力測試."""
    is_counted: bool = False
    """The question is how many, so that 兩千單 is about 訂單."""

    @property
    def end(self) -> int:
        return self.start + len(self.word)

    @cached_property
    def is_category(self) -> bool:
        return bool(PHRASES.pattern("category").fullmatch(self.word))

    def found_in(self, said: SearchableText) -> float:
        """Return how fully the text holds this clue, from 0 to 1."""
        word = self.word
        if self.is_counted and self._after_a_number.search(said.folded):
            return 1
        if said.holds(word):
            return _SAME_MEANING if self.is_counted else 1
        if any(map(said.holds, self.synonyms)):
            return _SAME_MEANING
        if not word.isascii() and len(word) > 1:
            is_spelled_out = len(word) <= _LONGEST_ABBREVIATION and self._spelled_out.search(said.folded)
            if is_spelled_out or (self.shortened and self.shortened in said.folded):
                return _SHORTENED
            halves = (half for half in (word[:2], word[-2:]) if not PHRASES.pattern("numeral").fullmatch(half))
            if len(word) > 2 and any(half in said.folded for half in halves):
                return HALF_THE_WORD
        return 0 if self._meanings.isdisjoint(said.terms) else _LOOSE_MEANING

    @cached_property
    def _meanings(self) -> frozenset[str]:
        keys = read_question(self.word).keys
        return frozenset(keys[0].meanings if len(keys) == 1 else ())

    @cached_property
    def _after_a_number(self) -> re.Pattern[str]:
        is_whole = self.word.isascii() or PHRASES.pattern("numeral").fullmatch(self.word[-1])
        words = map(re.escape, [self.word] if is_whole else [self.word, self.word[-1]])
        return re.compile(rf"{PHRASES.pattern('numeral').pattern}(?<!一)\s?[个位名多]?(?:{'|'.join(words)})")

    @cached_property
    def _spelled_out(self) -> re.Pattern[str]:
        return re.compile(r"\w{0,2}".join(map(re.escape, self.word)))


def read_clues(text: str, talk: str = "") -> list[Clue]:
    """Return the words of a question that are worth searching for.

    `text` is folded, with whatever has been explained marked. `talk` shows where its unusual words end.
    """
    text = _EITHER_WAY.sub(r"\1  ", normal(text))
    words = _joined((start, word, tag) for start, word, tag in _words(text, talk) if _says_something(word, tag))
    clues = []
    for index, (start, word, tag) in enumerate(words):
        is_light = _is_light(word) or (len(word) == 1 and not word.isascii())
        pairs = [
            (one, other)
            for (at, one, _), (next_at, other, _) in zip(
                words[max(index - 1, 0) :], words[max(index, 1) : index + 2], strict=False
            )
            if next_at - at - len(one) <= one.isascii()
        ]
        wholes = [word, *((" " if one.isascii() else "").join([one, other]) for one, other in pairs)]
        synonyms = frozenset(each for whole in wholes for each in _synonyms().get(_phrase_stems(whole), ()))
        shortened = next((one[0] + other[0] for one, other in pairs if min(len(one), len(other)) > 1), "")
        is_thing = not is_light and (bool(synonyms) or tag[0] in "nsjlx" or tag in ("vn", "eng"))
        clues.append(Clue(word, start, is_thing, is_light, synonyms, shortened))
    return clues


def _words(text: str, talk: str) -> Iterator[tuple[int, str, str]]:
    from rjieba import tag

    for run in _RUN.finditer(text):
        if run[0].isascii():
            yield run.start(), run[0], "v" if _is_english_verb(text, run) else "eng"
            continue
        start = run.start()
        for word, kind in _recut([part for each in tag(run[0]) for part in _peeled(*each, talk)], talk):
            yield start, _ENDING.sub("", word), kind
            start += len(word)


def _peeled(word: str, tag: str, talk: str) -> list[tuple[str, str]]:
    """The dictionary takes 不選晶華 for one name, but the meeting said only 晶華."""
    lead = PHRASES.pattern("before_a_name").match(word)
    if lead and word not in talk and len(name := word[lead.end() :]) > 1 and name in talk:
        return [*((each, "v") for each in lead[0]), (name, tag)]
    return [(word, tag)]


def _recut(words: list[tuple[str, str]], talk: str) -> list[tuple[str, str]]:
    """The dictionary cuts 維保送 as 維 and 保送, but the meeting said 維保."""
    for index in range(len(words) - 1):
        one, other = words[index][0], words[index + 1][0]
        if len(other) == 2 and other not in talk and one + other[0] in talk:
            if _says_something(one, "") if len(one) == 1 else _is_light(other[1]):
                words[index : index + 2] = (one + other[0], "n"), (other[1], "v")
        elif len(one) == 2 and one not in talk and _is_light(one[0]) and one[1] + other in talk:
            words[index : index + 2] = (one[0], "v"), (one[1] + other, "n")
        elif one + other in talk and PHRASES.pattern("compound").fullmatch(one + other):
            words[index : index + 2] = ("", "v"), (one + other, "n")
    return [each for each in words if each[0]]


def _is_light(word: str) -> bool:
    return bool(PHRASES.pattern("light").fullmatch(word))


def _joined(words: Iterable[tuple[int, str, str]]) -> list[tuple[int, str, str]]:
    """A name that the dictionary lacks comes out as single characters."""
    joined: list[tuple[int, str, str]] = []
    for start, word, tag in words:
        earlier = joined[-1][1] if joined and joined[-1][0] == start - 1 else ""
        if all(len(each) == 1 and not _is_light(each) for each in (earlier, word)):
            joined[-1] = start - 1, earlier + word, "v"
        else:
            joined.append((start, word, tag))
    return joined


def _is_english_verb(text: str, word: re.Match[str]) -> bool:
    follows_a_subject = PHRASES.pattern("before_a_verb", r"\s+\Z").search(
        text, max(0, word.start() - _LOOK_BACK), word.start()
    )
    return bool(follows_a_subject or _ENGLISH_VERB.fullmatch(word[0]))


def _says_something(word: str, tag: str) -> bool:
    if PHRASES.pattern("empty").fullmatch(word) or PHRASES.pattern("measure").fullmatch(word):
        return False
    # A search of documents drops 員工 and 場地, but in a meeting they may be the very thing asked about.
    return bool(read_question(word).keys) or (len(word) > 1 and tag[0] in "ns") or _stems(word) in _synonyms()


def _stems(folded: str) -> str:
    return f" {' '.join(tokens(folded))} "


@cache
def _synonyms() -> dict[str, list[str]]:
    lines = normal((Path(__file__).parent / "synonyms.txt").read_text("utf-8")).splitlines()
    groups = [line.split("|") for line in lines if not line.startswith("#")]
    return {_stems(word): group for group in groups for word in group}


_phrase_stems = lru_cache(maxsize=4096)(_stems)
