"""A tantivy index of the passages. It is a cache, which follows the database and holds checksums of terms, no text."""

import logging
import shutil
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import AbstractContextManager
from functools import cache
from pathlib import Path
from typing import TypeVar
from zlib import crc32

from tantivy import Document, FieldType, Index, Occur, Query, Schema, SchemaBuilder, Searcher

from mishu.company.people import Person
from mishu.company.sources import Audience
from mishu.errors import MishuError
from mishu.language.folding import search_key
from mishu.language.stems import IRREGULAR
from mishu.search.documents import BEGINNING, DocumentChange, StoredDocuments, document_id
from mishu.search.lookup import Days
from mishu.search.passages import Passage
from mishu.search.terms import THESAURUS, clause_term, terms

T = TypeVar("T")

# Raise it when the schema or the making of terms changes. A change to the thesaurus is noticed by itself.
_FORMAT = 2
_WRITER_BYTES = 50_000_000
_QUESTION_WAITS_SECONDS = 1.0
_MOST_COUNTED = 10_000
_MOSTLY = 0.8
_EVERYONE = "everyone"
# The one entry that is no passage. It says how far the index has come, and is committed with the rest.
_BOOKMARK = "bookmark"

_log = logging.getLogger(__name__)


def _schema() -> Schema:
    builder = SchemaBuilder()
    builder.add_text_field("terms", tokenizer_name="whitespace", index_option="freq")
    for name in ("document", "readers"):
        builder.add_text_field(name, tokenizer_name="raw", index_option="basic")
    for name in ("id", "day", "last_day"):
        builder.add_integer_field(name, fast=True)
    builder.add_text_field("reached", stored=True, tokenizer_name="raw", index_option="basic")
    return builder.build()


_SCHEMA = _schema()


class TantivyIndex:
    def __init__(self, documents: StoredDocuments, folder: Path) -> None:
        self._documents = documents
        self._folder = folder
        self._open: tuple[DocumentChange, Searcher] | None = None
        self._waited_for: DocumentChange | None = None

    def catch_up(self, latest: DocumentChange) -> Searcher:
        if (current := self._open) and current[0] == latest:
            return current[1]
        try:
            with self._lock():
                return self._follow()
        except BaseException as error:
            return self._rebuild(error)

    def read(self, latest: DocumentChange, look: Callable[[Searcher], T]) -> T:
        searcher = self._while_others_index(latest) or self.catch_up(latest)
        try:
            return look(searcher)
        except BaseException as error:
            return look(self._rebuild(error))

    def _while_others_index(self, latest: DocumentChange) -> Searcher | None:
        """Return the index as it last stood, if someone else is taking long to add to it."""
        if not (current := self._open) or current[0] == latest:
            return None
        try:
            with self._lock(0 if self._waited_for == latest else _QUESTION_WAITS_SECONDS):
                return None
        except OSError as error:
            self._waited_for = latest
            return current[1] if isinstance(error, TimeoutError) else None

    def _lock(self, timeout: float = -1) -> AbstractContextManager[object]:
        """Lock the index against other threads and processes while it is opened or changed."""
        from filelock import FileLock

        return FileLock(self._folder.with_suffix(".lock"), timeout=timeout)

    def _rebuild(self, error: BaseException) -> Searcher:
        # tantivy reports a damaged file as a ValueError or as a Rust panic, whose class cannot be imported.
        if not isinstance(error, ValueError | OSError) and type(error).__name__ != "PanicException":
            raise error
        _log.info("Rebuilding the search index in %s: %s", self._folder, error)
        try:
            with self._lock():
                shutil.rmtree(self._folder, ignore_errors=True)
                return self._follow()
        except (ValueError, OSError) as failure:
            raise MishuError(f"Cannot write the search index in {self._folder}: {failure}") from failure

    def _follow(self) -> Searcher:
        self._folder.mkdir(exist_ok=True)
        index = Index(_SCHEMA, str(self._folder))
        index.config_reader("manual")
        reached, latest = _reached(index.searcher()), self._documents.latest_change()
        if not self._documents.has_seen(reached):
            raise ValueError("it was made from another database")
        if reached != latest:
            with index.writer(_WRITER_BYTES, num_threads=1) as writer:
                for key in [_BOOKMARK, *self._documents.removed_between(reached, latest)]:
                    writer.delete_documents_by_term("document", key)
                for number, passage in self._documents.added_between(reached, latest):
                    writer.add_document(_entry(number, passage))
                writer.add_document(Document(document=_BOOKMARK, reached=f"{_edition()}/{latest.id}/{latest.token}"))
            index.reload()
        searcher = index.searcher()
        self._open = latest, searcher
        return searcher


