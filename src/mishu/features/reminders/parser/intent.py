"""Decides whether a message sets, lists, changes or cancels reminders, or answers a question about one."""

import re
from collections.abc import Callable
from dataclasses import replace

from mishu.dialogue.acts import Act, pick_choice
from mishu.dialogue.corrections import as_corrected
from mishu.dialogue.roles.interface import MentionRole
from mishu.dialogue.skill import Claim, Fit, Turn
from mishu.dialogue.stance import is_forbidden, is_wondered_about
from mishu.dialogue.usage import WordUsage
from mishu.dialogue.utterance import scan_words
from mishu.features.reminders.parser.setting import read_new
from mishu.features.reminders.parser.timing import PHRASES, is_only, merged, read_times, take_repeat, take_shift
from mishu.features.reminders.state import NAME, ReminderRequest, ReminderState, Selection
from mishu.language.scan import Scan, Stretch

_INTENT = "remind"
_GIVE_UP = ReminderRequest(action="give_up")

IsStored = Callable[[Selection], bool]
"""Whether any of the person's reminders fits."""


def understand(turn: Turn, state: ReminderState, is_stored: IsStored) -> Claim[ReminderRequest] | None:
    is_in_focus, is_read_so = turn.focus == NAME, turn.roles.intent == _INTENT
    if turn.uploads:
        return None
    if is_in_focus and turn.utterance.typed in state.choices:
        return _named(state.choices[turn.utterance.typed])
    words = turn.utterance.scan(PHRASES)
    if is_in_focus and (request := _of_a_plain_act(turn, words, state)):
        return _named(request)
    if turn.act not in (Act.QUESTION, Act.STATEMENT) or not (is_in_focus or is_read_so or words.has("hint")):
        return None
    if words.has("not_a_request"):
        return None
    if state.missing != "text" and (request := _of_no_request(words, state if is_in_focus else None)):
        return _named(request)
    claim = _of_stored_ones(turn, words.copy(), state if is_in_focus else None, is_stored) or _of_a_new_one(
        turn, words.copy()
    )
    if claim and is_in_focus and state.pending and state.missing not in ("reminder", "confirmation"):
        claim = _completed(claim, state.pending)
    if not claim and is_in_focus and state.pending and state.missing != "confirmation":
        claim = _of_an_answer(turn, words.copy(), state.pending, state.missing)
    return claim or (_of_open_words(turn, words) if is_read_so else None)


def _named(request: ReminderRequest, usage: WordUsage | None = None) -> Claim[ReminderRequest]:
    return Claim(Fit.NAMED, [request], usage, _INTENT)


def _of_a_plain_act(turn: Turn, words: Scan, state: ReminderState) -> ReminderRequest | None:
    """Read a yes, a no, a cancel or an undo that follows a reply about reminders."""
    if state.missing == "confirmation":
        if turn.act is Act.YES or (turn.act is Act.CANCEL and words.has("deletes") and words.has("every_one")):
            return state.pending
        if words.has("declines"):
            return _GIVE_UP
    if turn.act is Act.UNDO and state.removed:
        return ReminderRequest(action="undo")
    # After a list, 算了 only ends the subject.
    has_target = state.pending or state.latest or (state.listed and words.has("deletes"))
    if turn.act in (Act.CANCEL, Act.UNDO) and has_target:
        return ReminderRequest(action="give_up" if state.pending else "cancel")
    return None


def _of_no_request(words: Scan, state: ReminderState | None) -> ReminderRequest | None:
    """Read a message that must change nothing: it forbids a change, wonders about one, or is about another's."""
    has_context = state and (state.latest or state.listed) and not words.has("other_subject")
    if not (words.has("reminder") or words.has("reminds") or has_context):
        return None
    text = asks.end() if (asks := words.has("reminds")) else len(words.text)
    edits = sorted(match.span() for cue in ("cancels", "changes") for match in words.find_all(cue, 0, text))
    verbs = [start for start, _ in edits] + ([asks.start()] if asks else [])
    if (verbs and is_wondered_about(words, min(verbs))) or words.has("asks_if_done", 0, text):
        return ReminderRequest(action="wonder")
    forbidden = next((end for start, end in edits if is_forbidden(words, start)), None)
    if forbidden is not None:
        pause = words.has("pause", forbidden)
        goes_on = pause and any(words.has(cue, pause.end()) for cue in ("TIME", "cancels", "changes", "reminds"))
        return None if goes_on or words.has("cancels", 0, _clause_start(words, forbidden)) else _GIVE_UP
    others = words.has("of_another", 0, text)
    return ReminderRequest(action="for_others") if others and not edits else None


def _clause_start(words: Scan, position: int) -> int:
    return max((pause.end() for pause in words.find_all("pause", 0, position)), default=0)


