"""Keeps people's corrections when the findings are made again.

It is a three-way merge. Whatever differs from the findings as they were last generated is a correction, and stays.
"""

from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher

from pydantic import BaseModel

from mishu.features.minutes.records import Action, Decision, Findings, History, text_of
from mishu.features.minutes.revisions import Snapshot, derived_summary, record, renew_summary, revision_since
from mishu.features.minutes.stored import Minutes

Item = Action | Decision

_LEAST_LIKENESS = 0.5
_FACTS = ("title", "project", "meeting_type", "deadline", "topics", "points")
_ITEM_FIELDS = ("text", "task", "owner", "due", "done", "edited", "accepted")


def ensure_generated(minutes: Minutes, names: Mapping[str, str]) -> Findings:
    """Return the findings as last generated. For minutes that were stored without them, generate them now."""
    from mishu.features.minutes.extraction import take_minutes

    history, entry = minutes.history, minutes.entry
    if history.generated is None:
        generated = take_minutes(minutes.lines, minutes.findings.date, entry.brief.locale, entry.source.header, names)
        _assign_known_ids(generated.every_item(), minutes.findings.every_item())
        history.number(generated)
        history.generated = generated
    return history.generated


def regenerated(earlier: Minutes, fresh: Minutes, names: Mapping[str, str]) -> Minutes:
    """Return the fresh minutes with the corrections, ticks and order of items that the earlier ones have."""
    renew_summary(earlier)
    base, current, before = ensure_generated(earlier, names), earlier.findings, Snapshot.of(earlier)
    history, generated = earlier.history, fresh.findings
    is_summary_derived = generated.summary == derived_summary(fresh)
    for item in generated.every_item():
        item.id = 0
    _assign_known_ids(generated.every_item(), [*current.every_item(), *base.every_item()])
    history.number(generated)
    history.own_title = fresh.history.own_title

    merged = generated.model_copy(deep=True)
    _keep_corrections(base, current, generated, merged, _FACTS)
    _merge_lists(base, current, generated, merged)
    added = [name for name in current.participants if name not in base.participants]
    removed = [name for name in base.participants if name not in current.participants]
    merged.participants = list(dict.fromkeys([*(n for n in generated.participants if n not in removed), *added]))

    minutes = Minutes(fresh.entry, merged, fresh.lines, history)
    if "summary" in before.parts and current.summary != base.summary:
        merged.summary = current.summary
    elif is_summary_derived:
        merged.summary = derived_summary(minutes)
    revision = revision_since(before, minutes, fresh.entry.owner)
    revision.generated, history.generated = base, generated
    record(minutes, revision)
    return minutes


def use_meeting_title(minutes: Minutes, title: str | None) -> None:
    """Give the minutes their linked meeting's title, or with None their own again. A person's title stays."""
    history, findings = minutes.history, minutes.findings
    generated = history.generated or findings
    own = history.own_title or generated.title
    if findings.title == generated.title:
        findings.title = title or own
    generated.title, history.own_title = title or own, own if title else None


def first_history(minutes: Minutes) -> History:
    """Return the history of minutes that are about to be stored for the first time."""
    start = {"generated": minutes.findings.model_copy(deep=True), "since": minutes.entry.version + 1}
    return minutes.history.model_copy(update=start)


def _merge_lists(base: Findings, current: Findings, generated: Findings, merged: Findings) -> None:
    """Merge the items of all three lists as one, since an item may have moved to or from those to confirm."""
    was, found = {item.id: item for item in base.every_item()}, generated.every_item()
    sure = {item.id for item in found if item not in generated.to_confirm}
    unsure = [item.id for item in (*generated.to_confirm, *base.to_confirm) if item.id not in sure]
    vouched_for = {
        item.id
        for item in current.every_item()
        if item not in current.to_confirm and (item.id not in was or _corrected(was[item.id], item, _ITEM_FIELDS))
    }
    items = _merged_items(base.every_item(), current.every_item(), found)
    _distribute(items, merged, [each for each in unsure if each not in vouched_for])
    _distribute(found, generated, unsure)


def _distribute(items: list[Item], findings: Findings, unsure: list[int]) -> None:
    findings.to_confirm = sorted((item for item in items if item.id in unsure), key=lambda item: unsure.index(item.id))
    findings.actions = [item for item in items if isinstance(item, Action) and item.id not in unsure]
    findings.decisions = [item for item in items if isinstance(item, Decision) and item.id not in unsure]


def _merged_items(base: list[Item], current: list[Item], generated: list[Item]) -> list[Item]:
    """Merge newly generated items with corrected ones.

    `generated` becomes the base of the next merge, so it is changed in place to keep the items that people corrected or
    deleted.
    """
    was, found = {item.id: item for item in base}, {item.id: item for item in generated}
    merged: list[Item] = []
    for item in current:
        old, new = was.get(item.id), found.get(item.id)
        if old and new:
            merged.append(new.model_copy())
            _keep_corrections(old, item, new, merged[-1], _ITEM_FIELDS)
        elif old is None or _corrected(old, item, _ITEM_FIELDS):
            merged.append(item)
    shown, kept = {item.id for item in current}, {item.id for item in merged}
    merged += [item.model_copy() for item in generated if item.id not in was and item.id not in shown]
    # An item that a person added still counts as their addition, even if it is now generated too.
    generated[:] = [item for item in generated if item.id in was or item.id not in shown]
    generated += [item for item in base if item.id not in found and (item.id in kept or item.id not in shown)]
    return merged


def _keep_corrections(
    base: BaseModel, current: BaseModel, generated: BaseModel, merged: BaseModel, names: Sequence[str]
) -> None:
    for name in _corrected(base, current, names):
        setattr(merged, name, getattr(current, name))
        # The old base value is kept, so that the change still counts as a correction if the new value agrees with it.
        setattr(generated, name, getattr(base, name))


def _corrected(base: BaseModel, current: BaseModel, names: Sequence[str]) -> list[str]:
    return [name for name in names if getattr(base, name, None) != getattr(current, name, None)]


def _assign_known_ids(items: Sequence[Item], known: Sequence[Item]) -> None:
    """Give each new item the id of the known item that it matches.

    A line may hold several, so the most alike pair first.
    """
    pairs = [
        (_likeness(text_of(old), text_of(new)), _likeness(old.quote, new.quote), old, new)
        for old in known
        for new in items
        if type(old) is type(new) and (old.line == new.line or text_of(old) == text_of(new))
    ]
    pairs.sort(key=lambda pair: (pair[2].line != pair[3].line, -pair[0] - pair[1]))
    taken: set[int] = set()
    for of_wording, of_quote, old, new in pairs:
        if not new.id and old.id not in taken and max(of_wording, of_quote) >= _LEAST_LIKENESS:
            new.id = old.id
            taken.add(old.id)


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one, other).ratio()
