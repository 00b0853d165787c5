"""Finds the rooms that a message mentions."""

import re
from collections import Counter
from functools import lru_cache
from string import ascii_lowercase

from mishu.immutable import immutable
from mishu.language.folding import search_key
from mishu.language.phrases import PAD
from mishu.language.prefilter import LONGEST_PIECE, pieces_of
from mishu.language.scan import Mention, Scan, Stretch

_LEAST_TELLING_PART = 3


@immutable
class _Room:
    name: str
    key: str
    core: str
    """What tells it from other rooms: 玉山 of 玉山大會議室."""


class _RoomList:
    """The rooms, arranged so that a message is not compared with each of hundreds."""

    def __init__(self, names: tuple[str, ...], generic: re.Pattern[str]) -> None:
        self.rooms = [_Room(name, key := search_key(name), generic.sub("", key) or key) for name in names]
        self.characters = {character for room in self.rooms for character in room.key}
        self.telling = self.characters.difference("会议室").union(ascii_lowercase)
        """The characters of which an abbreviation needs one. A name may also be spelled by its sound."""
        cores = Counter(room.core for room in self.rooms)
        keys = [(room.key, room) for room in self.rooms]
        keys += [(room.core, room) for room in self.rooms if len(room.core) > 1 and cores[room.core] == 1]
        self._keys = sorted(keys, key=lambda pair: -len(pair[0]))
        self._by_opening: dict[str, list[int]] = {}
        for place, (key, _) in enumerate(self._keys):
            self._by_opening.setdefault(key[:LONGEST_PIECE], []).append(place)

    def named_in(self, text: str) -> list[tuple[str, _Room]]:
        """List each name or core in the text with the room that it means, the longest first."""
        places = [place for piece in self._by_opening.keys() & pieces_of(text) for place in self._by_opening[piece]]
        return [self._keys[place] for place in sorted(places) if self._keys[place][0] in text]


_room_list = lru_cache(maxsize=1)(_RoomList)


def find_listed_rooms(scan: Scan, names: list[str]) -> list[Mention[str]]:
    """Find only the rooms that are called by their names."""
    return _by_name(scan, _room_list(tuple(names), scan.phrases.pattern("generic_room_part")))


def find_rooms(scan: Scan, names: list[str]) -> list[Mention[str]]:
    rooms = _room_list(tuple(names), scan.phrases.pattern("generic_room_part"))
    return _by_name(scan, rooms) + _by_room_word(scan, rooms) or _by_abbreviation(scan, rooms)


def _by_name(scan: Scan, rooms: _RoomList) -> list[Mention[str]]:
    """A whole name, or its core. A room may be named like a time, so the words are read as typed."""
    mentions = []
    for key, room in rooms.named_in("".join(scan.folded.split())):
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


def _by_room_word(scan: Scan, rooms: _RoomList) -> list[Mention[str]]:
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


def _by_abbreviation(scan: Scan, rooms: _RoomList) -> list[Mention[str]]:
    """A part of a name with no room word, which must not be mistaken for a topic."""
    for piece in () if rooms.telling.isdisjoint(scan.text) else scan.between("topic_break"):
        said = scan.trim(piece, "opens_room", "closes_room")
        key = search_key(scan.words(said))
        if len(key) < 2 or not (key.isascii() or rooms.characters.issuperset(key)):
            continue
        if scan.has("meeting_word", said.start, piece.end + 1):
            continue
        is_place = scan.before(said.start, "at_place") or scan.after(said.end, "place_has")
        if not (name := _only_fit(key, rooms, by_sound=bool(is_place))):
            continue
        core = next(room.core for room in rooms.rooms if room.name == name)
        is_most_of_it = len(key) >= _LEAST_TELLING_PART and len(key) * 2 >= len(core)
        if is_place or is_most_of_it:
            return [_take(scan, said, name)]
    return []


def _only_fit(key: str, listed: _RoomList, by_sound: bool = True) -> str | None:
    rooms = listed.rooms if listed.characters.issuperset(key) else []
    fitting = [room for room in rooms if key in room.key] or [room for room in rooms if _abbreviates(key, room.key)]
    if not fitting and by_sound and key.isascii() and key.isalpha() and len(key) > _LEAST_TELLING_PART:
        from pypinyin import lazy_pinyin

        fitting = [room for room in listed.rooms if key in "".join(lazy_pinyin(room.key))]
    return fitting[0].name if len(fitting) == 1 else None


def _abbreviates(short: str, full: str) -> bool:
    if short.isascii() or short[0] not in full:
        return False
    remaining = iter(full)
    return all(character in remaining for character in short)


def _take(scan: Scan, stretch: Stretch, name: str) -> Mention[str]:
    scan.mark(*stretch, "ROOM")
    return Mention(*stretch, name)
