"""Erased words leave SQLite's files, whoever else is at work."""

import threading
from contextlib import closing

import pytest
import sqlalchemy as sa

from mishu.company.people import Person
from mishu.company.roles import SYSTEM
from mishu.company.sources import Audience, Document, Section
from mishu.db import scrubbing
from mishu.db.database import Database
from mishu.features.accounts.tokens import TokenForm, TokenService
from mishu.search import index
from mishu.search.library import StoredLibrary

RULES = Document("rules", "停車辦法", tuple(Section(f"停車位{n}", (f"第{n}條",)) for n in range(600)), Audience())


@pytest.fixture
def database_url(tmp_path):
    return f"sqlite:///{tmp_path / 'test.db'}"


def while_indexing(library, monkeypatch, act):
    entry, results = index._entry, []

    def interrupted(*arguments):
        monkeypatch.setattr(index, "_entry", entry)
        results.append(act())
        return entry(*arguments)

    monkeypatch.setattr(index, "_entry", interrupted)
    library.put([RULES])
    return results[0]


def test_clear_wipes_the_disk_during_indexing(office, say, monkeypatch):
    say("問紫色獨角獸")
    library = StoredLibrary(office.assistant.database, office.home / "index")
    reply, is_kept = while_indexing(library, monkeypatch, lambda: (say("/clear"), office.keeps("紫色獨角獸")))
    assert (reply.data, is_kept) == ({"erased": 1}, False)


def test_a_question_during_indexing_uses_the_index_as_it_stood(office, monkeypatch):
    monkeypatch.setattr(index, "_QUESTION_WAITS_SECONDS", 0)
    importer, server = (StoredLibrary(office.assistant.database, office.home / "index") for _ in range(2))
    server.put([Document("menu", "菜單", (Section("週三吃麵"),), Audience())])

    def count():
        return server.seen_by(Person("A1", "何思妤")).frequencies([])[0]

    assert while_indexing(importer, monkeypatch, count) < 600 < count()


def test_clear_behind_a_long_read_says_so_lets_others_write_and_wipes_afterwards(office, say, monkeypatch):
    monkeypatch.setattr(scrubbing, "_CALLER_WAITS_SECONDS", 0)
    say("問紫色獨角獸")
    with closing(Database(office.database_url)) as other, other.read() as reader:
        reader.exec_driver_sql("BEGIN")
        reader.execute(sa.text("SELECT count(*) FROM turns")).all()
        reply = say("/clear")
        assert reply.data == {"erased": 1, "copy_pending": True}
        assert "副本" in reply.card.warnings[0] in reply.text
        assert office.keeps("紫色獨角獸")
        assert say("問別的", user="A2").kind == "answer"
        retrying = [thread for thread in threading.enumerate() if thread.name == "scrub"]
    for thread in retrying:
        thread.join(30)
    assert not office.keeps("紫色獨角獸")


def test_the_job_wipes_what_an_ended_process_could_not(office, say, monkeypatch):
    say("問紫色獨角獸")
    with monkeypatch.context() as patch:
        patch.setattr(Database, "scrub", lambda _: False)
        say("/clear")
    assert office.keeps("紫色獨角獸")
    office.engine.erase_old_history(office.now)
    assert not office.keeps("紫色獨角獸")


@pytest.mark.parametrize("in_another_process", [False, True])
def test_noting_a_tokens_use_does_not_wait_for_the_lock(office, in_another_process):
    with closing(Database(office.database_url)) as own:
        tokens = TokenService(own, lambda: office.now)
        secret = tokens.create(SYSTEM, "A1", TokenForm()).token
        holders = []
        request = threading.Thread(target=lambda: holders.append(tokens.holder("token", secret)), daemon=True)
        with (office.assistant.database if in_another_process else own).write():
            request.start()
            request.join(10)
            assert holders == ["A1"]
        assert tokens.holder("token", secret) == "A1"
        assert tokens.listed(SYSTEM, "A1")[0].used_at == office.now
