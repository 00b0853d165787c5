"""The WeCom adapter."""

from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path

from mishu.assistant import Assistant
from mishu.channels.messaging.events import Attachment, Incoming, OutgoingMessage
from mishu.channels.messaging.markdown import inert_markdown
from mishu.channels.messaging.platform import Accept, Payload, PermanentPlatformError, Platform
from mishu.channels.wecom import FEATURE
from mishu.channels.wecom.connection import WeComSocket
from mishu.channels.wecom.files import fetch_file, upload_file
from mishu.channels.wecom.parser import EncryptedFile, WeComCallback
from mishu.channels.wecom.settings import WeComSettings


class WeCom(Platform):
    spec = FEATURE
    # WeCom allows 20,480 bytes.
    longest_message = 3000
    buttons_per_card = 6

    def __init__(self, socket: WeComSocket) -> None:
        self._socket = socket

    @property
    def can_send(self) -> bool:
        return self._socket.is_signed_in

    def listening(self, accept: Accept) -> AbstractContextManager[None]:
        self._socket.accept = accept
        return self._socket.listening()

    def read(self, payload: Payload) -> Incoming | None:
        return WeComCallback.model_validate(payload["body"]).read(payload["headers"]["req_id"])

    def fetch(self, file: Attachment, target: Path, most_bytes: int) -> str | None:
        name = fetch_file(EncryptedFile.model_validate_json(file.reference), target, most_bytes)
        return None if file.name else name

    def send(self, part: OutgoingMessage) -> None:
        if part.download:
            self._push(part, "file", {"media_id": upload_file(self._socket, part.download)})
        elif part.only_buttons:
            buttons = [{"text": button.label, "key": button.reference} for button in part.buttons]
            card = {"card_type": "button_interaction", "main_title": {"title": part.heading}, "button_list": buttons}
            self._push(part, "template_card", card | {"task_id": part.key.hex})
        else:
            self._send_text(part)

    def _send_text(self, part: OutgoingMessage) -> None:
        """Reply, which quotes the question in a group. Push if the request has expired with its connection."""
        if request_id := part.place.reply_token:
            stream = {"id": part.key.hex, "finish": True, "content": inert_markdown(part.text)}
            with suppress(PermanentPlatformError):
                self._socket.call("aibot_respond_msg", {"msgtype": "stream", "stream": stream}, request_id)
                return
        text = f"@{part.tagged} {part.text}" if part.tagged else part.text
        self._push(part, "markdown", {"content": inert_markdown(text)})

    def _push(self, part: OutgoingMessage, kind: str, content: Payload) -> None:
        chat = part.place.chat or part.place.account
        self._socket.call("aibot_send_msg", {"chatid": chat, "msgtype": kind, kind: content})


def open_wecom(assistant: Assistant) -> AbstractContextManager[WeCom]:
    return nullcontext(WeCom(WeComSocket(assistant.settings.of(WeComSettings), assistant.home)))
