import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def start_new(tab):
    tab.reply_to(tab.page.locator("#new-conversation").click)


def open_listed(tab, title):
    tab.reply_to(tab.page.locator("#conversation-list .open").filter(has_text=title).click)


def said(tab):
    return tab.page.locator(".said p")


@pytest.fixture
def tabs(open_chat):
    """Each shows a preview in a conversation of its own, and the second was used last."""
    first = open_chat()
    first.say("明天請特休")
    second = open_chat()
    start_new(second)
    second.say("12/24請特休")
    return first, second


def test_a_notice_leads_to_the_preview_that_an_agent_prepared(chat, demo_url):
    chat.say("1/11請事假")
    api = chat.page.request
    token = api.post(f"{demo_url}/api/v1/tokens", data={}).json()["token"]
    call = {"name": "message", "arguments": {"text": "1/13請特休"}}
    headers = {"authorization": f"Bearer {token}", "accept": "application/json, text/event-stream"}
    api.post(
        f"{demo_url}/mcp", data={"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call}, headers=headers
    )
    chat.page.goto(f"{demo_url}/notices")
    chat.page.locator('.notices a[href="/?review"]').click()
    expect(chat.page.locator("article").last).to_contain_text("1/13")
    chat.wait_until_ready()
    chat.choose("確認送出")
    expect(chat.page.locator("article").last).to_contain_text("已送出")


def test_each_tab_talks_renames_cancels_and_clears_in_what_it_shows(tabs):
    first, second = tabs
    expect(first.say("改成下午")).to_contain_text("12/22")
    second.reload()
    expect(said(second)).to_have_text(["12/24請特休"])

    second.say("/status")
    first.page.locator("#conversation-list li").first.hover()
    first.page.get_by_role("button", name="重新命名").click()
    first.page.get_by_role("dialog").get_by_role("textbox").fill("甲")
    first.reply_to(first.page.get_by_role("button", name="儲存").click)
    expect(first.page.locator("#conversation-list .open span")).to_have_text(["甲", "12/24請特休"])

    second.say("/status")
    expect(first.choose("取消")).to_have_attribute("data-kind", "cancelled")
    expect(second.say("繼續請假")).to_contain_text("12/24")
    first.say("/clear")
    for tab in tabs:
        tab.reload()
    expect(said(first)).to_have_text(["/clear"])
    expect(said(second)).to_have_text(["12/24請特休", "/status", "/status", "繼續請假"])
    expect(second.page.locator("#subjects")).to_contain_text("12/24")


def test_each_tab_confirms_its_own_preview(tabs):
    for tab, day in zip(tabs, ["12/22", "12/24"], strict=True):
        reply = tab.choose("確認送出")
        expect(reply).to_have_attribute("data-kind", "submitted")
        expect(reply).to_contain_text(day)


def test_a_tab_whose_conversation_was_deleted_touches_no_other(tabs):
    first, second = tabs
    first.say("取消")
    second.say("/delete 1")
    first.say("/clear")
    expect(first.page.locator("#problem")).to_contain_text("已經刪除")
    expect(first.field).to_have_value("/clear")
    expect(first.replies).to_have_count(0)
    second.reload()
    expect(said(second)).to_have_text(["12/24請特休"])


def test_unsent_text_and_files_stay_with_their_conversation(chat, picture):
    tray = chat.page.locator("#tray li")
    chat.say("明天請病假")
    chat.field.fill("還沒打完")
    chat.page.locator("#picker").set_input_files(picture)
    start_new(chat)
    for step in chat.wait_until_ready, chat.reload:
        step()
        expect(chat.field).to_have_value("")
        expect(tray).to_have_count(0)
    open_listed(chat, "明天請病假")
    expect(chat.field).to_have_value("還沒打完")
    expect(tray).to_have_text([picture.name])
