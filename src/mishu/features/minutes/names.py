"""Finds who in the directory a transcript's name stands for."""

import re
from collections.abc import Iterable
from functools import reduce
from itertools import product

from mishu.company.people import Directory, Person, name_key
from mishu.features.minutes.records import Findings
from mishu.language.folding import HAN
from mishu.language.names import split_name

# A label may hold two names and a role: `Amy Chen 陳怡君 (PM)`.
_PART = re.compile(f"[{HAN}]+|[a-z\u00df-\u024f][a-z\u00df-\u024f' ]*")

# Applied in order, these turn a surname's pinyin into Wade-Giles, as passports in Taiwan spell it.
_WADE_GILES = [
    ("^(?:zh|j|q)", "ch"), ("^x", "hs"), ("^(?:z|c(?!h))", "ts"), ("^g", "k"), ("^d", "t"), ("^b", "p"), ("^r", "j"),
    ("ong$", "ung"), ("(?<=[iy])an$", "en"), ("(?<=[iuy])e$", "eh"), ("(?<=^[hk])e$", "o"), ("(?<![hk])uo$", "o"),
    ("^you$", "yu"), ("(?<=[sc]h)i$", "ih"), ("v$", "u"),
]  # fmt: skip
_OTHER_SPELLINGS = {"li": "lee", "lv": "lyu", "ji": "chi", "qi": "chi"}


def people_called(names: Iterable[str | None], directory: Directory) -> dict[str, Person]:
    """Return the person for each name that fits exactly one."""
    keys = {name: {name_key(name), *map(str.strip, _PART.findall(name_key(name)))} for name in names if name}
    matches = directory.named({key for each in keys.values() for key in each}) if keys else []
    people = {}
    for name, own in keys.items():
        found = [match for match in matches if match.key in own]
        fitting = {match.person for match in found if match.kind == "full"} or {match.person for match in found}
        fitting = fitting or _by_english_name_and_surname(name, directory)
        if len(fitting) == 1:
            people[name] = fitting.pop()
    return people


def unmatched_names(findings: Findings, directory: Directory) -> list[str]:
    """Return the participants and owners whose names fit no colleague, or several."""
    names = dict.fromkeys([*findings.participants, *(action.owner for action in findings.actions if action.owner)])
    known = people_called(names, directory)
    return [name for name in names if name not in known]


def is_called(person: Person, name: str | None, directory: Directory) -> bool:
    return person.id in (each.id for each in people_called([name], directory).values())


def _by_english_name_and_surname(name: str, directory: Directory) -> set[Person]:
    """Find 洪啟文 as `Calvin Hung` or `Hung, Calvin`, if Calvin is his English name."""
    words = re.findall("[a-z]+", name_key(name.partition("(")[0]))
    if len(words) != 2:
        return set()
    return {
        match.person
        for match in directory.named(words)
        if match.kind == "english" and not match.person.name.isascii()
        if words[1 - words.index(match.key)] in _spellings(split_name(match.person.name)[0])
    }


def _spellings(surname: str) -> set[str]:
    from pypinyin import Style, pinyin

    readings = {"".join(each) for each in product(*pinyin(surname, Style.NORMAL, heteronym=True))}
    wade_giles = {reduce(lambda text, rule: re.sub(rule[0], rule[1], text), _WADE_GILES, each) for each in readings}
    return readings | wade_giles | {_OTHER_SPELLINGS.get(each, each) for each in readings}
