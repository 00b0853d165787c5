"""Answers questions from one meeting alone."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from functools import lru_cache, reduce

from mishu.company.people import Directory, Person
from mishu.dialogue.context import Context
from mishu.dialogue.utterance import read_utterance
from mishu.features.minutes.questions.answers import AnswerBuilder, Focus, MeetingAnswer
from mishu.features.minutes.questions.general import General, nearest_first
from mishu.features.minutes.questions.index import IndexedItem, IndexOf, MeetingIndex
from mishu.features.minutes.questions.question import MeetingQuestion, read
from mishu.features.minutes.questions.subjects import SubjectAnswerer
from mishu.features.minutes.records import Quoted
from mishu.features.minutes.stored import Minutes, MinutesEntry, MinutesError
from mishu.features.minutes.wording import spoken
from mishu.grounding.writer import Excerpt, Writer
from mishu.language.catalogue import Wording
from mishu.llm.interface import ModelError
from mishu.search.terms import normal

__all__ = ["Focus", "MeetingAnswer", "MeetingAnswerer"]

_MEETINGS_KEPT = 16
_PLACES_READ = 3
_LINES_BEFORE, _LINES_AFTER = 2, 6


class MeetingAnswerer:
    def __init__(
        self, load: Callable[[str], Minutes | None], directory: Directory, index_of: IndexOf, writer: Writer | None
    ) -> None:
        self._load = load
        self._directory = directory
        self._index_of = index_of
        self._writer = writer
        self._meeting = lru_cache(_MEETINGS_KEPT)(self._lay_out)

    def answer(
        self, entry: MinutesEntry, person: Person, text: str, now: datetime, say: Wording, focus: Focus, by_words: bool
    ) -> MeetingAnswer:
        """Answer without a language model. `by_words` also does without the encoders, to be quick."""
        meeting = self._meeting(entry.id, entry.version)
        question = read(read_utterance(text, self._directory), meeting, person, now)
        answers = AnswerBuilder(meeting, say)
        if (answer := _by_rules(meeting, question, focus, answers)) is None:
            whole, words = _standing_alone(meeting, question, text, focus)
            answer = SubjectAnswerer(meeting, question, answers).answer(whole, by_words)
            asking = reduce(lambda rest, word: rest.replace(word, ""), words.split(), normal(whole)).strip()
            answer = replace(answer, focus=answer.focus.model_copy(update={"words": words, "asking": asking}))
        named = [clue for clue in question.clues if not clue.is_light]
        return replace(
            answer,
            is_of_the_whole=answer.is_of_the_whole or question.item is not None,
            is_raised=bool(named) and all(any(said.holds(clue.word) for said in meeting.said) for clue in named),
        )

    def improved(self, entry: MinutesEntry, text: str, say: Wording, answer: MeetingAnswer) -> MeetingAnswer:
        """What a language model makes of the talk, where the rules could only quote it or found nothing."""
        quotes_talk = answer.is_from_talk or (bool(answer.nearest) and len(answer.quotes) > 1)
        if self._writer is None or (answer.text and not quotes_talk):
            return answer
        meeting = self._meeting(entry.id, entry.version)
        places = list(dict.fromkeys([*answer.nearest] or [quote.line for quote in answer.quotes]))
        spans = [
            range(max(n - _LINES_BEFORE, 0), min(n + _LINES_AFTER, len(meeting.lines))) for n in places[:_PLACES_READ]
        ]
        excerpts = [Excerpt(entry.title, "\n".join(spoken(say, meeting.lines[n]) for n in span)) for span in spans]
        try:
            written = self._writer.answer(text, excerpts, say.locale, Context())
        except ModelError as error:
            return replace(answer, model=error.code)
        if written is None:
            return MeetingAnswer(focus=answer.focus, model="used")
        quotes = [each for quote in written.quotes for each in _within(meeting, spans[quote.excerpt], quote.text)]
        return (
            MeetingAnswer(written.text, quotes, answer.focus, model="used")
            if quotes
            else replace(answer, model="failed_check")
        )

    def _lay_out(self, minutes_id: str, _version: int) -> MeetingIndex:
        if (minutes := self._load(minutes_id)) is None:
            raise MinutesError("not-ready", "These minutes have not been made yet")
        return MeetingIndex(minutes, self._directory, self._index_of)


def _by_rules(
    meeting: MeetingIndex, question: MeetingQuestion, focus: Focus, answers: AnswerBuilder
) -> MeetingAnswer | None:
    """Answer from the meeting's records, if the question names no subject."""
    if question.asks("next_meeting"):
        return replace(answers.talk(meeting.saying("next_meeting")[::-1]), focus=focus)
    if question.item:
        if (item := _numbered(meeting, question, focus)) is None:
            return MeetingAnswer(focus=focus)
        if question.is_general and not (question.amount or question.asks("asks_where")):
            is_of_a_field = question.asks("asks_who", "asks_when") and not question.asks("asks_how")
            return answers.item(item, () if is_of_a_field else nearest_first(item))
    elif question.is_general and (answer := General(meeting, question, focus, answers).answer()):
        return answer if answer.text else replace(answer, focus=focus)
    return None


def _numbered(meeting: MeetingIndex, question: MeetingQuestion, focus: Focus) -> IndexedItem | None:
    kind, index = question.item or (None, -1)
    items = meeting.of_kind(kind or focus.kind or "actions")
    return items[index] if 0 <= index < len(items) else None


def _standing_alone(meeting: MeetingIndex, question: MeetingQuestion, text: str, focus: Focus) -> tuple[str, str]:
    """Complete a question from the one before it. Return it, with the words for its subject."""
    words = " ".join(clue.word for clue in question.clues if not clue.is_light)
    if question.cues - {"asks_whether"} == {"what_about"} and words and focus.asking and not question.amount:
        return f"{words} {focus.asking}", words
    if not (question.is_general or question.item):
        return text, words
    last = (item for item in meeting.items if item.kind == focus.kind and [item.index] == focus.indexes)
    item = _numbered(meeting, question, focus) or (None if focus.words else next(last, None))
    subject = item.own.folded.partition("\n")[0] if item else focus.words
    return f"{subject} {text}".strip(), subject


def _within(meeting: MeetingIndex, span: range, quoted: str) -> list[Quoted]:
    """A model's quote may run over several lines, and take in their speakers' names."""
    found = []
    for piece in quoted.splitlines():
        for index in span:
            line = meeting.lines[index]
            words = piece.removeprefix(line.speaker or "").lstrip(":： ")
            if words and words in line.text:
                found.append(Quoted(quote=words, line=index, start=line.start))
                break
    return found
