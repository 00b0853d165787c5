"""DingTalk's open API and Stream mode, in the shapes of its protocol description and its SDKs."""

import json

from support.chats.driver import Driver
from support.fake_platforms import FakeSocketServer

MESSAGES, CARDS = "/v1.0/im/bot/messages/get", "/v1.0/card/instances/callback"


class FakeDingTalk(FakeSocketServer):
    client_id, secret, group = "dingtest", "dingtalk-secret", "cidGr+oup/A=="

    def __init__(self):
        super().__init__()
        self.token, self.tickets, self.sessions = "token-1", set(), {}

    def admits(self, socket):
        self.tickets.remove(socket.request.path.partition("ticket=")[2])
        return True

    def receive(self, _socket, frame):
        answer = json.loads(frame)
        assert answer["code"] == 200
        self.calls["answer"].append(answer)
        self.acknowledged.append(answer["headers"]["messageId"])

    def respond(self, path, given, headers):
        method = path.rpartition("/")[2]
        if path.startswith("/files/"):
            return 200, self.files[method]
        if method in ("accessToken", "open"):
            return self._sign_in(given)
        if method == "sendBySession":
            return self.fault("send") or self._reply(given)
        if (headers["x-acs-dingtalk-access-token"] or given["access_token"]) != self.token:
            return 400, {"code": "InvalidAuthentication", "message": "不合法的access_token"}
        if method == "download":
            return 200, {"downloadUrl": f"{self.url}/files/{given['downloadCode']}"}
        if method == "upload":
            self.files["uploaded"] = given["media"]
            return 200, {"errcode": 0, "media_id": "uploaded"}
        if method == "createAndDeliver":
            return self.fault("card") or self._card(given)
        return self.fault("send") or self._push(given)

    def _sign_in(self, given):
        self.tried["sign in"].append(given)
        if given == {"appKey": self.client_id, "appSecret": self.secret}:
            return 200, {"accessToken": self.token, "expireIn": 7200}
        if (given.get("clientId"), given.get("clientSecret")) != (self.client_id, self.secret):
            return 401, {"code": "authFailed", "message": "鉴权失败"}
        assert given["subscriptions"] == [{"type": "CALLBACK", "topic": topic} for topic in (MESSAGES, CARDS)]
        self.tickets.add(ticket := f"ticket-{next(self.numbers)}")
        return 200, {"endpoint": f"{self.socket_url}/connect", "ticket": ticket}

    def _reply(self, given):
        if not (chat := self.sessions.get(given["session"])):
            return 200, {"errcode": 300001, "errmsg": "session 不存在"}
        self.show(chat, given["text"]["content"])
        self.calls["reply"].append(given)
        return 200, {"errcode": 0, "errmsg": "ok"}

    def _push(self, given):
        assert given["robotCode"] == self.client_id
        assert len(given["msgParam"].encode()) <= 15_000
        chat, values = given.get("openConversationId") or given["userIds"][0], json.loads(given["msgParam"])
        if chat in self.blocked:
            return 200, {"invalidStaffIdList": [chat]}
        if given["msgKey"] == "sampleFile":
            self.show(chat, file=self.files[values["mediaId"]])
        else:
            self.show(chat, values["content"])
        self.calls["push"].append(given)
        return 200, {"processQueryKey": "key"}

    def _card(self, given):
        buttons = json.loads(given["cardData"]["cardParamMap"]["sys_full_json_obj"])["msgButtons"]
        self.show(given["openSpaceId"].split(".", 2)[2], buttons={one["text"]: one["id"] for one in buttons})
        self.calls["card"].append(given)
        return 200, {"success": True, "result": {"deliverResults": [{"success": True}]}}


class DingTalkDriver(Driver):
    name, fake, hears_talk = "dingtalk", FakeDingTalk, False
    too_fast = (403, {"code": "Forbidden.AccessDenied.QpsLimitForApi", "message": "限流"}, {"Retry-After": 60})
    wrong_secret = ("dingtalk_client_secret", "another")

    @staticmethod
    def settings(server):
        return {
            "dingtalk_client_id": server.client_id,
            "dingtalk_client_secret": server.secret,
            "dingtalk_api_url": server.url,
        }

    def account(self, user):
        return f"staff{user}"

    def sent(self, kind, user=1, group=False, **fields):
        number, milliseconds = self.next_event()
        self.server.sessions[str(number)] = self.server.group if group else self.account(user)
        message = {
            "conversationId": self.server.group if group else f"cid{user}",
            "conversationType": "2" if group else "1",
            "msgId": f"msg/{number}==",
            "createAt": milliseconds,
            "chatbotCorpId": "dingcorp",
            "senderCorpId": "dingcorp",
            "senderId": f"$:LWCP_v1:${user}",
            "senderStaffId": self.account(user),
            "senderNick": f"User{user}",
            "sessionWebhook": f"{self.server.url}/robot/sendBySession?session={number}",
            "msgtype": kind,
        }
        return MESSAGES, message | fields

    def message(self, text, user=1, group=False, **more):
        return self.sent("text", user, group, text={"content": " " * group + text}, **more)

    def media(self, kind, content, name):
        more = {"voice": {"recognition": "明天請事假"}, "file": {"fileName": name}}.get(kind, {})
        return self.sent({"voice": "audio"}.get(kind, kind), content={"downloadCode": self.keep(content)} | more)

    def pressing(self, value, user, _group):
        content = json.dumps({"cardPrivateData": {"actionIds": [value], "params": {}}})
        return CARDS, {"type": "actionCallback", "userId": self.account(user), "outTrackId": "1", "content": content}

    def push(self, event):
        (topic, data), (number, milliseconds) = event, self.next_event()
        headers = {"topic": topic, "messageId": f"m{number}", "time": str(milliseconds)}
        kind = "CALLBACK" if "/" in topic else "SYSTEM"
        frame = {"specVersion": "1.0", "type": kind, "headers": headers, "data": json.dumps(data)}
        self.send_frames([json.dumps(frame)], f"m{number}")
