import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

# It waits its turn behind any write to the store.
COUNT_KEPT_FILES = "import('/static/js/unsent.js').then(async (m) => (await m.keptFiles('mishu:A103:web:1')).length)"
# The bar can come and go between two looks.
WATCH_PROGRESS = """void new MutationObserver(([{ target }]) => (window.share = target.value))
  .observe(document.getElementById("transcript"), { subtree: true, attributeFilter: ["value"] })"""


def test_search_and_refine(chat):
    everything = chat.say("上週有什麼會議")
    expect(chat.say("只看技術工具那間的").locator(".items li")).to_have_count(2)
    chat.reload()
    widened = chat.choose("移除條件 會議室")
    expect(widened.locator(".filters li")).to_contain_text(["12/14"])
    expect(widened.locator(".items li")).to_have_count(everything.locator(".items li").count())
    expect(everything.locator(".filters").get_by_role("button")).to_have_count(0)


def test_a_draft_is_edited_by_hand(chat):
    card = chat.say("明天請事假")
    card.get_by_role("button", name="編輯").click()
    expect(card.get_by_role("button", name="確認送出")).to_be_hidden()
    card.get_by_label("假別").select_option(label="特休")
    card.get_by_label("結束").fill("2026-12-22T12:30")
    chat.page.route("**/messages/stream", lambda route: route.abort(), times=1)
    chat.choose("更新預覽")
    expect(card.get_by_label("結束")).to_have_value("2026-12-22T12:30")

    expect(chat.choose("更新預覽").locator(".changed")).to_contain_text(["特休", "12:30", "4 小時"])
    chat.reload()
    expect(chat.page.locator("#subjects")).to_contain_text("請假草稿 · 特休")
    expect(chat.choose("確認送出")).to_have_attribute("data-kind", "submitted")
    expect(chat.page.locator("#subjects li")).to_have_count(0)


def test_the_list_of_conversations(chat):
    page, listed = chat.page, chat.page.locator("#conversation-list li")

    def press(name, **options):
        chat.reply_to(page.get_by_role("button", name=name, **options).first.click)

    chat.say("明天請特休")
    press("新對話", exact=True)
    expect(page.locator("#welcome")).to_be_visible()
    chat.say("上週有什麼會議")
    listed.first.hover()
    page.get_by_role("button", name="重新命名").click()
    page.get_by_role("dialog").get_by_role("textbox").fill("<b>會議</b>")
    press("儲存")
    expect(listed).to_contain_text(["<b>會議</b>", "明天請特休"])

    for doomed, left in (listed.last, 2), (listed.first, 1):
        doomed.hover()
        doomed.get_by_role("button", name="刪除").click()
        chat.reply_to(page.locator("#confirmation .primary").click)
        expect(listed).to_have_count(left)
        expect(page.get_by_role("alert").filter(has_text="草稿")).to_have_count(left - 1)
    expect(chat.replies).to_have_attribute("data-kind", "preview")


def test_cleared_conversations_are_told_apart_by_their_numbers(chat):
    chat.say("上週有什麼會議")
    chat.say("/clear")
    chat.reply_to(chat.page.get_by_role("button", name="新對話", exact=True).click)
    chat.say("/clear")
    expect(chat.page.locator("#conversation-list .open span")).to_have_text(["對話 2", "對話 1"])


def test_a_notice_that_comes_is_announced_on_the_open_page(chat):
    notice = {"title": "提醒：<b>交報告</b>", "is_read": False}
    chat.page.route("**/api/v1/notices?*", lambda route: route.fulfill(json={"items": [notice] * 9}))
    chat.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(chat.page.locator(".toast").first).to_have_text(notice["title"])
    expect(chat.page.locator('.bar a[href="/notices"] .count')).to_have_text("9")


def test_an_unsent_file_outlives_a_reload_and_shows_its_upload(chat, picture):
    chat.page.locator("#picker").set_input_files(picture)
    chat.field.fill("明天請病假")
    assert chat.page.evaluate(COUNT_KEPT_FILES) == 1
    chat.reload()
    expect(chat.page.locator("#tray li")).to_have_text(picture.name)
    chat.page.evaluate(WATCH_PROGRESS)
    expect(chat.reply_to(lambda: chat.field.press("Enter")).locator(".tile")).to_have_text(picture.name)
    assert chat.page.evaluate("window.share") == 1
    assert chat.page.evaluate(COUNT_KEPT_FILES) == 0
