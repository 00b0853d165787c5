"""The long connection of WeCom's smart robot, in the shapes of its Node SDK."""

import json
from base64 import b64decode, b64encode
from hashlib import md5
from urllib.parse import quote

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from mishu.channels.messaging.delivery import DeliveryWorker
from support.chats.driver import Driver
from support.fake_platforms import FakeSocketServer

KEY = bytes(range(32))


def encrypted(content):
    spare = 32 - len(content) % 32
    return Cipher(algorithms.AES(KEY), modes.CBC(KEY[:16])).encryptor().update(content + bytes([spare]) * spare)


class FakeWeCom(FakeSocketServer):
    bot_id, secret, group = "aibtest", "wecom-secret", "wrGroup"

    def __init__(self):
        super().__init__()
        self.requests, self.names, self.tasks = {}, {}, set()

    def respond(self, path, _given, _headers):
        key = path.rpartition("/")[2]
        return 200, self.files[key], {"Content-Disposition": f'attachment; filename="{quote(self.names[key])}"'}

    def admits(self, socket):
        frame = json.loads(socket.recv())
        self.tried["sign in"].append(frame)
        is_known = (frame["cmd"], frame["body"]) == ("aibot_subscribe", {"bot_id": self.bot_id, "secret": self.secret})
        answer = {"errcode": 0, "errmsg": "ok"} if is_known else {"errcode": 853000, "errmsg": "invalid secret"}
        socket.send(json.dumps({"headers": frame["headers"]} | answer))
        return is_known

    def receive(self, socket, data):
        frame = json.loads(data)
        self.tried[frame["cmd"]].append(frame)
        answer = self._answer(frame["cmd"], frame["headers"]["req_id"], frame.get("body"))
        socket.send(json.dumps({"headers": frame["headers"], "errcode": 0, "errmsg": "ok"} | (answer or {})))

    def _answer(self, command, request_id, body):
        match command:
            case "aibot_respond_msg" if request_id not in self.requests:
                return {"errcode": 846605, "errmsg": "invalid req_id"}
            case "aibot_respond_msg":
                assert body["stream"]["finish"]
                return self.fault("send") or self._text(self.requests[request_id], body["stream"]["content"])
            case "aibot_send_msg" if body["chatid"] in self.blocked:
                return {"errcode": 93006, "errmsg": "invalid chatid"}
            case "aibot_send_msg":
                return self._push(body["chatid"], body["msgtype"], body[body["msgtype"]])
            case "aibot_upload_media_init":
                self.upload, self.chunks = body, []
                return {"body": {"upload_id": "upload"}}
            case "aibot_upload_media_chunk":
                assert body["chunk_index"] == len(self.chunks)
                self.chunks.append(b64decode(body["base64_data"]))
            case "aibot_upload_media_finish":
                self.files["uploaded"] = b"".join(self.chunks)
                assert md5(self.files["uploaded"]).hexdigest() == self.upload["md5"]
                return {"body": {"media_id": "uploaded"}}
        return None

    def _push(self, chat, kind, content):
        if kind == "markdown":
            return self.fault("send") or self._text(chat, content["content"])
        if kind == "file":
            return self.show(chat, file=self.files[content["media_id"]])
        assert len(content["button_list"]) <= 6
        assert content["task_id"] not in self.tasks
        self.tasks.add(content["task_id"])
        return self.show(chat, buttons={one["text"]: one["key"] for one in content["button_list"]})

    def _text(self, chat, markdown):
        assert len(markdown.encode()) <= 20_480
        self.show(chat, markdown.replace("  \n", "\n"))


class WeComDriver(Driver):
    name, fake, hears_talk = "wecom", FakeWeCom, False
    too_fast = (("errcode", 846607), ("errmsg", "aibot send msg frequency limit exceeded"))
    wrong_secret = ("wecom_secret", "another")

    def __init__(self, server, open_office, monkeypatch):
        super().__init__(server, open_office, monkeypatch)
        self.too_fast, accept = dict(self.too_fast), DeliveryWorker.accept
        # The protocol has no receipt, so the test looks at the storing itself.
        monkeypatch.setattr(
            DeliveryWorker,
            "accept",
            lambda *given: (accept(*given), server.acknowledged.append(given[-1]["headers"]["req_id"]))[0],
        )

    @staticmethod
    def settings(server):
        return {"wecom_bot_id": server.bot_id, "wecom_secret": server.secret, "wecom_socket_url": server.socket_url}

    def account(self, user):
        return f"wo{user}"

    def sent(self, kind, content, user=1, group=False):
        number, milliseconds = self.next_event()
        chat = {"chattype": "group", "chatid": self.server.group} if group else {"chattype": "single"}
        sender = {"aibotid": self.server.bot_id, "from": {"userid": self.account(user)}}
        body = {"msgid": f"m{number}", "create_time": milliseconds // 1000, "msgtype": kind, kind: content}
        return body | sender | chat

    def message(self, text, user=1, group=False):
        return self.sent("text", {"content": "@Mishu " * group + text}, user, group)

    def link_to(self, content, name=""):
        self.server.names[key := self.keep(encrypted(content))] = name
        return {"url": f"{self.server.url}/files/{key}", "aeskey": b64encode(KEY).decode().rstrip("=")}

    def media(self, kind, content, name):
        if kind == "voice":
            return self.sent("voice", {"content": "明天請事假"})
        return self.sent({"picture": "image"}.get(kind, kind), self.link_to(content, name))

    def pressing(self, value, user, group):
        card = {"card_type": "button_interaction", "event_key": value, "task_id": "1"}
        return self.sent("event", {"eventtype": "template_card_event", "template_card_event": card}, user, group)

    def push(self, body):
        request_id, is_event = f"r{next(self.numbers)}", body["msgtype"] == "event"
        if not is_event:
            self.server.requests[request_id] = body.get("chatid") or body["from"]["userid"]
        command = "aibot_event_callback" if is_event else "aibot_msg_callback"
        self.send_frames([json.dumps({"cmd": command, "headers": {"req_id": request_id}, "body": body})], request_id)
