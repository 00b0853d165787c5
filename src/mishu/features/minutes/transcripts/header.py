"""Reads the rows above the talk: the title, the date and who attended."""

import re
from collections import Counter, defaultdict
from datetime import date
from pathlib import PurePath

from mishu import when
from mishu.features.minutes.records import TranscriptHeader
from mishu.features.minutes.transcripts.dates import stated_day
from mishu.features.minutes.transcripts.file_names import day_in_name, title_in_name
from mishu.features.minutes.transcripts.labels import NAME_LIKE, PHRASES, TranscriptRow
from mishu.language.folding import fold
from mishu.language.names import LIKELY_NAME
from mishu.language.repeats import bounded
from mishu.speech.interface import RECORDING_SUFFIXES

_MOST_ROWS = 30
_LONGEST_TITLE = 80
_FIELDS = ("title", "project", "date", "attendees", "role", "file", "other")
_FIELD = re.compile(r"[#*\s【\[-]*+([^:：\t*】\]]{1,24})[*\s]{0,400}(?:[:：\t】\]][:：*\s]*+(.*)|$)")
_BETWEEN_NAMES = re.compile(bounded(r"\s*(?:[,，、;；/]| and |(?<=[^\x00-\x7f])\s(?=[^\x00-\x7f]))\s*"))
_ASIDE = re.compile(r"[(（][^()（）]*[)）]")
_CHINESE_NAME = re.compile(rf"(?:\w{{1,5}}[部处课组室])?(?:{LIKELY_NAME})(?:\w{{0,3}}[长理任监员书总])?\w?")
_TEAMS_STAMP = re.compile(r"-\d{8}_\d{6}")


def header_size(texts: list[str], rows: list[TranscriptRow]) -> int:
    """Count the header's rows. It ends at the first turn or, if nobody is named, after its last field."""
    turns = Counter(row.speaker for row in rows)
    size, first_turn = 0, None
    for index, (text, row) in enumerate(zip(texts[:_MOST_ROWS], rows, strict=False)):
        is_turn = row.speaker or row.start is not None
        if _is_talk_heading(text) or is_field(text) or (_is_only_a_date(text) and not (row.speaker and row.words)):
            size, first_turn = index + 1, None
        elif not is_turn and len(text) < 40 and first_turn is None and stated_day(text):
            size = index + 1
        elif is_turn:
            first_turn = index if first_turn is None else first_turn
            # A label that is used once may be a field of an unknown name, if a known one follows.
            if not size or turns[row.speaker] > 1 or row.start is not None or re.search("[。！？，.!?]", row.words):
                break
    is_short = first_turn is not None and all(len(text) <= _LONGEST_TITLE for text in texts[size:first_turn])
    return first_turn if first_turn is not None and is_short else size


def is_field(text: str) -> bool:
    return _field(text) is not None


def read_header(texts: list[str], today: date | None) -> TranscriptHeader:
    fields: defaultdict[str, list[str]] = defaultdict(list)
    loose, waiting = [], None
    for text in texts:
        if field := _field(text):
            fields[field[0]] += filter(None, field[1:])
            # A field with nothing after its name has its value on the rows below.
            waiting = None if field[1] else field[0]
        elif _is_talk_heading(text):
            waiting = None
        elif waiting:
            fields[waiting].append(text.strip("-*• "))
        else:
            loose.append(text.strip("#*= 【】"))
    fields["file"] += [text for text in loose if PurePath(text).suffix.lower() in RECORDING_SUFFIXES]
    titles = fields["title"] or [t for t in loose if not _is_only_a_date(t) and t not in fields["file"]][:1]
    titles = [*map(_without_kind, titles), *(title_in_name(name) or "" for name in fields["file"])]
    days = [
        *(stated_day(text, today) for text in fields["date"]),
        # Teams stamps the title with the local time, and gives the row below it in UTC.
        *(day_in_name(stamp, None) for text in loose for stamp in _TEAMS_STAMP.findall(text)),
        *map(stated_day, loose),
        *(day_in_name(name, today) for name in fields["file"]),
    ]
    names = [name for text in (*fields["attendees"], *fields["role"]) for name in _names(text)]
    return TranscriptHeader(
        title=next(filter(None, titles), None),
        project=next(iter(fields["project"]), None),
        date=next(filter(None, days), None),
        attendees=list(dict.fromkeys(names)),
    )


def _field(text: str) -> tuple[str, str] | None:
    if not (field := _FIELD.fullmatch(text)):
        return None
    label, value = fold(field[1]).strip(), field[2] or ""
    name = next((name for name in _FIELDS if PHRASES.pattern(f"{name}_field").fullmatch(label)), None)
    # The chair may also speak under that label, so the row is a field only if it holds names.
    if name is None or (name == "role" and not _holds_names(value)):
        return None
    return name, value


def _holds_names(text: str) -> bool:
    def is_name(name: str) -> bool:
        if name.isascii():
            return bool(NAME_LIKE.fullmatch(name))
        return bool(_CHINESE_NAME.fullmatch(fold(name)))

    return not re.search("[！？!?]|[.。]$", text) and bool(names := _names(text)) and all(map(is_name, names))


def _names(text: str) -> list[str]:
    return list(filter(None, _BETWEEN_NAMES.split(_ASIDE.sub("", text).strip("。. "))))


def _is_talk_heading(text: str) -> bool:
    return bool(PHRASES.pattern("talk_heading").fullmatch(fold(text).strip("#*=: 【】")))


def _without_kind(title: str) -> str:
    if ending := PHRASES.pattern("file_kind", r"\Z").search(fold(title)):
        title = title[: ending.start()]
    return title[:_LONGEST_TITLE].strip(" -_–—:：")


def _is_only_a_date(text: str) -> bool:
    """Whether the row holds a day and nothing but its time and the meeting's length."""
    if len(text) > _LONGEST_TITLE or not stated_day(text):
        return False
    for start, end in (each.position for each in when.scan(text)):
        text = text[:start] + " " * (end - start) + text[end:]
    return not any(map(str.isalpha, PHRASES.pattern("beside_a_date").sub("", re.sub(r"\d", " ", fold(text)))))
