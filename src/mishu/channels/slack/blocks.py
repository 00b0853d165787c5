"""Draws a message in Block Kit. Rich text holds words as they are, so none can become markup or a mention."""

import re
from collections.abc import Iterator
from html import escape
from typing import Any

from mishu.channels.messaging.events import OutgoingMessage, PlatformButton
from mishu.dialogue.marking import marked_pieces

_LONGEST_LABEL = 75
_LINK = re.compile(r"(https?://[\w.~:/?#@!$&*+,;=%-]*[\w/=])", re.ASCII)


def render(part: OutgoingMessage) -> dict[str, Any]:
    """Return the Web API arguments that show the message. `text` is for notifications."""
    account = part.place.account
    tag = [{"type": "user", "user_id": account}, {"type": "text", "text": " "}] if part.tagged else []
    section = {"type": "rich_text_section", "elements": [*tag, *_elements(part)]}
    blocks: list[dict[str, Any]] = [{"type": "rich_text", "elements": [section]}]
    if part.buttons:
        blocks.append({"type": "actions", "elements": [_button(n, button) for n, button in enumerate(part.buttons)]})
    return {"text": f"<@{account}> " * bool(tag) + escape(part.text, quote=False), "blocks": blocks}


def _elements(part: OutgoingMessage) -> Iterator[dict[str, Any]]:
    heading = re.search(rf"^{re.escape(part.heading)}$", part.text, re.MULTILINE) if part.heading else None
    yield from _marked(part.text[: heading.start()] if heading else part.text, part.key_words)
    if heading:
        yield _bold(heading[0])
        yield from _marked(part.text[heading.end() :], part.key_words)


def _marked(text: str, key_words: list[str]) -> Iterator[dict[str, Any]]:
    for piece, is_key in marked_pieces(text, key_words):
        yield from [_bold(piece)] if is_key else _linked(piece)


def _bold(text: str) -> dict[str, Any]:
    return {"type": "text", "text": text, "style": {"bold": True}}


def _linked(text: str) -> Iterator[dict[str, Any]]:
    for number, piece in enumerate(_LINK.split(text)):
        if piece:
            yield {"type": "link", "url": piece} if number % 2 else {"type": "text", "text": piece}


def _button(number: int, button: PlatformButton) -> dict[str, Any]:
    text = {"type": "plain_text", "text": button.label_within(_LONGEST_LABEL), "emoji": False}
    return {"type": "button", "text": text, "action_id": f"choice-{number}", "value": button.reference}
