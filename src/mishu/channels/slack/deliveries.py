"""What Slack delivers: an event, the press of a button, or the slash command."""

import re
from collections.abc import Callable, Collection
from time import time_ns

from pydantic import BaseModel, Field

from mishu.channels.messaging.events import Incoming, Place, Post
from mishu.channels.slack.api import Identity
from mishu.channels.slack.markup import plain_text
from mishu.channels.slack.message_fields import Stamp, moment
from mishu.channels.slack.messages import SlackFile, SlackPost, microseconds

Names = Callable[[str], str]

# A command must match whole, since a sentence may start with its name: "help me file leave", "list my meetings".
_COMMAND = re.compile(
    r"help|status|clear(?: all)?|export(?: json)?|(?:list|new)(?: \S+)?|(?:switch|delete) [0-9]+"
    r"|(?:link|rename|tag|untag)(?: .*)?",
    re.IGNORECASE,
)


class SlackEvent(SlackPost):
    channel: str
    message: SlackPost | None = None
    previous_message: SlackPost | None = None
    deleted_ts: Stamp | None = None

    @property
    def subject(self) -> SlackPost:
        """The message that the event is about. An edit or a deletion has its own timestamp, and wraps that message."""
        return self.message or self.previous_message or self

    @property
    def inbox_address(self) -> tuple[str, str, int]:
        """The event's key, lane and position in the inbox.

        One mention comes as two events, so the key is not the event's id. It holds who is mentioned, so that a
        mention added by editing is no repeat of the message as it was first sent.
        """
        said = self.subject if self._added_mentions else self
        key = ":".join([self.channel, said.ts, *sorted(said.mentioned)])
        return key, _lane(self.channel, self.subject), microseconds(self.ts)

    @property
    def _added_mentions(self) -> set[str]:
        """The accounts that an edit in a channel mentions for the first time."""
        if not (self.message and self.previous_message) or _is_direct(self.channel):
            return set()
        return self.message.mentioned - self.previous_message.mentioned

    def read(self, me: Identity, name_of: Names, in_full: Callable[[SlackFile], SlackFile]) -> Incoming | None:
        said = self.subject
        if said.is_from(me.user_id, me.bot_id):
            return None
        place = _place(self.channel, said, said.account)
        if self.deleted_ts or said.subtype == "tombstone":
            return Incoming(kind="deleted", place=place, post=Post(id=self.deleted_ts or said.ts, account=said.account))
        if not said.is_spoken:
            return None
        is_addressed = not said.is_from_a_bot and (not place.is_group or said.mentions(me.user_id))
        return Incoming(
            kind="edited" if self.message and me.user_id not in self._added_mentions else "said",
            place=place,
            post=said.as_post(self.channel, me.user_id, name_of),
            addressed=is_addressed,
            files=[in_full(file).attachment for file in said.files if is_addressed],
        )


class _Named(BaseModel):
    id: str


class _Action(BaseModel):
    value: str
    action_ts: Stamp


class SlackButtonPress(BaseModel):
    user: _Named
    channel: _Named
    message: SlackPost
    actions: list[_Action] = Field(min_length=1)

    @property
    def inbox_address(self) -> tuple[str, str, int]:
        stamp = self.actions[0].action_ts
        return f"press:{self.user.id}:{stamp}", _lane(self.channel.id, self.message), microseconds(stamp)

    def read(self, name_of: Names) -> Incoming:
        account, action = self.user.id, self.actions[0]
        at = moment(action.action_ts)
        post = Post(id=action.action_ts, account=account, author=name_of(account), text=action.value, at=at)
        return Incoming(kind="pressed", place=_place(self.channel.id, self.message, account), post=post)


class Command(BaseModel):
    """The slash command. Nobody else sees it, so it is answered in the direct chat wherever it was typed."""

    trigger_id: str
    user_id: str
    text: str = ""

    @property
    def inbox_address(self) -> tuple[str, str, int]:
        return f"command:{self.trigger_id}", self.user_id, time_ns() // 1000

    def read(self, added_commands: Collection[str], name_of: Names) -> Incoming:
        text = plain_text(self.text, {})
        is_command = bool(_COMMAND.fullmatch(text)) or text.partition(" ")[0].lower() in added_commands
        post = Post(
            id=self.trigger_id, account=self.user_id, author=name_of(self.user_id), text="/" * is_command + text
        )
        return Incoming(kind="said", place=Place(account=self.user_id), post=post, addressed=True)


KINDS: dict[str, type[SlackEvent | SlackButtonPress | Command]] = {
    "event": SlackEvent,
    "press": SlackButtonPress,
    "command": Command,
}


def _is_direct(channel: str) -> bool:
    return channel.startswith("D")


def _lane(channel: str, said: SlackPost) -> str:
    return channel if _is_direct(channel) else f"{channel}:{said.thread_ts or said.ts}"


def _place(channel: str, said: SlackPost, account: str) -> Place:
    """Return where to reply. In a channel, the reply to a message outside any thread starts a thread."""
    is_group = not _is_direct(channel)
    return Place(
        chat=channel, thread=said.thread_ts or (said.ts if is_group else None), account=account, is_group=is_group
    )
