"""Times whole turns through `mishu chat --json`, each with its commit, on an invented company.

python benchmarks/turns.py [--baseline FOLDER] (Linux). The data goes in the temporary folder, so its disk counts.
FOLDER is another checkout of Mishu. Both then run in this environment, and take turns at each conversation.
"""

import argparse
import csv
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from operator import attrgetter
from pathlib import Path

MISHU = [sys.executable, "-m", "mishu"]
THIS = Path(__file__).resolve().parents[1]
NOW = datetime(2026, 12, 21, 9, 30)
PEOPLE, ROOMS, MEETINGS = 1000, 20, 10_000
STARTS, ROUNDS = 6, 60
TOPICS = ["預算檢討", "技術評審", "產品週會", "客戶訪談", "新人培訓", "API design", "Sprint review"]
# No model is needed to read these.
OPENERS = [("我還有幾天特休", "info"), ("下周三请年假", "preview"), ("What meetings do I have next week?", "results")]
# Each sentence with the kind of reply that it must get, so that a misreading cannot pass for speed.
SCRIPTS = {
    "zh-Hant": [
        ("怪怪的", "guide"),
        ("我要請病假因為要去看醫生", "preview"),
        ("代理人改成{name}，時間改成 1/{day} 下午", "preview"),
        ("那天有什麼會議", "results"),
        ("只看{room}的", "results"),
        ("繼續請假", "preview"),
        ("好的，麻煩您了", "submitted"),
        ("我還有幾天特休", "info"),
        ("上週我有什麼會", "results"),
    ],
    "zh-Hans": [
        ("查询本月的预算会议", "results"),
        ("那上个月呢", "results"),
        ("只看已取消的", "results"),
        ("1月{day}号我想请假", "ask"),
        ("年假", "preview"),
        ("多请一天", "preview"),
        ("确认", "submitted"),
        ("下周{name}参加的会议", "results"),
    ],
    "en": [
        ("What meetings do I have next week?", "results"),
        ("I need annual leave on Jan {day}", "preview"),
        ("make it the morning only", "preview"),
        ("yes please", "submitted"),
        ("I'd like personal leave on Jan {day}", "preview"),
        ("confirm", "rejected"),
        ("cancel", "cancelled"),
        ("show meetings tomorrow afternoon", "results"),
    ],
}
# The encoder reads these, and the rules explain every other sentence whole. Beside each is its plain form, if any.
FREE_WORDS = {"怪怪的": None, "我要請病假因為要去看醫生": "我明天要請病假", "查询本月的预算会议": "查询下周的会议"}


@dataclass
class Timing:
    kind: str
    clock: float
    processor: float
    """Both are in milliseconds."""


@dataclass
class Chat:
    """A running `mishu chat --json`."""

    process: subprocess.Popen[str]

    def say(self, message: dict[str, str], *kinds: str) -> Timing:
        used, began = self._processor_ms(), time.perf_counter()
        print(json.dumps(message), file=self.process.stdin, flush=True)
        line = self.process.stdout.readline()
        clock, processor = (time.perf_counter() - began) * 1000, self._processor_ms() - used
        if not line or (kind := json.loads(line)["kind"]) not in kinds:
            sys.exit(f"{message['text']!r} should get {kinds[0]}, but got: {line}")
        return Timing(kind, clock, processor)

    def peak_megabytes(self) -> float:
        return int(Path(f"/proc/{self.process.pid}/status").read_text().partition("VmHWM:")[2].split()[0]) / 1024

    def _processor_ms(self) -> float:
        # This is the id of the clock that counts a process's time on all its threads.
        return time.clock_gettime(~self.process.pid << 3 | 2) * 1000


@contextmanager
def chatting(environment: dict[str, str]) -> Iterator[Chat]:
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*MISHU, "chat", "--json"], env=environment, **pipes) as process:
        yield Chat(process)


