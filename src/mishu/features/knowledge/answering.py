"""One turn at the knowledge base: a question, the news of some days, or more about the last answer."""

from dataclasses import replace

from mishu.dialogue.skill import Response, Turn
from mishu.features.knowledge import cards
from mishu.features.knowledge.follow_ups import Inquiry, inquire
from mishu.features.knowledge.news import latest
from mishu.features.knowledge.parser import Ask, News
from mishu.features.knowledge.scope import Scope, Scopes
from mishu.features.knowledge.state import KnowledgeState, Topic
from mishu.features.knowledge.written import Drafting
from mishu.immutable import immutable
from mishu.language.catalogue import Wording
from mishu.search.finding import Finding, Search
from mishu.search.key_words import key_words
from mishu.search.lookup import LibraryIndex
from mishu.search.question import read_question

_MOST_EXCERPTS = 4
# A model can see an answer in a passage that shares too few words with the question to be quoted.
_WORTH_READING = 0.25
_PASSAGES_READ_ON = 40
_PASSAGES_AT_LENGTH = 3
_SEVERAL_POINTS = 240


@immutable
class KnowledgeAnswerer:
    library: LibraryIndex
    scopes: Scopes
    turn: Turn
    state: KnowledgeState
    drafting: Drafting

    @property
    def say(self) -> Wording:
        return cards.WORDS[self.turn.locale]

    def answer(self, ask: Ask) -> Response:
        topic = self.state.topic
        inquiry = inquire(self.library, self.scopes, self.turn, topic, ask.text)
        question = ask.text
        if ask.document:
            inquiry = inquiry.within(ask.document)
        elif inquiry.lacks_a_topic:
            self.state.unclear = ask.text
            return cards.about_what(self.say)
        elif rivals := inquiry.rivals():
            self.state.unclear = ask.text
            self.state.choices = {rival.passage.title: rival.passage.document for rival in rivals}
            return cards.which_source(self.say, rivals)
        findings = self._with_counterpart(inquiry)
        nearest = inquiry.nearest
        if inquiry.follows and not ask.document and (reworded := self.drafting.standalone(question)):
            question, nearest = reworded, inquire(self.library, self.scopes, self.turn, topic, reworded).nearest
        self.state.topic = inquiry.next_topic(topic, findings[0] if findings else None)
        readable = [
            *findings,
            *(finding for finding in nearest if finding.is_related or finding.coverage >= _WORTH_READING),
        ]
        excerpts = list(dict.fromkeys(finding.passage for finding in readable))[:_MOST_EXCERPTS]
        length = _SEVERAL_POINTS if len(findings) > 1 else cards.SHORT_ANSWER
        for finding in findings:
            cautions = inquiry.scope.cautions[finding.passage.document]
            if editions := inquiry.differing_editions(finding):
                cautions.append(self.say("edition-in-doubt", documents=self.say.listed(editions)))
            length -= sum(len(f"\n⚠ {line}") for line in cautions)
        response = self.drafting.answer(question, excerpts) or (
            cards.quoted(self.say, findings, length) if findings else cards.unsure(self.say, inquiry.related)
        )
        return _finished(response, question, inquiry.scope)

    def report(self, news: News) -> Response:
        scope = self.scopes.of(self.turn, news.about)
        findings = latest(self.library.without(scope.left_out), news)
        document = findings[0].passage.document if findings else None
        self.state.topic = Topic(questions=[news.about], document=document, is_news=True)
        if not findings:
            return cards.unknown(self.say, "no-news")
        written = self.drafting.answer(self.turn.utterance.typed, [finding.passage for finding in findings], True)
        response = written if written and written.card.sources else cards.quoted(self.say, findings, _SEVERAL_POINTS)
        return replace(
            _finished(response, news.about, scope), day=news.days[0] if news.days[0] == news.days[1] else None
        )

    def elaborate(self) -> Response:
        """Reply with the whole passage that answered, and the nearest others of its source."""
        topic = self.state.topic
        inquiry = inquire(self.library, self.scopes, self.turn, topic, "")
        if not inquiry.background.talk:
            self.state.unclear = ""
            return cards.about_what(self.say)
        document = topic.document or next((answer.passage.document for answer in inquiry.answers), None)
        question = inquiry.background.talk[0][0]
        search = Search(self.library, read_question(question), inquiry.background)
        passages = [finding.passage for finding in inquiry.nearest if finding.passage.document == document]
        if document and document not in inquiry.scope.left_out:
            passages += self.library.document(document, _PASSAGES_READ_ON)
        findings = sorted(search.judge(dict.fromkeys(passages)), key=lambda each: -each.score)
        findings = findings[:_PASSAGES_AT_LENGTH]
        response = self.drafting.answer(question, [finding.passage for finding in findings], at_length=True) or (
            cards.quoted(self.say, findings, cards.LONG_ANSWER) if findings else cards.unknown(self.say)
        )
        return _finished(response, question, inquiry.scope)

    def _with_counterpart(self, inquiry: Inquiry) -> list[Finding]:
        """Return the best answer and, for a comparison such as 它和…相比呢, what was said of 它."""
        findings, topic = inquiry.answers[:1], self.state.topic
        if findings and inquiry.follows and inquiry.question.has("compares") and topic.document:
            earlier = inquire(self.library, self.scopes, self.turn, topic, "").within(topic.document).answers[:1]
            findings += [finding for finding in earlier if finding.passage != findings[0].passage]
        return findings


def _finished(response: Response, question: str, scope: Scope) -> Response:
    """Mark the key words, and say so if a source is another office's or not in force."""
    card = response.card
    card.key_words = key_words(question, card.body)
    card.warnings += dict.fromkeys(line for source in card.sources for line in scope.cautions[source.document or ""])
    return response
