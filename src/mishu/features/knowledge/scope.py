"""Chooses the documents for a question: the editions in force, of the asker's office, unless it names others."""

import re
import threading
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from functools import partial

from mishu.company.office import Offices
from mishu.dialogue.skill import Turn
from mishu.features.knowledge.cards import WORDS
from mishu.features.knowledge.documents.succession import Succession
from mishu.features.knowledge.documents.versions import DocumentEdition, year_of
from mishu.features.knowledge.parser import PHRASES
from mishu.features.knowledge.state import Wanted
from mishu.language.folding import fold
from mishu.language.scan import Stretch
from mishu.lazy import once
from mishu.search.library import StoredLibrary
from mishu.search.terms import thesaurus, tokens

_SHORTEST_TITLE = 4


@dataclass
class Scope:
    """The documents that one question may draw on."""

    wanted: Wanted
    bare_text: str
    """The question without the words that chose the editions or the office, which a passage need not repeat."""
    left_out: set[str] = field(default_factory=set)
    preferred: set[str] = field(default_factory=set)
    named: set[str] = field(default_factory=set)
    """Those that the words left out of `bare_text` stand for."""
    cautions: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """What must be said with a quote from each."""
    unordered: dict[str, set[str]] = field(default_factory=dict)
    """For each that may not be the newest edition, all that may be."""


class Scopes:
    def __init__(self, library: StoredLibrary, offices: Offices) -> None:
        self._library, self._offices = library, offices
        self._lock = threading.Lock()
        self._read: tuple[object, Succession, dict[str, set[str]]] | None = None
        self._usual: tuple[Succession, date, _EditionChoice] | None = None

    def of(self, turn: Turn, text: str, earlier: Wanted | None = None) -> Scope:
        """Return a question's scope. What it does not name is as `earlier`, if it follows on from another."""
        succession, places = self._current()
        folded, today = fold(text), turn.now.date()
        wanted, spans = _editions_named(folded, today) if succession.families else (Wanted(), [])
        for office, span in self._offices_named(folded, places):
            wanted.offices.append(office)
            spans.append(span)
        if earlier:
            wanted = (wanted if wanted.years or wanted.edition else earlier).model_copy(
                update={"offices": wanted.offices or earlier.offices}
            )
        for start, end in spans:
            text = text[:start] + "\0" * (end - start) + text[end:]
        scope = Scope(wanted, text.replace("\0", ""))
        self._choose_editions(scope, succession, turn)
        self._choose_office(scope, succession, turn)
        scope.preferred.update(_rules_named(folded, succession))
        return scope

    def _choose_editions(self, scope: Scope, succession: Succession, turn: Turn) -> None:
        say, today, wanted = WORDS[turn.locale], turn.now.date(), scope.wanted
        families = succession.closed_families_seen(lambda source: source.audience.admits(turn.person))
        chosen = [_choose(succession, families, wanted, today)]
        if wanted.years or wanted.edition:
            chosen.append(_choose(succession, succession.open_families, wanted, today))
        else:
            chosen.append(self._usual_choice(succession, today))
        for each in chosen:
            scope.named |= each.named
            scope.left_out |= each.left_out
            scope.unordered |= each.unordered
            for name, key in each.cautions.items():
                scope.cautions[name].append(say(key))

    def _usual_choice(self, succession: Succession, today: date) -> "_EditionChoice":
        """Most questions name no edition, and so share one choice among the documents that everyone may read."""
        if not (usual := self._usual) or usual[:2] != (succession, today):
            usual = self._usual = succession, today, _choose(succession, succession.open_families, Wanted(), today)
        return usual[2]

    def _choose_office(self, scope: Scope, succession: Succession, turn: Turn) -> None:
        say, own = WORDS[turn.locale], self._offices.key(turn.person.office)
        names_a_place = once(partial(self._names_a_place, fold(scope.bare_text)))
        for source in succession.of_an_office:
            office = self._offices.key(source.office)
            if office not in (scope.wanted.offices or [own]):
                scope.left_out.add(source.name)
                continue
            scope.preferred.add(source.name)
            if scope.wanted.offices:
                scope.named.add(source.name)
            if office != own:
                caution = say("other-office", office=source.office or "") if office else say("main-office-only")
                scope.cautions[source.name].append(caution)
            elif not scope.wanted.offices and names_a_place():
                scope.cautions[source.name].append(say("own-office"))

    def _names_a_place(self, folded: str) -> bool:
        """The settings may not say where an office is, so 台北 can mean one that the asker is not in."""
        return bool(places := _places_in(folded)) and any(self._offices_named(folded, {"": places}))

    def _offices_named(self, folded: str, places: dict[str, set[str]]) -> Iterator[tuple[str, Stretch]]:
        """Find the offices that are asked about. The destination of a trip is none."""
        for office, names in places.items():
            for found in re.finditer(rf"(?<![a-z])(?:{'|'.join(sorted(names))})(?![a-z])", folded):
                after = PHRASES.pattern("after_office").match(folded, found.end())
                end = after.end() if after else found.end()
                is_destination = PHRASES.pattern("before_destination").search(folded[: found.start()]) or (
                    PHRASES.pattern("after_destination").match(folded, found.end())
                )
                if not is_destination:
                    yield office, Stretch(found.start(), end)

    def _current(self) -> tuple[Succession, dict[str, set[str]]]:
        revision = self._library.revision()
        with self._lock:
            if not self._read or self._read[0] != revision:
                succession = Succession(self._library)
                self._read = revision, succession, self._office_names(succession)
            return self._read[1:]

    def _office_names(self, succession: Succession) -> dict[str, set[str]]:
        """Return patterns for what each office is called, if any document belongs to one."""
        offices = self._offices
        if not succession.of_an_office:
            return {}
        names = defaultdict(set, {"": {PHRASES.regex("main_office")}})
        for name, office in offices.named.items():
            is_region = name == office.region
            names[offices.key(name)] |= {
                re.escape(fold(name)),
                *([PHRASES.regex(f"region_{name.lower()}")] if is_region else []),
            }
        taken = {fold(name) for name in offices.named}
        for source in succession.of_an_office:
            # An office that the settings call CN is 上海 to its people, as the titles of its documents show.
            names[offices.key(source.office)] |= _places_in(source.title) - taken
        for name in offices.named:
            names[offices.key(name)] |= _places_in(name)
        return dict(names)


