"""The vectors of statements. They are stored beside their passages, and scanned in memory by their signs."""

import threading
from collections.abc import Callable, Collection, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
import sqlalchemy as sa

from mishu.company.sources import Audience
from mishu.db.database import Database, batches, insert_all
from mishu.search.documents import BEGINNING, DocumentChange, StoredDocuments, audience_of, next_change
from mishu.search.passages import Passage
from mishu.search.reader import labelled
from mishu.search.statements import labels, statement_texts
from mishu.search.tables import documents, passage_vectors, passages

if TYPE_CHECKING:
    from mishu.encoders.encoder import TextEncoder, Vectors

T = TypeVar("T")

# Raise it when the statements of a passage, or their texts, change.
FORMAT = 2
# A unit vector's numbers hardly pass 0.3, so this fits each in a byte.
_SCALE = 400
_ROWS_AT_ONCE = 5000
_STATEMENTS_PER_PASSAGE = 4


class StoredVectors:
    """One encoder's vectors. Deleting a passage deletes them in the same transaction."""

    def __init__(self, database: Database, encoder: "TextEncoder") -> None:
        self._database, self.encoder = database, encoder
        self.version = f"{FORMAT}/{encoder.version}"
        self._is_current = passage_vectors.c.version == self.version

    def missing(self, limit: int | None = None, document: str | None = None) -> list[int]:
        """The ids of the passages that have no vectors yet, the newest first."""
        has_them = sa.exists().where(passage_vectors.c.passage_id == passages.c.id, self._is_current)
        query = sa.select(passages.c.id).where(~has_them).order_by(passages.c.id.desc()).limit(limit)
        with self._database.read() as connection:
            return list(connection.scalars(query.where(passages.c.document_id == document) if document else query))

    def add(self, batch: Sequence[Passage]) -> None:
        texts = [[labelled(labels(each), text) for text in statement_texts(each)] for each in batch]
        vectors = self.encoder.embed([text for its in texts for text in its])
        parts = np.split(vectors, np.cumsum(list(map(len, texts)))[:-1])
        rows = {
            passage.position: {
                "passage_id": passage.position,
                "version": self.version,
                "signs": np.packbits(part > 0).tobytes(),
                "vectors": (part * _SCALE).round().clip(-127, 127).astype(np.int8).tobytes(),
            }
            for passage, part in zip(batch, parts, strict=False)
        }
        with self._database.write() as connection:
            # With the library's lock, ids commit in order, and no passage is erased between the check and the write.
            next_change(connection)
            left = connection.scalars(sa.select(passages.c.id).where(passages.c.id.in_(rows))).all()
            connection.execute(passage_vectors.delete().where(passage_vectors.c.passage_id.in_(left)))
            insert_all(connection, passage_vectors, [rows[key] for key in left])

    def similarities(self, question: "Vectors", ids: Collection[int]) -> dict[int, list[float]]:
        """For each of these passages that has vectors, the cosine of each statement with the question."""
        query = sa.select(passage_vectors.c.passage_id, passage_vectors.c.vectors).where(self._is_current)
        with self._database.read() as connection:
            rows = [
                row
                for batch in batches(list(ids))
                for row in connection.execute(query.where(passage_vectors.c.passage_id.in_(batch)))
            ]
        scaled = question / _SCALE
        return {
            key: (np.frombuffer(data, np.int8).reshape(-1, len(scaled)) * scaled).sum(1).tolist() for key, data in rows
        }

    def signs(self, *conditions: sa.ColumnElement[bool]) -> Sequence[Any]:
        columns = (*passage_vectors.c["id", "passage_id", "signs"], passages.c.document_id)
        query = sa.select(*columns, *documents.c["people", "departments"]).select_from(passage_vectors)
        query = query.join(passages).join(documents).where(self._is_current, *conditions)
        with self._database.read() as connection:
            return connection.execute(query.order_by(passage_vectors.c.id).limit(_ROWS_AT_ONCE)).all()


class SignIndex:
    """Finds near statements by the signs of their vectors, which take 48 bytes each. It follows the database."""

    def __init__(self, stored: StoredVectors, library: StoredDocuments) -> None:
        self._stored, self._library = stored, library
        self._lock = threading.Lock()
        self._words = stored.encoder.width // 64
        self._clear()

    def nearest(
        self, question: "Vectors", admits: Callable[[Audience], bool], left_out: Collection[str], limit: int
    ) -> list[int]:
        """The ids of about `limit` near passages. Other audiences and `left_out` documents take no place."""
        asked = np.packbits(question > 0).view(np.uint64)
        with self._lock:
            self._follow()
            is_admitted = np.array([admits(audience) for audience in self._audiences], bool)
            is_wanted = np.ones(len(self._documents), bool)
            is_wanted[[self._documents[key] for key in left_out if key in self._documents]] = False
            rows = np.flatnonzero(is_admitted[self._rows["audience"]] & is_wanted[self._rows["document"]])
            distances = np.bitwise_count(self._rows["signs"] ^ asked).sum(1, np.uint16)[rows]
            nearest = rows[np.argsort(distances, kind="stable")[: limit * _STATEMENTS_PER_PASSAGE]]
            return list(dict.fromkeys(self._rows["passage"][nearest].tolist()))[:limit]

    def forget_removed(self) -> None:
        with self._lock:
            self._drop(self._library.latest_change())

    def _clear(self) -> None:
        fields = [
            ("signs", np.uint64, self._words),
            ("passage", np.int64),
            ("document", np.int32),
            ("audience", np.int32),
        ]
        self._rows = np.empty(0, fields)
        self._documents: dict[str, int] = {}
        self._audiences: dict[Audience, int] = {}
        self._reached, self._last_id = BEGINNING, 0

    def _follow(self) -> None:
        self._drop(self._library.latest_change())
        self._last_id = self._load(self._last_id)

    def _drop(self, latest: DocumentChange) -> None:
        if latest == self._reached:
            return
        if not self._library.has_seen(self._reached):
            self._clear()
        removed = self._library.removed_between(self._reached, latest) if self._documents else set()
        if held := [key for key in removed if key in self._documents]:
            self._rows = self._rows[~np.isin(self._rows["document"], [self._documents[key] for key in held])]
            # A document whose readers changed is logged as removed, but keeps its vectors.
            for batch in batches(held):
                self._load(0, passages.c.document_id.in_(batch), passage_vectors.c.id <= self._last_id)
        self._reached = latest

    def _load(self, after: int, *conditions: sa.ColumnElement[bool]) -> int:
        """Add the stored vectors after an id, and return the last id."""
        parts = [self._rows]
        while rows := self._stored.signs(passage_vectors.c.id > after, *conditions):
            signs = np.frombuffer(b"".join(row.signs for row in rows), np.uint64).reshape(-1, self._words)
            counts = [len(row.signs) // (self._words * 8) for row in rows]
            part = np.empty(len(signs), self._rows.dtype)
            part["signs"], part["passage"] = signs, np.repeat([row.passage_id for row in rows], counts)
            part["document"] = np.repeat([_number(self._documents, row.document_id) for row in rows], counts)
            part["audience"] = np.repeat([_number(self._audiences, audience_of(row)) for row in rows], counts)
            parts.append(part)
            after = rows[-1].id
        self._rows = np.concatenate(parts) if len(parts) > 1 else self._rows
        return after


def _number(numbers: dict[T, int], key: T) -> int:
    return numbers.setdefault(key, len(numbers))
