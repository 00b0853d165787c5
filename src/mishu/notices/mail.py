"""Email, through the company's SMTP server."""

import smtplib
import ssl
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

_TIMEOUT_SECONDS = 20


@dataclass(frozen=True)
class Mail:
    settings: SmtpSettings
    public_url: str | None

    def send(self, person: Person, worded: NoticeText, key: str) -> None:
        if not person.email:
            return
        try:
            self._send_by_smtp(self._compose(Address(_one_line(person.name), addr_spec=person.email), worded, key))
        except (OSError, ValueError, MessageError) as error:
            raise DeliveryError(f"{self.settings.host}:{self.settings.chosen_port}: {error}") from error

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

    def _send_by_smtp(self, message: EmailMessage) -> None:
        settings = self.settings
        address = settings.host or "", settings.chosen_port
        context = None if settings.security == "none" else ssl.create_default_context(cafile=settings.ca_file)
        with (
            smtplib.SMTP_SSL(*address, timeout=_TIMEOUT_SECONDS, context=context)
            if settings.security == "ssl"
            else smtplib.SMTP(*address, timeout=_TIMEOUT_SECONDS)
        ) as server:
            if settings.security == "starttls":
                server.starttls(context=context)
            if settings.username:
                server.login(settings.username, settings.password.get_secret_value())
            server.send_message(message)


def _one_line(text: str) -> str:
    # The library decodes "=?…?=" in a header's value, and that could hold a line break.
    return " ".join(text.split()).replace("=?", "= ?")
