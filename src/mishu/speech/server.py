"""A server that answers OpenAI's `/audio/transcriptions`."""

import io
import re
import time
import wave
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

import httpx2
import numpy as np
from pydantic import BaseModel, ValidationError

from mishu.llm.http import open_client
from mishu.speech.audio import RATE, Samples
from mishu.speech.interface import Heard, SpeechError
from mishu.speech.listener import Recognition
from mishu.speech.settings import SpeechSettings

_TIMEOUT = 180
_RETRY_SECONDS = (0.5, 1.0)
_LONGEST_RETRY_SECONDS = 60
_RETRYABLE_STATUSES = (408, 409, 429)
_LATIN_SHARE = 0.75
_CLAUSE = re.compile(r".+?(?:[，。！？；]+|[,.!?;](?=\s|[^\x00-\x7f])|$)")
# Servers name a language in full or by its code, and take only the code.
_LANGUAGE_CODES = {"chinese": "zh", "zh": "zh", "english": "en", "en": "en"}


class _Segment(BaseModel):
    text: str
    start: float
    end: float


class _Answer(BaseModel):
    text: str
    language: str | None = None
    segments: list[_Segment] | None = None


class TranscriptionServer:
    at_once = 1

    def __init__(self, settings: SpeechSettings) -> None:
        self._client = open_client(str(settings.speech_url), settings.speech_api_key, _TIMEOUT)
        self._model = settings.speech_model
        self._gives_times = True
        self._detects_language = False

    def prepare(self, progress: Callable[[float], None]) -> None:
        progress(1)

    def recognise(self, samples: Samples, language: str | None, prompt: Callable[[str | None], str]) -> Recognition:
        try:
            answer = self._ask(_as_wav(samples), language, prompt(language))
        except httpx2.HTTPStatusError as error:
            raise _failure(f"status {error.response.status_code} {error.response.text}") from error
        except httpx2.HTTPError as error:
            raise _failure("no answer in time" if isinstance(error, httpx2.ReadTimeout) else "no connection") from error
        except ValidationError as error:
            raise SpeechError("speech_server", "The server's answer is no transcript. Check speech_url") from error
        segments = answer.segments or [_Segment(text=answer.text, start=0, end=len(samples) / RATE)]
        words = [word for segment in segments for word in _timed_clauses(segment)]
        # Older versions of vLLM detect no language: they name none, and put everything into English.
        if not language and (answer.language or not _is_mostly_latin("".join(word.text for word in words))):
            self._detects_language = True
        may_be_translated = bool(words) and not (language or self._detects_language)
        return Recognition(words, _LANGUAGE_CODES.get((answer.language or "").lower()), may_be_translated)

    def _ask(self, wav: bytes, language: str | None, prompt: str) -> _Answer:
        given = {"model": self._model, "language": language, "prompt": prompt}
        form = {name: value for name, value in given.items() if value}
        if self._gives_times:
            response = self._post(wav, form | {"response_format": "verbose_json"})
            # Models other than Whisper often have no times, and their servers refuse the request for them.
            if response.status_code not in (400, 422):
                return _read_answer(response)
        answer = _read_answer(self._post(wav, form | {"response_format": "json"}))
        self._gives_times = False
        return answer

    def _post(self, wav: bytes, form: dict[str, str]) -> httpx2.Response:
        """Send the request, and try again after a temporary fault, which would otherwise fail a whole recording."""
        post = partial(
            self._client.post, "audio/transcriptions", data=form, files={"file": ("speech.wav", wav, "audio/wav")}
        )
        for seconds in _RETRY_SECONDS:
            asked = ""
            with suppress(httpx2.TransportError):
                response = post()
                if not response.is_server_error and response.status_code not in _RETRYABLE_STATUSES:
                    return response
                asked = response.headers.get("retry-after", "")
            time.sleep(min(int(asked), _LONGEST_RETRY_SECONDS) if asked.isdecimal() else seconds)
        return post()


def _is_mostly_latin(text: str) -> bool:
    """A translation may keep a few characters, such as the names that it was given as hints."""
    letters = list(filter(str.isalpha, text))
    return sum(map(str.isascii, letters)) >= _LATIN_SHARE * len(letters)


def _read_answer(response: httpx2.Response) -> _Answer:
    return _Answer.model_validate_json(response.raise_for_status().content)


def _failure(cause: str) -> SpeechError:
    message = f"The transcription server failed: {' '.join(cause.split())[:300].rstrip('.')}"
    return SpeechError("speech_server", f"{message}. Check speech_url, speech_model and speech_api_key")


def _timed_clauses(segment: _Segment) -> Iterator[Heard]:
    """Split a segment into clauses, timed as if spoken at an even pace. Such times are too rough for single words."""
    text = " " + " ".join(segment.text.split())
    pace = (segment.end - segment.start) / len(text)
    for clause in _CLAUSE.finditer(text):
        yield Heard(clause[0], segment.start + clause.start() * pace, segment.start + clause.end() * pace)


def _as_wav(samples: Samples) -> bytes:
    buffer = io.BytesIO()
    with wave.open(buffer, "wb") as wav:
        wav.setparams((1, 2, RATE, 0, "NONE", ""))
        wav.writeframes((np.clip(samples, -1, 1) * 32767).astype(np.int16).tobytes())
    return buffer.getvalue()
