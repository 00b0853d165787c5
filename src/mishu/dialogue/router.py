"""Chooses the skill that a message is for: by rules, and by a role reader for what they do not explain whole."""

import re

from mishu.dialogue.accounting import unused_words, with_unused
from mishu.dialogue.acts import Act
from mishu.dialogue.clarifying import which_request, with_meaning, with_role_question
from mishu.dialogue.proposals.wording import reword
from mishu.dialogue.roles.interface import IntentGuess, MessageReading, RoleReader, Screen
from mishu.dialogue.roles.message_roles import CERTAIN_INTENT, SURE_INTENT, MessageRoles
from mishu.dialogue.roles.model import ModelRoleReader
from mishu.dialogue.routes import NO_REQUEST, Route, SkillSet
from mishu.dialogue.second_requests import split_requests
from mishu.dialogue.skill import Fit, Response, Turn
from mishu.dialogue.usage import SecondRequest
from mishu.immutable import immutable, replace
from mishu.llm.interface import LanguageModel, ModelError

_YEAR = re.compile(r"\d{4}|\d\s*年")
_USED = "used"
_LEANS = 0.55
# Only the documents can tell whether "What is…?" has an answer, so the reader must be surer still to decline it.
_DECLINES_QUESTION = 0.99


@immutable
class Routing:
    route: Route
    second: SecondRequest | None = None
    understanding: str | None = None
    """If the language model was asked: `used`, or why not."""


class Router:
    def __init__(self, model: LanguageModel | None, reader: RoleReader) -> None:
        self._model = model
        self.reader = reader
        """Reads messages when there is no language model, or it fails."""

    def choose(self, skills: SkillSet, turn: Turn) -> Routing:
        routes = skills.routes(turn)
        ruled = routes[0] if routes else Route(turn)
        if not _needs_reader(ruled):
            return Routing(next(iter(skills.with_guesses(turn, routes)), ruled))
        reading, understanding = self._read(skills, turn)
        read = replace(turn, roles=MessageRoles(reading, turn.utterance.plain.source.places)) if reading else turn
        read, second = split_requests(skills, with_meaning(read, turn.meaning) if turn.meaning else read)
        routes = skills.with_guesses(read, routes if read is turn else skills.routes(read))
        route = _by_intent(skills, read, routes)
        if not (turn.meaning or route.clarification):
            route = with_role_question(skills, route)
        if not (second or turn.meaning):
            route = _sources_first(ruled, route, routes)
        return Routing(route, second, understanding)

    def finish(self, routing: Routing, response: Response) -> Response:
        """Report unused words, let the model word a question, and record the model's part in the turn."""
        route, second = routing.route, routing.second
        record = {"understanding": routing.understanding} if routing.understanding else {}
        if not route.clarification:
            if self._model and response.kind == "ask":
                try:
                    if title := reword(self._model, route.turn, response.card.title):
                        response = replace(response, card=response.card.model_copy(update={"title": title}))
                        record["wording"] = _USED
                except ModelError as error:
                    record["wording"] = error.code
            if second or route.turn.roles.is_read or not route.is_explained:
                unused = unused_words(route.turn, route.claim.usage if route.claim else None)
                response = with_unused(route.turn, response, unused, second)
        if not record:
            return response
        return replace(response, data=response.data | {"model": response.data.get("model", {}) | record})

    def _read(self, skills: SkillSet, turn: Turn) -> tuple[MessageReading | None, str | None]:
        text, failure = turn.utterance.plain.source.text, None
        skill = next((skill for skill in skills.skills if skill.name == turn.focus), None)
        screen = skill.screen(skills.states.to_read(skill.name)) if skill else Screen.NONE
        if self._model:
            shown = skill.shown(turn, skills.states.to_read(skill.name)) if skill else ""
            try:
                if reading := ModelRoleReader(self._model).read(text, screen, shown):
                    return reading, _USED
            except ModelError as error:
                failure = error.code
        return self.reader.read(text, screen), failure


def _needs_reader(ruled: Route) -> bool:
    turn = ruled.turn
    # A yes, a cancel or an undo is never passed to a model.
    if turn.act not in (Act.STATEMENT, Act.QUESTION) or turn.uploads or turn.is_choice:
        return False
    if not (ruled.skill and ruled.claim):
        return bool(turn.utterance.scan().has("anything"))
    if ruled.fit >= (Fit.FOLLOW_UP if ruled.skill.has_sources else Fit.NAMED):
        return False
    return not ruled.is_explained


