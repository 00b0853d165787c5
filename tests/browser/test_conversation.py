import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def shows(reply, kind, *facts):
    expect(reply).to_have_attribute("data-kind", kind)
    for fact in facts:
        expect(reply).to_contain_text(fact)


def test_the_whole_conversation(chat, picture):
    guide = chat.say("怪怪的")
    shows(guide, "guide")
    expect(guide.get_by_role("button").first).to_be_enabled()

    preview = chat.say("我要請病假因為要去看醫生")
    shows(preview, "preview", "王小明", "A103", "產品研發部", "2020/10/05", "病假", "看醫生", "李佳穎")
    expect(preview.locator(".assumed").first).to_contain_text("2026/12/21（一）")
    expect(guide.get_by_role("button").first).to_be_disabled()

    edited = chat.say("代理人改成張家瑋，時間改成 12/30 到 12/31")
    expect(edited.locator(".changed")).to_contain_text([re.compile("12/30（三）.*12/31（四）"), "張家瑋"])
    expect(edited.locator(".changed", has_text="看醫生")).to_have_count(0)
    shows(chat.choose("確認送出"), "rejected", "12/30（三）13:30")

    shows(chat.say("時間改成 12/31"), "preview", "12/31（四）", "張家瑋")
    with chat.page.expect_file_chooser() as chooser:
        chat.page.get_by_role("button", name="附加檔案").click()
    chooser.value.set_files(picture)
    shows(chat.say(""), "preview", picture.name)
    sent = chat.choose("確認送出")
    history = chat.page.request.get(f"{chat.page.url}api/v1/history?conversation=web").json()
    shows(sent, "submitted", history[-1]["reply"]["data"]["number"], "病假", "12/31（四）", "張家瑋")
    expect(sent.locator(".tile img")).to_have_js_property("naturalWidth", 320)

    shows(chat.say("上週有什麼會議"), "results", "新版首頁設計評審")
    room = chat.say("只看技術工具那間的")
    expect(room.locator(".filters li")).to_contain_text(["12/14", "技術與工具中心會議室"])
    expect(room.locator(".items li")).to_contain_text(["研發週會", "搜尋效能改善提案"])
    expect(chat.say("那下週三呢").locator(".items li")).to_contain_text(["行動版上線檢查"])

    leave = chat.say("那天幫我請特休")
    shows(leave, "preview", "12/30（三）")
    expect(leave.locator(".warning", has_text="行動版上線檢查")).to_be_visible()


def test_a_reload_loses_nothing(chat):
    chat.reply_to(chat.page.locator(".examples button").first.click)
    chat.say("明天請特休")
    chat.field.fill("還沒打完")
    before = chat.page.get_by_role("log").inner_text()
    chat.reload()
    assert chat.page.get_by_role("log").inner_text() == before
    expect(chat.page.locator("#welcome")).to_be_hidden()
    shows(chat.choose("確認送出"), "submitted")
    expect(chat.field).to_have_value("還沒打完")


def test_clear_empties_the_screen_too(chat):
    chat.say("上週有什麼會議")
    chat.say("/clear")
    expect(chat.replies).to_have_count(1)


def test_the_screen_follows_a_switch_of_conversation(chat):
    chat.say("上週有什麼會議")
    chat.say("/new 雜事")
    expect(chat.page.get_by_role("log")).not_to_contain_text("新版首頁設計評審")
    chat.say("/switch 1")
    expect(chat.page.get_by_role("log")).to_contain_text("新版首頁設計評審")


def test_export_offers_a_file(chat):
    chat.say("明天請特休")
    with chat.page.expect_download() as download:
        chat.say("/export").get_by_role("link").click()
    assert download.value.suggested_filename == "mishu-history-2026-12-21.txt"
    assert "明天請特休" in download.value.path().read_text("utf-8")


def test_a_stale_button_does_not_submit_another_tabs_draft(chat, open_chat):
    chat.say("明天請特休")
    open_chat().say("改成後天")
    shows(chat.choose("確認送出"), "preview", "12/23（三）")


def test_you_can_be_someone_else(chat):
    chat.say("明天請特休")
    chat.page.get_by_role("button", name="王小明").click()
    chat.page.get_by_role("button", name="李佳穎").click()
    expect(chat.page.get_by_role("heading", name="李佳穎，你好")).to_be_visible()
    expect(chat.replies).to_have_count(0)


def test_markup_stays_text(chat):
    markup = "<img src=x onerror=alert(1)><b>x</b>"
    chat.say(f"明天請事假，原因是{markup}")
    for _ in range(2):
        expect(chat.page.locator(".said")).to_contain_text(markup)
        expect(chat.page.locator(".rows")).to_contain_text(markup)
        expect(chat.page.get_by_role("log").locator("img, b")).to_have_count(0)
        chat.reload()


def test_fits_a_phone(chat):
    chat.page.set_viewport_size({"width": 320, "height": 640})
    chat.say("明天請事假，原因是" + "w" * 100)
    chat.say("上週有什麼會議")
    for selector in ("html", "#scroller"):
        assert chat.page.locator(selector).evaluate("node => node.scrollWidth <= node.clientWidth")
