"""Decodes a text file whose encoding is not stated."""

from typing import NamedTuple

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp950", "gb18030"]


class Decoded(NamedTuple):
    text: str
    encoding: str


def decode_text(content: bytes, is_prose: bool = False) -> Decoded | None:
    """Decode the bytes, or return None if they are not text.

    Western encodings are tried only for prose, since a table has too little language to tell them from noise.
    """
    from charset_normalizer import from_bytes

    # A table of codes and rare names looks like noise to any lower threshold.
    encodings, threshold = ([*_ENCODINGS, "cp1252"], 0.5) if is_prose else (_ENCODINGS, 1.0)
    match = from_bytes(content, cp_isolation=encodings, threshold=threshold).best()
    return None if match is None else Decoded(str(match), match.encoding)


def is_binary(text: str) -> bool:
    """Tell whether decoded text is really a binary file. A stray NUL, or padding at the end, does not make it one."""
    return "\0\0" in text.rstrip("\0")
