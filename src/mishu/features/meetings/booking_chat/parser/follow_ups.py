"""Reads what goes on from the last reply: an edit, an answer, a further question, or giving up."""

from mishu.dialogue.acts import Act
from mishu.dialogue.routes import NO_REQUEST
from mishu.dialogue.skill import Claim, Fit
from mishu.features.meetings.booking_chat.commands import (
    AskFree,
    Book,
    BookingWords,
    ChangeMeeting,
    Command,
    EditBooking,
    MeetingReference,
)
from mishu.features.meetings.booking_chat.parser.changes import read_change, read_reference
from mishu.features.meetings.booking_chat.parser.sentence import PHRASES, BookingSentence
from mishu.features.meetings.booking_chat.parser.situation import REQUESTS, Situation, claim_for
from mishu.immutable import replace
from mishu.language.folding import fold

_NOTHING = BookingWords()


def read_giving_up(sentence: BookingSentence, situation: Situation) -> Claim[Command] | None:
    """Read a no, a wish to wait, or a wish to leave things as they are."""
    words, turn = sentence.words, sentence.turn
    if situation.topic not in ("draft", "which"):
        return None
    # With its padding, since 我問一下 also opens a question to Mishu.
    consults = PHRASES.pattern("consults").search(fold(turn.utterance.plain.source.text))
    if consults and not (words.has("question") or words.has("value")):
        return Claim(Fit.NAMED, ["hold"])
    if words.has("says_no"):
        return Claim(
            Fit.NAMED, ["unclear" if situation.topic == "draft" and situation.draft != "cancel" else "discard"]
        )
    is_discarded = turn.roles.intent == "discard"
    said = replace(sentence.said(), keeps_weekday=False)
    if (
        turn.act is Act.QUESTION
        or sentence.is_search
        or (said != _NOTHING and not (is_discarded and words.has("gives_up")))
    ):
        return None
    if words.has("keeps_meeting") or turn.roles.intent == "keep":
        is_final = situation.draft != "book"
        return Claim(Fit.REQUEST if sentence.pieces()[1:] else Fit.NAMED, ["discard" if is_final else "again"])
    if words.has("holds"):
        return Claim(Fit.REQUEST, ["hold"])
    if situation.draft == "move" and words.has("calls_off_meeting"):
        return Claim(Fit.REQUEST, [ChangeMeeting("cancel", MeetingReference(pointer="shown"))])
    change = read_change(sentence, None) if words.has("firmly_cancels") else None
    if change and (situation.draft == "cancel" or situation.knows_title(change.which.titles)):
        return None
    return Claim(Fit.REQUEST, ["discard"]) if words.has("gives_up") or is_discarded else None


def read_fragment(sentence: BookingSentence, situation: Situation) -> Claim[Command] | None:
    """Read a fragment after a question about what is free, or an answer to which meeting is meant."""
    words, turn, topic = sentence.words, sentence.turn, situation.topic
    if topic not in ("rooms", "time", "which") or sentence.is_search or words.has("asks_about_other_things"):
        return None
    if topic == "which":
        which = read_reference(sentence, len(words.text), 0)
        is_answer = which.times or which.rooms or which.people or situation.knows_title(which.titles)
        return claim_for(sentence, which, Fit.REQUEST) if is_answer else None
    sentence.read_topic()
    said = sentence.said()
    picks_time = topic == "time" and (words.has("that_time") or sentence.names_a_clock_time)
    is_settled = said.rooms or said.room_wish in ("that", "any") or picks_time or words.has("goes_ahead")
    if is_settled and turn.act is Act.STATEMENT and situation.asked is None:
        return _follow_up(sentence, Book(said), Fit.REQUEST, bool(words.has("goes_ahead")), "book")
    if said == _NOTHING or (sentence.pieces() and turn.roles.intent not in (*REQUESTS, "edit", "refine")):
        return None
    is_about_rooms = topic == "rooms" or said.rooms or sentence.names_some_room
    question = AskFree(
        "rooms" if is_about_rooms else "time", said, bool(words.has("asker")), True, bool(words.has("adds_people"))
    )
    return _follow_up(sentence, question, Fit.REQUEST)


def read_edit(sentence: BookingSentence, situation: Situation) -> Claim[Command] | None:
    """Read a change to the draft, or to the meeting that was just booked."""
    words, turn, is_in_hand = sentence.words, sentence.turn, situation.topic == "draft"
    if not (situation.draft or (situation.topic == "done" and situation.has_shown_meeting)):
        return None
    if sentence.is_enquiry or sentence.is_search:
        is_about_it = is_in_hand and words.has("asks_about_draft") and not sentence.is_search
        return Claim(Fit.FOLLOW_UP, ["describe"]) if is_about_it else None
    sentence.rest.take("meeting_noun", "MEETING")
    sentence.rest.take("beside_edit")
    sentence.read_topic()
    if is_in_hand and (situation.asked == "room" or words.has("change")):
        sentence.read_unknown_room()
    said = sentence.said()
    applied = tuple(each for each in said.times if each.use != "background")
    if replace(said, times=applied, keeps_weekday=False) == _NOTHING:
        return _with_nothing_applied(sentence) if is_in_hand and turn.act is Act.STATEMENT else None
    is_cued = words.has("correction") or words.has("moves") or (sentence.people and words.has("joins")) or said.title
    is_plain = (is_cued or sentence.absent) and not sentence.pieces()
    if not situation.draft:
        change = ChangeMeeting("move", MeetingReference(pointer="shown"), said)
        return claim_for(sentence, change, Fit.SUBJECT) if is_plain or turn.roles.intent == "edit" else None
    if is_in_hand:
        fit = Fit.REQUEST if is_cued or not sentence.pieces() else Fit.FOLLOW_UP
    elif is_plain and (said.rooms or said.title or sentence.absent or turn.focus != "leave"):
        fit = Fit.FOLLOW_UP if turn.focus == "meetings" else Fit.SUBJECT
    else:
        fit = Fit.FOLLOW_UP if is_cued and words.has("edits_the_meeting") else Fit.FALLBACK
    return _follow_up(sentence, EditBooking(said), fit, bool(is_cued))


def _follow_up(
    sentence: BookingSentence, command: Command, fit: Fit, is_cued: bool = False, intent: str | None = None
) -> Claim[Command]:
    """Any request may hold a time or a room, so with stray words this yields to another skill, and to the reader."""
    if strays := sentence.strays(may_look=isinstance(command, AskFree)):
        sentence.guessed += strays
        if sentence.turn.roles.intent not in (None, *REQUESTS, *NO_REQUEST):
            fit = min(fit, Fit.FRAGMENT)
        elif not is_cued:
            fit = min(fit, Fit.FOLLOW_UP)
    return claim_for(sentence, command, fit, intent)


def _with_nothing_applied(sentence: BookingSentence) -> Claim[Command]:
    if sentence.unused:
        return claim_for(sentence, "again", Fit.FOLLOW_UP)
    is_content = sentence.words.has("same_time") or sentence.words.has("wish_that")
    return Claim(Fit.FALLBACK, ["again" if is_content else "unclear"])
