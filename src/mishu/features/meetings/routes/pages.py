"""My week, the rooms' day, one meeting, and the link for a calendar app."""

from datetime import date, timedelta
from functools import partial
from typing import Annotated, Any

from fastapi import Path, Query, Request, Response
from pydantic import BaseModel

from mishu.assistant import Assistant, component
from mishu.company.roles import Actor
from mishu.features.meetings.components import availability, booking_service, minutes_pages
from mishu.features.meetings.invitations.subscriptions import Subscription, SubscriptionService
from mishu.features.meetings.paths import WEEK_PAGE
from mishu.features.meetings.routes.forms import (
    BookingForm,
    BookingForms,
    CancellationForm,
    ChangedMeeting,
    ConfirmedBooking,
    ConfirmedCancellation,
    MeetingPreview,
    Moment,
)
from mishu.features.meetings.routes.views import MeetingViews, MeetingWeek, RoomsDay, ShownMeeting, refusing_outage
from mishu.language.catalogue import Wording
from mishu.refusals import ForbiddenError
from mishu.schemas import Day, Filter, Id
from mishu.web.access import ANYONE, Employee
from mishu.web.backend import TheBackend, provide
from mishu.web.language import page_locale, page_wording
from mishu.web.section import NavLink, WebSection

section = WebSection("meetings", NavLink("meetings", WEEK_PAGE, "meeting", rank=5))


class DayQuery(Filter):
    day: Day | None = None


class StartQuery(Filter):
    at: Moment | None = None
    """The meeting's start, which is needed to find it in a booking system."""


class CalendarLink(BaseModel):
    url: str
    """It is shown only this once."""


@component
def _forms(assistant: Assistant) -> BookingForms:
    views = MeetingViews(availability(assistant), partial(minutes_pages, assistant), assistant.clock)
    return BookingForms(booking_service(assistant), views, availability(assistant), assistant.directory)


TheForms = Annotated[BookingForms, provide(_forms)]
TheLinks = Annotated[SubscriptionService, provide(lambda each: SubscriptionService(each, availability(each)))]
OnDay = Annotated[DayQuery, Query()]
MeetingId = Annotated[Id, Path()]
Around = Annotated[StartQuery, Query()]


def _wording(request: Request) -> Wording:
    return page_wording(section.name, page_locale(request))


@section.api.get("/meetings")
def own_week(request: Request, actor: Employee, forms: TheForms, query: OnDay) -> MeetingWeek:
    return forms.views.week(actor.person, query.day, page_locale(request))


@section.api.get("/meetings/{meeting_id:path}")
def get_meeting(actor: Employee, forms: TheForms, meeting_id: MeetingId, query: Around) -> ShownMeeting:
    return forms.views.shown(actor.person, forms.views.find(actor.person, meeting_id, query.at))


@section.api.get("/rooms")
def rooms_day(actor: Employee, forms: TheForms, query: OnDay) -> RoomsDay:
    return forms.views.rooms(actor.person, query.day)


@section.api.post("/bookings/preview")
def preview_booking(request: Request, actor: Employee, forms: TheForms, form: BookingForm) -> MeetingPreview:
    return forms.preview(actor.person, form, _wording(request))


@section.api.post("/bookings")
def confirm_booking(actor: Employee, forms: TheForms, form: ConfirmedBooking) -> ChangedMeeting:
    return forms.confirm(actor.person, form)


@section.api.post("/cancellations/preview")
def preview_cancellation(request: Request, actor: Employee, forms: TheForms, form: CancellationForm) -> MeetingPreview:
    return forms.preview_cancellation(actor.person, form, _wording(request))


@section.api.post("/cancellations")
def confirm_cancellation(actor: Employee, forms: TheForms, form: ConfirmedCancellation) -> ChangedMeeting:
    return forms.cancel(actor.person, form)


@section.api.get("/calendar-link")
def calendar_link(actor: Employee, links: TheLinks) -> Subscription:
    return links.current(actor.person)


@section.api.post("/calendar-link", status_code=201)
def create_calendar_link(request: Request, actor: Employee, backend: TheBackend, links: TheLinks) -> CalendarLink:
    site = backend.public_url or str(request.base_url).rstrip("/")
    return CalendarLink(url=f"{site}/calendar/{links.create(actor.person)}.ics")


@section.api.delete("/calendar-link", status_code=204)
def revoke_calendar_link(actor: Employee, links: TheLinks) -> None:
    links.revoke(actor.person)


@section.pages.get("/calendar/{secret}.ics", dependencies=ANYONE)
def calendar_feed(links: TheLinks, secret: str) -> Response:
    with refusing_outage():
        return Response(links.feed(secret), media_type="text/calendar; charset=utf-8")


@section.pages.get(WEEK_PAGE)
def week_page(request: Request, actor: Employee, forms: TheForms, links: TheLinks, query: OnDay) -> Response:
    week = own_week(request, actor, forms, query)
    booking = _booking_context(forms, actor, week.days[0].day)
    return section.render(request, "meetings/week.html", week=week, link=links.current(actor.person), **booking)


@section.pages.get(f"{WEEK_PAGE}/rooms")
def rooms_page(request: Request, actor: Employee, forms: TheForms, query: OnDay) -> Response:
    plan = rooms_day(actor, forms, query)
    return section.render(request, "meetings/rooms.html", plan=plan, **_booking_context(forms, actor, plan.day))


@section.pages.get(WEEK_PAGE + "/{meeting_id:path}")
def meeting_details_page(
    request: Request, actor: Employee, forms: TheForms, meeting_id: MeetingId, query: Around
) -> Response:
    view = forms.views.find(actor.person, meeting_id, query.at)
    obstacles = [forms.obstacle(actor.person, action, view.record) for action in ("move", "cancel")]
    is_live = not view.record.cancelled and view.record.ends_at > forms.views.now(actor.person)
    return section.render(
        request,
        "meetings/meeting.html",
        meeting=forms.views.shown(actor.person, view),
        rooms=forms.availability.schedule.rooms(),
        may_move=not obstacles[0],
        may_cancel=not obstacles[1],
        obstacle=next((each for each in obstacles if is_live and isinstance(each, ForbiddenError)), None),
    )


def _booking_context(forms: BookingForms, actor: Actor, first_day: date) -> dict[str, Any]:
    """Return what the form for a new booking needs. It suggests the next full hour, or a later day's morning."""
    soon = forms.views.now(actor.person).replace(minute=0, second=0, microsecond=0) + timedelta(hours=1)
    start = soon if first_day <= soon.date() else soon.replace(first_day.year, first_day.month, first_day.day, 10)
    rooms, obstacle = forms.availability.schedule.rooms(), forms.obstacle(actor.person, "book", None)
    bookable = [room for room in rooms if not forms.obstacle(actor.person, "book", None, room.id)]
    return {
        "suggested": (start, start + timedelta(hours=1)),
        "rooms": bookable,
        "obstacle": obstacle,
        "days": timedelta,
    }
