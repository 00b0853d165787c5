"""Reads a whole request: a question about what is free, a move or a cancellation, or a new booking."""

from typing import Literal

from mishu.dialogue.acts import Act
from mishu.dialogue.skill import Claim, Fit
from mishu.features.meetings.booking_chat.commands import AskFree, Book, ChangeMeeting, Command, EditBooking
from mishu.features.meetings.booking_chat.parser.changes import read_change
from mishu.features.meetings.booking_chat.parser.sentence import PHRASES, BookingSentence
from mishu.features.meetings.booking_chat.parser.situation import Situation, claim_for, meant_by
from mishu.immutable import replace
from mishu.language.folding import fold
from mishu.language.scan import Stretch


def read_question(sentence: BookingSentence, situation: Situation) -> Claim[Command] | None:
    words, has_time = sentence.words, sentence.names_a_clock_time
    reserves = words.has("reserves") and not words.has("asks_which_room") and (has_time or words.has("ROOM"))
    is_order = reserves or (words.has("arranges") and has_time) or words.has("wish_any")
    if is_order or words.has("value_follows") or words.has("cancels") or not (kind := _asked(sentence, situation)):
        return None
    # The answer lists what is free, which is the opposite of what these words ask for.
    sentence.unused += [
        Stretch(*match.span()) for match in words.find_all("asks_what_is_taken", *_last_clause(sentence))
    ]
    sentence.rest.take("asking")
    sentence.read_topic()
    question = AskFree(
        kind,
        sentence.said(),
        with_asker=bool(words.has("asker")),
        follows=situation.topic == kind and bool(words.has("continues") or words.has("them")),
        adds=bool(words.has("adds_people")),
        asks_when=bool(words.has("which_time")),
    )
    fit = Fit.NAMED if sentence.is_explained else Fit.REQUEST
    return claim_for(sentence, question, fit, "free_room" if kind == "rooms" else "free_time")


def _last_clause(sentence: BookingSentence) -> Stretch:
    return sentence.words.between("pause")[-1]


def _asked(sentence: BookingSentence, situation: Situation) -> Literal["rooms", "time"] | None:
    words, turn, meant = sentence.words, sentence.turn, meant_by(sentence.turn)
    asks, has_time = turn.act is Act.QUESTION or words.has("seeks"), sentence.names_a_clock_time
    names_people = sentence.people or words.has("asker") or (situation.topic and words.has("them"))
    if words.has("asks_if_free") and asks:
        # Who has a room on some day is a search.
        return "rooms" if has_time or situation.topic or words.has("free") or meant == "free_room" else None
    if turn.focus == "meetings" and not (words.has("asking_cue") or has_time or meant):
        return None
    is_about_the_taken_room = situation.asked == "room" and not (sentence.people or words.has("asker"))
    if (words.has("asks_free_room") and not words.has("ROOM")) or (is_about_the_taken_room and words.has("idle")):
        return "rooms"
    if names_people and ((words.has("asks_free_time") and asks) or meant == "free_time"):
        return "time"
    return "rooms" if meant == "free_room" else None


def read_move_or_cancellation(sentence: BookingSentence, situation: Situation) -> Claim[Command] | None:
    words, meant = sentence.words, meant_by(sentence.turn)
    if sentence.is_enquiry or (words.has("reserves") and not words.has("booked_one")):
        return None
    if not (change := read_change(sentence, meant)):
        return None
    is_known = situation.knows_title(change.which.titles)
    # A title may begin like a search, as 搜尋服務技術評審 does.
    if (sentence.is_search and not is_known) or _is_something_else(sentence, situation, change, is_known):
        return None
    which = change.which
    if situation.has_shown_meeting and not (which.times or which.titles or which.rooms or which.pointer is not None):
        is_plain = situation.topic or change.action == "cancel" or words.has("clearly_moves")
        if is_plain or meant in ("move", "cancel") or words.has("edits_the_meeting"):
            change = replace(change, which=replace(which, pointer="shown"))
    fit = _fit_of_change(sentence, situation, change, is_known)
    return claim_for(sentence, change, fit, change.action) if fit else None


