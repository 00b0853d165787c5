"""Reads a request for leave, or changes to the open draft."""

from mishu.company.people import Directory
from mishu.dialogue.acts import Act
from mishu.dialogue.roles.interface import MentionRole as Role
from mishu.dialogue.skill import Claim, Fit
from mishu.features.leave.commands import Command, DropFiles, SetPeriod, SetReason, SetType, Signal, Start
from mishu.features.leave.drafting import SICK
from mishu.features.leave.parser.deputy import read_deputy, read_deputy_answer
from mishu.features.leave.parser.files import read_dropped_files
from mishu.features.leave.parser.periods import read_period
from mishu.features.leave.parser.reason import is_own_illness, read_labelled_reason, read_loose_reason
from mishu.features.leave.parser.roles import wanted
from mishu.features.leave.parser.sentence import Sentence
from mishu.features.leave.parser.several import read_several
from mishu.features.leave.parser.shifts import with_shift
from mishu.features.leave.parser.types import as_miscarriage, read_case, read_unknown_type
from mishu.features.leave.replan import Dates, Several
from mishu.features.leave.state import LeaveState
from mishu.language.scan import Stretch

_NO_STORY = (Role.OTHER, Role.DROP, Role.DEPUTY, Role.BACK, Role.LEAVE_AT)


def read_fields(sentence: Sentence, state: LeaveState, directory: Directory) -> Claim[Command] | None:
    words, is_in_focus = sentence.words, sentence.turn.focus == "leave"
    labelled_reason = read_labelled_reason(sentence)
    unknown = read_unknown_type(sentence)
    is_request = _is_request(sentence) or (state.draft is None and _implies_absence(sentence))
    if is_request and words.has("anothers_leave"):
        return Claim(Fit.FRAGMENT, [Signal("for-another")]) if words.has("PERSON") else None
    is_request = is_request or (
        state.draft is None and sentence.turn.roles.intent == "leave" and not words.has("anothers_leave")
    )
    if not is_request and state.draft is None:
        return None
    kind = unknown or as_miscarriage(sentence, read_type(sentence), state.draft)
    is_afresh = is_request and _starts_afresh(sentence, state, kind)
    draft = None if is_afresh else state.draft
    asking = state.asking if draft and is_in_focus else None
    case = read_case(sentence, kind.code if kind else draft.type if draft else None, asking == "case")
    deputy = read_deputy(sentence, draft, directory)
    is_wanted = is_request or (asking == "period" and not _is_aside(sentence))
    period = read_several(sentence, draft) or with_shift(sentence, read_period(sentence, draft, is_wanted))
    dropped = read_dropped_files(words, draft.files) if draft else None
    drops_files = dropped if isinstance(dropped, DropFiles) else None
    edits: list[Command] = [edit for edit in (kind, case, period, deputy, labelled_reason, drops_files) if edit]
    if draft and asking == "deputy" and not edits and not is_request:
        answer = read_deputy_answer(sentence, draft, directory)
        return Claim(Fit.FOLLOW_UP, [answer]) if answer else None
    if not (kind or (draft and draft.type)) and is_own_illness(sentence):
        edits.insert(0, SetType(SICK, inferred=True))
    is_filling_in = draft is None or (
        not draft.reason and (asking == "reason" or bool(edits and asking in ("type", "period")))
    )
    is_explaining = not edits and is_in_focus and words.has("because") and not words.has("urges_sending")
    _set_aside(sentence)
    if not labelled_reason and (is_filling_in or is_explaining) and (reason := read_loose_reason(sentence)):
        edits.append(SetReason(reason))
    if is_request:
        is_whole = bool(sentence.rest.has("VERB") or (kind and period))
        is_beside_search = not kind and sentence.turn.utterance.scan(words.phrases).has("searches")
        return Claim(Fit.REQUEST if is_whole and not is_beside_search else Fit.SUBJECT, [Start(is_afresh), *edits])
    return _as_edit(sentence, state, edits)


def _set_aside(sentence: Sentence) -> None:
    """An approver, someone to notify, or an exception or a role that could not be applied is no reason for leave."""
    if not ((roles := sentence.turn.roles).is_read or sentence.rest.has("exception")):
        return
    mentions = sentence.turn.utterance.mentions
    unseen = [
        each for each in roles.found(*_NO_STORY) if not any(m.start < each.end and each.start < m.end for m in mentions)
    ]
    left = [Stretch(*match.span()) for match in sentence.rest.find_all("exception")]
    left = [each for each in left if not sentence.words.has("illness", *sentence.clause_at(each.start))]
    for mention in (*mentions, *unseen):
        guess = roles.guess(mention)
        is_left = sentence.bare.has("mention", *mention) or sentence.has_content(mention)
        if (
            guess
            and guess.role in _NO_STORY
            and is_left
            and mention not in sentence.heeded
            and (guess.role is not Role.DROP or mention in mentions)
        ):
            left.append(mention)
    for stretch in left:
        aside = sentence.copy()
        aside.use_phrase(stretch)
        sentence.rest = aside.rest
    sentence.unused += left


