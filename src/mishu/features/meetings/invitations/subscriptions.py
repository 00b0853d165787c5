"""The link by which a person's calendar app follows their meetings and leave."""

import hashlib
from datetime import datetime, timedelta

from pydantic import BaseModel

from mishu.assistant import Assistant
from mishu.clock import real_time
from mishu.company import audit
from mishu.company.directory import read_person
from mishu.company.people import Person
from mishu.features.meetings.invitations.events import CalendarEvent, EventIdentity, event_status
from mishu.features.meetings.scheduling.availability import Availability
from mishu.identity import credentials
from mishu.identity.tables import credentials as table
from mishu.immutable import immutable
from mishu.notices.wording import WORDS
from mishu.refusals import NotFoundError

BACK, AHEAD = timedelta(days=30), timedelta(days=365)


class Subscription(BaseModel):
    created_at: datetime | None
    """None if the person has no link."""


@immutable
class SubscriptionService:
    assistant: Assistant
    availability: Availability

    def current(self, person: Person) -> Subscription:
        query = credentials.live(real_time(), "calendar").where(table.c.person_id == person.id)
        with self.assistant.database.read() as connection:
            row = connection.execute(query).first()
        return Subscription(created_at=row.created_at if row else None)

    def create(self, person: Person) -> str:
        """Replace the person's link, and return the new one's secret, of which only a digest is kept."""
        now = real_time()
        with self.assistant.database.write() as connection:
            credentials.revoke_all(connection, person.id, "calendar")
            audit.record(connection, person.id, "calendar_link.create", person.id, now)
            return credentials.issue(connection, "calendar", person.id, now, None)[1]

    def revoke(self, person: Person) -> None:
        with self.assistant.database.write() as connection:
            credentials.revoke_all(connection, person.id, "calendar")
            audit.record(connection, person.id, "calendar_link.revoke", person.id, real_time())

    def feed(self, secret: str) -> bytes:
        """Write the calendar of the link's owner. It fails whole if a source is down, or apps would drop events."""
        from mishu.features.meetings.invitations.writing import calendar_text, event_component

        with self.assistant.database.read() as connection:
            link = credentials.find(connection, "calendar", secret, real_time())
            person = read_person(connection, link.person_id) if link else None
        if not (person and person.active):
            raise NotFoundError("no_calendar_link")
        say, now = WORDS[self.assistant.language_of(person)], self.assistant.clock()
        now = now.astimezone(self.assistant.offices.get(person.office).zone)
        events = [
            CalendarEvent(
                EventIdentity(view.uid, view.sequence),
                now,
                view.record.title or say("meeting-untitled"),
                view.record.starts_at,
                view.record.ends_at,
                view.place,
                status=event_status(view.record),
                private=view.record.private,
            )
            for view in self.availability.schedule.meetings_of(person, now - BACK, now + AHEAD)
        ]
        # The type of leave is left out, since the app's maker stores whatever the link gives.
        for away in self.availability.time_away(person, [person], now - BACK, now + AHEAD) or ():
            uid = hashlib.sha256(f"{person.id} {away.start.timestamp()}".encode()).hexdigest()[:32]
            title, status = ("calendar-leave", "CONFIRMED") if away.is_approved else ("calendar-pending", "TENTATIVE")
            events.append(
                CalendarEvent(EventIdentity(f"{uid}@mishu"), now, say(title), away.start, away.end, status=status)
            )
        name = say("calendar-name", name=person.name)
        return calendar_text(map(event_component, events), method="PUBLISH", x_wr_calname=name, x_published_ttl="PT1H")
