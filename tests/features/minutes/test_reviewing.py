"""Going over minutes: items to confirm, what the meeting changed, edited items and the title."""

import io
import json

import docx
import pytest
from support.minutes import TALK

from mishu.features.minutes.edits import ChangeItem, NameSpeaker, RemoveItem, ReplaceWords
from mishu.features.minutes.records import text_of
from mishu.features.minutes.tables import minutes as minutes_table


@pytest.fixture
def say(company, trip):
    return company.chat("A4")


@pytest.fixture
def own(people, trip):
    return people["A4"], trip.data["id"]


def lists(data):
    return [[item.get("task") or item["text"] for item in data[key]] for key in ("decisions", "actions", "to_confirm")]


def test_a_press_accepts_or_drops_and_an_old_button_settles_nothing_else(say, trip):
    assert "待確認1（任務）：問保險" in trip.text
    assert all(words in trip.text for words in ("原為：去宜蘭", "原由 何思妤 負責", "原期限 2026/12/09"))
    accept, _, _, drop = trip.choices[-4:]
    accepted = say(accept)
    assert lists(accepted.data) == [["旅遊：去台南"], ["訂車票", "給行程表", "問保險"], ["可以帶眷屬"]]
    assert accepted.choices == ["採納待確認2", drop]
    assert "已經處理過" in say(accept).text
    settled = lists(say(drop).data)
    assert settled == [["旅遊：去台南"], ["訂車票", "給行程表", "問保險"], []]
    assert lists(say("重新整理").data) == settled
    assert lists(say("復原", "復原", "復原").data) == lists(trip.data)
    assert lists(say("accept item 2", "刪除待確認1").data)[::2] == [["旅遊：去台南", "可以帶眷屬"], []]


def test_regenerating_moves_only_what_nobody_vouched_for(say, found):
    say("採納待確認1", "任務1完成了")
    found.to_confirm, found.decisions, found.actions = found.actions, [*found.decisions, found.to_confirm[1]], []
    for _ in range(2):
        assert lists(say("重新整理").data) == [["旅遊：去台南", "可以帶眷屬"], ["訂車票", "問保險"], ["給行程表"]]


def test_the_api_accepts_drops_and_undoes(site, found):
    me, other = site.with_token("A103"), site.with_token("A104")
    made = me.post("/api/v1/minutes", files={"files": ("talk.txt", TALK)}).json()
    path, seen = f"/api/v1/minutes/{made['id']}", {"version": made["version"]}
    me.post(f"{path}/readers", json={"person": "A104"})
    accepting = f"{path}/findings/to_confirm/0/acceptance"
    assert [who.post(accepting, params=seen).status_code for who in (other, me, me)] == [403, 204, 409]
    me.delete(f"{path}/findings/to_confirm/1", params=seen).raise_for_status()
    assert lists(me.get(path).json()["findings"])[1:] == [["訂車票", "給行程表", "問保險"], []]
    assert [who.delete(f"{path}/revisions/{made['version']}").status_code for who in (other, me)] == [409, 204]
    assert lists(me.get(path).json()["findings"])[1:] == [["訂車票", "給行程表"], ["問保險"]]
    assert "/acceptance" not in other.get(path.removeprefix("/api/v1")).text


def test_replacing_and_naming_reach_every_part(service, own):
    edits = [ReplaceWords("宜蘭", "花蓮"), ReplaceWords("保險", "旅平險"), NameSpeaker("方雅文", "何思妤")]
    findings = service.edit(*own, *edits, NameSpeaker("周三豐", "Calvin Hung")).findings
    unsure = findings.to_confirm[0]
    assert (unsure.task, unsure.subject, unsure.owner) == ("問旅平險", "旅平險", "周三豐")
    assert (findings.decisions[0].replaced[0].value, findings.actions[0].replaced[0].value) == ("去花蓮", "方雅文")
    assert not any(item.edited for item in findings.every_item())


def test_an_unmatched_speaker_is_reported_and_named(say, trip):
    assert (trip.data["unmatched"], "對不上同事的名字：Calvin Hung" in trip.text) == (["Calvin Hung"], True)
    assert say("Calvin Hung 是周三豐").data["to_confirm"][0]["owner"] == "周三豐"


def test_an_edited_item_is_marked_keeps_its_lines_and_loses_its_quote(service, own, say):
    service.edit(*own, ChangeItem("actions", 0, {"task": "訂高鐵票\r\n=含回程", "owner": "何思妤"}))
    shown = say("重新整理").text
    assert "訂高鐵票\n=含回程 [已修改]" in shown
    assert "車票我來訂" not in shown + say("任務1是誰負責？").text + say("我有哪些待辦").model_dump_json(
        exclude={"data"}
    )
    assert not say("任務1是誰負責？").card.sources
    files = {form: service.export(*own, form, "zh-Hant").content for form in ("md", "csv", "ics", "docx")}
    files["docx"] = "\n".join(each.text for each in docx.Document(io.BytesIO(files["docx"])).paragraphs).encode()
    for form, lines in {"md": "票  \n  \\=含", "csv": "票\n'=含", "docx": "票\n=含", "ics": "票 =含"}.items():
        text = files[form].decode().replace("\r\n ", "").partition("逐字稿")[0]
        assert all(words in text for words in (lines, "已修改", "原期限 2026/12/09")), form
        assert not any(words in text for words in ("車票我來訂", "原由")), form
    assert "原為：去宜蘭 (第 1 行)" in files["md"].decode()


def test_minutes_of_an_earlier_release_are_edited_and_undone(company, service, own):
    version = service.entry(*own).version
    service.edit(*own, ChangeItem("actions", 1, {"task": "印行程表"}))
    service.edit(*own, RemoveItem("decisions", 0))
    newer = {"subject", "lines", "replaced", "edited", "accepted", "to_confirm", "own_title"}
    with company.assistant.database.write() as connection:
        stored = connection.execute(minutes_table.select()).one().findings
        older = json.loads(stored, object_hook=lambda part: {key: part[key] for key in part.keys() - newer})
        connection.execute(minutes_table.update().values(findings=json.dumps(older)))
    assert [action.edited for action in service.get(*own).findings.actions] == [False, True]
    service.edit(*own, ChangeItem("actions", 0, {"task": "訂機票"}), version=version)
    service.undo(*own, version + 1)
    items = service.undo(*own, version).findings.every_item()
    assert [(text_of(item), item.edited) for item in items] == [
        ("訂機票", True),
        ("給行程表", False),
        ("旅遊：去台南", False),
    ]


def test_a_linked_meeting_gives_the_title_unless_it_is_private_or_a_person_gave_one(service, own, say):
    def title_when_linked(meeting_id):
        service.link(*own, meeting_id)
        title = service.entry(*own).title
        assert service.regenerate(*own).title == title
        return title

    assert list(map(title_when_linked, ["M1", "M3", "M2", "M1", None])) == [
        "產品週會",
        "架構評審",
        "員工旅遊",
        "產品週會",
        "員工旅遊",
    ]
    say("標題改成春遊")
    assert title_when_linked("M1") == "春遊"
