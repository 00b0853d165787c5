"""Reads a move or a cancellation: which meeting is meant, and what is to change."""

import re
from typing import Literal

from mishu.dialogue.acts import pick_choice
from mishu.dialogue.corrections import as_corrected
from mishu.features.meetings.booking_chat.commands import BookingWords, ChangeMeeting, MeetingReference, TimeWords
from mishu.features.meetings.booking_chat.parser.sentence import BookingSentence
from mishu.immutable import replace
from mishu.language.scan import Stretch

_MOST_CLAUSES = 3


def read_change(sentence: BookingSentence, meant: str | None) -> ChangeMeeting | None:
    """`meant` is the role reader's intent, which stands in for a verb that the grammar does not know."""
    words, end = sentence.words, len(sentence.words.text)
    cancel = next((m for m in words.find_all("cancels") if not words.before(m.start(), "denies_verb")), None)
    move, split = words.has("moves"), _new_values_start(sentence)
    if (
        (people := words.has("edits_people"))
        and split is None
        and not (cancel and not _takes_a_person(sentence, cancel))
    ):
        return _people_change(sentence, people)
    if split is None and (cancel or (meant == "cancel" and not move)):
        which = read_reference(sentence, end, cancel.start() if cancel else end)
        return ChangeMeeting("cancel", _with_day_of(sentence, cancel, which) if cancel else which)
    # A time and a room with a title, and no word of a change, are the fields of a new booking.
    has_room = sentence.rooms or sentence.names_some_room
    is_form = sentence.names_a_clock_time and has_room and not words.has("meeting_noun")
    is_renamed = sentence.title and not _is_quoted(sentence) and (not is_form or _says_change(sentence))
    if not (move or is_renamed or meant == "move"):
        return None
    if split is None:
        values = [each.start for each in (*sentence.times, *sentence.rooms) if sentence.turn.roles.of(each) == "want"]
        lengths = [match.start() for match in words.find_all("LENGTH")]
        split = min(lengths or (values if meant == "move" and not move else []), default=end)
    which = read_reference(sentence, split, move.start() if move else split)
    return ChangeMeeting("move", which, sentence.said(split))


def read_reference(sentence: BookingSentence, end: int, verb_at: int) -> MeetingReference:
    """Read which meeting the words before `end` mean."""
    words, rest = sentence.words, sentence.rest
    # "make" is a verb only before a word such as "it", which is about to be marked.
    verbs = [match.span() for match in rest.find_all("moves") if match[0].isascii()]
    pointer = _pointer(sentence, end)
    for cue in ("cancels", "moves", "edits_people", "beside_change"):
        rest.take(cue)
    rest.mark_all(verbs)
    rest.take("meeting_noun", "MEETING")
    # The clauses before the one that names the meeting, and those after the verb, give the reason.
    clauses = [each for each in words.between("pause") if each.start <= verb_at][::-1]
    clauses += [each for each in words.between("pause") if each.start > verb_at]
    naming = [Stretch(each.start, min(each.end, end)) for each in clauses]
    naming = [each for each in naming if _names_a_meeting(sentence, *each)][:_MOST_CLAUSES]
    known = (each for each in naming if naming[1:] and sentence.knows_title(_titles(sentence, sentence.pieces(*each))))
    start, stop = next(known, naming[0] if naming else (0, 0))
    pieces = sentence.pieces(start, stop)
    titles = _titles(sentence, pieces)
    if sentence.title and rest.has("TITLE", 0, end) and not words.has("TITLE", end) and _is_quoted(sentence):
        titles, sentence.title = (sentence.title,), None
    rest.mark_all(pieces, "TITLE")
    times = [each for each in sentence.times if each.start < end and rest.is_marked(each, "TIME")]
    earlier = [TimeWords(each.value, "background") for each in times if each.start < start]
    times = [each for each in times if start <= each.start < stop] or ([] if titles or pointer is not None else times)
    stated = [TimeWords(each.value) for each in as_corrected(words, times) or times]
    people = [each for each in sentence.people if start <= each.start < stop]
    later = [each for each in (*sentence.times, *sentence.people) if 0 < stop <= each.start < end and each not in times]
    sentence.passed_over += [Stretch(each.start, each.end) for each in later if not rest.is_marked(each, "USED")]
    rooms = [each for each in sentence.rooms if each.start < end]
    sentence.unused += [Stretch(each.start, each.end) for each in rooms if each.start >= stop > 0]
    return MeetingReference(
        times=(*earlier, *stated) if stated else (),
        titles=titles,
        rooms=tuple(each.value for each in rooms if each.start < stop),
        people=tuple(invitee for each in people for invitee in each.value),
        pointer=pointer,
    )


