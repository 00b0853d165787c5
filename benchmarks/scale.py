"""Times turns through `mishu chat --json` in a large invented company, and in one a tenth of its size.

python benchmarks/scale.py [--keep FOLDER] [--one-in 5] [--baseline FOLDER] (Linux). The companies take minutes to
make, and `--keep` stores them for the next run.
Encoders are off, since their cost does not grow with the data and would hide what does.
"""

import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack
from datetime import date, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

from answers import PASSAGES_IN_A_DOCUMENT, write_document
from turns import MISHU, NOW, SCRIPTS, TOPICS, Timing, chatting, checkouts, command_line, variables

from mishu.assistant import open_assistant
from mishu.company.directory import save_people
from mishu.company.people import Person
from mishu.features.meetings.storage import MeetingRecord, RoomRecord, save_meetings, save_rooms
from mishu.settings import Settings

PEOPLE, MEETINGS, PASSAGES, ROOMS = 50_000, 500_000, 100_000, 500
WARMING, ROUNDS = 3, 40
SURNAMES = "陳林黃張李王吳劉蔡楊許鄭謝郭洪曾邱廖賴周徐蘇葉莊呂江何蕭羅高潘簡朱鍾彭游詹胡施沈"
GIVEN = "志雅家淑俊怡宗佩冠思豪婷瑋芬傑君翰珊廷穎承柏彥欣宜庭哲郁萱瑜涵潔蓉宏偉凱琪玲慧"
# No period narrows these, so they are the hardest on a large table.
WIDE_SEARCHES = ["查詢技術評審會議", "查詢{room}的會議", "查詢{name}參加的會議", "查詢我預約的會議", "查詢已取消的會議"]
DAYS = range(-1030, 65)

PLAIN = ("meeting search", "leave and the rest")


