"""The ledger of leave: minutes imported, held, given back and adjusted. Grants and expiries follow from the rules."""

from collections.abc import Mapping
from datetime import UTC, date, datetime
from typing import Any, Literal

import sqlalchemy as sa

from mishu.db.database import insert_all
from mishu.db.prepared import Prepared
from mishu.db.read_cache import cached_by_id
from mishu.features.leave.tables import leave_events, leave_ledger, leave_requests
from mishu.immutable import immutable

# Only the first release wrote these. They stay on statements, and count only towards the balance at the upgrade.
RetiredKind = Literal["offset", "grant", "carried_out", "carried_in", "expiry", "lapse"]
# An `opening` is the balance at that upgrade. It acts as an imported figure, and is not stored in the ledger.
EntryKind = Literal["import", "opening", "hold", "release", "adjustment", "overtime", RetiredKind]

LEAVE_KINDS = ("hold", "release")
CREDIT_KINDS = ("adjustment", "overtime")


@immutable
class LedgerEntry:
    type: str
    kind: EntryKind
    minutes: int
    day: date | None = None
    request_id: int | None = None
    note: str | None = None
    actor: str | None = None
    recorded_at: datetime | None = None
    carried: int | None = None
    """How much of an imported figure came from the year before, if the file said."""
    id: int = 0
    is_pending: bool = False
    """Its request waits for approval."""
    is_history: bool = False
    """Its request was imported from another system, whose figures allow for it."""

    @property
    def is_figure(self) -> bool:
        """Whether it says what was left at the end of its day. The first release's imports have no day."""
        return self.kind in ("import", "opening") and self.day is not None


_LEDGER = leave_ledger.c
_STORED = ("type", "kind", "minutes", "day", "request_id", "note", "actor", "recorded_at", "carried")
_FIRST_EVENT = (leave_events.c.request_id == _LEDGER.request_id) & (leave_events.c.step == 1)
_ROWS = (
    sa.select(*_LEDGER[_STORED], _LEDGER.id, leave_requests.c.status, leave_events.c.kind)
    .select_from(leave_ledger.outerjoin(leave_requests).outerjoin(leave_events, _FIRST_EVENT))
    .where(_LEDGER.employee_id == sa.bindparam("employee"))
)
_ENTRIES = Prepared(_ROWS.order_by(_LEDGER.id))
# A union, so that each half uses an index.
_RECENT = Prepared(
    sa.union_all(
        _ROWS.where(_LEDGER.day > sa.bindparam("day")),
        _ROWS.where(_LEDGER.id > sa.bindparam("id"), (_LEDGER.day > sa.bindparam("day")).is_not(True)),
    )
)
_IMPORTS = (
    sa.select(*_LEDGER["employee_id", "type", "minutes", "day", "carried"])
    .where(_LEDGER.kind == "import")
    .order_by(_LEDGER.id)
)


@cached_by_id
def read_entries(connection: sa.Connection, employee: str) -> list[LedgerEntry]:
    """Read an employee's ledger, oldest first."""
    return [_entry(*row) for row in _ENTRIES.rows(connection, {"employee": employee})]


def read_recent_entries(connection: sa.Connection, employee: str, day: date, entry_id: int) -> list[LedgerEntry]:
    """Read the entries that count after that day or were written after that entry, oldest first."""
    rows = _RECENT.rows(connection, {"employee": employee, "day": day, "id": entry_id})
    return sorted((_entry(*row) for row in rows), key=lambda entry: entry.id)


def read_last_figures(connection: sa.Connection) -> dict[tuple[str, str], LedgerEntry]:
    """Read the figure last imported for each employee and type of leave."""
    found: dict[tuple[str, str], LedgerEntry] = {}
    for employee, code, minutes, day, carried in connection.execute(_IMPORTS):
        # An entry with no day holds only its difference from the figure before.
        earlier = found[employee, code].minutes if day is None and (employee, code) in found else 0
        found[employee, code] = LedgerEntry(code, "import", earlier + minutes, day, carried=carried)
    return found


def add_entries(connection: sa.Connection, entries: list[tuple[str, LedgerEntry]], at: datetime) -> None:
    rows = [
        {name: getattr(entry, name) for name in _STORED} | {"employee_id": employee, "recorded_at": at}
        for employee, entry in entries
    ]
    insert_all(connection, leave_ledger, rows)


def import_balances(
    connection: sa.Connection, hours: Mapping[tuple[str, str], float], at: datetime | None = None
) -> None:
    """Record the hours that each (employee, leave type) had left at the end of that moment's day."""
    at = at or datetime.now(UTC)
    figures = [(who, LedgerEntry(code, "import", round(left * 60), at.date())) for (who, code), left in hours.items()]
    add_entries(connection, figures, at)


def _entry(*row: Any) -> LedgerEntry:
    *stored, status, first_event = row
    return LedgerEntry(*stored, status == "submitted", first_event == "imported")  # type: ignore[call-arg]
