"""Finds the one action or decision whose words a question repeats."""

from collections.abc import Sequence
from statistics import mean

from mishu.features.minutes.questions.clues import Clue
from mishu.features.minutes.questions.index import IndexedItem
from mishu.features.minutes.questions.question import MeetingQuestion


def naming_clues(question: MeetingQuestion) -> list[Clue]:
    # The answer to 哪個城市 is a city, and need not say 城市.
    is_choice = question.asks("asks_which", "asks_where")
    return [clue for clue in question.clues if not (clue.is_light or (clue.is_category and is_choice))]


def named_item(question: MeetingQuestion, items: Sequence[IndexedItem], least: float) -> IndexedItem | None:
    """Return the one item that the question names, if any.

    `least` is the share of the question's words that it must hold.
    """
    named = naming_clues(question)
    if not named or question.amount or question.asks("about_the_talk", "asks_why", "asks_identity"):
        return None
    shares = [(mean(clue.found_in(each.own) for clue in named), each) for each in items]
    best = [each for share, each in shares if share >= max(least, *(share for share, _ in shares))]
    return best[0] if len(best) == 1 else None
