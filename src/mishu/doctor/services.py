"""Checks the mail server and the bucket. It sends and stores nothing."""

from collections.abc import Iterator
from smtplib import SMTPAuthenticationError
from ssl import SSLCertVerificationError

from mishu.company.files import STORAGE_FOLDERS
from mishu.doctor.check import CheckResult, Installation
from mishu.errors import MishuError
from mishu.home import open_storage
from mishu.notices.mail import Mail
from mishu.notices.outbox import DeliveryError
from mishu.notices.settings import SmtpSettings
from mishu.oauth import TokenError

_MICROSOFT = (".office365.com", ".outlook.com", ".outlook.cn")


def email(site: Installation) -> Iterator[CheckResult]:
    smtp = site.settings.smtp
    if not smtp.host:
        yield CheckResult("No server is set, so none is sent")
        return
    if smtp.username and not smtp.oauth and smtp.host.lower().endswith(_MICROSOFT):
        yield CheckResult("Microsoft 365 is turning passwords off for SMTP: set smtp.oauth", "warning")
    try:
        Mail(smtp, None).check()
    except DeliveryError as error:
        if isinstance(error.__cause__, TokenError):
            raise
        raise MishuError(f"{error}: {_remedy(smtp, error.__cause__)}") from error
    signed_in = f", and signs {smtp.username} in{' by OAuth' if smtp.oauth else ''}" if smtp.username else ""
    yield CheckResult(f"{smtp.host} answers{signed_in}")


def storage(site: Installation) -> Iterator[CheckResult]:
    settings = site.settings.storage
    if not settings.bucket:
        yield CheckResult("Files are kept in the data folder")
        return
    open_storage(site.home, settings).has(f"{min(STORAGE_FOLDERS)}/doctor")
    yield CheckResult(f"The bucket {settings.bucket} can be listed")


def _remedy(smtp: SmtpSettings, cause: BaseException | None) -> str:
    if isinstance(cause, SSLCertVerificationError):
        return "correct smtp.host, or set smtp.ca_file"
    if not isinstance(cause, SMTPAuthenticationError):
        return "check smtp.host, smtp.port and smtp.security"
    if smtp.oauth:
        return "check smtp.oauth.scope, and that the client may send from the mailbox in smtp.username"
    return "correct smtp.username and smtp.password, or set smtp.oauth"
