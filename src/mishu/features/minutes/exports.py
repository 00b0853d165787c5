"""Exports minutes as Markdown, Word, CSV, iCalendar or plain text."""

import io
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Literal

from mishu.features.minutes.records import Action, Decision
from mishu.features.minutes.stored import Minutes
from mishu.features.minutes.wording import clock, earlier_forms, facts, item_sentence, place, shown_quote, spoken
from mishu.language.catalogue import Wording

Format = Literal["md", "docx", "csv", "ics", "txt"]
_Style = Literal["Title", "Heading 1", "Normal", "List Bullet", "Quote"]

_MARKDOWN_PREFIXES = {"Title": "# ", "Heading 1": "## ", "Normal": "", "List Bullet": "- ", "Quote": "  > "}
_MARKDOWN_MARK = re.compile(r"[\\`*_\[\]<>#|~&]|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")
# XML cannot hold these characters.
_CONTROL = re.compile("[\x00-\x1f\x7f\ufffe\uffff]+")
_NOT_IN_A_NAME = re.compile(r'[\\/<>:"|?*\x00-\x1f]+')
_LONGEST_NAME = 60


@dataclass(frozen=True, slots=True)
class MinutesFile:
    name: str
    media_type: str
    content: bytes


def export(minutes: Minutes, form: Format, say: Wording) -> MinutesFile:
    media_type, write = FORMATS[form]
    title = _NOT_IN_A_NAME.sub(" ", minutes.findings.title)[:_LONGEST_NAME].strip(" .")
    return MinutesFile(f"{minutes.findings.date} {title}.{form}", media_type, write(minutes, say))


def _paragraphs(minutes: Minutes, say: Wording) -> Iterator[tuple[_Style, str]]:
    findings = minutes.findings
    yield "Title", findings.title
    for key, value in facts(say, findings).items():
        yield "List Bullet", f"{say(key)}{say.colon}{value}"
    yield "Heading 1", say("summary")
    for paragraph in findings.summary.splitlines():
        yield "Normal", paragraph
    for key in ("decisions", "actions", *(["to_confirm"] if findings.to_confirm else [])):
        items = getattr(findings, key)
        yield "Heading 1", say(key)
        if not items:
            yield "Normal", say(f"no-{key}")
        for item in items:
            yield "List Bullet", item_sentence(say, item)
            yield "Quote", f"{_evidence(say, item)} ({place(say, item.line, item.start)})".strip()
            for change in _changes(say, minutes, item):
                yield "Quote", change
    yield "Heading 1", say("transcript")
    for line in _transcript_lines(minutes, say):
        yield "Normal", line


def _evidence(say: Wording, item: Action | Decision) -> str:
    return say("edited") if item.edited else item.quote


def _changes(say: Wording, minutes: Minutes, item: Action | Decision) -> Iterator[str]:
    for words, earlier in earlier_forms(say, item):
        yield f"{words} ({place(say, earlier.line, minutes.lines[earlier.line].start)})"


def _transcript_lines(minutes: Minutes, say: Wording) -> Iterator[str]:
    for line in minutes.lines:
        yield ("" if line.start is None else f"[{clock(line.start)}] ") + spoken(say, line)


def _one_line(text: str) -> str:
    return _CONTROL.sub(" ", text).strip()


def _text_lines(text: str) -> list[str]:
    return list(map(_one_line, text.splitlines()))


def _markdown(minutes: Minutes, say: Wording) -> bytes:
    paragraphs = (
        # Two spaces at the end of a line keep its break, and two at the start keep the next inside its item.
        _MARKDOWN_PREFIXES[style] + "  \n  ".join(_MARKDOWN_MARK.sub(r"\\\g<0>", line) for line in _text_lines(text))
        for style, text in _paragraphs(minutes, say)
    )
    return ("\n\n".join(paragraphs) + "\n").encode()


def _word(minutes: Minutes, say: Wording) -> bytes:
    from docx import Document

    document, file = Document(), io.BytesIO()
    document.core_properties.author = document.core_properties.comments = ""
    for style, text in _paragraphs(minutes, say):
        document.add_paragraph("\n".join(_text_lines(text)), None if style == "Normal" else style)
    document.save(file)
    return file.getvalue()


def _table(minutes: Minutes, say: Wording) -> bytes:
    from mishu.tables.writing import as_csv

    rows = [[say(key) for key in ("task", "owner", "due", "done", "quote", "place", "changes")]]
    for action in minutes.findings.actions:
        changes = [*[say("edited")] * action.edited, *_changes(say, minutes, action)]
        source = [shown_quote(action), place(say, action.line, action.start), "\n".join(changes)]
        rows.append([action.task, action.owner or "", str(action.due or ""), "✓" * action.done, *source])
    return as_csv(["\n".join(_text_lines(cell)) for cell in row] for row in rows)


def _calendar(minutes: Minutes, say: Wording) -> bytes:
    """Write the actions as all-day events, since the common calendars import no to-dos."""
    from icalendar import Calendar, Event

    calendar = Calendar(prodid="-//Mishu//Minutes//EN", version="2.0")
    for action in minutes.findings.actions:
        if action.due and not action.done:
            event = Event(uid=f"{minutes.entry.id}-action-{action.id}@mishu", transp="TRANSPARENT")
            event.add("dtstamp", minutes.entry.created_at)
            event.add("dtstart", action.due)
            event.add("summary", _one_line(f"{action.task} ({action.owner})" if action.owner else action.task))
            details = [minutes.findings.title, _evidence(say, action), *_changes(say, minutes, action)]
            event.add("description", "\n".join(map(_one_line, details)))
            calendar.add_component(event)
    return bytes(calendar.to_ical())


def _transcript(minutes: Minutes, say: Wording) -> bytes:
    return "".join(f"{_one_line(line)}\n" for line in _transcript_lines(minutes, say)).encode()


FORMATS: dict[Format, tuple[str, Callable[[Minutes, Wording], bytes]]] = {
    "md": ("text/markdown", _markdown),
    "docx": ("application/vnd.openxmlformats-officedocument.wordprocessingml.document", _word),
    "csv": ("text/csv", _table),
    "ics": ("text/calendar", _calendar),
    "txt": ("text/plain", _transcript),
}
