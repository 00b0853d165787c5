import sqlalchemy as sa

from mishu.db import pinging


def test_only_an_idle_connection_is_pinged_and_a_dropped_one_is_replaced(tmp_path, monkeypatch):
    engine, now, pings = sa.create_engine(f"sqlite:///{tmp_path}/db"), [0.0], []
    do_ping = engine.dialect.do_ping
    monkeypatch.setattr(pinging, "monotonic", lambda: now[0])
    monkeypatch.setattr(engine.dialect, "do_ping", lambda driver: pings.append(driver) or do_ping(driver))
    pinging.ping_idle_connections(engine)

    def driver_of_a_query():
        with engine.connect() as connection:
            assert connection.scalar(sa.select(1)) == 1
            return connection.connection.driver_connection

    first = driver_of_a_query()
    assert (driver_of_a_query(), pings) == (first, [])
    now[0] += 1
    assert (driver_of_a_query(), pings) == (first, [first])
    first.close()
    now[0] += 1
    assert driver_of_a_query() is not first
    engine.dispose()
