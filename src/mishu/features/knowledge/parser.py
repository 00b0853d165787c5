"""Decides whether a message is for the knowledge base, and what it wants."""

from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

from mishu.dialogue.acts import Act
from mishu.dialogue.days import days_named
from mishu.dialogue.skill import Claim, Fit, Turn
from mishu.features.knowledge.state import KnowledgeState
from mishu.language.phrases import Phrasebook
from mishu.language.scan import Scan
from mishu.search.lookup import Days
from mishu.search.question import PHRASES as QUESTION_PHRASES
from mishu.search.question import read_question

NAME = "knowledge"
PHRASES = Phrasebook(Path(__file__).parent / "phrases", QUESTION_PHRASES)

_RECENT = timedelta(days=90)


@dataclass(frozen=True, slots=True)
class Ask:
    text: str
    document: str | None = None
    """The source that the person chose."""


@dataclass(frozen=True, slots=True)
class News:
    days: Days
    about: str


@dataclass(frozen=True, slots=True)
class Elaborate:
    pass


Command = Ask | News | Elaborate


def understand(turn: Turn, state: KnowledgeState) -> Claim[Command] | None:
    typed, is_in_focus = turn.utterance.typed, turn.focus == NAME
    if state.unclear and typed in state.choices:
        return Claim(Fit.REQUEST, [Ask(state.unclear, state.choices[typed])])
    if turn.act not in (Act.QUESTION, Act.STATEMENT) or turn.uploads:
        return None
    words = turn.utterance.scan(PHRASES)
    if _wants_more(words.copy()):
        return Claim(Fit.FOLLOW_UP if is_in_focus else Fit.FALLBACK, [Elaborate()])
    if news := _read_news(turn, words.copy(), state):
        return Claim(Fit.FOLLOW_UP if is_in_focus else Fit.FRAGMENT, [news])
    if is_in_focus and state.unclear is not None:
        return Claim(Fit.FALLBACK, [Ask(f"{typed} {state.unclear}".strip())])
    can_follow = is_in_focus and state.topic.questions and (state.topic.is_dated or not words.has("TIME"))
    if can_follow and words.has("elliptical"):
        return Claim(Fit.SUBJECT, [Ask(typed)])
    if turn.act is Act.QUESTION or words.has("enquires") or turn.roles.intent == "question":
        return Claim(Fit.FRAGMENT if is_in_focus else Fit.FALLBACK, [Ask(typed)])
    return None


def _wants_more(words: Scan) -> bool:
    if not words.take("elaborate"):
        return False
    words.take("beside_elaborate")
    return not (read_question(words.text).keys or words.has("TIME") or words.has("PERSON"))


def _read_news(turn: Turn, words: Scan, state: KnowledgeState) -> News | None:
    today = turn.now.date()
    if not (turn.focus == NAME or words.may_have("news")):
        return None
    days = days_named(turn)
    if turn.focus == NAME and state.topic.is_news and days and words.has("elliptical"):
        return News(days, state.topic.questions[0])
    if not words.has("asks_for_news") or not words.take("news") or read_question(words.typed).answer_type:
        return None
    is_recent = words.take("recently")
    words.take("beside_news")
    for person in turn.utterance.people:
        words.unmark(person.start, person.end)
    about = " ".join(words.words(stretch) for stretch in words.between("any_mark"))
    if not (days or is_recent) and read_question(about).keys:
        return None
    return News(days or (today - _RECENT, today), about)
