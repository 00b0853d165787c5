from datetime import UTC, date, datetime

from mishu.dialogue.listed import ListedItem, Listing
from mishu.dialogue.state import Session, read_conversation
from mishu.encoding import encode_json

NOW = datetime(2026, 12, 8, 2, tzinfo=UTC)


def stored(session):
    return read_conversation(f'{{"current": {{"session": {session}}}}}').current.session


def test_a_list_comes_back_from_a_stored_session():
    items = [ListedItem("meetings", str(n), "週會", NOW.date(), NOW, f'"週會" · {n}', is_open=n == 1) for n in range(2)]
    listed = stored(encode_json(Session(last_at=NOW, listed=Listing.of(items))).decode()).listed
    assert (list(listed), listed.skill, len(listed), listed.has_open_item) == (items, "meetings", 2, True)
    assert listed.has_choice('"週會" · 1')
    assert not listed.has_choice("週會")


def test_a_session_of_the_previous_release_keeps_its_list():
    item = '{"skill": "meetings", "id": "M1", "title": "週會", "day": "2026-12-08"}'
    session = stored(f'{{"last_at": "{NOW.isoformat()}", "listed": [{item}]}}')
    assert list(session.listed) == [ListedItem("meetings", "M1", "週會", date(2026, 12, 8))]
