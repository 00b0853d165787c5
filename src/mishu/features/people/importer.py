"""Imports the staff directory, with the columns that other features add to it."""

from collections.abc import Callable
from dataclasses import asdict, replace
from functools import partial

import sqlalchemy as sa

from mishu.assistant import Assistant
from mishu.company import audit
from mishu.company.consistency import inconsistencies
from mishu.company.directory import read_people
from mishu.company.office import Offices
from mishu.company.own_records import refuse_own_changes
from mishu.company.people import Person
from mishu.company.role_holders import lock_roles
from mishu.db.optimistic import DeferringDatabase, write_when_locked
from mishu.errors import MishuError
from mishu.features.meetings.api import MEETINGS_CHANGED
from mishu.features.people.changes import DirectoryWriter, last_administrator
from mishu.features.people.employment import weekly_hours, with_earlier_service
from mishu.features.people.hooks import PEOPLE_COLUMNS, DirectoryChange, ImportedColumns, PeopleFile
from mishu.features.people.leavers import last_day, leaver_notes, with_status
from mishu.features.people.limits import with_administrators_kept, without_own_row
from mishu.features.people.workplaces import with_workplaces
from mishu.tables import values
from mishu.tables.dates import DateReader
from mishu.tables.faults import BadValueError, quoted
from mishu.tables.files import read_file
from mishu.tables.importer import TABLE_FLAGS, ImportRequest, StagedImport, TableImporter
from mishu.tables.messages import message
from mishu.tables.options import ImportReport
from mishu.tables.preview import MOST_PREVIEWED, RecordChange, compare_records
from mishu.tables.references import References, check_respelled_ids, people_references
from mishu.tables.table import TableRow, read_table


def _stage(assistant: Assistant, database: DeferringDatabase, request: ImportRequest) -> StagedImport:
    path, options, connection = request.only_path, request.options, database.connection
    table = read_table("people", path, read_file(path), options)
    rows = without_own_row(connection, request.actor, table.rows_by_id())
    dates = DateReader(table.texts("hired", "last_day", "first_worked"), options.date_order)
    parsers: dict[str, Callable[[str], object]] = {
        "name": values.person_name,
        "english_name": values.line,
        "email": values.email,
        "extension": values.line,
        "department": values.line,
        "hired": dates.day,
        "last_day": partial(last_day, dates),
        "weekly_hours": weekly_hours,
        "office": partial(_office, assistant.offices),
    }
    changes = {person_id: row.changes(parsers) for person_id, row in rows.items()}
    writer = DirectoryWriter(assistant)
    lock_roles(connection)
    stored = {person.id: person for person in read_people(connection)}
    check_respelled_ids(rows, {person.id: person.name for person in stored.values()})
    people = {key: replace(stored.get(key, Person(key, "")), **change) for key, change in changes.items()}
    people = {
        key: with_earlier_service(person, rows[key], dates, options.as_of or writer.today(person))
        for key, person in with_workplaces(people, rows, stored, assistant.offices).items()
    }
    columns = PEOPLE_COLUMNS.call(assistant, connection, PeopleFile(rows, people, options))
    # A manager may stand further down the file, so references wait until everyone is known.
    everyone = people_references((stored | people).values())
    linked = [_with_colleagues(person, rows[person.id], everyone) for person in people.values()]
    linked = [with_status(each, stored.get(each.id), rows[each.id], writer.today(each)) for each in linked]
    linked = with_administrators_kept(connection, request.actor, linked, stored, rows)
    _check_directory(connection, stored, linked, rows)
    table.faults.raise_any()

    change = DirectoryChange(stored, linked)
    edits = _edits(change, columns)
    refuse_own_changes(connection, request.actor, edits)
    table.notes.extend(leaver_notes(change.leavers, writer.save(connection, change)))
    for action, subjects in _by_audit_action(change, edits).items():
        record = partial(
            audit.record_each, actor=request.actor.id, action=action, subjects=subjects, at=assistant.clock()
        )
        write_when_locked(connection, record)
    for each in columns:
        each.save()
    added = len(rows.keys() - stored.keys())
    return StagedImport(ImportReport(added, len(rows) - added, table.notes), partial(_preview, change, columns))


def _edits(change: DirectoryChange, columns: list[ImportedColumns]) -> dict[str, audit.FieldChanges]:
    """Return what changes for each person who is in the directory already."""
    edits = {}
    for person in change.changed:
        if before := change.before.get(person.id):
            fields = {} if before == person else audit.differences(asdict(before), asdict(person))
            for each in columns:
                fields |= each.changes.get(person.id, {})
            if fields:
                edits[person.id] = fields
    return edits


def _by_audit_action(
    change: DirectoryChange, edits: dict[str, audit.FieldChanges]
) -> dict[str, dict[str, audit.FieldChanges]]:
    entries: dict[str, dict[str, audit.FieldChanges]] = {}
    for person_id, fields in edits.items():
        action = "edit" if "active" not in fields else "reactivate" if change.after[person_id].active else "deactivate"
        entries.setdefault(f"people.{action}", {})[person_id] = fields
    return entries


def _preview(change: DirectoryChange, columns: list[ImportedColumns]) -> list[RecordChange]:
    after = {person.id: asdict(person) for person in change.changed}
    before = {key: asdict(change.before[key]) for key in after.keys() & change.before.keys()}
    for each in columns:
        for person_id, fields in each.changes.items():
            for field, (old, new) in fields.items():
                after[person_id][field] = new
                if person_id in before:
                    before[person_id][field] = old
    records = compare_records(before, after)
    for record in records[:MOST_PREVIEWED]:
        record.fields |= {field: ("", text) for each in columns for field, text in each.results(record.id).items()}
    return records


def _with_colleagues(person: Person, row: TableRow, everyone: References) -> Person:
    colleagues = row.changes({"manager": everyone.one, "deputy": everyone.one})
    for role, colleague in colleagues.items():
        if colleague == person.id:
            colleagues[role] = None
            row.table.notes.append(message(f"own-{role}", row=str(row.number)))
    return replace(person, **colleagues)


def _check_directory(
    connection: sa.Connection, stored: dict[str, Person], changed: list[Person], rows: dict[str, TableRow]
) -> None:
    for found in inconsistencies(stored, changed):
        row, others = rows[found.person.id], " → ".join(map(quoted, found.others))
        row.fault(found.field, message(f"clashing-{found.field}", others=others))
    if needed := last_administrator(connection, changed):
        rows[needed].fault("id", message("only-administrator"))


def _office(offices: Offices, text: str) -> str:
    name = values.line(text)
    try:
        offices.get(name)
    except MishuError as error:
        raise BadValueError(message("unknown-office", name=quoted(name), offices=list(offices.named))) from error
    return name


IMPORTER = TableImporter(_stage, after_commit=MEETINGS_CHANGED.call, flags=(*TABLE_FLAGS, "as_of"), role="hr")
