"""Answers a question about a colleague's balances, for their manager and HR only."""

from collections.abc import Callable

from mishu.company.office import Office
from mishu.company.people import Directory, Person
from mishu.dialogue.cards import Card
from mishu.dialogue.skill import Response
from mishu.features.leave.commands import Show
from mishu.features.leave.records import Records
from mishu.features.leave.rules import Rulebook
from mishu.features.leave.state import LeaveState
from mishu.immutable import immutable, replace


@immutable
class ColleagueBalances:
    directory: Directory
    rulebook: Rulebook
    office_of: Callable[[Person], Office]
    is_from_hr: Callable[[str], bool]

    def answer(self, own: Records, state: LeaveState, command: Show) -> Response:
        say, asker = own.show.say, own.turn.person
        named = [person for person in map(self.directory.get, command.people) if person]
        visible = [each for each in named if asker.id in (each.id, each.manager) or self.is_from_hr(asker.id)]
        if not visible:
            return Response("info", Card(title=say("balance-not-yours")), sensitive=True)
        if len(visible) > 1:
            choices = [own.show.person(person) for person in visible]
            return Response("ask", Card(title=say("balance-whose")), {"missing": ["person"]}, choices, sensitive=True)
        person = visible[0]
        office = self.office_of(person)
        turn = replace(own.turn, office=office, now=own.turn.now.astimezone(office.zone))
        show = replace(own.show, office=office, rules=self.rulebook.of(office))
        response = replace(own, turn=turn, employee=person, show=show).balances(command.which)
        if person.id != asker.id:
            response.card.title, response.card.link = say("balances-of", name=show.person(person)), None
        state.about = person.id
        return replace(response, data=response.data | {"person": person.id})
