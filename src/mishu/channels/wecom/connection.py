"""The smart robot's one connection, which carries both its events and its replies."""

import json
import logging
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from pathlib import Path
from uuid import uuid4

from filelock import FileLock, Timeout
from websockets.sync.client import ClientConnection

from mishu.channels.messaging.platform import Accept, Payload, PermanentPlatformError, PlatformError, RateLimitedError
from mishu.channels.messaging.settings import revealed
from mishu.channels.messaging.sockets import PlatformSocket
from mishu.channels.wecom import FEATURE
from mishu.channels.wecom.parser import WeComCallback
from mishu.channels.wecom.settings import WeComSettings

logger = logging.getLogger(__name__)

_CALLBACKS = ("aibot_msg_callback", "aibot_event_callback")
_ANSWER_SECONDS, _EVICTED_SECONDS, _LIMIT_SECONDS = 20, 30, 60
_BUSY = -1
# This is also the answer to a push to someone who has never written to the robot.
_TOO_FREQUENT = 846607


class AlreadyConnectedError(PlatformError):
    """Another process with this data folder holds the connection."""


class WeComSocket(PlatformSocket):
    heartbeat_seconds = 30

    def __init__(self, settings: WeComSettings, home: Path) -> None:
        super().__init__(FEATURE.title)
        self.accept: Accept | None = None
        self.is_signed_in = False
        self._settings = settings
        self._lock_file = home / "wecom.lock"
        self._awaited: dict[str, Future[Payload]] = {}
        self._is_evicted = False

    def address(self) -> str:
        return str(self._settings.wecom_socket_url)

    @contextmanager
    def connected(self) -> Iterator[ClientConnection]:
        """Connect and sign in. A second connection would evict the first, so a lock keeps other processes out."""
        try:
            lock = FileLock(self._lock_file).acquire(blocking=False)
        except Timeout:
            raise AlreadyConnectedError("Another Mishu process holds the connection") from None
        with lock, super().connected() as connection:
            try:
                self._sign_in(connection)
                self.is_signed_in, self._is_evicted = True, False
                yield connection
            finally:
                self.is_signed_in = False
                unanswered, self._awaited = self._awaited, {}
                for answer in list(unanswered.values()):
                    answer.set_result({"errcode": _BUSY, "errmsg": "The connection was lost"})

    def run_once(self) -> float:
        seconds = super().run_once()
        return _EVICTED_SECONDS if self._is_evicted else seconds

    def heartbeat(self) -> None:
        self.send(json.dumps({"cmd": "ping", "headers": {"req_id": f"ping_{uuid4().hex}"}}))

    def receive(self, data: str | bytes) -> None:
        frame = json.loads(data)
        if frame.get("cmd") not in _CALLBACKS:
            if awaited := self._awaited.pop(frame["headers"]["req_id"], None):
                awaited.set_result(frame)
        elif frame["body"].get("event", {}).get("eventtype") == "disconnected_event":
            logger.error("Another program has connected as the WeCom robot, which allows only one: stop it")
            self._is_evicted = True
            self.disconnect()
        elif self.accept:
            self.accept(*WeComCallback.model_validate(frame["body"]).inbox_address, frame)

    def call(self, command: str, body: Payload, request_id: str | None = None) -> Payload:
        """Send a command, and return the body of its answer. A reply has the id of the request that it answers."""
        request_id = request_id or f"{command}_{uuid4().hex}"
        try:
            return _body_of(self._start(command, body, request_id).result(_ANSWER_SECONDS))
        except TimeoutError:
            raise PlatformError(f"WeCom did not answer {command}") from None
        finally:
            self._awaited.pop(request_id, None)

    def _start(self, command: str, body: Payload, request_id: str) -> Future[Payload]:
        answer = self._awaited[request_id] = Future()
        self.send(json.dumps({"cmd": command, "headers": {"req_id": request_id}, "body": body}))
        return answer

    def _sign_in(self, connection: ClientConnection) -> None:
        credentials = {"bot_id": self._settings.wecom_bot_id, "secret": revealed(self._settings.wecom_secret)}
        answer = self._start("aibot_subscribe", credentials, f"aibot_subscribe_{uuid4().hex}")
        while not answer.done():
            self.receive(connection.recv(_ANSWER_SECONDS))
        try:
            _body_of(answer.result())
        except PermanentPlatformError as error:
            raise PlatformError(f"WeCom refused the robot: {error}: check wecom_bot_id and wecom_secret") from None


def _body_of(answer: Payload) -> Payload:
    if not (code := answer.get("errcode")):
        return answer.get("body") or {}
    if code == _TOO_FREQUENT:
        raise RateLimitedError(_LIMIT_SECONDS, is_certain=False)
    raise (PlatformError if code == _BUSY else PermanentPlatformError)(f"{answer.get('errmsg')} (code {code})")
