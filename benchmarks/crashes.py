"""Kills a busy `mishu serve` again and again, and then looks for all that it acknowledged.

python benchmarks/crashes.py [KILLS] (Linux) uses SQLite, or the empty database that TEST_DATABASE_URL names:
.ci/with-database postgresql python benchmarks/crashes.py. A stand-in on loopback transcribes the recordings.
Most kills come after a few replies. One in ten comes while reminders are being sent, and one while vectors are made.
"""

import multiprocessing
import os
import random
import socket
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import redirect_stdout, suppress
from datetime import datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from pathlib import Path

import sqlalchemy as sa
from workload import CLIENTS, MANAGER, Workload, handbook, hire, stored_facts, uneven_transcripts

from mishu.assistant import Assistant, needed_encoders, open_assistant
from mishu.cli.commands import app
from mishu.features.knowledge.documents.loading import import_documents
from mishu.features.minutes.stored import UNDER_WAY
from mishu.features.minutes.tables import minutes
from mishu.features.reminders.store import ReminderStore
from mishu.features.reminders.tables import reminders
from mishu.jobs.tables import job_runs
from mishu.search.tables import passage_vectors, passages
from mishu.settings import default_home

START, EACH_LIFE = datetime.fromisoformat("2026-12-21T09:30+08:00"), timedelta(seconds=30)
REMINDERS_AT_ONCE, PASSAGES_AT_ONCE = 40, 40
UNFINISHED_MINUTES = sa.select(minutes.c.id).where(minutes.c.status.in_(UNDER_WAY))
WITHOUT_VECTORS = sa.select(passages.c.id).outerjoin(passage_vectors).where(passage_vectors.c.id.is_(None))


