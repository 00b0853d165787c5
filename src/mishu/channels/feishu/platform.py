"""The adapter for Feishu and Lark."""

import json
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path

from mishu.assistant import Assistant
from mishu.channels.feishu import FEATURE
from mishu.channels.feishu.api import FeishuApi
from mishu.channels.feishu.listening import FeishuSocket
from mishu.channels.feishu.parser import event_in
from mishu.channels.feishu.settings import FeishuSettings
from mishu.channels.messaging.events import Attachment, Incoming, OutgoingMessage, Place
from mishu.channels.messaging.files import download
from mishu.channels.messaging.http_api import cached_names
from mishu.channels.messaging.platform import Accept, Payload, PermanentPlatformError, Platform
from mishu.dialogue.marking import marked_pieces

_MESSAGES = "/open-apis/im/v1/messages"


class Feishu(Platform):
    spec = FEATURE
    # Rich text holds 30 KB, its JSON included.
    longest_message = 3000
    largest_file_mb = 100
    buttons_per_card = 10

    def __init__(self, api: FeishuApi) -> None:
        self._api = api
        self._name_of = cached_names(self._look_up_name)

    def listening(self, accept: Accept) -> AbstractContextManager[None]:
        return FeishuSocket(self._api, accept).listening()

    def read(self, payload: Payload) -> Incoming | None:
        event = event_in(payload)
        return event.read(lambda: self._api.bot["open_id"], self._name_of) if event else None

    def _look_up_name(self, account: str) -> str:
        return str(self._api.call("GET", f"/open-apis/contact/v3/users/{account}")["data"]["user"].get("name", ""))

    def fetch(self, file: Attachment, target: Path, most_bytes: int) -> None:
        download(f"{self._api.root}{_MESSAGES}/{file.reference}", target, most_bytes, self._api.authorization())

    def send(self, part: OutgoingMessage) -> str | None:
        if file := part.download:
            form = {"file_type": "stream", "file_name": file.name}
            kept = self._api.call("POST", "/open-apis/im/v1/files", data=form, files={"file": ("file", file.content)})
            self._post(part, "file", {"file_key": kept["data"]["file_key"]})
        elif part.only_buttons:
            self._post(part, "interactive", _card(part))
        else:
            return self._post(part, "post", _rich_text(part))
        return None

    def edit(self, place: Place, message_id: str, text: str) -> None:
        content = _rich_text(OutgoingMessage(place=place, text=text))
        self._api.call("PUT", f"{_MESSAGES}/{message_id}", json=_message("post", content))

    def _post(self, part: OutgoingMessage, kind: str, content: Payload) -> str:
        place, message = part.place, _message(kind, content) | {"uuid": str(part.key)}
        if place.answering and (place.thread or part.tagged):
            # A message that has been recalled takes no reply.
            with suppress(PermanentPlatformError):
                sent = self._api.call("POST", f"{_MESSAGES}/{place.answering}/reply", json=message)
                return str(sent["data"]["message_id"])
        message["receive_id"] = place.chat or place.account
        kind_of_id = {"receive_id_type": "chat_id" if place.chat else "open_id"}
        return str(self._api.call("POST", _MESSAGES, params=kind_of_id, json=message)["data"]["message_id"])


@contextmanager
def open_feishu(assistant: Assistant) -> Iterator[Feishu]:
    with closing(FeishuApi(assistant.settings.of(FeishuSettings))) as api:
        yield Feishu(api)


def _message(kind: str, content: Payload) -> Payload:
    return {"msg_type": kind, "content": json.dumps(content, ensure_ascii=False)}


def _rich_text(part: OutgoingMessage) -> Payload:
    """Draw the text as rich text, which holds words as they are. In a plain message, `<at>` would tag someone."""
    tag = [{"tag": "at", "user_id": part.place.account}, {"tag": "text", "text": " "}] if part.tagged else []
    pieces = marked_pieces(part.text, part.key_words)
    if part.heading and part.text.partition("\n")[0] == part.heading:
        pieces = iter([(part.heading, True), *marked_pieces(part.text[len(part.heading) :], part.key_words)])
    words = [{"tag": "text", "text": text, "style": ["bold"] * is_bold} for text, is_bold in pieces if text]
    return {"zh_cn": {"content": [[*tag, *words]]}}


def _card(part: OutgoingMessage) -> Payload:
    where = {"is_group": part.place.is_group, "thread": part.place.thread or ""}
    buttons = [
        {
            "tag": "button",
            "text": {"tag": "plain_text", "content": button.label_within(100)},
            "type": "default",
            "value": {"reference": button.reference, **where},
        }
        for button in part.buttons
    ]
    config = {"enable_forward": False, "summary": {"content": part.heading}}
    return {"schema": "2.0", "config": config, "body": {"elements": buttons}}
