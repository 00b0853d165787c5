"""The transcriber that the settings ask for. Its libraries take a second to import, so they load when first used."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from mishu.checkpoints.cache import model_cache
from mishu.speech.interface import Diarizer, Hints, TranscribedSegment, Transcriber
from mishu.speech.settings import SpeechSettings

if TYPE_CHECKING:
    from mishu.speech.listener import Recogniser


def open_transcriber(settings: SpeechSettings, cache_folder: Path) -> Transcriber:
    """Return the configured transcriber. Threads may share it, and with it one copy of the model."""
    return _Transcriber(settings, cache_folder)


def open_diarizer(settings: SpeechSettings) -> Diarizer | None:
    """Return what tells speakers apart, or None if that is turned off or its voice encoder is not installed."""
    # The package is only found, since importing it would import torch.
    package = find_spec("resemblyzer") if settings.speech_speakers else None
    if not (package and package.origin):
        return None
    from mishu.speech.diarization import LocalDiarizer

    return LocalDiarizer(Path(package.origin).with_name("pretrained.pt"), settings.speech_max_hours)


class _Transcriber:
    def __init__(self, settings: SpeechSettings, cache_folder: Path) -> None:
        self._settings = settings
        self._cache_folder = cache_folder

    def duration(self, path: Path) -> float:
        from mishu.speech.audio import measure

        return measure(path, self._settings.speech_max_hours)

    def prepare(self, progress: Callable[[float], None]) -> None:
        self._recogniser.prepare(progress)

    def transcribe(self, path: Path, hints: Hints, since: float = 0) -> Iterator[TranscribedSegment]:
        return self._transcribe(path, hints, since, is_growing=False)

    def transcribe_so_far(self, path: Path, hints: Hints, since: float) -> Iterator[TranscribedSegment]:
        return self._transcribe(path, hints, since, is_growing=True)

    def _transcribe(self, path: Path, hints: Hints, since: float, is_growing: bool) -> Iterator[TranscribedSegment]:
        from mishu.speech.audio import read_pieces
        from mishu.speech.listener import Listener
        from mishu.speech.voice_activity import find_passages

        if not is_growing:
            self.duration(path)
        listener = Listener(self._recogniser, hints, self._settings.speech_glossary, self._settings.speech_language)
        at_once = self._recogniser.at_once
        # Only a few passages are held at a time, so that memory does not grow with the recording.
        under_way: deque[Future[TranscribedSegment]] = deque()
        with ThreadPoolExecutor(at_once, "mishu-speech") as pool:
            for passage in find_passages(read_pieces(path, self._settings.speech_max_hours, since), since, is_growing):
                under_way.append(pool.submit(lambda each: TranscribedSegment(listener.hear(each), each.until), passage))
                if len(under_way) == at_once:
                    yield under_way.popleft().result()
            yield from (stretch.result() for stretch in under_way)

    @cached_property
    def _recogniser(self) -> "Recogniser":
        if self._settings.speech_url:
            from mishu.speech.server import TranscriptionServer

            return TranscriptionServer(self._settings)
        from mishu.speech.whisper import LocalWhisper

        return LocalWhisper(self._settings, self._cache_folder)


def speech_cache() -> Path:
    return model_cache("speech")
