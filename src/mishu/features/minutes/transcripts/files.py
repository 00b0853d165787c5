"""Reads a transcript file's text, within the size limits."""

import io
import re
import zipfile
from pathlib import Path
from typing import Literal

from mishu.errors import MishuError
from mishu.files.archives import unpacks_within
from mishu.files.texts import decode_text, is_binary
from mishu.language.printable import printable

ENDINGS = frozenset({".txt", ".md", ".docx", ".vtt", ".srt"})
MAX_FILE_MB = 20
MAX_CHARACTERS = 1_000_000

_MAX_UNPACKED_MB = 50
# Chat programs put marks of writing direction around names.
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069]")

Fault = Literal["unreadable", "unsupported", "empty", "too-long", "corrupt"]


class TranscriptError(MishuError):
    """A transcript that can't be read. `code` lets a reply say why in the person's language."""

    def __init__(self, code: Fault, message: str) -> None:
        super().__init__(message)
        self.code = code


def read_text(path: Path) -> str:
    ending = path.suffix.lower()
    if ending not in ENDINGS:
        raise TranscriptError("unsupported", f"{path.name} is not a transcript: use {', '.join(sorted(ENDINGS))}.")
    content = _read_bytes(path)
    text = _word_text(path, content) if ending == ".docx" else _plain_text(path, content)
    if len(text) > MAX_CHARACTERS:
        raise _too_long(path, f"{MAX_CHARACTERS:,} characters")
    return "\n".join(map(printable, _INVISIBLE.sub("", text).splitlines())).strip()


def _read_bytes(path: Path) -> bytes:
    limit = MAX_FILE_MB * 2**20
    try:
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except OSError as error:
        raise TranscriptError("unreadable", f"{path} cannot be read: {error.strerror}. Check the path.") from error
    if len(content) > limit:
        raise _too_long(path, f"{MAX_FILE_MB} MB")
    if not content:
        raise TranscriptError("empty", f"{path.name} is empty: export the transcript again.")
    return content


def _plain_text(path: Path, content: bytes) -> str:
    # NULs that pad the end can hide the encoding, but in UTF-16 the first of them may be part of a character.
    decoded = decode_text(content, is_prose=True) or decode_text(content.rstrip(b"\0"), is_prose=True)
    if decoded is None:
        raise TranscriptError("corrupt", f"{path.name} is not text in UTF-8, UTF-16, Big5 or GBK: save it as UTF-8.")
    if is_binary(decoded.text):
        raise TranscriptError("corrupt", f"{path.name} is damaged or is a binary file, not text: export it again.")
    # Some programs on Windows double the carriage return, which is still one end of a line.
    return decoded.text.replace("\r\r\n", "\n")


def _word_text(path: Path, content: bytes) -> str:
    from mishu.files.word import WordFile

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if unpacks_within(archive.infolist(), _MAX_UNPACKED_MB):
                return "\n".join(WordFile(content).lines())
    except Exception as error:  # zipfile, zlib, lxml and python-docx each raise their own errors.
        message = f"{path.name} is damaged, has a password or is not a Word file: save it again as plain .docx."
        raise TranscriptError("corrupt", message) from error
    raise _too_long(path, f"{_MAX_UNPACKED_MB} MB unpacked")


def _too_long(path: Path, limit: str) -> TranscriptError:
    return TranscriptError("too-long", f"{path.name} is over the limit of {limit}: split it.")
