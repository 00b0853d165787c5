"""Feeds from a fake web server, and CalDAV from a real Radicale."""

import subprocess
import sys
from datetime import timedelta

import httpx2
import pytest

from mishu.features.meetings.components import open_calendars

RADICALE = """
import sys
from wsgiref.simple_server import make_server
from radicale import Application, config
settings = config.load()
auth = {"type": "htpasswd", "htpasswd_filename": sys.argv[1] + "/users", "htpasswd_encryption": "plain", "delay": "0"}
settings.update({"auth": auth, "storage": {"filesystem_folder": sys.argv[1]}}, "test")
server = make_server("127.0.0.1", 0, Application(settings))
print(server.server_port, flush=True)
server.serve_forever()
"""


def event(uid, title, *lines, start="20261216T100000", zone="Asia/Taipei"):
    times = [f"DTSTART;TZID={zone}:{start}", "DURATION:PT1H"] if start else []
    return ["BEGIN:VEVENT", f"UID:{uid}", "DTSTAMP:20261201T000000Z", f"SUMMARY:{title}", *times, *lines, "END:VEVENT"]


def calendar(*events):
    lines = ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:test", *(line for each in events for line in each)]
    return "\r\n".join([*lines, "END:VCALENDAR", ""]).encode()


@pytest.fixture(scope="module")
def radicale(tmp_path_factory):
    folder = tmp_path_factory.mktemp("radicale")
    (folder / "users").write_text("mishu:secret\n")
    with (
        (folder / "log").open("w") as log,
        subprocess.Popen([sys.executable, "-c", RADICALE, folder], stdout=subprocess.PIPE, stderr=log) as process,
    ):
        try:
            url = f"http://127.0.0.1:{int(process.stdout.readline())}"
            with httpx2.Client(base_url=url, auth=("mishu", "secret"), trust_env=False, timeout=60) as client:
                yield client
        finally:
            process.terminate()


class CalDav:
    def __init__(self, client, name):
        self.client, self.path = client, f"/mishu/{name}/"
        client.request("MKCALENDAR", self.path).raise_for_status()
        url = client.base_url.join(self.path)
        self.settings = f'[calendars.team]\nkind = "caldav"\nurl = "{url}"\nusername = "mishu"\npassword = "secret"\n'

    def put(self, uid, events):
        self.client.put(f"{self.path}{uid}.ics", content=calendar(*events)).raise_for_status()

    def delete(self, uid):
        self.client.delete(f"{self.path}{uid}.ics").raise_for_status()


class Feed:
    def __init__(self, fake, name="team"):
        self.series, self.settings = {}, f'[calendars.{name}]\nurl = "{fake.url}/{name}?key=s3cret"\n'
        self.put, self.delete = self.series.__setitem__, self.series.pop
        fake.answers[f"/{name}"] = lambda _: calendar(*(each for own in self.series.values() for each in own))


@pytest.fixture
def caldav(radicale, tmp_path):
    return CalDav(radicale, tmp_path.name)


@pytest.fixture
def feed(fake):
    return Feed(fake)


def sync(company, name="team"):
    company.now += timedelta(seconds=1)
    return open_calendars(company.assistant).sync(name, company.now)
