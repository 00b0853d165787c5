"""/help and /status."""

from mishu.dialogue.cards import Card, Item, Row
from mishu.dialogue.fallback_replies import reset_time
from mishu.dialogue.skill import Response
from mishu.dialogue.slash.call import Call, SlashResult

_SHORT_ID = 8


def help_with(call: Call) -> SlashResult:
    say = call.say
    wordings = [skill.catalogue[say.locale] for skill in call.conversation.skills]
    items = [Item(title=wording("ability"), details=wording("examples").splitlines()) for wording in wordings]
    notices = [] if call.slash.name == "help" else [say("unknown-command")]
    return SlashResult(
        Response("info", Card(notices=notices, title=say("help"), items=items, footer=say("help-commands")))
    )


def status(call: Call) -> SlashResult:
    say, turn, time_out = call.say, call.turn, call.memory.time_out
    session, ended, name = call.conversation.session, call.conversation.ended, call.conversation.state.current.name
    allowance = call.memory.quota.allowance(turn.person.id, turn.now)
    until, messages = turn.now + time_out, session.messages - session.clicks
    timed_out_at = (ended.last_at + time_out).astimezone(turn.office.zone) if ended else None
    state = say("status-active", until=say.moment(until))
    if timed_out_at:
        state = say("status-timed-out", at=say.moment(timed_out_at), until=say.moment(until))
    values = {
        "name": name,
        "session": session.id[:_SHORT_ID],
        "messages": str(messages),
        "state": state,
        "questions": say("status-unlimited") if allowance.left is None else str(allowance.left),
        "resets": "" if allowance.left is None else reset_time(turn, allowance),
    }
    data = {
        "session": session.id,
        "short_id": values["session"],
        "messages": messages,
        "active": ended is None,
        "active_until": until.isoformat(),
        "timed_out_at": timed_out_at and timed_out_at.isoformat(),
        **allowance.data,
    }
    rows = [Row(label=say(f"status-{key}"), value=value) for key, value in values.items() if value]
    unfinished = call.conversation.unfinished(turn.locale)
    card = Card(title=call.voice.status, rows=rows, footer="\n".join(unfinished))
    return SlashResult(Response("info", card, data, sensitive=bool(unfinished or name)))
