"""What each release stored must open in every later one."""

import shutil
from importlib.metadata import version

import pytest
import sqlalchemy as sa
from support.mail import receiving_mail
from support.paths import RELEASES
from support.processes import wait_until
from support.small_company import NOW, SENT, leave_work_unfinished, say, write_all

from mishu.assistant import open_assistant
from mishu.cli.backup.restoring import restore
from mishu.features.knowledge.documents.loading import import_documents
from mishu.features.minutes.components import minutes_service, resume_minutes
from mishu.jobs.registered import send_notices
from mishu.search.tables import documents, passages

KEPT = sorted(path.name.removesuffix("-home.zip") for path in RELEASES.glob("*-home.zip"))
# The first pair holds no unfinished work.
WITH_UNFINISHED_WORK = [release for release in KEPT if release != "0.1.0"]


@pytest.fixture(params=["home", "backup"])
def unpack(request, tmp_path, database_url, monkeypatch):
    """Gives a release's data folder: as it was left, or restored from its backup."""

    def unpack(release):
        archive, home = RELEASES / f"{release}-{request.param}.zip", tmp_path / "home"
        if request.param == "home":
            shutil.unpack_archive(archive, home)
        else:
            monkeypatch.setenv("MISHU_DATABASE_URL", database_url)
            restore(home, archive, pytest.fail, send_queued=True)
        return home

    return unpack


def test_this_version_is_kept():
    assert version("mishu") in {release.partition("+")[0] for release in KEPT}


@pytest.mark.parametrize("release", KEPT)
def test_a_release_opens_with_everything_in_it(release, unpack, find_everything):
    find_everything(unpack(release))


@pytest.mark.parametrize("release", WITH_UNFINISHED_WORK)
def test_work_that_a_release_left_unfinished_goes_on(release, unpack, monkeypatch):
    finish_work(unpack(release), monkeypatch)


def test_the_next_release_can_be_kept_with_unfinished_work(original, monkeypatch):
    leave_work_unfinished(original)
    finish_work(original, monkeypatch)


def finish_work(home, monkeypatch):
    with receiving_mail() as mailbox:
        for name, value in mailbox.settings.items():
            monkeypatch.setenv(f"MISHU_SMTP__{name.upper()}", str(value))
        with open_assistant(home, clock=lambda: NOW) as assistant:
            assert (send_notices(assistant, NOW) > 0, send_notices(assistant, NOW)) == (True, 0)
            ((to, mail),) = mailbox.mails
            assert (to, mail["Subject"]) == (["carol@example.com"], "周雅婷的假單 LV000002 等你簽核")

            submitted = say(assistant, "E2", "確認")
            assert (submitted.kind, submitted.data["start"]) == ("submitted", "2026-12-30T13:30")

            draft = say(assistant, "E3", "1/7", conversation="draft")
            assert draft.kind == "preview"
            assert (draft.data["type"], draft.data["start"]) == ("personal", "2027-01-07T08:30")
            assert "銀行" in draft.data["reason"]

            minutes, owner = minutes_service(assistant), assistant.directory.get("E2")
            resume_minutes(assistant, NOW)
            (entry,) = wait_until(lambda: minutes.listed(owner))
            (action,) = minutes.get(owner, entry.id).findings.actions
            assert (action.owner, str(action.due)) == ("許文傑", "2026-12-30")


@pytest.mark.parametrize("release", KEPT)
def test_a_releases_documents_are_not_indexed_again_when_imported_again(release, unpack, tmp_path):
    def indexed():
        with assistant.database.read() as connection:
            query = sa.select(documents.c["name", "change_id", "fingerprint"], passages.c.id).join(passages)
            return sorted(connection.execute(query))

    write_all(tmp_path / "sent", {name: text for name, text in SENT.items() if name.endswith(".md")})
    with open_assistant(unpack(release), clock=lambda: NOW) as assistant:
        before = indexed()
        report = import_documents(assistant.library, [tmp_path / "sent"])
        assert [placement.outcome for placement in report.placements] == ["unchanged", "unchanged"]
        assert indexed() == before
