"""The knowledge base: documents in the database, with their vectors, and a word index in the data folder."""

import threading
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from tantivy import Query

from mishu.company.people import Person
from mishu.company.sources import Audience, Document, DocumentListing
from mishu.db.database import Database
from mishu.encoders.loader import EncoderLoader
from mishu.immutable import immutable
from mishu.search import index
from mishu.search.documents import BEGINNING, DocumentChange, StoredDocuments, document_id
from mishu.search.lookup import WHOLE_SOURCE, Days, InMemoryIndex, LibraryIndex, PassageIndex, Similarities
from mishu.search.passages import Passage
from mishu.search.reader import SearchEncoders

if TYPE_CHECKING:
    from mishu.search.embedding import VectorSearch

# Others wait while a batch is written and indexed, so it is kept to about a second's work.
_BATCH_DOCUMENTS = 500
_BATCH_SECTIONS = 3000
_SPARE = 5


class StoredLibrary:
    def __init__(self, database: Database, folder: Path, encoders: EncoderLoader | None = None) -> None:
        self._database, self._encoders = database, SearchEncoders(encoders)
        self._documents = StoredDocuments(database)
        self._index = index.TantivyIndex(self._documents, folder)
        self._vectors: VectorSearch | None = None
        self._revision: tuple[DocumentChange, tuple[int, ...]] | None = None
        self._opening = threading.Lock()

    def put(self, documents: Iterable[Document]) -> None:
        for batch in _batches(documents):
            self._documents.put(batch)
            self.catch_up()

    def remove(self, names: Collection[str]) -> list[str]:
        if removed := self._documents.remove(names):
            self.catch_up()
        return removed

    def set_audience(self, name: str, audience: Audience) -> None:
        self._documents.set_audience(name, audience)
        self.catch_up()

    def set_office(self, name: str, office: str | None) -> None:
        self._documents.set_office(name, office)
        self.catch_up()

    def revision(self) -> tuple[int, ...]:
        # Working it out reads every document's row, and it can't change unless the library does.
        latest, known = self._documents.latest_change(), self._revision
        if known is None or known[0] != latest:
            known = self._revision = latest, self._documents.revision()
        return known[1]

    def lines_with(self, words: Collection[str]) -> dict[str, list[str]]:
        return self._documents.lines_with(words)

    def catch_up(self) -> None:
        """Do now the indexing that the next question would wait for."""
        self._index.catch_up(self._documents.latest_change())
        if self._vectors:
            self._vectors.signs.forget_removed()

    def embed_missing(self, threads: int = 1) -> Iterator[tuple[int, int]]:
        """Embed the passages that only word search finds so far. Each step gives how many are done, of how many."""
        if self._documents.latest_change() != BEGINNING and (vectors := self._vector_search()):
            yield from vectors.embed_missing(threads)

    def text_of(self, name: str) -> list[str]:
        return [text for passage in self._documents.first_passages(name, None) for text in passage.texts]

    def listed(self) -> list[DocumentListing]:
        return self._documents.listed()

    def seen_by(self, person: Person) -> LibraryIndex:
        latest = self._documents.latest_change()
        return _ReaderIndex(self._documents, self._index, self._vector_search, self._encoders, latest, person)

    def index_of(self, name: str, passages: Sequence[Passage]) -> PassageIndex:
        """Index the passages of one source, with the vectors of its stored copy. The caller checks who may read it."""

        def cosines(question: str) -> Similarities:
            return vectors.similar_within(question, name) if (vectors := self._vector_search()) else {}

        return InMemoryIndex(passages, self._encoders, cosines)

    def _vector_search(self) -> "VectorSearch | None":
        if self._vectors is None and (encoder := self._encoders.sentences):
            from mishu.search.embedding import VectorSearch

            with self._opening:
                self._vectors = self._vectors or VectorSearch(self._database, self._documents, encoder)
        return self._vectors


def _batches(documents: Iterable[Document]) -> Iterator[list[Document]]:
    batch: list[Document] = []
    sections = 0
    for document in documents:
        batch.append(document)
        sections += len(document.sections)
        if len(batch) == _BATCH_DOCUMENTS or sections >= _BATCH_SECTIONS:
            yield batch
            batch, sections = [], 0
    if batch:
        yield batch


@immutable
class _ReaderIndex:
    documents: StoredDocuments
    passages: index.TantivyIndex
    vectors: Callable[[], "VectorSearch | None"]
    encoders: SearchEncoders
    latest: DocumentChange
    person: Person
    left_out: frozenset[str] = frozenset()
    """The names of documents."""

    def without(self, names: Collection[str]) -> "_ReaderIndex":
        return replace(self, left_out=self.left_out.union(names))

    def similar(self, question: str, also: list[Passage], limit: int) -> Similarities:
        vectors = self.vectors()
        return vectors.similar(question, self.person, self._left_out_ids(), also, limit) if vectors else {}

    def frequencies(self, wanted: Collection[str]) -> tuple[int, Mapping[str, int]]:
        return self.passages.read(self.latest, lambda searcher: index.frequencies(searcher, self.person, list(wanted)))

    def search(self, weights: Mapping[str, float], limit: int) -> list[Passage]:
        query = index.holding(weights)
        ids = self.passages.read(self.latest, lambda searcher: index.unfiltered_ids(searcher, query, limit + _SPARE))
        found = [each for each in self._admitted(self.documents.with_ids(ids)) if each.document not in self.left_out]
        if len(found) >= limit:
            return found[:limit]
        return self._admitted(self.documents.with_ids(self._ids(query, limit)))

    def dated(self, days: Days, weights: Mapping[str, float], limit: int) -> list[Passage]:
        ids = self._ids(index.touching(days), limit, newest=True)
        ids += self._ids(index.holding(weights).and_must_match(index.touching(days)), limit) if weights else []
        return self._admitted(self.documents.with_ids(sorted(set(ids))))

    def document(self, name: str, limit: int = WHOLE_SOURCE) -> list[Passage]:
        return self._admitted(self.documents.first_passages(name, limit))

    def _left_out_ids(self) -> list[str]:
        return list(map(document_id, self.left_out))

    def _ids(self, query: Query, limit: int, newest: bool = False) -> list[int]:
        query = index.outside(query, self._left_out_ids())
        return self.passages.read(
            self.latest, lambda searcher: index.passage_ids(searcher, self.person, query, limit, newest)
        )

    def _admitted(self, passages: list[Passage]) -> list[Passage]:
        """Keep the passages that the person may read by the database, which overrules the index."""
        return [passage for passage in passages if passage.audience.admits(self.person)]
