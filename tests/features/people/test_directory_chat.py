"""The directory by chat, asked by 何思妤 (A1), whose manager is A3 and whose deputy is A2."""

import pytest
from support.roles import say_marked


@pytest.mark.parametrize(
    ("turns", "people"),
    [
        ("我的主管是誰", "A3"),
        ("我的主管是誰 / 他的代理人呢", "A2"),
        ("我的主管是誰 / 那代理人呢", "A2"),
        ("建宏的代理人是谁 / 那Fiona呢", "A4"),
        ("我主管的代理人", "A2"),
        ("我的主管和代理人是誰", "A2 A3"),
        ("羅建宏是誰的代理人", "A1 A3 A6"),
        ("周三豐底下帶哪些人", "A1"),
        ("谁向周三丰汇报", "A1"),
        ("思妤的主管是建宏嗎", "A3"),
        ("不是建宏，是钱磊的信箱", "A6"),
        ("有份合約要寄給建宏，他的email是什麼", "A2"),
        ("我是哪個部門的", "A1"),
        ("建宏的部門和代理人", "A1 A2"),
        ("研發部除了建宏還有誰", "A1 A3 A7"),
        ("我們部門有誰", "A1 A2 A3 A7"),
        ("人資有哪些人 / 财务部呢", "A5"),
        ("上海辦事處有誰", "A6"),
        ("研發部主管是誰", "A3"),
        ("財務部的雅文分機幾號", "A5"),
        ("誰不在研發部", "A4 A5 A6"),
        ("who is not in finance", "A1 A2 A3 A4 A6 A7"),
        ("財務那個雅文的信箱 / 拍謝講錯，我要人資的雅文", "A4"),
        ("江雅文的信箱 / 不是她，財務部那個", "A5"),
        ("江雅文的信箱 / 不對，是姓方的", "A5"),
        ("江雅文的代理人 / 不是這個，另一個雅文", "A4"),
        ("雅文的分機 / 2", "A5"),
        ("雅文的分機 / 姓江的", "A4"),
        ("雅文的代理人是誰 / 財務部那位", "A4"),
        ("雅文的分機 / 兩位都要", "A4 A5"),
        ("who does Sylvia report to? / what's his extension", "A3"),
        ("is Ken Sylvia's manager?", "A3"),
        ("which team is Ken on / who else is in it?", "A1 A2 A3 A7"),
        ("who reports to Will?", "A1"),
        ("who is in finance? / what about HR?", "A4"),
        ("who is the deputy of my manager", "A2"),
        ("建宏的主管是誰", ""),
    ],
)
def test_the_answer_is_the_people_reached(talk, turns, people):
    reply = talk(turns)
    assert (reply.skill, reply.kind, reply.data) == ("people", "info", {"people": people.split()}), reply.text


@pytest.mark.parametrize(("text", "choices"), [("雅文的email", 2), ("王大同的分機", 0), ("他的分機呢", 0)])
def test_it_asks_who_is_meant(talk, text, choices):
    reply = talk(text)
    assert (reply.kind, reply.data["missing"], len(reply.choices)) == ("ask", ["person"], choices)


@pytest.mark.parametrize(
    ("turns", "skill"),
    [
        ("明天請特休 / 代理人是誰", "leave"),
        ("明天請特休 / 代理人周三豐", "leave"),
        ("明天請特休 / 建宏的分機 / 那代理人換周三豐", "leave"),
        ("請假一定要填代理人嗎", "knowledge"),
        ("IT服務台的分機是多少", "knowledge"),
        ("財務部的分機是多少", "knowledge"),
        ("雅文的分機 / 1 / 2", None),
    ],
)
def test_near_misses_go_elsewhere(talk, turns, skill):
    assert talk(turns).skill == skill


@pytest.mark.parametrize(
    ("text", "kind", "unused"),
    [
        ("建宏的薪水", "unknown", ["薪水"]),
        ("what is Ken's home address", "unknown", ["home address"]),
        ("建宏的分機和生日", "info", ["生日"]),
        ("研發部誰最資深", "info", ["最資深"]),
        ("誰不是周三豐的下屬", "unknown", None),
    ],
)
def test_what_the_directory_lacks_is_not_passed_over(_shared, text, kind, unused):
    reply = say_marked(_shared.chat(conversation=text), text, "people")
    assert (reply.skill, reply.kind, reply.data.get("unused")) == ("people", kind, unused)
    assert ("people" in reply.data) == (kind == "info")
