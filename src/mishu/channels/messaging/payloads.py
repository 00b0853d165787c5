"""The payloads of inbox entries. They are stored, so their fields keep their names.

A payload is saved after each step, so that a restart repeats at most one.
"""

import sqlalchemy as sa
from pydantic import BaseModel

from mishu.assistant import Assistant
from mishu.channels.messaging.accounts import LastSent
from mishu.channels.messaging.events import OutgoingMessage, Place
from mishu.channels.messaging.inbox import Inbox, has_had
from mishu.channels.messaging.platform import Payload
from mishu.language.locale import Locale


class DirectNotice(BaseModel):
    """A notice or summary for a person's direct chat."""

    person: str
    title: str
    lines: list[str]
    choices: list[str] = []


class Watch(BaseModel):
    """Background work whose progress and result are to be shown in a chat."""

    work: str
    reply_id: str
    person: str
    conversation: str
    place: Place
    language: Locale
    text: str
    """The text of the reply that announced it. The progress is shown below that."""
    message_id: str | None = None
    progress: str = ""


class PendingReply(BaseModel):
    """A reply that has been laid out as messages, and is being sent."""

    parts: list[OutgoingMessage] = []
    """The messages that are yet to be sent."""
    account: str = ""
    shown: LastSent | None = None
    """What the person's direct chat shows once the parts are sent."""
    is_notice: bool = False
    """A yes after a notice may only acknowledge it, so it no longer confirms the reply before."""
    afterwards: OutgoingMessage | None = None
    """The message for the group, once the direct chat has the answer."""
    otherwise: OutgoingMessage | None = None
    """The message for the group, if the direct chat refuses the answer."""
    over_quota: OutgoingMessage | None = None
    """The message for the group, if the platform's quota leaves no room for the answer."""
    watch: Watch | None = None


class InboxPayload(BaseModel):
    """An event, a notice (`letter`) or a watch. Each becomes an `answer`, which is then sent."""

    event: Payload | None = None
    letter: DirectNotice | None = None
    watch: Watch | None = None
    answer: PendingReply | None = None
    is_patient: bool = False
    """True for a notice: nobody is waiting for it, so it is retried for longer."""


def queue_notice(inbox: Inbox, platform: str, key: str, notice: DirectNotice) -> None:
    """Queue a notice for a person's direct chat. A repeat of its key is dropped."""
    job = InboxPayload(letter=notice, is_patient=True)
    inbox.add(platform, f"letter:{notice.person}:{key}", f"{platform}:letters:{notice.person}", job.model_dump_json())


def missed_flag(account: str) -> str:
    """Name the inbox flag which says that the platform's quota kept a message from this account."""
    return f"missed:{account}"


def work_lane(work_id: str) -> str:
    return f"work:{work_id}"


def work_is_watched(_assistant: Assistant, connection: sa.Connection, work_id: str) -> bool:
    return has_had(connection, work_lane(work_id))
