"""The tool that gives an agent its person's leave balances."""

from datetime import date

from pydantic import BaseModel, Field

from mishu.assistant import Assistant
from mishu.company.people import Person
from mishu.features.leave.cards import WORDS, LeavePresenter
from mishu.features.leave.components import hr_system, rulebook
from mishu.features.leave.explanations import BalanceExplainer
from mishu.features.leave.hr import RefusedError
from mishu.refusals import ServiceError
from mishu.schemas import Day, Form


class BalanceQuery(Form):
    on: Day | None = Field(default=None, description="The day on which the leave would be used. By default, today.")


class UsableBalance(BaseModel):
    type: str
    name: str
    hours: float
    days: float
    verified: bool = Field(description="False if it rests on a preset figure that HR has yet to confirm")


class UsableBalances(BaseModel):
    on: date
    balances: list[UsableBalance]


def balances(assistant: Assistant, person: Person, query: BalanceQuery) -> UsableBalances:
    """List how much leave of each type the token's owner has left. Pending requests are already taken off."""
    office, locale = assistant.offices.of(person), assistant.language_of(person)
    on, rules = query.on or assistant.clock().astimezone(office.zone).date(), rulebook(assistant).of(office)
    show = LeavePresenter(WORDS[locale], office, rules, assistant.directory)
    try:
        found = hr_system(assistant).balances(person.id, on)
    except RefusedError as error:
        why = show.refusal(error)
        raise ServiceError.worded(error.code, lambda _locale: why) from error
    figures = BalanceExplainer(show.say, office, on).figures
    listed = [
        UsableBalance(type=each.type, name=show.type_name(each.type), verified=each.verified, **figures(each.minutes))
        for each in found
    ]
    return UsableBalances(on=on, balances=listed)
