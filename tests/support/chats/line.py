"""LINE's Messaging API and webhook, in the shapes of LINE's OpenAPI files."""

import hmac
import json
from base64 import b64encode
from uuid import UUID

from support.chats.driver import Driver
from support.fake_platforms import FakeServer


class FakeLine(FakeServer):
    token, secret, group = "line+test/token=", "line-secret", "C" + "a" * 32

    def __init__(self):
        super().__init__()
        self.reply_tokens, self.retry_keys, self.quota = {}, set(), 200
        self.webhook = {"endpoint": "https://mishu.example.com/hooks/line", "active": True}
        self.trial = {"success": True, "statusCode": 200, "reason": "OK"}

    def respond(self, path, given, headers):
        if headers["authorization"] != f"Bearer {self.token}":
            return 401, {"message": "Authentication failed"}
        match path.split("/")[3:]:
            case ["message", "reply"]:
                return self.fault("send") or self._reply(given)
            case ["message", "push"]:
                return self.fault("send") or self._push(given, UUID(headers["x-line-retry-key"]))
            case ["message", key, "content"]:
                return self.fault("content") or (200, self.files[key])
            case ["profile", account] | ["group", _, "member", account] if account not in self.blocked:
                return 200, {"userId": account, "displayName": f"User{account[-1]}"}
        facts = {
            "/v2/bot/info": {"displayName": "Mishu", "basicId": "@mishu"},
            "/v2/bot/message/quota": {"type": "limited", "value": self.quota},
            "/v2/bot/message/quota/consumption": {"totalUsage": len(self.calls["push"])},
            "/v2/bot/channel/webhook/endpoint": self.webhook,
            "/v2/bot/channel/webhook/test": self.trial,
        }
        return (200, facts[path]) if facts.get(path) else (404, {"message": "Not found"})

    def _reply(self, given):
        self.tried["reply"].append(given)
        if not (chat := self.reply_tokens.pop(given["replyToken"], None)):
            return 400, {"message": "Invalid reply token"}
        return self._deliver("reply", chat, given)

    def _push(self, given, key):
        if key in self.retry_keys:
            return 409, {"message": "The retry key is already accepted"}
        if len(self.calls["push"]) >= self.quota:
            return 429, {"message": "You have reached your monthly limit."}
        self.retry_keys.add(key)
        # LINE reports no error for someone who has blocked the bot.
        return (200, {}) if given["to"] in self.blocked else self._deliver("push", given["to"], given)

    def _deliver(self, way, chat, given):
        assert 1 <= len(given["messages"]) <= 5
        for message in given["messages"]:
            if message["type"] == "text":
                assert 0 < len(message["text"].encode("utf-16-le")) <= 2 * 5000
                self.show(chat, message["text"])
            else:
                actions = [button["action"] for button in message["contents"]["body"]["contents"]]
                assert all(len(one["label"]) <= 40 and len(one["data"]) <= 300 for one in actions)
                self.show(chat, buttons={one["label"]: one["data"] for one in actions})
        self.calls[way].append(given)
        return self.fault("sent") or (200, {"sentMessages": [{"id": str(next(self.numbers))}]})


class LineDriver(Driver):
    name, fake = "line", FakeLine
    too_fast = (429, {"message": "The API rate limit has been exceeded. Try again later."}, {"Retry-After": 60})
    wrong_secret = ("line_secret", "another")

    @staticmethod
    def settings(server):
        return {"line_token": server.token, "line_secret": server.secret, "line_api_url": server.url}

    def account(self, user):
        return "U" + str(user) * 32

    def event(self, kind, user=1, group=False, **fields):
        number, milliseconds = self.next_event()
        source = {"type": "group", "groupId": self.server.group} if group else {"type": "user"}
        self.server.reply_tokens[f"reply-{number}"] = self.server.group if group else self.account(user)
        return {
            "type": kind,
            "mode": "active",
            "timestamp": milliseconds,
            "webhookEventId": f"01H{number:023}",
            "deliveryContext": {"isRedelivery": False},
            "source": source | {"userId": self.account(user)},
            "replyToken": f"reply-{number}",
            **fields,
        }

    def message(self, text, user=1, group=False, mention=True, opening=""):
        message = {"type": "text", "id": str(next(self.numbers)), "quoteToken": "quote", "text": text}
        if group and mention:
            bot = {"type": "user", "index": len(opening.encode("utf-16-le")) // 2, "length": 6, "isSelf": True}
            message |= {"text": f"{opening}@Mishu {text}", "mention": {"mentionees": [bot]}}
        return self.event("message", user, group, message=message)

    def media(self, kind, content, name):
        fields = {
            "picture": {"type": "image", "contentProvider": {"type": "line"}, "quoteToken": "quote"},
            "voice": {"type": "audio", "contentProvider": {"type": "line"}, "duration": 4000},
            "file": {"type": "file", "fileName": name, "fileSize": len(content)},
        }
        return self.event("message", message={"id": self.keep(content)} | fields[kind])

    def pressing(self, value, user, group):
        return self.event("postback", user, group, postback={"data": value})

    def post(self, body):
        signature = b64encode(hmac.digest(self.server.secret.encode(), body.encode(), "sha256")).decode()
        return self.office.web.post("/hooks/line", content=body, headers={"x-line-signature": signature})

    def push(self, *events):
        self.post(json.dumps({"destination": "U" + "b" * 32, "events": events})).raise_for_status()
