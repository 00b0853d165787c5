"""Turns the passages of one recording into clean sentences, with either kind of recogniser."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from mishu.speech.audio import Samples
from mishu.speech.cleaning import choose_script, clean_sentence, drop_loops, is_stock_phrase
from mishu.speech.interface import Heard, Hints
from mishu.speech.names import NameRepairer
from mishu.speech.prompts import Prompter
from mishu.speech.sentences import join_sentences
from mishu.speech.voice_activity import SpeechWindow

# An opening "hello, can you hear me" must not decide the language of the meeting.
_SECONDS_THAT_SHOW_LANGUAGE = 15


@dataclass(frozen=True, slots=True)
class Recognition:
    words: list[Heard]
    """Words or clauses, with their leading spaces and punctuation, and timed from the first sample."""
    language: str | None
    """The language's code, or None when the model is not sure."""
    may_be_translated: bool = False
    """Whether a server that was given no language may have taken it for English, and translated."""


class Recogniser(Protocol):
    at_once: int
    """How many passages it can transcribe at the same time."""

    def prepare(self, progress: Callable[[float], None]) -> None: ...

    def recognise(self, samples: Samples, language: str | None, prompt: Callable[[str | None], str]) -> Recognition:
        """Transcribe at most 30 seconds. `prompt` gives the hints for a language, which may be unknown."""


class Listener:
    def __init__(self, recogniser: Recogniser, hints: Hints, glossary: Sequence[str], language: str | None) -> None:
        self._recogniser = recogniser
        self._language = language
        self._expects_chinese = hints.locale != "en"
        self._script = choose_script(hints)
        self._prompter = Prompter(hints.names, glossary, self._script)
        self._names = NameRepairer(hints.names, self._script)

    def hear(self, passage: SpeechWindow) -> tuple[Heard, ...]:
        if not passage.runs:
            return ()
        sentences = self._recognise(passage, self._prompter.prompt)
        if any(self._prompter.is_echo(sentence.text) for sentence in sentences):
            # The model may have echoed the prompt, so it tries without one. Names that were really spoken will be
            # recognised again.
            sentences = self._recognise(passage, lambda _: "")
        return tuple(
            replace(sentence, text=self._names.repair(clean_sentence(sentence.text, self._script)))
            for sentence in drop_loops(sentences)
            if not is_stock_phrase(sentence.text)
        )

    def _recognise(self, passage: SpeechWindow, prompt: Callable[[str | None], str]) -> list[Heard]:
        recognition = self._recogniser.recognise(passage.samples(), self._language, prompt)
        if recognition.may_be_translated and self._expects_chinese:
            self._language = "zh"
            return self._recognise(passage, prompt)
        if recognition.words and sum(run.seconds for run in passage.runs) >= _SECONDS_THAT_SHOW_LANGUAGE:
            self._language = self._language or recognition.language
        return join_sentences(recognition.words, passage.place)
