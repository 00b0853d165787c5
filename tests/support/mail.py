"""A mail server on loopback that keeps what it is sent."""

import socket
from contextlib import contextmanager
from email import message_from_bytes, policy

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult


class Mailbox:
    def __init__(self):
        self.mails, self.answer = [], "250 OK"
        self.token = None

    async def auth_XOAUTH2(self, server, _arguments):  # noqa: N802
        if await server.challenge_auth("") == f"user=mishu@example.com\1auth=Bearer {self.token}\1\1".encode():
            return AuthResult(success=True)
        await server.challenge_auth('{"status": "401"}')
        return AuthResult(success=False, handled=False)

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if self.answer == "250 OK":
            self.mails.append((envelope.rcpt_tos, message_from_bytes(envelope.content, policy=policy.default)))
        return self.answer


@contextmanager
def receiving_mail(**options):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    mailbox = Mailbox()
    server = Controller(mailbox, hostname="127.0.0.1", port=port, ready_timeout=30, **options)
    server.start()
    mailbox.settings = {"host": "127.0.0.1", "port": port, "security": "none", "sender": "Mishu <mishu@example.com>"}
    try:
        yield mailbox
    finally:
        server.stop()
