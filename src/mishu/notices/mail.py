"""Email, through the company's SMTP server."""

import smtplib
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from email.errors import MessageError
from email.headerregistry import Address
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import formatdate

from mishu.company.people import Person
from mishu.notices.outbox import DeliveryError
from mishu.notices.settings import SmtpSettings
from mishu.notices.wording import NoticeText
from mishu.oauth import AccessTokens, TokenError, access_tokens

_TIMEOUT_SECONDS = 20


@dataclass(frozen=True)
class Mail:
    settings: SmtpSettings
    public_url: str | None

    def send(self, person: Person, worded: NoticeText, key: str) -> None:
        if not person.email:
            return
        with self._signed_in() as server:
            recipient = Address(_one_line(person.name), addr_spec=person.email)
            server.send_message(self._compose(recipient, worded, key))

    def check(self) -> None:
        """Connect and sign in, or raise DeliveryError. It sends nothing."""
        with self._signed_in():
            pass

    def _compose(self, recipient: Address, worded: NoticeText, key: str) -> EmailMessage:
        message = EmailMessage(SMTP.clone(cte_type="7bit"))
        message["From"] = self.settings.sender
        message["To"] = recipient
        message["Subject"] = _one_line(worded.title)
        message["Date"] = formatdate(usegmt=True)
        message["Message-ID"] = f"<mishu.{key}@{message['From'].addresses[0].domain}>"
        message["Auto-Submitted"] = "auto-generated"
        link = ["", self.public_url + worded.page] if self.public_url else []
        message.set_content("\n".join([worded.title, "", *worded.lines, *link]))
        if invitation := worded.invitation:
            # Outlook shows an invitation only as an alternative to the text. Base64 keeps its line ends as they are.
            text = invitation.write(message["From"].addresses[0].addr_spec)
            message.add_alternative(text, "text", "calendar", params={"method": invitation.method, "charset": "utf-8"})
        return message

    @contextmanager
    def _signed_in(self) -> Iterator[smtplib.SMTP]:
        settings = self.settings
        address = settings.host or "", settings.chosen_port
        try:
            context = None if settings.security == "none" else ssl.create_default_context(cafile=settings.ca_file)
            with (
                smtplib.SMTP_SSL(*address, timeout=_TIMEOUT_SECONDS, context=context)
                if settings.security == "ssl"
                else smtplib.SMTP(*address, timeout=_TIMEOUT_SECONDS)
            ) as server:
                if settings.security == "starttls":
                    server.starttls(context=context)
                server.ehlo_or_helo_if_needed()
                if settings.oauth:
                    _sign_in_with_token(
                        server, settings.username or "", access_tokens(settings.oauth, settings.ca_file)
                    )
                elif settings.username:
                    server.login(settings.username, settings.password.get_secret_value())
                yield server
        except (OSError, ValueError, MessageError, TokenError) as error:
            raise DeliveryError(f"{settings.host}:{settings.chosen_port}: {error}") from error


def _sign_in_with_token(server: smtplib.SMTP, mailbox: str, tokens: AccessTokens) -> None:
    # A server explains a refusal in a second challenge, which is answered with an empty line.
    answers = iter([f"user={mailbox}\x01auth=Bearer {tokens.get(_TIMEOUT_SECONDS)}\x01\x01"])
    try:
        # A token can be too long for the line of the AUTH command, so it is sent on a line of its own.
        server.auth("XOAUTH2", lambda _challenge=None: next(answers, ""), initial_response_ok=False)
    except smtplib.SMTPAuthenticationError:
        tokens.forget()
        raise


def _one_line(text: str) -> str:
    # The library decodes "=?…?=" in a header's value, and that could hold a line break.
    return " ".join(text.split()).replace("=?", "= ?")
