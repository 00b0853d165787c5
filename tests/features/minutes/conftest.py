import pytest
from support.dialogue import company
from support.encoders import real_encoders, with_encoders
from support.minutes import TALK, trip_findings
from support.paths import RECORDING, TRANSCRIPT
from support.processes import fleet, until
from support.web import admin, open_site, site

from mishu.features.minutes.components import minutes_service
from mishu.features.minutes.jobs.running import Runner


@pytest.fixture
def people(company):
    return {person.id: person for person in company.assistant.directory.everyone()}


@pytest.fixture
def transcript():
    return TRANSCRIPT


@pytest.fixture
def recording():
    return RECORDING


@pytest.fixture
def made(company, transcript):
    """The id of minutes that A4 has uploaded."""
    return company.chat("A4")("摘要", attachments=[transcript]).data["id"]


@pytest.fixture
def service(company):
    return minutes_service(company.assistant)


@pytest.fixture
def found(monkeypatch):
    """The findings that every transcript gives, until a test changes them."""
    findings = trip_findings()
    monkeypatch.setattr(Runner, "_findings", lambda *_: findings.model_copy(deep=True))
    return findings


@pytest.fixture
def trip(company, found, tmp_path):
    """The reply to A4's upload of the meeting about the trip."""
    (path := tmp_path / "talk.txt").write_text(TALK, "utf-8")
    return company.chat("A4")("摘要", attachments=[path])
