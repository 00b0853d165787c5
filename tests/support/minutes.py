"""Minutes whose findings are written out, so that a test does not depend on what extraction finds."""

from datetime import date

from mishu.features.minutes.records import Action, Decision, Findings, ReplacedValue

TURNS = [
    ("江雅文", "旅遊就去宜蘭吧。"),
    ("江雅文", "思妤，車票你週三前訂。"),
    ("江雅文", "宜蘭算了，改去台南。"),
    ("羅建宏", "車票我來訂，週五前。"),
    ("Calvin Hung", "保險也許我問問看。"),
    ("江雅文", "眷屬大概可以帶吧。"),
    ("何思妤", "行程表我下週二給。"),
]
TALK = "\n".join(f"{speaker}：{text}" for speaker, text in TURNS)


def trip_findings():
    def at(line):
        return {"line": line, "quote": TURNS[line][1]}

    handed_over = [
        ReplacedValue(field="owner", value="何思妤", line=1),
        ReplacedValue(field="due", value="2026-12-09", line=1),
    ]
    moved = [ReplacedValue(field="text", value="去宜蘭", line=0)]
    return Findings(
        title="員工旅遊",
        date=date(2026, 12, 8),
        participants=list(dict.fromkeys(speaker for speaker, _ in TURNS)),
        summary="旅遊去台南。\n車票與行程表已分工。",
        decisions=[Decision(text="旅遊：去台南", subject="旅遊", replaced=moved, **at(2))],
        actions=[
            Action(task="訂車票", owner="羅建宏", due=date(2026, 12, 11), replaced=handed_over, **at(3)),
            Action(task="給行程表", owner="何思妤", due=date(2026, 12, 15), **at(6)),
        ],
        to_confirm=[
            Action(task="問保險", owner="Calvin Hung", subject="保險", **at(4)),
            Decision(text="可以帶眷屬", **at(5)),
        ],
    )
