import json
from datetime import UTC, date, datetime
from decimal import Decimal

from mishu.dialogue.cards import Card, Item, Row
from mishu.dialogue.controls import CardForm, Control, Input
from mishu.dialogue.messages import Reply


def test_a_reply_is_encoded_as_pydantic_would_and_reads_back():
    card = Card(
        filters=[Row("時間", "今天", removal=Control(skill="meetings", values={"remove": "time"}))],
        items=[Item('"週會"\n', ["301"], number=1)],
        form=CardForm("leave", [Input("type", "假別", "choice", options={"annual": "特休"})]),
    )
    data = {"at": datetime(2027, 1, 4, tzinfo=UTC), "days": {date(2027, 1, 4)}, "hours": Decimal("1.5"), "by": {1: ()}}
    reply = Reply(kind="results", card=card, data=data)
    assert json.loads(reply.as_json) == json.loads(reply.model_dump_json())
    assert Reply.model_validate_json(reply.as_json).card == card
