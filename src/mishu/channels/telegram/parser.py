"""Turns an update into the shared core's terms."""

import mimetypes
import re
from collections.abc import Callable

from mishu.channels.messaging.events import Attachment, Incoming, Place, Post, moment
from mishu.channels.telegram.updates import Chat, TelegramFile, TelegramMessage, Update

_COMMAND = re.compile(r"(/\w+)(?:@(\w+))?", re.ASCII)
_SUPERGROUP_BASE = -(10**12)


def read_update(update: Update, bot_id: str, username: Callable[[], str]) -> Incoming | None:
    message = update.about
    if press := update.callback_query:
        account = str(press.sender.id)
        place = _place(message, message.chat, account) if message and message.chat else Place(account=account)
        post = Post(id=press.id, account=account, author=press.sender.name, text=press.data)
        return Incoming(kind="pressed", place=place, post=post, language=press.sender.language_code)
    if message is None or (chat := message.chat) is None:
        return None
    person = None if message.sender_chat else message.sender
    speaker = message.sender_chat or chat
    account = str(person.id if person else speaker.id)
    place = _place(message, chat, account)
    text, is_called = _addressing(message, place.is_group, bot_id, username)
    post = Post(
        id=str(message.message_id),
        account=account,
        author=person.name if person else speaker.title,
        text=text,
        at=moment(message.date),
        reply_to=str(message.answered.message_id) if message.answered else None,
        url=f"https://t.me/c/{_SUPERGROUP_BASE - chat.id}/{message.message_id}" if chat.id < _SUPERGROUP_BASE else None,
        edited=moment(message.edit_date),
    )
    if message.migrate_from_chat_id:
        return Incoming(kind="said", place=place, post=post, former_chat=str(message.migrate_from_chat_id))
    files = _files(message)
    if not (message.text or message.caption or files):
        return None
    return Incoming(
        kind="edited" if update.edited_message or update.edited_channel_post else "said",
        place=place.model_copy(update={"answering": post.id}),
        post=post,
        addressed=is_called and person is not None and not person.is_bot,
        files=files,
        language=person.language_code if person else "",
    )


def _place(message: TelegramMessage, chat: Chat, account: str) -> Place:
    return Place(chat=str(chat.id), thread=message.topic, account=account, is_group=chat.type != "private")


def _addressing(message: TelegramMessage, is_group: bool, bot_id: str, username: Callable[[], str]) -> tuple[str, bool]:
    """Return the text without the bot's name, and whether it is addressed to the bot."""
    text = (message.text or message.caption).strip()
    if command := _COMMAND.match(text):
        is_ours = not (is_group and command[2]) or command[2].lower() == username().lower()
        return (command[1] + text[command.end() :], True) if is_ours else (text, False)
    mentions = 0
    if "@" in text and (name := username()):
        text, mentions = re.subn(rf"(?<![\w.])@{re.escape(name)}\b[ ,:，：]*", "", text, flags=re.ASCII | re.IGNORECASE)
    answered = message.answered.sender if message.answered else None
    return text.strip(), not is_group or mentions > 0 or (answered is not None and str(answered.id) == bot_id)


def _files(message: TelegramMessage) -> list[Attachment]:
    def attached(file: TelegramFile, stem: str, ending: str, voice_seconds: float | None = None) -> Attachment:
        name = file.file_name or f"{stem}-{message.message_id}{ending}"
        return Attachment(reference=file.file_id, name=name, size=file.file_size, voice_seconds=voice_seconds)

    if message.voice:
        return [attached(message.voice, "voice", ".ogg", message.voice.duration)]
    if message.photo:
        return [attached(max(message.photo, key=lambda size: size.width), "photo", ".jpg")]
    file = message.document or message.audio or message.video
    return [attached(file, "file", mimetypes.guess_extension(file.mime_type) or "")] if file else []
