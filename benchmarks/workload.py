"""The people of crashes.py: what they ask of a server that keeps dying, and what it must then hold."""

import json
import random
import threading
import time
from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime
from itertools import product
from pathlib import Path
from typing import Any
from uuid import uuid4

import httpx2
import sqlalchemy as sa

from mishu.assistant import Assistant
from mishu.company.directory import save_people
from mishu.company.people import Person
from mishu.company.role_holders import save_roles
from mishu.company.roles import SYSTEM
from mishu.db.database import insert_all
from mishu.features.accounts.components import account_services
from mishu.features.accounts.tokens import TokenForm
from mishu.features.leave.tables import leave_ledger, leave_requests
from mishu.features.meetings.tables import bookings, meetings, rooms
from mishu.features.minutes.tables import minutes, minutes_lines
from mishu.notices.tables import notices
from mishu.search.tables import documents, passage_vectors, passages

TESTS = Path(__file__).parents[1] / "tests"
TRANSCRIPT, RECORDING = TESTS / "features/minutes/meetings/office-move.txt", TESTS / "speech/meeting.ogg"
CLIENTS, PEOPLE_EACH, DAYS = 6, 50, [*range(4, 9), *range(11, 16)]
MANAGER, CLAUSES = Person("M1", "林經理"), 3
Fact = tuple[object, ...]
"""What kind of record it is, and the values that it must have."""


@dataclass(frozen=True)
class Errand:
    """One person's business on one day, which clashes with no other."""

    number: int
    day: int

    @property
    def person(self) -> str:
        return f"E{self.number}"


def hire(assistant: Assistant) -> dict[str, str]:
    """Give everyone a room of their own and a token."""
    size, hired = CLIENTS * PEOPLE_EACH, date(2005, 3, 1)
    staff = [
        Person(f"E{n}", f"員工{n}", hired=hired, deputy=f"E{(n + 1) % size}", manager=MANAGER.id) for n in range(size)
    ]
    with assistant.database.write() as connection:
        save_people(connection, [MANAGER, *staff])
        save_roles(connection, MANAGER.id, ["administrator"])
        insert_all(
            connection, rooms, [{"id": f"R{n}", "name": f"R{n:03}", "name_key": f"r{n:03}"} for n in range(size)]
        )
    tokens = account_services(assistant).tokens
    return {person.id: tokens.create(SYSTEM, person.id, TokenForm()).token for person in [MANAGER, *staff]}


def handbook(name: str, clauses: int = CLAUSES) -> str:
    return "".join(f"## 第{n + 1}條\n\n{name}的第{n + 1}項補助是 {100 + n} 元。\n\n" for n in range(clauses))


class Workload:
    """After a broken connection, people send the same request again."""

    def __init__(self, port: int, tokens: dict[str, str]) -> None:
        self.http = httpx2.Client(base_url=f"http://127.0.0.1:{port}/api/v1", timeout=120, trust_env=False)
        self.tokens, self.is_over = tokens, False
        self.replies, self.cut_off = 0, 0
        self.acknowledged: Counter[Fact] = Counter()
        self.minutes: dict[str, Path] = {}
        self._counting = threading.Lock()

    def work(self, client: int) -> None:
        chance = random.Random(client)
        shares = {self.leave: 6, self.overtime: 3, self.booking: 4, self.reminder: 4, self.meeting: 2, self.document: 1}
        for number, day in product(range(PEOPLE_EACH), DAYS):
            if self.is_over:
                return
            (act,) = chance.choices(list(shares), list(shares.values()))
            act(Errand(client * PEOPLE_EACH + number, day), chance)

    def leave(self, errand: Errand, chance: random.Random) -> None:
        number = self.confirm(errand, f"2027/1/{errand.day}請特休")["number"]
        self.expect("approver's notices", number, "to_approve")
        if is_changed := chance.random() < 0.5:
            self.confirm(errand, f"2027/1/{errand.day}的假改成下午")
            self.expect("approver's notices", number, "to_approve_change")
            self.expect("changes of leave", number)
        hour, length = (13, 240) if is_changed else (8, 480)
        self.expect("leave requests", number, errand.person, datetime(2027, 1, errand.day, hour, 30), length, -length)

    def overtime(self, errand: Errand, _chance: random.Random) -> None:
        number = self.confirm(errand, f"2026/12/{errand.day}加班晚上六點到九點，換補休")["number"]
        self.expect("overtime requests", number, errand.person, datetime(2026, 12, errand.day, 18), 180, 0)
        self.expect("approver's notices", number, "to_approve_overtime")

    def booking(self, errand: Errand, chance: random.Random) -> None:
        day, changes = f"2027/2/{errand.day + 11}", chance.randrange(3)
        steps = {
            "meeting_booked": f"{day} 10:00訂R{errand.number:03}，跟{MANAGER.name}討論改版",
            "meeting_moved": f"把{day} 10:00的會議改到11:00",
            "meeting_cancelled": f"取消{day} 11:00的會議",
        }
        for kind, text in list(steps.items())[: changes + 1]:
            meeting = self.confirm(errand, text)["number"]
            self.expect("invitations", kind)
        self.expect("bookings", meeting, f"R{errand.number}", 11 if changes else 10, changes, changes == 2)

    def reminder(self, errand: Errand, _chance: random.Random) -> None:
        self.say(errand, f"一分鐘後提醒我交報告{errand.day}", "info")
        self.expect("reminders sent", errand.person, f"交報告{errand.day}")

    def meeting(self, errand: Errand, chance: random.Random) -> None:
        file = RECORDING if chance.random() < 0.4 else TRANSCRIPT
        reply = self.say(errand, "摘要", "minutes", "progress", file=file)
        # A person who sends the same recording again gets the same minutes.
        if (key := (reply.get("work") or reply["data"])["id"]) not in self.minutes:
            self.expect("minutes", key)
        self.minutes[key] = file

    def document(self, errand: Errand, _chance: random.Random) -> None:
        name = uuid4().hex.translate(str.maketrans("0123456789", "ghijklmnop"))
        self.post(MANAGER.id, "/documents", files={"files": (f"{name}.md", handbook(name).encode())})
        self.expect("documents with their vectors", name, CLAUSES, CLAUSES)

    def expect(self, *fact: object) -> None:
        with self._counting:
            self.acknowledged[fact] += 1

    def confirm(self, errand: Errand, text: str) -> dict[str, Any]:
        self.say(errand, text, "preview")
        return self.say(errand, "確認", "submitted")["data"]

    def say(self, errand: Errand, text: str, *kinds: str, file: Path | None = None) -> dict[str, Any]:
        message = {"text": text, "id": uuid4().hex, "conversation": f"day {errand.day}"}
        form = file and {"data": {"message": json.dumps(message)}, "files": {"files": (file.name, file.read_bytes())}}
        reply = self.post(errand.person, "/messages", **form or {"json": message})
        assert reply["kind"] in kinds, f"{text} got {reply}"
        return reply

    def post(self, person: str, path: str, **body: Any) -> dict[str, Any]:
        while True:
            try:
                response = self.http.post(path, headers={"authorization": f"Bearer {self.tokens[person]}"}, **body)
                break
            except httpx2.TransportError as error:
                self.cut_off += not isinstance(error, httpx2.ConnectError)
                time.sleep(0.1)
        assert response.is_success, f"{path} got {response.text}"
        self.replies += 1
        return response.json()


