"""Keeps raised digits raised in plain text."""

_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


def superscript(text: str) -> str:
    """Return the text with its digits raised, so that 3200 with the footnote mark 1 does not read as 32001."""
    return text.translate(_RAISED)
