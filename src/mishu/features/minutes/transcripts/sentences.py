"""Joins the cues of captions into turns, so that no sentence is left in pieces."""

import re

from mishu.features.minutes.records import Line
from mishu.language.folding import HAN

_SENTENCE_END = re.compile(r"[。！？!?.…][\"'”’」』)）]*\Z")
_WIDE = re.compile(f"[{HAN}\u3000-\u303f\uff00-\uffef]")
_LONGEST_PAUSE_SECONDS = 5
_LONGEST_CUE_SECONDS = 10
_LONGEST_TURN_SECONDS = 60  # Turns are kept short, so that a quote's time stays near its words.
_LONGEST_TURN_CHARACTERS = 2000
_LONGEST_INTERJECTION = 5


def join_fragments(lines: list[Line]) -> list[Line]:
    """Join timed lines that break off in mid-sentence to their ends, and one speaker's cues to each other."""
    # Where few lines end in a stop, a missing one says nothing.
    is_punctuated = sum(map(_is_finished, lines)) >= 0.25 * len(lines)
    turns: list[Line] = []
    heard_until: list[float] = []
    for line in lines:
        until = (line.start or 0) + _LONGEST_CUE_SECONDS if line.end is None else line.end
        # Someone's 嗯 may stand between the halves of a sentence.
        is_interrupted = len(turns) > 1 and _is_interjection(turns[-1]) and turns[-1].speaker != line.speaker
        for place in ([-1, -2] if is_interrupted else [-1]) if turns else []:
            turn = turns[place]
            is_open = is_punctuated and not _is_finished(turn)
            if (is_open or place == -1) and _continues(turn, line, heard_until[place], is_open):
                turn.text = joined(turn.text, line.text) if is_punctuated else f"{turn.text} {line.text}"
                turn.end, heard_until[place] = line.end, until
                break
        else:
            turns.append(line)
            heard_until.append(until)
    return turns


def joined(first: str, second: str) -> str:
    """Join two pieces of text, with no space next to Chinese."""
    return first + second if _WIDE.search(first[-1:] + second[:1]) else f"{first} {second}".strip()


def _continues(turn: Line, line: Line, heard_until: float, is_open: bool) -> bool:
    if turn.start is None or line.start is None or line.start - heard_until > _LONGEST_PAUSE_SECONDS:
        return False
    if len(turn.text) + len(line.text) > _LONGEST_TURN_CHARACTERS:
        return False
    if is_open:
        return line.speaker in (turn.speaker, None) and line.start - turn.start <= 2 * _LONGEST_TURN_SECONDS
    is_same_voice = line.end is not None and line.speaker is not None and line.speaker == turn.speaker
    return is_same_voice and line.start - turn.start <= _LONGEST_TURN_SECONDS


def _is_finished(line: Line) -> bool:
    return bool(_SENTENCE_END.search(line.text[-4:]))


def _is_interjection(line: Line) -> bool:
    return len(line.text) <= _LONGEST_INTERJECTION * (2 if line.text.isascii() else 1)
