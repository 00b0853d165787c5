"""What the rest of Mishu needs from speech recognition."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Protocol

from mishu.errors import MishuError
from mishu.language.locale import Locale

RECORDING_SUFFIXES = frozenset({".wav", ".mp3", ".m4a", ".ogg", ".oga", ".opus", ".flac", ".webm", ".mp4"})

Fault = Literal["audio_corrupt", "audio_empty", "audio_soundless", "audio_too_long", "speech_model", "speech_server"]


class SpeechError(MishuError):
    """A recording could not be transcribed.

    `code` and `details` let a reply say it in the person's language. `audio_too_long` has the limit in `hours`.
    """

    def __init__(self, code: Fault, message: str, **details: str | int) -> None:
        super().__init__(message)
        self.code = code
        self.details = details


@dataclass(frozen=True, slots=True)
class Hints:
    locale: Locale
    """The asker's locale. It decides the script of Chinese, not which language is recognised."""
    names: tuple[str, ...] = ()
    """Names that may be spoken, the likeliest first, since a model takes only so many."""


@dataclass(frozen=True, slots=True)
class Heard:
    text: str
    start: float
    end: float


@dataclass(frozen=True, slots=True)
class TranscribedSegment:
    """A finished part of a recording. `until` is where to resume, in seconds."""

    heard: tuple[Heard, ...]
    until: float


class Transcriber(Protocol):
    def duration(self, path: Path) -> float:
        """Return the recording's length in seconds.

        Quick, and loads no model. Raises SpeechError for a corrupt, empty, soundless or over-long file.
        """

    def prepare(self, progress: Callable[[float], None]) -> None:
        """Fetch and load the model if need be, reporting the share that is done. `progress` may raise to stop it."""

    def transcribe(self, path: Path, hints: Hints, since: float = 0) -> Iterator[TranscribedSegment]:
        """Yield the recording's segments, which are empty for silence. Closing the iterator stops the work."""

    def transcribe_so_far(self, path: Path, hints: Hints, since: float) -> Iterator[TranscribedSegment]:
        """Do the same for a recording that is still going on, and leave its last words for a later call."""


@dataclass(frozen=True, slots=True)
class SpeakerTurn:
    voice: int | None
    """The same for one person throughout one recording, or None where it is too short to tell."""
    start: float
    end: float


class Diarizer(Protocol):
    def turns(self, path: Path, progress: Callable[[float], None]) -> list[SpeakerTurn]:
        """Return who speaks when, in order. `progress` gets the seconds that are done, and may raise to stop it."""
