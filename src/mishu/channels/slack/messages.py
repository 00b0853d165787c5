"""Slack's messages, as they come in an event, a thread or a file."""

import re
from collections.abc import Callable, Iterable
from decimal import Decimal

from pydantic import BaseModel, ConfigDict, Field

from mishu.channels.messaging.events import Attachment, Post
from mishu.channels.slack.markup import plain_text
from mishu.channels.slack.message_fields import SlackMessage, Stamp, moment, permalink

MENTION = re.compile(r"<@(\w+)(?:\|[^<>]*)?>")


class SlackFile(BaseModel):
    id: str = ""
    name: str | None = None
    size: int = 0
    subtype: str | None = None
    duration_ms: float | None = None
    url_private_download: str = ""
    file_access: str | None = None

    @property
    def is_stub(self) -> bool:
        """Whether its details must be asked for, as those of a file in a channel shared with another company."""
        return self.file_access == "check_file_info"

    @property
    def attachment(self) -> Attachment:
        seconds = self.duration_ms / 1000 if self.subtype == "slack_audio" and self.duration_ms else None
        name = self.name or self.id
        return Attachment(reference=self.url_private_download, name=name, size=self.size, voice_seconds=seconds)


class Bot(BaseModel):
    name: str = ""


class SlackPost(SlackMessage):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    ts: Stamp
    text: str = ""
    bot_id: str | None = None
    bot_profile: Bot | None = None
    files: list[SlackFile] = Field(default=[])

    @property
    def account(self) -> str:
        return self.user or self.bot_id or ""

    @property
    def is_from_a_bot(self) -> bool:
        """Whether a bot wrote it. The subtype is not enough, since most bots' messages have none."""
        return bool(self.bot_id) or self.subtype == "bot_message" or self.user in (None, "USLACKBOT")

    def is_from(self, user_id: str, bot_id: str) -> bool:
        return self.user == user_id or self.bot_id == bot_id

    @property
    def mentioned(self) -> set[str]:
        return set(MENTION.findall(self.text))

    def mentions(self, account: str) -> bool:
        return account in self.mentioned

    def as_post(self, channel: str, bot: str, name_of: Callable[[str], str]) -> Post:
        """Convert the message to a `Post`, with the text that people saw but without the mention of the bot."""
        markup = re.sub(rf"<@{re.escape(bot)}(?:\|[^<>]*)?>[ ,:，：]*", "", self.markup)
        return Post(
            id=self.ts,
            account=self.account,
            author=self.username or (self.bot_profile and self.bot_profile.name) or name_of(self.account),
            text=plain_text(markup, {account: name_of(account) for account in MENTION.findall(markup)}),
            at=moment(self.ts),
            reply_to=self.parent,
            url=permalink(channel, self.ts, self.parent),
            edited=self.edited_at,
        )


def before(stamp: str, posts: Iterable[Post]) -> list[Post]:
    """Return the posts before a timestamp, oldest first.

    Timestamps are compared as decimals, since text or floats would misorder some.
    """
    return sorted((post for post in posts if Decimal(post.id) < Decimal(stamp)), key=lambda post: Decimal(post.id))


def microseconds(stamp: str) -> int:
    return int(Decimal(stamp).scaleb(6))
