"""Reads a question against what was said before it, and chooses among the passages that could answer."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from difflib import SequenceMatcher

from mishu.dialogue.days import days_named
from mishu.dialogue.skill import Turn
from mishu.features.knowledge.scope import Scope, Scopes
from mishu.features.knowledge.state import Topic
from mishu.immutable import immutable
from mishu.search.answers import find_answers
from mishu.search.finding import Background, Finding
from mishu.search.lookup import LibraryIndex
from mishu.search.question import Question, read_question
from mishu.search.terms import is_han

# 那國外呢 leaves the rest of the question to the talk before it.
_ELLIPTICAL_PULL = 0.4
_OVERHEARD = 4
# In rare Chinese characters: what it takes to show that a passage is on the topic, or to change the topic unaided.
_ON_TOPIC = 1.2
_NEW_TOPIC = 2.0
_TIE = 0.015
_MOST_CHOICES = 4
_MOST_RIVALS = 3
_FEW_KEYS = 6
_SAME_RULE = 0.6


@immutable
class Inquiry:
    question: Question
    background: Background
    follows: bool
    """Its wording leans on earlier talk."""
    nearest: list[Finding]
    scope: Scope

    @property
    def answers(self) -> list[Finding]:
        return [finding for finding in self.nearest if finding.answers and self._may_answer(finding)]

    @property
    def related(self) -> list[Finding]:
        return [finding for finding in self.nearest if finding.is_related and self._may_answer(finding)]

    @property
    def lacks_a_topic(self) -> bool:
        """Whether the question needs a topic and has none, as 它多久過期 at the start of a conversation."""
        question = self.question
        is_bare = question.has("opens_with_pointer") and not question.names_a_subject and len(question.keys) <= 2
        return not self.background.talk and (is_bare or not question.keys)

    def within(self, document: str) -> "Inquiry":
        return replace(self, nearest=[finding for finding in self.nearest if finding.passage.document == document])

    def rivals(self) -> list[Finding]:
        """Return the standing documents that answer a short question equally well, but differently."""
        answers = self.answers
        tied = [each for each in answers if each.score > answers[0].score - _TIE and each.passage.day is None]
        by_title = {each.passage.title: each for each in reversed(tied)}
        differ = len({each.sentence for each in by_title.values()}) > 1
        is_unclear = differ and answers[0] in tied and len(self.question.keys) <= _FEW_KEYS
        return list(by_title.values())[::-1][:_MOST_CHOICES] if is_unclear else []

    def differing_editions(self, answer: Finding) -> list[str]:
        """Return the editions that may be newer than the answer's, and that give the same rule differently."""
        editions = self.scope.unordered.get(answer.passage.document, set()) - {answer.passage.document}
        others = (each for each in self.nearest if each.passage.document in editions)
        likeness = ((each, SequenceMatcher(None, each.sentence, answer.sentence).ratio()) for each in others)
        alike = (each for each, ratio in likeness if _SAME_RULE <= ratio < 1)
        return list(dict.fromkeys(each.passage.document for each in alike))[:_MOST_RIVALS]

    def next_topic(self, topic: Topic, answer: Finding | None) -> Topic:
        passage = answer.passage if answer else None
        stays = self.follows or (passage is not None and passage.document == topic.document)
        earlier = topic if stays else Topic()
        return Topic(
            questions=earlier.followed_by(self.question.text),
            document=passage.document if passage else earlier.document,
            title=passage.title if passage else earlier.title,
            headings=" ".join(passage.headings) if passage else earlier.headings,
            answer_type=self.question.answer_type,
            is_dated=passage is not None and passage.day is not None,
            wanted=self.scope.wanted,
        )

    def _may_answer(self, finding: Finding) -> bool:
        """Whether a finding may answer. A question with no subject keeps the current one, as a rule."""
        if not self.background.talk or self.question.names_a_subject or self.question.has("elliptical"):
            return True
        is_on_topic = finding.passage.document == self.background.document or finding.familiarity >= _ON_TOPIC
        points_back = self.question.has("opens_with_pointer") and self.background.document
        return is_on_topic or (finding.evidence >= _NEW_TOPIC and not points_back)


