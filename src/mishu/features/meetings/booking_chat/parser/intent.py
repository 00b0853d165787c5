"""Decides whether a message is for the booking skill, and what it wants."""

from mishu.dialogue.acts import Act, pick_choice
from mishu.dialogue.roles.interface import MentionRole
from mishu.dialogue.skill import Claim, Fit, Turn
from mishu.dialogue.stance import is_forbidden
from mishu.features.meetings.booking_chat.commands import (
    Book,
    BookingWords,
    ChangeMeeting,
    ChooseOption,
    Command,
    EditBooking,
    MeetingReference,
)
from mishu.features.meetings.booking_chat.parser.follow_ups import read_edit, read_fragment, read_giving_up
from mishu.features.meetings.booking_chat.parser.own_titles import read_by_own_title
from mishu.features.meetings.booking_chat.parser.requests import read_booking, read_move_or_cancellation, read_question
from mishu.features.meetings.booking_chat.parser.sentence import PHRASES, BookingSentence, read_mentions
from mishu.features.meetings.booking_chat.parser.situation import Situation, meant_by
from mishu.features.meetings.booking_chat.parser.times import has_clock
from mishu.language.folding import search_key
from mishu.language.scan import Scan, Stretch

_EDIT_VERBS = ("clearly_moves", "changes_to", "takes_off")
_REQUEST_VERBS = ("reserves", "reserves_no_more", "arranges", "firmly_cancels", *_EDIT_VERBS)
_REQUEST_CUES = ("reserves", "needs_room", "arranges", "wants_to_meet", "meets", "cancels", "moves", "edits_people")
_READERS = (read_question, read_giving_up, read_move_or_cancellation, read_booking, read_fragment, read_edit)
_REQUEST_READERS = (read_question, read_move_or_cancellation, read_booking)


def understand(turn: Turn, situation: Situation) -> Claim[Command] | None:
    if turn.uploads:
        return None
    if claim := _chosen(turn, situation) or _plain_act(turn, situation):
        return claim
    if turn.act not in (Act.STATEMENT, Act.QUESTION):
        return None
    if not (situation.topic or situation.draft or meant_by(turn) or _is_hinted_at(turn)):
        return None
    plain = turn.utterance.scan(PHRASES)
    if plain.has("resumes") and (situation.draft or not turn.utterance.times):
        return Claim(Fit.NAMED if situation.draft else Fit.FOLLOW_UP, ["again"])
    if turn.act is Act.QUESTION and plain.has("about_rules"):
        return None
    rooms = situation.room_names()
    claim = _read_as_typed(turn, situation, rooms)
    claim = read_by_own_title(turn, situation, rooms, claim) or claim
    return claim and _unless_forbidden(claim, plain)


def has_cue(turn: Turn) -> bool:
    """For a message that follows nothing of this skill's. A search holds many of the same words."""
    if turn.act not in (Act.STATEMENT, Act.QUESTION):
        return True
    if not _is_hinted_at(turn):
        return False
    words = turn.utterance.scan(PHRASES)
    if words.has("asking_cue") or words.has("taken") or (words.has("room_hint") and words.has("asks_free_room")):
        return True
    is_about_leave = turn.focus == "leave" and not (words.has("meeting_noun") or words.has("room_noun"))
    if is_about_leave or words.has("looks_up"):
        return False
    return words.has_any(*_REQUEST_CUES) or any(has_clock(each, turn.now) for each in turn.utterance.times)


def _unless_forbidden(claim: Claim[Command], words: Scan) -> Claim[Command]:
    """不要訂301 books nothing. Over a draft, 不要改到四點 leaves open what is wanted, so Mishu asks."""
    command = claim.commands[0] if claim.commands else None
    if isinstance(command, Book | ChangeMeeting) and (_only_forbids(words, _REQUEST_VERBS) or _ends_in_a_hold(words)):
        return Claim(claim.fit, ["leave_alone"], intent=claim.intent)
    if isinstance(command, EditBooking) and not command.words.title and _only_forbids(words, _EDIT_VERBS):
        return Claim(claim.fit, ["unclear"])
    return claim


def _ends_in_a_hold(words: Scan) -> bool:
    """Whether the last clause says only to do nothing yet, as in 可能會取消，現在先不要動它."""
    last = words.between("pause")[-1]
    return bool(words.has("leaves_it", *last) and words.has("for_now", *last) and not words.has("names_a_part", *last))


def _only_forbids(words: Scan, cues: tuple[str, ...]) -> bool:
    """Whether the first verb is negated, and nothing is asked for after it."""
    verb = min((match for cue in cues if (match := words.has(cue))), key=lambda m: (m.start(), -m.end()), default=None)
    if not (verb and is_forbidden(words, verb.start())):
        return False
    pause = words.has("pause", verb.end())
    names_more = pause and any(words.has(cue, pause.end()) for cue in ("value", "room_number", "PERSON"))
    return not (names_more or any(words.has(cue, verb.end()) for cue in ("reserves", "clearly_moves", "changes_to")))


