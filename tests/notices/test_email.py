from datetime import timedelta

import pytest
from support.mail import receiving_mail

from mishu.features.people.service import PersonForm
from mishu.jobs.registered import send_notices
from mishu.notices.outbox import RETRY_MINUTES


@pytest.fixture
def mailbox(firm):
    with receiving_mail() as mailbox:
        firm.restart(smtp=mailbox.settings, public_url="https://mishu.example.com")
        yield mailbox


def send(firm, minutes_later=0):
    firm.now += timedelta(minutes=minutes_later)
    return send_notices(firm.assistant, firm.now)


def test_each_person_gets_one_mail_in_their_language(firm, mailbox):
    firm.file("ANN", "2026-12-16", reason="看房子")
    assert (send(firm), send(firm, 60)) == (3, 0)
    mails = {to: mail for (to,), mail in mailbox.mails}
    assert mails["boss@example.com"]["Subject"] == "安若晴的假單 LV000001 等你簽核"
    assert "https://mishu.example.com/approvals" in mails["boss@example.com"].get_content()
    assert mails["ben@example.com"]["Subject"] == "安若晴 has named you as deputy"
    assert not any("看房子" in mail.get_content() for mail in mails.values())


def test_a_refused_mail_outlives_a_restart_and_is_sent_later(firm, mailbox):
    firm.file("BEN", "2026-12-16")
    mailbox.answer = "451 Try later"
    assert send(firm) == 0
    assert "451" in firm.services.notices.delivery(firm["ADMIN"]).last_error
    mailbox.answer = "250 OK"
    firm.restart(smtp=mailbox.settings)
    assert (send(firm), send(firm, 1), len(mailbox.mails)) == (0, 2, 2)


def test_sending_is_given_up_in_the_end_and_the_notice_stays(firm, mailbox):
    firm.file("BEN", "2026-12-16")
    mailbox.answer = "550 No"
    for minutes in (0, *RETRY_MINUTES):
        send(firm, minutes)
    delivery = firm.services.notices.delivery(firm["ADMIN"])
    assert (delivery.retrying, delivery.given_up, len(firm.notices("BOSS"))) == (0, 2, 1)


def test_nothing_is_sent_in_the_clear_to_a_server_without_tls(firm, mailbox):
    firm.restart(smtp=mailbox.settings | {"security": "starttls"})
    firm.file("BEN", "2026-12-16")
    assert (send(firm), mailbox.mails) == (0, [])


def test_a_name_cannot_add_a_header(firm, mailbox):
    firm.services.people.edit(firm["HR"], "BEN", PersonForm(name="=?utf-8?q?x=0D=0ABcc:_eve@example.com?="))
    firm.file("BEN", "2026-12-16")
    send(firm)
    assert sorted(to for to, _ in mailbox.mails) == [["ben@example.com"], ["boss@example.com"]]
    assert not any(mail["Bcc"] for _, mail in mailbox.mails)
