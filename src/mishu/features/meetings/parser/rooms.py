"""Finds the rooms that a message mentions."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from mishu.language.folding import search_key
from mishu.language.phrases import PAD
from mishu.language.scan import Mention, Scan, Stretch

_LEAST_TELLING_PART = 3


@dataclass(frozen=True)
class _Room:
    name: str
    key: str
    core: str
    """What tells it from other rooms: 玉山 of 玉山大會議室."""


def find_listed_rooms(scan: Scan, names: list[str]) -> list[Mention[str]]:
    """Find only the rooms that are called by their names."""
    return _by_name(scan, _rooms(tuple(names), scan.phrases.pattern("generic_room_part"))[1])


def find_rooms(scan: Scan, names: list[str]) -> list[Mention[str]]:
    rooms, keys = _rooms(tuple(names), scan.phrases.pattern("generic_room_part"))
    return _by_name(scan, keys) + _by_room_word(scan, rooms) or _by_abbreviation(scan, rooms)


@lru_cache(maxsize=1)
def _rooms(names: tuple[str, ...], generic: re.Pattern[str]) -> tuple[list[_Room], list[tuple[str, _Room]]]:
    """Return the rooms, and each name or core that means one of them."""
    rooms = [_Room(name, key := search_key(name), generic.sub("", key) or key) for name in names]
    cores = Counter(room.core for room in rooms)
    return rooms, [(r.key, r) for r in rooms] + [(r.core, r) for r in rooms if len(r.core) > 1 and cores[r.core] == 1]


def _by_name(scan: Scan, keys: list[tuple[str, _Room]]) -> list[Mention[str]]:
    """A whole name, or its core. A room may be named like a time, so the words are read as typed."""
    mentions = []
    squeezed = "".join(scan.folded.split())
    for key, room in sorted((pair for pair in keys if pair[0] in squeezed), key=lambda pair: -len(pair[0])):
        spaced = r"\s*".join(map(re.escape, key))
        for match in re.finditer(rf"(?<![0-9a-z]){spaced}(?![0-9a-z])" if key.isascii() else spaced, scan.folded):
            start, end = match.span()
            ending = scan.after(end, "room_word")
            is_untouched = scan.text[start:end].split() == match[0].split()
            is_free = not scan.has("ROOM", start, end) and not scan.has("USED", start, end) and scan.text[start] != PAD
            is_sure = key == room.key or ending
            # 董事會 is a meeting, though there is a 董事會議廳.
            if (is_sure and is_free) or (is_untouched and not scan.after(end, "meeting_ending")):
                mentions.append(_take(scan, Stretch(start, ending.end() if ending else end), room.name))
    return mentions


def _by_room_word(scan: Scan, rooms: list[_Room]) -> list[Mention[str]]:
    """…那間, …會議室, "room …": a listed room if the words fit one, else as typed."""
    mentions = []
    # Every match holds the hint, which is far quicker to compile and to look for.
    for match in scan.find_all("some_room") if scan.has("room_hint") else ():
        said = scan.trim(Stretch(*match.span(match.lastindex or 0)), "opens_room", "closes_room")
        if said.start >= said.end:
            continue
        ending = scan.after(said.end, "kind_of_room")
        typed = scan.words(Stretch(said.start, ending.end() if ending else said.end))
        name = _only_fit(search_key(scan.words(said)), rooms) or typed
        mentions.append(_take(scan, Stretch(said.start, match.end()), name))
    return mentions


def _by_abbreviation(scan: Scan, rooms: list[_Room]) -> list[Mention[str]]:
    """A part of a name with no room word, which must not be mistaken for a topic."""
    for piece in scan.between("topic_break"):
        said = scan.trim(piece, "opens_room", "closes_room")
        key = search_key(scan.words(said))
        is_place = scan.before(said.start, "at_place") or scan.after(said.end, "place_has")
        if (
            len(key) < 2
            or scan.has("meeting_word", said.start, piece.end + 1)
            or not (name := _only_fit(key, rooms, by_sound=bool(is_place)))
        ):
            continue
        core = next(room.core for room in rooms if room.name == name)
        is_most_of_it = len(key) >= _LEAST_TELLING_PART and len(key) * 2 >= len(core)
        if is_place or is_most_of_it:
            return [_take(scan, said, name)]
    return []


def _only_fit(key: str, rooms: list[_Room], by_sound: bool = True) -> str | None:
    fitting = [room for room in rooms if key in room.key] or [room for room in rooms if _abbreviates(key, room.key)]
    if not fitting and by_sound and key.isascii() and key.isalpha():
        from pypinyin import lazy_pinyin

        fitting = [room for room in rooms if len(key) > _LEAST_TELLING_PART and key in "".join(lazy_pinyin(room.key))]
    return fitting[0].name if len(fitting) == 1 else None


def _abbreviates(short: str, full: str) -> bool:
    if short.isascii() or short[0] not in full:
        return False
    remaining = iter(full)
    return all(character in remaining for character in short)


def _take(scan: Scan, stretch: Stretch, name: str) -> Mention[str]:
    scan.mark(*stretch, "ROOM")
    return Mention(*stretch, name)
