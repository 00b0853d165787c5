"""Reply wording, from a folder with one Fluent file for each locale."""

from collections.abc import Sequence
from datetime import date, datetime
from functools import lru_cache
from pathlib import Path

from fluent.runtime import FluentBundle, FluentResource

from mishu.language.locale import Locale

_WEEKDAYS = {"zh": "一二三四五六日", "en": ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")}
_MOST_REMEMBERED = 2048


class Wording:
    """A catalogue in one locale. Call it with a message's key and arguments."""

    def __init__(self, folder: Path, locale: Locale, overlays: Sequence[Path] = ()) -> None:
        self.locale = locale
        self._bundle = FluentBundle([locale], use_isolating=False)
        for each in folder, *overlays:
            self._bundle.add_resource(FluentResource((each / f"{locale}.ftl").read_text("utf-8")), allow_overrides=True)
        # A list of results repeats the same few labels and amounts, and Fluent is slow to format them.
        self._remembered = lru_cache(_MOST_REMEMBERED, typed=True)(self._format)

    def __call__(self, key: str, **arguments: str | float) -> str:
        # Messages with text arguments are not cached, since a person's words must not outlive their history.
        if not arguments:
            return self._remembered(key)
        has_words = any(isinstance(value, str) for value in arguments.values())
        return (self._format if has_words else self._remembered)(key, **arguments)

    def _format(self, key: str, /, **arguments: str | float) -> str:
        pattern = self._bundle.get_message(key).value
        if pattern is None:
            raise LookupError(key)
        text, errors = self._bundle.format_pattern(pattern, arguments)
        if errors:
            raise errors[0]
        return str(text)

    @property
    def colon(self) -> str:
        return ": " if self.locale == "en" else "："

    def listed(self, items: list[str]) -> str:
        return (", " if self.locale == "en" else "、").join(items)

    def day(self, day: date) -> str:
        if self.locale == "en":
            return f"{_WEEKDAYS['en'][day.weekday()]} {day.year}-{day.month:02}-{day.day:02}"
        return f"{day.year}/{day.month:02}/{day.day:02}（{_WEEKDAYS['zh'][day.weekday()]}）"

    def moment(self, moment: datetime) -> str:
        return f"{self.day(moment)}{' ' if self.locale == 'en' else ''}{_clock(moment)}"

    def period(self, start: datetime, end: datetime) -> str:
        if start.date() == end.date():
            return f"{self.moment(start)}–{_clock(end)}"
        return f"{self.moment(start)} – {self.moment(end)}"


def _clock(moment: datetime) -> str:
    return moment.time().isoformat("minutes")


class Catalogue(dict[Locale, Wording]):
    """The reply messages in every locale. Each locale is read when it is first needed."""

    def __init__(self, folder: Path, overlays: Sequence[Path] = ()) -> None:
        """Open the catalogue in `folder`. The messages in `overlays` add to its own, or replace them."""
        self.folder = folder
        self._overlays = overlays

    def __missing__(self, locale: Locale) -> Wording:
        self[locale] = Wording(self.folder, locale, self._overlays)
        return self[locale]
