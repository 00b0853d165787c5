"""Reads Slack's export."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import date, datetime, tzinfo
from functools import partial
from pathlib import Path, PurePosixPath
from typing import TypeVar

from pydantic import BaseModel, Field

from mishu.channels.messaging.channel_history import ChannelMessage, ChatHistory, ExportedChat
from mishu.channels.messaging.exports import export_importer, parse
from mishu.channels.slack.export_files import Files, export_time, json_files
from mishu.channels.slack.markup import plain_text
from mishu.channels.slack.message_fields import SlackMessage, Stamp, moment, permalink
from mishu.tables.faults import ImportFileError
from mishu.tables.messages import message

T = TypeVar("T")

_PUBLIC, _PRIVATE, _DIRECT = "channels.json", "groups.json", ("dms.json", "mpims.json")
_LISTS = (_PUBLIC, _PRIVATE, *_DIRECT)


class _Profile(BaseModel):
    real_name: str | None = None
    display_name: str | None = None
    email: str | None = None


class _User(BaseModel):
    id: str
    name: str = ""
    real_name: str | None = None
    profile: _Profile = _Profile()


class _Conversation(BaseModel):
    id: str = Field(pattern=r"^\w{1,64}$")
    name: str = ""
    is_private: bool = False
    members: list[str] | None = None


class _SlackExportMessage(SlackMessage):
    user_profile: _Profile | None = None
    deleted_ts: Stamp | None = None


def read_slack(path: Path, zone: tzinfo) -> Iterator[ExportedChat]:
    with json_files(path) as files:
        lists = [name for name in files if name.name in _LISTS]
        if not lists:
            raise ImportFileError(message("slack-no-channels", path=str(path)))
        # A zip may wrap the export in a folder, and an organization's holds one for each workspace.
        for root, listing in sorted({name.parent: name for name in lists}.items()):
            yield from _workspace(path, files, root, zone, export_time(path, listing, zone))


def _workspace(
    path: Path, files: Files, root: PurePosixPath, zone: tzinfo, exported_at: datetime
) -> Iterator[ExportedChat]:
    def load(name: PurePosixPath, shape: type[list[T]]) -> list[T]:
        return parse(str(path / name), files[name](), shape) if name in files else []

    def history(channel_id: str, days: list[PurePosixPath]) -> ChatHistory:
        entries = ((day.stem, entry) for day in days for entry in load(day, list[_SlackExportMessage]))
        filed = [(day, message) for day, entry in entries if (message := _message(channel_id, entry, names))]
        # Slack does not say in which zone its days begin, so the file names are checked against the office's zone.
        is_local = all(day == str(message.at.astimezone(zone).date()) for day, message in filed)
        return ChatHistory([message for _, message in filed], exported_at, span if days and is_local else None)

    users = [user for name in ("org_users.json", "users.json") for user in load(root / name, list[_User])]
    emails = {user.id: user.profile.email for user in users}
    listed = [(name, chat) for name in _LISTS for chat in load(root / name, list[_Conversation])]
    names = {user.id: _name(user.profile) or user.real_name or user.name for user in users}
    names |= {chat.id: chat.name for source, chat in listed if source == _PUBLIC and not chat.is_private}
    folders: dict[str, list[PurePosixPath]] = {}
    for name in sorted(name for name in files if name.parent.parent == root and name.match("????-??-??.json")):
        folders.setdefault(unicodedata.normalize("NFC", name.parent.name), []).append(name)
    span = _span(name for days in folders.values() for name in days)
    for source, chat in listed:
        yield ExportedChat(
            f"slack:{chat.id}",
            chat.name or chat.id,
            partial(history, chat.id, folders.get(chat.name) or folders.get(chat.id, [])),
            is_private=chat.is_private or source != _PUBLIC,
            is_direct=source in _DIRECT,
            member_emails=frozenset(filter(None, map(emails.get, chat.members or []))),
        )


def _span(files: Iterable[PurePosixPath]) -> tuple[date, date] | None:
    """Return the export's first and last day, which are the same for all its channels."""
    days = []
    for file in files:
        with suppress(ValueError):
            days.append(date.fromisoformat(file.stem))
    return (min(days), max(days)) if days else None


def _message(channel_id: str, entry: _SlackExportMessage, names: Mapping[str, str]) -> ChannelMessage | None:
    if not entry.ts:
        return None
    if entry.subtype == "tombstone" or entry.deleted_ts:
        return ChannelMessage(entry.deleted_ts or entry.ts, moment(entry.ts), "", "")
    if not entry.is_spoken or not (text := plain_text(entry.markup, names)):
        return None
    return ChannelMessage(
        entry.ts,
        moment(entry.ts),
        names.get(entry.user or "") or _name(entry.user_profile) or entry.username or entry.user or "",
        text,
        entry.parent,
        permalink(channel_id, entry.ts, entry.parent),
        entry.edited_at,
    )


def _name(profile: _Profile | None) -> str | None:
    return (profile.real_name or profile.display_name) if profile else None


IMPORTER = export_importer(read_slack)
