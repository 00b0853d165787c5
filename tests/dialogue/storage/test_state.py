import json

from mishu.dialogue.state import read_conversation
from mishu.encoding import encode_json


def test_a_skills_state_opens_whether_it_was_stored_as_an_object_or_as_text():
    draft = {"draft": {"type": "annual", "reason": '看"醫生"'}}
    stored = json.dumps({"current": {"skills": {"leave": draft}}})
    once = read_conversation(stored)
    assert json.loads(once.current.skills["leave"]) == draft
    assert read_conversation(encode_json(once)) == once
