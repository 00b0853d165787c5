"""Leave types and their terms: a region's preset, with the company's own file laid over it."""

import json
import re
import tomllib
from collections.abc import Mapping
from datetime import date
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError

from mishu.company.office import AmendedOffice, Office, Offices, Region
from mishu.errors import MishuError, describe_invalid
from mishu.features.leave.hr import OVERTIME
from mishu.features.leave.terms import Approval, LeaveType, Terms
from mishu.immutable import immutable
from mishu.language.folding import fold
from mishu.language.locale import Locale
from mishu.language.prefilter import LONGEST_PIECE
from mishu.language.scan import Scan

__all__ = ["APPROVAL", "LeaveRules", "Rulebook", "Terms", "Vocabulary"]

PRESETS = Path(__file__).parent / "presets"
APPROVAL = "approval"
"""The one table of a file of rules that is not a leave type."""

_PRESET_LAYERS = 2

Layer = dict[str, dict[str, Any]]

_OVERTIME_NAMES: dict[str, dict[Locale, str]] = {
    OVERTIME["time_off"]: {"zh-Hant": "加班（換補休）", "zh-Hans": "加班（换调休）", "en": "Overtime for time off"},
    OVERTIME["pay"]: {"zh-Hant": "加班（領加班費）", "zh-Hans": "加班（领加班费）", "en": "Overtime for pay"},
}
_UNREADABLE = "Cannot read {source} as TOML with one table for each leave type: {error}"


_TYPES = TypeAdapter(dict[Annotated[str, Field(pattern=r"^[a-z_0-9]{1,32}$")], LeaveType])
_REMEMBERED_TERMS = 4096


@immutable
class OpenChoice:
    """A reported figure that HR has yet to adopt or decline."""

    code: str
    since: date
    days: float | None
    current_days: float | None
    """The last confirmed figure. With none, the type itself is new."""
    source: str


class LeaveRules:
    def __init__(self, types: dict[str, LeaveType], approval: Approval) -> None:
        self.types = types
        self.approval = approval
        self.terms = lru_cache(_REMEMBERED_TERMS)(self._terms)
        """Returns a type's terms on a day, or None if it is not offered then."""
        self.name = lru_cache(_REMEMBERED_TERMS)(self._name)
        """Returns a type's name in a locale."""
        self.offered = lru_cache(_REMEMBERED_TERMS)(self._offered)
        """Returns the names in a locale of the types that are offered on a day, by code."""
        self.counting_as = cache(self._counting_as)
        """Returns the types whose leave may count as this one."""

    def _name(self, code: str, locale: Locale) -> str:
        names = self.types[code].names if code in self.types else _OVERTIME_NAMES.get(code, {})
        return names.get(locale) or next(iter(names.values()), code)

    def _terms(self, code: str, on: date) -> Terms | None:
        if code not in self.types or not self.types[code].offered:
            return None
        in_force = [terms for terms in self.types[code].adopted_terms if terms.since <= on]
        return max(in_force, key=lambda terms: terms.since, default=None)

    def _offered(self, on: date, locale: Locale) -> Mapping[str, str]:
        return {code: self.name(code, locale) for code in self.types if self.terms(code, on)}

    def _counting_as(self, code: str) -> set[str]:
        return {other for other, kind in self.types.items() if any(terms.counts_as == code for terms in kind.terms)}

    def open_choices(self) -> list[OpenChoice]:
        choices = []
        for code, kind in self.types.items():
            for terms in kind.terms:
                if kind.offered and terms.reported:
                    earlier = [each for each in kind.terms if each.since < terms.since and not each.reported]
                    current = max(earlier, key=lambda each: each.since, default=Terms())
                    choices.append(OpenChoice(code, terms.since, terms.days, current.days, terms.source))
        return choices

    @cached_property
    def vocabulary(self) -> "Vocabulary":
        # The company's own types come last, and so keep any word that a preset also has.
        return Vocabulary({code: kind.words for code, kind in self.types.items()})

    @cached_property
    def short_vocabulary(self) -> "Vocabulary":
        return Vocabulary({code: kind.short_names for code, kind in self.types.items()})


