"""Reads what someone wants done with a file."""

from datetime import date

from mishu import when
from mishu.dialogue.acts import Act, pick_choice
from mishu.dialogue.skill import Turn
from mishu.features.minutes.chat.state import PHRASES
from mishu.features.minutes.questions.clues import read_clues
from mishu.features.minutes.stored import Brief, Scope
from mishu.features.minutes.wording import WORDS
from mishu.language.locale import LOCALES
from mishu.language.scan import Scan, Stretch

SCOPES: tuple[Scope, ...] = ("summary", "actions", "full")

_MOST_EMPHASES = 5


def scope_asked_for(turn: Turn) -> Scope | None:
    """Return the scope that the message asks for, or None if it is vague."""
    typed = turn.utterance.typed
    for scope in SCOPES:
        if any(typed == WORDS[locale](f"choice-{scope}") for locale in (turn.locale, *LOCALES)):
            return scope
    scan = turn.utterance.scan(PHRASES)
    is_emphatic = scan.has("emphasises")
    described = scan.copy()
    described.take("describes_file")
    declined = scan.take("declines")
    if not (scan.has("wants_actions") or described.has("wants_summary") or described.has("wants_everything")):
        return "summary" if is_emphatic else None
    wants_summary = described.has("wants_summary")
    if scan.has("wants_everything") and not (
        wants_summary and scan.has("wants_actions") and not scan.has("wants_more")
    ):
        return "full"
    return "actions" if scan.has("wants_actions") and not wants_summary and (declined or not is_emphatic) else "summary"


def scope_picked(turn: Turn) -> Scope | None:
    """Return the scope picked by number, even after other questions or with a remark added."""
    first = turn.utterance.typed.replace("，", ",").partition(",")[0]
    index = pick_choice(first, SCOPES)
    return SCOPES[index] if index is not None and 0 <= index < len(SCOPES) else None


def asks_of_the_content(turn: Turn) -> bool:
    """Whether the message asks about the file's content, as 問卷是誰負責 does."""
    scan = turn.utterance.scan(PHRASES)
    is_pointed = scan.has_any("asks_who", "asks_when", "asks_why", "asks_money")
    return turn.act is Act.QUESTION and is_pointed and bool(scan.has("asks_attendance") or read_clues(scan.text))


def added_to(brief: Brief, turn: Turn) -> Brief:
    """Return the brief with this message's words, emphasis and meeting date added."""
    scan = turn.utterance.scan(PHRASES)
    return Brief(
        locale=turn.locale,
        instruction=f"{brief.instruction}\n{turn.utterance.typed}".strip(),
        scope=brief.scope,
        emphasis=list(dict.fromkeys([*brief.emphasis, *_emphasis(scan)]))[:_MOST_EMPHASES],
        day=stated_day(turn) or brief.day,
    )


def stated_day(turn: Turn) -> date | None:
    scan, today = turn.utterance.scan(PHRASES), turn.now.date()
    is_labelled = scan.has("names_the_day")
    reading = when.Reading("nearest" if is_labelled else "past", "past", "past", turn.that_day)
    for time in turn.utterance.times:
        if scan.before(time.start, "before_deadline") or scan.after(time.end, "after_deadline"):
            continue
        for period in time.value.resolve(turn.now, reading):
            first, last = period.first, period.last or period.first
            if first and last and first.dated and first.day == last.day and (is_labelled or first.day <= today):
                return first.day
    return None


def _emphasis(scan: Scan) -> list[str]:
    found = []
    for match in scan.find_all("emphasises"):
        start, end = match.span(match.lastindex or 0)
        breaks = [each.span() for each in scan.find_all("and", start, end)]
        for first, last in zip([start, *(b for _, b in breaks)], [*(a for a, _ in breaks), end], strict=True):
            kinds = [kind for kind in ("time", "people") if scan.has(f"of_{kind}", first, last)]
            found += kinds or [scan.words(Stretch(first, last)).strip(", ")]
    return list(filter(None, found))
