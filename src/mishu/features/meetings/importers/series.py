"""Stores which series each imported calendar file had."""

import hashlib
from collections.abc import Collection, Sequence

import sqlalchemy as sa

from mishu.db.database import batches, delete_all, insert_all
from mishu.features.meetings.tables import imported_series

ID_PREFIX = "ics-"
_row = imported_series.c


def series_key(uid: str) -> str:
    """Derive a series' id from its UID. It is hashed, since a UID can be longer than an id may be."""
    return ID_PREFIX + hashlib.sha256(uid.encode()).hexdigest()[:24]


def read_labelled(connection: sa.Connection, label: str) -> dict[str, set[str]]:
    """Return the series of each calendar that has this label."""
    found: dict[str, set[str]] = {}
    query = sa.select(_row.calendar, _row.series_id).where(_row.label == label).order_by(_row.id)
    for calendar, series in connection.execute(query):
        found.setdefault(calendar, set()).add(series)
    return found


def held_elsewhere(connection: sa.Connection, calendar: str, series: Sequence[str]) -> set[str]:
    query = sa.select(_row.series_id).where(_row.calendar != calendar).order_by(_row.id)
    return {
        row.series_id for batch in batches(series) for row in connection.execute(query.where(_row.series_id.in_(batch)))
    }


def change_series(
    connection: sa.Connection, label: str, calendar: str, added: Collection[str], gone: Collection[str]
) -> None:
    rows = [
        {"id": f"{calendar}/{key}", "label": label, "calendar": calendar, "series_id": key} for key in sorted(added)
    ]
    insert_all(connection, imported_series, rows)
    delete_all(connection, _row.id, [f"{calendar}/{key}" for key in gone])
