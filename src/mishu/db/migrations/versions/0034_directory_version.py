"""On SQLite, a count of the changes to people and rooms, which tells a process when its cache of them is outdated."""

from alembic import op

revision = "0034"
down_revision = "0033"


def upgrade() -> None:
    if op.get_bind().dialect.name != "sqlite":
        return
    # It holds no data, so a restore leaves it in place and runs this again.
    op.execute("CREATE TABLE IF NOT EXISTS directory_version AS SELECT 0 AS version")
    for table in ("people", "person_names", "office_moves", "rosters", "rooms"):
        for change in ("insert", "update", "delete"):
            op.execute(
                f"CREATE TRIGGER count_{change}_{table} AFTER {change} ON {table} "
                "BEGIN UPDATE directory_version SET version = version + 1; END"
            )
