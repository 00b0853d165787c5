"""Builds the parts of leave for an assistant."""

from collections.abc import Callable, Sequence
from datetime import date, datetime
from itertools import chain
from typing import TYPE_CHECKING

from mishu.assistant import Assistant, Hook, component
from mishu.company.commitments import Commitment, Deadline, TimeAway
from mishu.company.office import Offices
from mishu.company.people import Person
from mishu.company.role_holders import read_actor
from mishu.dialogue.skill import AnySkill
from mishu.features.leave.approving.elsewhere import ApprovalsElsewhere
from mishu.features.leave.approving.skill import ApprovalSkill
from mishu.features.leave.builtin.settings_changes import follow_settings
from mishu.features.leave.builtin.system import BuiltInHr
from mishu.features.leave.colleagues import ColleagueBalances
from mishu.features.leave.days_off.skill import DaysOffSkill
from mishu.features.leave.hr import HrSystem
from mishu.features.leave.overtime.skill import OvertimeSkill
from mishu.features.leave.portal.settings import PortalSettings
from mishu.features.leave.rules import Rulebook
from mishu.features.leave.settings import LeaveSettings
from mishu.features.leave.skill import LeaveSkill
from mishu.language.folding import fold
from mishu.status import StatusPart

if TYPE_CHECKING:
    from mishu.features.leave.service.team import TeamService

COMMITMENTS: Hook[[str, datetime, datetime], list[Commitment]] = Hook("commitments")
"""Asks what the person with this id is expected to attend between two aware moments."""
DEADLINES: Hook[[Person, date, date], list[Deadline]] = Hook("deadlines")
"""Asks what the person has to deliver from one day to another."""


def portal_settings(assistant: Assistant) -> PortalSettings | None:
    return assistant.settings.of(LeaveSettings).hr_portal


@component
def rulebook(assistant: Assistant) -> Rulebook:
    return Rulebook(Offices(assistant.settings.office, assistant.settings.offices), assistant.home)


@component
def built_in_hr(assistant: Assistant) -> BuiltInHr:
    """The built-in HR system, even where a portal takes its place."""
    hr = BuiltInHr(assistant.database, assistant.offices, rulebook(assistant), assistant.notices, assistant.clock)
    follow_settings(hr)
    return hr


@component
def hr_system(assistant: Assistant) -> HrSystem:
    """The company's portal if one is set, or else the built-in system."""
    # Drafts for a portal follow the offices' dated hours too, which building this brings up to date.
    built_in = built_in_hr(assistant)
    if not (settings := portal_settings(assistant)):
        return built_in
    from mishu.features.leave.portal.journal import Journal
    from mishu.features.leave.portal.system import Portal

    journal = Journal(assistant.database, assistant.clock)
    return Portal(settings, journal, assistant.directory, assistant.offices, assistant.files)


def leave_skill(assistant: Assistant) -> AnySkill:
    def commitments(person_id: str, start: datetime, end: datetime) -> list[Commitment]:
        found = chain.from_iterable(COMMITMENTS.call(assistant, person_id, start, end))
        return sorted(found, key=lambda commitment: commitment.start)

    def deadlines(person: Person, first: date, last: date) -> list[Deadline]:
        return list(chain.from_iterable(DEADLINES.call(assistant, person, first, last)))

    def is_from_hr(person_id: str) -> bool:
        actor = read_actor(assistant.database, person_id)
        return actor is not None and "hr" in actor.roles

    hr, rules = hr_system(assistant), rulebook(assistant)
    colleagues = ColleagueBalances(assistant.directory, rules, assistant.offices.of, is_from_hr)
    return LeaveSkill(hr, rules, assistant.directory, assistant.files, commitments, deadlines, colleagues)


def overtime_skill(assistant: Assistant) -> AnySkill:
    return OvertimeSkill(hr_system(assistant), rulebook(assistant), assistant.directory)


def days_off_skill(assistant: Assistant) -> AnySkill:
    def team() -> "TeamService":
        # The services import this module, and a chat seldom needs them.
        from mishu.features.leave.service.team import TeamService

        return TeamService(built_in_hr(assistant))

    return DaysOffSkill(hr_system(assistant), team, rulebook(assistant), assistant.directory)


def time_away(
    assistant: Assistant, asker: Person, people: Sequence[Person], start: datetime, end: datetime
) -> list[TimeAway] | None:
    from mishu.features.leave.service.team import TeamService

    if "records" not in hr_system(assistant).capabilities:
        return None
    return TeamService(built_in_hr(assistant)).time_away(asker, people, start, end)


def approval_skill(assistant: Assistant) -> AnySkill:
    system = hr_system(assistant)
    if "approvals" not in system.capabilities:
        return ApprovalsElsewhere(system.name, rulebook(assistant))
    return ApprovalSkill(built_in_hr(assistant), rulebook(assistant), assistant.directory)


def status_parts(assistant: Assistant) -> list[StatusPart]:
    portal = portal_settings(assistant)
    return [StatusPart("portal", portal.host if portal else None)]


def known_names(assistant: Assistant) -> dict[str, Callable[[str], bool]]:
    codes = rulebook(assistant).of(assistant.offices.main).vocabulary.codes
    return {"leave": lambda name: fold(name) in codes}
