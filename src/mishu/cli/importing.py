"""`mishu import`."""

import os
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from mishu.errors import MishuError
from mishu.feature import features

if TYPE_CHECKING:
    from mishu.assistant import Assistant
    from mishu.company.sources import Audience
    from mishu.language.locale import Locale

_Kind = StrEnum("_Kind", [kind for feature in features() for kind in feature.importers])  # type: ignore[misc]

_TABLES = "Tables"
_SOURCES = "Documents and chat exports"


def import_files(
    context: typer.Context,
    kind: Annotated[_Kind, typer.Argument(help="What the files hold.")],
    paths: Annotated[
        list[Path], typer.Argument(help="One CSV, xlsx or .ics file; or documents or chat exports, and their folders.")
    ],
    encoding: Annotated[str | None, typer.Option(help="The text encoding, if it is misread: big5, gbk…")] = None,
    date_order: Annotated[
        Literal["dmy", "mdy"] | None, typer.Option(help="How to read 01/02/2024.", rich_help_panel=_TABLES)
    ] = None,
    sheet: Annotated[str | None, typer.Option(help="The sheet of a workbook.", rich_help_panel=_TABLES)] = None,
    column: Annotated[
        list[str] | None,
        typer.Option(help="What a column holds, like G=hired or H=ignore; repeatable.", rich_help_panel=_TABLES),
    ] = None,
    as_of: Annotated[
        datetime | None,
        typer.Option(
            formats=["%Y-%m-%d"],
            metavar="YYYY-MM-DD",
            help="The day at whose end the people's balances were left. By default, today.",
            rich_help_panel=_TABLES,
        ),
    ] = None,
    month: Annotated[
        str | None, typer.Option(help="The month that a roster covers, like 2027-01.", rich_help_panel=_TABLES)
    ] = None,
    code: Annotated[
        list[str] | None,
        typer.Option(help="What a shift code means, like N=22:00-06:00 or X=off; repeatable.", rich_help_panel=_TABLES),
    ] = None,
    person: Annotated[
        list[str] | None, typer.Option(help="Someone who may read them; repeatable.", rich_help_panel=_SOURCES)
    ] = None,
    department: Annotated[
        list[str] | None, typer.Option(help="A department that may read them; repeatable.", rich_help_panel=_SOURCES)
    ] = None,
    everyone: Annotated[
        bool, typer.Option("--everyone", help="Let everyone read what was restricted.", rich_help_panel=_SOURCES)
    ] = False,
    office: Annotated[
        str | None,
        typer.Option(help="The office whose rules they are: its name, main, or all.", rich_help_panel=_SOURCES),
    ] = None,
    replace: Annotated[
        bool,
        typer.Option("--replace", help="Replace a document of the same name from elsewhere.", rich_help_panel=_SOURCES),
    ] = False,
    channel: Annotated[
        list[str] | None, typer.Option(help="Only this channel of an export; repeatable.", rich_help_panel=_SOURCES)
    ] = None,
) -> None:
    """Load a table, documents or a chat export. Importing again updates what is stored."""
    from mishu.assistant import open_assistant
    from mishu.company.audit import AuditLog
    from mishu.company.roles import SYSTEM
    from mishu.settings import default_home
    from mishu.tables.importer import ImportRequest, importer_of
    from mishu.tables.messages import ImportReader
    from mishu.tables.options import ImportOptions

    importer = importer_of(kind)
    for option, value in context.params.items():
        if value and option not in ("kind", "paths", *importer.flags):
            raise MishuError(f"--{option.replace('_', '-')} does not apply to {kind}")

    with open_assistant(default_home()) as assistant:
        options = ImportOptions(
            encoding,
            date_order,
            sheet,
            as_of.date() if as_of else None,
            columns=column or (),
            month=month,
            codes=code or (),
        )
        reader = ImportReader(_terminal_locale() or assistant.offices.main.locale)
        try:
            audience = _audience(assistant, person or [], department or [], everyone)
            report = importer.load(
                assistant, ImportRequest(paths, options, audience, replace, channel or [], office=office)
            )
        except MishuError as error:
            raise MishuError(reader(error)) from error
        if report.added or report.updated or not report.faults:
            AuditLog(assistant.database).record(SYSTEM, f"import.{kind}", ", ".join(path.name for path in paths))
    # Scripts read this line, so it is the same in every locale.
    summary = f"Imported {kind.value}: {report.added} added, {report.updated} updated."
    typer.echo("\n".join([summary, *map(reader, report.notes)]))
    if report.faults:
        raise MishuError("\nmishu: ".join(map(reader, report.faults)))


def _terminal_locale() -> "Locale | None":
    """Return the language that the environment names, if Mishu has it."""
    named = next(filter(None, map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))), "").lower()
    if named.startswith("zh"):
        return "zh-Hans" if named.startswith(("zh_cn", "zh_sg")) else "zh-Hant"
    return "en" if named.startswith("en") else None


def _audience(assistant: "Assistant", people: list[str], departments: list[str], everyone: bool) -> "Audience | None":
    from mishu.tables.audiences import resolve_audience
    from mishu.tables.messages import message

    if everyone and (people or departments):
        raise MishuError(message("everyone-and-readers"))
    if everyone or people or departments:
        return resolve_audience(assistant.directory.everyone(), people, departments)
    return None
