"""Answers questions about the directory."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from mishu.assistant import Assistant
from mishu.company.people import Directory, Person
from mishu.dialogue.acts import Act
from mishu.dialogue.cards import Card, Item
from mishu.dialogue.skill import Claim, Response, Skill, Turn
from mishu.features.people.chat.lookup import DirectoryLookup
from mishu.features.people.chat.parser import understand
from mishu.features.people.chat.state import NAME, Detail, DirectoryQuestion, DirectoryState, Relation
from mishu.language.catalogue import Catalogue, Wording

WORDS = Catalogue(Path(__file__).parent / "locales")

_MOST_LISTED = 50
_MOST_CHOICES = 10
_USUAL_DETAILS: tuple[Detail, ...] = ("department", "email", "extension")


class DirectorySkill(Skill[DirectoryState, DirectoryQuestion]):
    name = NAME
    part_of = "people"
    state_type = DirectoryState
    catalogue = WORDS
    serves = frozenset({"people"})

    def __init__(self, directory: Directory, lookup: DirectoryLookup) -> None:
        self._directory = directory
        self._lookup = lookup

    def understand(self, turn: Turn, state: DirectoryState) -> Claim[DirectoryQuestion] | None:
        return understand(turn, state, self._directory, self._lookup.departments)

    def proper_names(self) -> Sequence[str]:
        return self._lookup.departments()

    def has_cue(self, turn: Turn) -> bool:
        """In 代理人改成小明, the deputy is a draft's."""
        return turn.focus == self.name or turn.act is Act.QUESTION or not turn.utterance.scan().has("change")

    def step(self, turn: Turn, state: DirectoryState, commands: Sequence[DirectoryQuestion]) -> Response:
        say, question = WORDS[turn.locale], commands[0]
        if question.is_unanswerable:
            return Response("unknown", Card(title=say("not-held")))
        shared = next((name for name in question.names if len(name) > 1), None)
        state.last, state.answer, state.choices = question, (), {}
        state.is_asking = bool(shared) or not question.has_subject
        if shared:
            state.choices = _choices(self._lookup.with_ids(shared))
            return Response("ask", Card(title=say("which-one")), {"missing": ["person"]}, list(state.choices))
        if not question.has_subject:
            title = say("no-such-name", name=question.unknown_name) if question.unknown_name else say("who")
            return Response("ask", Card(title=title), {"missing": ["person"]})

        answers = list(self._answers(turn, question))
        found = list({person.id: person for _, people in answers for person in people}.values())
        lines = [line for line, _ in answers if line]
        items = [_item(say, person, question.details) for person in found[:_MOST_LISTED]]
        footer = say("more", count=len(found) - _MOST_LISTED) if found[_MOST_LISTED:] else ""
        card = Card(title=lines[0] if lines else say("found"), body="\n".join(lines[1:]), items=items, footer=footer)
        state.answer = tuple(person.id for person in found[:_MOST_LISTED])
        return Response("info", card, {"people": sorted(person.id for person in found)}, closes_question=True)

    def _answers(self, turn: Turn, question: DirectoryQuestion) -> Iterator[tuple[str, list[Person]]]:
        """Yield a sentence for each thing that was asked, with the people who are its answer."""
        say, lookup = WORDS[turn.locale], self._lookup
        for department in question.departments:
            from_head = [path for path in question.paths if path[:1] == ("manager",)]
            yield from (self._follow(say, department, path, lookup.heads(department), question) for path in from_head)
            if not from_head:
                members = [each for each in lookup.members([department]) if each.id not in question.excluded]
                key = "other-members" if question.excluded else "members"
                yield say(key, department=department, count=len(members)), members
        if question.extension:
            holders = lookup.at_extension(question.extension)
            yield say("at-extension", extension=question.extension, count=len(holders)), holders
        for person in lookup.with_ids([name[0] for name in question.names]):
            for path in question.paths or [()]:
                if path:
                    yield self._follow(say, person.name, path, lookup.related([person], path[0]), question)
                else:
                    yield "", [person]

    def _follow(
        self, say: Wording, subject: str, path: tuple[Relation, ...], reached: list[Person], question: DirectoryQuestion
    ) -> tuple[str, list[Person]]:
        """Follow the rest of a path from the people whom its first step reached."""
        whom = say(f"of-{path[0]}", subject=subject)
        for relation in path[1:]:
            reached, whom = self._lookup.related(reached, relation), say(f"of-{relation}", subject=whom)
        reached = [each for each in reached if each.id not in question.excluded]
        names = say.listed([person.name for person in reached[:_MOST_CHOICES]])
        key = "related-none" if not reached else "related-many" if reached[_MOST_CHOICES:] else "related"
        return say(key, whom=whom, names=names, count=len(reached)), reached


def _choices(people: list[Person]) -> dict[str, str]:
    return {" · ".join(filter(None, [each.name, each.department, each.id])): each.id for each in people[:_MOST_CHOICES]}


def _item(say: Wording, person: Person, asked: tuple[Detail, ...]) -> Item:
    """Show the details that were asked for, and say so where one is missing. With none asked, show the usual ones."""
    values = {detail: getattr(person, detail) for detail in asked or _USUAL_DETAILS}
    details = [f"{say(key)}{say.colon}{value or say('not-listed')}" for key, value in values.items() if value or asked]
    return Item(title=" ".join(filter(None, [person.name, person.english_name])), details=details)


def directory_skill(assistant: Assistant) -> DirectorySkill:
    return DirectorySkill(assistant.directory, DirectoryLookup(assistant.database))
