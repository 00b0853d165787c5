"""What a meeting is about: its title, kind, project, topics and overall deadline."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date

from mishu.features.minutes.extraction.agenda import agenda_items
from mishu.features.minutes.extraction.clauses import Clause, rest_of_sentence
from mishu.features.minutes.extraction.deadlines import day_of
from mishu.features.minutes.extraction.wording import statement
from mishu.features.minutes.extraction.words import phrases_for, terms_in, terms_of
from mishu.features.minutes.records import Decision
from mishu.language.folding import fold
from mishu.language.scan import Stretch

_KINDS = ("kickoff", "retrospective", "regular", "review", "planning", "working")
_OPENING_CLAUSES = 30
_MOST_TOPICS = 6
_LONGEST_TOPIC = 20
_LONGEST_ENGLISH_TOPIC = 60
_LEAST_REPEATS = 3
_MOST_UNITS = 6  # characters or words in a recurring phrase
_RUN = re.compile(r"[\u3400-\u9fff]{2,}|[a-z]{3,}(?:[ -][a-z]{3,})*")
_HYPHENED = re.compile(r"-[A-Za-z]+")  # the "on" of "sign-on" is no function word


def purpose(clauses: Sequence[Clause]) -> str | None:
    """What the opening words say that the meeting is for."""
    for clause in clauses[:_OPENING_CLAUSES]:
        cue = clause.has("announces_purpose")
        if (
            cue
            and clause.phrases.pattern("is_today").search(clause.folded)
            and (name := _name_after(clause, cue, clauses))
        ):
            return statement(name)
    return None


def kind(title: str, clauses: Sequence[Clause]) -> str | None:
    """Return the kind of meeting, as the key of a message in the catalogue."""
    for text in (title, *(clause.folded for clause in clauses[: _OPENING_CLAUSES // 2])):
        for name in _KINDS:
            if phrases_for(text).pattern(name).search(text):
                return f"kind-{name}"
    return None


def project(clauses: Sequence[Clause]) -> str | None:
    """A project named in the opening, or again and again."""
    names: Counter[str] = Counter()
    for clause in clauses:
        if clause.has("project_word") and (name := clause.has("project_name")):
            names[clause.words(Stretch(*name.span()))] += _LEAST_REPEATS if clause.index < _OPENING_CLAUSES else 1
    return next((name for name, count in names.most_common(1) if count >= _LEAST_REPEATS), None)


def overall_deadline(clauses: Sequence[Clause], decisions: Sequence[Decision], today: date) -> date | None:
    """Return the day that a standing decision sets for the whole, such as its launch."""
    quotes = {(decision.line, decision.quote) for decision in decisions}
    for clause in reversed(clauses):
        if clause.times and (clause.line, clause.quote) in quotes and clause.has("overall_deadline"):
            return day_of(clause, clause.times[-1], today, None)
    return None


def topics(clauses: Sequence[Clause], subjects: Sequence[str], is_discussion: bool) -> list[str]:
    """Return the agenda's items and the subjects of decisions. An open discussion adds the phrases that recur most."""
    chosen = list(dict.fromkeys(filter(_is_subject, agenda_items(clauses))))[:_MOST_TOPICS]
    covered = set(terms_in(*chosen))
    for name in (*_recurring(clauses), *subjects) if is_discussion else subjects:
        terms = terms_in(name)
        if len(chosen) < _MOST_TOPICS and terms and not terms & covered:
            chosen.append(name)
            covered |= terms
    return chosen


def _is_subject(name: str) -> bool:
    """Whether the words name a subject. In loose talk, "next" is as often followed by a remark."""
    folded = fold(name)
    return not phrases_for(folded).pattern("not_a_subject").search(folded)


def _name_after(clause: Clause, cue: re.Match[str], clauses: Sequence[Clause]) -> str | None:
    """The short name that follows a cue, in its clause or the next."""
    stretch = clause.trimmed(Stretch(cue.end(), len(clause.text)))
    for following in rest_of_sentence(clause, clauses, 1) if stretch.start == stretch.end else ():
        clause, stretch = following, following.trimmed(following.whole)
    if ending := clause.has("after_name", *stretch):
        stretch = Stretch(stretch.start, ending.start())
    name = clause.words(stretch)
    is_short = len(name) <= (_LONGEST_ENGLISH_TOPIC if name.isascii() else _LONGEST_TOPIC)
    return (
        name if is_short and terms_of(clause.text[slice(*stretch)]) and not clause.has("not_a_name", *stretch) else None
    )


def _recurring(clauses: Sequence[Clause]) -> list[str]:
    """Return the recurring phrases, weightiest first. Each must stand between function words at least once."""
    whole: dict[str, str] = {}
    lines: defaultdict[str, set[int]] = defaultdict(set)
    for clause in clauses:
        bare = clause.phrases.pattern("not_in_a_topic").sub(lambda word: "|" * len(word[0]), clause.text)
        for run in _RUN.finditer(bare):
            ending = _HYPHENED.match(clause.typed, run.end())
            # In long talk, verbs and adjectives recur as much as the names of things do.
            if not clause.typed.isascii() or clause.before(run.start(), "determiner"):
                whole.setdefault(run[0], clause.typed[run.start() : ending.end() if ending else run.end()])
            for part in _parts(run[0]):
                lines[part].add(clause.sentence)
    repeated = [
        name for name in whole if len(lines[name]) > 1 and not phrases_for(name).pattern("too_plain").fullmatch(name)
    ]
    return [whole[name] for name in sorted(repeated, key=lambda name: -(len(lines[name]) - 1) * _size(name) ** 2)]


def _parts(run: str) -> Iterator[str]:
    units, joint = (run.split(), " ") if run.isascii() else (list(run), "")
    for start in range(len(units)):
        yield from (joint.join(units[start : start + size]) for size in range(1, _MOST_UNITS + 1))


def _size(name: str) -> float:
    return 2 * len(name.split()) if name.isascii() else min(len(name), 5)
