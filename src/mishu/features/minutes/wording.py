"""The words of the minutes skill, and how the parts of minutes are written out."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path

from mishu.features.minutes.records import Action, Decision, Findings, Line, Quoted, ReplacedValue, text_of
from mishu.features.minutes.stored import Fault
from mishu.language.catalogue import Catalogue, Wording

WORDS = Catalogue(Path(__file__).parent / "locales")


def clock(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    hour, minute = divmod(minutes, 60)
    return f"{hour}:{minute:02}:{second:02}" if hour else f"{minute:02}:{second:02}"


def place(say: Wording, line: int, start: float | None) -> str:
    """Describe where words stand: their time in the recording, their line, or that they were added by hand."""
    if start is not None:
        return clock(start)
    return say("line", number=str(line + 1)) if line >= 0 else say("added-by-hand")


def fault_words(say: Wording, fault: Fault, name: str = "") -> str:
    key = "corrupt" if fault.code == "unsupported" else fault.code
    return say(f"fault-{key}", **{"name": name, **fault.details})


def spoken(say: Wording, line: Line) -> str:
    return f"{line.speaker}{say.colon}{line.text}" if line.speaker else line.text


def owner_and_due(say: Wording, action: Action) -> list[str]:
    return [
        say("owned-by", name=action.owner) if action.owner else say("no-owner"),
        say("due-on", day=say.day(action.due)) if action.due else say("no-due"),
        *([say("done")] if action.done else []),
    ]


def action_sentence(say: Wording, action: Action) -> str:
    return f"{action.task}{say.colon}{(', ' if say.locale == 'en' else '，').join(owner_and_due(say, action))}"


def item_sentence(say: Wording, item: Action | Decision) -> str:
    return action_sentence(say, item) if isinstance(item, Action) else item.text


def shown_quote(item: Action | Decision) -> str:
    """Return the item's quote, or nothing if an edit may have made it untrue."""
    return "" if item.edited else item.quote


def still_true(quotes: Sequence[Quoted], findings: Findings) -> list[Quoted]:
    """Leave out the quotes of edited items."""
    outdated = {(item.line, item.quote) for item in findings.every_item() if item.edited}
    return [quote for quote in quotes if (quote.line, quote.quote) not in outdated]


def earlier_forms(say: Wording, item: Action | Decision) -> list[tuple[str, ReplacedValue]]:
    """Word what the meeting changed the item from, leaving out a value that an edit has brought back."""
    now = {"text": text_of(item), "owner": getattr(item, "owner", None), "due": str(getattr(item, "due", None))}
    forms = []
    for earlier in (each for each in item.replaced if each.value != now[each.field]):
        value = say.day(date.fromisoformat(earlier.value)) if earlier.field == "due" else earlier.value
        forms.append((say(f"changed-from-{earlier.field}", value=value), earlier))
    return forms


def facts(say: Wording, findings: Findings) -> dict[str, str]:
    """Return the known facts of the meeting, by the keys of their labels."""
    known = {
        "date": say.day(findings.date),
        "project": findings.project,
        "meeting-type": findings.meeting_type,
        "participants": say.listed(findings.participants),
        "deadline": say.day(findings.deadline) if findings.deadline else None,
    }
    return {key: value for key, value in known.items() if value}
