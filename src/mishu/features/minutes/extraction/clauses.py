"""Talk cut into clauses, with the people and times that each mentions."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

from mishu import when
from mishu.features.minutes.extraction.people import NameResolver
from mishu.features.minutes.extraction.words import Terms, phrases_for, terms_of
from mishu.features.minutes.records import Line
from mishu.language.folding import fold
from mishu.language.scan import Mention, Scan, Stretch

T = TypeVar("T")

_LONGEST_SENTENCE = 400
_LONGEST_QUOTE = 200
_RUN_ON = 16  # A Chinese clause this long probably lacks punctuation.
_SENTENCE_END = re.compile(
    r'[。!?…\n]+[」』")]?|\.(?<!\b(?:mr|ms|dr|vs)\.)(?<!\bmrs\.)(?<!\b[a-z]\.[a-z]\.)\.*+"?(?=\s|$)'
)
_SPACE_IN_CHINESE = re.compile(r"(?<=[\u3400-\u9fff]) (?=[\u3400-\u9fff])")
_SENTENCE_PIECE = re.compile(rf"(?s).{{1,{_LONGEST_SENTENCE}}}(?:\Z|(?<=[,\s]))|.{{1,{_LONGEST_SENTENCE}}}")


@dataclass(eq=False)
class Clause(Scan):
    """In `text`, each mention is a PERSON or a TIME."""

    index: int
    line: int
    offset: int
    """Where it starts in its line."""
    sentence: int
    speaker: str | None
    quote: str
    people: list[Mention[str]]
    times: list[Mention[when.Expression]]
    is_question: bool

    @cached_property
    def terms(self) -> Terms:
        return terms_of(self.text)

    @property
    def whole(self) -> Stretch:
        return Stretch(0, len(self.text))

    def trimmed(self, stretch: Stretch) -> Stretch:
        return self.trim(stretch, "opener", "closer")

    def only(self, positions: Sequence[int]) -> "Clause":
        """Return the characters at these positions, for their wording alone."""
        typed, folded, text = ("".join(map(t.__getitem__, positions)) for t in (self.typed, self.folded, self.text))
        return replace(self, typed=typed, folded=folded, text=text, people=[], times=[])

    def said(self, cue: str, mention: Stretch) -> bool:
        """Whether the words under a mark are this cue."""
        return bool(self.phrases.pattern(cue).fullmatch(self.folded, *mention))

    def without(self, cue: str) -> "Clause":
        gone = {position for match in self.find_all(cue) for position in range(*match.span())}
        return self.only([position for position in range(len(self.text)) if position not in gone]) if gone else self


def read_clauses(lines: Sequence[Line], resolver: NameResolver) -> list[Clause]:
    clauses: list[Clause] = []
    sentences = ((number, line, *each) for number, line in enumerate(lines) for each in _sentences(line.text))
    for sentence, (number, line, offset, typed) in enumerate(sentences):
        scan, people, times = _marked(typed, resolver, [other.speaker for other in lines[number + 1 : number + 3]])
        for start, end in _stretches(scan):
            clause = Clause(
                typed[start:end],
                scan.folded[start:end],
                scan.text[start:end],
                phrases_for(scan.text[start:end] if scan.has("letter", start, end) else scan.folded),
                index=len(clauses),
                line=number,
                offset=offset + start,
                sentence=sentence,
                speaker=line.speaker,
                quote=typed.strip() if len(typed) <= _LONGEST_QUOTE else typed[start:end],
                people=_within(people, start, end),
                times=_within(times, start, end),
                is_question="?" in scan.text[end : end + 2] or scan.text[start:end].endswith("吗"),
            )
            clauses.append(clause)
    return clauses


def rest_of_sentence(clause: Clause, clauses: Sequence[Clause], most: int) -> list[Clause]:
    return [other for other in clauses[clause.index + 1 : clause.index + 1 + most] if other.sentence == clause.sentence]


def _sentences(text: str) -> Iterator[tuple[int, str]]:
    start = 0
    for end in [*(match.end() for match in _SENTENCE_END.finditer(fold(text))), len(text)]:
        yield from ((start + piece.start(), piece[0]) for piece in _SENTENCE_PIECE.finditer(text[start:end]))
        start = end


def _marked(
    typed: str, resolver: NameResolver, repliers: list[str | None]
) -> tuple[Scan, list[Mention[str]], list[Mention[when.Expression]]]:
    folded = fold(typed)
    scan = Scan(typed, folded, _SPACE_IN_CHINESE.sub("\t", folded), phrases_for(folded))
    scan.take("link")
    people = resolver.mark(scan, repliers)
    hidden = scan.copy()
    hidden.take("not_a_time")
    masked = "".join(a if kept == plain else kept for a, plain, kept in zip(typed, folded, hidden.text, strict=True))
    times = [Mention(*expression.position, expression) for expression in when.scan(masked)]
    scan.mark_all(((time.start, time.end) for time in times), "TIME")
    return scan, people, times


def _stretches(scan: Scan) -> Iterator[Stretch]:
    for start, end in scan.between("pause"):
        breaks = scan.find_all("soft_break", start, end) if end - start > _RUN_ON else []
        for cut in sorted({end, *(match.start() for match in breaks)}):
            stretch = scan.trim(Stretch(start, cut), "edge", "edge")
            if stretch.start < stretch.end:
                yield stretch
            start = cut


def _within(mentions: list[Mention[T]], start: int, end: int) -> list[Mention[T]]:
    return [Mention(m.start - start, m.end - start, m.value) for m in mentions if start <= m.start < end]
