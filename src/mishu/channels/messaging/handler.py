"""Answers a platform's event: finds the speaker and the conversation, and asks the engine."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from mishu.assistant import Assistant
from mishu.channels.messaging.accounts import LastSent
from mishu.channels.messaging.commands import LINK_CODE, WORDS, help_lines, read_command
from mishu.channels.messaging.events import Incoming
from mishu.channels.messaging.files import AttachmentDownloader, UnusableFileError
from mishu.channels.messaging.group_history import GroupHistory
from mishu.channels.messaging.hooks import ChatCommand, CommandCall
from mishu.channels.messaging.layout import ReplyLayout, conversation_at
from mishu.channels.messaging.payloads import PendingReply, missed_flag, work_lane
from mishu.channels.messaging.platform import Platform, PlatformError
from mishu.channels.messaging.services import MessagingServices
from mishu.company.people import Directory, Person
from mishu.dialogue.engine import Engine
from mishu.dialogue.messages import Message
from mishu.language.locale import Locale, locale_of
from mishu.speech.interface import Hints

_APP_LANGUAGES: dict[str, Locale] = {"zh-hans": "zh-Hans", "zh-cn": "zh-Hans", "zh-hant": "zh-Hant", "en": "en"}


@dataclass(frozen=True)
class HandlerDependencies:
    """What every platform is given to work with."""

    engine: Engine
    directory: Directory
    services: MessagingServices
    downloader: AttachmentDownloader
    language_of: Callable[[Person | None], Locale]
    clock: Callable[[], datetime]
    time_out: timedelta
    commands: Mapping[str, ChatCommand]
    assistant: Assistant
    """The assistant, for calling hooks."""


class EventHandler:
    def __init__(self, platform: Platform, dependencies: HandlerDependencies) -> None:
        self._platform = platform
        self._dependencies = dependencies
        self._accounts = dependencies.services.accounts
        public_url = dependencies.assistant.settings.public_url
        self.layout = ReplyLayout(platform, dependencies.services.buttons, dependencies.commands, public_url)
        self._history = GroupHistory(platform, dependencies.assistant, dependencies.services)

    def receive(self, incoming: Incoming) -> PendingReply:
        if incoming.kind == "pressed":
            return self._press(incoming)
        if incoming.place.is_group:
            self._history.note(incoming)
        if incoming.kind != "said" or not incoming.addressed:
            return PendingReply()
        command, argument = read_command(incoming.post.text)
        if LINK_CODE.search(incoming.post.text) or (command in ("start", "link") and argument):
            return self._link(incoming)
        if (person := self._person(incoming.place.account)) is None:
            return self._reply_with(incoming, None, "stranger")
        if added := self._dependencies.commands.get(command):
            locale = self._dependencies.language_of(person)
            text = added.run(CommandCall(person, self._platform.name, argument, locale))
            return self.layout.for_text(incoming.place, person.name, locale, text, is_private=True)
        if command == "id" and incoming.place.is_group:
            return self._reply_with(incoming, person, "channel-id", id=f"{self._platform.name}:{incoming.place.chat}")
        try:
            return self._converse(incoming, person, command)
        except UnusableFileError as problem:
            return self._reply_with(incoming, person, problem.key, **problem.details)

    def _converse(self, incoming: Incoming, person: Person, command: str) -> PendingReply:
        downloader, post, locale = self._dependencies.downloader, incoming.post, self._dependencies.language_of(person)
        shown, at = self._accounts.last_sent(self._platform.name, post.account), post.at or self._dependencies.clock()
        if incoming.is_transcribed and not post.text:
            raise UnusableFileError("nothing-heard")
        text, heard = post.text, WORDS[locale]("heard", text=post.text) if incoming.is_transcribed else ""
        if command in ("start", "link") or not (text or incoming.files):
            text = "/help"
        with TemporaryDirectory(prefix="mishu-") as folder:
            paths = downloader.download_all(self._platform, incoming.files, Path(folder))
            if not post.text and downloader.is_spoken_message(incoming.files):
                text, paths = downloader.transcribe(paths[0], Hints(locale, (person.name,))), ()
                heard = WORDS[locale]("heard", text=text)
            message = Message(
                user=person.id,
                conversation=self._conversation(incoming, shown, command, at),
                id=f"{incoming.place.chat}:{post.id}",
                text=text,
                at=at,
                attachments=paths,
                group=incoming.place.is_group,
                seen=self._seen(incoming, shown),
                earlier=self._history.before(incoming),
            )
            return self._turn(incoming, person, message, heard)

    def _seen(self, incoming: Incoming, shown: LastSent) -> str:
        """Return the id of the reply that a yes may confirm.

        A preview always goes to the direct chat, so it must be the last thing there. A message that was delivered
        late confirms nothing that was asked for after it was written.
        """
        written, place = incoming.post.at, incoming.place
        if not shown.reply_id or (written and shown.shown_at and written < shown.shown_at):
            return ""
        return shown.reply_id if not place.is_group or self._platform.reaches(place.account) else ""

    def _conversation(self, incoming: Incoming, shown: LastSent, command: str, at: datetime) -> str:
        is_recent = shown.shown_at is not None and at - shown.shown_at < self._dependencies.time_out
        carries_on = is_recent and not incoming.place.is_group and command in ("", "status", "help")
        return (shown.conversation if carries_on else None) or conversation_at(self._platform, incoming.place)

    def _press(self, press: Incoming) -> PendingReply:
        set_id, _, number = press.post.text.partition(":")
        button_set = self._dependencies.services.buttons.get(set_id) if set_id.isalnum() else None
        text = {str(n): choice for n, choice in enumerate(button_set.choices)}.get(number) if button_set else None
        person = self._person(press.place.account)
        if not (person and button_set and text and button_set.owner == person.id):
            key = "button-stranger" if not person else "button-not-yours" if text else "button-expired"
            self._answer_press(press, WORDS[self._locale(press, person)](key))
            return PendingReply()
        self._answer_press(press)
        message = Message(
            user=person.id,
            conversation=button_set.conversation,
            id=f"press:{press.post.id}",
            text=text,
            at=press.post.at or self._dependencies.clock(),
            group=press.place.is_group,
            seen=button_set.id,
        )
        return self._turn(press, person, message)

    def _answer_press(self, press: Incoming, refusal: str = "") -> None:
        # A platform accepts the acknowledgement for only a few seconds, and the press counts without it.
        with suppress(PlatformError):
            self._platform.answer_press(press, refusal)

    def _turn(self, incoming: Incoming, person: Person, message: Message, heard: str = "") -> PendingReply:
        reply = self._dependencies.engine.handle(message)
        if reply.work and reply.work.is_over:
            self._dependencies.services.inbox.empty(work_lane(reply.work.id))
        if reply.skill is None and read_command(message.text)[0] == "help":
            lines = [reply.text, *help_lines(self._dependencies.commands, reply.language)]
            reply = reply.model_copy(update={"text": "\n".join(lines)})
        place, inbox = incoming.place, self._dependencies.services.inbox
        if not place.is_group and inbox.take_flag(self._platform.name, missed_flag(place.account)):
            heard = f"{WORDS[reply.language]('missed', platform=self._platform.spec.title)}\n{heard}".strip()
        return self.layout.for_reply(person, place, message, reply, heard)

    def _link(self, incoming: Incoming) -> PendingReply:
        account, code = incoming.place.account, LINK_CODE.search(incoming.post.text)
        if incoming.place.is_group:
            return self._reply_with(incoming, self._person(account), "code-in-group")
        if code and (person := self._accounts.redeem(code[0], self._platform.name, account)):
            return self._reply_with(incoming, person, "linked", name=person.name)
        if person := self._person(account):
            return self._reply_with(incoming, person, "still-linked", name=person.name)
        return self._reply_with(incoming, None, "bad-code")

    def _person(self, account: str) -> Person | None:
        if person := self._accounts.person_for(self._platform.name, account):
            return person
        email = self._platform.email_of(account)
        return self._accounts.link_by_email(email, self._platform.name, account) if email else None

    def _reply_with(self, incoming: Incoming, person: Person | None, key: str, /, **details: str | int) -> PendingReply:
        locale = self._locale(incoming, person)
        text = WORDS[locale](key, platform=self._platform.spec.title, **details)
        name = person.name if person else incoming.post.author
        return self.layout.for_text(incoming.place, name, locale, text)

    def _locale(self, incoming: Incoming, person: Person | None) -> Locale:
        usual = self._dependencies.language_of(person)
        usual = usual if person else _APP_LANGUAGES.get(incoming.language.lower(), usual)
        text = "" if incoming.kind == "pressed" else LINK_CODE.sub("", incoming.post.text)
        words = "" if read_command(text)[0] else text
        return locale_of(words, usual)
