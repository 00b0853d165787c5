"""How the entries of a day are shown."""

from datetime import date
from pathlib import Path

from mishu.company.commitments import AgendaEntry
from mishu.dialogue.cards import Item
from mishu.language.catalogue import Catalogue, Wording

WORDS = Catalogue(Path(__file__).parent / "locales")

MOST_ENTRIES = 40


def entry_item(say: Wording, entry: AgendaEntry, day: date | None) -> Item:
    """Show an entry. On `day`, which the heading names, it needs only its clock times."""
    start, end, tag = entry.start, entry.end, say(f"kind-{entry.kind}")
    if entry.kind == "unavailable":
        return Item(title=say("meetings-unavailable"), tags=[tag])
    if entry.kind in ("action", "overdue"):
        time = say("due", day=say.day(start))
    elif start.date() == (end or start).date() == day:
        time = f"{start:%H:%M}–{end:%H:%M}" if end else f"{start:%H:%M}"
    else:
        time = say.period(start, end) if end else say.moment(start)
    return Item(title=entry.title or tag, details=[time, *filter(None, [entry.detail])], tags=[tag])
