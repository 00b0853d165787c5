"""Reads edits that may be for a part of the leave only: 週三那天不請了, 週四那天改成週五."""

from collections.abc import Iterable

from mishu.company.people import Directory
from mishu.dialogue.corrections import is_excepted
from mishu.dialogue.roles.interface import MentionRole as Role
from mishu.dialogue.usage import WordUsage
from mishu.features.leave.commands import DraftEdit, DropTime, EditTime, SetPeriod, SetType
from mishu.features.leave.parser.deputy import read_deputy
from mishu.features.leave.parser.fields import read_type
from mishu.features.leave.parser.periods import read_period
from mishu.features.leave.parser.places import NamedTime, find_places, range_ends
from mishu.features.leave.parser.reason import read_labelled_reason
from mishu.features.leave.parser.sentence import Sentence
from mishu.features.leave.parser.several import read_several
from mishu.features.leave.parser.usage import change_usage
from mishu.features.leave.parts import parts_of
from mishu.features.leave.plan import LeaveLength, LeavePeriod
from mishu.features.leave.replan import Dates, Hours, Span, cut, plan_of
from mishu.features.leave.state import Draft
from mishu.immutable import immutable, replace
from mishu.language.scan import Mention


@immutable
class ReadRevision:
    edits: tuple[DraftEdit, ...] = ()
    is_named: bool = False
    """The words name a time of this leave."""
    is_about_other: bool = False
    """They name the leave that they mean by a time or a type, and it is not this one."""
    drops_all: bool = False
    usage: WordUsage | None = None


@immutable
class _Roles:
    """What each time in a sentence does to the leave that it falls in."""

    kept: list[NamedTime]
    only: list[NamedTime]
    """All else is given up."""
    dropped: list[NamedTime]
    subject: list[NamedTime]
    old_types: list[Mention[str]]
    new_dates: SetPeriod | None

    @property
    def named(self) -> list[NamedTime]:
        return self.dropped or self.subject

    def misses(self, parts: Iterable[Draft]) -> bool:
        """Whether a day or a type is named that none of these has."""
        other_types = {mention.value for mention in self.old_types} - {part.type for part in parts}
        return bool(other_types) or any(place.is_dated and not place.spans for place in self.named)


def read_revision(sentence: Sentence, draft: Draft, directory: Directory) -> ReadRevision:
    sentence = replace(sentence.copy(), words=sentence.words.copy())
    read = _read(sentence, draft, directory)
    return replace(read, usage=change_usage(sentence))


def is_about_other_leave(sentence: Sentence, draft: Draft) -> bool:
    """The `is_about_other` of a revision, without reading its edits."""
    if not (sentence.turn.utterance.times or sentence.types) or not (parts := _settled_parts(sentence, draft)):
        return False
    sentence = replace(sentence.copy(), words=sentence.words.copy())
    read_labelled_reason(sentence)
    return _read_roles(sentence, list(parts)).misses(parts.values())


def _settled_parts(sentence: Sentence, draft: Draft) -> dict[LeavePeriod, Draft]:
    settle = sentence.calculator.settle
    return {period: part for part in parts_of(draft) if isinstance(period := settle(part.plan), LeavePeriod)}


def _read(sentence: Sentence, draft: Draft, directory: Directory) -> ReadRevision:
    words, calculator = sentence.words, sentence.calculator
    if not (parts := _settled_parts(sentence, draft)):
        return ReadRevision()
    reason, roles = read_labelled_reason(sentence), _read_roles(sentence, list(parts))
    if roles.misses(parts.values()):
        return ReadRevision(is_about_other=True)
    is_whole = any(words.after(place.end, "whole_request") for place in roles.subject)
    places = *roles.kept, *roles.only, *roles.dropped, *roles.subject
    for used in [(each.start, each.end) for each in places] + [(each.start, each.end) for each in roles.old_types]:
        sentence.use(*used)
        words.mark(*used)
    spans = _innermost(roles.named) or (_meant_otherwise(sentence, roles, parts) if draft.more else ())
    touched = [p for p in parts if any(start < p.end and p.start < end for start, end in spans)]
    near = replace(parts[touched[0]], plan=plan_of(spans[0], calculator) or draft.plan) if touched else draft
    if not roles.dropped and (several := read_several(sentence, near)):
        return ReadRevision((several,), bool(spans))
    kind = read_type(sentence)
    others: list[DraftEdit] = [edit for edit in (read_deputy(sentence, draft, directory), reason) if edit]
    new_period = roles.new_dates or read_period(
        sentence, near, is_wanted=not (kind or others or roles.dropped or roles.only)
    )
    edits = tuple(edit for edit in (kind, new_period) if edit)
    if not edits and spans and (roles.dropped or words.has("gives_up")):
        is_all = not any(cut(each, spans, calculator) for each in parts)
        return ReadRevision((DropTime(spans), *others), is_named=True, drops_all=is_all)
    if wanted := [span for place in roles.only or ([] if spans or edits else roles.kept) for span in place.spans]:
        rest = [calculator.settle(plan) for each in parts for plan in cut(each, wanted, calculator)]
        gone = tuple((each.start, each.end) for each in rest if isinstance(each, LeavePeriod))
        return ReadRevision((DropTime(gone), *edits, *others), is_named=True)
    if not spans or not edits:
        return ReadRevision((*edits, *others), bool(spans))
    if not roles.dropped and (is_whole or not all(map(_fits_a_day, edits))):
        spans = tuple((each.start, each.end) for each in touched)
    return ReadRevision((EditTime(spans, edits), *others), is_named=True)