def _is_request(sentence: Sentence) -> bool:
    """It asks for leave in so many words, or names a type with nothing that makes it a remark."""
    if sentence.rest.has("VERB"):
        return True
    if not sentence.types or (sentence.turn.utterance.plain.enquires and not sentence.words.has("TIME")):
        return False
    stands_alone = any(not sentence.has_content(sentence.clause_at(mention.start)) for mention in sentence.types)
    has_bare_time = any(
        sentence.bare.has("TIME", *clause) and not sentence.has_content(clause) for clause in sentence.clauses()
    )
    repeats = sentence.words.has_as_folded("repeats") and sentence.words.has("TIME")
    return bool(
        repeats or stands_alone or has_bare_time or sentence.bare.has("type_with_time") or is_own_illness(sentence)
    )


def _is_aside(sentence: Sentence) -> bool:
    """明天會下雨嗎 and 今天好冷 hold a date, but do not answer "which day?"."""
    words = sentence.words
    if words.has("illness") or words.has("suits") or words.has("because"):
        return False
    is_one_remark = len(sentence.clauses()) == 1 and words.has("comments")
    return bool(is_one_remark or all(words.has("question", c.start, c.end + 1) for c in sentence.clauses()))


def _implies_absence(sentence: Sentence) -> bool:
    """明天下午要看牙醫 asks for nothing, but can only mean leave. 今天頭好痛 may be just a remark."""
    if not sentence.words.has("TIME") or not is_own_illness(sentence):
        return False
    period = read_period(sentence.copy(), None, is_wanted=True)
    today = sentence.turn.now.date()
    return any(isinstance(edit, Dates) and edit.plan.start.date() > today for edit in (period.edits if period else ()))


def read_type(sentence: Sentence) -> SetType | None:
    mentions = [mention for mention in sentence.types if sentence.rest.is_marked(mention, "TYPE")]
    roles = sentence.turn.roles
    asked_for = [mention for mention in mentions if sentence.bare.before(mention.start, "anchor_before")]
    mentions = [mention for mention in mentions if roles.of(mention) is not Role.STORY or mention in asked_for]
    left = [m for m in wanted(sentence, mentions) if not sentence.words.after(m.end, "becomes_another")]
    left = left or [mention for mention in asked_for if roles.of(mention) is Role.STORY]
    asked_for = [mention for mention in left if mention in asked_for and roles.of(mention) is not Role.EITHER]
    codes = {mention.value for mention in asked_for or left}
    if len(codes) == 1:
        return SetType(codes.pop())
    # Two types at once, or only the one that it isn't: better to ask than to pick.
    return SetType(None) if mentions else None


def _starts_afresh(sentence: Sentence, state: LeaveState, kind: SetType | None) -> bool:
    if state.draft is None or sentence.rest.has("EDIT") or sentence.words.has("correction"):
        return False
    period = read_period(sentence.copy(), None, is_wanted=True)
    edits = period.edits if period else ()
    new_days = [edit.plan.first_day for edit in edits if isinstance(edit, Dates)]
    new_days += [edit.plans[0].first_day for edit in edits if isinstance(edit, Several)]
    if state.draft.replaces:
        return bool(new_days) and kind is not None
    is_other_day = bool(new_days) and state.draft.plan.first_day not in (None, *new_days)
    is_other_type = kind is not None and state.draft.type not in (None, kind.code)
    if not state.in_session:
        return is_other_type or (is_other_day and kind is not None)
    return is_other_day and kind is not None and bool(sentence.words.has("another_request"))


def _as_edit(sentence: Sentence, state: LeaveState, edits: list[Command]) -> Claim[Command] | None:
    if not edits or sentence.turn.act is Act.SMALL_TALK:
        return None
    is_in_focus = sentence.turn.focus == "leave"
    if sentence.words.has("names_field") or any(isinstance(edit, SetType) for edit in edits):
        return Claim(Fit.SUBJECT, edits)
    if sentence.words.has("narrows_a_list"):
        return None
    if is_in_focus:
        return Claim(Fit.FOLLOW_UP, edits)
    names_change = sentence.rest.has("EDIT") or sentence.words.has("moves_period")
    if names_change and any(isinstance(edit, SetPeriod) for edit in edits) and not sentence.words.has("searches"):
        return Claim(Fit.FOLLOW_UP, edits)
    return Claim(Fit.FALLBACK, edits) if names_change or state.in_session else None
