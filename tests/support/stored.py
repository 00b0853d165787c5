"""The small company as a data folder and as a backup, and a check that all of it is there."""

import shutil
from datetime import date, datetime

import pytest

from mishu.assistant import open_assistant
from mishu.cli.backup.saving import back_up
from mishu.features.leave.components import built_in_hr, rulebook
from mishu.features.minutes.components import minutes_service
from support import small_company
from support.services import open_services


@pytest.fixture
def small():
    return small_company


@pytest.fixture(scope="session")
def _made(tmp_path_factory):
    home = tmp_path_factory.mktemp("company")
    small_company.make_company(home)
    return home


@pytest.fixture
def original(_made, tmp_path):
    """The small company's data folder, on SQLite."""
    return shutil.copytree(_made, tmp_path / "original")


@pytest.fixture
def saved(original, tmp_path):
    back_up(original, tmp_path / "saved.zip", pytest.fail)
    return tmp_path / "saved.zip"


@pytest.fixture
def find_everything():
    """Uses all that the small company has. Kept copies from earlier releases must pass too."""

    def find(home):
        with open_assistant(home, clock=lambda: small_company.NOW) as assistant:
            people = {person.id: person for person in assistant.directory.everyone()}
            assert [person.name for person in people.values()] == ["周雅婷", "許文傑", "鄭佳玲"]
            assert assistant.engine.name("zh-Hant") == "小雲"
            assert "birthday" in rulebook(assistant).of(assistant.offices.main).types
            tokens = open_services(assistant).tokens
            assert tokens.holder("token", (home / "token.txt").read_text()) == "E1"
            _find_leave(assistant)
            _find_knowledge(assistant)
            _find_minutes(minutes_service(assistant), people)

    return find


def _find_leave(assistant):
    (request,) = [each for each in built_in_hr(assistant).requests("E1") if each.number == "LV000001"]
    assert (request.application.start, request.application.reason) == (datetime(2026, 12, 22, 8, 30), "感冒")
    note, path = assistant.files.locate(request.application.files[0].id, "E1")
    assert (note.name, path.read_bytes()) == ("診斷證明.pdf", small_company.NOTE)
    assert len(built_in_hr(assistant).waiting("E3", small_company.NOW)) == len(built_in_hr(assistant).requests("E1"))
    assert [exchange.text for exchange in assistant.engine.history("E1", "default")][-1] == "確認"
    assert small_company.say(assistant, "E1", "確認", id="first yes").data["number"] == request.number

    assert small_company.say(assistant, "E2", "繼續請假").data["start"] == "2026-12-30T13:30"
    submitted = small_company.say(assistant, "E2", "確認")
    assert submitted.kind == "submitted"
    assert submitted.data["number"] > request.number


def _find_knowledge(assistant):
    (meeting,) = small_company.say(assistant, "E1", "查詢這週魚缸的會議").data["meetings"]
    assert (meeting["title"], meeting["start"][:16]) == ("年度預算 🎯", "2026-12-23T10:00")
    assert "2,800" in small_company.say(assistant, "E2", "國內出差的住宿費上限是多少？").text
    question = "財務部的年終獎金是幾個月？"
    assert "三個月" in small_company.say(assistant, "E3", question, conversation="bonus").text
    assert "三個月" not in small_company.say(assistant, "E1", question, conversation="bonus").text


def _find_minutes(minutes, people):
    (entry,) = minutes.listed(people["E1"])
    made = minutes.get(people["E1"], entry.id)
    assert len(made.lines) == 2
    assert [(action.owner, action.due) for action in made.findings.actions] == [("許文傑", date(2027, 1, 1))]
    (held,) = [
        entry
        for entry in minutes.runner.store.abandoned(datetime.fromisoformat("2099-01-01T00:00Z"))
        if entry.owner == "E3"
    ]
    assert minutes.audio(people["E3"], held.id).read_bytes().startswith(b"RIFF")