def _read_roles(sentence: Sentence, periods: list[LeavePeriod]) -> _Roles:
    words, places = sentence.words, find_places(sentence, periods)
    roles = sentence.turn.roles
    # A time of going or coming back is a new edge, and names no part.
    places = [place for place in places if roles.of(place) not in (Role.BACK, Role.LEAVE_AT)]
    pivot = _pivot(sentence, places)
    kept = [place for place in places if words.after(place.end, "stays") or words.before(place.start, "keeps")]
    others = [place for place in places if place not in kept]
    dropped = [place for place in _dropped(sentence, others) if roles.of(place) is not Role.WANT] or _dropped(
        sentence, others
    )
    if not (dropped or pivot):
        dropped = [place for place in others if roles.of(place) is Role.DROP]
    only = [
        p for p in places[-1:] if p not in dropped and p.spans and p.is_dated and words.before(p.start, "keeps_only")
    ]
    subject = [
        place
        for place in others
        if place not in only
        and (
            place.end <= pivot
            or (place.spans and roles.of(place) is Role.STORY and not pivot and roles.intent == "change")
        )
    ]
    new_dates = None
    if len(places) == 1 and (ends := range_ends(sentence, places[0], periods)):
        subject, new_dates = [ends[0]], SetPeriod((ends[1],))
    old_types = [m for m in sentence.types if m.end <= pivot or words.after(m.end, "names_the_old")]
    return _Roles(kept, only, dropped, subject, old_types, new_dates)


def _meant_otherwise(sentence: Sentence, roles: _Roles, parts: dict[LeavePeriod, Draft]) -> tuple[Span, ...]:
    """One of several requests can be named by its type. A day that is added joins the last."""
    types = {mention.value for mention in roles.old_types}
    is_added = sentence.words.has("as_well") or sentence.words.has("as_well_as")
    meant = [period for period, part in parts.items() if part.type in types] or (list(parts)[-1:] if is_added else [])
    return tuple((period.start, period.end) for period in meant)


def _pivot(sentence: Sentence, places: list[NamedTime]) -> int:
    """The offset before which words say what is to change, and after which they say how."""
    words = sentence.words
    if turn := words.has("turns_to"):
        return turn.start()
    change = sentence.rest.has("EDIT") or words.has("narrows") or words.has_as_folded("revises")
    if change is None:
        return len(words.text) if words.has("gives_up") else 0
    is_object = places and places[0].start > change.start()
    is_label = is_object and (words.after(places[0].end, "labels_leave") or words.after(places[0].end, "to_a_value"))
    return places[0].end if is_label else change.start()


def _dropped(sentence: Sentence, places: list[NamedTime]) -> list[NamedTime]:
    """The times that stand beside words for giving up leave, or else the last one before them."""
    words = sentence.words
    dropped = [place for place in places if place.spans and is_excepted(words, Mention(place.start, place.end, None))]
    for cue in words.find_all("gives_up"):
        if words.before(cue.start(), "dont") and not words.before(cue.start(), "correction"):
            continue
        clause = sentence.clause_at(cue.start())
        change = words.has("change", cue.end(), clause.end)
        beside = [place for place in places if clause.start <= place.start < (change.start() if change else clause.end)]
        if not beside and not words.has("the_rest", *clause):
            beside = [place for place in places if place.end <= cue.start()][-1:]
        dropped += beside
    return list(dict.fromkeys(dropped))


def _innermost(places: list[NamedTime]) -> tuple[Span, ...]:
    """In 週二到週三的假，週三那天, the wider time only says which request is meant."""
    found = [place for place in places if place.spans]
    return tuple(dict.fromkeys(span for place in found if not any(map(place.holds, found)) for span in place.spans))


def _fits_a_day(edit: SetType | SetPeriod) -> bool:
    """Whether it can be for the named day alone. A new length or end is for the whole request."""
    return isinstance(edit, SetType) or all(
        isinstance(each, Hours)
        or (isinstance(each, Dates) and each.plan.last_day is None and not each.keeps_end)
        or (isinstance(each, LeaveLength) and (each.amount < 1 or each.unit in ("hour", "minute")))
        for each in edit.edits
    )
