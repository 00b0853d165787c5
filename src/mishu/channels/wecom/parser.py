"""Reads the smart robot's callbacks: a message, or the press of a card's button."""

import re
from time import time

from pydantic import AliasChoices, AliasPath, BaseModel, Field

from mishu.channels.messaging.events import Attachment, Incoming, Place, Post, moment

_MENTION = re.compile(r"(?<![A-Za-z0-9._])@\S+\s?")


class EncryptedFile(BaseModel):
    url: str
    aeskey: str = ""


class _Content(BaseModel):
    text: str = Field(validation_alias=AliasPath("text", "content"), default="")
    image: EncryptedFile | None = None
    file: EncryptedFile | None = None
    video: EncryptedFile | None = None

    @property
    def files(self) -> list[Attachment]:
        if self.image:
            return [Attachment.unnamed(self.image.model_dump_json(), "photo")]
        if self.video:
            return [Attachment.unnamed(self.video.model_dump_json(), "video", ".mp4")]
        return [Attachment(reference=self.file.model_dump_json(), name="")] if self.file else []


class WeComCallback(_Content):
    msgid: str
    msgtype: str
    account: str = Field(validation_alias=AliasPath("from", "userid"))
    chatid: str | None = None
    chattype: str | None = None
    create_time: int = 0
    heard: str = Field(validation_alias=AliasPath("voice", "content"), default="")
    mixed: list[_Content] = Field(validation_alias=AliasPath("mixed", "msg_item"), default=[])
    # WeCom's SDK declares the first form, and its own plug-in reads the second.
    button: str | None = Field(
        validation_alias=AliasChoices(
            AliasPath("event", "event_key"), AliasPath("event", "template_card_event", "event_key")
        ),
        default=None,
    )

    @property
    def group(self) -> str | None:
        return None if self.chattype == "single" else self.chatid or None

    @property
    def inbox_address(self) -> tuple[str, str, int]:
        return self.msgid, self.group or self.account, self.create_time or int(time())

    def read(self, request_id: str) -> Incoming | None:
        place = Place(chat=self.group, account=self.account, is_group=bool(self.group))
        post = Post(id=self.msgid, account=self.account, author=self.account, at=moment(self.create_time))
        if self.button:
            post.text = self.button
            return Incoming(kind="pressed", place=place, post=post)
        pieces, is_voice = [self, *self.mixed], self.msgtype == "voice"
        text = "\n".join(piece.text for piece in pieces if piece.text) or self.heard
        files = [file for piece in pieces for file in piece.files]
        if not (text or files or is_voice):
            return None
        # Only a message can be replied to. An event's request id is refused.
        place.reply_token = request_id
        post.text = (_without_robot(text) if self.group else text).strip()
        # A robot is sent only the group messages that mention it.
        return Incoming(kind="said", place=place, post=post, addressed=True, files=files, is_transcribed=is_voice)


def _without_robot(text: str) -> str:
    """Remove the robot's name. Nothing marks it, so it is the mention that says Mishu, or else the first."""
    mentions = list(_MENTION.finditer(text))
    if not mentions:
        return text
    own = next((mention for mention in mentions if "mishu" in mention[0].lower()), mentions[0])
    return text[: own.start()] + text[own.end() :]
