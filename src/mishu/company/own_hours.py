"""Tells whose working time may differ from their office's: those with a roster, or who have moved offices."""

import sqlalchemy as sa

from mishu.company.tables import office_moves, rosters
from mishu.db.prepared import Prepared
from mishu.db.read_cache import directory_cache

_WITH_OWN_HOURS = Prepared(sa.union(sa.select(rosters.c.person_id), sa.select(office_moves.c.person_id)))


def people_with_own_hours(connection: sa.Connection) -> set[str]:
    return set(_WITH_OWN_HOURS.scalars(connection))


def known_with_own_hours(connection: sa.Connection) -> set[str] | None:
    """The same if it can be kept between turns, and so spares each person's look-up. Otherwise None."""
    if (cache := directory_cache()) is None:
        return None
    if _WITH_OWN_HOURS not in cache:
        cache[_WITH_OWN_HOURS] = people_with_own_hours(connection)
    found: set[str] = cache[_WITH_OWN_HOURS]
    return found
