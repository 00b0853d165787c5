"""Says what each mention is for: as the role reader has it, or else by the plainest wordings."""

from collections.abc import Sequence
from itertools import pairwise
from typing import TypeVar

from mishu import when
from mishu.dialogue.corrections import as_corrected, is_denied, is_excepted
from mishu.dialogue.roles.interface import MentionRole as Role
from mishu.dialogue.roles.message_roles import Located
from mishu.dialogue.skill import Turn
from mishu.dialogue.stance import is_undecided
from mishu.dialogue.times import Periods
from mishu.dialogue.utterance import mark_times
from mishu.features.leave.parser.sentence import PHRASES, Sentence
from mishu.immutable import replace
from mishu.language.scan import Mention, Scan

T = TypeVar("T")

_ROLES = tuple(Role)
UNWANTED = (Role.DROP, Role.STORY, Role.OTHER)


def with_times_by_role(turn: Turn) -> Turn:
    """Cut a time that the grammar read as one where its role changes, as in 明天四點回來."""
    found = turn.roles.found(*_ROLES)
    if not found:
        return turn
    scan, times = turn.utterance.scan(), []
    for time in turn.utterance.times:
        inside = [each for each in found if each.start < time.end and time.start < each.end]
        is_last = scan.after(time.end, "courtesy") or not scan.after(time.end, "word_character")
        if inside[1:] and is_last and turn.roles.of(inside[-1]) is Role.STORY:
            # No story follows the "afternoon" of "leave tomorrow afternoon".
            inside.pop()
        roles = [turn.roles.of(each) for each in inside]
        cuts = [each.start for each, (one, other) in zip(inside[1:], pairwise(roles), strict=True) if one != other]
        if cuts and scan.folded[cuts[-1] - 1] in "到至~-" and turn.utterance.scan(PHRASES).after(time.end, "gives_up"):
            # 週一到週二不請了 gives up the whole range.
            cuts = []
        pieces = [
            Mention(start + each.position[0], start + each.position[1], each)
            for start, end in pairwise([time.start, *cuts, time.end])
            for each in (when.scan(scan.typed[start:end]) if cuts else ())
        ]
        if len(pieces) <= len(cuts) or not cuts:
            times.append(time)
            continue
        scan.unmark(time.start, time.end)
        mark_times(scan, pieces)
        times += pieces
    for edge in turn.roles.found(Role.BACK, Role.LEAVE_AT):
        # In "at my desk by 11", only the role makes the number an hour.
        if scan.text[slice(*edge)].isdigit() and (hours := when.scan(f"at {scan.text[slice(*edge)]} o'clock")):
            scan.mark(*edge, "TIME")
            times.append(Mention(*edge, hours[0]))
    times.sort(key=lambda time: time.start)
    return replace(turn, utterance=replace(turn.utterance, marked=scan.text, times=times))


def wanted(sentence: Sentence, mentions: Sequence[Mention[T]]) -> list[Mention[T]]:
    """The types or people that the speaker did not rule out, take back, or only tell of."""
    roles, standing = sentence.turn.roles, as_corrected(sentence.words, mentions)
    left = [
        mention
        for mention in mentions
        if roles.of(mention) not in UNWANTED and not is_undecided(sentence.words, mention)
    ]
    ruled = [mention for mention in left if mention in standing or roles.of(mention) is Role.EITHER]
    return ruled or [mention for mention in left if roles.of(mention)]


def leans(sentence: Sentence, mention: Located, *roles: Role) -> bool:
    """Whether the reader's best guess, sure or not, is one of these."""
    guess = sentence.turn.roles.guess(mention)
    return guess is not None and guess.role in roles


def role_of_time(sentence: Sentence, mention: Mention[Periods], is_whole_edit: bool) -> Role | None:
    """None leaves it to the time's place in the sentence."""
    words, period = sentence.words, mention.value[0] if mention.value else None
    edge = period.first if period and not period.last else None
    if len(mention.value) > 1 and words.phrases.pattern("either").search(words.folded, mention.start, mention.end):
        return Role.EITHER
    if is_undecided(words, mention):
        return Role.DROP
    # The reader is surest of the words that it marks itself, such as the 四點 of 四點前.
    seen = [
        each for each in sentence.turn.roles.found(*_ROLES) if mention.start <= each.start and each.end <= mention.end
    ]
    role = sentence.turn.roles.of(mention) or (sentence.turn.roles.of(seen[0]) if len(seen) == 1 else None)
    if role is Role.BACK and _is_a_break(words, mention):
        return Role.DROP
    if role in (Role.BACK, Role.LEAVE_AT):
        # Only a moment can be an edge: 晚一小時到 is a length.
        return role if period and period.first else Role.WANT
    is_repair = words.before(mention.start, "repairs") and words.after(mention.end, "part_ends")
    if role and not (role is Role.DROP and is_repair and not words.before(mention.start, "denies_next")):
        return role
    is_own = words.before(mention.start, "part_opens") or words.before(mention.start, "change")
    is_given_up = words.before(mention.start, "gives_up_next") and words.after(mention.end, "part_ends")
    if is_denied(words, mention) or is_excepted(words, mention) or (is_given_up and is_whole_edit):
        return Role.DROP
    if edge and is_own and (back := words.after(mention.end, "is_back")):
        if _is_a_break(words, mention):
            return Role.DROP
        # 下午我會進公司 gives up a half that the leave may not end with.
        is_half = edge.part in ("morning", "afternoon") and not edge.clock and not says_before(words, mention)
        return (
            Role.DROP
            if (is_half or (is_whole_edit and edge.dated and not edge.clock))
            and not words.has("only_then", *back.span())
            else Role.BACK
        )
    if edge and _is_led_by(words, mention, "back_at"):
        return Role.BACK
    departs = (is_own and words.after(mention.end, "departs")) or _is_led_by(words, mention, "departs_at")
    departs = departs or leans(sentence, mention, Role.LEAVE_AT)
    return Role.LEAVE_AT if edge and departs and (edge.clock or edge.part in ("noon", "afternoon")) else None


def _is_a_break(words: Scan, mention: Mention[Periods]) -> bool:
    """Nobody comes back for good on two days, or while the rest of the leave stands."""
    return len(mention.value) > 1 or bool(words.has("the_rest") and mention.value and mention.value[0].grain == "day")


def _is_led_by(words: Scan, mention: Mention[Periods], cue: str) -> bool:
    """The cue's last word, such as "in" or "at", may have been read as the time's first."""
    return any(m.start() < mention.start <= m.end() + 1 for m in words.find_all_as_folded(cue))


def says_before(words: Scan, mention: Mention[Periods]) -> bool:
    """中午前 is read as the morning, and so as a start, where it is an end."""
    return bool(words.phrases.pattern("says_before").search(words.folded[mention.start : mention.end]))