def _completed(claim: Claim[ReminderRequest], pending: ReminderRequest) -> Claim[ReminderRequest]:
    """Take 那九點提醒我 for the answer to the question before it, if it leaves out what that one said."""
    request = claim.commands[0]
    if request.action != "set" or (request.text and pending.text):
        return claim
    filled = {"text": request.text or pending.text, "timing": merged([request.timing], pending.timing)}
    return replace(
        claim, commands=[request.model_copy(update=filled | {"repeats": request.repeats or pending.repeats})]
    )


def _of_a_new_one(turn: Turn, words: Scan) -> Claim[ReminderRequest] | None:
    is_read_so = turn.roles.intent == _INTENT
    verb = words.has("reminds") or (words.has("may_remind") if is_read_so else None)
    if not verb:
        is_for_others = (others := words.has("reminds_others")) and is_only(words, 0, others.start())
        return _named(ReminderRequest(action="for_others")) if is_for_others else None
    if words.before(verb.start(), "someone_else"):
        return None
    request, usage = read_new(turn, words.copy(), Stretch(*verb.span()))
    has_second = any(words.after(pause.end(), "next_request") for pause in words.find_all("pause", verb.end()))
    if is_read_so or not (usage.story or has_second):
        return _named(request, usage)
    # What stands beside it may be another request, which the reader can tell.
    return Claim(Fit.REQUEST, [request], replace(usage, guessed=[Stretch(*verb.span())]), _INTENT)


def _of_open_words(turn: Turn, words: Scan) -> Claim[ReminderRequest] | None:
    """Read a message that only the reader takes for one about reminders."""
    if words.has("asks_for_list") and words.has("reminder"):
        return _named(_listing(turn, words))
    wanted = next((each for each in turn.utterance.times if turn.roles.of(each) is MentionRole.WANT), None)
    if not wanted or turn.act is Act.QUESTION or words.has("cancels"):
        return None
    noun = words.has("reminder")
    request, usage = read_new(turn, words, Stretch(*noun.span()) if noun else Stretch(wanted.end, wanted.end))
    return Claim(Fit.SUBJECT if noun else Fit.FRAGMENT, [request], usage, _INTENT)


def _of_stored_ones(
    turn: Turn, words: Scan, state: ReminderState | None, is_stored: IsStored
) -> Claim[ReminderRequest] | None:
    """Read a list, a change or a cancellation. `state` is given only while reminders are in focus."""
    verb, noun = words.has("reminds"), words.has("reminder")
    has_context = bool(state and (state.latest or state.listed) and not state.pending)
    if not noun and (not has_context or words.has("other_subject")):
        return None

    def is_in_text(start: int) -> bool:
        return bool(verb and verb.end() <= start and not words.has("that_reminder", verb.end()))

    cancels, changes = words.has("cancels"), _change_cue(words)
    is_reason = (
        changes and verb and changes.end() <= verb.start() and not _leads_to(words, changes.start(), verb.start())
    )
    if changes and not (is_reason or is_in_text(changes.start())) and (claim := _of_a_change(turn, words.copy())):
        return claim
    if cancels and not is_in_text(cancels.start()) and not (verb and words.has("pause", cancels.end(), verb.start())):
        if words.has("exception") or words.has("keeps") or words.has("asks_how"):
            # Cancelling can't be undone, so the person picks.
            return _named(ReminderRequest(action="cancel", selection=Selection(is_unclear=True))) if noun else None
        selection = _selection(turn, words, Stretch(0, len(words.text)))
        is_sure = noun or not selection.words or turn.roles.intent == _INTENT or is_stored(selection)
        return Claim(
            Fit.NAMED if is_sure else Fit.FOLLOW_UP,
            [ReminderRequest(action="cancel", selection=selection, is_question=_is_asked(turn))],
            intent=_INTENT,
        )
    if state and state.listed and not noun and words.has("TIME") and is_only(words, 0, len(words.text), "asks_again"):
        return _named(_listing(turn, words))
    if state and state.latest and not noun and words.has("correction") and words.has("TIME"):
        return _of_a_change(turn, words)
    is_list = (
        noun and not words.has("sets") and is_only(words, 0, len(words.text), "asks_for_list", "reminder", "beside")
    )
    is_bare_request = verb and not words.has("asks_for_list")
    return _named(_listing(turn, words)) if is_list and not is_bare_request else None


def _is_asked(turn: Turn) -> bool:
    # As it was sent, since a polite 可以…嗎 may have been dropped as padding.
    return turn.act is Act.QUESTION or bool(scan_words(turn.utterance.plain.source.text).has("question"))