def _read_as_typed(turn: Turn, situation: Situation, rooms: list[str]) -> Claim[Command] | None:
    sentence = read_mentions(turn, rooms, situation.everyone, situation.knows_title, situation.topic is not None)
    if situation.draft or situation.topic == "done":
        sentence.read_absences()
    if not _set_other_subjects_aside(sentence):
        return None
    if situation.topic and sentence.has_other_subject and not sentence.words.has("value"):
        return None
    readers = _READERS if situation.topic or situation.draft else _REQUEST_READERS
    # Each reader marks what it explains, so each gets a copy.
    return next(filter(None, (reader(sentence.copy(), situation) for reader in readers)), None)


def _is_hinted_at(turn: Turn) -> bool:
    """A quick test, which spares most other messages the reading."""
    utterance = turn.utterance
    if utterance.says(PHRASES, "hint"):
        return True
    # A room and a clock time are a booking without any verb.
    is_timed = any(has_clock(each, turn.now) for each in utterance.times) or utterance.says(PHRASES, "military_clock")
    return is_timed and not utterance.says(PHRASES, "other_subject")


def _chosen(turn: Turn, situation: Situation) -> Claim[Command] | None:
    text, options = turn.utterance.plain.source.text.strip(), situation.options
    if text in options:
        return Claim(Fit.WHOLE, [ChooseOption(text)])
    if not (situation.topic and options):
        return None
    words = turn.utterance.scan(PHRASES)
    nth = words.has("nth_option")
    index = pick_choice(nth[0].rstrip("间") if nth and not turn.utterance.mentions else text, options)
    if index is not None and 0 <= index < len(options) and not words.has("asks_what"):
        return Claim(Fit.WHOLE, [ChooseOption(options[index])])
    if situation.asked == "attendees":
        key = search_key(words.words(words.trim(Stretch(0, len(words.text)), "around_answer", "around_answer")))
        if key and len(fitting := [each for each in options if key in search_key(each)]) == 1:
            return Claim(Fit.WHOLE, [ChooseOption(fitting[0])])
    return None


def _plain_act(turn: Turn, situation: Situation) -> Claim[Command] | None:
    is_in_hand = situation.topic in ("draft", "which")
    if turn.act is Act.YES:
        if situation.topic in ("rooms", "time", "which") and len(situation.options) == 1:
            return Claim(Fit.SUBJECT, [ChooseOption(situation.options[0])])
        if situation.topic in ("rooms", "time") and turn.utterance.scan(PHRASES).has("reserves"):
            return Claim(Fit.SUBJECT, [Book(BookingWords(room_wish="that"))])
        return Claim(Fit.FOLLOW_UP, ["again"]) if situation.draft else None
    if turn.act is Act.UNDO and situation.draft and situation.can_undo:
        return Claim(Fit.FOLLOW_UP if is_in_hand else Fit.FRAGMENT, ["undo"])
    if turn.act is not Act.CANCEL:
        return None
    is_firm = turn.utterance.scan(PHRASES).has("firmly_cancels")
    if situation.draft == "cancel" and is_in_hand and is_firm:
        # Here 取消 may mean the meeting or the request, so it does neither.
        return Claim(Fit.SUBJECT, ["again"])
    if is_in_hand or (situation.draft and (is_firm or situation.topic or turn.focus is None)):
        return Claim(Fit.SUBJECT if is_in_hand else Fit.FRAGMENT, ["discard"])
    if is_firm and situation.has_shown_meeting:
        return Claim(Fit.SUBJECT, [ChangeMeeting("cancel", MeetingReference(pointer="shown"))])
    return None


def _set_other_subjects_aside(sentence: BookingSentence) -> bool:
    """Set aside the clauses about leave, reminders and the like. False if one of them is the request."""
    words, roles = sentence.words, sentence.turn.roles
    clauses = words.between("pause")
    others = [
        each
        for each in clauses
        if (word := words.has("other_subject", *each)) and not words.has("introduces_topic", each.start, word.start())
    ]
    ours = [each for each in clauses if each not in others and words.has("our_subject", *each)]
    for clause in others if ours else ():
        mentions = [each for each in sentence.turn.utterance.mentions if clause.start <= each.start < clause.end]
        is_background = mentions and all(roles.of(each) is MentionRole.STORY for each in mentions)
        is_story = clause.start < ours[0].start or words.has("because", *clause) or is_background
        if clause.start < ours[0].start and words.has("asks_for_other", *clause):
            return False
        sentence.has_other_subject = True
        (sentence.story if is_story else sentence.unused).append(clause)
        words.mark(*clause)
        sentence.rest.mark(*clause)
    return bool(ours) or not others