@dataclass
class _EditionChoice:
    """The parts of a `Scope` that editions settle. Each caution is the key of a message."""

    named: set[str] = field(default_factory=set)
    left_out: set[str] = field(default_factory=set)
    cautions: dict[str, str] = field(default_factory=dict)
    unordered: dict[str, set[str]] = field(default_factory=dict)


def _choose(
    succession: Succession, families: Iterable[list[DocumentEdition]], wanted: Wanted, today: date
) -> _EditionChoice:
    choice = _EditionChoice()
    for family in families:
        current = succession.current(family, today)
        in_force = {one.name for one in current}
        named = list(_editions_wanted(succession, family, wanted, today))
        choice.named.update(one.name for one in named)
        choice.left_out |= {one.name for one in family} - {one.name for one in named or current}
        rivals = {one.name for one in named or current if one.name in in_force}
        for one in named or current:
            if one.is_draft or one.starts > today:
                choice.cautions[one.name] = "not-yet-in-force"
            elif one.name not in in_force:
                choice.cautions[one.name] = "no-longer-in-force"
            elif len(rivals) > 1:
                choice.unordered[one.name] = rivals
    return choice


def _rules_named(folded: str, succession: Succession) -> Iterator[str]:
    """Find the documents whose whole title a question gives, such as 差旅辦法."""
    names_a_rule = PHRASES.pattern("about_a_rule").search
    letters = "".join(filter(str.isalnum, folded))
    for title, names in succession.by_title.items() if names_a_rule(folded) else ():
        if title in letters and len(title) >= _SHORTEST_TITLE:
            yield from names


def _places_in(label: str) -> set[str]:
    """Return every spelling of the places that a label names."""
    entries = (entry for _, _, entry in thesaurus.phrases_in(tokens(fold(label))))
    return {name for entry in entries for meaning in entry.meanings for name in thesaurus.place_names.get(meaning, ())}


def _editions_named(folded: str, today: date) -> tuple[Wanted, list[Stretch]]:
    found = list(PHRASES.pattern("year_named").finditer(folded))
    wanted = Wanted(years=[year_of(each["year"]) for each in found])
    # 去年的特休沒休完 asks for today's rule.
    is_about_a_rule = bool(PHRASES.pattern("about_a_rule").search(folded))
    for cue, years_on in [("next_year", 1), *[("last_year", -1)] * is_about_a_rule]:
        if relative := PHRASES.pattern(cue).search(folded):
            wanted.years.append(today.year + years_on)
            found.append(relative)
    for edition in ("latest", "earlier", "draft"):
        if named := PHRASES.pattern(f"{edition}_edition").search(folded):
            wanted.edition = edition
            found.append(named)
    return wanted, [Stretch(*each.span()) for each in found]


def _editions_wanted(
    succession: Succession, family: list[DocumentEdition], wanted: Wanted, today: date
) -> Iterator[DocumentEdition]:
    current = succession.current(family, today)
    for year in wanted.years:
        of_that_year = [one for one in family if one.year == year and not one.is_draft]
        by_then = [one for one in family if (one.year or year) <= year and not one.is_draft]
        if year >= today.year:
            by_then = [one for one in by_then if today < one.ends]
        yield from [one for one in current if one in of_that_year] or succession.newest(of_that_year or by_then)
    if wanted.edition == "earlier":
        yield from succession.newest(
            [one for one in family if one not in current and one.starts <= today and not one.is_draft]
        )
    elif wanted.edition == "draft":
        yield from (one for one in family if one.is_draft)
    elif wanted.edition and not wanted.years:
        yield from current
