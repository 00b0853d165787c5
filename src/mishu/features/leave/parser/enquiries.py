"""Reads what is said about leave already on record: balances, own requests, withdrawal."""

from datetime import date

from mishu import when
from mishu.dialogue.acts import Act
from mishu.dialogue.corrections import as_corrected, is_excepted
from mishu.dialogue.roles.interface import MentionRole
from mishu.dialogue.skill import Claim, Fit, Turn
from mishu.features.leave.commands import Amend, Command, Show, Signal, Which
from mishu.features.leave.hr import OVERTIME
from mishu.features.leave.state import Draft, LeaveState
from mishu.immutable import replace
from mishu.language.scan import Mention, Scan

_CUES = (
    "resumes",
    "withdraw_verb",
    "asks_explanation",
    "asks_balance",
    "asks_requests",
    "request_number",
    "adds_proof",
)
_ANY_DAY = Which(days=(date.min, date.max))


def read_which(turn: Turn, words: Scan, types: list[Mention[str]]) -> Which:
    side: when.Prefer = "future" if turn.roles.intent == "withdraw" else "nearest"
    reading = when.Reading(month_days=side, weekdays="future", that_day=turn.that_day)
    times = [each for each in turn.utterance.times if words.is_marked(each, "TIME")]
    times = [each for each in as_corrected(words, times) if turn.roles.of(each) is not MentionRole.DROP] or times
    periods = [period for each in times for period in each.value.resolve(turn.now, reading)]
    days = [edge.day for period in periods for edge in (period.first, period.last) if edge and edge.dated]
    return Which(
        numbers=tuple(match[0] for match in words.find_all("request_number")),
        types=tuple(
            OVERTIME.values() if words.has("names_overtime") else dict.fromkeys(mention.value for mention in types)
        ),
        days=(min(days), max(days)) if days else None,
        latest=bool(words.has("latest")),
    )


def read_enquiry(turn: Turn, state: LeaveState, words: Scan, types: list[Mention[str]]) -> Claim[Command] | None:
    if not (turn.roles.is_read or turn.meaning or state.side_action or state.topic or words.has_any(*_CUES)):
        return None
    command = _read(turn, state, words, read_which(turn, words, types))
    people = _colleague(turn, words)
    is_follow_up = turn.focus == "leave" and state.topic == "balance"
    if people and is_follow_up and words.has("only_a_person"):
        command = Show("balance", Which(types=state.types_asked))
    if isinstance(command, Show) and command.topic == "balance":
        is_same_person = is_follow_up and state.about and (words.has("and_what_of") or words.has("third_person"))
        if people or (is_same_person and state.about):
            return Claim(Fit.REQUEST, [replace(command, people=people or (state.about or "",))])
    if isinstance(command, Show | Amend) and (words.has("anothers_leave") or words.has("strangers_balance")):
        command = Signal("for-another")
    return Claim(Fit.SUBJECT, [command]) if command else None


def _colleague(turn: Turn, words: Scan) -> tuple[str, ...]:
    """The ids of those whom a question could be about. An id after a name, as in a choice, settles it."""
    people = [mention for mention in turn.utterance.people if turn.roles.of(mention) is not MentionRole.STORY]
    named = [] if words.has("deputy_cue") else [mention.value for mention in people]
    named = [each for each in named if each.kind == "id"] or named
    return tuple(dict.fromkeys(person.id for each in named for person in each.people))


def _read(turn: Turn, state: LeaveState, words: Scan, which: Which) -> Command | None:
    is_in_focus = turn.focus == "leave"
    is_general = words.has("about_rules") or words.has("supposing")
    if words.has("resumes") and not (which.days or words.has("PERSON")):
        return Signal("resume")
    intent = turn.roles.intent
    if (intent in ("edit", "keep") and state.draft and not which.numbers) or (intent == "leave" and which.days):
        return None
    if (
        not is_general
        and turn.act is not Act.CANCEL
        and (intent == "withdraw" or _withdraws(state, words, which, is_in_focus))
    ):
        # 除了26號的年假 says only which request is not meant.
        return _withdrawal(state, words, _ANY_DAY if _spares_a_day(turn, words) and not state.draft else which)
    if is_in_focus and state.side_action in ("withdraw", "attach") and _picks_request(words, which):
        return Amend(state.side_action, which)
    if _asks_explanation(words):
        return Show("balance", which)
    if not is_general and words.has("asks_balance") and not words.has("dated_request"):
        return Show("balance", which)
    if not is_general and (words.has("asks_requests") or (which.numbers and which.numbers[0].startswith("lv"))):
        return Show("requests", replace(which, latest=False))
    if words.has("adds_proof") and not state.draft and not words.has("question") and not words.has("dated_request"):
        return Amend("attach", which)
    if is_in_focus and state.topic and (which.types or which.days) and words.has("and_what_of"):
        return Show(state.topic, which)
    # Asked how much of a fund or a stock is left, the reader also hears a balance.
    if intent in ("balance", "records") and not is_general and (is_in_focus or words.has("may_be_of_leave")):
        return Show("balance" if intent == "balance" else "requests", replace(which, latest=False))
    return None


def _spares_a_day(turn: Turn, words: Scan) -> bool:
    return any(is_excepted(words, each) for each in turn.utterance.times)


def _asks_explanation(words: Scan) -> bool:
    """A second question about the rules makes the whole message one for the knowledge base."""
    rest = words.copy()
    return bool(rest.take("asks_explanation")) and not (rest.has("about_rules") or words.has("supposing"))


def _withdraws(state: LeaveState, words: Scan, which: Which, is_in_focus: bool) -> bool:
    others = words.copy()
    others.take("not_a_withdrawal")
    verb = others.has("withdraw_verb")
    if not verb or words.before(verb.start(), "dont") or words.has("asks_what") or words.has("asks_of_later"):
        return False
    names_leave = which.numbers or which.types or words.has("names_leave")
    points_back = is_in_focus and (which.latest or which.days or state.just_submitted)
    return bool(names_leave or ((words.has("firm_withdraw") or points_back) and not words.has("searches")))


def _withdrawal(state: LeaveState, words: Scan, which: Which) -> Command | None:
    """With a draft open, 取消請假 is about the draft unless the words point elsewhere."""
    draft = state.draft
    if draft is None or which.numbers or words.has("already_sent"):
        return Amend("withdraw", which)
    if words.has("asks_anew") or words.has("question") or spares_a_part(words, draft):
        return None
    is_other_day = which.days is not None and which.days[0] != draft.plan.first_day
    is_other_type = bool(which.types) and draft.type not in which.types
    if is_other_day or is_other_type or (words.has("firm_withdraw") and (state.just_submitted or which.days)):
        return Amend("withdraw", which)
    return Signal("cancel")


def spares_a_part(words: Scan, draft: Draft) -> bool:
    """週三不請了 shortens a draft of several days, and 上午不請了 one of a single day."""
    match, plan = words.has("spares_a_part"), draft.plan
    if not match:
        return False
    is_part_of_day = words.phrases.pattern("part_of_day").fullmatch(words.folded, match.start(), match.start() + 2)
    return bool(is_part_of_day or plan.length or plan.last_day not in (None, plan.first_day))


def _picks_request(words: Scan, which: Which) -> bool:
    return (
        which != Which() and not words.has("asks_leave") and not words.has("searches") and not words.has("keep_request")
    )
