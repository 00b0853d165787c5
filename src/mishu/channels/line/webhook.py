"""Receives LINE's signed batches of events, and stores them before it answers."""

import hmac
import logging
from base64 import b64encode
from collections.abc import Mapping
from http import HTTPStatus
from json import loads

from pydantic import ValidationError

from mishu.channels.line.parser import LineEvent
from mishu.channels.messaging.platform import Accept
from mishu.errors import describe_invalid

logger = logging.getLogger(__name__)

_KINDS = ("message", "messageEdited", "postback", "follow", "unsend")


def receive_events(secret: str, accept: Accept, body: bytes, headers: Mapping[str, str]) -> tuple[int, str]:
    signature = b64encode(hmac.digest(secret.encode(), body, "sha256"))
    if not hmac.compare_digest(headers.get("x-line-signature", "").encode(), signature):
        return HTTPStatus.UNAUTHORIZED, ""
    try:
        payloads = [payload for payload in loads(body)["events"] if payload["type"] in _KINDS]
    except (ValueError, KeyError, TypeError):
        return HTTPStatus.BAD_REQUEST, ""
    events = []
    for payload in payloads:
        try:
            events.append((LineEvent.model_validate(payload), payload))
        except ValidationError as error:
            logger.warning("An event from LINE was passed over: %s", describe_invalid(error))
    # The first event may be answered before the next is stored, so they are stored in order.
    for event, payload in sorted(events, key=lambda pair: pair[0].timestamp):
        if event.mode == "active":
            accept(event.webhook_event_id, event.source.group or event.source.user_id, event.timestamp, payload)
    return HTTPStatus.OK, "{}"
