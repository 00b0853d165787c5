"""Keeps text from being read as Markdown, on a platform that has no plain text and documents no way to escape."""

import re

_WEB_ADDRESS = r"https?://[\w.~:/?#@!$&+,;=%-]+"
# An underscore within a word, or a bracket that opens no link, means nothing to Markdown and is left alone.
_MARKUP = r"[<*`\\]|~(?=~)|(?<![^\W_])_|_(?![^\W_])|(?<=\])[(:]|&(?=#?\w+;)|(?<!\S)[#>]|^[-=](?=[-=]* *$)"
_FULL_WIDTH_OFFSET = 0xFEE0


def inert_markdown(text: str) -> str:
    """Replace each character that could be markup with its full-width form, and keep the line breaks."""

    def inert(found: re.Match[str]) -> str:
        return chr(ord(found[1]) + _FULL_WIDTH_OFFSET) if found[1] else found[0]

    return re.sub(f"(?a:{_WEB_ADDRESS})|({_MARKUP})", inert, text, flags=re.MULTILINE).replace("\n", "  \n")
