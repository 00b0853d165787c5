"""Decides what each mention of a filter's value is for, and makes the commands."""

import re
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from mishu.dialogue.corrections import as_corrected, is_denied, is_excepted
from mishu.dialogue.roles.interface import MentionRole
from mishu.dialogue.skill import Turn
from mishu.features.meetings.filters import CODED, Add, Command, FilterName, Filters, Remove, ResultFilter, Set
from mishu.language.scan import Mention, Scan, Stretch

WANT, DROP, EITHER, STORY = MentionRole.WANT, MentionRole.DROP, MentionRole.EITHER, MentionRole.STORY
LIFT, ORGANISER = MentionRole.LIFT, MentionRole.ORGANISER


@dataclass
class SearchSentence:
    """A message being read against the filters on screen."""

    turn: Turn
    scan: Scan
    filters: Filters | None
    unused: list[Stretch] = field(default_factory=list)
    applied: set[MentionRole] = field(default_factory=set)
    manager: list[Mention[str]] = field(default_factory=list)
    """Where the message speaks of the asker's manager, with that person's name."""

    def seen(self, *roles: MentionRole) -> list[Mention[str]]:
        """The role reader's mentions that nothing has taken."""
        found = [self.scan.trim(each, "punctuation", "punctuation") for each in self.turn.roles.found(*roles)]
        return [
            Mention(*each, words)
            for each in found
            if not self.scan.has("mention", *each) and (words := self.scan.words(each))
        ]

    def roles(self, mentions: list[Mention[Any]], is_time: bool = False) -> list[MentionRole]:
        """A cue beside a mention settles its role, and the reader does otherwise. A list shares one role."""
        if not mentions:
            return []
        # The Howard of "and Wayne. No need to invite Howard" is ruled out, and so corrects nobody.
        correcting = mentions[:-1] if mentions[1:] and self.turn.roles.of(mentions[-1]) is DROP else mentions
        scan, standing = self.scan, as_corrected(self.scan, correcting)
        roles = []
        for each in mentions:
            is_removed = not is_time and (
                scan.before(each.start, "removes_next") or scan.after(each.end, "removes_previous")
            )
            is_out = is_removed or each not in standing or is_denied(scan, each) or is_excepted(scan, each)
            read = self.turn.roles.of(each)
            roles.append(DROP if is_out else read if read in (DROP, EITHER, STORY) else WANT)
        pairs = list(enumerate(pairwise(mentions)))
        for index, (first, second) in pairs + pairs[::-1]:
            if joint := self._joint(first, second):
                # One who is named again later is taken back there, and not with the list.
                is_out = roles[index + 1] is DROP and all(each.value != second.value for each in mentions[index + 2 :])
                if roles[index] is DROP or (is_out and not scan.has("pause", *joint.span())):
                    roles[index : index + 2] = DROP, DROP
                elif scan.has("alternative", *joint.span()):
                    roles[index : index + 2] = EITHER, EITHER
        self.applied.update(roles)
        return roles

    def _joint(self, first: Mention[Any], second: Mention[Any]) -> re.Match[str] | None:
        return self.scan.phrases.pattern("and").fullmatch(self.scan.text, first.end, second.start)

    def changes(self, name: FilterName, mentions: list[Mention[str]]) -> list[Command]:
        if not mentions:
            return []
        scan, mentions = self.scan, sorted(mentions, key=lambda mention: mention.start)
        roles = self.roles(mentions)
        wanted = [each for each, role in zip(mentions, roles, strict=True) if role in (WANT, EITHER)]
        dropped = [each for each, role in zip(mentions, roles, strict=True) if role is DROP]
        filters = self.filters or Filters()
        lifted = [each for each in dropped if filters.holds(name, each.value)]
        commands: list[Command] = []
        if removed := lifted if name not in CODED else dropped if not wanted else lifted:
            commands.append(Remove(name, tuple(each.value for each in removed)))
        if wanted:
            values = tuple(dict.fromkeys(each.value for each in wanted))
            is_added = scan.before(wanted[0].start, "adds_next") or scan.after(wanted[-1].end, "adds_previous")
            if name in CODED or (name == "attendees" and (EITHER not in roles or len(values) == 1)):
                commands.append(Add(name, values) if lifted or is_added else Set(name, values))
            else:
                is_list = EITHER in roles or name == "organisers" or self._joint(wanted[0], wanted[:2][-1])
                values = values if is_list else values[-1:]
                values = tuple(dict.fromkeys(filters.values(name) * bool(is_added and not lifted) + values))
                is_one = len(values) == 1 and name != "organisers"
                commands.append(Set(name, values[0]) if is_one else ResultFilter(name, values))
        # Lifting a filter or correcting a slip rules no meeting out.
        excluded = dropped if scan.has("rules_out") else [] if wanted else [e for e in dropped if e not in lifted]
        if excluded and name not in CODED:
            commands.append(ResultFilter(name, tuple(each.value for each in excluded), excludes=True))
        return commands
