from support.chats.driver import Driver
from support.fake_platforms import FakeTelegram
from support.platforms import TelegramChat

SECRET = "a-secret-of-some-length"


class TelegramDriver(Driver):
    """By webhook, which is quicker to test than polling and has a secret to check."""

    name, fake, sending = "telegram", FakeTelegram, "sendMessage"
    too_fast = FakeTelegram.error(429, "Too Many Requests: retry after 60", retry_after=60)
    wrong_secret = ("telegram_webhook_secret", "another-secret-as-long")

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.own = TelegramChat(self.office, self.server)

    @staticmethod
    def settings(server):
        return {
            "telegram_token": server.token,
            "telegram_api_url": server.url,
            "telegram_webhook_secret": SECRET,
            "public_url": "https://mishu.example.com",
        }

    def account(self, user):
        return str(user)

    def message(self, text, user=1, group=False, mention=True):
        return self.own.message("@mishu_bot " * (group and mention) + text, user, group)

    def media(self, kind, content, name):
        file = {"file_id": self.keep(content)}
        fields = {
            "picture": {"photo": [{"file_id": "small", "width": 90}, file | {"width": 1280}]},
            "voice": {"voice": file | {"duration": 4}},
            "file": {"document": file | {"file_name": name}},
        }
        return self.own.message(**fields[kind])

    def pressing(self, value, user, group):
        assert len(value.encode()) <= 64
        update = self.own.message("…", user, group)
        shown, number = update["message"], update["update_id"]
        query = {"id": f"{number}{user}", "from": shown["from"], "message": shown, "data": value}
        return {"update_id": number, "callback_query": query}

    def push(self, event):
        headers = {"x-telegram-bot-api-secret-token": SECRET}
        self.office.web.post("/hooks/telegram", json=event, headers=headers).raise_for_status()
