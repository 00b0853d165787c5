"""The route of a message, and the best one that the skills' own rules give."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from mishu.dialogue.accounting import explains_whole
from mishu.dialogue.acts import Act
from mishu.dialogue.skill import AnySkill, Claim, Fit, Skill, Turn
from mishu.dialogue.skill_states import SkillStates
from mishu.dialogue.state import Clarification
from mishu.immutable import immutable
from mishu.lazy import cached_property

_MOST_ORDERS = 32


@immutable
class Route:
    """Where a message goes. It has no skill if none took the message."""

    turn: Turn
    """The turn as it was read: with its roles, and without any second request."""
    skill: AnySkill | None = None
    claim: Claim[Any] | None = None
    is_unsupported: bool = False
    clarification: Clarification | None = None
    """What must be asked before the skill may act."""
    otherwise: "Route | None" = None
    """Where the message goes if the skill's sources have no answer."""

    @property
    def fit(self) -> int:
        return self.claim.fit if self.claim else 0

    @cached_property
    def is_explained(self) -> bool:
        """Whether the claim accounts for every word."""
        return self.claim is not None and explains_whole(self.turn.utterance, self.claim.usage)


@immutable
class SkillSet:
    """The skills, with their states in one conversation."""

    skills: Sequence[AnySkill]
    states: SkillStates

    def routes(self, turn: Turn) -> list[Route]:
        """List the skills' claims, the best first. Once one is beyond doubt, the other skills are not asked."""
        in_order, with_buttons = _focus_first(tuple(self.skills), turn.focus)
        in_order = [skill for skill in with_buttons if skill.is_own_button(turn)] or in_order
        # Until a reader has weighed in, only the best claim counts, so a skill with no cue waits for the rest.
        needs_all = turn.roles.is_read or turn.meaning or turn.uploads
        state_of = self.states.to_read
        found: list[Route] = []
        waiting: list[AnySkill] = []
        for skill in in_order:
            if not (needs_all or skill.has_cue(turn) or (skill.may_await and skill.awaits(state_of(skill.name)))):
                waiting.append(skill)
            elif claim := skill.understand(turn, state_of(skill.name)):
                found.append(route := Route(turn, skill, claim))
                if _is_beyond_doubt(route):
                    break
        found = _ranked(found)
        if not waiting or (found and found[0].fit >= Fit.FOLLOW_UP and found[0].is_explained):
            return found
        claims = {route.skill: route.claim for route in found}
        claims |= {skill: skill.understand(turn, state_of(skill.name)) for skill in waiting}
        return _ranked([Route(turn, skill, claims[skill]) for skill in in_order if claims.get(skill)])

    def with_guesses(self, turn: Turn, routes: list[Route]) -> list[Route]:
        """Add the claims that are costly to check, unless there is a better one."""
        if routes and routes[0].fit > Fit.FALLBACK:
            return routes
        claims = {route.skill: route.claim for route in routes}
        read = [(skill, claims.get(skill) or skill.guess(turn)) for skill in self.skills]
        return _ranked([Route(turn, skill, claim) for skill, claim in read if claim])

    def best(self, turn: Turn) -> Route:
        return next(iter(self.routes(turn)), Route(turn))

    def serves(self, intent: str) -> bool:
        """Whether Mishu can do that. Small talk and the intents about the screen need no skill of their own."""
        return intent in NO_REQUEST or any(intent in skill.serves for skill in self.skills)


NO_REQUEST = ("chat", "edit", "discard", "keep", "refine")
"""The intents that start nothing."""


@lru_cache(_MOST_ORDERS)
def _focus_first(skills: tuple[AnySkill, ...], focus: str | None) -> tuple[list[AnySkill], list[AnySkill]]:
    """Return the skills in the order of asking, and those among them that have buttons."""
    in_order = sorted(skills, key=lambda each: each.name != focus)
    return in_order, [each for each in in_order if type(each).is_own_button is not Skill.is_own_button]


def _is_beyond_doubt(route: Route) -> bool:
    """Whether the rules explain every word as a request. A follow-up or a question may fit two skills."""
    turn = route.turn
    is_for_rules = not turn.uploads and not turn.roles.is_read and turn.act is not Act.QUESTION
    return route.fit >= Fit.REQUEST and is_for_rules and route.is_explained


def _ranked(routes: list[Route]) -> list[Route]:
    if len(routes) < 2:
        return routes
    return sorted(routes, key=lambda r: (r.fit, bool(r.skill and r.skill.name == r.turn.focus)), reverse=True)
