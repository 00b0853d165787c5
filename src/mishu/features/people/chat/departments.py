"""Finds the departments that a message names, in full, in short or in another language."""

import re
from collections.abc import Iterator, Sequence

from mishu.language.folding import fold
from mishu.language.scan import Mention, Scan

_SHORT_NAME = 2
_FUNCTIONS = (
    "hr", "finance", "engineering", "marketing", "sales", "support", "design", "it", "legal", "purchasing", "admin",
    "executive", "shanghai", "beijing", "shenzhen", "taipei",
)  # fmt: skip


def take_departments(scan: Scan, departments: Sequence[str]) -> list[Mention[tuple[str, ...]]]:
    """Mark each name of a department, and return the departments that it fits. A full name outranks a short one."""
    found: list[Mention[tuple[str, ...]]] = []
    for names in _names(scan, departments):
        for pattern in sorted(names, key=len, reverse=True):
            for match in re.finditer(rf"(?<![a-z](?=[a-z]))(?:{pattern})(?<![a-z](?=[a-z]))", scan.text):
                end = (scan.after(match.end(), "unit") or match).end()
                scan.mark(match.start(), end)
                found.append(Mention(match.start(), end, tuple(names[pattern])))
    return sorted(found, key=lambda mention: mention.start)


def _names(scan: Scan, departments: Sequence[str]) -> Iterator[dict[str, list[str]]]:
    """Yield the departments by a pattern for their names: the full ones, then the stems, then the looser ones."""
    full: dict[str, list[str]] = {}
    stems: dict[str, list[str]] = {}
    loose: dict[str, list[str]] = {}
    functions = [pattern for each in _FUNCTIONS if (pattern := scan.phrases.pattern(f"is_{each}")).search(scan.text)]
    for department in departments:
        name = fold(department)
        stem = scan.phrases.pattern("unit", r"\Z").sub("", name).strip()
        parts = {stem[:_SHORT_NAME], stem[-_SHORT_NAME:]} if not stem.isascii() else set()
        for names, words in (full, {name}), (stems, {stem}), (loose, parts):
            for word in words:
                # "it" is a department only in capitals.
                if len(word) >= _SHORT_NAME and word in scan.text and (word != "it" or "IT" in scan.typed):
                    names.setdefault(re.escape(word), []).append(department)
        for function in functions:
            if function.search(f"{name} department"):
                loose.setdefault(function.pattern, []).append(department)
    yield from (full, stems, loose)