@cache
def _edition() -> str:
    word_lists = [*sorted(THESAURUS.glob("*.txt")), IRREGULAR]
    return f"{_FORMAT}-{crc32(b''.join(path.read_bytes() for path in word_lists))}"


def _reached(searcher: Searcher) -> DocumentChange:
    hits = searcher.search(_is("document", _BOOKMARK), 1).hits
    if not hits:
        return BEGINNING
    edition, number, token = searcher.doc(hits[0][1])["reached"][0].split("/")
    if edition != _edition():
        raise ValueError("it was made by another release")
    return DocumentChange(int(number), token)


def _checksums(words: Iterable[str]) -> Iterable[str]:
    return map(hex, map(crc32, map(str.encode, words)))


def _readers(audience: Audience) -> list[str]:
    people = [f"person {person}" for person in audience.people]
    departments = [f"department {search_key(department)}" for department in audience.departments]
    return list(_checksums(people + departments)) or [_EVERYONE]


def _entry(number: int, passage: Passage) -> Document:
    entry = Document(document=document_id(passage.document), readers=_readers(passage.audience))
    entry.add_text("terms", " ".join(_checksums([*terms(passage.wording), *map(clause_term, passage.clauses)])))
    entry.add_integer("id", number)
    if passage.day and passage.last_day:
        entry.add_integer("day", passage.day.toordinal())
        entry.add_integer("last_day", passage.last_day.toordinal())
    return entry


def _is(field: str, value: str) -> Query:
    return Query.term_query(_SCHEMA, field, value, "freq" if field == "terms" else "basic")


def _readable_by(person: Person) -> Query:
    own = Audience(frozenset([person.id]), frozenset([person.department] if person.department else []))
    readers = Query.boolean_query([(Occur.Should, _is("readers", reader)) for reader in [_EVERYONE, *_readers(own)]])
    return Query.const_score_query(readers, 0)


def frequencies(searcher: Searcher, person: Person, wanted: list[str]) -> tuple[int, dict[str, int]]:
    """Count terms in what the person may read, so that hidden passages can't make a word seem common."""
    readable = _readable_by(person)
    # Counting a long list is slow, and hidden passages hardly sway it. The one entry more is the bookmark.
    total = searcher.doc_freq("readers", _EVERYONE)
    total = total if total > _MOST_COUNTED else _count(searcher, readable)
    if total > _MOST_COUNTED or total + 1 == searcher.num_docs:
        total, counts = searcher.num_docs, [searcher.doc_freq("terms", checksum) for checksum in _checksums(wanted)]
    else:
        counts = [_count(searcher, readable.and_must_match(_is("terms", checksum))) for checksum in _checksums(wanted)]
    return total, dict(zip(wanted, counts, strict=True))


def _count(searcher: Searcher, query: Query) -> int:
    return int(searcher.search(query, 1, order_by_field="id").count)  # type: ignore[attr-defined]  # not in its stubs


def holding(weights: Mapping[str, float]) -> Query:
    boosted = map(Query.boost_query, (_is("terms", checksum) for checksum in _checksums(weights)), weights.values())
    return Query.boolean_query([(Occur.Should, query) for query in boosted])


def touching(days: Days) -> Query:
    begun = Query.range_query(_SCHEMA, "day", FieldType.Integer, upper_bound=days[1].toordinal())
    return begun.and_must_match(Query.range_query(_SCHEMA, "last_day", FieldType.Integer, days[0].toordinal()))


def outside(query: Query, document_ids: Collection[str]) -> Query:
    if not document_ids:
        return query
    theirs = Query.term_set_query(_SCHEMA, "document", list(document_ids))
    return Query.boolean_query([(Occur.Must, query), (Occur.MustNot, theirs)])


def passage_ids(searcher: Searcher, person: Person, query: Query, limit: int, newest: bool = False) -> list[int]:
    """Search the passages that the person may read. Hidden ones take no place in the ranking."""
    query = query.and_must_match(_readable_by(person))
    return _best_ids(searcher, query, limit, "last_day" if newest else None)


def unfiltered_ids(searcher: Searcher, query: Query, limit: int) -> list[int]:
    """Search all passages, whoever may read them, but only in a large library that is mostly open to everyone.

    There this takes less than half the time, since any filter stops tantivy from skipping the poor matches.
    """
    is_worth_it = searcher.doc_freq("readers", _EVERYONE) > max(_MOST_COUNTED, searcher.num_docs * _MOSTLY)
    return _best_ids(searcher, query, limit) if is_worth_it else []


def _best_ids(searcher: Searcher, query: Query, limit: int, order: str | None = None) -> list[int]:
    hits = searcher.search(query, limit, count=False, order_by_field=order).hits
    return [int(number or 0) for number in searcher.fast_field_values("id", [address for _, address in hits])]
