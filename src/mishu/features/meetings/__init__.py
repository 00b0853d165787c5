"""Meetings: finding and booking them, and keeping them in step with tables, calendars and a booking system."""

from datetime import timedelta

from mishu.feature import Feature

FEATURE = Feature(
    __name__,
    settings="settings:MeetingSettings",
    skills=["components:meeting_skill", "components:booking_skill"],
    tools={"meetings": "tools:meetings"},
    pages=["routes.pages:section"],
    commands={"sync": "cli:sync"},
    importers={"rooms": "importers.rooms:IMPORTER", "meetings": "importers.meetings:IMPORTER"},
    jobs={"jobs:sync_calendars": timedelta(minutes=1)},
    checks={"booking system": "doctor:booking", "calendars": "doctor:calendars"},
    notices=["invitations.notices:MeetingNotice"],
    hooks={
        "agenda": "agenda:agenda_entries",
        "booking_changed": "invitations.notices:notify_attendees",
        "commitments": "components:commitments",
        "status_counts": "status:status_counts",
        "status_parts": "components:status_parts",
        "known_names": "components:known_names",
        "seed_demo": "demo:seed",
    },
)
