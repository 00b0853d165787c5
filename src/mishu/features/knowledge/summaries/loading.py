"""Imports chat exports, and settles who may read each channel."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from mishu.channels.messaging.channel_history import ChannelMessage, ExportedChat
from mishu.company.people import Person
from mishu.company.sources import Audience
from mishu.db.columns import NAME_LENGTH
from mishu.features.knowledge.summaries.deletions import deleted_since, find_deletions
from mishu.features.knowledge.summaries.publisher import SummaryPublisher
from mishu.features.knowledge.summaries.settings import channel_key
from mishu.features.knowledge.summaries.storage import Channel
from mishu.language.printable import printable
from mishu.tables.audiences import readers_of
from mishu.tables.faults import ImportFileError, quoted
from mishu.tables.messages import message
from mishu.tables.options import ImportReport

# An empty audience means everyone, so "nobody" is an id that no person can have: imports read `-` as an empty cell.
NOBODY = Audience(people=frozenset("-"))


class ChatImport:
    def __init__(
        self, publisher: SummaryPublisher, staff: Sequence[Person], audience: Audience | None, only: Sequence[str]
    ) -> None:
        """Set up an import. `only` names the channels to import; with none, all but direct messages are."""
        self._publisher = publisher
        self._by_email = {person.email.lower(): person.id for person in staff if person.email}
        self._audience = audience
        self._only = {channel_key(name): name for name in only}
        self._report = ImportReport()

    def run(self, read: Callable[[Path], Iterable[ExportedChat]], paths: Iterable[Path]) -> ImportReport:
        seen: set[str] = set()
        for path in paths:
            try:
                seen |= self._load_export(read(path))
            except ImportFileError as error:
                self._report.faults.append(error.args[0])
        missing = [name for key, name in self._only.items() if key not in seen]
        self._report.faults += [message("chat-no-channel", name=quoted(name)) for name in missing]
        return self._report

    def _load_export(self, chats: Iterable[ExportedChat]) -> set[str]:
        seen: set[str] = set()
        direct = 0
        for chat in chats:
            keys = {channel_key(chat.name), channel_key(chat.id)}
            seen |= keys
            is_named = chat.is_alone or not keys.isdisjoint(self._only)
            if self._only and keys.isdisjoint(self._only):
                continue
            if chat.is_direct and not is_named:
                direct += 1
                continue
            try:
                self._load(chat, self._channel(chat, is_named))
            except ImportFileError as error:
                self._report.faults.append(error.args[0])
        if direct:
            self._report.notes.append(message("chats-skipped", count=direct))
        return seen

    def _channel(self, chat: ExportedChat, is_named: bool) -> Channel:
        """Build the channel with its audience.

        An audience given for a whole export does not apply to its private channels.
        """
        stored = self._publisher.channels.get(chat.id)
        channel = Channel(chat.id, _short(chat.name), Audience())
        if self._audience and (is_named or not chat.is_private):
            is_default = self._audience.is_everyone and not chat.is_private
            return replace(channel, audience=self._audience, audience_is_chosen=not is_default)
        if stored and (stored.audience_is_chosen or not chat.is_private):
            return replace(stored, name=channel.name)
        if not chat.is_private:
            return channel
        members = frozenset(filter(None, (self._by_email.get(email.lower()) for email in chat.member_emails)))
        return replace(channel, audience=Audience(members) if members else NOBODY)

    def _load(self, chat: ExportedChat, channel: Channel) -> None:
        channels = self._publisher.channels
        # The audience is saved first, so that a channel that has become private is restricted even if its messages
        # can't be read.
        if channels.get(chat.id):
            self._publisher.save_channel(channel)
        if channel.audience == NOBODY:
            raise ImportFileError(message("chat-no-readers", name=quoted(chat.name)))
        history = chat.read()
        messages = list(map(storable, history.messages))
        if not messages and not (history.days and channels.get(chat.id)):
            return
        self._publisher.save_channel(channel)
        deleted = find_deletions(channels, chat.id, history)
        erased = channels.erase(chat.id, deleted.certain)
        if channels.note_export(chat.id, history.exported_at):
            erased += channels.erase(chat.id, deleted.presumed, history.exported_at)
            channels.restore(chat.id, messages, history.exported_at)
        else:
            gone = deleted_since(channels, chat.id, history)
            messages = [each for each in messages if each.id not in gone]
        added, edited = channels.save(chat.id, messages)
        self._publisher.refresh(chat.id, scrub=bool(erased or edited))
        self._report.added += added
        self._report.updated += edited
        readers = readers_of(channel.audience) or message("everyone")
        self._report.notes.append(message("chat-added", name=channel.name, count=added, readers=readers))
        if erased:
            self._report.notes.append(message("chat-erased", name=channel.name, count=erased))
        if deleted.doubted:
            self._report.notes.append(message("chat-partial", name=channel.name, count=deleted.doubted, id=chat.id))


def storable(posted: ChannelMessage) -> ChannelMessage:
    return replace(posted, author=_short(posted.author), text=printable(posted.text))


def _short(name: str) -> str:
    return " ".join(printable(name).split())[:NAME_LENGTH]
