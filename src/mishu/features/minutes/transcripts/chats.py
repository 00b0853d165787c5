"""Reads the chats that LINE and Zoom save. Their times are those of the clock, so the lines get none."""

import re
from collections import defaultdict
from datetime import date

from mishu.features.minutes.records import Line, TranscriptHeader
from mishu.features.minutes.transcripts.dates import stated_day
from mishu.features.minutes.transcripts.labels import PHRASES
from mishu.language.folding import fold

Chat = tuple[TranscriptHeader, list[Line]]

_ZOOM_MESSAGE = re.compile(
    rf"(?:(?P<day>\d{{4}}-\d\d-\d\d) )?\d\d?:\d\d(?::\d\d)?"
    rf"\s++{PHRASES.regex('sent_from')}\s++(?P<sender>[^:]{{1,80}}?)"
    rf"(?:\s{{1,3}}{PHRASES.regex('sent_to')}\s{{1,3}}(?P<recipient>[^:]{{1,80}}?))?\s{{0,3}}:"
)
_LINE_DAY = re.compile(
    r"(?:[a-z]{3}, (?P<month>\d\d?)/(?P<day>\d\d?)/(?P<year>\d{4})"
    r"|\d{4}[./]\d\d?[./]\d\d?\s?(?:\(.{1,3}\)|星期.|周.|[a-z]+day))"
)
_LINE_MESSAGE = re.compile(r"(?:[上下中]午|凌晨|晚上)? ?\d\d?:\d\d(?: ?[AaPp][Mm])?(?P<gap>[\t ])(?P<rest>.*)")
_OPENING_ROWS = 6


def read_chat(rows: list[str]) -> Chat | None:
    """Return the chat that the rows hold, or None if they are not a saved chat."""
    opening = [fold(row).strip() for row in rows[:_OPENING_ROWS] if row.strip()]
    if opening and _ZOOM_MESSAGE.match(opening[0]):
        return _read_zoom(rows)
    if not any(map(_LINE_DAY.fullmatch, opening)):
        return None
    chat = _read_line(rows)
    return chat if opening[0].startswith("[line]") or (chat[1] and _is_like_line(rows)) else None


def _read_zoom(rows: list[str]) -> Chat:
    messages: list[tuple[str | None, list[str]]] = []
    day = None
    for row in filter(None, map(str.strip, rows)):
        if match := _ZOOM_MESSAGE.match(fold(row)):
            # A saved chat includes its saver's direct messages, which the meeting did not see.
            is_private = PHRASES.pattern("privately").search(match[0], match.start("sender"))
            messages.append((None if is_private else row[slice(*match.span("sender"))], [row[match.end() :]]))
            day = day or (stated_day(match["day"]) if match["day"] else None)
        else:
            messages[-1][1].append(row)
    return TranscriptHeader(date=day), _lines(messages)


def _is_like_line(rows: list[str]) -> bool:
    """Whether messages follow the day as LINE for computers writes them: time, name and words, with no colon."""
    rests = [match["rest"] for row in rows if (match := _LINE_MESSAGE.fullmatch(row))]
    plain = [rest for rest in rests if re.match(r"[^\s:：]+\s[^:：]{1,12}(?![^:：]{0,12}[:：])", rest)]
    return len(plain) >= max(0.7 * len(rests), 0.3 * sum(map(bool, rows)))


def _read_line(rows: list[str]) -> Chat:
    header, day = TranscriptHeader(), None
    if title := PHRASES.pattern("chat_title").fullmatch(fold(first := rows[0].removeprefix("[LINE]").strip())):
        header.title = first[slice(*title.span(title.lastindex or 0))].strip()
    matches = [_LINE_MESSAGE.fullmatch(row) for row in rows]
    has_tabs = any(match and match["gap"] == "\t" for match in matches)
    names = {} if has_tabs else _spaced_names([match["rest"] for match in matches if match])
    messages: list[tuple[str | None, list[str]]] = []
    for row, match in zip(rows, matches, strict=True):
        if len(row) < 30 and (stated := _LINE_DAY.fullmatch(fold(row).strip())):
            day = _day_of(stated)
        elif match and (match["gap"] == "\t") == has_tabs:
            rest = match["rest"]
            name = rest.partition("\t")[0] if has_tabs else names.get(rest.partition(" ")[0], "")
            messages.append((name or None, [rest[len(name) :]]))
            header.date = day if _lines(messages[-1:]) else header.date
        elif messages:
            messages[-1][1].append(row)
    return header, _lines(messages)


def _day_of(stated: re.Match[str]) -> date | None:
    return stated_day("{year}/{month}/{day}".format_map(stated.groupdict()) if stated["year"] else stated[0][:10])


def _spaced_names(messages: list[str]) -> dict[str, str]:
    """Return each sender's whole name by its first word. Only a space parts it from the message, as in `Amy Wu ok`."""
    following = defaultdict(list)
    for first, *rest in (message.split(" ", 2) for message in messages):
        following[first].append(rest[0] if len(rest) == 2 else "")
    return {
        first: f"{first} {words[0]}" if len(set(words)) == 1 < len(words) and words[0].istitle() else first
        for first, words in following.items()
    }


def _lines(messages: list[tuple[str | None, list[str]]]) -> list[Line]:
    lines = []
    for sender, rows in messages:
        said = [row for row in map(str.strip, rows) if row and not PHRASES.pattern("not_words").fullmatch(fold(row))]
        text = "\n".join(said)
        # LINE puts a message of several lines in quotation marks.
        text = text[1:-1] if len(said) > 1 and text[0] == text[-1] == '"' else text
        if sender and text:
            lines.append(Line(speaker=" ".join(sender.split()), text=text))
    return lines
