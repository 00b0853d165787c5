"""Reads a move or a cancellation of a meeting whose title holds words of the grammar, as 改版 and 預約系統 do."""

import re

from mishu.dialogue.skill import Claim, Turn
from mishu.features.meetings.booking_chat.commands import ChangeMeeting, Command
from mishu.features.meetings.booking_chat.parser.requests import read_move_or_cancellation
from mishu.features.meetings.booking_chat.parser.sentence import PHRASES, BookingSentence, read_mentions
from mishu.features.meetings.booking_chat.parser.situation import Situation
from mishu.language.folding import fold
from mishu.language.scan import Scan, Stretch

_VERBS = ("cancels", "moves")


def read_by_own_title(
    turn: Turn, situation: Situation, rooms: list[str], usual: Claim[Command] | None
) -> Claim[Command] | None:
    """Read the message as if the title were quoted, unless the `usual` reading has found its meeting."""
    words = turn.utterance.scan(PHRASES)
    verbs = [match for cue in _VERBS for match in words.find_all(cue)]
    if not verbs or turn.focus == "leave" or not (title := _find_title(words, situation)):
        return None
    inside = [verb for verb in verbs if verb.start() < title.end and title.start < verb.end()]
    if inside == verbs or (not inside and situation.knows_title(_titles_in(usual))):
        return None
    sentence = read_mentions(turn, rooms, situation.everyone, situation.knows_title, situation.topic is not None, title)
    # Other words beside the title may name another meeting, or something that is no meeting.
    if _has_words_beside(sentence.copy(), title) or not (claim := read_move_or_cancellation(sentence, situation)):
        return None
    return claim if _titles_in(claim) == (words.words(title),) else None


def _find_title(words: Scan, situation: Situation) -> Stretch | None:
    """Find the longest of the person's titles that the message holds in whole words."""
    titles = (title for title in map(fold, situation.own_titles()) if len(title) > 1 and title in words.folded)
    for title in sorted(titles, key=lambda title: (-len(title), title)):
        if match := re.search(rf"(?<![a-z](?=[a-z])){re.escape(title)}(?<![a-z](?=[a-z]))", words.folded):
            return Stretch(*match.span())
    return None


def _has_words_beside(sentence: BookingSentence, title: Stretch) -> bool:
    for cue in (*_VERBS, "beside_change", "meeting_noun"):
        sentence.rest.take(cue)
    return bool(sentence.pieces(*sentence.clause(title.start)))


def _titles_in(claim: Claim[Command] | None) -> tuple[str, ...]:
    command = claim.commands[0] if claim and claim.commands else None
    return command.which.titles if isinstance(command, ChangeMeeting) else ()
