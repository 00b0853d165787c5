"""Tells the engine which words of a message about leave had an effect."""

from itertools import chain

from mishu.dialogue.acts import Act
from mishu.dialogue.skill import Claim, Turn
from mishu.dialogue.usage import WordUsage, marked_stretches
from mishu.features.leave.commands import Command, DraftEdit, SetDeputy, SetPeriod, SetReason, SetType, Show
from mishu.features.leave.parser.sentence import Sentence
from mishu.features.leave.replan import Unclear
from mishu.immutable import replace
from mishu.language.scan import Scan, Stretch

_ENQUIRY_CUES = ("resumes", "asks_balance", "asks_requests", "question", "courtesy", "filler")


def with_usage(claim: Claim[Command] | None, sentence: Sentence) -> Claim[Command] | None:
    """Add the words that a request or an edit used, once every field has been read."""
    if claim is None or not all(isinstance(command, DraftEdit) for command in claim.commands):
        return claim
    words = sentence.words
    has_reason = any(isinstance(command, SetReason) and command.text for command in claim.commands)
    # An edit keeps the draft's reason, but may have a story of its own: 客戶不來了，改週五.
    has_story = has_reason or (sentence.turn.roles.intent == "edit" and len(sentence.clauses()) > 1)
    story = [c for c in words.between("pause") if has_story or words.has("because", *c) or words.has("illness", *c)]
    # A clause that was blanked as a question may be a second request.
    blanked = [Stretch(*match.span()) for match in words.find_all("USED")]
    guessed = blanked + sentence.guessed + [Stretch(*match.span()) for match in words.find_all("may_turn_role")]
    used = [*marked_stretches(sentence.bare), *sentence.heeded]
    if any(map(_asks_which, claim.commands)):
        used += [Stretch(*match.span()) for match in words.find_all("either")]
    # What is added after "and then" is no story, and an edit has nowhere to put it.
    added = [c for c in words.between("pause") if not has_reason and c.start and words.after(c.start, "next_request")]
    unused = sentence.unused + [
        c for c in added if sentence.bare.has("tells_more", *c) and not sentence.rest.has("anchor", *c)
    ]
    usage = WordUsage(used, story, unused, guessed)
    return replace(claim, usage=usage, intent="leave")


def change_usage(sentence: Sentence) -> WordUsage:
    """A change takes no loose reason, so what else it says is its story. The role reader always sees it."""
    whole = [Stretch(0, len(sentence.words.text))]
    return WordUsage([*marked_stretches(sentence.bare), *sentence.heeded], whole, sentence.unused, guessed=whole)


def with_nothing_applied(claim: Claim[Command] | None, turn: Turn) -> Claim[Command] | None:
    """A remark that leaves the draft as it is has used none of its times and people."""
    mentions, end = turn.utterance.mentions, len(turn.utterance.typed)
    if claim is None or not mentions or turn.act is not Act.STATEMENT or turn.roles.intent == "chat":
        return claim
    edges = [0, *chain.from_iterable(mentions), end]
    return replace(claim, usage=WordUsage([*map(Stretch, edges[::2], edges[1::2])], guessed=mentions))


def _asks_which(command: Command) -> bool:
    match command:
        case SetType(None) | SetDeputy((_, _, *_)) | SetPeriod((*_, Unclear())):
            return True
    return False


def with_enquiry_usage(claim: Claim[Command], words: Scan) -> Claim[Command]:
    """Say that a plain question about one's own leave is explained whole."""
    command, rest = claim.commands[0], words.copy()
    for cue in _ENQUIRY_CUES:
        rest.take(cue)
    is_plain = not (rest.has("word_character") or rest.has("PERSON"))
    usage = WordUsage([Stretch(0, len(words.text))]) if is_plain else None
    topic = command.topic if isinstance(command, Show) else None
    return replace(claim, usage=usage, intent="records" if topic == "requests" else "balance" if topic else None)
