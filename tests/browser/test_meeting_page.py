import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

MARKUP = "<img src=x onerror=alert(1)>"
TALK = f"""Speaker 1：今天先看 {MARKUP} 的進度。
Speaker 1：那就決定三月上線。
李佳穎：報告我來寫，下週五給大家。"""


@pytest.fixture
def page(open_chat, follow):
    """A meeting's page, reached as its uploader would."""
    chat = open_chat("/minutes/new")
    upload = {"name": "&lt;b&gt; 'onx=1.txt", "mimeType": "text/plain", "buffer": TALK.encode()}
    with chat.page.expect_file_chooser() as chooser:
        chat.page.get_by_role("button", name="上傳檔案").click()
    chooser.value.set_files(upload)
    expect(chat.say("幫我處理一下")).to_have_attribute("data-kind", "ask")
    expect(chat.page.locator("#subjects")).to_contain_text(upload["name"])
    expect(chat.choose("摘要")).to_have_attribute("data-kind", "minutes")
    expect(chat.page.locator("#latest li")).to_have_count(2)
    follow(chat.say("什麼時候上線？").locator("cite a").first)
    return chat.page


def fill_in(page, button, **values):
    page.get_by_role("button", name=button, exact=True).click()
    for name, value in values.items():
        page.get_by_role("dialog").locator(f"[name={name}]").fill(value)
    with page.expect_response(lambda response: response.url == page.url.partition("#")[0]):
        page.get_by_role("dialog").locator(".primary").click()
    expect(page.locator("#main")).to_have_attribute("aria-busy", "false")


def test_upload_clarify_minutes_question_and_jump_to_the_quote(page):
    expect(page.locator(".cited mark")).to_have_text("那就決定三月上線")
    page.get_by_role("textbox", name="問這場會議").fill("報告是誰負責？")
    page.keyboard.press("Enter")
    expect(page.locator("#answers")).to_contain_text("李佳穎")
    page.reload()
    page.locator("#answers").get_by_role("link").click()
    expect(page.locator("#line-2.cited mark")).to_contain_text("報告我來寫")
    expect(page.locator("#line-0")).to_contain_text(MARKUP)
    expect(page.locator("main img")).to_have_count(0)
    page.set_viewport_size({"width": 320, "height": 640})
    assert page.locator("#main").evaluate("node => node.scrollWidth <= node.clientWidth")


def test_minutes_are_corrected_shared_found_and_deleted(page, follow):
    page.get_by_role("checkbox").click()
    expect(page.get_by_role("checkbox")).to_be_checked()
    fill_in(page, "標示發言人", name="郭建宏")
    expect(page.locator("#lines b")).to_have_text(["郭建宏", "郭建宏", "李佳穎"])
    fill_in(page, "編輯 第 2 行", text="那就決定四月上線。")
    page.get_by_role("button", name="重新整理").click()
    with page.expect_event("load"):
        page.get_by_role("dialog").locator(".primary").click()
    expect(page.locator("#decisions li .quotable")).to_have_text(["四月上線"])
    # If the work was still under way, the page has just loaded itself a second time.
    page.wait_for_load_state()
    expect(page.get_by_role("checkbox")).to_be_checked()
    fill_in(page, "新增 待辦事項", text=MARKUP, owner="王小明", due="2026-12-31")
    expect(page.locator("#actions li").last).to_contain_text(MARKUP)
    fill_in(page, "分享", person="A104")
    expect(page.locator("#readers")).to_contain_text("李佳穎")
    page.get_by_role("button", name="匯出").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    assert "2026-12-31" in download.value.path().read_text("utf-8")

    follow(page.get_by_role("navigation").get_by_role("link", name="會議記錄"))
    page.get_by_role("searchbox").fill("四月上线")
    with page.expect_navigation():
        page.keyboard.press("Enter")
    expect(page.locator("tbody tr")).to_have_count(1)
    follow(page.locator("tbody a"))
    page.get_by_role("button", name="刪除", exact=True).click()
    page.locator("#confirmation .primary").click()
    expect(page.locator("tbody a")).to_have_text(["新版首頁設計評審"])
