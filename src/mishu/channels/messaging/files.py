"""Downloads a message's attachments, and transcribes a short voice note."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import filetype
import httpx2

from mishu.channels.messaging.events import Attachment
from mishu.channels.messaging.platform import PermanentPlatformError, Platform, PlatformError, TooLargeError
from mishu.dialogue.limits import MEGABYTE, Limits
from mishu.files.names import safe_name
from mishu.speech.interface import Hints, SpeechError, Transcriber

_TIMEOUT_SECONDS = 60

logger = logging.getLogger(__name__)


class UnusableFileError(Exception):
    """An attachment cannot be used. `key` names the explanation in the catalogue."""

    def __init__(self, key: str, **details: str | int) -> None:
        self.key = key
        self.details = details


@dataclass(frozen=True)
class AttachmentDownloader:
    limits: Limits
    transcriber: Transcriber
    voice_message_seconds: int

    def is_spoken_message(self, files: Sequence[Attachment]) -> bool:
        seconds = files[0].voice_seconds if len(files) == 1 else None
        return seconds is not None and seconds < self.voice_message_seconds

    def download_all(self, platform: Platform, files: Sequence[Attachment], folder: Path) -> tuple[Path, ...]:
        if len(files) > self.limits.attachments:
            raise UnusableFileError("too-many-files", limit=self.limits.attachments)
        return tuple(self._download_one(platform, file, folder / str(number)) for number, file in enumerate(files))

    def transcribe(self, path: Path, hints: Hints) -> str:
        try:
            said = [heard.text for stretch in self.transcriber.transcribe(path, hints) for heard in stretch.heard]
        except SpeechError as error:
            logger.warning("A voice note was not transcribed: %s", error)
            raise UnusableFileError("cannot-listen") from error
        if not said:
            raise UnusableFileError("nothing-heard")
        return " ".join(said)

    def _download_one(self, platform: Platform, file: Attachment, folder: Path) -> Path:
        name = safe_name(file.name)
        # A file of unknown name may be a recording. The engine checks its size again.
        most_mb = self.limits.most_mb(name if file.name else "recording.mp4")
        folder.mkdir()
        try:
            if platform.largest_file_mb and file.size > platform.largest_file_mb * MEGABYTE:
                raise TooLargeError(platform.largest_file_mb)
            if file.size > most_mb * MEGABYTE:
                raise TooLargeError
            found_name = platform.fetch(file, folder / name, most_mb * MEGABYTE)
        except TooLargeError as error:
            key = "too-large-here" if error.platforms_limit_mb else "too-large"
            raise UnusableFileError(key, name=name, limit=error.platforms_limit_mb or most_mb) from error
        except PlatformError as error:
            logger.warning("A file was not fetched from %s: %s", platform.name, error)
            raise UnusableFileError("not-fetched", name=name) from error
        path = folder / safe_name(found_name or name)
        if not path.suffix and (ending := filetype.guess_extension(folder / name)):
            path = folder / f"{path.name}.{ending}"
        return (folder / name).replace(path)


def download(url: str, target: Path, most_bytes: int, headers: Mapping[str, str] | None = None) -> httpx2.Response:
    """Download a file, and return the closed response. No error quotes the address, which may hold a token."""
    try:
        with (
            httpx2.stream("GET", url, headers=headers, timeout=_TIMEOUT_SECONDS) as response,
            target.open("wb") as file,
        ):
            if not response.is_success:
                raise PermanentPlatformError(f"The download got status {response.status_code}")
            for chunk in response.iter_bytes():
                file.write(chunk)
                if file.tell() > most_bytes:
                    raise TooLargeError
            return response
    except (httpx2.HTTPError, httpx2.InvalidURL) as error:
        raise PlatformError(f"The download failed with {type(error).__name__}") from None
