"""The base class of a WebSocket that Mishu opens to a platform, so that it needs no public address."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from time import monotonic

from pydantic import ValidationError
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.sync.client import ClientConnection, connect

from mishu.channels.messaging.platform import PlatformError
from mishu.channels.messaging.running import background_loop
from mishu.errors import describe_invalid

logger = logging.getLogger(__name__)

_RECONNECT_SECONDS = 0.5
_LARGEST_FRAME = 8 * 2**20
_SILENT_BEATS = 3


class PlatformSocket(ABC):
    """Stays connected, and hands each frame to `receive`. The platform is verified by its TLS certificate."""

    heartbeat_seconds: float | None = None
    """How often to call `heartbeat`. Without it, the WebSocket protocol's own pings find a dead connection."""

    def __init__(self, title: str) -> None:
        self._title = title
        self._connection: ClientConnection | None = None
        self._is_stopped = False

    @abstractmethod
    def address(self) -> str:
        """Return the URL for one connection. It may hold a ticket, so no error quotes it."""

    @abstractmethod
    def receive(self, frame: str | bytes) -> None:
        """Store the frame's event, and only then acknowledge it. Raise ValueError if it can't be read."""

    def heartbeat(self) -> None:
        """Send a frame that the platform answers."""
        return

    def listening(self) -> AbstractContextManager[None]:
        return background_loop(self._title, self.run_once, self._stop)

    def send(self, frame: str | bytes) -> None:
        if not (connection := self._connection):
            raise PlatformError(f"There is no connection to {self._title}")
        try:
            connection.send(frame)
        except ConnectionClosed:
            raise PlatformError(f"The connection to {self._title} was lost") from None

    def disconnect(self) -> None:
        if connection := self._connection:
            connection.close()

    @contextmanager
    def connected(self) -> Iterator[ClientConnection]:
        pings = None if self.heartbeat_seconds else 20
        try:
            with connect(self.address(), ping_interval=pings, close_timeout=1, max_size=_LARGEST_FRAME) as connection:
                self._connection = connection
                yield connection
        except (OSError, WebSocketException) as error:
            raise PlatformError(f"The connection to {self._title} failed: {type(error).__name__}") from None
        finally:
            self._connection = None

    def run_once(self) -> float:
        """Receive frames for as long as one connection lasts, and return the seconds to wait before the next."""
        with self.connected() as connection, suppress(ConnectionClosed):
            beat_at, silent_beats = monotonic(), 0
            while not self._is_stopped and silent_beats <= _SILENT_BEATS:
                if self.heartbeat_seconds and monotonic() >= beat_at:
                    self.heartbeat()
                    beat_at, silent_beats = monotonic() + self.heartbeat_seconds, silent_beats + 1
                with suppress(TimeoutError):
                    self._take(connection.recv(max(0, beat_at - monotonic()) if self.heartbeat_seconds else None))
                    silent_beats = 0
        return _RECONNECT_SECONDS

    def _take(self, frame: str | bytes) -> None:
        # An error must not end the connection, since the frames behind this one may never come again.
        try:
            self.receive(frame)
        except ValueError as error:
            cause = describe_invalid(error) if isinstance(error, ValidationError) else type(error).__name__
            logger.warning("Something from %s was passed over: %s", self._title, cause)
        except Exception:
            logger.exception("An event from %s was not stored or not acknowledged", self._title)

    def _stop(self) -> None:
        self._is_stopped = True
        self.disconnect()
