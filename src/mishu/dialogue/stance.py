"""Tells a request from words that only name an action: 不要取消提醒; "what if you remind me at nine?"."""

from mishu.dialogue.roles.message_roles import Located
from mishu.language.scan import Scan, Stretch


def is_forbidden(scan: Scan, verb: int) -> bool:
    """Whether the verb that starts here is negated, as in 不要把週會改到四點."""
    return bool(scan.before(verb, "forbids"))


def is_wondered_about(scan: Scan, verb: int) -> bool:
    """Whether the message asks what the verb that starts here would do, or why or whether it happens."""
    clause = next((each for each in scan.between("clause_end") if verb < each.end), Stretch(verb, verb))
    is_supposed = scan.has("supposes", clause.start, verb) or scan.has("closes_supposition", verb, clause.end)
    return bool((is_supposed and scan.has("asks_outcome", verb)) or scan.before(verb, "wonders"))


def is_undecided(scan: Scan, mention: Located) -> bool:
    """下午再看看, 上午下午還沒定 and 用特休還是補休我再想想 ask for nothing yet."""
    beside = scan.has("TIME", mention.start, mention.start + 1) and scan.after(mention.end, "TIME")
    end = beside.end() if beside and beside.start() == mention.end else mention.end
    return bool(scan.after(end, "stays_open") or scan.before(mention.start, "decides_later"))
