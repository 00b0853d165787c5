"""Takes minutes with no language model.

Lines become `clauses`. The `model` reads what each does and links it to an item. `decisions` and `actions` follow each
item to its last form, and `outline`, `points` and `summary` describe the whole.
"""

from collections.abc import Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from mishu.features.minutes.extraction import outline, summary
from mishu.features.minutes.extraction.clauses import read_clauses
from mishu.features.minutes.extraction.items import sort_items
from mishu.features.minutes.extraction.people import NameResolver
from mishu.features.minutes.extraction.points import is_discussion, main_points
from mishu.features.minutes.records import Findings, Line, TranscriptHeader
from mishu.language.catalogue import Catalogue
from mishu.language.folding import fold
from mishu.language.locale import Locale

if TYPE_CHECKING:
    from mishu.encoders.encoder import TextEncoder

__all__ = ["name_resolver_for", "summarize", "take_minutes", "title_from"]

_WORDING = Catalogue(Path(__file__).parent / "locales")


def take_minutes(
    lines: Sequence[Line],
    day: date,
    locale: Locale,
    header: TranscriptHeader | None = None,
    names: Mapping[str, str] | None = None,
    encoder: "TextEncoder | None" = None,
) -> Findings:
    """Take minutes. Deadlines count from `day`, and `names` maps colleagues' names to their main ones."""
    from mishu.features.minutes.extraction.model.reading import read_threads

    header = header or TranscriptHeader()
    say, speakers = _WORDING[locale], _speakers(lines)
    clauses = read_clauses(lines, name_resolver_for(lines, header, names or {}))
    is_open = is_discussion(lines)
    items = sort_items(read_threads(lines, clauses, encoder), lines, day, is_open)
    subjects = [item.subject for item in items.decisions if item.subject] + items.undecided
    topics = outline.topics(clauses, subjects, is_open) or [a.subject for a in items.actions if a.subject][:3]
    title = header.title or outline.purpose(clauses)
    kind = outline.kind(fold(title or ""), clauses)
    findings = Findings(
        title=title or title_from(topics, locale),
        project=header.project or outline.project(clauses),
        meeting_type=say(kind) if kind else None,
        date=day,
        participants=speakers
        + [name for name in header.attendees if not any(s in name or name in s for s in speakers)],
        deadline=outline.overall_deadline(clauses, items.decisions, day),
        topics=list(dict.fromkeys(topics)),
        points=[summary.attributed(point, say) for point in main_points(clauses, topics)] if is_open else [],
        **vars(items),
    )
    findings.summary = summarize(findings, locale)
    return findings


def summarize(findings: Findings, locale: Locale) -> str:
    """Summarize the topics, decisions and actions. It is also called after people edit them."""
    return summary.summarize(findings, _WORDING[locale])


def title_from(topics: list[str], locale: Locale) -> str:
    """Make a title from the topics, for a meeting that states none."""
    say = _WORDING[locale]
    return say("title-from-topics", topics=say.listed(topics[:2])) if topics else say("untitled")


def name_resolver_for(lines: Sequence[Line], header: TranscriptHeader, names: Mapping[str, str]) -> NameResolver:
    speakers = _speakers(lines) or header.attendees
    aliases = {name: main for name, main in names.items() if main in speakers}
    return NameResolver(speakers, [*header.attendees, *names], aliases)


def _speakers(lines: Sequence[Line]) -> list[str]:
    return list(dict.fromkeys(line.speaker for line in lines if line.speaker))
