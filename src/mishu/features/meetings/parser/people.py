"""Reads whose meetings are meant: the asker's, an organiser's or an attendee's."""

from collections.abc import Callable

from mishu.dialogue.near_misses import near_miss
from mishu.dialogue.roles.interface import MentionRole
from mishu.features.meetings.filters import Clear, Command, ResultFilter, Set
from mishu.features.meetings.parser.roles import DROP, SearchSentence
from mishu.immutable import replace
from mishu.language.scan import Mention, Stretch


def read_scope(sentence: SearchSentence) -> list[Command]:
    scan = sentence.scan
    if scan.take("not_mine"):
        sentence.applied.add(DROP)
        return [Clear("own"), ResultFilter("attendees", (sentence.turn.person.name,), excludes=True)]
    for match in scan.take("booked_by_me"):
        if not (scan.before(match.start(), "denies_scope") or scan.after(match.end(), "excepted")):
            return [Set("booked", True)]
        sentence.applied.add(DROP)
        others = ResultFilter("organisers", (sentence.turn.person.name,), excludes=True)
        return [Set("own", True) if scan.has("mine") else Clear("booked"), others]
    is_anothers = scan.has("PERSON") or scan.has("whose_meetings")
    is_own = scan.has("mine") or (sentence.turn.roles.intent == "agenda" and not is_anothers)
    return [Set("own", True)] if is_own else []


def take_manager(sentence: SearchSentence, manager_name: Callable[[], str | None]) -> None:
    """Take 我主管 for that person's name. Anyone else who is not named can't be searched for, and is reported."""
    scan = sentence.scan
    for match in scan.find_all("whose_meetings"):
        if scan.phrases.pattern("own_manager").fullmatch(match[0]) and (name := manager_name()):
            sentence.manager.append(Mention(*match.span(), name))
            scan.mark(*match.span(), "PERSON")
        elif scan.has("stands_for_people", *match.span()):
            sentence.unused.append(Stretch(*match.span()))


def read_people(sentence: SearchSentence) -> list[Command]:
    scan, filters, mentions = sentence.scan, sentence.filters, _mentions(sentence)
    # 那家瑋呢 after a search by organiser names another organiser.
    goes_on = bool(filters and filters.values("organisers") and not filters.attendees and not scan.has("takes_part"))
    organisers = []
    for each in mentions:
        cue = scan.before(each.start, "organised_by") or scan.after(each.end, "organises")
        is_named = cue and not scan.before(each.start, "together_with")
        if is_named or goes_on or sentence.turn.roles.of(each) is MentionRole.ORGANISER:
            organisers.append(replace(each, start=min(cue.start(), each.start)) if cue else each)
    attendees = [each for each in mentions if all(each.end != other.end for other in organisers)]
    commands = [*sentence.changes("organisers", organisers), *sentence.changes("attendees", attendees)]
    scan.take("beside_person")
    return commands


def _mentions(sentence: SearchSentence) -> list[Mention[str]]:
    scan, mentions = sentence.scan, [*sentence.manager, *sentence.seen(MentionRole.ORGANISER)]
    for mention in sentence.turn.utterance.people:
        if scan.is_marked(mention, "PERSON"):
            names, other_name = {person.name for person in mention.value.people}, near_miss(scan, mention)
            stretch = other_name or Stretch(mention.start, mention.end)
            # A search never asks which 怡君 is meant.
            mentions.append(
                Mention(*stretch, names.pop() if len(names) == 1 and not other_name else scan.words(stretch))
            )
    scan.mark_all(((each.start, each.end) for each in mentions), "PERSON")
    while stranger := scan.has("stranger"):
        stretch = Stretch(*stranger.span(stranger.lastindex or 0))
        is_name = not scan.typed[stretch.start].islower() or not scan.has("no_name", *stretch)
        mentions += [Mention(*stretch, scan.words(stretch))] if is_name else []
        scan.mark(*stretch, "PERSON" if is_name else "USED")
    return mentions
