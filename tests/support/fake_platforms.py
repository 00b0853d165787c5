"""The base of the chat platforms' stand-ins, which run on loopback and fail to order, and Telegram's and Slack's."""

import html
import json
import re
import threading
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from decimal import Decimal
from email import message_from_bytes
from email.policy import HTTP
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from urllib.parse import parse_qsl, urlsplit

from websockets.exceptions import ConnectionClosed
from websockets.protocol import State
from websockets.sync.server import serve


def wait_for(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never happened"
        time.sleep(0.02)
    return result


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        url, kind = urlsplit(self.path), self.headers.get("content-type", "")
        body = self.rfile.read(int(self.headers.get("content-length", 0)))
        if "json" in kind:
            given = json.loads(body or "{}")
        elif "multipart" in kind:
            parts = message_from_bytes(f"Content-Type: {kind}\r\n\r\n".encode() + body, policy=HTTP).iter_parts()
            given = {
                part.get_param("name", header="content-disposition"): part.get_payload(decode=True) for part in parts
            }
        else:
            given = {"body": body} if "upload/" in url.path else dict(parse_qsl(body.decode()))
        status, content, *headers = self.server.fake.respond(url.path, given | dict(parse_qsl(url.query)), self.headers)
        payload = content if isinstance(content, bytes) else json.dumps(content).encode()
        with suppress(OSError):
            self.send_response(status)
            usual = {"Content-Type": "application/json", "Content-Length": len(payload)}
            for name, value in (usual | dict(*headers)).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(payload)

    def do_GET(self):
        self.do_POST()

    def do_PUT(self):
        self.do_POST()

    def log_message(self, *_):
        pass


@dataclass
class Shown:
    """A message on a screen, with the buttons that are under it or that follow it."""

    to: int | str
    """The last digit of an account, or "group"."""
    text: str = ""
    buttons: dict = field(default_factory=dict)
    file: bytes | None = None


class FakeServer:
    group = None

    def __init__(self):
        self.shown, self.blocked = [], set()
        self.calls, self.tried, self.files = defaultdict(list), defaultdict(list), {}
        # By method: responses to give first, or functions to call first.
        self.faults = defaultdict(list)
        self.numbers = count(1)
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self.server.fake = self
        self.url = f"http://127.0.0.1:{self.server.server_port}"
        threading.Thread(target=self.server.serve_forever, args=(0.02,), daemon=True).start()

    def close(self):
        self.server.shutdown()
        self.server.server_close()

    def fault(self, method):
        self.tried[method].append(method)
        fault = self.faults[method].pop(0) if self.faults[method] else None
        return fault() if callable(fault) else fault

    def show(self, chat, text="", buttons=(), file=None):
        to = "group" if str(chat) == str(self.group) else int(str(chat)[-1])
        if buttons and not text:
            next(one for one in reversed(self.shown) if one.to == to).buttons.update(buttons)
        else:
            self.shown.append(Shown(to, text, dict(buttons), file))


class FakeSocketServer(FakeServer):
    """Also takes WebSockets, and hands each frame to `receive`."""

    def __init__(self):
        super().__init__()
        self.sockets, self.acknowledged = [], []
        self.socket_server = serve(self._hold, "127.0.0.1", 0, compression=None, close_timeout=0.1)
        self.socket_url = f"ws://127.0.0.1:{self.socket_server.socket.getsockname()[1]}"
        threading.Thread(target=self.socket_server.serve_forever, daemon=True).start()

    def close(self):
        super().close()
        self.socket_server.shutdown()

    def admits(self, socket):
        return True

    def open_socket(self):
        return wait_for(lambda: [socket for socket in self.sockets if socket.state is State.OPEN])[-1]

    def _hold(self, socket):
        with suppress(ConnectionClosed):
            if self.admits(socket):
                self.sockets.append(socket)
                for frame in socket:
                    self.receive(socket, frame)


class FakeTelegram(FakeServer):
    token, group = "7000:test-token", -1001234567890

    def __init__(self):
        super().__init__()
        self.updates, self.sent, self.lacking = [], self.calls["sendMessage"], set()

    @staticmethod
    def error(status, description, **parameters):
        return status, {"ok": False, "error_code": status, "description": description, "parameters": parameters}

    def respond(self, path, given, _headers):
        method = path.rpartition("/")[2]
        if f"bot{self.token}/" not in path:
            return self.error(401, "Unauthorized")
        if path.startswith("/file/"):
            return 200, self.files[method]
        if fault := self.fault(method) or self._refusal(method, given):
            return fault
        self._draw(method, given)
        self.calls[method].append(given)
        return 200, {"ok": True, "result": self._result(method, given)}

    def _draw(self, method, given):
        if method == "sendMessage":
            rows = json.loads(given.get("reply_markup", "{}")).get("inline_keyboard", [])
            buttons = {key["text"]: key["callback_data"] for row in rows for key in row}
            self.show(given["chat_id"], html.unescape(re.sub("<[^<>]*>", "", given["text"])), buttons)
        elif method == "sendDocument":
            self.show(given["chat_id"].decode(), file=given["document"])
        elif method == "answerCallbackQuery" and "text" in given:
            self.show(given["callback_query_id"], given["text"])

    def _refusal(self, method, given):
        if method in self.lacking:
            return self.error(404, "Not Found")
        if given.get("chat_id") in self.blocked:
            return self.error(403, "Forbidden: bot was blocked by the user")
        if len(given.get("text", "").encode("utf-16-le")) > 2 * 4096:
            return self.error(400, "Bad Request: message is too long")
        return None

    def _result(self, method, given):
        match method:
            case "getMe":
                return {"id": 7000, "is_bot": True, "first_name": "Mishu", "username": "mishu_bot"}
            case "getUpdates":
                for update in [one for one in self.updates if one["update_id"] < int(given.get("offset", 0))]:
                    self.updates.remove(update)
                return list(self.updates)
            case "getFile":
                return {"file_id": given["file_id"], "file_path": f"files/{given['file_id']}"}
            case "getWebhookInfo":
                return {"url": "", "pending_update_count": 0}
            case "sendMessage" | "sendDocument":
                return {"message_id": next(self.numbers), "date": 1, "chat": {"id": int(given["chat_id"])}}
        return True


class FakeSlack(FakeSocketServer):
    token, app_token, page_size, group = "xoxb-test", "xapp-test", 2, "C1"

    def __init__(self):
        super().__init__()
        self.sent, self.thread, self.members, self.scopes = self.calls["chat.postMessage"], [], {}, ""

    def receive(self, _socket, frame):
        self.acknowledged.append(json.loads(frame)["envelope_id"])

    @staticmethod
    def error(code, retry_after=None):
        return 429 if retry_after else 200, {"ok": False, "error": code}, {"Retry-After": retry_after or 0}

    def respond(self, path, given, headers):
        method = path.rpartition("/")[2]
        if path.startswith("/upload/"):
            self.calls["upload"].append(given)
            return 200, b"OK"
        if headers["authorization"] != f"Bearer {self.app_token if method.startswith('apps.') else self.token}":
            return self.error("invalid_auth")
        if fault := self.fault(method):
            return fault
        if path.startswith("/files/"):
            return 200, self.files[method]
        if given.get("channel", "").removeprefix("D") in self.blocked:
            return self.error("cannot_dm_bot")
        self._draw(method, given)
        self.calls[method].append(given)
        return 200, {"ok": True} | self._result(method, given), {"x-oauth-scopes": self.scopes}

    def _draw(self, method, given):
        if method == "chat.postMessage":
            assert len(given["text"]) <= 3000
            words, *actions = given["blocks"]
            text = "".join(one.get("text") or one.get("url", "") for one in words["elements"][0]["elements"])
            buttons = {one["text"]["text"]: one["value"] for block in actions for one in block["elements"]}
            self.show(given["channel"], text, buttons)
        elif method == "chat.postEphemeral":
            self.show(given["user"], given["text"])
        elif method == "files.completeUploadExternal":
            self.show(given["channel_id"], file=self.calls["upload"][-1]["body"])

    def _result(self, method, given):
        match method:
            case "auth.test":
                return {"user_id": "UBOT", "user": "mishu", "bot_id": "BBOT", "team_id": "T1", "team": "Acme"}
            case "apps.connections.open":
                return {"url": f"{self.socket_url}/link?ticket=1"}
            case "users.info" | "users.lookupByEmail":
                asked = given.get("user") or given["email"]
                found = [one for one in self.members.values() if asked in (one["id"], one["profile"]["email"])]
                return {"user": found[0]} if found else {"ok": False, "error": "user_not_found"}
            case "conversations.open":
                return {"channel": {"id": "D" + given["users"]}}
            case "conversations.replies":
                # It ignores `latest`, so that the cut-off under test is Mishu's own.
                start, thread = int(given.get("cursor", 0)), sorted(self.thread, key=lambda one: Decimal(one["ts"]))
                end = start + self.page_size
                cursor = str(end) if end < len(thread) else ""
                return {"messages": thread[start:end], "response_metadata": {"next_cursor": cursor}}
            case "files.info":
                return {"file": {"name": "週會.txt", "url_private_download": f"{self.url}/files/{given['file']}"}}
            case "files.getUploadURLExternal":
                return {"upload_url": f"{self.url}/upload/F1", "file_id": "F1"}
            case "files.completeUploadExternal":
                return {"files": [{"id": "F1"}]}
        return {"ts": f"1797816000.{next(self.numbers):06}"}
