"""The refusals of a booking that a caller may want to tell apart."""

from mishu.features.meetings.scheduling.changes import MeetingOwner
from mishu.refusals import ConflictError, ForbiddenError


class RoomTakenError(ConflictError):
    def __init__(self, room: str) -> None:
        super().__init__("room_taken", room=room)


class NotOrganizerError(ForbiddenError):
    def __init__(self, organizer: str | None) -> None:
        super().__init__("not_organizer" if organizer else "no_organizer", name=organizer or "")


class KeptElsewhereError(ForbiddenError):
    def __init__(self, owner: MeetingOwner) -> None:
        super().__init__(f"kept_in_{owner.kind}", name=owner.name)
