"""What the readers of chat exports share."""

import json
from collections.abc import Callable, Iterable
from datetime import UTC, datetime, tzinfo
from pathlib import Path
from typing import TypeVar

from pydantic import TypeAdapter, ValidationError

from mishu.assistant import Assistant
from mishu.channels.messaging.channel_history import ExportedChat
from mishu.channels.messaging.hooks import CHAT_EXPORT
from mishu.errors import MishuError
from mishu.tables.faults import ImportFileError
from mishu.tables.importer import AUDIENCE_FLAGS, Importer, ImportRequest
from mishu.tables.messages import message
from mishu.tables.options import ImportReport

MAX_JSON_MB = 200

T = TypeVar("T")


def export_importer(read: Callable[[Path, tzinfo], Iterable[ExportedChat]]) -> Importer:
    """Make a platform's kind of `mishu import` from its reader, which is given the main office's zone."""

    def load(assistant: Assistant, request: ImportRequest) -> ImportReport:
        reports = CHAT_EXPORT.call(assistant, lambda path: read(path, assistant.offices.main.zone), request)
        if not reports:
            raise MishuError("No feature in app.py stores chat exports")
        return reports[0]

    return Importer(load, ("channel", *AUDIENCE_FLAGS))


def modified_at(path: Path) -> datetime:
    return datetime.fromtimestamp(path.stat().st_mtime, UTC)


def parse(where: str, content: bytes, shape: type[T]) -> T:
    try:
        return TypeAdapter(shape).validate_python(json.loads(content))
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"])) or "its top"
        raise ImportFileError(message("export-layout", path=where, place=place, cause=fault["msg"])) from error
    except (ValueError, RecursionError) as error:
        raise ImportFileError(message("export-not-json", path=where, cause=error)) from error
