"""Reads Feishu's events: a message, its recall, or the press of a card's button."""

import re
from collections.abc import Callable
from typing import Any

from pydantic import AliasPath, BaseModel, Field, Json

from mishu.channels.messaging.events import Attachment, Incoming, Place, Post, moment
from mishu.channels.messaging.platform import Payload

Names = Callable[[str], str]

_MENTION_KEY = re.compile(r"(@_user_[0-9]+)( ?)")


def _at(*path: str, **options: Any) -> Any:
    return Field(validation_alias=AliasPath(*path), **options)


class _FeishuMention(BaseModel):
    key: str
    name: str = ""
    account: str = _at("id", "open_id", default="")


class FeishuMessage(BaseModel):
    account: str = _at("event", "sender", "sender_id", "open_id")
    sender_type: str = _at("event", "sender", "sender_type")
    id: str = _at("event", "message", "message_id")
    milliseconds: int = _at("event", "message", "create_time")
    chat: str = _at("event", "message", "chat_id")
    chat_type: str = _at("event", "message", "chat_type")
    thread: str | None = _at("event", "message", "thread_id", default=None)
    parent: str | None = _at("event", "message", "parent_id", default=None)
    kind: str = _at("event", "message", "message_type")
    content: Json[dict[str, Any]] | str = _at("event", "message", "content", union_mode="left_to_right")
    mentions: list[_FeishuMention] | None = _at("event", "message", "mentions", default=None)

    @property
    def inbox_address(self) -> tuple[str, str, int]:
        """The key, lane and position. The key is the message's id, which a repeat keeps even if its event is new."""
        return self.id, self.chat, self.milliseconds

    def read(self, bot: Callable[[], str], name_of: Names) -> Incoming | None:
        is_group = self.chat_type != "p2p"
        shown = {one.key: "" if one.account == bot() else f"@{one.name}" for one in self.mentions or []}
        words, files = self._body()
        if not (words or files):
            return None
        post = Post(
            id=self.id,
            account=self.account,
            author=(name_of(self.account) or self.account) if is_group else "",
            text=_MENTION_KEY.sub(lambda key: (name := shown.get(key[1], key[1])) and name + key[2], words).strip(),
            at=moment(self.milliseconds / 1000),
            reply_to=self.parent or None,
        )
        place = Place(
            chat=self.chat, thread=self.thread or None, account=self.account, is_group=is_group, answering=self.id
        )
        is_called = self.sender_type == "user" and (not is_group or "" in shown.values())
        return Incoming(kind="said", place=place, post=post, addressed=is_called, files=files)

    def _body(self) -> tuple[str, list[Attachment]]:
        content = self.content if isinstance(self.content, dict) else {}
        if self.kind != "post":
            return content.get("text", "") if self.kind == "text" else "", self._files(self.kind, content)
        lines = content.get("content", [])
        words = ["".join(one["user_id"] if one["tag"] == "at" else one.get("text", "") for one in row) for row in lines]
        files = [file for row in lines for one in row for file in self._files(one["tag"], one)]
        return "\n".join([content.get("title") or "", *words]).strip(), files

    def _files(self, kind: str, content: Payload) -> list[Attachment]:
        """Return the file of a message or of an element of rich text. Its reference is its path in the API."""
        if kind in ("image", "img"):
            return [Attachment.unnamed(f"{self.id}/resources/{content['image_key']}?type=image", "photo")]
        path = f"{self.id}/resources/{content.get('file_key')}?type=file"
        if kind == "audio":
            return [Attachment.unnamed(path, "voice", ".opus", content.get("duration", 0) / 1000)]
        return [Attachment(reference=path, name=content.get("file_name", ""))] if kind in ("file", "media") else []


class FeishuRecall(BaseModel):
    id: str = _at("event", "message_id")
    chat: str = _at("event", "chat_id")
    milliseconds: int = _at("event", "recall_time")

    @property
    def inbox_address(self) -> tuple[str, str, int]:
        return f"recall:{self.id}", self.chat, self.milliseconds

    def read(self, _bot: Callable[[], str], _name_of: Names) -> Incoming:
        return Incoming(kind="deleted", place=Place(chat=self.chat, is_group=True), post=Post(id=self.id, account=""))


class FeishuPress(BaseModel):
    """The event does not say what kind of chat the card is in, so its button does."""

    id: str = _at("header", "event_id")
    created: int = _at("header", "create_time")
    account: str = _at("event", "operator", "open_id")
    chat: str = _at("event", "context", "open_chat_id")
    card: str = _at("event", "context", "open_message_id")
    reference: str = _at("event", "action", "value", "reference")
    is_group: bool = _at("event", "action", "value", "is_group", default=False)
    thread: str = _at("event", "action", "value", "thread", default="")

    @property
    def inbox_address(self) -> tuple[str, str, int]:
        # This time may be in microseconds, where a message's is in milliseconds.
        return self.id, self.chat, int(str(self.created)[:13])

    def read(self, _bot: Callable[[], str], _name_of: Names) -> Incoming:
        # A direct chat's card may have been forwarded to a group, so its answer goes to the person, not to the chat.
        group = {"chat": self.chat, "thread": self.thread or None, "answering": self.card} if self.is_group else {}
        place = Place(account=self.account, is_group=self.is_group, **group)
        at = moment(self.inbox_address[2] / 1000)
        post = Post(id=self.id, account=self.account, author=self.account, text=self.reference, at=at)
        return Incoming(kind="pressed", place=place, post=post)


_KINDS: dict[str, type[FeishuMessage | FeishuRecall | FeishuPress]] = {
    "im.message.receive_v1": FeishuMessage,
    "im.message.recalled_v1": FeishuRecall,
    "card.action.trigger": FeishuPress,
}


def event_in(payload: Payload) -> FeishuMessage | FeishuRecall | FeishuPress | None:
    kind = _KINDS.get(payload.get("header", {}).get("event_type"))
    return kind.model_validate(payload) if kind else None
