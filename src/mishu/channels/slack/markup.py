"""Turns Slack's markup into the text that people saw."""

import re
from collections.abc import Mapping

from emoji import emojize

_REFERENCE = re.compile(r"<([^<>|]+)(?:\|([^<>]*))?>")
_EMOJI = re.compile(r":([a-z0-9_+-]+):(?::skin-tone-([2-6]):)?")
_SKIN_TONES = dict(zip("23456", "🏻🏼🏽🏾🏿", strict=True))
_ESCAPES = {"&lt;": "<", "&gt;": ">", "&amp;": "&"}


def plain_text(markup: str, names: Mapping[str, str]) -> str:
    """Return the markup as plain text. `names` maps the ids of people and channels to their names."""

    def shown(reference: re.Match[str]) -> str:
        target, label = reference[1], reference[2]
        if target[0] in "@#":
            return target[0] + (names.get(target[1:]) or label or target[1:])
        if target[0] == "!":
            return label or "@" + target[1:]
        if target.startswith("tel:"):
            # Slack takes a run of digits, such as 0900-1200, for a telephone number.
            return label or target.removeprefix("tel:")
        address = target.removeprefix("mailto:")
        return f"{label} ({address})" if label and label not in address else address

    # Emoji are read only outside references, since an address may hold colons.
    pieces = re.split(r"(<[^<>]*>)", markup)
    text = "".join(
        _REFERENCE.sub(shown, piece) if number % 2 else _EMOJI.sub(_emoji, piece) for number, piece in enumerate(pieces)
    )
    return re.sub("|".join(_ESCAPES), lambda escape: _ESCAPES[escape[0]], text).strip()


def _emoji(code: re.Match[str]) -> str:
    """Return the emoji of that name. A workspace's own emoji has no character, and keeps its name."""
    for name in f":{code[1]}:", f":{code[1].replace('-', '_')}:":
        if (character := emojize(name, language="alias")) != name:
            return character[0] + _SKIN_TONES.get(code[2], "") + character[1:]
    return code[0]