def stored_facts(assistant: Assistant) -> Counter[Fact]:
    with assistant.database.read() as connection:
        found = [*_leave(connection), *_notices(connection), *_documents(connection)]
        for row in connection.execute(sa.select(meetings, bookings.c.sequence).outerjoin(bookings)):
            hour = row.starts_at.astimezone(assistant.offices.main.zone).hour
            found.append(("bookings", row.id, row.room_id, hour, row.sequence, row.cancelled))
        ready = connection.scalars(sa.select(minutes.c.id).where(minutes.c.status == "ready"))
        return Counter([*found, *(("minutes", key) for key in ready)])


def uneven_transcripts(assistant: Assistant, workload: Workload) -> int:
    """The same file must always give as many lines."""
    query = sa.select(minutes_lines.c.minutes_id, sa.func.count()).group_by(minutes_lines.c.minutes_id)
    with assistant.database.read() as connection:
        lengths = {(workload.minutes.get(key), length) for key, length in connection.execute(query)}
    return len(lengths) - len({file for file, _ in lengths})


def _leave(connection: sa.Connection) -> list[Fact]:
    charged = sa.select(sa.func.sum(leave_ledger.c.minutes)).where(leave_ledger.c.request_id == leave_requests.c.id)
    found: list[Fact] = []
    for row in connection.execute(sa.select(leave_requests, charged.scalar_subquery().label("charged"))):
        kind, number = "leave requests" if row.type == "annual" else "overtime requests", f"LV{row.id:06}"
        found.append((kind, number, row.employee_id, row.starts, row.minutes, row.charged or 0))
        found += [("changes of leave", number)] * (row.step - 1)
    return found


def _notices(connection: sa.Connection) -> list[Fact]:
    found: list[Fact] = []
    for person, content in connection.execute(sa.select(notices.c.person_id, notices.c.content)):
        notice = json.loads(content)
        if notice["kind"].startswith("to_approve"):
            found.append(("approver's notices", notice["words"]["number"], notice["kind"]))
        elif notice["kind"].startswith("meeting_") and person == MANAGER.id:
            found.append(("invitations", notice["kind"]))
        elif notice["kind"] == "reminder":
            found.append(("reminders sent", person, notice["words"]["text"]))
    return found


def _documents(connection: sa.Connection) -> list[Fact]:
    counts = sa.select(documents.c.name, sa.func.count(passages.c.id), sa.func.count(passage_vectors.c.id))
    query = counts.select_from(documents.outerjoin(passages).outerjoin(passage_vectors))
    rows = connection.execute(query.where(documents.c.kind != "minutes").group_by(documents.c.id, documents.c.name))
    return [("documents with their vectors", *row) for row in rows]
