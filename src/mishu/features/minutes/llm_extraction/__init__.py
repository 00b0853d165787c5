"""Takes minutes with a language model.

`notes` asks the model about one part at a time. `entries` keeps the notes that pass the checks in `evidence`, and
`ledger` merges the parts. `extraction` describes the meeting as a whole, covers each part on which the model fails,
and is a second opinion on the rest.
"""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from functools import cache
from itertools import zip_longest
from typing import TYPE_CHECKING

from mishu.features.minutes.extraction import name_resolver_for, summarize, take_minutes, title_from
from mishu.features.minutes.extraction.people import NameResolver
from mishu.features.minutes.extraction.words import terms_in
from mishu.features.minutes.llm_extraction.entries import Entries
from mishu.features.minutes.llm_extraction.evidence import Evidence
from mishu.features.minutes.llm_extraction.ledger import Ledger
from mishu.features.minutes.llm_extraction.notes import NoteTaker, TranscriptChunk
from mishu.features.minutes.records import Action, Decision, Findings, Line, TranscriptHeader
from mishu.language.locale import Locale
from mishu.llm.interface import LanguageModel, ModelError

if TYPE_CHECKING:
    from mishu.encoders.encoder import TextEncoder

__all__ = ["take_minutes_with"]

_MOST_TOPICS = 8
_MOST_OUTAGES = 2  # After this many in a row, each further part would only wait for its time-out.


def take_minutes_with(
    model: LanguageModel,
    lines: Sequence[Line],
    day: date,
    locale: Locale,
    header: TranscriptHeader | None = None,
    names: Mapping[str, str] | None = None,
    instruction: str = "",
    progress: Callable[[float], None] = lambda share: None,
    encoder: "TextEncoder | None" = None,
) -> Findings:
    """Take minutes with a model, never raising ModelError. `progress` may raise to stop after a part."""
    header, names = header or TranscriptHeader(), names or {}
    without_model = cache(lambda end: take_minutes(lines[:end], day, locale, header, names, encoder))
    extraction = _ModelExtraction(
        NoteTaker(model, instruction), without_model, name_resolver_for(lines, header, names), day
    )
    whole = without_model(len(lines))
    try:
        parts = extraction.taker.parts(lines)
    except ModelError:
        return whole.model_copy(update={"partial": True})
    for done, part in enumerate(parts, 1):
        extraction.read(part, whole)
        progress(done / len(parts))
    extraction.cover_failed()
    return _findings(whole, extraction, locale)


class _ModelExtraction:
    def __init__(
        self, taker: NoteTaker, without_model: Callable[[int], Findings], resolver: NameResolver, day: date
    ) -> None:
        self.taker = taker
        self.ledger = Ledger()
        self.topics: list[list[str]] = []
        self.is_partial = False
        self._without_model = without_model
        self._resolver = resolver
        self._day = day
        self._failed: list[TranscriptChunk] = []
        self._outages = 0

    def read(self, part: TranscriptChunk, whole: Findings) -> None:
        entries = self._entries(part)
        is_eventful = any(map(part.holds, (*whole.decisions, *whole.actions)))
        # A weak model's commonest failure is to find nothing.
        if (
            not entries
            or not entries.passed_all_checks
            or (is_eventful and not entries.items and not entries.withdrawn)
        ):
            self._failed.append(part)
        if entries:
            self.topics.append(entries.topics)
        if entries and (entries.items or entries.withdrawn or entries.passed_all_checks):
            self.cover_failed()
            for number in entries.withdrawn:
                self.ledger.items.pop(number, None)
            for item, changes in entries.items:
                self.ledger.add_or_update(item, changes)

    def cover_failed(self) -> None:
        """Cover the failed parts without the model, reading from the start so as to see work being handed over."""
        if self._failed:
            start, end = self._failed[0].lines.start, self._failed[-1].lines.stop
            self.ledger.apply_changes(self._without_model(start), self._without_model(end))
            self._failed, self.is_partial = [], True

    def _entries(self, part: TranscriptChunk) -> Entries | None:
        if self._outages >= _MOST_OUTAGES:
            return None
        numbers = self.ledger.likeliest(frozenset().union(*(terms_in(line.text) for _, line in part.talk)))
        try:
            notes = self.taker.notes(part, [self.ledger.shown(number) for number in numbers])
        except ModelError as error:
            self._outages = self._outages + 1 if error.code in ("unreachable", "timeout") else 0
            return None
        self._outages = 0
        earlier = {number: self.ledger.items[number] for number in numbers}
        return Entries(notes, Evidence(part, self._resolver), earlier, self._day)


def _findings(whole: Findings, extraction: _ModelExtraction, locale: Locale) -> Findings:
    items, to_confirm = extraction.ledger.compared_with(whole)
    topics = _pick_topics(extraction.topics) or whole.topics
    is_untitled = whole.title == title_from(whole.topics, locale)
    findings = whole.model_copy(
        update={
            "title": title_from(topics, locale) if is_untitled else whole.title,
            "topics": topics,
            "decisions": [item for item in items if isinstance(item, Decision)],
            "actions": [item for item in items if isinstance(item, Action)],
            "to_confirm": to_confirm + whole.to_confirm * extraction.is_partial,
            "partial": extraction.is_partial,
        }
    )
    findings.summary = summarize(findings, locale)
    return findings


def _pick_topics(by_part: list[list[str]]) -> list[str]:
    """Pick topics from all through the meeting: each part's first topic, and then its others."""
    chosen: list[str] = []
    for rank in zip_longest(*by_part):
        fresh = [topic for topic in dict.fromkeys(rank) if topic and topic not in chosen]
        room = min(_MOST_TOPICS - len(chosen), len(fresh))
        chosen += [fresh[place * len(fresh) // room] for place in range(room)]
    return chosen
