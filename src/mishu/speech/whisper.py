"""Whisper on this machine.

The model is driven a window at a time rather than through `WhisperModel.transcribe`, so that one pass of the encoder
serves for the language, the words and their times.
"""

import os
import threading
from collections.abc import Callable
from pathlib import Path

import numpy as np
from ctranslate2 import StorageView
from faster_whisper import WhisperModel
from faster_whisper.tokenizer import Tokenizer
from faster_whisper.transcribe import get_compression_ratio, get_suppressed_tokens
from httpx2 import HTTPError

from mishu.speech.audio import RATE, Samples
from mishu.speech.checkpoints import fetch_checkpoint
from mishu.speech.interface import Heard, SpeechError
from mishu.speech.listener import Recognition
from mishu.speech.settings import SpeechSettings

_DOWNLOAD_SHARE = 0.9
_MOST_THREADS = 8
_BEAMS = 5
_MOST_TOKENS = 224
_SHORTEST_TO_HALVE = 8 * RATE
_LONGEST_IN_HALF_A_WINDOW = 10 * RATE
# Only the large-v3 models have been seen to hear as well in half a window.
_BANDS_OF_LARGE_V3 = 128
_SURE_OF_LANGUAGE = 0.8
# These are Whisper's own thresholds for a repetition loop, and for words invented from a sound that is not speech.
_LOOP_COMPRESSION = 2.4
_NO_SPEECH = 0.6
_POOR_LOG_PROBABILITY = -1.0


class LocalWhisper:
    def __init__(self, settings: SpeechSettings, cache_folder: Path) -> None:
        self._settings = settings
        self._cache_folder = cache_folder
        self._loading = threading.Lock()
        self._model: WhisperModel = None
        # Decoding gains almost nothing from a second thread, so the cores are split between two passages.
        self.at_once = min(_count_cores(), 2)

    def prepare(self, progress: Callable[[float], None]) -> None:
        with self._loading:
            self._model = self._model or self._load(lambda share: progress(share * _DOWNLOAD_SHARE))
        progress(1)

    def recognise(self, samples: Samples, language: str | None, prompt: Callable[[str | None], str]) -> Recognition:
        self.prepare(lambda _: None)
        try:
            encoded = self._encode(samples)
            language, is_sure = (language, True) if language else self._detect_language(encoded)
            tokenizer = Tokenizer(self._model.hf_tokenizer, self._model.model.is_multilingual, "transcribe", language)
            words = self._decode(samples, encoded, tokenizer, tokenizer.encode(prompt(language)))
        except (RuntimeError, ValueError) as error:
            message = f"The speech model failed on the {self._model.model.device} device: {error}"
            raise SpeechError("speech_model", f"{message}. Check speech_device and speech_language") from error
        return Recognition(words, language if is_sure else None)

    def _load(self, progress: Callable[[float], None]) -> WhisperModel:
        name = self._settings.speech_model
        try:
            return WhisperModel(
                str(fetch_checkpoint(name, self._cache_folder, progress)),
                device=self._settings.speech_device,
                compute_type="auto",
                cpu_threads=min(_count_cores(), _MOST_THREADS) // self.at_once,
                num_workers=self.at_once,
            )
        except (OSError, HTTPError, KeyError, RuntimeError, ValueError) as error:
            message = f"Cannot load the speech model {name}: {error}. Check speech_model, which may be a folder"
            raise SpeechError("speech_model", message) from error

    def _encode(self, samples: Samples) -> StorageView:
        extractor = self._model.feature_extractor
        # The encoder is most of the work, and half a window costs a third as much.
        is_halved = len(samples) <= _LONGEST_IN_HALF_A_WINDOW and self._model.model.n_mels == _BANDS_OF_LARGE_V3
        length = extractor.n_samples // 2 if is_halved else extractor.n_samples
        padded = np.pad(samples, (0, max(0, length - len(samples))))
        return self._model.encode(extractor(padded)[:, : length // extractor.hop_length])

    def _detect_language(self, encoded: StorageView) -> tuple[str, bool]:
        if not self._model.model.is_multilingual:
            return "en", True
        token, probability = self._model.model.detect_language(encoded)[0][0]
        return token.strip("<|>"), probability >= _SURE_OF_LANGUAGE

    def _decode(self, samples: Samples, encoded: StorageView, tokenizer: Tokenizer, hints: list[int]) -> list[Heard]:
        [result] = self._model.model.generate(
            encoded,
            [self._model.get_prompt(tokenizer, hints, without_timestamps=True)],
            beam_size=_BEAMS,
            suppress_tokens=get_suppressed_tokens(tokenizer, [-1]),
            return_scores=True,
            return_no_speech_prob=True,
        )
        tokens = [token for token in result.sequences_ids[0] if token < tokenizer.eot]
        # After the token limit or a loop, the rest of the window would be lost, so it is decoded in halves.
        ran_over = (
            len(tokens) >= _MOST_TOKENS - 4 or get_compression_ratio(tokenizer.decode(tokens)) > _LOOP_COMPRESSION
        )
        if ran_over and len(samples) > _SHORTEST_TO_HALVE:
            return self._decode_halves(samples, tokenizer, hints)
        if not tokens or (result.no_speech_prob > _NO_SPEECH and result.scores[0] < _POOR_LOG_PROBABILITY):
            return []
        frames = len(samples) // self._model.feature_extractor.hop_length
        [words] = self._model.find_alignment(tokenizer, [tokens], encoded, frames)
        return [Heard(word["word"], float(word["start"]), float(word["end"])) for word in words]

    def _decode_halves(self, samples: Samples, tokenizer: Tokenizer, hints: list[int]) -> list[Heard]:
        step, third = RATE // 10, len(samples) // 3
        cut = min(range(third, 2 * third, step), key=lambda at: float(np.abs(samples[at - step : at + step]).sum()))
        return [
            Heard(word.text, offset + word.start, offset + word.end)
            for offset, half in ((0, samples[:cut]), (cut / RATE, samples[cut:]))
            for word in self._decode(half, self._encode(half), tokenizer, hints)
        ]


def _count_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
