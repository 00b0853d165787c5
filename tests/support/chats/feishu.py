"""Feishu's open API and long connection, in the shapes of the `lark-oapi` SDK."""

import json

from support.chats.driver import Driver
from support.fake_platforms import FakeSocketServer


def varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def encoded(*fields):
    """Protobuf, written out here so that the fake does not share Mishu's schema."""
    return b"".join(
        varint(number << 3) + varint(value)
        if isinstance(value, int)
        else varint(number << 3 | 2) + varint(len(value)) + value
        for number, value in fields
    )


def frame(method, payload, **headers):
    pairs = [(5, encoded((1, key.encode()), (2, str(value).encode()))) for key, value in headers.items()]
    return encoded((1, 0), (2, 0), (3, 7), (4, method), *pairs, *([(8, payload), (9, b"log")] if payload else []))


class FakeFeishu(FakeSocketServer):
    app_id, secret, group = "cli_test", "feishu-secret", "oc_group"

    def __init__(self):
        super().__init__()
        self.token, self.chats, self.scopes = "t-1", {}, []

    def admits(self, socket):
        return "ticket=granted" in socket.request.path

    def receive(self, socket, data):
        if data == frame(0, b"", type="ping"):
            self.calls["ping"].append(data)
            socket.send(frame(0, b"{}", type="pong"))
        else:
            self.acknowledged.append(data)

    def respond(self, path, given, headers):
        if path.endswith(("/internal", "/endpoint")):
            return self._sign_in(given)
        if headers["authorization"] != f"Bearer {self.token}":
            return 400, {"code": 99991663, "msg": "Invalid access token for authorization"}
        match path.split("/")[4:]:
            case ["info"]:
                return 200, {"code": 0, "bot": {"open_id": "ou_bot", "app_name": "Mishu"}}
            case ["scopes"]:
                return self._ok(scopes=[{"scope_name": name, "grant_status": 1} for name in self.scopes])
            case ["files"]:
                self.files["uploaded"] = given["file"]
                return self._ok(file_key="uploaded")
            case ["messages", _, "resources", key]:
                assert given["type"] in ("image", "file")
                return 200, self.files[key]
            case ["messages"]:
                assert given["receive_id"].startswith({"open_id": "ou_", "chat_id": "oc_"}[given["receive_id_type"]])
                return self.fault("send") or self._deliver("create", given["receive_id"], given)
            case ["messages", answered, "reply"]:
                return self.fault("send") or self._deliver(f"reply:{answered}", self.chats[answered], given)
            case ["messages", edited]:
                self.calls["edit"].append((edited, given))
                return self._ok()
        return 400, {"code": 99991672, "msg": "Access denied"}

    @staticmethod
    def _ok(**data):
        return 200, {"code": 0, "msg": "success", "data": data}

    def _sign_in(self, given):
        self.tried["sign in"].append(given)
        if given == {"app_id": self.app_id, "app_secret": self.secret}:
            return 200, {"code": 0, "tenant_access_token": self.token, "expire": 7200}
        if given == {"AppID": self.app_id, "AppSecret": self.secret}:
            url = f"{self.socket_url}/ws/v2?device_id=1&service_id=7&ticket=granted"
            return self._ok(URL=url, ClientConfig={"PingInterval": 120})
        return 200, {"code": 10014, "msg": "app secret invalid"}

    def _deliver(self, way, chat, given):
        if chat in self.blocked:
            return 400, {"code": 230013, "msg": "Bot has NO availability to this user."}
        assert len(given["content"].encode()) <= 30_000
        content = json.loads(given["content"])
        if given["msg_type"] == "post":
            self.show(chat, "".join(one.get("text", "") for one in content["zh_cn"]["content"][0]))
        elif given["msg_type"] == "file":
            self.show(chat, file=self.files[content["file_key"]])
        else:
            self.show(chat, buttons={one["text"]["content"]: one["value"] for one in content["body"]["elements"]})
        self.calls[way].append(given)
        return self._ok(message_id=f"om_{given['msg_type']}_{next(self.numbers)}")


class FeishuDriver(Driver):
    name, fake = "feishu", FakeFeishu
    too_fast = (429, {"code": 99991400, "msg": "request trigger frequency limit"}, {"x-ogw-ratelimit-reset": 60})
    wrong_secret = ("feishu_app_secret", "another")

    @staticmethod
    def settings(server):
        return {"feishu_app_id": server.app_id, "feishu_app_secret": server.secret, "feishu_api_url": server.url}

    def account(self, user):
        return f"ou_{user}"

    def event(self, kind, **event):
        number, milliseconds = self.next_event()
        header = {"event_id": f"e{number}", "event_type": kind, "create_time": str(milliseconds), "app_id": "cli_test"}
        return {"schema": "2.0", "header": header, "event": event}

    def sent(self, kind, content, user=1, group=False, **more):
        number, milliseconds = self.next_event()
        self.server.chats[f"om_{number}"] = chat = self.server.group if group else f"oc_{user}"
        message = {
            "message_id": f"om_{number}",
            "create_time": str(milliseconds),
            "chat_id": chat,
            "chat_type": "group" if group else "p2p",
            "message_type": kind,
            "content": json.dumps(content),
        }
        sender = {"sender_id": {"open_id": self.account(user)}, "sender_type": "user"}
        return self.event("im.message.receive_v1", sender=sender, message=message | more)

    def message(self, text, user=1, group=False, mention=True, **more):
        if group and mention:
            text, more["mentions"] = f"@_user_1 {text}", [{"key": "@_user_1", "id": {"open_id": "ou_bot"}, "name": "M"}]
        return self.sent("text", {"text": text}, user, group, **more)

    def media(self, kind, content, name):
        key = self.keep(content)
        contents = {
            "picture": ("image", {"image_key": key}),
            "voice": ("audio", {"file_key": key, "duration": 4000}),
            "file": ("file", {"file_key": key, "file_name": name}),
        }
        return self.sent(*contents[kind])

    def pressing(self, value, user, group):
        self.server.chats["om_card"] = chat = self.server.group if group else f"oc_{user}"
        event = self.event(
            "card.action.trigger",
            operator={"open_id": self.account(user)},
            action={"tag": "button", "value": value},
            context={"open_message_id": "om_card", "open_chat_id": chat},
        )
        event["header"]["create_time"] += "000"
        return event

    def push(self, event):
        """In two frames, the second first. The receipt is the last frame with a new payload."""
        payload, headers = json.dumps(event).encode(), {"type": "event", "message_id": next(self.numbers), "sum": 2}
        frames = [frame(1, payload[50:], **headers, seq=1), frame(1, payload[:50], **headers, seq=0)]
        self.send_frames(frames, frame(1, b'{"code": 200}', **headers, seq=0))
