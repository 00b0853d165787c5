"""What HR has changed of an office's calendar and leave rules. Every process sees it within a second."""

import json
from collections.abc import Callable, Mapping
from datetime import date, datetime
from functools import lru_cache, partial
from time import monotonic
from typing import Any, Literal, get_args

import sqlalchemy as sa

from mishu.company.office import AmendedOffice, Offices, OfficeWeek
from mishu.company.office_history import BEGINNING, History, extended
from mishu.company.office_moves import read_moves, with_moves
from mishu.company.own_hours import known_with_own_hours
from mishu.company.people import Person
from mishu.company.roster import NO_ROSTER
from mishu.company.stored_rosters import read_roster
from mishu.company.tables import office_changes
from mishu.db.database import Database, upsert
from mishu.db.prepared import Prepared
from mishu.language.folding import fold

Part = Literal["calendar", "rules"]

_FRESH_SECONDS = 1
_NO_CHANGE = "{}"
_CHANGES = sa.select(*office_changes.c["calendar", "rules"]).where(office_changes.c.id == sa.bindparam("id"))
_READ_CHANGES = Prepared(_CHANGES)


class StoredOffices(Offices):
    """The offices with HR's stored changes applied. `main` and `named` stay as the settings have them."""

    def __init__(self, database: Database, configured: Offices, clock: Callable[[], datetime]) -> None:
        super().__init__(configured.main, configured.named)
        self._database = database
        self._clock = clock
        self._histories: Mapping[str, History] = {}
        self._amended = lru_cache(maxsize=256)(self._amend)
        self._recent: dict[str | None, tuple[float, AmendedOffice]] = {}

    def get(self, name: str | None) -> AmendedOffice:
        if office := self._if_fresh(name):
            return office
        with self._database.read() as connection:
            return self.recall(connection, name)

    def of(self, person: Person) -> AmendedOffice:
        with self._database.read() as connection:
            if (known := known_with_own_hours(connection)) is not None and person.id not in known:
                return self.recall(connection, person.office)
            recall = partial(self.recall, connection)
            office = with_moves(recall(person.office), read_moves(connection, person.id), recall)
            return office.with_roster(read_roster(connection, person.id))

    def recall(self, connection: sa.Connection, name: str | None) -> AmendedOffice:
        """Return the office from a cache that is at most a second old. A write must use `read`."""
        if not (office := self._if_fresh(name)):
            # Held from before the query, so that `forget` also drops a reading that is under way.
            recent = self._recent
            office = self.read(connection, name)
            recent[name] = monotonic() + _FRESH_SECONDS, office
        return office

    def forget(self) -> None:
        """Empty the cache. Call it after committing a change."""
        self._recent = {}

    def read(self, connection: sa.Connection, name: str | None) -> AmendedOffice:
        """Read the office afresh, through the caller's own connection."""
        today = self._clock().astimezone(super().get(name).zone).date()
        row = _READ_CHANGES.first(connection, {"id": self.key(name)})
        return self._amended(self.key(name), today, *(row or (_NO_CHANGE, _NO_CHANGE)))

    def follow(self, histories: Mapping[str, History]) -> None:
        """Take each office's hours and calendar from the history of its settings."""
        self._histories = histories
        self._amended.cache_clear()
        self.forget()

    def extend(self, histories: Mapping[str, History]) -> dict[str, History]:
        """Return the histories with the present settings added, by each office's key."""
        offices = {self.key(name): office for name, office in {"": self.main, **self.named}.items()}
        now = self._clock()
        return {key: extended(histories.get(key), o, now.astimezone(o.zone).date()) for key, o in offices.items()}

    def read_changes(self, connection: sa.Connection, name: str | None, part: Part) -> dict[str, Any]:
        return _read_changes(connection, self.key(name), part)

    def save_changes(self, connection: sa.Connection, name: str | None, part: Part, changes: dict[str, Any]) -> None:
        stored = connection.execute(_CHANGES, {"id": self.key(name)}).mappings().first()
        row = dict(stored or {"calendar": _NO_CHANGE, "rules": _NO_CHANGE})
        upsert(connection, office_changes, [row | {"id": self.key(name), part: json.dumps(changes)}])

    def has_stray_changes(self, connection: sa.Connection) -> bool:
        """Whether changes to the main office are stored under the name of its region."""
        region = fold(self.main.region)
        return not self.key(region) and connection.execute(_CHANGES, {"id": region}).first() is not None

    def merge_stray_changes(self, connection: sa.Connection) -> None:
        """Move them to the main office, whose own changes win where both set the same thing.

        A schema migration can't do this, because only the settings say which region is the main office's.
        """
        region = fold(self.main.region)
        for part in get_args(Part):
            merged = _overlaid(_read_changes(connection, region, part), _read_changes(connection, "", part))
            self.save_changes(connection, "", part, merged)
        connection.execute(office_changes.delete().where(office_changes.c.id == region))

    def _if_fresh(self, name: str | None) -> AmendedOffice | None:
        until, office = self._recent.get(name, (0, None))
        return office if monotonic() < until else None

    def _amend(self, key: str, today: date, calendar: str, rules: str) -> AmendedOffice:
        configured, changes = super().get(key), json.loads(calendar)
        history = self._histories.get(key) or extended(None, configured, today)
        days = history["days"] | changes.get("days", {})
        common = dict(configured) | {
            "days_off": [day for day in days if days[day] == "off"],
            "extra_workdays": [day for day in days if days[day] == "work"],
        }
        single_dates = {day: hours for day, hours in configured.hours_on.items() if isinstance(day, date)}
        own, weeks = stored_weeks(changes), []
        for since in sorted({*history["weeks"], *own}, reverse=True):
            week = _in_force(history["weeks"], since) | _in_force(own, since)
            week["hours_on"] = week["hours_on"] | single_dates
            weeks.append((date.fromisoformat(since), OfficeWeek.model_validate(common | week)))
        present = next(office for since, office in weeks if since <= today)
        fields: dict[str, Any] = dict(present)
        fields |= {"region": configured.region, "rule_changes": rules, "weeks": tuple(weeks), "roster": NO_ROSTER}
        return AmendedOffice.model_construct(**fields)


def stored_weeks(changes: Mapping[str, Any]) -> dict[str, Any]:
    """The working weeks that HR has set, by their first date. One stored without a date has always held."""
    undated = {field: changes[field] for field in ("workdays", "hours") if field in changes}
    return ({BEGINNING: undated} if undated else {}) | dict(changes.get("weeks", {}))


def _in_force(weeks: Mapping[str, Any], day: str) -> dict[str, Any]:
    return dict(weeks.get(max((since for since in weeks if since <= day), default=""), {}))


def _read_changes(connection: sa.Connection, key: str, part: Part) -> dict[str, Any]:
    row = connection.execute(_CHANGES.with_for_update(), {"id": key}).mappings().first()
    return dict(json.loads(row[part])) if row else {}


def _overlaid(under: Any, over: Any) -> Any:
    if not (isinstance(under, dict) and isinstance(over, dict)):
        return over
    return under | {key: _overlaid(under.get(key), value) for key, value in over.items()}
