"""Times free-time questions and bookings with 500,000 meetings, beside a search in the same run, with no encoder.

python benchmarks/bookings.py [FOLDER]. A FOLDER keeps the company, which takes minutes to make.
"""

import os
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from datetime import date, timedelta
from pathlib import Path

from scale import MEETINGS, PEOPLE, ROOMS, meetings, name_of, p95, room_of
from turns import NOW

from mishu import open_assistant
from mishu.company.directory import save_people
from mishu.company.people import Person
from mishu.dialogue.messages import Message
from mishu.features.meetings.storage import RoomRecord, save_meetings, save_rooms

WARMING, ROUNDS = 5, 60
SCRIPT = [
    ("search (baseline)", "{day}有什麼會議", ("results",)),
    ("free time", "我跟{one}、{other}{day}什麼時候都有空", ("info",)),
    ("free rooms", "{day}下午三點哪間會議室有空", ("info",)),
    ("booking: preview", "{day}下午三點訂一間會議室，跟{one}、{other}討論改版", ("preview",)),
    ("booking: yes", "確認", ("submitted",)),
    ("move: preview", "把{day}的改版改到晚上八點", ("preview", "ask")),
]


def main() -> None:
    os.environ["MISHU_ENCODERS"] = "off"
    timings = defaultdict(list)
    with tempfile.TemporaryDirectory() as scratch, open_assistant(Path([*sys.argv[1:], scratch][0])) as assistant:
        if not assistant.directory.get("E0"):
            with assistant.database.write() as connection:
                save_people(connection, [Person(f"E{n}", name_of(n), hired=date(2018, 3, 1)) for n in range(PEOPLE)])
                save_rooms(connection, [RoomRecord(f"R{n}", room_of(n), 4 + n % 20) for n in range(ROOMS)])
                save_meetings(connection, list(meetings(1)))
        for person in range(WARMING + ROUNDS):
            day = NOW + timedelta(days=1 + person % 50)
            slots = {"day": f"{day:%Y/%m/%d}", "one": name_of(1000 + person), "other": name_of(2000 + person)}
            for label, text, kinds in SCRIPT:
                began = time.perf_counter(), time.process_time()
                reply = assistant.engine.handle(Message(user=f"E{person}", text=text.format(**slots), at=NOW))
                if person >= WARMING:
                    timings[label].append((time.perf_counter() - began[0], time.process_time() - began[1]))
                if reply.kind not in kinds:
                    sys.exit(f"{text!r} should get {kinds}, but got: {reply.text}")
    print(
        f"{PEOPLE} people, {MEETINGS} meetings, {ROOMS} rooms; load {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores"
    )
    print(f"{'milliseconds (target: p95 under 50)':36}{'median':>9}{'p95':>9}{'CPU median':>12}{'CPU p95':>9}")
    for label, both in timings.items():
        wall, used = ([seconds * 1000 for seconds in each] for each in zip(*both, strict=True))
        print(
            f"{label:36}{statistics.median(wall):9.1f}{p95(wall):9.1f}{statistics.median(used):12.1f}{p95(used):9.1f}"
        )


if __name__ == "__main__":
    main()
