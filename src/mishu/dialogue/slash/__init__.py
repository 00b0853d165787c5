"""The commands that start with a slash. They belong to no skill, and work alike in every channel."""

import re
from collections.abc import Callable
from typing import TypeVar

from mishu.db.write_guard import ReadOnlyError
from mishu.dialogue.cards import Card
from mishu.dialogue.skill import Response
from mishu.dialogue.slash import about, history, prepared, reporting, threads
from mishu.dialogue.slash.call import Call, Slash, SlashCommandError, SlashResult
from mishu.language.folding import fold

__all__ = ["Call", "Slash", "SlashResult", "read_slash", "run_in_words", "run_slash_command"]

T = TypeVar("T")

_SLASH = re.compile(r"\s*/([a-z]+)(?:@[a-z0-9_]+)?(?![!-~])")

_ABOUT_THREADS: dict[str, Callable[[Call], SlashResult]] = {
    "new": threads.start,
    "list": threads.show,
    "switch": threads.switch,
    "rename": threads.rename,
    "tag": threads.tag,
    "untag": threads.untag,
    "delete": threads.delete,
}
_COMMANDS = _ABOUT_THREADS | {
    "help": about.help_with,
    "status": about.status,
    "clear": history.clear,
    "export": history.export,
    "report": reporting.report,
    "review": prepared.review,
}
# These reach no further than the agent's own conversation, and only without an argument.
_FOR_AGENTS = (Slash("help"), Slash("status"), Slash("clear"))


def read_slash(text: str) -> Slash | None:
    """Parse a slash command. An unknown word with more after it is no command, since it may be a path."""
    if prepared.is_review_choice(text):
        return Slash("review")
    if not (match := _SLASH.match(fold(text))):
        return None
    name, argument = match[1], " ".join(text[match.end() :].split())
    return Slash(name, argument, name in _ABOUT_THREADS) if name in _COMMANDS or not argument else None


def run_slash_command(call: Call) -> SlashResult:
    if call.message.by_agent and call.slash not in _FOR_AGENTS:
        raise ReadOnlyError
    return _run(_COMMANDS.get(call.slash.name, about.help_with), call)


def run_in_words(call: Call) -> SlashResult | None:
    """Run /report if the message stands for it."""
    return _run(reporting.report_in_words, call)


def _run(command: Callable[[Call], T], call: Call) -> T | SlashResult:
    try:
        return command(call)
    except SlashCommandError as error:
        card = Card(title=call.say(f"cannot-{error.code}", **error.details))
        return SlashResult(Response("info", card, {"refused": error.code}, sensitive=True))
