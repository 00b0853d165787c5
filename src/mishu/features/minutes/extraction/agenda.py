"""The numbered items of a formal meeting, as they are called: 報告案二, "item three"."""

from collections.abc import Iterator, Sequence

from mishu.features.minutes.extraction.clauses import Clause, rest_of_sentence

_LONGEST_NAME_BYTES = 90
_REACH = 3  # The name is at most this many clauses after the number.


def agenda_items(clauses: Sequence[Clause]) -> Iterator[str]:
    for call in clauses:
        if number := call.has("calls_item"):
            rest = [call.only(range(number.end(), len(call.text))), *rest_of_sentence(call, clauses, _REACH)]
            yield from list(filter(None, map(_name_in, rest)))[:1]


def _name_in(clause: Clause) -> str | None:
    words = clause.trim(clause.whole, "before_item_name", "after_item_name")
    name = clause.only(range(*words))
    is_name = name.terms and len(name.typed.encode()) <= _LONGEST_NAME_BYTES and not name.has("not_an_item_name")
    return clause.words(words) if is_name else None
