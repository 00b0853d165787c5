"""Cuts the words to show out of a passage that answers."""

from bisect import bisect_right
from collections.abc import Iterable
from math import inf
from typing import NamedTuple

from mishu.search.finding import LOGITS_PER_SCORE, Finding
from mishu.search.passages import size
from mishu.search.statements import readable

_MOST_RELATED = 2
_CLOSE_ENOUGH = 0.04
_RIVAL_TURN, _MOST_TURNS = 3 / LOGITS_PER_SCORE, 5


class Quotation(NamedTuple):
    words: str
    """Verbatim."""
    lead: str = ""
    """The words that govern them, if those stand further up, as the opening of a list does."""


def distinct(findings: Iterable[Finding]) -> list[Finding]:
    """Return the first few that show different words. Stretches of talk overlap, and repeat the meeting's records."""
    kept: list[tuple[Finding, str]] = []
    for finding in findings:
        if len(kept) < _MOST_RELATED and not any(finding.sentence in words for _, words in kept):
            kept.append((finding, quote(finding, inf).words))
    return [finding for finding, _ in kept]


def quote(finding: Finding, room: float, at_length: bool = False) -> Quotation:
    """Return the best statement, with what governs it and what it governs. `at_length` fills the room."""
    passage, parts, scores = finding.passage, finding.statements, finding.scores
    if passage.is_talk:
        return Quotation(_turns_around(finding, room, at_length))
    best = first = last = finding.best
    text = finding.text_of
    lead, apart = parts[best].lead, ""
    if lead is not None and lead < best - 1 and size(text(lead, lead) + text(best, best)) <= room:
        apart = text(lead, lead)

    def belongs(number: int) -> bool:
        # One that matches as well may be the one that was meant. Other rows of a table are about other things.
        if (is_as_good := scores[number] >= finding.score - _CLOSE_ENOUGH) or passage.table_head:
            return is_as_good
        if at_length or finding.reach is None:
            return not apart or number > best
        is_governed = parts[number].lead == best or (number > best and parts[number].is_exception)
        is_beside = abs(number - best) <= finding.reach and "\n" not in text(*sorted((number, best)))
        return is_governed or is_beside or number == lead

    while True:
        # A later sentence more often completes an answer than an earlier one.
        ways = [(scores[last + 1] + _CLOSE_ENOUGH / 2, last + 1, first, last + 1)] if last + 1 < len(scores) else []
        ways += [(scores[first - 1] + (first - 1 == lead), first - 1, first - 1, last)] if first else []
        ways = [way for way in ways if belongs(way[1]) and size(apart + readable(passage, text(*way[2:]))) <= room]
        if not ways:
            return Quotation(text(first, last), apart if lead is not None and lead < first else "")
        _, _, first, last = max(ways)


def _turns_around(finding: Finding, room: float, at_length: bool) -> str:
    """The turn that answers, with others that may, the one that names the subject, and those beside it."""
    parts, scores = finding.statements, finding.scores
    turns = [number for number, part in enumerate(parts) if not part.is_note or not number]
    # A turn is never shown without its notes, which may say that its word no longer stands.
    ends = [*(number - 1 for number in turns[1:]), len(parts) - 1]
    first = last = best = bisect_right(turns, finding.best) - 1
    places = sorted(range(len(turns)), key=lambda place: abs(place - best))
    rivals = [
        place for place in places if finding.reach is not None and scores[turns[place]] >= finding.score - _RIVAL_TURN
    ]
    subject = max(places, key=lambda place: finding.matches[turns[place]].evidence)
    for place in places if at_length else [*rivals, subject, *places[:3]]:
        start, end = min(first, place), max(last, place)
        if size(finding.text_of(turns[start], ends[end])) <= room and (at_length or end - start < _MOST_TURNS):
            first, last = start, end
    return finding.text_of(turns[first], ends[last])
