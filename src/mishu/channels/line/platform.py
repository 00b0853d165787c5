"""The LINE adapter."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial
from http import HTTPStatus
from pathlib import Path
from time import sleep

from mishu.assistant import Assistant
from mishu.channels.line import FEATURE
from mishu.channels.line.api import LineApi
from mishu.channels.line.parser import LineEvent
from mishu.channels.line.settings import LineSettings
from mishu.channels.line.webhook import receive_events
from mishu.channels.messaging.events import Attachment, Incoming, OutgoingMessage, PlatformButton
from mishu.channels.messaging.files import download
from mishu.channels.messaging.http_api import cached_names
from mishu.channels.messaging.platform import Accept, Payload, PermanentPlatformError, Platform, PlatformError, Webhook
from mishu.channels.messaging.settings import revealed

_LONGEST_TAG = 50
_PREPARING_SECONDS = (0, 0.5, 1, 2, 4, 8, 15, 15, 15)


class LinePlatform(Platform):
    spec = FEATURE
    # LINE allows 5,000 characters, and this leaves room for the tag.
    longest_message = 4800
    buttons_per_card = 10
    messages_per_call = 5

    def __init__(self, api: LineApi, secret: str) -> None:
        self._api = api
        self._secret = secret
        self._name_at = cached_names(lambda path: str(api.call("GET", path).get("displayName", "")))

    def webhook(self, accept: Accept) -> Webhook:
        return partial(receive_events, self._secret, accept)

    def read(self, payload: Payload) -> Incoming | None:
        return LineEvent.model_validate(payload).read(self._name_at)

    def fetch(self, file: Attachment, target: Path, most_bytes: int) -> None:
        url = f"{self._api.files_root}/v2/bot/message/{file.reference}/content"
        for seconds in _PREPARING_SECONDS:
            sleep(seconds)
            if download(url, target, most_bytes, self._api.authorization()).status_code != HTTPStatus.ACCEPTED:
                return
        raise PlatformError("LINE is still preparing the recording")

    def send(self, part: OutgoingMessage) -> None:
        self.send_all([part])

    def send_all(self, parts: Sequence[OutgoingMessage]) -> None:
        """Reply, which is free. Only if the reply token no longer holds, push, which uses the quota."""
        place, messages = parts[0].place, [_buttons(part) if part.only_buttons else _text(part) for part in parts]
        if place.reply_token:
            with suppress(PermanentPlatformError):
                reply = {"replyToken": place.reply_token, "messages": messages}
                self._api.call("POST", "/v2/bot/message/reply", json=reply)
                return
        push = {"to": place.chat or place.account, "messages": messages}
        self._api.call("POST", "/v2/bot/message/push", {"X-Line-Retry-Key": str(parts[0].key)}, json=push)

    def reaches(self, account: str) -> bool:
        """Whether the account can get messages.

        A push to someone who has blocked the bot seems to succeed, but their profile is then refused.
        """
        try:
            self._api.call("GET", f"/v2/bot/profile/{account}")
        except PlatformError:
            return False
        return True


@contextmanager
def open_line(assistant: Assistant) -> Iterator[LinePlatform]:
    settings = assistant.settings.of(LineSettings)
    with closing(LineApi(settings)) as api:
        yield LinePlatform(api, revealed(settings.line_secret))


def _text(part: OutgoingMessage) -> Payload:
    if not part.tagged:
        return {"type": "text", "text": part.text}
    quote = {"quoteToken": part.place.answering} if part.place.answering else {}
    return {"type": "text", "text": f"@{part.tagged[:_LONGEST_TAG]} {part.text}", **quote}


def _buttons(part: OutgoingMessage) -> Payload:
    """Draw the buttons as a Flex message, since quick replies don't show on a desktop."""
    box = {"type": "box", "layout": "vertical", "spacing": "sm", "contents": list(map(_button, part.buttons))}
    return {"type": "flex", "altText": part.heading or "…", "contents": {"type": "bubble", "body": box}}


def _button(button: PlatformButton) -> Payload:
    shown = {"label": button.label_within(40), "displayText": button.label_within(300)}
    action = {"type": "postback", "data": button.reference, **shown}
    return {"type": "button", "style": "secondary", "height": "sm", "adjustMode": "shrink-to-fit", "action": action}
