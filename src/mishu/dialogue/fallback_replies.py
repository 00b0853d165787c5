"""The replies to messages that no skill takes, or may take."""

from collections.abc import Sequence
from pathlib import Path

from mishu.dialogue.acts import Act
from mishu.dialogue.cards import Card
from mishu.dialogue.quota import Allowance
from mishu.dialogue.skill import AnySkill, Response, Turn
from mishu.language.catalogue import Catalogue
from mishu.language.locale import Locale

WORDS = Catalogue(Path(__file__).parent / "locales")


def examples(skills: Sequence[AnySkill], locale: Locale) -> list[str]:
    """List each skill's first example. Its later ones may follow on from that, and are shown by /help."""
    return [skill.catalogue[locale]("examples").splitlines()[0] for skill in skills]


def unclaimed(turn: Turn, skills: Sequence[AnySkill], unfinished: list[str], name: str) -> Response:
    say = WORDS[turn.locale]
    if turn.uploads:
        return Response("guide", Card(title=say("unusable-file")))
    if key := {Act.YES: "nothing-to-confirm", Act.CANCEL: "nothing-to-cancel", Act.UNDO: "nothing-to-undo"}.get(
        turn.act
    ):
        return Response("info", Card(title=say(key)), finds_no_draft=turn.act is Act.YES)
    if turn.act is Act.QUESTION:
        return Response("unknown", Card(notices=unfinished, title=say("no-source")))
    is_thanks = turn.utterance.scan().has("thanks")
    key = "guide" if turn.act is not Act.SMALL_TALK else "thanked" if is_thanks else "greeted"
    return Response("guide", Card(notices=unfinished, title=say(key, name=name)), choices=examples(skills, turn.locale))


def unsupported(turn: Turn, skills: Sequence[AnySkill], unfinished: list[str]) -> Response:
    card = Card(notices=unfinished, title=WORDS[turn.locale]("unsupported"))
    return Response("guide", card, {"unsupported": True}, examples(skills, turn.locale))


def out_of_questions(turn: Turn, allowance: Allowance) -> Response:
    quota = "overall" if allowance.is_shared else "per_person"
    say = WORDS[turn.locale]
    card = Card(title=say(f"quota-{quota}"), body=say("quota-resets", at=reset_time(turn, allowance)))
    return Response("info", card, {"quota": quota, **allowance.data})


def reset_time(turn: Turn, allowance: Allowance) -> str:
    """Say when the quota resets, in the person's own time zone, where it may not be midnight."""
    return WORDS[turn.locale].moment(allowance.resets_at.astimezone(turn.office.zone))
