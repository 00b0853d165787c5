"""TLS, STARTTLS and both ways of signing in, against a real SMTP server."""

import ssl
from urllib.parse import parse_qs

import pytest
import trustme
from aiosmtpd.smtp import AuthResult
from support.mail import receiving_mail

from mishu.company.people import Person
from mishu.doctor.check import Installation
from mishu.doctor.services import email
from mishu.errors import MishuError
from mishu.notices.mail import Mail
from mishu.notices.settings import SmtpSettings
from mishu.notices.wording import NoticeText
from mishu.settings import Settings


@pytest.fixture(params=["starttls", "ssl"])
def mailbox(request, tmp_path):
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(ca_file := tmp_path / "ca.pem")

    def by_password(_server, _session, _envelope, _mechanism, given):
        return AuthResult(success=given.password == b"right", handled=False)

    tls = {"tls_context": context, "require_starttls": True, "auth_required": True}
    if request.param == "ssl":
        tls = {"ssl_context": context, "auth_require_tls": False}
    with receiving_mail(authenticator=by_password, **tls) as mailbox:
        mailbox.settings |= {"security": request.param, "ca_file": ca_file, "username": "mishu@example.com"}
        yield mailbox


def send(settings):
    Mail(SmtpSettings(**settings), None).send(
        Person("P1", "葉美惠", email="yeh@example.com"), NoticeText("好", [], "/"), "1"
    )


def doctor(settings):
    try:
        return [each.text for each in email(Installation(None, lambda: Settings(smtp=settings)))][-1]
    except MishuError as error:
        return str(error)


def test_a_password_is_sent_only_to_a_trusted_server(mailbox):
    settings = mailbox.settings | {"password": "right"}
    send(settings)
    assert doctor(settings) == "127.0.0.1 answers, and signs mishu@example.com in"
    assert "set smtp.ca_file" in doctor(settings | {"ca_file": None})
    assert "smtp.password" in doctor(settings | {"password": "wrong"})
    assert [to for to, _ in mailbox.mails] == [["yeh@example.com"]]


def test_a_token_is_fetched_once_and_again_when_it_is_refused(mailbox, fake):
    oauth = {"token_url": f"{fake.url}/token", "client_id": "app", "client_secret": "s+cret", "scope": "mail/.default"}
    settings = mailbox.settings | {"oauth": oauth}
    fake.answers["/token"] = (401, {"error": "invalid_client", "error_description": "s+cret has expired"}, {})
    assert "HTTP 401 invalid_client … has expired" in doctor(settings)

    fake.received.clear()
    fake.answers["/token"] = lambda _: {"access_token": f"t{len(fake.received)}", "expires_in": 3599}
    mailbox.token = "t1"
    send(settings)
    send(settings)
    (asked,) = fake.received
    form = {name: value for name, (value,) in parse_qs(asked.body.decode()).items()}
    assert form | {"token_url": oauth["token_url"]} == oauth | {"grant_type": "client_credentials"}

    mailbox.token = "t2"
    assert "may send from the mailbox" in doctor(settings)
    send(settings)
    assert len(mailbox.mails) == 3
    with pytest.raises(ValueError, match="security"):
        SmtpSettings(**settings | {"security": "none"})
