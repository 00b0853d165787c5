"""Words an item so that it reads on its own."""

import re
from collections import defaultdict
from collections.abc import Iterable

from mishu.features.minutes.extraction.clauses import Clause
from mishu.features.minutes.extraction.remarks import GIVES_WORK, SETTLES, ItemPart, PartWords, TalkAct, Thread
from mishu.features.minutes.extraction.words import phrases_for, telling, terms_in, terms_of
from mishu.language.folding import fold

_LONGEST, _LONGEST_IN_ENGLISH = 120, 240
_NEEDLESS_SPACE = re.compile(r"(?<=[^\x00-\x7f]) (?=[^\x00-\x7f])")
_LOOSE_ENDS = " ,.;:?!，。、；：？！…-—"
_SAYS_THE_SUBJECT = 0.7
_LEAST_SURENESS, _LATER = 0.33, 0.85
_LEAST_GUESS = 0.1
_NOUN_TAGS = ("n", "vn", "j", "eng")
_LONGEST_NAME = 4
_FULL_LENGTH = 18  # bytes


def statement(text: str) -> str:
    """Return the text as it can stand in a list."""
    text = _NEEDLESS_SPACE.sub("", " ".join(text.split())).strip(_LOOSE_ENDS)
    limit = _LONGEST_IN_ENGLISH if text.isascii() else _LONGEST
    if len(text) > limit:
        text = text[: limit - 3].rstrip() + ("..." if text.isascii() else "…")
    is_plain_word = text.isascii() and text.partition(" ")[0].islower()
    return text[:1].upper() + text[1:] if is_plain_word else text


def joined(texts: Iterable[str]) -> str:
    parts = list(dict.fromkeys(filter(None, (text.strip(_LOOSE_ENDS) for text in texts))))
    return (", " if all(map(str.isascii, parts)) else "，").join(parts)


def plain_words(clause: Clause) -> str:
    """Return the clause without the fillers around it."""
    return clause.words(clause.trimmed(clause.whole))


def has_content(text: str) -> bool:
    return bool(terms_in(text))


def worth(words: PartWords) -> float:
    """Sure words are better, and so are fuller ones."""
    return words.confidence * (1 + min(len(words.text.encode()) / _FULL_LENGTH, 1)) * has_content(words.text)


def subject_of(thread: Thread) -> str | None:
    """Return the best name for what the thread is about. The first is often the fullest, so later ones count less."""
    names = [
        (words.text, worth(words) * sureness)
        for remark in thread
        for words in remark.giving(ItemPart.SUBJECT)
        if worth(words) and words.confidence * (sureness := remark.chance_of(*TalkAct)) >= _LEAST_SURENESS
    ]
    best = max(enumerate(names), key=lambda pair: pair[1][1] * _LATER ** pair[0], default=None)
    return _as_subject(best[1][0]) if best else None


def _as_subject(text: str) -> str:
    """Leave out what a cut between words has left in front, as the 件 of 件蓑衣."""
    folded = fold(text)
    stray = phrases_for(folded).pattern("before_subject").match(folded)
    rest = text[stray.end() :] if stray and has_content(text[stray.end() :]) and _is_a_word(stray[0], folded) else text
    return statement(rest.strip("的"))


def _is_a_word(opening: str, folded: str) -> bool:
    return _tagged(folded)[0][0] == opening


def _tagged(folded: str) -> list[tuple[str, str]]:
    # Its dictionary is slow to load, and every start imports this module.
    import rjieba

    return list(rjieba.tag(folded.encode(errors="replace").decode()))


def names_a_thing(text: str) -> bool:
    """Whether the words mean something alone, as 送過去 and 提到28 do not."""
    folded = fold(text)
    if folded.isascii():
        return len(telling(terms_of(folded))) > 1
    return any(tag.startswith(_NOUN_TAGS) and telling(terms_of(word)) for word, tag in _tagged(folded))


def _is_only_a_name(text: str) -> bool:
    """A short name with no verb, as 福滿樓, does not say what it was chosen for."""
    is_short = not text.isascii() and len(text) <= _LONGEST_NAME
    return is_short and not any(tag.startswith("v") for _, tag in _tagged(fold(text)))


def guessed_subject(thread: Thread, text: str) -> str | None:
    """Return what the remarks seem to refer to, if the item's text means nothing alone."""
    if names_a_thing(text) and not _is_only_a_name(text):
        return None
    votes: defaultdict[str, float] = defaultdict(float)
    for remark in thread:
        if remark.referent and has_content(words := _as_subject(remark.referent.text)):
            votes[words] += remark.referent.confidence * remark.chance_of(*GIVES_WORK, *SETTLES, TalkAct.PROPOSE)
    parts = [fold(words.text) for remark in thread for words in remark.words]
    guesses = sorted((words for words in votes if votes[words] >= _LEAST_GUESS), key=lambda words: -votes[words])
    return next((words for words in guesses if not any(fold(words) in part for part in parts)), None)


def under(subject: str | None, text: str, quote: str) -> str:
    """Put the subject before the text, unless the text names it."""
    terms = terms_in(subject or "")
    if not subject or len(terms & terms_in(text)) >= _SAYS_THE_SUBJECT * len(terms) > 0:
        return statement(text)
    if not text.strip(_LOOSE_ENDS) or fold(text) in fold(subject):
        return subject
    if verb := phrases_for(fold(text)).pattern("takes_an_object").fullmatch(fold(text)):
        return statement(f"{text[: verb.end(1)]}{' ' * subject[0].isascii()}{subject}")
    if not text.isascii() and subject + text in quote:
        return statement(subject + text)
    return statement(f"{subject}{': ' if (subject + text).isascii() else '：'}{text}")