def _is_something_else(sentence: BookingSentence, situation: Situation, change: ChangeMeeting, is_known: bool) -> bool:
    """Whether the words edit the draft, invite people to a new meeting, or change the search on screen."""
    words, which, said = sentence.words, change.which, change.words
    if situation.topic == "draft" and not is_known and not isinstance(which.pointer, int):
        is_another = words.has("names_another_meeting") and which.times
        if not (is_another or (change.action == "cancel" and situation.draft != "book")):
            return True
    is_about_people = change.action == "move" and words.has("edits_people") and not words.has("moves")
    is_new = which.times or which.rooms or words.has("arranges")
    if is_about_people and is_new and not (is_known or words.has("into_meeting")):
        return True
    if sentence.turn.focus != "meetings" or meant_by(sentence.turn) in ("move", "cancel"):
        return False
    if change.action == "cancel":
        return not (words.has("cancels_over_a_list") or isinstance(which.pointer, int))
    is_named = is_known or which.pointer is not None or words.has("meeting_noun")
    has_news = said.times or said.rooms or said.room_wish or said.invited or said.uninvited
    return not ((is_named and has_news) or words.has("clearly_moves"))


def _fit_of_change(
    sentence: BookingSentence, situation: Situation, change: ChangeMeeting, is_known: bool
) -> Fit | None:
    words, which = sentence.words, change.which
    is_meant = meant_by(sentence.turn) in ("move", "cancel")
    names_meeting = words.has("meeting_noun") or sentence.names_some_room or which.rooms
    if sentence.turn.focus == "leave" and (words.has("is_in_the_way") or not (is_known or names_meeting)):
        # Over leave, a meeting is usually the reason for a change to the leave.
        return Fit.FALLBACK if is_known or is_meant else None
    if is_known:
        return Fit.NAMED if sentence.is_explained else Fit.REQUEST
    if isinstance(which.pointer, int) or which.pointer == "next":
        return Fit.NAMED
    if names_meeting or is_meant or (which.pointer and situation.has_shown_meeting):
        is_described = which.times or which.rooms or which.titles or which.people or which.pointer
        return Fit.REQUEST if is_described or not situation.draft else Fit.FOLLOW_UP
    if any(PHRASES.pattern("names_an_event").search(fold(title)) for title in which.titles):
        return Fit.FOLLOW_UP
    return (
        Fit.FRAGMENT
        if which.pointer == "last" or (which.times and (which.titles or sentence.names_a_clock_time))
        else None
    )


def read_booking(sentence: BookingSentence, situation: Situation) -> Claim[Command] | None:
    words = sentence.words
    if sentence.is_enquiry or sentence.is_search:
        return None
    verb = words.has("reserves") or words.has("needs_room") or words.has("arranges") or words.has("wants_to_meet")
    if verb and not sentence.names_some_room and words.has("orders_other", *sentence.clause(verb.start())):
        is_room_booked = words.after(verb.end(), "room_follows") or words.has("meeting_noun")
        if not is_room_booked and not (sentence.people and words.has("arranges")):
            return Claim(Fit.FRAGMENT, [], intent="unsupported")
    if not (fit := _fit_of_booking(sentence, situation, bool(verb))):
        return None
    sentence.rest.take("meeting_noun", "MEETING")
    sentence.read_topic()
    sentence.read_unknown_room()
    sentence.read_loose_title()
    said = sentence.said()
    if situation.topic == "draft" and not words.has("starts_over"):
        names_more = sentence.rooms or sentence.names_some_room or said.invited
        is_whole = said.times and names_more and not words.has("change") and not situation.asked
        if not is_whole or (situation.draft == "book" and words.has("settles_on")):
            return claim_for(sentence, EditBooking(said), fit, "edit")
    return claim_for(sentence, Book(replace(said, refers_to_that_day=bool(words.has("goes_on_from")))), fit, "book")


def _fit_of_booking(sentence: BookingSentence, situation: Situation, has_verb: bool) -> Fit | None:
    words, turn, has_time = sentence.words, sentence.turn, sentence.names_a_clock_time
    is_meant, is_statement = meant_by(turn) == "book", turn.act is Act.STATEMENT
    # Over a list of results, 要301的 narrows it.
    may_narrow = turn.focus == "meetings" and not (has_time or words.has("reserves") or words.has("arranges"))
    if (may_narrow or words.has("describes_meetings")) and not is_meant:
        return None
    is_ours = (
        sentence.rooms
        or sentence.names_some_room
        or (sentence.people and (sentence.times or words.has("talks")))
        or situation.topic in ("rooms", "time", "done")
        or words.has("meeting_noun")
        or words.has("room_number")
    )
    if is_ours and (has_verb or (has_time and is_statement and words.has("meets"))):
        return Fit.REQUEST
    if is_meant and (is_ours or sentence.times):
        return Fit.SUBJECT
    is_terse = has_time and (sentence.rooms or words.has("reserves")) and not words.has("meeting_word")
    if not is_terse or turn.focus == "meetings" or situation.topic not in (None, "done"):
        return None
    if not (sentence.rooms and is_statement) or words.has("comments"):
        return Fit.FRAGMENT
    return Fit.SUBJECT if sentence.pieces() else Fit.REQUEST
