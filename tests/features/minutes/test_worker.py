"""`mishu worker` on a real Redis. The speech model is a fake that stalls after a given stretch."""

import os
import socket
import sys
from datetime import timedelta
from functools import partial

import httpx2
import pytest
from support.paths import RECORDING

from mishu.clock import real_time
from mishu.features.minutes.components import minutes_service
from mishu.jobs.runs import JobRuns
from mishu.jobs.tables import job_runs

pytestmark = pytest.mark.broker

WORKER = """
import os, sys, time
from datetime import timedelta
import mishu.cli, mishu.assistant, mishu.features.minutes.jobs.lease
from mishu.speech.interface import Heard, TranscribedSegment

name, stretches = sys.argv[1], int(sys.argv[2])

class GatedTranscriber:
    prepare = lambda self, progress: None
    def transcribe(self, path, hints, since):
        for start in range(int(since), stretches):
            yield TranscribedSegment((Heard(f"Part {start} was heard by {name}.", start, start + 1),), start + 1)
        while stretches < 3:
            time.sleep(0.1)
            yield TranscribedSegment((), stretches)

mishu.assistant.open_transcriber = lambda *_: GatedTranscriber()
mishu.features.minutes.jobs.lease.LENGTH = timedelta(seconds=3)
sys.argv[1:] = ["worker", "--metrics-port", "0"]
mishu.cli.main()
"""


class WorkerCluster:
    def __init__(self, fleet, until):
        self.fleet, self.until = fleet, until
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url = f"redis://:hush@127.0.0.1:{self.port}/0"
        self.start_redis()
        self.server = fleet.serve(broker_url=self.url)
        self.client = fleet.client(self.server)

    def start_redis(self):
        options = {"bind": "127.0.0.1", "port": self.port, "requirepass": "hush", "dir": os.environ["MISHU_HOME"]}
        arguments = [str(word) for name, value in options.items() for word in (f"--{name}", value)]
        self.redis = self.fleet.start("redis-server", "--save", "", *arguments)
        self.until(lambda: "Ready to accept" in self.redis.first_line())

    def worker(self, name, stretches=3):
        worker = self.fleet.start(
            sys.executable, "-c", WORKER, name, str(stretches), broker_url=self.url, metrics_token="hush"
        )
        self.metrics_url = worker.first_line().split()[-1]
        assert "is ready" in worker.first_line()
        return worker

    def upload(self):
        form = {"data": {"message": '{"text": "summarize"}'}, "files": {"files": ("talk.ogg", RECORDING.read_bytes())}}
        self.id = self.client.post("/api/v1/messages", **form).json()["work"]["id"]

    def progress(self):
        return self.client.get(f"/api/v1/work/{self.id}").json()

    def listeners(self):
        self.until(lambda: self.progress()["is_over"])
        lines = self.client.say("", collects=self.id)["data"]["transcript"]
        return [line["text"].split()[-1].strip(".") for line in lines]


@pytest.fixture
def works(fleet, until):
    return WorkerCluster(fleet, until)


def test_minutes_outlive_a_stopped_worker_and_a_killed_one(works, fleet, until):
    def heard():
        return minutes_service(fleet.assistant).entry(fleet.assistant.directory.get("A103"), works.id).heard_until

    works.upload()
    assert works.progress()["label"] == "Waiting for its turn"
    assert "start `mishu worker`" in works.client.faults()["jobs"]
    assert works.client.get("/readyz").status_code == 200

    stopped = works.worker("Ann", stretches=1)
    until(lambda: heard() == 1 and not works.client.faults())
    assert stopped.stop() == 0
    assert [event for event in stopped.events() if "superuser privileges" not in event] == []

    killed = works.worker("Bob", stretches=2)
    until(lambda: works.progress()["label"].startswith("Transcribing") and heard() == 2)
    killed.kill()
    until(lambda: works.progress()["label"] == "Waiting for its turn")
    with fleet.assistant.database.write() as connection:
        connection.execute(job_runs.update().values(started_at=real_time() - timedelta(minutes=2)))
    assert "jobs" in works.client.faults()

    works.worker("Cat")
    assert works.listeners() == ["Ann", "Bob", "Cat"]
    assert httpx2.get(works.metrics_url, trust_env=False).status_code == 403
    scrape = partial(httpx2.get, works.metrics_url, headers={"authorization": "Bearer hush"}, trust_env=False)
    until(lambda: 'mishu_job_runs_total{job="make_minutes",outcome="done"} 1.0' in scrape().text)
    until(lambda: not works.client.faults())
    assert real_time() - JobRuns(fleet.assistant.database).latest_start() < timedelta(minutes=1)


def test_a_recording_is_accepted_while_redis_is_down_and_finished_when_it_is_back(works, until):
    worker = works.worker("Ann")
    works.redis.end()
    works.upload()
    until(lambda: any("The broker does not answer" in event for event in works.server.events()))
    assert works.client.say("annual leave on Jan 6")["kind"] == "preview"
    works.start_redis()
    assert works.listeners() == ["Ann"] * 3
    assert "hush" not in "".join(worker.lines + works.server.lines)
