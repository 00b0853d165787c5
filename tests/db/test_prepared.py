from datetime import UTC, date, datetime

import pytest
import sqlalchemy as sa
from sqlalchemy.exc import IntegrityError

from mishu.company.directory import PEOPLE, save_people
from mishu.company.people import Person
from mishu.company.tables import people
from mishu.db.database import DatabaseUnavailableError, insert_all
from mishu.db.prepared import Prepared
from mishu.identity.tables import request_counts


def test_a_prepared_statement_behaves_as_an_ordinary_one(database):
    staff = [Person(f"E{n}", "王小明", hired=date(2020, 1, n + 1), active=n != 2) for n in range(6)]
    row = {"id": "a", "used": 1, "ends_at": datetime(2026, 12, 21, tzinfo=UTC)}
    with database.write() as connection:
        save_people(connection, staff)
        insert_all(connection, request_counts, [row])
    query = PEOPLE.where(people.c.id.in_(sa.bindparam("ids", expanding=True)), people.c.id.not_in(["E1", "E9", "E8"]))
    prepared = Prepared(query.where(people.c.hired >= sa.bindparam("since")).limit(3))
    with database.read() as connection:
        for count in range(7):
            values = {"ids": [person.id for person in staff[:count]], "since": date(2020, 1, 1)}
            expected = connection.execute(prepared.statement, values)
            assert [each._asdict() for each in prepared.rows(connection, values)] == list(expected.mappings())
        assert Prepared(sa.select(request_counts)).first(connection)._asdict() == row

    with pytest.raises(IntegrityError), database.write() as connection:
        insert_all(connection, request_counts, [row | {"id": "b"}])
        insert_all(connection, request_counts, [row])
    with pytest.raises(DatabaseUnavailableError, match="nowhere"), database.read() as connection:
        Prepared(sa.select(sa.table("nowhere", sa.column("id")))).rows(connection)
    with database.read() as connection:
        assert Prepared(sa.select(request_counts.c.id)).scalars(connection) == ["a"]


def test_a_query_leaves_its_connection_fit_for_a_transaction(database):
    ids = Prepared(sa.select(request_counts.c.id))
    row = {"id": "a", "used": 1, "ends_at": datetime(2026, 12, 21, tzinfo=UTC)}
    with database.read() as connection:
        assert ids.scalars(connection) == []
    with pytest.raises(LookupError), database.write() as connection:
        assert ids.scalars(connection) == []
        insert_all(connection, request_counts, [row])
        assert ids.scalars(connection) == ["a"]
        raise LookupError
    with database.read() as connection:
        assert ids.scalars(connection) == []
