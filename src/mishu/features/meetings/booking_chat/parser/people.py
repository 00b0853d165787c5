"""Reads who is to attend, and who is not."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from mishu.company.people import Person
from mishu.dialogue.near_misses import near_miss
from mishu.dialogue.roles.interface import MentionRole
from mishu.dialogue.skill import Turn
from mishu.features.meetings.booking_chat.commands import InvitedName
from mishu.features.meetings.parser.roles import SearchSentence
from mishu.language.folding import fold
from mishu.language.scan import Mention, Scan, Stretch

PeopleMention = Mention[tuple[InvitedName, ...]]
"""A name, or words for several people. A stranger's name has one invitee, with no candidates."""


def find_people(turn: Turn, words: Scan, rest: Scan, everyone: Callable[[], Sequence[Person]]) -> list[PeopleMention]:
    """Find the people, and mark them in both scans."""
    found: list[PeopleMention] = []

    def add(stretch: Stretch, invitees: Iterable[InvitedName]) -> None:
        found.append(Mention(*stretch, tuple(invitees)))
        words.mark(*stretch, "PERSON")
        rest.mark(*stretch, "PERSON")

    for mention in turn.utterance.people:
        if rest.is_marked(mention, "PERSON"):
            other = None if words.before(mention.start, "verb_or_surname") else near_miss(words, mention)
            stretch = other or Stretch(mention.start, mention.end)
            ids = () if other else tuple(dict.fromkeys(person.id for person in mention.value.people))
            add(stretch, [InvitedName(words.words(stretch), ids)])
    for match in rest.find_all("own_manager") if turn.person.manager else ():
        if words.before(match.start(), "beside_invitee") or words.after(match.end(), "after_invitee"):
            add(Stretch(*match.span()), [InvitedName(match[0], (turn.person.manager or "",))])
    for stretch, members in list(_departments(turn, rest, everyone)) if rest.has("department") else ():
        add(stretch, [InvitedName(member.name, (member.id,)) for member in members])
    for match in rest.find_all("stranger"):
        stretch = Stretch(*match.span(match.lastindex or 0))
        if not rest.typed[stretch.start].islower() and not rest.has("no_name", *stretch):
            add(stretch, [InvitedName(words.words(stretch), ())])
    return sorted(found, key=lambda mention: mention.start)


def sort_people(
    turn: Turn, words: Scan, mentions: list[PeopleMention]
) -> tuple[tuple[InvitedName, ...], tuple[InvitedName, ...], list[Stretch]]:
    """Return the invited, the uninvited, and the names that can't be used: strangers, and those only to be told."""
    invited: list[InvitedName] = []
    uninvited: list[InvitedName] = []
    unused = []
    for mention, role in zip(mentions, SearchSentence(turn, words, None).roles(mentions), strict=True):
        # 小明三點才回來，約三點半，我跟他兩個人 invites by a pronoun.
        pronoun = words.has("invites_them", mention.end)
        is_referred_to = pronoun and not words.has("PERSON", mention.end, pronoun.start())
        is_asked_along = words.before(mention.start, "beside_invitee") or is_referred_to
        is_told = words.before(mention.start, "notifies") or turn.roles.of(mention) is MentionRole.OTHER
        if words.after(mention.end, "books_it") and not is_asked_along:
            # The booking would be the asker's.
            unused.append(Stretch(mention.start, mention.end))
        elif role is MentionRole.DROP:
            uninvited += mention.value
        elif words.after(mention.end, "tells_of") or (role is MentionRole.STORY and not is_asked_along):
            continue
        elif (is_told and not is_asked_along) or words.before(mention.start, "on_behalf_of"):
            unused.append(Stretch(mention.start, mention.end))
        else:
            invited += mention.value
            is_known = all(each.candidates for each in mention.value)
            unused += [] if is_known else [Stretch(mention.start, mention.end)]
    return tuple(invited), tuple(uninvited), unused


def _departments(
    turn: Turn, rest: Scan, everyone: Callable[[], Sequence[Person]]
) -> Iterator[tuple[Stretch, list[Person]]]:
    people = everyone()
    named = [(Stretch(*match.span()), turn.person.department) for match in rest.find_all("own_department")]
    for name in {person.department for person in people if person.department}:
        if (start := rest.text.find(key := fold(name))) >= 0:
            named.append((Stretch(start, start + len(key)), name))
    for (start, end), department in named:
        ending = rest.after(end, "whole_group")
        if department and (ending or rest.before(start, "beside_invitee") or rest.after(end, "after_invitee")):
            yield (
                Stretch(start, ending.end() if ending else end),
                [each for each in people if each.department == department],
            )
