"""Cuts a message with two requests in two, so that the first is done and the second is offered."""

from bisect import bisect_left

from mishu.dialogue.acts import Act, read_act
from mishu.dialogue.roles.interface import IntentGuess
from mishu.dialogue.roles.message_roles import CERTAIN_INTENT, SURE_INTENT, MessageRoles
from mishu.dialogue.routes import NO_REQUEST, SkillSet
from mishu.dialogue.skill import Fit, Turn
from mishu.dialogue.usage import SecondRequest
from mishu.dialogue.utterance import Utterance, scan_words
from mishu.immutable import replace
from mishu.language.scan import Stretch

_MOST_CUTS_TRIED = 3


def split_requests(skills: SkillSet, turn: Turn) -> tuple[Turn, SecondRequest | None]:
    """Return the turn with its first request alone, and the second if there is one."""
    text = turn.utterance.plain.source.text
    reading = turn.roles.reading
    if reading and reading.second_request_at:
        first, second = reading.intents
        parts = _parts(turn, reading.second_request_at) if second.name not in (first.name, *NO_REQUEST) else None
        if parts and second.confidence >= SURE_INTENT:
            if _is_request(skills, parts[0], first):
                return parts[0], _second(text[reading.second_request_at :], skills.serves(second.name))
            # What came first only leads up to the request.
            turn = replace(turn, roles=replace(turn.roles, pinned_intent=turn.roles.pinned_intent or second))
    for joint in scan_words(text).find_all("joint")[:_MOST_CUTS_TRIED]:
        if (parts := _parts(turn, joint.start(), joint.end())) and _are_two_requests(skills, *parts):
            return parts[0], _second(text[joint.start() :], is_served=True)
    return turn, None


def _parts(turn: Turn, end: int, start: int | None = None) -> tuple[Turn, Turn] | None:
    """The turns of the words before `end` and from `start`, which are offsets in the message as it was sent."""
    utterance = turn.utterance
    scan, places = utterance.scan(), utterance.plain.source.places
    head = scan.trim(Stretch(0, bisect_left(places, end)), "nothing", "joins_requests")
    tail = Stretch(bisect_left(places, start or end), len(places))
    if not (scan.has("anything", *head) and scan.has("anything", *tail)):
        return None
    return _with(turn, utterance.part(head)), replace(_with(turn, utterance.part(tail)), roles=MessageRoles())


def _with(turn: Turn, part: Utterance) -> Turn:
    return replace(turn, utterance=part, act=read_act(part), roles=replace(turn.roles, places=part.plain.source.places))


def _is_request(skills: SkillSet, head: Turn, intent: IntentGuess) -> bool:
    if head.act is Act.QUESTION or skills.best(replace(head, roles=MessageRoles())).fit >= Fit.FOLLOW_UP:
        return True
    return intent.confidence >= CERTAIN_INTENT and intent.name not in NO_REQUEST


def _are_two_requests(skills: SkillSet, head: Turn, tail: Turn) -> bool:
    second = skills.best(replace(tail, focus=None))
    if not second.claim or (second.fit < Fit.SUBJECT and tail.act is not Act.QUESTION):
        return False
    first = skills.best(replace(head, roles=MessageRoles()))
    if not first.claim or (first.fit < Fit.FOLLOW_UP and head.act is not Act.QUESTION):
        return False
    return (first.skill, first.claim.intent) != (second.skill, second.claim.intent)


def _second(words: str, is_served: bool) -> SecondRequest:
    scan = scan_words(words)
    whole = Stretch(0, len(words))
    typed = words[slice(*scan.trim(whole, "punctuation", "nothing"))].strip()
    request = scan.words(scan.trim(whole, "joins_requests", "nothing"))
    return SecondRequest(typed, request if is_served else None)
