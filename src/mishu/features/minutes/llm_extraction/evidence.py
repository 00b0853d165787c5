"""Checks what a model noted against the part of the talk that it was shown."""

import re
from collections.abc import Iterator
from datetime import date

from mishu.features.minutes.extraction.clauses import Clause, read_clauses
from mishu.features.minutes.extraction.deadlines import day_of
from mishu.features.minutes.extraction.people import NameResolver
from mishu.features.minutes.extraction.wording import names_a_thing, statement
from mishu.features.minutes.extraction.words import ALIKE, Terms, telling, terms_in
from mishu.features.minutes.llm_extraction.ledger import Item, item_terms
from mishu.features.minutes.llm_extraction.notes import TranscriptChunk
from mishu.features.minutes.records import Line, Quoted
from mishu.grounding.checks import check_facts
from mishu.language.folding import fold, search_key
from mishu.llm.interface import ModelError

_NEAR = 3  # A line is near a quote if it is at most this many lines away.
_SHORTEST_QUOTE_BYTES = 9  # A shorter quote, such as "好" or "Yes", is found everywhere and proves nothing.
_LONGEST_QUOTE = 400
_LONGEST_NAME = 40


class Evidence:
    """Checks a model's notes against the transcript. A method returns None for what is not supported."""

    def __init__(self, part: TranscriptChunk, resolver: NameResolver) -> None:
        self._lines = [*part.lead, *part.talk]
        self._resolver = resolver
        self._clauses = read_clauses([line for _, line in self._lines], resolver)

    def quoted(self, quote: str) -> Quoted | None:
        """Return the quote as the transcript has it, since a model may alter script, case and punctuation."""
        letters = [re.escape(letter) for letter in fold(quote[:_LONGEST_QUOTE]) if letter.isalnum()]
        words = re.compile(r"[\W_]*+".join(letters))
        for at, line in reversed(self._lines):
            label = f"{line.speaker}: " if line.speaker else ""
            found = words.search(fold(line.text))
            if not found and label and quote.startswith(label) and not quote.startswith(label * 2):
                return self.quoted(quote.removeprefix(label))
            if found and len(found[0].encode()) >= _SHORTEST_QUOTE_BYTES:
                is_exact = quote.strip() in line.text and len(quote) <= _LONGEST_QUOTE
                typed = quote.strip() if is_exact else line.text[found.start() : found.end()]
                return Quoted(quote=typed, line=at, start=line.start)
        return None

    def holds(self, words: str) -> bool:
        return any(search_key(words) in search_key(line.text) for _, line in self._lines)

    def refers_to(self, item: Item, source: Quoted) -> bool:
        """Whether the talk at the quote can be about an earlier item: it names the item, or comes soon after it."""
        near = (c for c in self._clauses if abs(self._lines[c.line][0] - source.line) <= _NEAR)
        terms = telling(item_terms(item)) or item_terms(item)
        return source.line - item.line <= 2 * _NEAR or any(clause.terms & terms for clause in near)

    def text(self, text: str, source: Quoted | None = None, earlier: str = "") -> str | None:
        """Accept a text if its names, figures, links and half its terms are in the talk about it or the earlier item.

        That talk is near the quote. Unless the quote is about something else, it is also any line that has some of
        the text's terms, since a subject is often named long before.
        """
        text = statement(text)
        terms = terms_in(text)
        about = {self._lines[clause.line][0] for clause in self._clauses if telling(clause.terms & terms)}
        near = {at for at, _ in self._lines if source is None or abs(at - source.line) <= _NEAR}
        is_about_it = near & about or terms & terms_in(earlier) or not (source and names_a_thing(source.quote))
        lines = (line for at, line in self._lines if at in near or (is_about_it and at in about))
        said = "\n".join([earlier, *(f"{line.speaker or ''}\n{line.text}" for line in lines)])
        spoken = search_key(said)
        if not terms or sum(term in spoken for term in terms) < ALIKE * len(terms):
            return None
        try:
            check_facts(text, said)
        except ModelError:
            return None
        return text

    def owner(self, name: str, source: Quoted, terms: Terms) -> str | None:
        """Accept an owner who speaks or is named near the work, and return the transcript's name for them."""
        name = name.strip()
        words = read_clauses([Line(text=name[:_LONGEST_NAME])], self._resolver)
        if not words or len(name) > _LONGEST_NAME:
            return None
        known = words[0].people[0].value if words[0].people else None
        for clause in self._nearby_clauses(source, terms):
            present = [clause.speaker, *(person.value for person in clause.people)]
            if found := next((person for person in present if person and person in (name, known)), None):
                return found
            if not known and words[0].terms and name in clause.typed:
                return name
        return None

    def due(self, words: str, source: Quoted, terms: Terms, today: date, current: date | None) -> date | None:
        """Work out the date from the transcript's whole expression, since a model may copy 週三 out of 下週三."""
        key = search_key(words)
        fitting = [
            (said == key, said in key, day)
            for clause in self._nearby_clauses(source, terms)
            for time in clause.times
            if key and ((said := search_key(clause.typed[time.start : time.end])) in key or key in said)
            if (day := day_of(clause, time, today, current))
        ]
        return max(fitting, key=lambda fit: fit[:2])[2] if fitting else None

    def _nearby_clauses(self, source: Quoted, terms: Terms) -> Iterator[Clause]:
        """Return the clauses near the quote or a later mention of the work, nearest to the quote first."""
        placed = [(self._lines[clause.line][0], clause) for clause in self._clauses]
        mentions = {source.line, *(at for at, clause in placed if at > source.line and telling(clause.terms & terms))}
        for at, clause in sorted(placed, key=lambda pair: abs(pair[0] - source.line)):
            if any(abs(at - mention) <= _NEAR for mention in mentions):
                yield clause
