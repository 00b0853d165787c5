"""The options that several commands share, and what they name. Imports wait until they are needed."""

from contextlib import AbstractContextManager
from datetime import datetime
from typing import TYPE_CHECKING, Annotated
from zoneinfo import ZoneInfo

import typer

from mishu.cli.collector import starting
from mishu.cli.model_flags import settings_with_flags
from mishu.clock import Clock
from mishu.errors import MishuError, describe_invalid

if TYPE_CHECKING:
    from mishu.assistant import Assistant
    from mishu.company.people import Person

DemoOption = Annotated[bool, typer.Option("--demo", help="Use a sample company, in a data folder of its own.")]
NowOption = Annotated[str | None, typer.Option(metavar="ISO", help="Stop the clock, as in 2026-12-21T09:30.")]
ModelOption = Annotated[str | None, typer.Option(metavar="NAME", help="The language model, as its server names it.")]
ModelUrlOption = Annotated[
    str | None, typer.Option(metavar="URL", help="Ollama's address, or an OpenAI-compatible one that ends in /v1.")
]


@starting()
def choose_assistant(
    demo: bool, now: str | None, model: str | None = None, model_url: str | None = None
) -> AbstractContextManager["Assistant"]:
    """Open the assistant that the options ask for."""
    from mishu.assistant import open_assistant
    from mishu.settings import default_home

    home = default_home()
    settings = settings_with_flags(home, model, model_url)
    if demo:
        from mishu.cli.demo import demo_settings, open_demo

        clock = make_clock(now, demo_settings(settings).office.zone)
        return open_demo(home, settings, clock)
    clock = make_clock(now, settings.office.zone)
    return open_assistant(home, settings, clock)


def named_person(assistant: "Assistant", user: str, option: str = "--user") -> "Person":
    from mishu.company.people import find_people

    people = find_people(assistant.directory, user)
    if not people:
        raise MishuError(f"Unknown user {user!r}: {option} takes an employee id or a name from the directory")
    if len(people) > 1:
        raise MishuError(f"{user!r} fits several people: use one of the ids {', '.join(p.id for p in people)}")
    return people[0]


def make_clock(now: str | None, zone: ZoneInfo) -> Clock:
    """Return a clock in that zone, stopped at `now` if that is given. With no offset, `now` is in that zone."""
    from pydantic import ValidationError

    from mishu.dialogue.messages import Message

    if now is None:
        return lambda: datetime.now(zone)
    try:
        moment = datetime.fromisoformat(now)
        # The clock stands in for a message's `at`, so it has the same bounds.
        Message(user="anyone", at=moment)
    except ValidationError as error:
        raise MishuError(f"--now cannot be {now!r}: {describe_invalid(error)}") from error
    except ValueError as error:
        raise MishuError(f"--now takes a date and time such as 2026-12-21T09:30, not {now!r}") from error
    stopped = moment.astimezone(zone) if moment.tzinfo else moment.replace(tzinfo=zone)
    return lambda: stopped


User = Annotated[str, typer.Argument(help="An employee id, or a name from the directory.")]