def inquire(
    library: LibraryIndex, scopes: Scopes, turn: Turn, topic: Topic, text: str, by_words: bool = False
) -> Inquiry:
    question = read_question(text)
    carries_on = not question.keys or question.has("elliptical") or question.has("points_back")
    scope = scopes.of(turn, text, topic.wanted if carries_on else None)
    library = library.without(scope.left_out)
    for wording, sources in _other_wordings(text, question, scope, topic):
        inquiry = _inquire(library, scope, turn, topic, wording, by_words)
        if any(answer.passage.document in sources for answer in inquiry.answers[:1]):
            return inquiry
    return _inquire(library, scope, turn, topic, text, by_words)


def _other_wordings(
    text: str, question: Question, scope: Scope, topic: Topic
) -> Iterator[tuple[str, Collection[str | None]]]:
    """Yield the wordings to try before the question's own, each with the only sources that may answer it."""
    if scope.named and scope.bare_text != text:
        # Any other source must match the whole question: 上海 may be a row of its table.
        yield scope.bare_text, scope.named
    if subject := _subject_left_out(question, topic):
        # 那 may also open a new subject, which the source of the last answer won't have.
        yield f"{subject} {text}", [topic.document]


def _subject_left_out(question: Question, topic: Topic) -> str:
    """Return the last question's subject, for one such as 那一年最多幾天 that carries on without naming any."""
    if not topic.questions or question.names_a_subject or question.has("elliptical") or not question.has("carries_on"):
        return ""
    keys = (key for key in read_question(topic.questions[0]).keys if key.is_subject)
    return next((("" if is_han(key.words[0]) else " ").join(key.words) for key in keys), "")


def _inquire(library: LibraryIndex, scope: Scope, turn: Turn, topic: Topic, text: str, by_words: bool) -> Inquiry:
    days = days_named(turn)
    if scope.wanted.years and scope.named:
        days = None
    elif days and library.dated(days, {}, 1):
        # The date then picks the source, and need not stand in it.
        text = _without_times(turn, text)
    question = read_question(text)
    talk = _talk(turn, topic, question)
    follows = bool(talk) and _leans_back(question)
    if follows and question.has("elliptical"):
        question = replace(question, answer_type=question.answer_type or topic.answer_type, is_elliptical=True)
    if follows and question.has("opens_with_pronoun"):
        question = replace(question, is_elliptical=True)
    if talk and not question.keys:
        # 那要多少錢 has nothing to search by but the topic.
        keys = next((keys for text, _ in talk if (keys := read_question(text).keys)), ())
        question = replace(question, keys=keys, is_elliptical=True)
    office = f"{turn.person.office or ''} {turn.person.department or ''} {turn.office.zone.key}"
    background = Background(talk, topic.document, office=office, days=days, preferred=frozenset(scope.preferred))
    if question.has("elliptical"):
        background = replace(background, pull=_ELLIPTICAL_PULL)
    return Inquiry(question, background, follows, find_answers(library, question, background, by_words), scope)


def _without_times(turn: Turn, text: str) -> str:
    for time in turn.utterance.times:
        text = text.replace(turn.utterance.typed[time.start : time.end], " ")
    return text


def _leans_back(question: Question) -> bool:
    return question.has("elliptical") or question.has("points_back") or not question.names_a_subject


def _talk(turn: Turn, topic: Topic, question: Question) -> list[tuple[str, float]]:
    """Weigh the asker's earlier words, the latest most. Someone who has asked nothing borrows the group's."""
    talk = [(text, 0.5**age) for age, text in enumerate(topic.questions)]
    places = [topic.title, topic.headings]
    if question.names_a_subject:
        # 那 Java 呢 asks the same thing of another source. A whole question asks another thing, perhaps of the same.
        places = [topic.headings if question.has("elliptical") else topic.title]
    talk += [(place, 0.5) for place in places if place]
    if turn.group:
        context = turn.context()
        talk += [(said.text, 0.5) for said in context.own[::-1][:_OVERHEARD] if not said.reply]
        if not topic.questions:
            share = 0.15 if talk else 0.5
            talk += [(said.text, share) for said in context.others[::-1][:_OVERHEARD]]
    return talk
