"""Loads the sample company. Its people are here, and each feature adds its own records."""

import csv
from datetime import date, datetime, timedelta
from pathlib import Path

from mishu.assistant import Assistant, Hook
from mishu.company.directory import save_people
from mishu.company.office import WEEKDAYS
from mishu.company.people import Person
from mishu.company.role_holders import save_roles

DEFAULT_PERSON = "A103"
PEOPLE = Path(__file__).parent / "people.csv"

SEED_DEMO: Hook[[datetime], None] = Hook("seed_demo")
"""Adds a feature's sample records, around the given time."""

SampleRow = dict[str, str]


def seed(assistant: Assistant, now: datetime) -> None:
    with assistant.database.write() as connection:
        save_people(connection, list(sample_people().values()))
        save_roles(connection, "A101", ["administrator"])
        save_roles(connection, "A110", ["hr"])
    SEED_DEMO.call(assistant, now)


def sample_rows(path: Path) -> list[SampleRow]:
    return list(csv.DictReader(path.read_text("utf-8").splitlines()))


def sample_day(row: SampleRow, today: date) -> date:
    """Return a sample row's date. Its `week` counts from this one, so the sample always lies around today."""
    return today + timedelta(weeks=int(row["week"]), days=WEEKDAYS.index(row["day"]) - today.weekday())


def sample_people() -> dict[str, Person]:
    return {row["id"]: _person(row) for row in sample_rows(PEOPLE)}


def _person(row: SampleRow) -> Person:
    return Person(
        id=row["id"],
        name=row["name"],
        english_name=row["english_name"],
        email=f"{row['english_name'].lower()}@example.com",
        department=row["department"],
        hired=date.fromisoformat(row["hired"]),
        manager=row["manager"] or None,
        deputy=row["deputy"],
        extension=row["id"][1:],
        office=row["office"] or None,
    )
