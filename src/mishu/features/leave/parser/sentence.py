"""A message with the words about leave marked, ready for the readers of each field."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from mishu.dialogue.roles.interface import MentionRole as Role
from mishu.dialogue.roles.message_roles import Located
from mishu.dialogue.skill import Turn
from mishu.dialogue.utterance import PHRASES as COMMON_PHRASES
from mishu.features.leave.plan import WorkTimeCalculator
from mishu.features.leave.rules import LeaveRules, Vocabulary
from mishu.immutable import replace
from mishu.language.phrases import Phrasebook
from mishu.language.scan import Mention, Scan, Stretch

PHRASES = Phrasebook(Path(__file__).parent.parent / "phrases", COMMON_PHRASES)


@dataclass
class Sentence:
    """Three views of one message, each with more of it explained.

    `words` marks mentions only, so that cue words can still be looked for. `rest` also marks the words that ask for
    leave (VERB) or for a change (EDIT), and whatever a field has used. `bare` also drops words that carry nothing, so
    any word left in it is content.
    """

    turn: Turn
    words: Scan
    rest: Scan
    bare: Scan
    types: list[Mention[str]]
    heeded: list[Stretch] = field(default_factory=list)
    """Mentions that had an effect, and stay unmarked because they are part of the reason too."""
    unused: list[Stretch] = field(default_factory=list)
    """Mentions that matter and could not be applied."""
    guessed: list[Stretch] = field(default_factory=list)
    """Words that were used for the mention beside them, whatever they say."""
    shift: re.Match[str] | None = None
    """The name of the shift that is asked for, in the folded text."""
    _clauses: dict[str, list[Stretch]] = field(default_factory=dict, init=False, repr=False)

    def copy(self) -> "Sentence":
        return replace(
            self, rest=self.rest.copy(), bare=self.bare.copy(), heeded=list(self.heeded), unused=list(self.unused)
        )

    @property
    def calculator(self) -> WorkTimeCalculator:
        return WorkTimeCalculator(self.turn.office, self.turn.now.date())

    def use_phrase(self, mention: Located, unless: str = "illness") -> None:
        """Use a mention with the words that give it its role, which are no part of the reason."""
        pieces = self.rest.between("reason_break")
        start, end = next((p for p in pieces if p.start <= mention.start < p.end), (mention.start, mention.end))
        if self.words.has(unless, start, end) or self.words.has("because", start - 2, end):
            start, end = mention.start, mention.end
        others = [
            m.span() for m in self.rest.find_all("mention", start, end) if not m.start() <= mention.start < m.end()
        ]
        for opens, closes in [*others, (max(end, mention.end), 0)]:
            self.use(start, opens)
            self.guessed = [*self.guessed, Stretch(start, opens)]
            start = closes

    def use(self, start: int, end: int, mark: str = "USED") -> None:
        self.rest.mark(start, end, mark)
        self.bare.mark(start, end, mark)

    def has_content(self, stretch: Stretch) -> bool:
        return bool(self.bare.has("word_character", *stretch))

    def clauses(self) -> list[Stretch]:
        # Each mention asks for its clause, so they are cut again only when more has been marked.
        if self.words.text not in self._clauses:
            self._clauses[self.words.text] = self.words.between("clause_break")
        return self._clauses[self.words.text]

    def clause_at(self, position: int) -> Stretch:
        return next((c for c in self.clauses() if c.start <= position < c.end), Stretch(position, position))


def mark_types(turn: Turn, rules: LeaveRules) -> tuple[Scan, list[Mention[str]]]:
    words = turn.utterance.scan(PHRASES)
    for match in words.find_all_as_folded("not_a_time"):
        words.unmark(*match.span())
    types = _mark(words, rules.vocabulary) + _mark(
        words, rules.short_vocabulary, turn.roles.found(Role.WANT, Role.DROP)
    )
    return words, sorted(types, key=lambda mention: mention.start)


def _mark(words: Scan, vocabulary: Vocabulary, seen: list[Stretch] | None = None) -> list[Mention[str]]:
    """With `seen`, the words are ambiguous, and count only if they stand alone or the role reader saw them."""
    found = []
    for match in vocabulary.find_all(words):
        start, end = match.span()
        if seen is not None:
            is_alone = words.before(start, "opens_type") and words.after(end, "closes_type")
            if words.text[start:end] != match[0] or not (is_alone or (start, end) in seen):
                continue
        elif words.before(start, "starts_another_word") or words.after(end, "ends_another_word"):
            continue
        words.mark(start, end, "TYPE")
        found.append(Mention(start, end, vocabulary.codes[match[0]]))
    return found


def _mark_shift(rest: Scan) -> re.Match[str] | None:
    for match in rest.find_all_as_folded("shift_name"):
        start, end = match.span()
        asking = rest.before(start, "asks_shift")
        # The time grammar may have taken the first word of the name, as in "tomorrow night shift".
        is_dated = rest.text[start] != rest.folded[start]
        if asking or ((is_dated or rest.before(start, "opens_shift")) and rest.after(end, "closes_shift")):
            own = [(at, at + 1) for at in range((asking or match).start(), end) if rest.text[at] == rest.folded[at]]
            rest.mark_all(own)
            if asking:
                rest.mark(*own[0], "VERB")
            return match
    return None


def read_sentence(turn: Turn, words: Scan, types: list[Mention[str]]) -> Sentence:
    rest = words.copy()
    rest.take("small_print")
    shift = _mark_shift(rest)
    lookalikes = [match.span(match.lastindex or 0) for match in rest.find_all("other_sense")]
    for span in lookalikes:
        rest.mark(*span)
    rest.take("asks_leave", "VERB")
    for span in lookalikes:
        rest.unmark(*span)
    rest.take("edit", "EDIT")
    bare = rest.copy()
    bare.take("deputy_cue", "DEPUTY")
    bare.take("filler")
    return Sentence(
        turn, words, rest, bare, [mention for mention in types if words.is_marked(mention, "TYPE")], shift=shift
    )
