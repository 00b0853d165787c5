"""Keeps those of a model's notes on one part that the transcript supports."""

from collections.abc import Mapping
from datetime import date

from mishu.features.minutes.extraction.words import terms_in
from mishu.features.minutes.llm_extraction.evidence import Evidence
from mishu.features.minutes.llm_extraction.ledger import Item
from mishu.features.minutes.llm_extraction.notes import NotedAction, NotedDecision, NotedWithdrawal, Notes
from mishu.features.minutes.records import Action, Decision, text_of

_TOPICS_IN_A_PART = 3
_LONGEST_TOPIC_BYTES = 60


class Entries:
    """A model's checked notes on one part. It can change only the `earlier` items, which it was shown."""

    def __init__(self, notes: Notes, evidence: Evidence, earlier: Mapping[int, Item], today: date) -> None:
        self._evidence = evidence
        self._earlier = earlier
        self._today = today
        self.passed_all_checks = True
        """Whether every item passed every check."""
        topics = (evidence.text(topic) for topic in notes.topics[:_TOPICS_IN_A_PART])
        self.topics = [topic for topic in topics if topic and len(topic.encode()) <= _LONGEST_TOPIC_BYTES]
        self.withdrawn = [noted.number for noted in notes.withdrawn if self._expect(self._is_withdrawn(noted))]
        noted: list[NotedDecision | NotedAction] = [*notes.decisions, *notes.actions]
        entries = [entry for entry in map(self._entry, noted) if self._expect(entry) and entry]
        self.items = sorted(entries, key=lambda entry: entry[0].line)
        """The accepted items, each with the number of the earlier item that it changes."""

    def _expect(self, holds: object) -> bool:
        self.passed_all_checks &= bool(holds)
        return bool(holds)

    def _is_withdrawn(self, noted: NotedWithdrawal) -> bool:
        item, source = self._earlier.get(noted.number), self._evidence.quoted(noted.quote)
        return bool(item and source and source.line > item.line and self._evidence.refers_to(item, source))

    def _entry(self, noted: NotedDecision | NotedAction) -> tuple[Item, int | None] | None:
        source = self._evidence.quoted(noted.quote)
        if source is None:
            return None
        earlier = self._earlier.get(noted.changes)
        kind = Action if isinstance(noted, NotedAction) else Decision
        if not (isinstance(earlier, kind) and self._evidence.refers_to(earlier, source)):
            earlier = None
        text = self._evidence.text(noted.text, source, text_of(earlier) if earlier else "")
        if text is None:
            return None
        changes = noted.changes if earlier else None
        if isinstance(noted, NotedDecision):
            return Decision(text=text, **source.model_dump()), changes
        terms = terms_in(text)
        was = earlier if isinstance(earlier, Action) else None
        owner = self._evidence.owner(noted.owner, source, terms)
        due = self._evidence.due(noted.deadline, source, terms, self._today, was.due if was else None)
        self._expect(owner or not noted.owner or (was and noted.owner == was.owner))
        self._expect(due or self._evidence.holds(noted.deadline))
        return Action(task=text, owner=owner, due=due, **source.model_dump()), changes
