"""Resolves the names and nicknames by which people are called in a meeting."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path

from mishu.language.folding import HAN, fold
from mishu.language.names import possible_names, split_name
from mishu.language.scan import Mention, Scan

_CHINESE_OR_LATIN = re.compile(f"[{HAN}]+|[a-z\u00df-\u024f][a-z\u00df-\u024f' ]*")
_ENDINGS_OF_UNITS = "部司署处局院科组室"  # 數位策略司 is called 策略司
_ANONYMOUS = re.compile(r"\d")


class NameResolver:
    """Gives each mention of a person the name that the transcript, or else the directory, has for them."""

    def __init__(self, speakers: Iterable[str], others: Iterable[str], aliases: Mapping[str, str]) -> None:
        """`aliases` maps the speakers' other names, such as English ones, to those that the transcript gives them."""
        speakers = list(speakers)
        self._names = {form: aliases.get(name, name) for form, name in _unambiguous(others, _plain_forms).items()}
        self._names |= _unambiguous(speakers, _familiar_forms)
        self._names |= _unambiguous(speakers, _plain_forms)
        self._bearers = _bearers(speakers, _plain_forms)
        self._surnames = _unambiguous(speakers, lambda name: [split_name(part)[0] for part in _parts(name)])

    def mark(self, scan: Scan, repliers: list[str | None]) -> list[Mention[str]]:
        """Mark everyone known as a PERSON. A name that several share means the first of them to reply."""
        found = [
            Mention(start, end, name)
            for start, end in possible_names(scan.folded)
            if (name := self._lookup(scan, start, end, repliers))
        ]
        people: list[Mention[str]] = []
        for person in sorted(found, key=lambda person: (person.start, -person.end)):
            if not people or people[-1].end <= person.start:
                honorific = scan.phrases.pattern("honorific").match(scan.folded, person.end)
                people.append(Mention(person.start, honorific.end() if honorific else person.end, person.value))
                scan.mark(people[-1].start, people[-1].end, "PERSON")
        return people

    def _lookup(self, scan: Scan, start: int, end: int, repliers: list[str | None]) -> str | None:
        words = scan.folded[start:end]
        bearers = self._bearers.get(words, ())
        if name := next((replier for replier in repliers if replier in bearers), self._names.get(words)):
            return None if words in _everyday_words() and not _is_a_name_here(scan, start, end) else name
        surname = self._surnames.get(words[0])
        return surname if surname and scan.phrases.pattern("title").fullmatch(words, 1) else None


def _is_a_name_here(scan: Scan, start: int, end: int) -> bool:
    return scan.typed[start].isupper() and not scan.after(end, "pronoun")


def _unambiguous(names: Iterable[str], forms: Callable[[str], Iterable[str]]) -> dict[str, str]:
    return {form: names.pop() for form, names in _bearers(names, forms).items() if form and len(names) == 1}


def _bearers(names: Iterable[str], forms: Callable[[str], Iterable[str]]) -> dict[str, set[str]]:
    bearers = defaultdict(set)
    for name in names:
        for form in forms(name):
            bearers[form].add(name)
    return bearers


def _parts(label: str) -> list[str]:
    """Split a speaker's label, which may hold two names and a role: `Amy Chen 陳怡君 (PM)`."""
    return [] if _ANONYMOUS.search(label) else [part.strip() for part in _CHINESE_OR_LATIN.findall(fold(label))]


def _plain_forms(label: str) -> Iterator[str]:
    yield fold(label)
    for part in _parts(label):
        yield part
        if part.isascii() or len(part) in (3, 4):
            yield split_name(part)[1]


def _familiar_forms(label: str) -> Iterator[str]:
    for part in _parts(label):
        surname, given = split_name(part)
        if part.isascii():
            yield from _nicknames()["short"].get(given, "").split()
            yield from (f"{title} {surname}" for title in ("mr", "ms", "dr") if surname)
        elif part[-1] in _ENDINGS_OF_UNITS:
            yield part[-3:]
        elif surname and len(part) <= 3:
            last = given[-1]
            yield from (f"小{surname}", f"老{surname}", f"小{last}", f"{last}{last}", f"{last}哥", f"{last}姐")
            yield from (f"阿{character}" for character in given)


@cache
def _nicknames() -> dict[str, dict[str, str]]:
    return tomllib.loads((Path(__file__).parent / "nicknames.toml").read_text("utf-8"))


@cache
def _everyday_words() -> frozenset[str]:
    return frozenset(_nicknames()["everyday"]["words"].split())
