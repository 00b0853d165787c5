"""The meetings on screen, which 第二個 and 這場 point at."""

from collections.abc import Sequence

from mishu.dialogue.listed import ListedItem
from mishu.dialogue.skill import Turn


def listed_meetings(turn: Turn) -> Sequence[ListedItem]:
    """Return the meetings that the skill in focus last listed."""
    if turn.listed.skill != turn.focus:
        return ()
    return turn.listed if turn.focus == "meetings" else [each for each in turn.listed if each.start]


def shown_meeting(turn: Turn) -> ListedItem | None:
    """Return the meeting on screen: the one that was opened from the last list, or that list's only one."""
    listed = listed_meetings(turn)
    if len(listed) == 1:
        return listed[0]
    return next((each for each in listed if each.is_open), None) if turn.listed.has_open_item else None
