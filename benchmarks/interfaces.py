"""Times each feature through chat, pages, the API and commands, in a company and in one ten times its size.

python benchmarks/interfaces.py [PEOPLE]. It reports the processor's time, and lists the slowest first. Every route that
needs no id is read, as someone who is a manager, in HR and an administrator. Encoders are off.
"""

import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from functools import partial
from operator import itemgetter
from pathlib import Path
from zoneinfo import ZoneInfo

import scale
from fastapi.routing import iter_route_contexts
from fastapi.testclient import TestClient
from turns import MISHU, NOW, variables

from mishu.assistant import Assistant, open_assistant
from mishu.company.directory import save_people
from mishu.company.people import Person
from mishu.company.role_holders import save_roles
from mishu.company.roles import SYSTEM
from mishu.db.database import insert_all
from mishu.dialogue.messages import Message
from mishu.features.accounts.tokens import TokenForm, TokenService
from mishu.features.leave.builtin.requests import request_row
from mishu.features.leave.hr import Application
from mishu.features.leave.tables import leave_requests
from mishu.features.meetings.storage import RoomRecord, save_meetings, save_rooms
from mishu.settings import Settings
from mishu.web.app import create_app
from mishu.web.backend import Backend

ASKER, DEPARTMENT, SHOWN = "E0", 20, 25
AWARE_NOW = NOW.replace(tzinfo=ZoneInfo("Asia/Taipei"))
SENTENCES = [
    "有什麼假單等我簽核",
    "明天誰請假",
    "我的請假紀錄",
    "昨天加班兩小時",
    "我今天有什麼事",
    f"{scale.name_of(45)}的主管是誰",
    "第3部有哪些人",
    "明天下午三點提醒我交報告",
    f"幫我訂明天下午兩點的會議室，找{scale.name_of(45)}開會",
    "明天下午哪間會議室有空",
    "查詢技術評審會議",
    "我的待辦事項",
]
COMMANDS = [["backup", "{folder}/backup.zip"], ["token", "list"]]


def fill(assistant: Assistant, count: int) -> None:
    """Each person has ten meetings and five approved requests, and every other one has a request that waits."""
    people, requests, chance = [], [], random.Random(1)
    for number in range(count):
        head = number - number % DEPARTMENT
        details = {"department": f"第{number // DEPARTMENT}部", "manager": f"E{head if head < number else 0}"}
        people.append(Person(f"E{number}", scale.name_of(number), hired=date(2018, 3, 1), **details if number else {}))
        for weeks in [*chance.sample(range(-40, 0), 5), *chance.sample(range(1, 8), number % 2)]:
            start = NOW + timedelta(weeks=weeks, days=chance.randrange(4))
            application = Application(f"E{number}", "annual", start, start + timedelta(hours=3), 180, None, None, ())
            status = "submitted" if weeks > 0 else "approved"
            requests.append(request_row(application, f"E{number}", AWARE_NOW) | {"status": status})
    share = scale.PEOPLE // count
    with assistant.database.write() as connection:
        save_people(connection, people)
        save_roles(connection, ASKER, ["hr", "administrator"])
        insert_all(connection, leave_requests, requests)
        save_rooms(connection, [RoomRecord(f"R{n}", scale.room_of(n)) for n in range(scale.ROOMS // share)])
        save_meetings(connection, list(scale.meetings(share)))


def calls(assistant: Assistant) -> Iterator[tuple[str, Callable[[], object]]]:
    """Yield each call's name, and a function that makes it and returns how it ended."""

    def say(text: str) -> str:
        message = Message(user=ASKER, conversation=str(time.monotonic()), text=text)
        reply = assistant.engine.handle(message)
        return f"{reply.skill} {reply.kind}"

    token = TokenService(assistant.database, assistant.clock).create(SYSTEM, ASKER, TokenForm()).token
    app = create_app(Backend(assistant))
    with TestClient(app, headers={"authorization": f"Bearer {token}"}, follow_redirects=False) as client:
        for route in iter_route_contexts(app.routes):
            if route.path != "/static" and "GET" in route.methods and "{" not in route.path:
                yield route.path, partial(lambda path: client.get(path).status_code, route.path)
    yield from ((text, partial(say, text)) for text in SENTENCES)
    for words in COMMANDS:
        yield f"mishu {words[0]}", partial(run_command, assistant.home, words)


def run_command(home: Path, words: list[str]) -> int:
    with tempfile.TemporaryDirectory() as folder:
        command = [*MISHU, *(word.format(folder=folder) for word in words)]
        return subprocess.run(command, env=variables(home), capture_output=True).returncode


def processor_ms() -> float:
    return (time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])) * 1000


def timed(call: Callable[[], object]) -> tuple[float, object]:
    began, outcome = processor_ms(), call()
    return processor_ms() - began, outcome


def measure(count: int) -> dict[str, tuple[float, object]]:
    found = {}
    settings = Settings(encoders="off")
    with tempfile.TemporaryDirectory() as home, open_assistant(Path(home), settings, lambda: AWARE_NOW) as assistant:
        fill(assistant, count)
        for name, call in calls(assistant):
            # A command starts afresh each time, and anything else has first to load its code.
            runs = [timed(call) for _ in range(1 if name.startswith("mishu") else 3)]
            found[name] = min(runs, key=itemgetter(0))
    return found


def main() -> None:
    usual = int(sys.argv[1]) if sys.argv[1:] else 200
    small, large = measure(usual), measure(usual * 10)
    print(f"Milliseconds with {usual} and {usual * 10} people, for the slowest of {len(large)} calls")
    for name in sorted(large, key=lambda name: -large[name][0])[:SHOWN]:
        print(f"{small[name][0]:8.1f}{large[name][0]:8.1f}  {name} ({large[name][1]})")


if __name__ == "__main__":
    main()
