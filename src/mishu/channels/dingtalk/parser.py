"""Reads what DingTalk pushes: a message to the robot, or the press of a card's button."""

from typing import Any

from pydantic import AliasPath, BaseModel, ConfigDict, Field, Json
from pydantic.alias_generators import to_camel

from mishu.channels.dingtalk.api import CARD_TOPIC, MESSAGE_TOPIC
from mishu.channels.messaging.events import Attachment, Incoming, Place, Post, moment

_GROUP = "2"


class _Callback(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, coerce_numbers_to_str=True)

    msg_id: str
    create_at: int


class DingTalkMessage(_Callback):
    conversation_id: str
    conversation_type: str
    sender_id: str
    sender_nick: str = ""
    sender_staff_id: str | None = None
    sender_corp_id: str | None = None
    chatbot_corp_id: str | None = None
    session_webhook: str | None = None
    msgtype: str
    text: str = Field(validation_alias=AliasPath("text", "content"), default="")
    content: dict[str, Any] = {}

    @property
    def account(self) -> str:
        """The sender's id. A staff id is unique only within a company, so an outsider's could be a colleague's."""
        is_colleague = self.sender_corp_id == self.chatbot_corp_id
        return (self.sender_staff_id if is_colleague else None) or self.sender_id

    @property
    def group(self) -> str | None:
        return self.conversation_id if self.conversation_type == _GROUP else None

    @property
    def inbox_address(self) -> tuple[str, str, int]:
        return self.msg_id, self.group or self.account, self.create_at

    def read(self) -> Incoming | None:
        heard = self.content.get("recognition") or ""
        pieces = self.content.get("richText", [])
        text = (self.text or heard or "".join(piece.get("text", "") for piece in pieces)).strip()
        files = [Attachment.unnamed(one["downloadCode"], "photo") for one in pieces if "downloadCode" in one]
        files += [] if heard else self._files()
        if not (text or files or self.msgtype == "text"):
            return None
        account, group = self.account, self.group
        return Incoming(
            kind="said",
            place=Place(chat=group, account=account, is_group=bool(group), reply_token=self.session_webhook),
            post=Post(
                id=self.msg_id, account=account, author=self.sender_nick, text=text, at=moment(self.create_at / 1000)
            ),
            # A robot is sent only the group messages that mention it.
            addressed=True,
            files=files,
            is_transcribed=bool(heard),
        )

    def _files(self) -> list[Attachment]:
        if not (code := self.content.get("downloadCode")):
            return []
        match self.msgtype:
            case "picture":
                return [Attachment.unnamed(code, "photo")]
            case "audio":
                return [Attachment.unnamed(code, "voice", ".ogg", float(self.content.get("duration", 0)) / 1000)]
            case "video":
                return [Attachment.unnamed(code, "video", ".mp4")]
        return [Attachment(reference=code, name=self.content.get("fileName", ""))]


class _CardContent(BaseModel):
    button: str = Field(validation_alias=AliasPath("cardPrivateData", "actionIds", 0))


class DingTalkPress(_Callback):
    user_id: str
    content: Json[_CardContent]

    @property
    def group(self) -> str | None:
        return self.content.button.partition("@")[2] or None

    @property
    def inbox_address(self) -> tuple[str, str, int]:
        return f"press:{self.msg_id}", self.group or self.user_id, self.create_at

    def read(self) -> Incoming:
        reference, at = self.content.button.partition("@")[0], moment(self.create_at / 1000)
        place = Place(chat=self.group, account=self.user_id, is_group=bool(self.group))
        return Incoming(
            kind="pressed", place=place, post=Post(id=self.msg_id, account=self.user_id, text=reference, at=at)
        )


def button_id(reference: str, place: Place) -> str:
    """Return an id for a button, from which its press can tell the group."""
    return f"{reference}@{place.chat}" if place.is_group else reference


KINDS: dict[str, type[DingTalkMessage | DingTalkPress]] = {MESSAGE_TOPIC: DingTalkMessage, CARD_TOPIC: DingTalkPress}
