"""Checks a message against the stated limits before anything reads it."""

from pathlib import Path

from mishu.company.files import Upload
from mishu.dialogue.messages import Message
from mishu.immutable import immutable
from mishu.speech.interface import RECORDING_SUFFIXES

MEGABYTE = 1024 * 1024


@immutable
class Limits:
    message_characters: int
    attachment_mb: int
    attachments: int
    recording_mb: int = 0

    def most_mb(self, file_name: str) -> int:
        is_recording = Path(file_name).suffix.lower() in RECORDING_SUFFIXES
        return max(self.attachment_mb, self.recording_mb if is_recording else 0)

    def most_bytes(self, file_name: str) -> int:
        return self.most_mb(file_name) * MEGABYTE


class BadMessageError(Exception):
    """A message that is outside the limits.

    `code` is the reply's `data.error` and names its message in the catalogue.
    """

    def __init__(self, code: str, **details: str | int) -> None:
        self.code = code
        self.details = details


def check_message(message: Message, limits: Limits, sending: str) -> tuple[Upload, ...]:
    """Return the uploads of a message that is within the limits. `sending` is the same in each run of its turn."""
    if len(message.text) > limits.message_characters:
        raise BadMessageError("too_long", length=len(message.text), limit=limits.message_characters)
    if not (message.text.strip() or message.attachments or message.collects or message.control):
        raise BadMessageError("empty")
    if len(message.attachments) > limits.attachments:
        raise BadMessageError("too_many_attachments", limit=limits.attachments)
    return tuple(_inspect(path, limits, repr((message.conversation, sending))) for path in message.attachments)


def clipped(message: Message, limits: Limits) -> Message:
    """Cut the message to the length that is stored."""
    text, attachments = message.text[: limits.message_characters], message.attachments[: limits.attachments]
    return message.model_copy(update={"text": text, "attachments": attachments})


def _inspect(path: Path, limits: Limits, sending: str) -> Upload:
    import filetype

    name = "".join(filter(str.isprintable, path.name))
    try:
        if not path.is_file():
            raise BadMessageError("attachment_missing", name=name)
        size = path.stat().st_size
        if size > limits.most_bytes(path.name):
            raise BadMessageError("attachment_too_large", name=name, limit=limits.most_mb(path.name))
        if not size:
            raise BadMessageError("attachment_empty", name=name)
        return Upload(path, filetype.guess_mime(path) or "application/octet-stream", size, sending)
    except OSError as error:
        raise BadMessageError("attachment_missing", name=name) from error
