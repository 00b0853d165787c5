"""Receives what DingTalk pushes in Stream mode, and stores it before acknowledging it."""

import json

from pydantic import AliasPath, BaseModel, Field

from mishu.channels.dingtalk import FEATURE
from mishu.channels.dingtalk.api import DingTalkApi
from mishu.channels.dingtalk.parser import KINDS
from mishu.channels.messaging.platform import Accept
from mishu.channels.messaging.sockets import PlatformSocket


class _StreamFrame(BaseModel):
    topic: str = Field(validation_alias=AliasPath("headers", "topic"))
    id: str = Field(validation_alias=AliasPath("headers", "messageId"), default="")
    time: int = Field(validation_alias=AliasPath("headers", "time"), default=0)
    data: str = "{}"


class DingTalkSocket(PlatformSocket):
    def __init__(self, api: DingTalkApi, accept: Accept) -> None:
        super().__init__(FEATURE.title)
        self._api = api
        self._accept = accept

    def address(self) -> str:
        return self._api.stream_address()

    def receive(self, data: str | bytes) -> None:
        frame = _StreamFrame.model_validate_json(data)
        if frame.topic == "disconnect":
            self.disconnect()
            return
        if kind := KINDS.get(frame.topic):
            # A press has no id or time but those of its frame.
            body = {"msgId": frame.id, "createAt": frame.time} | json.loads(frame.data)
            self._accept(*kind.model_validate(body).inbox_address, {"topic": frame.topic, "body": body})
        headers = {"messageId": frame.id, "contentType": "application/json"}
        answer = frame.data if frame.topic == "ping" else '{"response": {}}'
        self.send(json.dumps({"code": 200, "message": "OK", "headers": headers, "data": answer}))