def _by_intent(skills: SkillSet, turn: Turn, routes: list[Route]) -> Route:
    """Weigh the best claim against the reader's intent."""
    ruled, guess = routes[0] if routes else Route(turn), turn.roles.intent_guess
    if turn.meaning and turn.meaning.intent:
        chosen = (route for route in routes if route.skill and route.skill.name == turn.meaning.skill)
        return next(chosen, Route(turn, is_unsupported=turn.meaning.skill is None))
    if ruled.claim and ruled.claim.intent and not skills.serves(ruled.claim.intent):
        # The rules know of something that Mishu can't do, and any other claim would mislead.
        ruled = Route(turn, is_unsupported=True)
        routes = routes[1:]
    if guess is None or guess.confidence < _LEANS or _stands(ruled, guess):
        return ruled
    if skills.serves(guess.name):
        read = next((route for route in routes if route.skill and guess.name in route.skill.serves), None)
    else:
        read = Route(turn, is_unsupported=True)
    if read is None:
        # The skill that it is for can't read it, and another's weak claim would mislead.
        is_misplaced = guess.confidence >= CERTAIN_INTENT and guess.name not in NO_REQUEST and ruled.fit == Fit.FRAGMENT
        return Route(turn) if is_misplaced and ruled.skill and not ruled.skill.has_sources else ruled
    if ruled.skill and ruled.skill.has_sources:
        is_enquiry = read.is_unsupported and turn.utterance.scan().has("asks_fact")
        # Unless it names a colleague or a near day, "Who founded X?" can only be a question for the documents.
        is_declined = guess.confidence >= _DECLINES_QUESTION and _is_about_the_office(turn)
        if (read.skill and read.skill.has_sources) or (is_enquiry and not is_declined):
            return ruled
    if ruled.skill is None:
        return ruled if ruled.is_unsupported and guess.confidence < CERTAIN_INTENT else read
    to_ask, to_overrule = (SURE_INTENT, CERTAIN_INTENT) if ruled.fit >= Fit.REQUEST else (_LEANS, SURE_INTENT)
    if guess.confidence >= to_overrule:
        return read
    if ruled.skill.has_sources:
        return _or_else(ruled, read)
    return which_request(ruled, read, guess.name) if guess.confidence >= to_ask else ruled


def _is_about_the_office(turn: Turn) -> bool:
    utterance = turn.utterance
    times = (utterance.typed[time.start : time.end] for time in utterance.times)
    return bool(utterance.people) or any(not _YEAR.search(time) for time in times)


def _stands(ruled: Route, guess: IntentGuess) -> bool:
    """Whether the claim needs no weighing against this intent."""
    skill, turn = ruled.skill, ruled.turn
    if skill is None:
        return False
    # The reader does not know what the screen holds, so it can't tell a question about it from any other.
    asks_about_screen = turn.act is Act.QUESTION and skill.name == turn.focus and ruled.fit == Fit.FALLBACK
    if guess.name in skill.serves or not skill.serves or (asks_about_screen and not skill.has_sources):
        return True
    return guess.name in NO_REQUEST and ruled.fit >= Fit.SUBJECT


def _sources_first(ruled: Route, route: Route, routes: list[Route]) -> Route:
    """Leave a question with the skill that has sources, unless they lack the answer or the reader is certain."""
    guess = route.turn.roles.intent_guess
    if not guess or (route.skill and route.skill.has_sources):
        return route
    if not (ruled.skill and ruled.skill.has_sources):
        # A claim that can't use all of a question, as a search can't of 勞資會議幾人出席才有效, waits for the sources.
        is_doubtful = route.clarification or (route.claim and unused_words(route.turn, route.claim.usage))
        asked = next((each for each in routes if each.skill and each.skill.has_sources), None)
        is_new = route.turn.act is Act.QUESTION and not (ruled.skill and ruled.skill.name == route.turn.focus)
        return replace(asked, otherwise=route) if asked and is_doubtful and is_new else route
    is_certain = guess.confidence >= CERTAIN_INTENT and (route.is_unsupported or route.fit >= Fit.SUBJECT)
    return route if is_certain else _or_else(ruled, route)


def _or_else(ruled: Route, other: Route) -> Route:
    """Add `other` as the route's fallback, unless it leaves words unused, which is worse than no answer."""
    is_partial = other.claim and other.claim.usage and other.claim.usage.unused
    return ruled if is_partial else replace(ruled, otherwise=other)
