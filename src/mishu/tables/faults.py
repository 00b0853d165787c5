"""What is wrong with a file, gathered so that one run shows it all."""

from collections.abc import Callable
from pathlib import Path

from mishu.errors import MishuError
from mishu.language.locale import Locale
from mishu.refusals import InvalidError
from mishu.tables.messages import ImportReader, joined, message

MAX_LISTED = 20
_MAX_QUOTED = 60


class ImportFileError(MishuError):
    """The file was refused, and nothing was stored."""


class BadValueError(MishuError):
    """Says what is wrong with a value and how to fix it, in words that follow the quoted value."""


class Faults:
    def __init__(self, source: str) -> None:
        self._source = source
        self._found: list[tuple[int, Callable[[], str]]] = []

    def add(self, position: int, fault: str | Callable[[], str]) -> None:
        """Record a fault. One given as a function is worded only if it is among the few that are listed."""
        self._found.append((position, (lambda: fault) if isinstance(fault, str) else fault))

    def raise_any(self) -> None:
        if not self._found:
            return
        count = len(self._found)
        lines: list[str] = [message("nothing-imported", source=self._source, count=count)]
        lines += [word() for _, word in sorted(self._found, key=lambda fault: fault[0])[:MAX_LISTED]]
        if count > MAX_LISTED:
            lines.append(message("more-faults", count=count - MAX_LISTED))
        raise ImportFileError(joined("\n  ", lines))


def quoted(value: str) -> str:
    """Quote a value for an error message, shortened and safe to print on a terminal."""
    shown = " ".join(value.split())
    shown = shown if len(shown) <= _MAX_QUOTED else shown[:_MAX_QUOTED] + "…"
    return '"' + "".join(c if c.isprintable() else ascii(c)[1:-1] for c in shown) + '"'


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def without_folder(text: str, *uploads: Path) -> str:
    """Replace each upload's path with its name, so that the text reveals no folder of the server."""
    for upload in uploads:
        text = text.replace(str(upload), upload.name)
    return text


def refusal_of(error: MishuError, code: str, *uploads: Path) -> InvalidError:
    return InvalidError.worded(code, lambda locale: on_page(error, locale, *uploads))


def on_page(text: str | Exception, locale: Locale, *uploads: Path) -> str:
    """Word a note or a fault about an upload for the page that sent it."""
    return without_folder(ImportReader(locale, on_page=True)(text), *uploads)
