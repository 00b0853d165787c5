"""Reads LINE's webhook events."""

from collections.abc import Callable

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from mishu.channels.messaging.commands import read_command
from mishu.channels.messaging.events import Attachment, Incoming, Place, Post, moment


class _LineModel(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel)


class _LineSource(_LineModel):
    type: str
    user_id: str = ""
    group_id: str | None = None
    room_id: str | None = None

    @property
    def group(self) -> str | None:
        return self.group_id or self.room_id


class _Mentionee(_LineModel):
    index: int
    length: int
    is_self: bool = False


class _LineMentions(_LineModel):
    mentionees: list[_Mentionee] = []


class _LineMessage(_LineModel):
    id: str
    type: str
    text: str = ""
    mention: _LineMentions | None = None
    quote_token: str | None = None
    quoted_message_id: str | None = None
    file_name: str = ""
    file_size: int = 0
    duration: float = 0

    @property
    def calls(self) -> list[_Mentionee]:
        return [one for one in self.mention.mentionees if one.is_self] if self.mention else []

    @property
    def words(self) -> str:
        """The text without the mentions of the bot, whose offsets count UTF-16 units."""
        units = self.text.encode("utf-16-le") if self.type == "text" else b""
        for call in sorted(self.calls, key=lambda one: -one.index):
            units = units[: 2 * call.index] + units[2 * (call.index + call.length) :]
        return units.decode("utf-16-le", errors="ignore").strip()

    @property
    def files(self) -> list[Attachment]:
        match self.type:
            case "image":
                return [Attachment.unnamed(self.id, "photo")]
            case "audio":
                return [Attachment.unnamed(self.id, "voice", ".m4a", self.duration / 1000)]
            case "video":
                return [Attachment.unnamed(self.id, "video", ".mp4")]
            case "file":
                return [Attachment(reference=self.id, name=self.file_name, size=self.file_size)]
        return []


class _Postback(_LineModel):
    data: str


class _Unsent(_LineModel):
    message_id: str


class LineEvent(_LineModel):
    type: str
    webhook_event_id: str
    timestamp: int = Field(ge=0, lt=2**63)
    source: _LineSource
    mode: str = "active"
    """`standby` while another program has taken the chat over."""
    reply_token: str | None = None
    message: _LineMessage | None = None
    postback: _Postback | None = None
    unsend: _Unsent | None = None

    def read(self, name_at: Callable[[str], str]) -> Incoming | None:
        """Translate the event. `name_at` gives the name in the profile at a path of the API."""
        source, account, message = self.source, self.source.user_id, self.message
        place = Place(chat=source.group, account=account, is_group=bool(source.group), reply_token=self.reply_token)
        author = name_at(f"/v2/bot/{source.type}/{source.group}/member/{account}") if source.group and account else ""
        post = Post(id=self.webhook_event_id, account=account, author=author, at=moment(self.timestamp / 1000))
        if self.unsend:
            post.id = self.unsend.message_id
            return Incoming(kind="deleted", place=place, post=post)
        if self.postback:
            post.text = self.postback.data
            return Incoming(kind="pressed", place=place, post=post)
        if self.type == "follow":
            post.text = "/start"
            return Incoming(kind="said", place=place, post=post, addressed=True)
        if not message or not (message.words or message.calls or message.files):
            return None
        post.id, post.text, post.reply_to = message.id, message.words, message.quoted_message_id
        # LINE names the message to quote by a token of its own.
        place.answering = message.quote_token
        if self.type == "messageEdited":
            post.edited = post.at
        return Incoming(
            kind="said" if self.type == "message" else "edited",
            place=place,
            post=post,
            addressed=bool(not source.group or message.calls or read_command(post.text)[0]),
            files=message.files,
        )
