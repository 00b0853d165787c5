"""`mishu minutes`."""

import json
import sys
import time
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from mishu.cli.models import announce
from mishu.cli.options import ModelOption, ModelUrlOption, choose_assistant, named_person
from mishu.errors import MishuError

if TYPE_CHECKING:
    from mishu.company.people import Person
    from mishu.features.minutes.exports import Format
    from mishu.features.minutes.service import MinutesService
    from mishu.features.minutes.stored import Minutes, MinutesEntry
    from mishu.language.locale import Locale

_POLL_SECONDS = 0.2
_LINES_THAT_SHOW_LANGUAGE = 200


def minutes(
    file: Annotated[Path, typer.Argument(help="A recording, or a transcript in text, Word, VTT or SRT.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the minutes as one JSON object.")] = False,
    day: Annotated[
        datetime | None,
        typer.Option("--date", formats=["%Y-%m-%d"], help="The meeting's date. By default the file's, or today."),
    ] = None,
    export: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Also write a .md, .docx, .csv, .ics or .txt file.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Let --export replace a file that exists.")] = False,
    user: Annotated[str | None, typer.Option(metavar="ID", help="Keep the minutes as this person's.")] = None,
    language: Annotated[str | None, typer.Option(help="zh-Hant, zh-Hans or en. By default, the transcript's.")] = None,
    instruction: Annotated[str, typer.Option(help="What a language model should pay attention to.")] = "",
    model: ModelOption = None,
    model_url: ModelUrlOption = None,
) -> None:
    """Take the minutes of a recording or a transcript."""
    from mishu.features.minutes.components import minutes_service
    from mishu.features.minutes.stored import OPERATOR, Brief

    targets = {path: _format_of(path, file) for path in export or []}
    if not force and (taken := next((path for path in targets if path.exists()), None)):
        raise MishuError(f"{taken} exists already: name another file, or add --force to replace it")
    locale = _locale_named(language)
    with choose_assistant(False, None, model, model_url) as assistant:
        assistant.encoders.announce = announce
        service, person = minutes_service(assistant), named_person(assistant, user) if user else OPERATOR
        office = assistant.offices.get(person.office)
        entry = service.hold(person, file, assistant.clock().astimezone(office.zone).date())
        locale = locale or _locale_of(file, entry, office.locale)
        brief = Brief(locale=locale, instruction=instruction, scope="full", day=day.date() if day else None)
        made = _wait_for(service, person, service.start(person, entry.id, brief), locale)
        _print(made, service.unmatched(made), locale, as_json)
        for path, form in targets.items():
            _write(path, service.export(person, entry.id, form, locale).content, force)
        if person is OPERATOR:
            service.delete(person, entry.id)


def _format_of(path: Path, source: Path) -> "Format":
    from mishu.features.minutes.exports import FORMATS

    if not path.parent.is_dir() or path.resolve() == source.resolve():
        raise MishuError(f"Cannot export to {path}: name a file other than the input, in a folder that exists")
    for form in FORMATS:
        if path.suffix.lower() == f".{form}":
            return form
    raise MishuError(f"Cannot export to {path}: end its name in {', '.join(f'.{form}' for form in FORMATS)}")


def _locale_named(language: str | None) -> "Locale | None":
    from mishu.language.locale import LOCALES

    locale = next((locale for locale in LOCALES if locale.lower() == (language or "").lower()), None)
    if language and not locale:
        raise MishuError(f"Unknown --language {language!r}: there are {', '.join(LOCALES)}")
    return locale


def _locale_of(file: Path, entry: "MinutesEntry", usual: "Locale") -> "Locale":
    from mishu.features.minutes.transcripts import read_transcript
    from mishu.language.locale import locale_of

    lines = read_transcript(file)[:_LINES_THAT_SHOW_LANGUAGE] if entry.source.seconds is None else []
    return locale_of(" ".join(line.text for line in lines), usual)


def _wait_for(service: "MinutesService", person: "Person", entry: "MinutesEntry", locale: "Locale") -> "Minutes":
    from rich.console import Console
    from rich.progress import Progress

    from mishu.features.minutes.chat.cards import work
    from mishu.features.minutes.wording import WORDS

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("", total=1)
        try:
            while (entry := service.progress(person, entry.id)).is_under_way:
                bar.update(task, description=work(WORDS[locale], entry).label, completed=entry.share)
                time.sleep(_POLL_SECONDS)
        except KeyboardInterrupt:
            raise MishuError("Stopped. The same command goes on from where this one got to") from None
    if entry.fault:
        if entry.fault.code == "no-speech":
            service.cancel(person, entry.id)
        raise MishuError(entry.fault.message)
    return service.get(person, entry.id)


def _print(made: "Minutes", unmatched: list[str], locale: "Locale", as_json: bool) -> None:
    if as_json:
        sys.stdout.buffer.write(
            json.dumps(made.as_data() | {"unmatched": unmatched}, ensure_ascii=False).encode() + b"\n"
        )
        sys.stdout.flush()
        return
    from mishu.channels.terminal.screen import TerminalScreen
    from mishu.dialogue.messages import Reply
    from mishu.features.minutes.chat.cards import minutes_card
    from mishu.features.minutes.wording import WORDS

    card = minutes_card(WORDS[locale], made, lambda _: "")
    card.warnings += [WORDS[locale]("unmatched", names=WORDS[locale].listed(unmatched))] if unmatched else []
    TerminalScreen().draw(Reply(kind="minutes", card=card.model_copy(update={"footer": ""})))


def _write(path: Path, content: bytes, force: bool) -> None:
    try:
        with path.open("wb" if force else "xb") as file:
            file.write(content)
    except OSError as error:
        raise MishuError(f"Cannot write {path}: {error.strerror}") from error
