"""200 people talk to `mishu serve` at once over HTTP, each sending the next message as soon as a reply comes.

python benchmarks/load.py [--baseline FOLDER] [--mix natural] [--servers 2] [--workers 2] (Linux) uses SQLite, or the
empty database that TEST_DATABASE_URL names. The company and the plain conversations are those of turns.py. With several
servers, each person's messages go to them in turn. The clients share the cores with the servers.
"""

import asyncio
import json
import os
import re
import secrets
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass, field
from itertools import cycle
from pathlib import Path

import psutil
import sqlalchemy as sa
import uvloop
from turns import (
    FREE_WORDS,
    MEETINGS,
    MISHU,
    NOW,
    PEOPLE,
    SCRIPTS,
    THIS,
    checkouts,
    command_line,
    import_company,
    messages,
    variables,
)

from mishu.db.database import Database
from mishu.home import DATABASE_FILE
from mishu.identity.credentials import digest

AT_ONCE, ROUNDS = 200, 2
ANY = "any but an error"
# The rules explain each plain message whole. The natural ones are as people write, and most need the role encoder.
MIXES = {
    "plain": {
        name: [(plain, kind) for text, kind in script if (plain := FREE_WORDS.get(text, text))]
        for name, script in SCRIPTS.items()
    },
    "natural": {
        "zh-Hant": [
            ("小孩昨天半夜發燒，我1/{day}想請一天在家顧他", ANY),
            ("啊不對，那天早上有客戶要來，改成下午就好", ANY),
            ("代理人本來想找{name}，就他吧", ANY),
            ("確認", ANY),
            ("下週的會，{room}的不用列", ANY),
            ("我還有幾天特休", "info"),
        ],
        "zh-Hans": [
            ("上周{name}说预算会挪了，帮我看看这周的", ANY),
            ("取消了的那些不要", ANY),
            ("老家有点事，1月{day}号得回去一趟，用年假吧", ANY),
            ("确认", ANY),
            ("附近有什么好吃的", ANY),
            ("下周{name}参加的会议", "results"),
        ],
        "en": [
            ("My sister lands on Jan {day}, so I'd love to take that day as annual leave", ANY),
            ("hmm, her flight isn't until the evening, so just the afternoon", ANY),
            ("yes please", ANY),
            ("anything on next week apart from the Sprint review?", ANY),
            ("either Tuesday or Thursday would do", ANY),
            ("show meetings tomorrow afternoon", "results"),
        ],
    },
}


@dataclass
class Tally:
    milliseconds: list[float] = field(default_factory=list)
    errors: Counter[str] = field(default_factory=Counter)
    misdirected: int = 0


async def talk(ports: list[int], script: Iterable[tuple[dict[str, str], str]], tokens: list[str], tally: Tally) -> None:
    """By hand, because an HTTP library would take a good part of a core."""
    last_port = None
    with ExitStack() as connected:
        for (message, kind), port in zip(script, cycle(ports)):
            # No connection is kept idle, since its server would close it while another is slow to reply.
            if port != last_port:
                connected.close()
                reader, writer = await asyncio.open_connection("127.0.0.1", last_port := port)
                connected.enter_context(closing(writer))
            body = json.dumps({"text": message["text"], "id": message["id"]}).encode()
            head = (
                "POST /api/v1/messages HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
                f"Authorization: Bearer {tokens[int(message['user'][1:])]}\r\nContent-Length: {len(body)}\r\n\r\n"
            )
            started = time.perf_counter()
            writer.write(head.encode() + body)
            head = (await reader.readuntil(b"\r\n\r\n")).decode()
            body = await reader.readexactly(int(re.findall(r"content-length: (\d+)", head)[0]))
            tally.milliseconds.append((time.perf_counter() - started) * 1000)
            if (status := head.split()[1]) != "200":
                tally.errors[f"status {status}"] += 1
                continue
            reply = json.loads(body)
            tally.misdirected += reply["to"] != message["user"]
            if reply["kind"] == "error" or kind not in (ANY, reply["kind"]):
                tally.errors[f"{reply['kind']} in place of {kind}"] += 1


async def crowd(ports: list[int], people: range, tokens: list[str], mix: str) -> Tally:
    tally = Tally()
    await asyncio.gather(
        *(talk(ports, messages(people[seat::AT_ONCE], MIXES[mix]), tokens, tally) for seat in range(AT_ONCE))
    )
    return tally


@contextmanager
def serving(home: Path, workers: int, checkout: Path = THIS) -> Iterator[tuple[psutil.Process, int]]:
    command = [*MISHU, "serve", "--port", "0", "--now", NOW.isoformat(), "--workers", str(workers)]
    environment = os.environ | variables(home, checkout)
    with psutil.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield server, int(re.findall(r":(\d+) ", server.stdout.readline())[0])
        finally:
            server.terminate()
            server.communicate()