def name_of(number: int) -> str:
    rest, surname = divmod(number, len(SURNAMES))
    return SURNAMES[surname] + GIVEN[rest % len(GIVEN)] + GIVEN[rest // len(GIVEN)]


def room_of(number: int) -> str:
    return f"{301 + number}會議室"


def meetings(share: int) -> Iterator[MeetingRecord]:
    chance, now = random.Random(1), NOW.replace(tzinfo=ZoneInfo("Asia/Taipei"))
    for number in range(MEETINGS // share):
        start = now + timedelta(days=chance.choice(DAYS), hours=chance.randrange(8))
        organizer, *others = (f"E{n}" for n in chance.sample(range(PEOPLE // share), 6))
        what = f"M{number:06}", chance.choice(TOPICS), start, start + timedelta(hours=1)
        flags = {"cancelled": chance.random() < 0.1, "private": chance.random() < 0.1}
        yield MeetingRecord(*what, f"R{number % (ROOMS // share)}", None, organizer, tuple(others), **flags)


def make_company(home: Path, share: int) -> None:
    count = PEOPLE // share
    people = [Person(f"E{n}", name_of(n), hired=date(2018, 3, 1), deputy=f"E{(n + 1) % count}") for n in range(count)]
    with open_assistant(home, Settings.model_construct()) as assistant, assistant.database.write() as connection:
        save_people(connection, people)
        save_rooms(connection, [RoomRecord(f"R{n}", room_of(n)) for n in range(ROOMS // share)])
        save_meetings(connection, list(meetings(share)))
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"d{n}.md") for n in range(PASSAGES // share // PASSAGES_IN_A_DOCUMENT)]
        questions = list(map(write_document, paths))
        # Embedding them would take most of an hour. `answers.py` measures vectors.
        by_words = variables(home) | {"MISHU_ENCODERS": "off"}
        subprocess.run([*MISHU, "import", "documents", folder], env=by_words, check=True, stdout=sys.stderr)
    (home / "questions.json").write_text(json.dumps(questions))


def script(person: int, question: str) -> Iterator[tuple[str, str, str]]:
    """Each text, the kind of reply that it must get, and its line in the report."""
    slots = {"name": name_of(999 - person), "room": room_of(person % 10), "day": 4 + person % 4 * 7 + person % 5}
    for text, kind in list(SCRIPTS.values())[person % len(SCRIPTS)]:
        yield text.format(**slots), kind, "meeting search" if kind == "results" else "leave and the rest"
    yield WIDE_SEARCHES[person % len(WIDE_SEARCHES)].format(**slots), "results", "search with no period"
    yield "/clear", "info", "leave and the rest"
    yield question, "answer", "knowledge"


def play(environments: list[dict[str, str]]) -> list[dict[str, list[Timing]]]:
    """Hold each conversation in every company before the next, so that all meet the same load."""
    timings = [defaultdict(list) for _ in environments]
    questions = [json.loads(Path(each["MISHU_HOME"], "questions.json").read_text()) for each in environments]
    with ExitStack() as running:
        chats = [running.enter_context(chatting(each)) for each in environments]
        for person in range((WARMING + ROUNDS) * len(SCRIPTS)):
            for chat, asked, found in zip(chats, questions, timings, strict=True):
                for minute, (text, kind, label) in enumerate(script(person, asked[person])):
                    message = {"user": f"E{person}", "text": text, "at": (NOW + timedelta(minutes=minute)).isoformat()}
                    timing = chat.say(message, kind, *["unknown"] * (kind == "answer"))
                    if person >= WARMING * len(SCRIPTS):
                        for line in ["all turns", *["plain turns"] * (label in PLAIN), label]:
                            found[line].append(timing)
    return timings


def p95(times: list[float]) -> float:
    return statistics.quantiles(times, n=20, method="inclusive")[-1]


def copy_of_company(kept: Path, share: int, checkout: Path, home: Path) -> dict[str, str]:
    """Return the environment of a fresh copy. Each checkout makes its company with its own version of this script."""
    if not (kept / "questions.json").exists():
        code = f"import sys, pathlib, scale; scale.make_company(pathlib.Path(sys.argv[1]), {share})"
        subprocess.run(
            [sys.executable, "-c", code, kept], cwd=checkout / "benchmarks", env=variables(kept, checkout), check=True
        )
    return variables(shutil.copytree(kept, home), checkout) | {"MISHU_ENCODERS": "off"}


def report(small: dict[str, list[Timing]], large: dict[str, list[Timing]]) -> None:
    print(f"  {'milliseconds':24}{'count':>6}{'median':>16}{'p95':>16}{'times':>7}{'CPU p95':>16}{'times':>7}")
    for label in small:
        clock = [[each.clock for each in found[label]] for found in (small, large)]
        processor = [[each.processor for each in found[label]] for found in (small, large)]
        line = f"  {label:24}{len(small[label]):6}" + "".join(f"{statistics.median(each):8.1f}" for each in clock)
        for tenth, whole in map(p95, clock), map(p95, processor):
            line += f"{tenth:8.1f}{whole:8.1f}{whole / tenth:7.2f}"
        print(line, flush=True)


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="where the companies are stored between runs")
    parser.add_argument("--one-in", type=int, choices=[1, 2, 5], default=1, help="make both companies so much smaller")
    options = parser.parse_args()
    shares = options.one_in * 10, options.one_in
    people, meeting_count, passages = (size // options.one_in for size in (PEOPLE, MEETINGS, PASSAGES))
    print(f"A tenth, and then the whole, of {people} people, {meeting_count} meetings and {passages} passages")
    for name, checkout in checkouts(options.baseline).items():
        with tempfile.TemporaryDirectory() as scratch:
            kept = (options.keep or Path(scratch)).resolve()
            copies = [copy_of_company(kept / f"{name}-1-in-{n}", n, checkout, Path(scratch, str(n))) for n in shares]
            os.sync()
            timings = play(copies)
        print(f"{name}; load {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores; target for p95: at most 1.5 times")
        report(*timings)


if __name__ == "__main__":
    main()