def command_line(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--baseline", type=Path, metavar="FOLDER", help="another checkout to run beside this one")
    return parser


def checkouts(baseline: Path | None) -> dict[str, Path]:
    if baseline and not (baseline / "src" / "mishu").is_dir():
        sys.exit(f"{baseline} is not a checkout of Mishu")
    return ({"baseline": baseline.resolve()} if baseline else {}) | {"this": THIS}


def name_of(number: int) -> str:
    surname, first, second = (int(digit) for digit in f"{number:03}")
    return "陳林黃張李王吳劉蔡楊"[surname] + "志雅家淑俊怡宗佩冠思"[first] + "豪婷瑋芬傑君翰珊廷穎"[second]


def room_of(number: int) -> str:
    return f"{301 + number % ROOMS}會議室"


def meeting_rows() -> Iterator[list[object]]:
    chance = random.Random(1)
    for number in range(MEETINGS):
        start = NOW + timedelta(days=chance.randrange(-300, 65), hours=chance.randrange(8))
        organizer, *others = (f"E{n}" for n in chance.sample(range(PEOPLE), 6))
        flags = ["yes" if chance.random() < 0.1 else "no" for _ in range(2)]
        when = [start, start + timedelta(hours=1)]
        yield [f"M{number}", chance.choice(TOPICS), *when, f"R{number % ROOMS}", organizer, ";".join(others), *flags]


def import_company(
    home: Path, database_url: str = "", extra: dict[str, str] | None = None, checkout: Path = THIS
) -> None:
    settings = variables(home, checkout) | {"MISHU_DATABASE_URL": database_url} | (extra or {})
    people = ([f"E{n}", name_of(n), "2018-03-01", f"E{(n + 1) % PEOPLE}"] for n in range(PEOPLE))
    tables: dict[str, tuple[str, Iterable[Iterable[object]]]] = {
        "people": ("id name hired deputy", people),
        "rooms": ("id name", ([f"R{n}", room_of(n)] for n in range(ROOMS))),
        "meetings": ("id title start end room organizer attendees cancelled private", meeting_rows()),
    }
    for table, (header, rows) in tables.items():
        with (home / f"{table}.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([header.split(), *rows])
        subprocess.run([*MISHU, "import", table, file.name], env=settings, check=True, stdout=subprocess.DEVNULL)


def variables(home: Path, checkout: Path = THIS) -> dict[str, str]:
    others = {name: value for name, value in os.environ.items() if not name.upper().startswith("MISHU_")}
    return others | {"MISHU_HOME": str(home), "PYTHONPATH": str(checkout / "src")}


def messages(
    people: range, scripts: dict[str, list[tuple[str, str]]] = SCRIPTS
) -> Iterator[tuple[dict[str, str], str]]:
    """One conversation for each person, the languages in turn."""
    for person in people:
        slots = {"name": name_of(PEOPLE - 1 - person), "room": room_of(person), "day": 4 + person % 4 * 7 + person % 5}
        for index, (text, kind) in enumerate(list(scripts.values())[person % len(scripts)]):
            at = (NOW + timedelta(minutes=index)).isoformat()
            yield {"user": f"E{person}", "id": str(index), "text": text.format(**slots), "at": at}, kind


def first_reply(environment: dict[str, str], number: int) -> Timing:
    text, kind = OPENERS[number % len(OPENERS)]
    with chatting(environment) as chat:
        return chat.say({"user": f"E{PEOPLE - 1 - number}", "text": text, "at": NOW.isoformat()}, kind)


def disk_syncs(home: Path) -> Iterator[float]:
    with (home / "probe").open("wb", buffering=0) as file:
        for _ in range(200):
            started = time.perf_counter()
            file.write(bytes(4096))
            os.fsync(file.fileno())
            yield (time.perf_counter() - started) * 1000


def report(label: str, times: list[float], target: str = "") -> None:
    median, p95 = statistics.median(times), statistics.quantiles(times, n=20, method="inclusive")[-1]
    print(f"{label:34}{len(times):6}{median:9.1f}{p95:9.1f}{max(times):9.1f}  {target}".rstrip())


def main() -> None:
    sources, languages = checkouts(command_line(__doc__).parse_args().baseline), len(SCRIPTS)
    starts, early, turns, free = (defaultdict(list) for _ in range(4))
    with tempfile.TemporaryDirectory() as folder, ExitStack() as running:
        environments = {name: variables(Path(folder, name), source) for name, source in sources.items()}
        for name, source in sources.items():
            Path(folder, name).mkdir()
            import_company(Path(folder, name), checkout=source)
        for number in range(STARTS):
            for name, environment in environments.items():
                starts[name].append(first_reply(environment, number))
        chats = {name: running.enter_context(chatting(environment)) for name, environment in environments.items()}
        for person in range((1 + ROUNDS) * languages):
            for name, chat in chats.items():
                for message, kind in messages(range(person, person + 1)):
                    found = early if person < languages else free if message["text"] in FREE_WORDS else turns
                    found[name].append(chat.say(message, kind))
        peaks = {name: chat.peak_megabytes() for name, chat in chats.items()}
        syncs = list(disk_syncs(Path(folder)))

    print(f"{PEOPLE} people, {MEETINGS} meetings, SQLite; {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
    for name in sources:
        print(f"{name + ', in milliseconds':34}{'count':>6}{'median':>9}{'p95':>9}{'most':>9}")
        report("process start to first reply", [each.clock for each in starts[name]])
        report("the next turns of a new process", [each.clock for each in early[name][1:]])
        report("plain turns of a long run", [each.clock for each in turns[name]])
        for kind in sorted({each.kind for each in turns[name]}):
            report(f"  {kind}", [each.clock for each in turns[name] if each.kind == kind])
        report("plain turns, by the processor", [each.processor for each in turns[name]])
        report("turns with free words", [each.clock for each in free[name]])
        print(f"Peak memory: {peaks[name]:.0f} MB\n")
    report("a bare write and sync of the disk", syncs)
    for label, found, target in [("A plain turn", turns, 2), ("A start", starts, 1)] if "baseline" in sources else []:
        clock, processor = (
            statistics.median(map(measure, found["baseline"])) / statistics.median(map(measure, found["this"]))
            for measure in (attrgetter("clock"), attrgetter("processor"))
        )
        print(f"{label} is {clock:.2f} times as fast as the baseline's (target: {target}); by CPU, {processor:.2f}")


if __name__ == "__main__":
    main()
