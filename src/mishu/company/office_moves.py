"""People's moves between offices, so that their earlier days keep the hours and holidays that they had."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from datetime import date

import sqlalchemy as sa

from mishu.company.office import AmendedOffice
from mishu.company.tables import office_moves
from mishu.db.database import insert_all
from mishu.db.prepared import Prepared
from mishu.db.read_cache import cached_in_directory
from mishu.errors import MishuError

Moves = Mapping[date, str]
"""The name of each office that one person left, by their first day in the next."""

_OWN = Prepared(sa.select(*office_moves.c["day", "office"]).where(office_moves.c.person_id == sa.bindparam("person")))


@cached_in_directory
def read_moves(connection: sa.Connection, person_id: str) -> Moves:
    return {row.day: row.office for row in _OWN.rows(connection, {"person": person_id})}


def add_moves(connection: sa.Connection, left: Mapping[str, tuple[date, str]]) -> None:
    """Record, by person, the day of a move and the office left. Of two moves in a day, the first holds the past."""
    rows = [
        {"person_id": person_id, "day": day, "office": office}
        for person_id, (day, office) in left.items()
        if day not in read_moves(connection, person_id)
    ]
    insert_all(connection, office_moves, rows)


def with_moves(present: AmendedOffice, moves: Moves, read_office: Callable[[str], AmendedOffice]) -> AmendedOffice:
    """Return the office with the working weeks of those left, each for the days before the move."""
    for day in sorted(moves, reverse=True):
        # An office that has been taken out of the settings has no hours to give.
        with suppress(MishuError):
            present = present.entered_on(day, read_office(moves[day]))
    return present
