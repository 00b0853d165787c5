"""Numbers the items to confirm, and reads a message that accepts or drops one."""

from mishu.dialogue.skill import Turn
from mishu.features.minutes.chat.state import PHRASES, Command, Settle, Tell
from mishu.features.minutes.questions.question import number
from mishu.features.minutes.records import Action, Decision
from mishu.features.minutes.stored import Minutes


def confirm_numbers(minutes: Minutes) -> list[tuple[int, Action | Decision]]:
    """Number the items to confirm. Each keeps its number as others are settled, so an older button stays right."""
    generated = minutes.history.generated or minutes.findings
    ids = list(dict.fromkeys(item.id for item in (*generated.to_confirm, *minutes.findings.to_confirm)))
    return [(ids.index(item.id) + 1, item) for item in minutes.findings.to_confirm]


def read_settling(turn: Turn, minutes: Minutes) -> Command | None:
    """Read a message that says nothing but to accept or to drop one item."""
    text = turn.utterance.scan(PHRASES).folded.strip(" 。.!")
    accepting = PHRASES.pattern("accepts_item").fullmatch(text)
    if not (match := accepting or PHRASES.pattern("drops_item").fullmatch(text)):
        return None
    wanted, numbers = number(next(filter(None, match.groups()))), [each for each, _ in confirm_numbers(minutes)]
    if wanted not in numbers:
        return Tell("not-to-confirm")
    return Settle(numbers.index(wanted), bool(accepting), minutes.entry.version)
