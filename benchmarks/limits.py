"""Passes each stated limit of a `mishu serve` whose memory is capped, and times the refusal.

python benchmarks/limits.py (Linux). Every limit has its default but the request rate, which is lowered so that a slow
machine can reach it. The first refusal of a kind includes loading the library that reads it.
"""

import io
import os
import resource
import sys
import tempfile
import time
import wave
import zipfile
from collections.abc import Callable, Iterator
from contextlib import closing
from datetime import UTC, date, datetime
from functools import partial
from http.client import HTTPConnection
from pathlib import Path

import httpx2
from load import cpu_seconds, serving, wait_until_idle
from PIL import Image
from workload import handbook

from mishu.assistant import needed_encoders, open_assistant
from mishu.clock import real_time
from mishu.company.directory import save_people
from mishu.company.people import Person
from mishu.company.role_holders import save_roles
from mishu.company.roles import SYSTEM
from mishu.db.database import insert_all
from mishu.features.accounts.tokens import TokenForm, TokenService
from mishu.features.meetings.tables import rooms
from mishu.features.reminders.skill import MOST_REMINDERS
from mishu.features.reminders.store import ReminderStore

MEGABYTE, CAP_MB, RATE = 2**20, 2048, 100
Answer = tuple[int, str]


def expanding(megabytes: int, stated_bytes: int | None = None) -> bytes:
    """An Office file whose first part is this large, whatever size its directory states."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open("[Content_Types].xml", "w") as part:
            for _ in range(megabytes):
                part.write(b" " * MEGABYTE)
        archive.infolist()[0].file_size = stated_bytes or megabytes * MEGABYTE
    return packed.getvalue()


def silence(hours: int) -> bytes:
    sound = io.BytesIO()
    with wave.open(sound, "wb") as writer:
        writer.setparams((1, 1, 100, 0, "NONE", ""))
        writer.writeframes(b"\x80" * 100 * 3600 * hours)
    return sound.getvalue()


def picture(side: int) -> bytes:
    image = io.BytesIO()
    Image.new("1", (side, side)).save(image, "PNG")
    return image.getvalue()


def post(client: httpx2.Client, path: str, **body: object) -> Answer:
    response = client.post(path, **body)
    return response.status_code, response.text


def announce(client: httpx2.Client, megabytes: int) -> Answer:
    """Sends no body, so an answer shows that none was waited for."""
    headers = {"content-type": "multipart/form-data; boundary=x", "content-length": str(megabytes * MEGABYTE)}
    with closing(HTTPConnection(client.base_url.host, client.base_url.port, timeout=60)) as connection:
        connection.request("POST", "/api/v1/messages", headers={**client.headers, **headers})
        response = connection.getresponse()
        return response.status, response.read().decode()


def cases(client: httpx2.Client) -> Iterator[tuple[str, Callable[[], Answer], int, str]]:
    """What is sent, how, and the status and words that must come back."""

    def say(text: str) -> Callable[[], Answer]:
        return partial(post, client, "/messages", json={"text": text})

    def upload(path: str, name: str, content: bytes, copies: int = 1) -> Callable[[], Answer]:
        return partial(post, client, path, files=[("files", (name, content))] * copies)

    table, roster = "/imports?kind=people", b"id,date,shift\n" + b"E1,1/4,D\n" * 10**6
    yield "a message of 2,001 characters", say("假" * 2001), 200, "too_long"
    yield "a message of 50 MB", say("a" * 50 * MEGABYTE), 413, ""
    yield "a file of 50 MB", upload("/messages", "note.pdf", bytes(50 * MEGABYTE)), 413, "10 MB"
    yield "11 files", upload("/messages", "note.txt", b"note", copies=11), 400, "10"
    yield "an upload of 5 GB", partial(announce, client, 5000), 413, ""
    yield "a recording of 7 hours", upload("/minutes", "talk.wav", silence(7)), 422, "6 h"
    yield "a table of 1,000,000 rows", upload(table, "people.csv", b"id,name\n" + b"E1,Ann\n" * 10**6), 422, "100,000"
    yield "a roster of 1,000,000 rows", upload("/imports?kind=shifts", "shifts.csv", roster), 422, "100,000"
    yield "a picture of 144 megapixels", upload("/documents", "scan.png", picture(12_000)), 422, "80 megapixels"
    yield "a booking of three years", say("2027/2/1 09:00到2030/2/1 10:00訂阿里山"), 200, "14 天"
    yield "50 leave requests at once", say("2027/1/11到2027/12/31每週二請事假"), 200, "20 張"
    yield "overtime of three days", say("2026/12/15 06:00到2026/12/17 23:00加班，換補休"), 200, '"kind":"ask"'
    for text, kind in ("2027/1/4請特休", "preview"), ("確認", "submitted"):
        assert f'"kind":"{kind}"' in say(text)()[1]
    yield "a change of leave to two years", say("把剛剛的假改成請到2028/12/29"), 200, '"kind":"ask"'
    yield f"a reminder past {MOST_REMINDERS}", say("明天九點提醒我交報告"), 200, "too_many"
    offices = (
        (table, "people.xlsx"),
        ("/documents", "rules.docx"),
        ("/documents", "slides.pptx"),
        ("/minutes", "talk.docx"),
    )
    for kind, archive in ("stated", expanding(1000)), ("understated", expanding(1000, stated_bytes=1000)):
        for path, name in offices:
            words = "" if kind == "understated" or path == "/minutes" else "unpacks"
            yield f"{name} of 1 GB, {kind}", upload(path, name, archive), 422, words
    yield "an ordinary message after those", say("annual leave on Jan 6"), 200, '"skill":"leave"'
    yield "a document to index after those", upload("/documents", "rules.md", handbook("rules", 2000).encode()), 200, ""
    yield "a question while it is indexed", say("rules的第7項補助是多少？"), 200, '"skill":"knowledge"'
    for _ in range(2 * RATE):
        if client.get("/me").status_code == 429:
            break
    yield f"a request past {RATE} a minute", say("hello"), 429, "too_many_requests"


def administrator(home: Path) -> str:
    with open_assistant(home) as assistant:
        with assistant.database.write() as connection:
            save_people(connection, [Person("E1", "Ann", hired=date(2005, 3, 1), deputy="E2"), Person("E2", "Bob")])
            insert_all(connection, rooms, [{"id": "R1", "name": "阿里山", "name_key": "阿里山"}])
            save_roles(connection, "E1", ["administrator"])
        for number in range(MOST_REMINDERS):
            ReminderStore(assistant.database).add("E1", str(number), datetime(2030, 1, 1, tzinfo=UTC))
        for encoder in needed_encoders():
            assistant.encoders.fetch(encoder)
        return TokenService(assistant.database, real_time).create(SYSTEM, "E1", TokenForm()).token


def peak_mb(process: int) -> int:
    return int(Path(f"/proc/{process}/status").read_text().partition("VmHWM:")[2].split()[0]) // 1024


def main() -> None:
    for name in [name for name in os.environ if name.upper().startswith("MISHU_")]:
        del os.environ[name]
    os.environ |= {"MISHU_REQUESTS_A_MINUTE": str(RATE)}
    missed = 0
    with tempfile.TemporaryDirectory() as folder:
        headers = {"authorization": f"Bearer {administrator(Path(folder))}", "accept-language": "en"}
        with (
            serving(Path(folder), workers=1) as (server, port),
            httpx2.Client(base_url=f"http://127.0.0.1:{port}/api/v1", headers=headers, trust_env=False) as client,
        ):
            client.timeout = httpx2.Timeout(120)
            server.rlimit(resource.RLIMIT_DATA, (CAP_MB * MEGABYTE,) * 2)
            wait_until_idle(server)
            print(f"Data capped at {CAP_MB} MB; {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
            print(f"{'':36}{'status':>7}{'ms':>7}{'CPU ms':>8}{'peak MB':>9}")
            for label, send, wanted, words in cases(client):
                started, spent = time.perf_counter(), cpu_seconds(server)
                status, text = send()
                took, spent, peak = time.perf_counter() - started, cpu_seconds(server) - spent, peak_mb(server.pid)
                # Running out of memory can pass for a refusal, so the peak must stay well under the cap.
                is_right = status == wanted and words in text and peak < CAP_MB / 2
                missed += not is_right
                fault = "" if is_right else f"  WRONG: {text[:200]}"
                print(f"{label:36}{status:7}{took * 1000:7.0f}{spent * 1000:8.0f}{peak:9}{fault}", flush=True)
    sys.exit(bool(missed))


if __name__ == "__main__":
    main()
