import pytest
import sqlalchemy as sa

from mishu.assistant import open_assistant
from mishu.channels.messaging.inbox import Inbox
from mishu.cli.backup.restoring import restore
from mishu.cli.backup.saving import back_up
from mishu.clock import real_time
from mishu.company.directory import save_people
from mishu.company.notices import Notice
from mishu.company.people import Person
from mishu.notices.queue import NoticeQueue
from mishu.notices.tables import notices, outbox


@pytest.mark.parametrize("send_queued", [False, True])
def test_a_restored_copy_sends_what_was_queued_only_when_asked(tmp_path, database_url, monkeypatch, send_queued):
    monkeypatch.delenv("MISHU_DATABASE_URL", raising=False)
    with open_assistant(tmp_path / "old") as old:
        with old.database.write() as connection:
            save_people(connection, [Person("P1", "葉美惠", email="yeh@example.com")])
            NoticeQueue(["email"]).post(connection, "P1", Notice("minutes_ready", "/"), real_time())
        Inbox(old.database, real_time).add("line", "key", "lane", "{}")
    back_up(tmp_path / "old", tmp_path / "saved.zip", pytest.fail)

    monkeypatch.setenv("MISHU_DATABASE_URL", database_url)
    restore(tmp_path / "new", tmp_path / "saved.zip", (notes := []).append, send_queued)
    with open_assistant(tmp_path / "new") as new, new.database.read() as connection:
        due = connection.scalar(sa.select(sa.func.count(outbox.c.due_at)))
        assert (due, Inbox(new.database, real_time).pending()) == (send_queued, send_queued)
        assert connection.scalar(sa.select(sa.func.count(notices.c.id))) == 1
    assert ["will not be sent: 2" in note for note in notes] == [True] * (not send_queued)
