"""Within a meeting, what was said or recorded later outranks what came before."""

from dataclasses import replace

from mishu.search.finding import LOGITS_PER_SCORE, Finding
from mishu.search.question import PHRASES, Question
from mishu.search.terms import normal

# In logits: how far behind a later statement may be and still win, and how far if it says that something changed.
_LATER_BEHIND, _CORRECTION_BEHIND = 1.0, 3.0
_SAME_SUBJECT = 0.75


def last_word_first(question: Question, findings: list[Finding]) -> list[Finding]:
    """Put a meeting's last word first, unless the question asks how things began."""
    best = next((each for each in findings if each.answers), None)
    if best is None or best.passage.kind != "minutes" or question.has("originally"):
        return findings
    rivals = [
        (each, number)
        for each in findings
        if each.answers and each.passage.document == best.passage.document
        for number in range(len(each.statements))
        if _may_overrule(question, each, number, best)
    ]
    last, number = max([(best, best.best), *rivals], key=lambda pair: (pair[0].passage.position, pair[1]))
    # What was overruled is not shown as another answer.
    scores = [score - (n != number) for n, score in enumerate(last.scores)] if number != last.best else last.scores
    return [replace(last, scores=scores), *(each for each in findings if each is not last)]


def _may_overrule(question: Question, later: Finding, number: int, best: Finding) -> bool:
    """Two records are about different things, and a task's deadline is no event's date."""
    text, coverage = later.text_of(number, number), later.matches[number].coverage
    corrects = PHRASES.pattern("corrects").search(normal(text))
    if later.scores[number] < best.score - (_CORRECTION_BEHIND if corrects else _LATER_BEHIND) / LOGITS_PER_SCORE:
        return False
    if not later.passage.is_talk:
        least = 1 if question.answer_type == "time" else _SAME_SUBJECT
        # A record that was made of the best turn says less than the turn does.
        is_its_source = text.rpartition("：")[2] in best.sentence
        return best.passage.is_talk and not is_its_source and coverage >= least * best.coverage
    # Stretches overlap, and a turn that stands beside the best one is shown with it.
    is_beside = text in best.passage.text and (later is not best or not corrects)
    return not is_beside and coverage >= _SAME_SUBJECT * best.coverage
