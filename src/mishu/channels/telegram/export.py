"""Reads Telegram Desktop's JSON export, of one chat or of an account."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, tzinfo
from functools import partial
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field

from mishu.channels.messaging.channel_history import ChannelMessage, ChatHistory, ExportedChat
from mishu.channels.messaging.exports import MAX_JSON_MB, export_importer, modified_at, parse
from mishu.tables.faults import ImportFileError
from mishu.tables.files import read_file
from mishu.tables.messages import message

Seconds = Annotated[int, Field(ge=0, lt=10**10)]
Number = Annotated[int, Field(gt=-(2**63), lt=2**63)]

# The Bot API writes the id of a supergroup or channel as -100 and then its number.
_SUPERGROUP_BASE = -(10**12)


class _Entity(BaseModel):
    text: str = ""
    href: str | None = None


class _TelegramExportMessage(BaseModel):
    id: Number
    type: str = "message"
    date: datetime | None = None
    date_unixtime: Seconds | None = None
    edited: datetime | None = None
    edited_unixtime: Seconds | None = None
    sender: str | None = Field(default=None, alias="from")
    forwarded_from: str | None = None
    reply_to_message_id: Number | None = None
    text: str | list[str | _Entity] = ""
    text_entities: list[_Entity] = []


class _Chat(BaseModel):
    id: Number = 0
    type: str = ""
    name: str | None = None
    messages: list[_TelegramExportMessage] = []


class _Chats(BaseModel):
    chats: list[_Chat] = Field(default=[], alias="list")


class _Export(_Chat):
    chats: _Chats = _Chats()
    left_chats: _Chats = _Chats()


def read_telegram(path: Path, zone: tzinfo) -> Iterator[ExportedChat]:
    """Yield the chats of an export. `zone` is for old exports, which give only a local time."""
    file = path / "result.json" if path.is_dir() else path
    export = parse(str(file), read_file(file, MAX_JSON_MB), _Export)
    chats = [chat for chat in (export, *export.chats.chats, *export.left_chats.chats) if chat.id]
    if not chats:
        raise ImportFileError(message("telegram-no-chat", path=str(file)))
    for chat in chats:
        is_supergroup = chat.type.endswith(("supergroup", "channel"))
        is_group = chat.type.endswith("_group")
        number = _SUPERGROUP_BASE - chat.id if is_supergroup else -chat.id if is_group else chat.id
        yield ExportedChat(
            f"telegram:{number}",
            chat.name or str(chat.id),
            partial(_history, chat, is_supergroup, zone, modified_at(file)),
            is_private=not chat.type.startswith("public_"),
            is_direct=not (is_supergroup or is_group),
            is_alone=chat is export,
        )


def _history(chat: _Chat, has_links: bool, zone: tzinfo, exported_at: datetime) -> ChatHistory:
    # In a forum, everything in a topic "replies" to the event that opened it.
    spoken = {entry.id for entry in chat.messages if entry.type != "service"}
    messages = [
        ChannelMessage(
            str(entry.id),
            at,
            entry.forwarded_from or entry.sender or "",
            text,
            str(entry.reply_to_message_id) if entry.reply_to_message_id in spoken else None,
            f"https://t.me/c/{chat.id}/{entry.id}" if has_links else None,
            _moment(entry.edited_unixtime, entry.edited, zone),
        )
        for entry in chat.messages
        if entry.id in spoken and (text := _text(entry)) and (at := _moment(entry.date_unixtime, entry.date, zone))
    ]
    return ChatHistory(messages, exported_at)


def _text(entry: _TelegramExportMessage) -> str:
    pieces: Sequence[str | _Entity] = entry.text_entities or (
        [entry.text] if isinstance(entry.text, str) else entry.text
    )
    return "".join(
        piece if isinstance(piece, str) else piece.text + (f" ({piece.href})" if piece.href else "") for piece in pieces
    ).strip()


def _moment(seconds: int | None, local: datetime | None, zone: tzinfo) -> datetime | None:
    if seconds:
        return datetime.fromtimestamp(seconds, UTC)
    return local.replace(tzinfo=local.tzinfo or zone) if local and local.year > 1970 else None


IMPORTER = export_importer(read_telegram)
