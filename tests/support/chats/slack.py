import json
from urllib.parse import urlencode

from support.chats.driver import Driver
from support.fake_platforms import FakeSlack
from support.platforms import SlackChat


class SlackDriver(Driver):
    name, fake, sending = "slack", FakeSlack, "chat.postMessage"
    too_fast = FakeSlack.error("ratelimited", 60)
    wrong_secret = ("slack_signing_secret", "another")

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.own = SlackChat(self.office, self.server)

    @staticmethod
    def settings(server):
        return {
            "slack_bot_token": server.token,
            "slack_signing_secret": "signing-secret",
            "slack_api_url": f"{server.url}/api/",
        }

    def account(self, user):
        return f"U{user}"

    def message(self, text, user=1, group=False, mention=True, **more):
        where = {"channel": "C1", "thread_ts": "1797816000.000001"} if group else {}
        text = "<@UBOT> " * (group and mention) + text
        return self.own.wrap(self.own.message(text, self.account(user), **where, **more))

    def media(self, kind, content, name):
        file = {"id": "F", "name": name, "url_private_download": f"{self.server.url}/files/{self.keep(content)}"}
        file |= {"subtype": "slack_audio", "duration_ms": 4000} if kind == "voice" else {}
        return self.message("", subtype="file_share", files=[file])

    def pressing(self, value, user, group):
        payload = {
            "type": "block_actions",
            "user": {"id": self.account(user)},
            "channel": {"id": "C1" if group else f"DU{user}"},
            "message": {"ts": "1797816000.000001", "bot_id": "BBOT"},
            "actions": [{"value": value, "action_ts": self.own.stamp()}],
        }
        return urlencode({"payload": json.dumps(payload)})

    def push(self, event):
        self.own.post(event).raise_for_status()
