"""The notices of a reminder and of the morning message. Their kinds and field names are stored, so they must stay."""

from dataclasses import dataclass
from datetime import date, datetime

from mishu.company.commitments import AgendaEntry
from mishu.company.notices import Notice
from mishu.features.reminders.my_day.cards import WORDS, entry_item
from mishu.language.catalogue import Wording


@dataclass(frozen=True, slots=True)
class ReminderNotice(Notice):
    kinds = ("reminder", "alarm")

    at: datetime | None = None
    """The time that it was set for, in the person's zone, since it comes later if no server was running."""

    def lines(self, say: Wording) -> list[str]:
        return [say.moment(self.at)] if self.at else []


@dataclass(frozen=True, slots=True)
class MorningNotice(Notice):
    kinds = ("morning",)

    day: date | None = None
    entries: tuple[AgendaEntry, ...] = ()
    more: int = 0

    def lines(self, say: Wording) -> list[str]:
        words = WORDS[say.locale]
        items = [entry_item(words, entry, self.day) for entry in self.entries]
        lines = [f"{item.tags[0]}{say.colon}{' · '.join([item.title, *item.details])}" for item in items]
        return [*lines, words("more", count=self.more)] if self.more else lines or [words("nothing")]
