"""Reply wording, from a folder with one Fluent file for each locale."""

import re
from collections.abc import Sequence
from datetime import date, datetime
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from fluent.syntax import ast, parse

from mishu.language.locale import Locale
from mishu.lazy import Memo

if TYPE_CHECKING:
    from fluent.runtime import FluentBundle

_WEEKDAYS = {"zh": "一二三四五六日", "en": ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")}
_MOST_REMEMBERED = 2048
_TWO_DIGITS = [f"{number:02}" for number in range(60)]
_ENTRY = re.compile(r"^([A-Za-z][\w-]*) *=.*(?:\n(?![A-Za-z#]).*)*", re.MULTILINE)
_REFERENCE = re.compile(r"\{ *([a-z][\w-]*) *\}")


class Wording:
    """A catalogue in one locale. Call it with a message's key and arguments."""

    def __init__(self, folder: Path, locale: Locale, overlays: Sequence[Path] = ()) -> None:
        self.locale = locale
        files = ((each / f"{locale}.ftl").read_text("utf-8") for each in (folder, *overlays))
        self._sources = {entry[1]: entry[0] for text in files for entry in _ENTRY.finditer(text)}
        # Fluent is slow to parse and to format, so each message is parsed when first needed, and a few are remembered.
        self._templates = Memo(self._parse)
        self._resources = Memo[str, ast.Resource](lambda key: parse(self._sources[key], with_spans=False))
        self._constants = Memo[str, str](lambda key: (self._templates[key] or "").format() or self._format(key))
        self._remembered = lru_cache(_MOST_REMEMBERED, typed=True)(self._format)
        self.colon = ": " if locale == "en" else "："

    def __call__(self, key: str, /, **arguments: str | float) -> str:
        if not arguments:
            return self._constants[key]
        words = 0
        for value in arguments.values():
            words += isinstance(value, str)
        if words == len(arguments) and (template := self._templates[key]):
            return template.format_map(arguments)
        # Messages with text arguments are not cached, since a person's words must not outlive their history.
        return (self._format if words else self._remembered)(key, **arguments)

    def _parse(self, key: str) -> str | None:
        """Return the message as a format string, if it has nothing but text and variables."""
        message, template = self._resources[key].body[0], ""
        if not (isinstance(message, ast.Message) and message.value):
            raise LookupError(key)
        for element in message.value.elements:
            if isinstance(element, ast.TextElement):
                template += element.value
            elif isinstance(element.expression, ast.VariableReference):
                template += f"{{{element.expression.id.name}}}"
            else:
                return None
        return template

    @cached_property
    def _bundle(self) -> "FluentBundle":
        # It loads the locale's rules for numbers, which most messages do without.
        from fluent.runtime import FluentBundle

        return FluentBundle([self.locale], use_isolating=False)

    def _add(self, bundle: "FluentBundle", key: str) -> None:
        if not bundle.has_message(key):
            for other in _REFERENCE.findall(self._sources[key]):
                self._add(bundle, other)
            bundle.add_resource(self._resources[key])

    def _format(self, key: str, /, **arguments: str | float) -> str:
        self._add(bundle := self._bundle, key)
        pattern = bundle.get_message(key).value
        assert pattern is not None
        text, errors = bundle.format_pattern(pattern, arguments)
        if errors:
            raise errors[0]
        return str(text)

    def listed(self, items: list[str]) -> str:
        return (", " if self.locale == "en" else "、").join(items)

    def day(self, day: date) -> str:
        return _day(day.toordinal(), self.locale == "en")

    def moment(self, moment: datetime) -> str:
        return f"{self.day(moment)}{' ' if self.locale == 'en' else ''}{_clock(moment)}"

    def period(self, start: datetime, end: datetime) -> str:
        opening = self.moment(start)
        return f"{opening}–{_clock(end)}" if start.date() == end.date() else f"{opening} – {self.moment(end)}"


@lru_cache(_MOST_REMEMBERED)
def _day(ordinal: int, in_english: bool) -> str:
    day = date.fromordinal(ordinal)
    if in_english:
        return f"{_WEEKDAYS['en'][day.weekday()]} {day.year}-{day.month:02}-{day.day:02}"
    return f"{day.year}/{day.month:02}/{day.day:02}（{_WEEKDAYS['zh'][day.weekday()]}）"


def _clock(moment: datetime) -> str:
    return f"{_TWO_DIGITS[moment.hour]}:{_TWO_DIGITS[moment.minute]}"


class Catalogue(dict[Locale, Wording]):
    """The reply messages in every locale. Each locale is read when it is first needed."""

    def __init__(self, folder: Path, overlays: Sequence[Path] = ()) -> None:
        """Open the catalogue in `folder`. The messages in `overlays` add to its own, or replace them."""
        self.folder = folder
        self._overlays = overlays

    def __missing__(self, locale: Locale) -> Wording:
        self[locale] = Wording(self.folder, locale, self._overlays)
        return self[locale]
