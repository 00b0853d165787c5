"""The refusals of a booking that a caller may want to tell apart."""

import logging

from mishu.features.meetings.scheduling.changes import MeetingOwner
from mishu.refusals import ConflictError, ForbiddenError, OutsideSystemError

logger = logging.getLogger(__name__)


class RoomTakenError(ConflictError):
    def __init__(self, room: str) -> None:
        super().__init__("room_taken", room=room)


class NotOrganizerError(ForbiddenError):
    def __init__(self, organizer: str | None) -> None:
        super().__init__("not_organizer" if organizer else "no_organizer", name=organizer or "")


class KeptElsewhereError(ForbiddenError):
    def __init__(self, owner: MeetingOwner) -> None:
        super().__init__(f"kept_in_{owner.kind}", name=owner.name)


class OutcomeUnknownError(OutsideSystemError):
    def __init__(self, owner: MeetingOwner, cause: Exception) -> None:
        logger.warning("%s may have taken a change to a meeting: %s", owner.name, cause)
        super().__init__("outside_outcome_unknown", name=owner.name)


def unreachable(owner: MeetingOwner, cause: Exception) -> OutsideSystemError:
    """Log why an outside system took no change, and return the refusal. The cause is for administrators alone."""
    logger.warning("%s took no change to a meeting: %s", owner.name, cause)
    return OutsideSystemError("outside_unreachable", name=owner.name)