def _with_day_of(sentence: BookingSentence, verb: re.Match[str], which: MeetingReference) -> MeetingReference:
    """In 週會7號照開，14號取消, the day beside the verb is meant. Unless the other is said to stand, either may be."""
    clause = sentence.clause(verb.start())
    beside = [
        each
        for each in sentence.times
        if clause.start <= each.start < clause.end and Stretch(each.start, each.end) in sentence.passed_over
    ]
    if not (beside and which.times):
        return which
    for each in beside:
        sentence.passed_over.remove(Stretch(each.start, each.end))
    others = () if sentence.words.has("takes_place", 0, clause.start) else which.times
    return replace(which, times=(*others, *(TimeWords(each.value) for each in beside)))


def _titles(sentence: BookingSentence, pieces: list[Stretch]) -> tuple[str, ...]:
    # The 週 of 週會 is too short for a title without its 會.
    return tuple(sentence.rest.words(Stretch(start, max(end, start + 2))) for start, end in pieces)


def _is_quoted(sentence: BookingSentence) -> bool:
    return not sentence.words.has_as_folded("title_noun")


def _says_change(sentence: BookingSentence) -> bool:
    return bool(sentence.words.has_as_folded("renames"))


def _names_a_meeting(sentence: BookingSentence, start: int, end: int) -> bool:
    marks = ("TIME", "ROOM", "MEETING", "TITLE", "PERSON")
    return start < end and bool(sentence.pieces(start, end) or any(sentence.rest.has(m, start, end) for m in marks))


def _new_values_start(sentence: BookingSentence) -> int | None:
    """Find where the words that name the meeting end, and its new time or room begins."""
    words = sentence.words
    verbs = words.find_all("moves")
    for verb in verbs:
        if value := not verb[0].isascii() and words.after(verb.end(), "leads_to_value"):
            # In 改一下明天技術評審的時間, the day is the meeting's.
            is_title_next = any(
                not words.text[value.end() : each.start].strip() for each in sentence.pieces(value.end())
            )
            if not is_title_next or _names_a_meeting(sentence, 0, verb.start()):
                return verb.start()
    for cue in ("arrives_at", "then_arrives_at") if verbs else ():
        if arrival := words.has(cue, verbs[0].end()):
            return arrival.start()
    if verbs and (value := words.after(verbs[0].end(), "value")) and not sentence.pieces(value.end()):
        return None if words.has("meeting_noun", value.end()) else verbs[0].end()
    if verbs and (it := words.after(verbs[0].end(), "pointer_shown")):
        return it.end()
    # In 明天的評審想改個時間，週四可以嗎, the new time has a clause of its own.
    pause = words.has("pause", verbs[0].end()) if verbs and not words.has("cancels") else None
    return (
        pause.end()
        if pause and words.has("value", pause.end()) and _names_a_meeting(sentence, 0, pause.start())
        else None
    )


def _takes_a_person(sentence: BookingSentence, verb: re.Match[str]) -> bool:
    """Whether "drop" or 刪掉 is about an attendee, and not about the meeting."""
    person = sentence.words.after(verb.end(), "PERSON")
    return bool(person and not sentence.words.after(person.end(), "owns"))


def _people_change(sentence: BookingSentence, verb: re.Match[str]) -> ChangeMeeting:
    said = sentence.said()
    which = read_reference(sentence, len(sentence.words.text), verb.start())
    sentence.passed_over = [each for each in sentence.passed_over if not sentence.words.has("PERSON", *each)]
    return ChangeMeeting(
        "move", replace(which, people=()), BookingWords(invited=said.invited, uninvited=said.uninvited)
    )


def _pointer(sentence: BookingSentence, end: int) -> int | Literal["shown", "last", "next"] | None:
    rest, listed = sentence.rest, sentence.turn.listed
    if (nth := rest.has("nth", 0, end)) and listed:
        rest.mark(*nth.span())
        index = pick_choice(nth[nth.lastindex] if nth.lastindex else "last", [""] * len(listed))
        return len(listed) - 1 - index if nth.lastindex and index is not None and rest.take("counts_back") else index
    kinds: tuple[Literal["last", "next", "shown"], ...] = ("last", "next", "shown")
    for kind in kinds:
        if match := sentence.words.has(f"pointer_{kind}", 0, end):
            rest.mark(*match.span())
            return kind
    return None
