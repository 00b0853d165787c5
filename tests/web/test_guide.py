"""The staff's guide: the app serves it, and the demo does what it says."""

import re
from datetime import datetime
from pathlib import Path

import pytest
from selectolax.lexbor import LexborHTMLParser

from mishu import Message, Settings
from mishu.cli.demo.folder import open_demo

DOCS = Path(__file__).parents[2] / "docs"
NOW = datetime.fromisoformat("2026-12-21T09:30+08:00")
STAFF, MANAGER = "A103", "A102"

# For each example in the guide, in order: who says it, the kind of reply, and something that the reply shows.
EXPECTED = [
    (STAFF, "preview", r"12/31.*08:30–17:30"),
    (STAFF, "preview", r"13:30–17:30.*A105"),
    (STAFF, "submitted", r"LV\d+"),
    (STAFF, "info", r"88 小"),
    (STAFF, "preview", r"撤回.*12/31"),
    (MANAGER, "info", r"王小明"),
    (MANAGER, "preview", r"核准|批准"),
    (MANAGER, "preview", r"駁回|驳回"),
    (STAFF, "results", r"4 [場场]"),
    (STAFF, "results", r"2 [場场]"),
    (STAFF, "results", r"搜尋效能改善提案.*李佳穎"),
    (STAFF, "info", r"5 [間间]"),
    (STAFF, "info", r"13:30–16:00 · 16:30"),
    (STAFF, "preview", r"改版.*14:00–15:00.*九份會客室.*李佳穎"),
    (STAFF, "preview", r"12/30.*16:00–17:00"),
    (STAFF, "preview", r"取消.*客服系統需求訪談"),
    (STAFF, "minutes", r"A 版"),
    (STAFF, "answer", r"蔡宜蓁、陳冠宇、王小明"),
    (STAFF, "answer", r"搜尋框的自動完成"),
    (STAFF, "info", r"完成"),
    (STAFF, "answer", r"2,800"),
    (STAFF, "info", r"分[機机]：104"),
    (STAFF, "info", r"12/22.*09:00"),
    (STAFF, "info", r"已取消 1"),
    (STAFF, "info", r"研發週會.*回覆客服"),
    (STAFF, "info", r"已[開开][啟启]"),
    (STAFF, "info", r"/status"),
    (STAFF, "info", r"管理[員员]"),
    (STAFF, "info", r"清除"),
]


def examples(locale):
    return re.findall(r"`(.+?)`", (DOCS / f"guide.{locale}.md").read_text("utf-8"))


@pytest.mark.parametrize("locale", ["zh-Hant", "zh-Hans"])
def test_the_demo_answers_each_example_as_the_guide_says(tmp_path, locale):
    with open_demo(tmp_path, Settings(), lambda: NOW) as assistant:
        for text, (user, kind, shown) in zip(examples(locale), EXPECTED, strict=True):
            reply = assistant.engine.handle(Message(user=user, text=text))
            assert reply.kind == kind and re.search(shown, reply.text, re.DOTALL), (text, reply.kind, reply.text)


@pytest.mark.parametrize(("accepted", "locale"), [("zh-TW", "zh-Hant"), ("zh-CN", "zh-Hans"), ("en", "zh-Hant")])
def test_the_app_links_to_the_guide_in_the_readers_script(site, accepted, locale):
    page = LexborHTMLParser(site.with_token(STAFF).get("/guide", headers={"accept-language": accepted}).text)
    assert page.css_first('nav a[href="/guide"]')
    assert [code.text() for code in page.css(f'article[lang="{locale}"] td code')] == examples(locale)
    assert "**" not in page.css_first("article").text()
