"""Records each change of some minutes, to detect conflicting edits and to undo one."""

from collections.abc import Collection
from typing import Any

from mishu.features.minutes.edits import at
from mishu.features.minutes.records import ITEM_LISTS, Findings, ItemList, MinutesRevision
from mishu.features.minutes.stored import Minutes, MinutesError
from mishu.immutable import immutable

_MOST_REVISIONS = 200


@immutable
class Snapshot:
    """Minutes as parts that can change on their own: `title`, `actions/ID`, `done/ID`, `lines/INDEX` and so on."""

    parts: dict[str, Any]
    order: dict[ItemList, list[int]]

    @classmethod
    def of(cls, minutes: Minutes) -> "Snapshot":
        parts = minutes.findings.model_dump(mode="json")
        order = {kind: [item["id"] for item in parts[kind]] for kind in ITEM_LISTS}
        parts |= {f"done/{action['id']}": action.pop("done") for action in parts["actions"]}
        for kind in ITEM_LISTS:
            parts |= {f"{kind}/{item['id']}": item for item in parts.pop(kind)}
        parts |= {f"lines/{index}": [line.speaker, line.text] for index, line in enumerate(minutes.lines)}
        # A derived summary is left out, or every edit of an item would conflict with every other.
        if parts["summary"] == derived_summary(minutes):
            del parts["summary"]
        return cls(parts, order)


def derived_summary(minutes: Minutes) -> str:
    """Return the summary that the findings have when no person or model has written one."""
    from mishu.features.minutes.extraction import summarize

    # A line break in an item would start a new paragraph of the summary.
    findings = minutes.findings
    actions = [each.model_copy(update={"task": each.task.replace("\n", " ")}) for each in findings.actions]
    decisions = [each.model_copy(update={"text": each.text.replace("\n", " ")}) for each in findings.decisions]
    findings = findings.model_copy(update={"actions": actions, "decisions": decisions})
    return summarize(findings, minutes.entry.brief.locale)


def renew_summary(minutes: Minutes) -> None:
    """Word the summary as this release does, unless a person wrote it, so that it goes on following the items."""
    history = minutes.history
    is_known = history.generated is not None and len(history.revisions) < _MOST_REVISIONS
    if is_known and not any("summary" in each.changes for each in history.revisions):
        minutes.findings.summary = derived_summary(minutes)


def revision_since(before: Snapshot, minutes: Minutes, person_id: str) -> MinutesRevision:
    was, now = before.parts, Snapshot.of(minutes).parts
    changes = {key: (was.get(key), now.get(key)) for key in sorted(was | now) if was.get(key) != now.get(key)}
    return MinutesRevision(version=minutes.entry.version, person_id=person_id, order=before.order, changes=changes)


def record(minutes: Minutes, revision: MinutesRevision) -> None:
    history = minutes.history
    history.since = history.since or revision.version
    history.revisions.append(revision)
    if len(history.revisions) > _MOST_REVISIONS:
        history.since = history.revisions.pop(0).version + 1


def current_index(minutes: Minutes, kind: ItemList, index: int, version: int) -> int:
    """Return where the item that stood at `index` in that version stands now."""
    if not (later := _revisions_after(minutes, version)):
        return index
    item_id, ids = at(later[0].order.get(kind, []), index), [item.id for item in getattr(minutes.findings, kind)]
    if item_id not in ids:
        raise _conflict()
    return ids.index(item_id)


def check_no_conflict(minutes: Minutes, revision: MinutesRevision, version: int) -> None:
    """Refuse a change that was made to an earlier version, if a part that it rests on has changed since."""
    keys = set(revision.changes)
    # Marking an action as done also conflicts with a change to the action, since the person saw its old text.
    keys |= {key.replace("done/", "actions/") for key in keys}
    for other in _revisions_after(minutes, version):
        if not keys.isdisjoint(other.changes) or any(item in _added(other) for item in _added(revision)):
            raise _conflict()


def revert(minutes: Minutes, person_id: str, version: int) -> None:
    """Undo the person's first change since that version, and leave all others."""
    own = (each for each in minutes.history.revisions if each.version >= version and each.person_id == person_id)
    revision, snapshot = next(own, None), Snapshot.of(minutes)
    if (
        revision is None
        or version < (minutes.history.since or 0)
        or any(not _still_is(snapshot.parts.get(key), now) for key, (_, now) in revision.changes.items())
    ):
        raise MinutesError("cannot-undo", "That change cannot be undone, since what it changed has changed again")
    parts = snapshot.parts | {key: was for key, (was, _) in revision.changes.items()}
    values = {key: value for key, value in parts.items() if "/" not in key and value is not None}
    for kind in ITEM_LISTS:
        ids = _with_restored(snapshot.order[kind], revision.order.get(kind, []))
        values[kind] = [
            item | {"done": bool(parts.get(f"done/{each}"))} for each in ids if (item := parts.get(f"{kind}/{each}"))
        ]
    minutes.findings = Findings.model_validate(values)
    minutes.findings.summary = minutes.findings.summary or derived_summary(minutes)
    for index, line in enumerate(minutes.lines):
        line.speaker, line.text = parts[f"lines/{index}"]
    minutes.history.generated = revision.generated or minutes.history.generated


def _still_is(part: Any, recorded: Any) -> bool:
    """Whether a part is as a revision left it. A revision by an earlier release lacks an item's newer fields."""
    if isinstance(part, dict) and isinstance(recorded, dict):
        return all(part.get(name) == value for name, value in recorded.items())
    return bool(part == recorded)


def _with_restored(ids: Collection[int], earlier: list[int]) -> list[int]:
    order = list(ids)
    for index, item_id in enumerate(earlier):
        if item_id not in ids:
            order.insert(order.index(earlier[index - 1]) + 1 if index else 0, item_id)
    return order


def _added(revision: MinutesRevision) -> list[dict[str, Any]]:
    """Return the revision's new items without their ids, so that a form that is sent twice can be detected."""
    return [now | {"id": 0} for was, now in revision.changes.values() if was is None and isinstance(now, dict)]


def _revisions_after(minutes: Minutes, version: int) -> list[MinutesRevision]:
    if not (minutes.history.since or minutes.entry.version) <= version <= minutes.entry.version:
        raise _conflict()
    return [each for each in minutes.history.revisions if each.version >= version]


def _conflict() -> MinutesError:
    return MinutesError("changed", "That part of the minutes has changed meanwhile")
