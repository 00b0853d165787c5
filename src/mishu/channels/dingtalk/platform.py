"""The DingTalk adapter."""

import json
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path

from mishu.assistant import Assistant
from mishu.channels.dingtalk import FEATURE
from mishu.channels.dingtalk.api import DingTalkApi
from mishu.channels.dingtalk.listening import DingTalkSocket
from mishu.channels.dingtalk.parser import KINDS, button_id
from mishu.channels.dingtalk.settings import DingTalkSettings
from mishu.channels.messaging.events import Attachment, Incoming, OutgoingMessage, Place
from mishu.channels.messaging.files import download
from mishu.channels.messaging.markdown import inert_markdown
from mishu.channels.messaging.platform import Accept, Payload, PermanentPlatformError, Platform

# DingTalk's own SDK uses this public template, so nobody has to build one in the console.
_BUTTON_CARD = "1366a1eb-bc54-4859-ac88-517c56a9acb1.schema"


class DingTalk(Platform):
    spec = FEATURE
    longest_message = 3000
    buttons_per_card = 5

    def __init__(self, api: DingTalkApi) -> None:
        self._api = api

    def listening(self, accept: Accept) -> AbstractContextManager[None]:
        return DingTalkSocket(self._api, accept).listening()

    def read(self, payload: Payload) -> Incoming | None:
        return KINDS[payload["topic"]].model_validate(payload["body"]).read()

    def fetch(self, file: Attachment, target: Path, most_bytes: int) -> None:
        url = self._api.as_robot("messageFiles/download", downloadCode=file.reference)["downloadUrl"]
        download(url, target, most_bytes)

    def send(self, part: OutgoingMessage) -> None:
        if file := part.download:
            kind = Path(file.name).suffix.lstrip(".")
            self._push(part.place, "sampleFile", mediaId=self._api.upload(file), fileName=file.name, fileType=kind)
        elif part.only_buttons:
            self._send_card(part)
        else:
            self._send_text(part)

    def _send_text(self, part: OutgoingMessage) -> None:
        """Answer at the message's own address, which can tag the asker and reaches an outsider, until it expires."""
        if session := part.place.reply_token:
            tagged = {"atUserIds": [part.place.account] if part.tagged else []}
            with suppress(PermanentPlatformError):
                self._api.request(
                    "POST", session, json={"msgtype": "text", "text": {"content": part.text}, "at": tagged}
                )
                return
        self._push(part.place, "sampleText", content=f"@{part.tagged} {part.text}" if part.tagged else part.text)

    def _push(self, place: Place, template: str, **values: str) -> None:
        message = {"msgKey": template, "msgParam": json.dumps(values, ensure_ascii=False)}
        if place.is_group:
            self._api.as_robot("groupMessages/send", openConversationId=place.chat, **message)
            return
        sent = self._api.as_robot("oToMessages/batchSend", userIds=[place.account], **message)
        if sent.get("invalidStaffIdList") or sent.get("filteredStaffIdList"):
            raise PermanentPlatformError("The person is not among those who may use the app")

    def _send_card(self, part: OutgoingMessage) -> None:
        place = part.place
        buttons = [
            {"text": one.label, "color": "blue", "id": button_id(one.reference, place), "request": True}
            for one in part.buttons
        ]
        values = {"markdown": inert_markdown(part.heading), "sys_full_json_obj": json.dumps({"msgButtons": buttons})}
        space, model = ("IM_GROUP", "imGroup") if place.is_group else ("IM_ROBOT", "imRobot")
        card = {
            "cardTemplateId": _BUTTON_CARD,
            "outTrackId": part.key.hex,
            "callbackType": "STREAM",
            "cardData": {"cardParamMap": values},
            "userIdType": 1,
            "openSpaceId": f"dtv1.card//{space}.{place.chat or place.account}",
            f"{model}OpenSpaceModel": {"supportForward": False},
            f"{model}OpenDeliverModel": {"robotCode": self._api.client_id}
            | ({} if place.chat else {"spaceType": space}),
        }
        sent = self._api.call("POST", "/v1.0/card/instances/createAndDeliver", json=card)
        for result in (sent.get("result") or {}).get("deliverResults") or []:
            if not result.get("success"):
                raise PermanentPlatformError(f"The card was not delivered: {result.get('errorMsg')}")


@contextmanager
def open_dingtalk(assistant: Assistant) -> Iterator[DingTalk]:
    with closing(DingTalkApi(assistant.settings.of(DingTalkSettings))) as api:
        yield DingTalk(api)
