"""The minutes of one of the sample company's meetings."""

from datetime import datetime
from pathlib import Path

from mishu.assistant import Assistant
from mishu.cli.demo.sample import sample_people
from mishu.features.meetings.api import sample_meeting
from mishu.features.minutes.components import minutes_service
from mishu.features.minutes.stored import Brief


def seed(assistant: Assistant, now: datetime) -> None:
    service, meeting = minutes_service(assistant), sample_meeting(assistant, now.date(), "新版首頁設計評審")
    uploader = sample_people()[meeting.organizer_id or ""]
    entry = service.hold(uploader, Path(__file__).parent / "design-review.txt", meeting.starts_at.date())
    # The demo starts at once, so it waits for no model and no download.
    service.start(uploader, entry.id, Brief(locale="zh-Hant", uses_model=False, uses_encoder=False))
    service.link(uploader, entry.id, meeting.id)
