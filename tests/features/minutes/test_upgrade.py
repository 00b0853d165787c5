"""Links to minutes and meetings that the first release stored still work."""

import json
from contextlib import closing
from datetime import UTC, date, datetime

import sqlalchemy as sa

from mishu.db.database import Database
from mishu.db.schema import migrate, one_at_a_time, upgrade
from mishu.dialogue.messages import Reply
from mishu.dialogue.storage.tables import turns
from mishu.features.meetings.tables import meeting_people
from mishu.features.minutes.storage.links import LinkStore
from mishu.features.minutes.tables import minutes_told
from mishu.search.tables import documents

ID, AT = "0123456789abcdef" * 2, datetime.fromisoformat("2026-12-08 02:00")
REPLIES = [
    {"skill": "minutes", "kind": "minutes", "data": {"id": ID}, "card": {"title": "搬家"}},
    {
        "skill": "minutes",
        "kind": "answer",
        "card": {"sources": [{"label": "1", "quote": "好", "minutes_id": ID, "line": 0}]},
    },
]
BLANKS = {str: "", int: 0, float: 0, bool: False, datetime: AT, date: AT.date()}


def insert(connection, name, /, **values):
    """Add a row to the table as it then was, with blanks for what is required and not given."""
    table = sa.Table(name, sa.MetaData(), autoload_with=connection, resolve_fks=False)
    required = [each for each in table.c if not (each.nullable or each.primary_key or each.name in values)]
    blanks = {each.name: BLANKS.get(each.type.python_type, 0) for each in required}
    connection.execute(table.insert(), blanks | values)


def test_the_upgrade_keeps_attendees_and_links(database_url):
    with closing(Database(database_url)) as database:
        with one_at_a_time(database) as connection:
            upgrade(connection, "0014")
        with database.write() as connection:
            insert(connection, "people", id="E1")
            insert(connection, "meetings", id="M1", title="週會", private=True)
            insert(connection, "meeting_people", meeting_id="M1", person_id="E1")
            insert(connection, "minutes", id=ID, meeting_id="M1")
            insert(connection, "minutes_todos", minutes_id=ID, position=1, person_id="E1", action='{"task": "搬家"}')
            insert(
                connection, "documents", id="d", name=f"搬家 ({ID[:12]})", kind="minutes", people="[]", departments="[]"
            )
            for reply in REPLIES:
                insert(connection, "turns", attachments="[]", reply=json.dumps(reply, separators=(",", ":")))
        migrate(database)
        meeting = LinkStore(database).get(ID).meeting
        with database.read() as connection:
            link = connection.scalar(sa.select(documents.c.link))
            starts = connection.scalars(sa.select(meeting_people.c.starts_at)).all()
            told = connection.execute(sa.select(minutes_told)).all()
            made, answer = map(Reply.model_validate_json, connection.scalars(sa.select(turns.c.reply).order_by("id")))
    assert (meeting.title, meeting.private, meeting.members, meeting.is_remote) == ("週會", True, {"E1"}, False)
    assert starts == [AT.replace(tzinfo=UTC)]
    assert told == [(ID, "E1", "action:2")]
    assert link == made.card.link == answer.card.sources[0].link == f"/minutes/{ID}"