def _change_cue(words: Scan) -> re.Match[str] | None:
    # It is looked for in the words as typed, since the time grammar takes the 後 of 延後半小時.
    return words.has_as_folded("changes")


def _leads_to(words: Scan, start: int, verb: int) -> bool:
    """Whether the change is to the reminder (改十點提醒我), and not its reason (會改到三點，兩點提醒我)."""
    return bool(words.has("changes_to", start, verb) and not words.has("clause_end", start, verb))


def _listing(turn: Turn, words: Scan) -> ReminderRequest:
    # 現在有哪些提醒 asks for all of them.
    timing = merged(each.value for each in as_corrected(words, read_times(turn, words)) if not each.value.clock)
    return ReminderRequest(action="list", selection=Selection(timing=timing))


def _of_a_change(turn: Turn, words: Scan) -> Claim[ReminderRequest] | None:
    is_named = bool(words.has("reminder"))
    if new_text := words.has("changes_text"):
        text = words.verbatim(words.trim(Stretch(new_text.end(), len(words.text)), "opens_text", "closes_text"))
        selection = _selection(turn, words, Stretch(0, new_text.start()))
        return _named(ReminderRequest(action="change", text=text, selection=selection)) if text else None
    cut = words.has("changes_to") or _change_cue(words) or words.has("correction")
    shift = take_shift(turn, words, "later") or -take_shift(turn, words, "earlier")
    repeats, weekday = take_repeat(turn, words, len(words.text))
    times = [each for each in read_times(turn, words) if cut and each.start >= cut.start()]
    timing = merged((each.value for each in as_corrected(words, times)), weekday)
    if not (cut and (times or shift or repeats)):
        return None
    if not is_only(
        words, cut.end(), len(words.text), "changes", "correction", "denies_next", "reminds", "reminder", "beside"
    ):
        return None
    selection = _selection(turn, words, Stretch(0, cut.start()))
    request = ReminderRequest(action="change", timing=timing, shift_minutes=shift, repeats=repeats, selection=selection)
    return Claim(Fit.NAMED if is_named or not selection.words else Fit.FOLLOW_UP, [request], intent=_INTENT)


def _selection(turn: Turn, words: Scan, stretch: Stretch) -> Selection:
    """Read which reminders the stretch names. Of several clauses, only those that name or cancel one count."""
    words = words.copy()
    words.mark_all([(0, stretch.start), (stretch.end, len(words.text))])
    clauses = words.between("clause_end")
    naming = [each for each in clauses if words.has("reminder", *each) or words.has("cancels", *each)]
    words.mark_all(each for each in clauses if naming and each not in naming)
    timing = merged(each.value for each in as_corrected(words, read_times(turn, words)))
    ordinal = words.take("ordinal")
    is_all, is_latest = bool(words.take("every_one")), bool(words.take("latest_one"))
    for cue in "cancels", "changes", "reminds", "reminder", "correction", "courtesy":
        words.take(cue)
    for person in turn.utterance.people:
        if words.is_marked(person, "PERSON"):
            words.unmark(person.start, person.end)
    pieces = (words.trim(each, "beside_or_space", "beside_or_space") for each in words.between("mark_or_pause"))
    return Selection(
        is_all=is_all,
        is_latest=is_latest,
        position=pick_choice(ordinal[0][0], ()) if ordinal else None,
        timing=timing,
        words=" ".join(filter(None, (words.folded[start:end].strip() for start, end in pieces))),
    )


def _of_an_answer(
    turn: Turn, words: Scan, pending: ReminderRequest, missing: str | None
) -> Claim[ReminderRequest] | None:
    whole = Stretch(0, len(words.text))
    if missing == "text":
        text = words.verbatim(words.trim(whole, "opens_text", "closes_text"))
        fit = Fit.FALLBACK if turn.act is Act.QUESTION else Fit.FOLLOW_UP if words.has("TIME") else Fit.NAMED
        return Claim(fit, [pending.model_copy(update={"text": text})], intent=_INTENT)
    if missing == "reminder":
        selection = _selection(turn, words, whole)
        fit = Fit.FALLBACK if turn.act is Act.QUESTION else Fit.FOLLOW_UP if selection.words else Fit.NAMED
        return Claim(fit, [pending.model_copy(update={"selection": selection})], intent=_INTENT)
    times = as_corrected(words, read_times(turn, words))
    if not times or words.has("other_subject"):
        return None
    timing = merged((each.value for each in times), pending.timing)
    request = pending.model_copy(
        update={"timing": timing, "shift_minutes": 0 if timing.clock else pending.shift_minutes}
    )
    is_bare = is_only(words, *whole, "correction", "denies_next", "beside")
    return Claim(Fit.NAMED if is_bare else Fit.FRAGMENT, [request], intent=_INTENT)
