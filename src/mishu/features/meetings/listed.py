"""The meetings on screen, which 第二個 and 這場 point at."""

from mishu.dialogue.skill import Turn
from mishu.dialogue.state import ListedItem


def listed_meetings(turn: Turn) -> list[ListedItem]:
    """Return the meetings that the skill in focus last listed."""
    return [each for each in turn.listed if each.skill == turn.focus and (each.start or each.skill == "meetings")]


def shown_meeting(turn: Turn) -> ListedItem | None:
    """Return the meeting on screen: the one that was opened from the last list, or that list's only one."""
    listed = listed_meetings(turn)
    return next((each for each in listed if each.is_open or len(listed) == 1), None)
