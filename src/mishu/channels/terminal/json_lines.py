"""One JSON message a line in, one JSON reply a line out."""

import codecs
from collections.abc import Callable, Iterator
from typing import BinaryIO

from pydantic import ValidationError

from mishu.dialogue.messages import Message, Reply
from mishu.errors import describe_invalid

LONGEST_LINE_BYTES = 1024 * 1024


def answer_lines(handle: Callable[[Message], Reply], source: BinaryIO, sink: BinaryIO) -> None:
    """Answer each line. A blank one gets a reply too, so that a script never waits in vain."""
    for line in _lines(source):
        sink.write(_answer(handle, line).as_json + b"\n")
        sink.flush()


def _lines(source: BinaryIO) -> Iterator[bytes | None]:
    """Yield each line, or None for one past the limit, which is skipped without being held in memory."""
    while line := source.readline(LONGEST_LINE_BYTES + 1):
        if len(line.removesuffix(b"\n")) <= LONGEST_LINE_BYTES:
            yield line.removeprefix(codecs.BOM_UTF8)
            continue
        while line and not line.endswith(b"\n"):
            line = source.readline(LONGEST_LINE_BYTES)
        yield None


def _answer(handle: Callable[[Message], Reply], line: bytes | None) -> Reply:
    if line is None:
        return _refusal(f"it is longer than the limit of {LONGEST_LINE_BYTES} bytes")
    try:
        message = Message.model_validate_json(line.decode().strip())
    except UnicodeDecodeError as error:
        return _refusal(f"it is not UTF-8 ({error.reason} at byte {error.start})")
    except ValidationError as error:
        return _refusal(describe_invalid(error))
    return handle(message)


def _refusal(cause: str) -> Reply:
    return Reply(kind="error", text=f"This line is not a message: {cause}", data={"error": "bad_message"})
