"""Draws answers with their sources."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from mishu.company.sources import file_stem
from mishu.dialogue.cards import Card, Source
from mishu.dialogue.skill import Response
from mishu.language.catalogue import Catalogue, Wording
from mishu.language.lengths import clipped
from mishu.search.finding import Finding
from mishu.search.passages import Passage
from mishu.search.quoting import distinct, quote
from mishu.search.statements import readable

WORDS = Catalogue(Path(__file__).parent / "locales")

# In Chinese characters.
SHORT_ANSWER = 200
LONG_ANSWER = 700
_LEAST_ROOM = 40
_RELATED_ROOM = 90


class Cited(NamedTuple):
    passage: Passage
    quote: str


def label(say: Wording, passage: Passage) -> str:
    names = dict.fromkeys([passage.title or passage.document, *passage.headings[-1:]])
    parts = [" › ".join(map(clipped, names))]
    if passage.page:
        parts.append(say("page", page=str(passage.page)))
    if passage.day and passage.day.isoformat() not in parts[0]:
        parts.append(say.day(passage.day))
    return " · ".join(parts)


def answer(say: Wording, body: str, cited: Sequence[Cited], is_quoted: bool = False) -> Response:
    sources = [
        Source(label=label(say, passage), quote=words, url=passage.url, document=passage.document, is_in_body=is_quoted)
        for passage, words in cited
    ]
    citations = [_citation(passage, words) for passage, words in cited]
    is_restricted = any(not passage.audience.is_everyone for passage, _ in cited)
    return Response("answer", Card(body=body, sources=sources), {"citations": citations}, sensitive=is_restricted)


def _citation(passage: Passage, words: str) -> dict[str, str]:
    """Build a citation. `document` is the file's name; where two files share it, `source` says which."""
    document = file_stem(passage.origin) if passage.origin else passage.document
    return {"document": document, "quote": words} | (
        {"source": passage.document} if document != passage.document else {}
    )


def quoted(say: Wording, findings: Sequence[Finding], length: int = SHORT_ANSWER) -> Response:
    """Answer in the sources' own words, which share the length with the lines that name the sources."""
    source_lines = answer(say, "", [Cited(finding.passage, "") for finding in findings]).card.as_text(say.colon)
    room = max((length - len(source_lines)) / len(findings) - 1, _LEAST_ROOM)
    return _quoting(say, findings, room, at_length=length == LONG_ANSWER)


def unsure(say: Wording, related: Sequence[Finding]) -> Response:
    """Say that no answer was found, and show the passages that come near, if any do."""
    if not related:
        return unknown(say)
    shown = _quoting(say, distinct(related), _RELATED_ROOM)
    card = shown.card.model_copy(update={"title": say("related")})
    return Response("unknown", card, {"related": shown.data["citations"]}, sensitive=shown.sensitive)


def _quoting(say: Wording, findings: Sequence[Finding], room: float, at_length: bool = False) -> Response:
    quotes = [(finding.passage, quote(finding, room, at_length)) for finding in findings]
    bullet = "• " if len(quotes) > 1 else ""
    body = "\n".join(bullet + readable(passage, f"{lead}\n{words}".lstrip()) for passage, (words, lead) in quotes)
    return answer(say, body, [Cited(passage, each.words) for passage, each in quotes], is_quoted=True)


def unknown(say: Wording, key: str = "unknown") -> Response:
    return Response("unknown", Card(title=say(key)))


def about_what(say: Wording) -> Response:
    return Response("ask", Card(title=say("about-what")), {"missing": ["topic"]})


def which_source(say: Wording, rivals: Sequence[Finding]) -> Response:
    is_restricted = any(not rival.passage.audience.is_everyone for rival in rivals)
    choices = [rival.passage.title for rival in rivals]
    return Response("ask", Card(title=say("which-source")), {"missing": ["topic"]}, choices, is_restricted)