def cpu_seconds(server: psutil.Process) -> float:
    return sum(sum(each.cpu_times()[:2]) for each in [server, *server.children(recursive=True)])


def wait_until_idle(server: psutil.Process) -> None:
    """Every process has then started, and the jobs of a first start have run."""
    before = -1.0
    while (spent := cpu_seconds(server)) - before > 0.03:
        before = spent
        time.sleep(1)


def issue_tokens(database: Database) -> list[str]:
    """Write the rows directly, since the database may be of the baseline's version."""
    tokens = [secrets.token_urlsafe() for _ in range(PEOPLE)]
    common = {"kind": "token", "label": "", "created_at": NOW}
    rows = [common | {"digest": digest(token), "person_id": f"E{number}"} for number, token in enumerate(tokens)]
    with database.write() as connection:
        connection.execute(sa.Table("credentials", sa.MetaData(), autoload_with=connection).insert(), rows)
    return tokens


def use_test_database() -> None:
    """Drop the caller's own settings, so that no real installation is touched."""
    for name in [name for name in os.environ if name.upper().startswith("MISHU_")]:
        del os.environ[name]
    os.environ["MISHU_DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")


@contextmanager
def company(checkout: Path) -> Iterator[tuple[Path, Database]]:
    """Import the company. A database server is left empty, as it was found."""
    url, made = os.environ["MISHU_DATABASE_URL"], sa.MetaData()
    with (
        tempfile.TemporaryDirectory() as home,
        closing(Database(url or f"sqlite:///{home}/{DATABASE_FILE}")) as database,
    ):
        if url and sa.inspect(database.engine).get_table_names():
            sys.exit("TEST_DATABASE_URL must name an empty database")
        import_company(Path(home), url, checkout=checkout)
        yield Path(home), database
        if url:
            made.reflect(database.engine)
            made.drop_all(database.engine)


def measure(checkout: Path, mix: str, servers: int, workers: int) -> tuple[float, bool]:
    """Print the figures of one checkout. Return its turns a second, and whether every reply was right."""
    with company(checkout) as (home, database), ExitStack() as running:
        tokens = issue_tokens(database)
        started = [running.enter_context(serving(home, workers, checkout)) for _ in range(servers)]
        parents, ports = map(list, zip(*started, strict=True))
        for server in parents:
            wait_until_idle(server)
        warming = uvloop.run(crowd(ports, range(AT_ONCE), tokens, mix))
        began, own, served = time.perf_counter(), time.process_time(), sum(map(cpu_seconds, parents))
        tally = uvloop.run(crowd(ports, range(AT_ONCE, AT_ONCE * (1 + ROUNDS)), tokens, mix))
        took, own = time.perf_counter() - began, time.process_time() - own
        served = sum(map(cpu_seconds, parents)) - served
        megabytes = [each.memory_info().rss >> 20 for server in parents for each in [server, *server.children()]]

    turns, cuts = len(tally.milliseconds), statistics.quantiles(tally.milliseconds, n=100)
    errors, misdirected = warming.errors + tally.errors, warming.misdirected + tally.misdirected
    print(f"{database.engine.dialect.name}: {turns} turns, after {len(warming.milliseconds)} to warm up")
    print(f"Turns a second: {turns / took:.0f}")
    print(f"Wait for a reply: median {cuts[49]:.0f} ms, p95 {cuts[94]:.0f} ms, most {max(tally.milliseconds):.0f} ms")
    print(f"CPU a turn: {served / turns * 1000:.2f} ms in Mishu, {own / turns * 1000:.2f} ms in the clients")
    print(f"Cores that Mishu kept busy: {served / took:.2f}; load {os.getloadavg()[0]:.1f}")
    print(f"Megabytes of each process: {', '.join(map(str, megabytes))}")
    print(f"Errors: {errors.total()}", *(f"  {count} {error}" for error, count in errors.items()), sep="\n")
    print(f"Replies to the wrong person: {misdirected}", flush=True)
    return turns / took, not (errors or misdirected)


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--mix", choices=list(MIXES), default="plain")
    parser.add_argument("--servers", type=int, default=1)
    parser.add_argument("--workers", type=int, default=2, help="web processes of each server")
    options = parser.parse_args()
    use_test_database()
    print(f"{PEOPLE} people, {MEETINGS} meetings; {AT_ONCE} at once, {options.mix} mix; {os.cpu_count()} cores")
    print(f"Servers: {options.servers}; web processes of each: {options.workers}")
    rates = {}
    for name, checkout in checkouts(options.baseline).items():
        print(f"\n{name}, on ", end="")
        rates[name], is_right = measure(checkout, options.mix, options.servers, options.workers)
    if options.baseline:
        print(f"\n{rates['this'] / rates['baseline']:.2f} times the baseline's turns a second (target, if plain: 2)")
    sys.exit(not is_right)


if __name__ == "__main__":
    main()