class Transcriber(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        with suppress(ConnectionError):
            self.rfile.read(int(self.headers["content-length"]))
            self.wfile.write(b'HTTP/1.0 200 OK\r\n\r\n{"text": "We have decided to move the office in March."}')


def serve(port: int, now: datetime) -> None:
    with Path(os.devnull).open("w") as nowhere, redirect_stdout(nowhere):
        app(["serve", "--port", str(port), "--now", now.isoformat()])


class Killer:
    """Starts servers one after another. The clock moves on with each, so that reminders fall due."""

    def __init__(self, assistant: Assistant, workload: Workload, port: int) -> None:
        self.assistant, self.workload, self.port = assistant, workload, port
        self.chance, self.now = random.Random(1), START
        self.interrupted: Counter[str] = Counter()
        self.context = multiprocessing.get_context("forkserver")
        os.environ["PYTHONPATH"] = os.pathsep.join([str(Path(__file__).parent), *sys.path])
        self.context.set_forkserver_preload(["crashes", "rehearsal"])

    def run(self, kills: int) -> None:
        with ThreadPoolExecutor(CLIENTS) as pool:
            clients = [pool.submit(self.workload.work, client) for client in range(CLIENTS)]
            for life in count():
                if life == kills or any(client.done() for client in clients):
                    break
                {1: self.amid_reminders, 6: self.amid_vectors}.get(life % 10, self.amid_replies)(clients)
                self.now += EACH_LIFE
            self.workload.is_over = True
            self.serve_until(lambda: all(client.done() for client in clients))
        for client in clients:
            client.result()
        print(f"{life} kills cut off {self.workload.cut_off} requests; {self.workload.replies} were answered")
        print("Kills that left a job part done:", dict(self.interrupted))
        # Nobody asks after this work: the server must take it up by itself.
        self.now += timedelta(hours=1)
        deadline, left = time.monotonic() + 600, (UNFINISHED_MINUTES, WITHOUT_VECTORS, sa.select(reminders))
        self.serve_until(lambda: time.monotonic() > deadline or not any(map(self.count, left)), pause=1)

    def amid_replies(self, clients: list[Future[None]]) -> None:
        # Counting replies keeps the kills under load on a slow machine too.
        enough = self.workload.replies + self.chance.randrange(1, 40)
        self.serve_until(
            lambda: self.workload.replies >= enough or all(client.done() for client in clients),
            then=self.chance.random() / 10,
        )

    def amid_reminders(self, _clients: list[Future[None]]) -> None:
        for number in range(REMINDERS_AT_ONCE):
            ReminderStore(self.assistant.database).add(MANAGER.id, text := f"{self.now} {number}", self.now)
            self.workload.expect("reminders sent", MANAGER.id, text)
        self.amid_job("send_reminders", sa.select(reminders).where(reminders.c.due_at <= self.now))

    def amid_vectors(self, _clients: list[Future[None]]) -> None:
        with tempfile.TemporaryDirectory() as folder:
            name = f"辦法{self.now:%H%M%S}"
            Path(folder, f"{name}.md").write_text(handbook(name, PASSAGES_AT_ONCE), "utf-8")
            self.workload.expect("documents with their vectors", name, PASSAGES_AT_ONCE, PASSAGES_AT_ONCE)
            import_documents(self.assistant.library, [Path(folder)])
        newest = sa.select(passages.c.id).order_by(passages.c.id.desc()).limit(PASSAGES_AT_ONCE)
        with self.assistant.database.read() as connection:
            self.amid_job("embed_passages", WITHOUT_VECTORS.where(passages.c.id.in_(connection.scalars(newest).all())))

    def amid_job(self, name: str, left: sa.Select) -> None:
        # The job would wait out a dead server's lease, which is longer than many lives.
        with self.assistant.database.write() as connection:
            connection.execute(job_runs.delete().where(job_runs.c.name == name))
        before = self.count(left)
        self.serve_until(lambda: self.count(left) < before, then=self.chance.random() / 50)
        self.interrupted[name] += self.count(left) > 0

    def serve_until(self, is_time: Callable[[], bool], then: float = 0, pause: float = 0.02) -> None:
        (server := self.context.Process(target=serve, args=[self.port, self.now])).start()
        try:
            while not is_time():
                if not server.is_alive():
                    print("The server ended by itself", flush=True)
                    os._exit(1)
                time.sleep(pause)
            time.sleep(then)
        finally:
            server.kill()
            server.join()

    def count(self, rows: sa.Select) -> int:
        with self.assistant.database.read() as connection:
            return connection.scalar(sa.select(sa.func.count()).select_from(rows.subquery()))


def report(assistant: Assistant, workload: Workload) -> bool:
    """Print what was lost or doubled, and return whether anything was."""
    wanted, stored = workload.acknowledged, stored_facts(assistant)
    lost, extra, uneven = wanted - stored, stored - wanted, uneven_transcripts(assistant, workload)
    columns = [Counter(fact[0] for fact in facts.elements()) for facts in (wanted, lost, extra)]
    print(f"{'':30}{'acknowledged':>13}{'lost':>13}{'too many':>13}")
    for kind in sorted(set().union(*columns)):
        print(f"{kind:30}", *(f"{column[kind]:13}" for column in columns), sep="")
    print(f"Transcripts of another length: {uneven}")
    for label, facts in ("Lost", lost), ("Too many", extra):
        for fact in list(facts)[:10]:
            print(f"{label}:", *fact)
    with assistant.database.read() as connection:
        for fault in connection.scalars(sa.select(minutes.c.fault).where(minutes.c.status == "failed")):
            print("Minutes failed:", fault)
    return bool(lost or extra or uneven)


def main() -> None:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder, ThreadingHTTPServer(("127.0.0.1", 0), Transcriber) as speech:
        threading.Thread(target=speech.serve_forever, daemon=True).start()
        for name in [name for name in os.environ if name.upper().startswith("MISHU_")]:
            del os.environ[name]
        os.environ |= {"MISHU_HOME": folder, "TMPDIR": folder}
        os.environ["MISHU_DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
        os.environ["MISHU_SPEECH_URL"] = f"http://127.0.0.1:{speech.server_port}/v1"
        with open_assistant(default_home()) as assistant:
            print(assistant.database.engine.dialect.name, flush=True)
            for encoder in needed_encoders():
                assistant.encoders.fetch(encoder)
            workload = Workload(port, hire(assistant))
            Killer(assistant, workload, port).run(int(sys.argv[1]) if sys.argv[1:] else 100)
            has_faults = report(assistant, workload)
    sys.exit(has_faults)


if __name__ == "__main__":
    main()
