"""How a claim says which words of the message it used."""

import re
from collections.abc import Sequence

from mishu.immutable import immutable
from mishu.language.phrases import PAD, mark_of
from mishu.language.scan import Scan, Stretch

_MARKED = re.compile(f"[\ue001-\ue0ff]{PAD}*")


@immutable
class WordUsage:
    """Stretches of `Utterance.typed`. The engine tells the person of whatever matters outside them."""

    used: Sequence[Stretch]
    """Words that had an effect, or that carry nothing."""
    story: Sequence[Stretch] = ()
    """Words that give a reason or the background."""
    unused: Sequence[Stretch] = ()
    """Words that matter and could not be applied."""
    guessed: Sequence[Stretch] = ()
    """Used words that no rule explains, such as those that were taken for a topic."""


def marked_stretches(scan: Scan) -> list[Stretch]:
    """List what is marked in the scan, except the times and people that nothing has taken."""
    standing = [mark_of(name) for name in ("TIME", "LENGTH", "PERSON")]
    return [Stretch(*match.span()) for match in _MARKED.finditer(scan.text) if match[0][0] not in standing]


@immutable
class SecondRequest:
    words: str
    """The second request, as it was typed."""
    choice: str | None
    """The message that would make the request, or None if Mishu can't do it."""
