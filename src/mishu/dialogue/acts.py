"""Classifies a message as a whole, such as a yes or a cancellation, whichever skill it is for."""

from collections.abc import Sequence
from enum import Enum, auto

from mishu.dialogue.normalize import NormalizedText, as_typed, without_padding
from mishu.dialogue.state import Shown
from mishu.dialogue.utterance import PHRASES, Utterance, scan_words
from mishu.language.scan import Scan

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_POSITIONS = {
    **{word: index for words in ("一二三四五六七八九", _ORDINALS, _NUMBER_WORDS) for index, word in enumerate(words)},
    **dict.fromkeys(("前", "上", "former"), 0),
    **dict.fromkeys(("后", "下", "last", "latter"), -1),
    "两": 1,
}


class Act(Enum):
    YES = auto()
    CANCEL = auto()
    UNDO = auto()
    SMALL_TALK = auto()
    HELP = auto()
    QUESTION = auto()
    STATEMENT = auto()


def plain_words(text: str, preview: Shown | None = None) -> NormalizedText:
    """Remove a message's filler words, unless they bear on whether it confirms.

    A message that is a yes with its padding or without it stays whole: in 呃…好 the hesitation is the point.
    """
    plain = without_padding(text)
    is_near_yes = plain.is_changed and any(_is_plain_yes(scan_words(each), preview) for each in (text, plain.text))
    return as_typed(text) if is_near_yes else plain


def read_act(utterance: Utterance, preview: Shown | None = None) -> Act:
    """Classify the message as a whole.

    The verbs of the `preview` on screen name what it would do, and so count as a yes to it.
    """
    scan = utterance.scan()
    if not utterance.plain.is_changed and _is_plain_yes(scan.copy(), preview):
        return Act.YES
    is_question = utterance.plain.enquires or scan.has("question")
    for cue, act in (("undo", Act.UNDO), ("cancel", Act.CANCEL)):
        if not is_question and _is_only(scan, cue, "aside"):
            return act
    for cue, act in (("help", Act.HELP), ("small_talk", Act.SMALL_TALK)):
        if scan.may_have(cue) and _is_only(scan.without_marks(), cue, "aside"):
            return act
    return Act.QUESTION if is_question else Act.STATEMENT


def opens_with_yes(utterance: Utterance) -> bool:
    return bool(scan_words(utterance.plain.source.text).after(0, "yes"))


def _is_plain_yes(scan: Scan, preview: Shown | None) -> bool:
    is_possible = scan.may_have("yes") or scan.may_have("hands_over") or (preview and (preview.verbs or preview.echoes))
    if not is_possible or scan.has("doubt"):
        return False
    if preview and (preview.verbs or preview.echoes):
        text = scan.text
        for verb in preview.verbs:
            text = text.replace(verb, " ok ")
        for echo in preview.echoes:
            text = text.replace(echo, " ")
        scan = Scan.unmarked(text, PHRASES, text)
    hands_over = scan.has("hands_over")
    # Whole courtesies go first, so that the 好 of 你好 is no yes.
    scan.take("courtesy")
    if not scan.take("yes") and not hands_over:
        return False
    scan.take("beside_yes")
    return not scan.has("more_than_yes")


def _is_only(words: Scan, cue: str, beside: str) -> bool:
    if not words.has(cue):
        return False
    (scan := words.copy()).take(cue)
    scan.take(beside)
    return not scan.has("anything")


def pick_choice(text: str, choices: Sequence[str]) -> int | None:
    """Return the index that a bare number or ordinal names. It may be out of range."""
    return _picked(Scan.unmarked(without_padding(text).text, PHRASES), len(choices))


def pick_of(utterance: Utterance, count: int) -> int | None:
    """The same for a message that has been read, and so many choices."""
    return _picked(utterance.scan().without_marks(), count)


def _picked(scan: Scan, count: int) -> int | None:
    if not scan.may_have("pick"):
        return None
    scan.take("denied_pick")
    if len(picks := scan.take("pick")) != 1:
        return None
    scan.take("beside_pick")
    if scan.has("anything"):
        return None
    word = next(group for group in picks[0].groups() if group)
    index = int(word) - 1 if word.isdigit() else _POSITIONS[word]
    return count - 1 if index < 0 and not word.isdigit() else index
