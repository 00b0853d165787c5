"""What is stored of an employee's accounts besides the ledger: when they opened, closed years and a checkpoint."""

from collections.abc import Iterable
from datetime import date, datetime

import sqlalchemy as sa
from pydantic import BaseModel, Field

from mishu.db.database import insert_all, upsert
from mishu.db.prepared import Prepared
from mishu.db.read_cache import cached_by_id
from mishu.features.leave.builtin.replay import AccountState
from mishu.features.leave.builtin.upgrade import OpeningBalance
from mishu.features.leave.builtin.years import BalanceYear
from mishu.features.leave.tables import leave_accounts
from mishu.immutable import immutable

_ROW = Prepared(
    sa.select(*leave_accounts.c["opened_at", "upgraded_after", "settled"]).where(
        leave_accounts.c.id == sa.bindparam("employee")
    )
)


class BalanceCheckpoint(BaseModel):
    """The accounts at the end of a past day, which spares a balance from reading the ledger before it."""

    day: date
    entry_id: int
    """It is out of date once a later entry counts on or before its day."""
    employment: tuple[date | None, date | None]
    states: dict[str, AccountState | None]
    """By type. None for an account that began later."""


class SettledPast(BaseModel):
    """What no later change of the rules may rewrite. It is stored as JSON, so field names must not change."""

    years: dict[str, list[BalanceYear]] = Field(default_factory=dict)
    openings: dict[str, OpeningBalance] | None = None
    """The balances on the day of the upgrade, once they have been worked out."""
    checkpoint: BalanceCheckpoint | None = None


@immutable
class AccountRecord:
    opened_at: datetime | None
    """When Mishu began to count this person's leave."""
    upgraded_after: int | None
    """The ledger's last entry at the upgrade from the first release, for someone who was there by then."""
    settled: SettledPast


@cached_by_id
def read_record(connection: sa.Connection, employee: str) -> AccountRecord:
    opened_at, upgraded_after, settled = _ROW.first(connection, {"employee": employee}) or (None, None, None)
    past = SettledPast.model_validate_json(settled) if settled else SettledPast()
    return AccountRecord(opened_at, upgraded_after, past)


def save_record(connection: sa.Connection, employee: str, record: AccountRecord) -> None:
    row = {"id": employee, "opened_at": record.opened_at, "upgraded_after": record.upgraded_after}
    upsert(connection, leave_accounts, [row | {"settled": record.settled.model_dump_json()}])


def open_accounts(connection: sa.Connection, newcomers: Iterable[str], now: datetime) -> None:
    insert_all(connection, leave_accounts, [{"id": each, "opened_at": now} for each in newcomers])
