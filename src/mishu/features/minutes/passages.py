"""Cuts a meeting into the passages that questions are answered from, in order of authority: the later outranks."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from mishu.company.sources import Section
from mishu.features.minutes.records import ITEM_KINDS, Action, Decision, Findings, Line, content_of
from mishu.features.minutes.stored import Minutes
from mishu.features.minutes.wording import WORDS, action_sentence, spoken
from mishu.language.catalogue import Wording
from mishu.language.names import split_name
from mishu.search.passages import size

_MOST_TURNS = 4
_LONGEST_STRETCH = 90


@dataclass(frozen=True)
class MeetingPassage:
    section: Section
    lines: Sequence[int] = ()
    record: Action | Decision | None = None
    changes: Sequence[str] = ()
    """What the meeting later made of the things that these lines settle."""


def meeting_passages(minutes: Minutes) -> list[MeetingPassage]:
    say = WORDS[minutes.entry.brief.locale]
    return passages_of(minutes.findings, minutes.lines, say, _corrections(minutes))


def passages_of(
    findings: Findings, lines: Sequence[Line], say: Wording, corrected: Mapping[int, Action | Decision | None]
) -> list[MeetingPassage]:
    """The talk with each decision in its place, then the actions, and last the decisions that people corrected."""
    overruled = {line for item in corrected.values() if item for line in (item.line, *item.lines)}
    changes = _changes(findings, say)
    placed: list[tuple[float, MeetingPassage]] = []
    for stretch in _stretches(lines):
        if kept := [number for number in stretch if number not in overruled]:
            later = list(dict.fromkeys(text for n in kept for text, line in changes[n] if line > kept[-1]))
            talk = "\n".join([*(spoken(say, lines[number]) for number in kept), *later])
            placed.append((stretch[0], MeetingPassage(Section(talk), kept, changes=later)))
    for action in findings.actions:
        # The words of the talk often say more of the task than its title does.
        said = "" if action.replaced or _is_overruled(action, corrected.get(action.id)) else action.quote
        section = Section(f"{action_sentence(say, action)}\n{said}".strip(), (say("actions"),))
        placed.append((len(lines) + (action.id in corrected), MeetingPassage(section, record=action)))
    for decision in findings.decisions:
        place = len(lines) + 1 if decision.id in corrected else decision.line
        placed.append((place, MeetingPassage(Section(decision.text, (say("decisions"),)), record=decision)))
    return [passage for _, passage in sorted(placed, key=lambda pair: pair[0])]


def _changes(findings: Findings, say: Wording) -> defaultdict[int, list[tuple[str, int]]]:
    """By each line whose word no longer stands, a note of what does, and the line by which that was settled."""
    changes = defaultdict(list)
    items: list[Action | Decision] = [*findings.decisions, *findings.actions]
    for item in items:
        now = action_sentence(say, item) if isinstance(item, Action) else item.text
        line = max(item.lines, default=item.line) if isinstance(item, Action) else item.line
        for was in item.replaced:
            changes[was.line].append((say("changed-later", text=now), line))
    return changes


def _corrections(minutes: Minutes) -> dict[int, Action | Decision | None]:
    """By the id of each item that people changed or added, what it was before."""
    generated = minutes.history.generated or minutes.findings
    before = {item.id: item for kind in ITEM_KINDS for item in getattr(generated, kind)}
    now = [item for kind in ITEM_KINDS for item in getattr(minutes.findings, kind)]
    corrected = [item for item in now if item.id not in before or content_of(item) != content_of(before[item.id])]
    return {item.id: before.get(item.id) for item in corrected}


def _is_overruled(action: Action, before: Action | Decision | None) -> bool:
    """Whether a correction has made the action's quote untrue. "I'll do it" names nobody, and so still holds."""
    if not isinstance(before, Action):
        return False
    is_named = bool(before.owner) and any(part in action.quote for part in split_name(before.owner or "") if part)
    return is_named or (action.task, action.due) != (before.task, before.due)


def _stretches(lines: Sequence[Line]) -> Iterator[list[int]]:
    """Group turns, keeping a question with its reply. A question after other talk opens a new stretch.

    Any other stretch begins with the turn before it, which often names what it is about.
    """
    asks = [line.text.rstrip().endswith(("?", "？")) for line in lines]
    sizes = [size(line.text) for line in lines]
    stretch: list[int] = []
    for number in range(len(lines)):
        is_long = sum(sizes[each] for each in stretch) + sizes[number] > _LONGEST_STRETCH
        is_full = len(stretch) >= _MOST_TURNS or is_long or (asks[number] and not asks[number - 1])
        is_reply = len(stretch) <= _MOST_TURNS and asks[number - 1] and not asks[number]
        if stretch and is_full and not is_reply:
            yield stretch
            has_lead = not asks[number] and sizes[number - 1] + sizes[number] <= _LONGEST_STRETCH
            stretch = [number - 1] if has_lead else []
        stretch.append(number)
    if stretch:
        yield stretch
