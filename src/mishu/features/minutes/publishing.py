"""Keeps the knowledge base's copy of minutes in step with them and with who may read them."""

from collections.abc import Callable

from mishu.company.sources import Audience, Document, Library
from mishu.features.minutes.passages import meeting_passages
from mishu.features.minutes.storage import AccessStore, MinutesStore
from mishu.features.minutes.stored import OPERATOR, MinutesEntry, page_of, published_name
from mishu.immutable import immutable


@immutable
class MinutesPublisher:
    store: MinutesStore
    access: AccessStore
    library: Library
    notify: Callable[[MinutesEntry], None]
    """Tells readers what is new to them. It is called again after a crash."""

    def publish(self, minutes_id: str) -> None:
        minutes = self.store.load(minutes_id)
        if minutes is None or minutes.entry.owner == OPERATOR.id:
            return
        entry, readers = minutes.entry, self.access.readers(minutes_id)
        # The owner is always included, since an empty audience would mean everyone.
        audience = Audience(readers | {entry.owner})
        name, sections = published_name(entry), tuple(each.section for each in meeting_passages(minutes))
        self.library.put(
            [Document(name, entry.title, sections, audience, "minutes", entry.day, link=page_of(entry.id))]
        )
        self.notify(entry)
        self.access.mark_published(entry, readers)
        # A later change or deletion may have been published first, and this call may just have overwritten it.
        if (latest := self.store.entry(minutes_id, None)) is None:
            self.withdraw(entry)
        elif latest.version != entry.version or self.access.readers(minutes_id) != readers:
            self.publish(minutes_id)

    def withdraw(self, entry: MinutesEntry) -> None:
        if entry.owner != OPERATOR.id:
            self.library.remove([published_name(entry)])

    def catch_up(self) -> None:
        for minutes_id in self.access.unpublished():
            self.publish(minutes_id)
