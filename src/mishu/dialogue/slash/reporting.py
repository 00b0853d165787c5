"""/report, and the buttons and words that stand for it."""

from mishu.dialogue.acts import Act
from mishu.dialogue.cards import Card
from mishu.dialogue.messages import Exchange
from mishu.dialogue.reports import QuoteDigest, Report
from mishu.dialogue.skill import Response
from mishu.dialogue.slash.call import Call, Slash, SlashCommandError, SlashResult
from mishu.dialogue.utterance import PHRASES
from mishu.immutable import replace
from mishu.language.catalogue import Wording
from mishu.language.folding import fold

_LOOK_BACK = 100
_BUTTONS = {"answer": "report-wrong", "unknown": "report-unanswered"}
_OFFERED = "report_offered"


def with_report_button(say: Wording, response: Response) -> Response:
    key = _BUTTONS.get(response.kind)
    return replace(response, choices=[*response.choices, say(key)]) if key else response


def offers_report(response: Response) -> bool:
    return _OFFERED in response.data


def report(call: Call) -> SlashResult:
    return _send(call, _last_said(_history(call)), call.slash.argument)


def report_in_words(call: Call) -> SlashResult | None:
    """Answer a message about the last answer, if it is one. A complaint alone sends nothing: it gets an offer."""
    message, turn = call.message, call.turn
    folded = fold(message.words)
    if asked := PHRASES.pattern("asks_to_report").match(folded):
        meant = message.words[asked.end() :].strip()
        history = _history(call)
        ids = [exchange.reply.id for exchange in history]
        if message.seen in ids:
            # A button in a chat app may be pressed long after its answer.
            history = history[: ids.index(message.seen) + 1]
        elif message.seen and message.words in map(call.say, _BUTTONS.values()):
            history = []
        earlier = history[-1].reply.data.get(_OFFERED, "") if history else ""
        return _send(call, _last_said(history), meant or earlier)
    complaint = PHRASES.pattern("faults_the_answer").match(folded)
    session = call.conversation.session
    if (
        not (complaint or (turn.act is Act.YES and session.offers_report))
        or session.shown
        or call.conversation.is_new_session
    ):
        return None
    if not (latest := _history(call, 1)):
        return None
    reply = latest[0].reply
    if complaint and reply.kind in _BUTTONS:
        card = Card(title=call.say("report-offer"), body=latest[0].text)
        data = {_OFFERED: message.words[complaint.end() :].strip()}
        return SlashResult(Response("info", card, data, [call.say(_BUTTONS[reply.kind])], sensitive=reply.private))
    if turn.act is Act.YES and _OFFERED in reply.data and (message.group or message.seen in (None, "", reply.id)):
        return report(replace(call, slash=Slash("report", reply.data[_OFFERED])))
    return None


def _history(call: Call, limit: int = _LOOK_BACK) -> list[Exchange]:
    thread = call.conversation.state.current.number
    return call.memory.store.history(call.message.user, call.message.conversation, limit, thread)


def _last_said(history: list[Exchange]) -> Exchange:
    for one in reversed(history):
        is_about_reports = {"reported", _OFFERED} & one.reply.data.keys() or one.reply.data.get("refused") == "report"
        if one.reply.kind != "silent" and fold(one.text).strip()[:1] not in ("", "/") and not is_about_reports:
            return one
    raise SlashCommandError("report")


def _send(call: Call, said: Exchange, meant: str) -> SlashResult:
    reply = said.reply
    quotes = [QuoteDigest.of(source) for source in (reply.card.sources if reply.card else []) if source.quote]
    call.memory.reports.put(
        Report(
            id=reply.id,
            person_id=call.message.user,
            at=call.turn.now,
            text=said.text,
            meant=meant,
            skill=reply.skill,
            kind=reply.kind,
            quotes=quotes,
        )
    )
    footer = [call.say("reported-quotes")] * bool(quotes) + [call.say("reported-hint")] * (not meant)
    card = Card(title=call.say("reported"), body=said.text, footer="\n".join(footer))
    return SlashResult(Response("info", card, {"reported": said.text}, sensitive=True))
