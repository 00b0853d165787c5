"""The tool that gives an agent its person's open actions."""

from datetime import date

from pydantic import BaseModel, Field

from mishu.assistant import Assistant
from mishu.company.people import Person
from mishu.features.minutes.components import minutes_service
from mishu.features.minutes.wording import shown_quote
from mishu.schemas import Day, Form


class ActionQuery(Form):
    due_by: Day | None = Field(default=None, description="Only actions that are due on or before this day")


class OpenAction(BaseModel):
    task: str
    due: date | None
    quote: str = Field(description="The transcript's own words. It is empty if a person has edited the action.")
    minutes_id: str
    meeting: str
    meeting_date: date


class OpenActions(BaseModel):
    actions: list[OpenAction]


def actions(assistant: Assistant, person: Person, query: ActionQuery) -> OpenActions:
    """List the open actions that meeting minutes give to the token's owner, the earliest deadline first."""
    listed = [
        OpenAction(
            task=todo.action.task,
            due=todo.action.due,
            quote=shown_quote(todo.action),
            minutes_id=todo.entry.id,
            meeting=todo.entry.title,
            meeting_date=todo.entry.day,
        )
        for todo in minutes_service(assistant).todos(person)
        if not query.due_by or (todo.action.due or date.max) <= query.due_by
    ]
    return OpenActions(actions=listed)