class Vocabulary:
    """Finds the words for leave types in folded text, the longest first."""

    def __init__(self, words: dict[str, tuple[str, ...]]) -> None:
        self.codes = {fold(word): code for code, said in words.items() for word in said}
        alternatives = [
            rf"(?<![a-z]){re.escape(word)}(?![a-z])" if word.isascii() else re.escape(word)
            for word in sorted(self.codes, key=len, reverse=True)
        ]
        self.pattern = re.compile("|".join(alternatives) or "(?!)")
        self._openings = frozenset(word[:LONGEST_PIECE] for word in self.codes)

    def find_all(self, words: Scan) -> list[re.Match[str]]:
        return [] if self._openings.isdisjoint(words.pieces) else list(self.pattern.finditer(words.folded))


class Rulebook:
    """The rules of every office, read at start so that a broken file is reported at once."""

    def __init__(self, offices: Offices, home: Path) -> None:
        wanted = {(office.region, office.leave_rules) for office in (offices.main, *offices.named.values())}
        self._layers = cache(lambda region, own: _read_layers(region, own and home / own))
        self._rules = lru_cache(maxsize=256)(self._build)
        for region, own in wanted:
            self._rules(region, own, None)

    def of(self, office: Office) -> LeaveRules:
        changes = office.rule_changes if isinstance(office, AmendedOffice) else None
        return self._rules(office.region, office.leave_rules, changes)

    def _build(self, region: Region, own: Path | None, changes: str | None) -> LeaveRules:
        layers, source = self._layers(region, own)
        if changes:
            return _merge([*layers, json.loads(changes)], "HR's changes")
        return _merge(layers, source)


def _read_layers(region: str, own: Path | None) -> tuple[list[Layer], str]:
    paths = filter(None, (PRESETS / "common.toml", PRESETS / f"{region}.toml", own))
    try:
        return [tomllib.loads(path.read_text("utf-8-sig")) for path in paths], str(own)
    except (OSError, ValueError) as error:
        raise MishuError(_UNREADABLE.format(source=own, error=error)) from error


def _merge(layers: list[Layer], source: str) -> LeaveRules:
    merged: Layer = {}
    try:
        for code, entry in (item for layer in layers for item in layer.items()):
            earlier = merged.get(code, {})
            aliases = earlier.get("aliases", []) + dict(entry).get("aliases", [])
            if earlier.get("replaceable"):
                # The statute's names still lead to the type when the company calls it something else.
                kept = dict((earlier | entry)["names"]).values()
                aliases += [name for name in earlier["names"].values() if name not in kept]
            merged[code] = earlier | entry | ({"aliases": list(dict.fromkeys(aliases))} if aliases else {})
        approval = Approval.model_validate(merged.pop(APPROVAL, {}))
        types = _TYPES.validate_python(merged)
    except ValidationError as error:
        raise MishuError(f"Bad leave rule in {source}: {describe_invalid(error)}") from error
    except (ValueError, TypeError) as error:
        raise MishuError(_UNREADABLE.format(source=source, error=error)) from error
    if unknown := {terms.counts_as for kind in types.values() for terms in kind.terms} - {None, *types}:
        raise MishuError(f"Bad leave rule in {source}: counts_as names no leave type: {unknown.pop()}")
    if unknown := {kind.shares_paid_days for kind in types.values()} - {None, *types}:
        raise MishuError(f"Bad leave rule in {source}: shares_paid_days names no leave type: {unknown.pop()}")
    own = {code for layer in layers[_PRESET_LAYERS:] for code in layer} & types.keys()
    added = own - {code for layer in layers[:_PRESET_LAYERS] for code in layer}
    return LeaveRules(_with_replacements(types, added, own), approval)


def _with_replacements(types: dict[str, LeaveType], added: set[str], changed: set[str]) -> dict[str, LeaveType]:
    """Drop each untouched preset type that the company had added by itself, and give its words to the company's."""
    owners = {fold(word): code for code in sorted(added) for word in types[code].words}
    for code, kind in list(types.items()):
        owner = next(filter(None, (owners.get(fold(word)) for word in kind.words)), None)
        if owner and kind.replaceable and code not in changed:
            types[owner] = types[owner].model_copy(update={"aliases": (*types[owner].aliases, *kind.words)})
            types[code] = kind.model_copy(update={"offered": False, "aliases": (), "short_names": ()})
    return types
