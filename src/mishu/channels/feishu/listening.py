"""Receives Feishu's events on a long connection, and stores each before acknowledging it."""

import json
from urllib.parse import parse_qs, urlsplit

from mishu.channels.feishu import FEATURE
from mishu.channels.feishu.api import FeishuApi
from mishu.channels.feishu.frames import DATA, ping_frame, read_frame
from mishu.channels.feishu.parser import event_in
from mishu.channels.messaging.platform import Accept
from mishu.channels.messaging.sockets import PlatformSocket

_PING_SECONDS = 120


class FeishuSocket(PlatformSocket):
    heartbeat_seconds = _PING_SECONDS

    def __init__(self, api: FeishuApi, accept: Accept) -> None:
        super().__init__(FEATURE.title)
        self._api = api
        self._accept = accept
        self._service = 0
        self._pieces: dict[str, dict[int, bytes]] = {}

    def address(self) -> str:
        endpoint = self._api.endpoint()
        self.heartbeat_seconds = (endpoint.get("ClientConfig") or {}).get("PingInterval") or _PING_SECONDS
        self._service = int(parse_qs(urlsplit(endpoint["URL"]).query)["service_id"][0])
        self._pieces.clear()
        return str(endpoint["URL"])

    def heartbeat(self) -> None:
        self.send(ping_frame(self._service))

    def receive(self, data: str | bytes) -> None:
        frame = read_frame(data)
        headers = {header.key: header.value for header in frame.headers}
        if frame.method != DATA or headers.get("type") != "event":
            return
        # A large event comes in several frames.
        pieces = self._pieces.setdefault(headers["message_id"], {})
        pieces[int(headers.get("seq", 0))] = frame.payload
        if len(pieces) < int(headers.get("sum", 1)):
            return
        del self._pieces[headers["message_id"]]
        payload = json.loads(b"".join(piece for _, piece in sorted(pieces.items())))
        if event := event_in(payload):
            self._accept(*event.inbox_address, payload)
        frame.payload = b'{"code": 200}'
        self.send(frame.SerializeToString())
