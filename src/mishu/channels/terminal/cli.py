"""`mishu chat`. Imports wait until they are needed, so that `--json` starts quickly."""

import io
import os
import sys
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

import typer

from mishu.cli.models import announce
from mishu.cli.options import DemoOption, ModelOption, ModelUrlOption, NowOption, choose_assistant, named_person
from mishu.errors import MishuError, describe_invalid

if TYPE_CHECKING:
    from mishu.assistant import Assistant

_DEFAULT_CONVERSATION = "terminal"


def chat(
    user: Annotated[str | None, typer.Option(metavar="ID", help="Who you are. Mishu asks if it is left out.")] = None,
    conversation: Annotated[str | None, typer.Option(metavar="NAME", help="The conversation to carry on.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON message a line in, one reply a line out.")] = False,
    demo: DemoOption = False,
    now: NowOption = None,
    model: ModelOption = None,
    model_url: ModelUrlOption = None,
) -> None:
    """Talk to Mishu in the terminal."""
    if as_json and (user is not None or conversation is not None):
        raise MishuError("With --json each line names its own user and conversation: leave out those two options")
    try:
        with choose_assistant(demo, now, model, model_url) as assistant:
            from mishu.assistant import needed_encoders

            assistant.encoders.announce = announce
            if as_json:
                from mishu.channels.terminal.json_lines import answer_lines

                # A program must get the same replies however fast the download is.
                assistant.encoders.fetch_all(needed_encoders())
                answer_lines(assistant.engine.works.handle_and_wait, sys.stdin.buffer, sys.stdout.buffer)
            else:
                assistant.encoders.fetch_in_background(needed_encoders())
                _talk(assistant, user, conversation or _DEFAULT_CONVERSATION, demo)
    except BrokenPipeError:
        # Python flushes stdout again as it exits, and would complain of the same pipe.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _talk(assistant: "Assistant", user: str | None, conversation: str, is_demo: bool) -> None:
    from mishu.channels.terminal.session import Terminal
    from mishu.cli.demo import DEFAULT_PERSON

    directory = assistant.directory
    if not (everyone := directory.everyone()):
        raise MishuError("The directory is empty: run `mishu import people FILE`, or try `mishu chat --demo`")
    _check_names(user, conversation)
    person = named_person(assistant, user) if user else None
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="replace")
    terminal = Terminal(assistant.offices.get(person.office if person else None).locale)
    with suppress(EOFError):
        if is_demo:
            terminal.announce_demo(assistant.clock())
            person = person or terminal.ask_who(directory, everyone, directory.get(DEFAULT_PERSON))
        person = person or terminal.ask_who(directory, [], None)
        terminal.talk(assistant.engine, person, assistant.offices.get(person.office).locale, conversation)


def _check_names(user: str | None, conversation: str) -> None:
    from pydantic import ValidationError

    from mishu.dialogue.messages import Message

    try:
        Message(user=user or "anyone", conversation=conversation)
    except ValidationError as error:
        raise MishuError(f"Bad option --{describe_invalid(error)}") from error
