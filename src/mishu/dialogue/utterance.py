"""The first step of understanding: find the times and people that a message mentions."""

import re
from collections.abc import Iterable
from dataclasses import field
from pathlib import Path
from typing import Any, TypeVar

from mishu import when
from mishu.company.people import Directory, NameKind, Person
from mishu.dialogue.normalize import NormalizedText, without_padding
from mishu.immutable import immutable
from mishu.language.folding import fold
from mishu.language.names import LIKELY_NAME, SURNAME, possible_names
from mishu.language.phrases import Phrasebook
from mishu.language.scan import Mention, OriginalText, Scan, Stretch

T = TypeVar("T")

PHRASES = Phrasebook(Path(__file__).parent / "phrases", likely_name=LIKELY_NAME, surname=SURNAME)

# Chinese has no spaces between words, so a space beside Chinese is a pause, and so is an emoticon. Both become tabs.
_PAUSE = re.compile(r"(?<=[^\x00-\x7f]) | (?=[^\x00-\x7f])|(?<=[^\x00-\x7f])(?:qq|xd+|orz)(?![a-z]) ?")
_SURE_NAME_LENGTH = 3


@immutable
class NamedPeople:
    kind: NameKind
    people: tuple[Person, ...]


@immutable
class Utterance:
    """A message with the times and people that it mentions.

    In `marked`, each mention is a PERSON, a TIME or a LENGTH. All offsets count in `typed`.
    """

    plain: NormalizedText
    folded: str
    marked: str
    times: list[Mention[when.Expression]]
    people: list[Mention[NamedPeople]]
    _pieces: set[str] = field(repr=False, compare=False)
    _seen: dict[object, Any] = field(default_factory=dict, init=False, repr=False, compare=False)

    @property
    def typed(self) -> str:
        """The person's own words, less their padding."""
        return self.plain.text

    @property
    def mentions(self) -> list[Stretch]:
        """Where its times and people stand."""
        return sorted([Stretch(mention.start, mention.end) for mention in (*self.times, *self.people)])

    def quote(self, stretch: Stretch) -> str:
        """Return the stretch exactly as it was sent."""
        text, places = self.plain.source
        return text[places[stretch.start] : places[stretch.end - 1] + 1].strip()

    def part(self, stretch: Stretch) -> "Utterance":
        """Return a stretch of the message as an utterance of its own."""
        start, end = stretch
        text, places = self.plain.source
        first = places[start] if start else 0
        source = OriginalText(text[first : places[end - 1] + 1], [place - first for place in places[start:end]])
        plain = NormalizedText(self.typed[start:end], source, self.plain.enquires and end == len(self.typed))
        folded, marked = self.folded[start:end], self.marked[start:end]
        times, people = _within(self.times, stretch), _within(self.people, stretch)
        return Utterance(plain, folded, marked, times, people, self._pieces)

    def scan(self, phrases: Phrasebook = PHRASES) -> Scan:
        typed, source = self.plain.text, self.plain.source
        return Scan(typed, self.folded, self.marked, phrases, source=source, seen=self._seen, pieces=self._pieces)

    def says(self, phrases: Phrasebook, cue: str) -> bool:
        """Whether the cue is in the folded words, mentions included."""
        return bool(phrases.find_all(cue, self.folded, self._pieces))

    def without_names(self) -> str:
        """Return the text without people's names.

        For telling the language: a name is written the directory's way, whoever types it.
        """
        text, places = self.plain.source
        characters = list(text)
        for person in self.people:
            for place in places[person.start : person.end]:
                characters[place] = " "
        return "".join(characters)


def _within(mentions: list[Mention[T]], stretch: Stretch) -> list[Mention[T]]:
    start, end = stretch
    return [Mention(m.start - start, m.end - start, m.value) for m in mentions if start <= m.start and m.end <= end]


def scan_words(text: str) -> Scan:
    """Scan a text without marking any mention."""
    folded = fold(text)
    return Scan(text, folded, _with_pauses(folded), PHRASES)


def read_utterance(message: str | NormalizedText, directory: Directory) -> Utterance:
    plain = without_padding(message) if isinstance(message, str) else message
    text, folded = plain.text, fold(plain.text)
    scan = Scan.unmarked(text, PHRASES, folded)
    names = _names(scan, directory)
    # A full name outranks a time (周一凡), and a time outranks a short name (May 5).
    people = _mark_people(scan, [name for name in names if _is_sure(name, folded)])
    for boundary in scan.find_all("ends_before_a_time"):
        scan.mark(boundary.end() - 1, boundary.end())
    # As typed, because the script tells Taiwan's 國慶 from the mainland's 国庆.
    masked = text if scan.text == folded else "".join(map(_typed_unless_marked, text, folded, scan.text))
    times = [Mention(*expression.position, expression) for expression in when.scan(masked)]
    times = [time for time in times if not any((n.start, n.end) == (time.start, time.end) for n in names)]
    scan.text = _with_pauses(folded)
    for person in people:
        scan.mark(person.start, person.end, "PERSON")
    mark_times(scan, times)
    people += _mark_people(scan, names)
    return Utterance(plain, folded, scan.text, times, sorted(people, key=lambda person: person.start), scan.pieces)


def mark_times(scan: Scan, times: Iterable[Mention[when.Expression]]) -> None:
    for time in times:
        scan.mark(time.start, time.end, "LENGTH" if time.value.is_length else "TIME")


def _typed_unless_marked(typed: str, folded: str, marked: str) -> str:
    return typed if marked == folded else marked


def _with_pauses(folded: str) -> str:
    return _PAUSE.sub(lambda pause: "\t" * len(pause[0]), folded)


def _names(scan: Scan, directory: Directory) -> list[Mention[NamedPeople]]:
    """Find every stretch that names someone, the longest first. They may overlap."""
    stretches, folded = possible_names(scan.folded), scan.folded
    if not (matches := directory.named({folded[start:end] for start, end in stretches})):
        return []
    found: dict[str, NamedPeople] = {}
    for match in matches:
        known = found.get(match.key, NamedPeople(match.kind, ()))
        found[match.key] = NamedPeople(known.kind, (*known.people, match.person))
    names = [Mention(start, end, found[key]) for start, end in stretches if (key := scan.folded[start:end]) in found]
    return sorted((name for name in names if not _is_plain_word(scan, name)), key=lambda name: name.start - name.end)


def _is_plain_word(scan: Scan, name: Mention[NamedPeople]) -> bool:
    typed = scan.typed[name.start : name.end]
    if typed.isdigit():
        return len(typed) < _SURE_NAME_LENGTH
    is_also_a_word = PHRASES.pattern("name_or_word").fullmatch(scan.folded, name.start, name.end)
    return bool(is_also_a_word and (typed.islower() or scan.after(name.end, "pronoun")))


def _is_sure(name: Mention[NamedPeople], folded: str) -> bool:
    key = folded[name.start : name.end]
    return name.value.kind in ("id", "full") and len(key) >= _SURE_NAME_LENGTH and not key.isdigit()


def _mark_people(scan: Scan, names: list[Mention[NamedPeople]]) -> list[Mention[NamedPeople]]:
    marked = []
    for name in names:
        if scan.text[name.start : name.end] == scan.folded[name.start : name.end]:
            scan.mark(name.start, name.end, "PERSON")
            marked.append(name)
    return marked
