"""Words a notice in one language."""

from dataclasses import dataclass

from mishu.company.notices import CalendarInvitation, Notice
from mishu.feature import feature_paths
from mishu.language.catalogue import Catalogue
from mishu.language.locale import Locale

_FOLDERS = feature_paths("locales/notices")
WORDS = Catalogue(_FOLDERS[0], _FOLDERS[1:])


@dataclass(frozen=True, slots=True)
class NoticeText:
    """A worded notice. It is plain text, which a transport must escape."""

    title: str
    lines: list[str]
    page: str
    choices: tuple[str, ...] = ()
    """What its reader may want to say next, for a transport that has buttons."""
    invitation: CalendarInvitation | None = None


def render_notice(notice: Notice, locale: Locale) -> NoticeText:
    say = WORDS[locale]
    title = say(f"notice-{notice.kind}", **notice.arguments(say))
    return NoticeText(title, notice.lines(say), notice.page, notice.choices(say), notice.invitation(say))
