"""Cuts a meeting into the passages that questions are answered from, in order of authority: the later outranks."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import date, datetime, time
from typing import NamedTuple

from mishu import when
from mishu.company.sources import Section
from mishu.features.minutes.records import ITEM_KINDS, Action, Decision, Findings, Line, content_of
from mishu.features.minutes.stored import Minutes
from mishu.features.minutes.wording import WORDS, action_sentence, item_sentence, spoken
from mishu.immutable import immutable
from mishu.language.catalogue import Wording
from mishu.language.names import split_name
from mishu.search.passages import sentences
from mishu.search.statements import NOTE

# In bytes, of which Chinese and English take about as many to say as much.
_LONGEST_PIECE, _LONGEST_STRETCH, _OVERLAP = 270, 600, 200
_MOST_DAYS = 2


class TurnPiece(NamedTuple):
    """A turn, or some sentences of a long one."""

    line: int
    words: str
    text: str
    """The words after their speaker's name."""


@immutable
class MeetingPassage:
    section: Section
    pieces: Sequence[TurnPiece] = ()
    record: Action | Decision | None = None


def meeting_passages(minutes: Minutes) -> list[MeetingPassage]:
    say = WORDS[minutes.entry.brief.locale]
    findings, corrected = minutes.findings, _corrections(minutes)
    overruled = {line for item in corrected.values() if item for line in (item.line, *item.lines)}
    pieces, notes = list(turn_pieces(minutes.lines, say, overruled)), _notes(findings, minutes.lines, say)
    placed = [
        (pieces[stretch.start].line, _talk(pieces[stretch], notes))
        for stretch in stretches([piece.text for piece in pieces])
    ]
    # Each decision stands in its place, then come the actions, and last the items that people corrected.
    for each in record_passages(findings, say, corrected):
        assert each.record
        is_corrected, is_last = each.record.id in corrected, isinstance(each.record, Action)
        placed.append((len(minutes.lines) + is_corrected if is_corrected or is_last else each.record.line, each))
    return [passage for _, passage in sorted(placed, key=lambda pair: pair[0])]


def record_passages(
    findings: Findings, say: Wording, corrected: Mapping[int, Action | Decision | None]
) -> Iterator[MeetingPassage]:
    for action in findings.actions:
        # The words of the talk often say more of the task than its title does.
        said = "" if action.replaced or _is_overruled(action, corrected.get(action.id)) else action.quote
        section = Section(f"{action_sentence(say, action)}\n{said}".strip(), (say("actions"),))
        yield MeetingPassage(section, record=action)
    for decision in findings.decisions:
        yield MeetingPassage(Section(decision.text, (say("decisions"),)), record=decision)


def turn_pieces(lines: Sequence[Line], say: Wording, left_out: Collection[int] = ()) -> Iterator[TurnPiece]:
    for number, line in enumerate(lines):
        text, groups = line.text, list[tuple[int, int]]()
        longest = _LONGEST_PIECE * len(text) // max(_bytes(text), 1)
        for start, end in () if number in left_out else sentences(text, longest):
            fits = groups and end - groups[-1][0] <= longest and "\n" not in text[groups[-1][1] : start]
            groups.append((groups.pop()[0] if fits else start, end))
        for words in (text[start:end] for start, end in groups):
            yield TurnPiece(number, words, spoken(say, line.model_copy(update={"text": words})))


def stretches(texts: Sequence[str]) -> Iterator[slice]:
    """Cut talk into stretches that overlap, since a turn's subject was often named some turns before."""
    sizes, start, end = list(map(_bytes, texts)), 0, 0
    while end < len(texts):
        end += 1
        while end < len(texts) and sum(sizes[start : end + 1]) <= _LONGEST_STRETCH:
            end += 1
        yield slice(start, end)
        first, start = start, end
        while start - 1 > first and sum(sizes[start:end]) < _OVERLAP:
            start -= 1


def _bytes(text: str) -> int:
    return len(text.encode(errors="replace"))


def _talk(pieces: Sequence[TurnPiece], notes: Mapping[int, Collection[str]]) -> MeetingPassage:
    rows = []
    for piece, following in zip(pieces, [*pieces[1:], None], strict=True):
        is_whole = not following or following.line != piece.line
        rows += [piece.text, *(NOTE + " ".join(note.split()) for note in notes[piece.line] if is_whole)]
    return MeetingPassage(Section("\n".join(rows)), pieces)


def _notes(findings: Findings, lines: Sequence[Line], say: Wording) -> defaultdict[int, list[str]]:
    """By line, what stands in place of its word, or else the days that it names."""
    notes = defaultdict(list)
    items: list[Action | Decision] = [*findings.decisions, *findings.actions]
    for item in items:
        for line in {was.line for was in item.replaced}:
            notes[line].append(say("changed-later", text=item_sentence(say, item)))
    # 下週三 meant a day counted from the meeting, which may be long past.
    for number, turn in enumerate(lines):
        if number not in notes and (days := _days_in(turn.text, findings.date)[-_MOST_DAYS:]):
            notes[number].append(say.listed([f"{words} = {say.day(day)}" for words, day in days]))
    return notes


def times_in(text: str, today: date) -> list[tuple[when.Expression, tuple[when.Period, ...]]]:
    """Return the times that were said at a meeting on that day, with the periods that each can mean."""
    now, reading = datetime.combine(today, time()), when.Reading(weekdays="future")
    return [(each, periods) for each in when.scan(text) if (periods := each.resolve(now, reading))]


def _days_in(text: str, today: date) -> list[tuple[str, date]]:
    return [
        (text[slice(*each.position)], edge.day)
        for each, (period, *_) in times_in(text, today)
        if period.grain == "day" and (edge := period.last or period.first) and edge.dated and edge.day > today
    ]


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
