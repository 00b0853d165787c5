"""Hands out the encoders, fetching and loading each once, when it is first needed."""

import logging
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING

from mishu.encoders.files import EncoderFiles, copy_base_files
from mishu.encoders.models import EncoderSpec
from mishu.encoders.settings import OFF
from mishu.errors import MishuError

if TYPE_CHECKING:
    from mishu.encoders.encoder import TextEncoder

_log = logging.getLogger(__name__)

RETRY_SECONDS = 900
WITHOUT_ENCODERS = "Mishu reads by its rules alone, and asks more often"


class EncoderError(MishuError):
    """An encoder cannot be fetched or loaded."""

    def with_effect(self) -> str:
        return f"{self}. Until then {WITHOUT_ENCODERS}"


@dataclass
class _EncoderState:
    lock: threading.RLock = field(default_factory=threading.RLock)
    folder: Path | None = None
    encoder: "TextEncoder | None" = None
    fault: str | None = None
    next_try: float = 0.0


class EncoderLoader:
    """Threads may share one. Callers wait for a download, unless `fetch_in_background` has been called."""

    def __init__(self, source: str, cache_folder: Path) -> None:
        self.is_off = source == OFF
        self._files = EncoderFiles(source, cache_folder)
        self.announce: Callable[[str], None] = _log.info
        """Gets a line for each tenth of a download."""
        self._states: dict[EncoderSpec, _EncoderState] = {}
        self._in_background = False

    def get(self, spec: EncoderSpec) -> "TextEncoder | None":
        """The encoder, or None while it is off, failed or downloading in the background. Ask again for each use."""
        if self.is_off:
            return None
        state = self._state(spec)
        if self._in_background and not state.folder:
            self.fetch_in_background([spec])
        if state.fault or (self._in_background and not state.folder):
            return None
        return self.wait_for(spec)

    def wait_for(self, spec: EncoderSpec) -> "TextEncoder | None":
        """The encoder, after any download, or None if it is off or has failed."""
        try:
            return None if self.is_off else self.load(spec)
        except EncoderError as error:
            _log.warning("%s", error.with_effect())
            return None

    def load(self, spec: EncoderSpec) -> "TextEncoder":
        """Wait for the encoder, or raise an EncoderError that says why there is none."""
        state = self._state(spec)
        with state.lock:
            if not state.encoder:
                folder = self.fetch(spec)
                try:
                    from mishu.encoders.encoder import TextEncoder

                    state.encoder = TextEncoder(folder)
                # A damaged file may fail in any of three libraries, each with errors of its own.
                except Exception as error:
                    state.fault = f"Cannot load the {spec.name} encoder: {error}. Delete {folder} to have it made again"
                    raise EncoderError(state.fault) from error
            return state.encoder

    def fetch(self, spec: EncoderSpec) -> Path:
        """Download and convert the encoder unless it is cached. A failure is remembered, and not tried again."""
        state = self._state(spec)
        with state.lock:
            if state.fault:
                raise EncoderError(state.fault)
            with self._fetching(spec) as progress:
                state.folder = state.folder or self._files.converted(spec, progress)
            return state.folder

    def fetch_all(self, specs: Iterable[EncoderSpec]) -> None:
        """Wait until each is cached or has failed, which is logged."""
        for spec in () if self.is_off else specs:
            try:
                self.fetch(spec)
            except EncoderError as error:
                _log.warning("%s", error.with_effect())

    def fetch_in_background(self, specs: Iterable[EncoderSpec]) -> None:
        """Start on those that are not cached. From now on `get` waits for no download, and retries a failed one."""
        self._in_background = True
        if due := [spec for spec in specs if not self.is_off and self._claim(spec)]:
            threading.Thread(target=self.fetch_all, args=[due], name="mishu-encoders", daemon=True).start()

    def is_at_hand(self, spec: EncoderSpec) -> bool:
        """Whether the encoder needs no download. If it needs one that cannot be made, raise an EncoderError."""
        with self._fetching(spec):
            return self._files.place_of(spec).exists() or self._files.has_base(spec.base)

    def copy_base(self, spec: EncoderSpec, folder: Path) -> None:
        """Put the encoder's base model in a folder that the `encoders` setting can name."""
        with self._fetching(spec) as progress:
            source = self._files.base(spec.base, progress)
        copy_base_files(source, folder / spec.base.name)

    @contextmanager
    def _fetching(self, spec: EncoderSpec) -> Iterator[Callable[[float], None]]:
        try:
            yield progress_lines(spec.base.name, self.announce)
        # Mishu works without its encoders, so no fault of the hub, the disk or a file may reach a turn.
        except Exception as error:
            cause = str(error).strip().partition("\n")[0].rstrip(".")
            self._state(spec).fault = fault = (
                f"Cannot get {spec.base.repository} for the {spec.name} encoder: {cause}. "
                'Set `encoders` to a mirror, to a folder filled by `mishu models fetch --to FOLDER`, or to "off"'
            )
            raise EncoderError(fault) from error

    def _claim(self, spec: EncoderSpec) -> bool:
        """Whether a download should start now. If so, none will be due again for a while."""
        state = self._state(spec)
        if not state.lock.acquire(blocking=False):
            return False
        try:
            if state.folder or monotonic() < state.next_try:
                return False
            state.fault, state.next_try = None, monotonic() + RETRY_SECONDS
            # The download meets the same fault, and reports it.
            with suppress(OSError, ValueError):
                state.folder = place if (place := self._files.place_of(spec)).exists() else None
            return not state.folder
        finally:
            state.lock.release()

    def _state(self, spec: EncoderSpec) -> _EncoderState:
        return self._states.setdefault(spec, _EncoderState())


def progress_lines(name: str, announce: Callable[[str], None]) -> Callable[[float], None]:
    """Turn the shares of a download into one line for each tenth."""
    last = -1

    def report(share: float) -> None:
        nonlocal last
        if (tenths := int(share * 10)) > last:
            last = tenths
            # Nobody may be reading any more, and the download matters more than its lines.
            with suppress(OSError):
                announce(f"Downloading {name}: {tenths * 10}%")

    return report
