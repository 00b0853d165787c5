"""Sets aside the clauses that say why someone is searching, so that they give no filter."""

from mishu.dialogue.roles.interface import MentionRole
from mishu.dialogue.skill import Turn
from mishu.features.meetings.parser.titles import leftovers
from mishu.language.scan import Scan, Stretch

# In bytes, so five Chinese characters or two English words. Less may be a room or a topic.
_MOST_UNEXPLAINED = 15


def set_asides(turn: Turn, scan: Scan) -> None:
    """Mark them as used."""
    clauses = scan.between("pause")
    if len(clauses) < 2 and not scan.may_have("purpose"):
        return
    purposes = [Stretch(cue.start(), each.end) for each in clauses if (cue := scan.has("purpose", *each))]
    stories = [each for each in clauses if len(clauses) > 1 and _is_story(turn, scan, each)]
    rest = scan.copy()
    rest.mark_all(purposes + stories)
    if rest.text == scan.text or not (rest.has("asks_here") or rest.has("narrows")):
        return
    own = [time for time in turn.utterance.times if rest.is_marked(time, "TIME")]
    refers_back = any(scan.phrases.pattern("refers_to_a_day").search(scan.folded, t.start, t.end) for t in own)
    # 我明天要出差，幫我看有什麼會 and 因為週三要請假，那天有什麼會 leave the day to the aside.
    lenders = purposes + stories if refers_back else [] if own else [s for s in stories if s not in purposes]
    for time in turn.utterance.times:
        if scan.is_marked(time, "TIME") and any(start <= time.start < end for start, end in lenders):
            rest.mark(time.start, time.end, "TIME")
    scan.text = rest.text


def _is_story(turn: Turn, scan: Scan, clause: Stretch) -> bool:
    if scan.has("asks_here", *clause) or scan.has("narrows", *clause):
        return False
    roles = {turn.roles.of(each) for each in turn.roles.found(*MentionRole) if clause.start <= each.start < clause.end}
    if roles == {MentionRole.STORY} or scan.has("tells_of_self", *clause):
        return True
    if roles or any(scan.has(cue, *clause) for cue in ("names_filter", "holds_a_filter", "lifts")):
        return False
    if turn.roles.intent == "search" and not scan.has("mention", *clause) and not turn.roles.sees_any(clause):
        return True
    part = scan.excerpt(clause)
    return len("".join(map(part.words, leftovers(part))).encode()) > _MOST_UNEXPLAINED
