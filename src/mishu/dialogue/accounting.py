"""Finds the words of a message that matter but had no effect, and reports them in the reply."""

import re
from collections.abc import Iterable, Iterator, Sequence

from mishu.dialogue.fallback_replies import WORDS
from mishu.dialogue.roles.interface import MentionRole
from mishu.dialogue.skill import Response, Turn
from mishu.dialogue.usage import SecondRequest, WordUsage
from mishu.dialogue.utterance import Utterance
from mishu.immutable import replace
from mishu.language.scan import Scan, Stretch

_MOST_LISTED = 8
_LONGEST_QUOTE = 60
_LONGEST_SHOWN = 100
_NO_STORY = [role for role in MentionRole if role is not MentionRole.STORY]
_UNMARKED_RUN = re.compile("[^\ue000-\ue0ff]+")


def explains_whole(utterance: Utterance, usage: WordUsage | None) -> bool:
    """Whether the grammar used every word, and none of them could reverse the meaning."""
    if usage is None or usage.unused or usage.guessed:
        return False
    scan = utterance.scan()
    if scan.has_any("negation", "alternative", "exception") or scan.has("next_request", 1):
        return False
    return not _without(utterance, usage.used).has("word_character")


def unused_words(turn: Turn, usage: WordUsage | None) -> list[str]:
    """Quote the words that matter but had no effect, each with the unused words around it."""
    if usage is None:
        return []
    rest = _without(turn.utterance, usage.used)
    dropped = [*usage.unused, *_dropped_mentions(turn, usage, rest), *_dropped_cues(turn, usage, rest)]
    if not dropped:
        return []
    runs = _quotable_runs(turn.utterance, usage, rest)
    quotes: list[Stretch] = []
    for stretch in sorted(dropped)[: _MOST_LISTED * 2]:
        near = [stretch, *(run for run in runs if _overlaps(stretch, [run]) and run.end - run.start <= _LONGEST_QUOTE)]
        start, end = min(each.start for each in near), max(each.end for each in near)
        if quotes and start <= quotes[-1].end:
            earlier = quotes.pop()
            start, end = earlier.start, max(end, earlier.end)
        quotes.append(Stretch(start, end))
    return list(dict.fromkeys(filter(None, map(turn.utterance.quote, quotes))))[:_MOST_LISTED]


def with_unused(turn: Turn, response: Response, unused: Sequence[str], second: SecondRequest | None) -> Response:
    """Add to a reply the unused words, and any second request with the choice that makes it."""
    say = WORDS[turn.locale]
    notices = (
        [say("unused", words=say.listed([say("quoted", words=_shortened(words)) for words in unused]))]
        if unused
        else []
    )
    listed, offers = list(unused), []
    if second:
        listed.append(second.words)
        offers = [second.choice] if second.choice else []
        notices.append(say("second-request" if offers else "second-unsupported", words=_shortened(second.words)))
    if not notices or response.kind == "error":
        return response
    return replace(
        response,
        card=response.card.model_copy(update={"notices": [*response.card.notices, *notices]}),
        data=response.data | {"unused": listed},
        choices=[*response.choices, *offers],
    )


def _shortened(words: str) -> str:
    return words if len(words) <= _LONGEST_SHOWN else words[:_LONGEST_SHOWN] + "…"


def _quotable_runs(utterance: Utterance, usage: WordUsage, rest: Scan) -> list[Stretch]:
    """List what can be quoted: a clause with no used mention, or else what lies between used words."""
    heeded = [mention for mention in utterance.mentions if _overlaps(mention, usage.used)]
    clauses = utterance.scan().between("clause_end")
    runs = []
    for clause in clauses:
        if len(clauses) > 1 and not _overlaps(clause, heeded):
            runs.append(clause)
        else:
            runs += [Stretch(*run.span()) for run in _UNMARKED_RUN.finditer(rest.text, *clause)]
    return runs


def _dropped_mentions(turn: Turn, usage: WordUsage, rest: Scan) -> Iterator[Stretch]:
    roles, mentions = turn.roles, turn.utterance.mentions
    for mention in mentions:
        if rest.has("word_character", *mention) and not _overlaps(mention, usage.used):
            role = roles.of(mention)
            is_story = role is MentionRole.STORY or (role is None and _overlaps(mention, usage.story))
            yield from () if is_story else (mention,)
    for found in roles.found(*_NO_STORY):
        is_story = _overlaps(found, usage.story) and roles.of(found) is not MentionRole.OTHER
        if not (is_story or _overlaps(found, mentions) or _overlaps(found, usage.used)):
            yield found


def _dropped_cues(turn: Turn, usage: WordUsage, rest: Scan) -> Iterator[Stretch]:
    """Yield the numbers, negations, `or`s and `except`s that nothing took."""
    mentions = turn.utterance.mentions
    if not rest.may_have_any("exception", "number", "alternative", "negation"):
        return
    plain = rest.copy()
    plain.mark_all(mentions)
    yield from (Stretch(*match.span()) for match in plain.find_all("exception"))
    plain.mark_all([*usage.story, *turn.roles.found(MentionRole.STORY)])
    plain.take("courtesy")
    yield from (Stretch(*match.span()) for cue in ("number", "alternative") for match in plain.find_all(cue))
    for clause in turn.utterance.scan().between("pause"):
        # Beside a mention, a negation is about it, and is used or dropped with it.
        if (negation := plain.has("negation", *clause)) and not _overlaps(clause, mentions):
            yield Stretch(*negation.span())


def _without(utterance: Utterance, stretches: Iterable[Stretch]) -> Scan:
    scan = utterance.scan()
    for mention in utterance.mentions:
        scan.unmark(*mention)
    scan.mark_all(stretches)
    return scan


def _overlaps(stretch: Stretch, others: Iterable[Stretch]) -> bool:
    return any(other.start < stretch.end and stretch.start < other.end for other in others)
