"""Asks one short question where the rules and the role reader disagree, and neither is sure."""

import re

from mishu.dialogue.cards import Card
from mishu.dialogue.fallback_replies import WORDS
from mishu.dialogue.roles.interface import IntentGuess, MentionRole
from mishu.dialogue.routes import Route, SkillSet
from mishu.dialogue.skill import Response, Turn
from mishu.dialogue.state import Clarification, Meaning
from mishu.immutable import replace

_LEANS = 0.6
_MOST_TRIED = 4


def which_request(ruled: Route, read: Route, intent: str) -> Route:
    """Ask whether the message is for the skill that the rules chose, or is what the reader takes it for."""
    turn = ruled.turn
    say = WORDS[turn.locale]
    answers = {}
    for route in (ruled, read):
        ability = route.skill.catalogue[turn.locale]("ability") if route.skill else say("something-else")
        answers[re.split("[:：]", ability)[0]] = Meaning(
            skill=route.skill.name if route.skill else None, intent=intent if route is read else "chat"
        )
    if len(answers) == 1:
        return ruled
    return Route(turn, clarification=Clarification(question=say("which-request"), answers=answers))


def with_role_question(skills: SkillSet, route: Route) -> Route:
    """Ask about a mention if the role that the reader only leans to would change what the skill does."""
    turn, skill = route.turn, route.skill
    if not (skill and route.claim and route.claim.usage):
        return route
    say = WORDS[turn.locale]
    leanings = [
        (mention, guess.role)
        for mention in turn.utterance.mentions
        if (guess := turn.roles.guess(mention)) and guess.confidence >= _LEANS and turn.roles.of(mention) is None
    ]
    for mention, role in leanings[:_MOST_TRIED]:
        supposed = replace(turn, roles=replace(turn.roles, pinned={mention: role}))
        other = skill.understand(supposed, skills.states.to_read(skill.name))
        if role is not MentionRole.WANT and other and list(other.commands) != list(route.claim.commands):
            answers = {
                say(f"role-{role}"): Meaning(mention=mention, role=role),
                say("something-else"): Meaning(mention=mention),
            }
            question = say("which-role", words=turn.utterance.quote(mention))
            return replace(route, clarification=Clarification(question=question, answers=answers))
    return route


def as_response(clarification: Clarification) -> Response:
    card = Card(title=clarification.question)
    return Response("ask", card, {"missing": ["meaning"]}, list(clarification.answers), sensitive=True)


def with_meaning(turn: Turn, meaning: Meaning) -> Turn:
    """Return the turn with the person's answer in place of the reader's guess."""
    pinned = {meaning.mention: meaning.role} if meaning.mention else {}
    intent = IntentGuess(meaning.intent, 1.0) if meaning.intent else None
    return replace(turn, roles=replace(turn.roles, pinned=pinned, pinned_intent=intent))
