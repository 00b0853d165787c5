"""Reads and writes rosters in the database."""

from collections.abc import Mapping
from datetime import date

import sqlalchemy as sa

from mishu.company.roster import NO_ROSTER, Roster, RosterMonth, encode_month
from mishu.company.tables import rosters
from mishu.db.database import insert_all
from mishu.db.prepared import Prepared
from mishu.db.read_cache import cached_in_directory

_OWN = Prepared(sa.select(*rosters.c["month", "shifts"]).where(rosters.c.person_id == sa.bindparam("person")))


@cached_in_directory
def read_roster(connection: sa.Connection, person_id: str) -> Roster:
    rows = _OWN.rows(connection, {"person": person_id})
    return Roster({row.month: row.shifts for row in rows}) if rows else NO_ROSTER


def save_months(connection: sa.Connection, months: Mapping[str, Mapping[date, RosterMonth]]) -> None:
    """Replace these months of these people."""
    rows = [
        {"person_id": person_id, "month": first, "shifts": encode_month(month)}
        for person_id, own in months.items()
        for first, month in own.items()
    ]
    stored = rosters.c.person_id == sa.bindparam("person"), rosters.c.month == sa.bindparam("first")
    connection.execute(rosters.delete().where(*stored), [{"person": r["person_id"], "first": r["month"]} for r in rows])
    insert_all(connection, rosters, rows)
