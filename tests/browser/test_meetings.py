import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def page(chat, follow):
    follow(chat.page.locator("#side").get_by_role("link", name="會議", exact=True))
    return chat.page


def test_a_free_slot_is_booked_moved_and_cancelled(page, follow):
    dialog, main = page.get_by_role("dialog"), page.locator("#main")
    follow(main.get_by_role("link", name="會議室", exact=True))
    follow(page.get_by_label("後一天"))
    page.get_by_role("region", name="貓空討論室").get_by_role("button", name="15:00–19:00").click(
        position={"x": 20, "y": 65}
    )
    expect(dialog.get_by_label("開始")).to_have_value("16:00")
    dialog.get_by_role("textbox", name="主題").fill(MARKUP)
    dialog.locator("[name=invite]").fill("佳穎")
    dialog.get_by_role("button", name="預覽").click()
    for words in MARKUP, "2026/12/22（二）16:00–17:00", "貓空討論室", "李佳穎":
        expect(dialog.locator(".facts")).to_contain_text(words)
    follow(dialog.get_by_role("button", name="確認預約"))
    expect(main.get_by_role("heading", name=MARKUP)).to_be_visible()

    main.get_by_role("button", name="改期或修改").click()
    dialog.get_by_label("開始").fill("14:00")
    dialog.get_by_role("button", name="預覽").click()
    expect(dialog.get_by_role("alert")).to_contain_text("已經有人預約")
    dialog.locator("[name=room]").select_option("R4")
    dialog.get_by_role("button", name="預覽").click()
    expect(dialog.locator("[data-warnings]")).to_have_text("李佳穎那時另有行程。")
    dialog.get_by_role("button", name="返回修改").click()
    dialog.get_by_label("李佳穎").uncheck()
    dialog.get_by_role("button", name="預覽").click()
    follow(dialog.get_by_role("button", name="確認修改"))
    expect(main.locator(".facts").first).to_contain_text("14:00–15:00")
    expect(main.locator(".members")).not_to_contain_text("李佳穎")

    main.get_by_role("button", name="取消會議").click()
    follow(dialog.get_by_role("button", name="確認取消"))
    follow(main.get_by_role("link", name="我的一週"))
    expect(main.get_by_role("link", name=MARKUP)).to_contain_text("已取消")


def test_on_a_phone_the_pages_fit_and_a_calendar_link_is_made_and_revoked(page, follow):
    page.set_viewport_size({"width": 360, "height": 740})
    dialog, fits = page.get_by_role("dialog"), "main => main.scrollWidth <= main.clientWidth"
    page.get_by_role("button", name="建立連結").click()
    link = dialog.get_by_role("textbox").input_value()
    assert "研發週會" in page.request.get(link).text()
    follow(dialog.get_by_role("button", name="關閉"))
    page.get_by_role("button", name="撤銷").click()
    follow(dialog.get_by_role("button", name="確"))
    assert page.request.get(link).status == 404
    for name in "研發週會", "技術與工具中心會議室":
        assert page.locator("#main").evaluate(fits)
        follow(page.get_by_role("link", name=name))
    assert page.locator("#main").evaluate(fits)
    page.get_by_role("region", name="九份會客室").get_by_role("button").click()
    expect(dialog.get_by_label("開始")).to_have_value("09:30")


def test_in_chat_a_meeting_is_found_opened_booked_moved_and_cancelled(chat, follow):
    found = chat.say("上週有什麼會議")
    opened = chat.reply_to(found.get_by_role("button", name="新版首頁設計評審").click)
    expect(opened).to_contain_text("陳冠宇")
    expect(opened.locator("a[href^='/minutes/']")).to_be_visible()

    expect(chat.say("明天下午四點訂貓空，跟佳穎討論招募計畫")).to_contain_text("16:00–17:00")
    expect(chat.choose("確認預約")).to_have_attribute("data-kind", "submitted")
    expect(chat.say("把明天的招募計畫改到十點")).to_contain_text("10:00–11:00")
    expect(chat.choose("確認變更")).to_have_attribute("data-kind", "submitted")
    chat.say("取消明天的招募計畫")
    expect(chat.choose("確認取消")).to_have_attribute("data-kind", "submitted")

    follow(chat.page.locator("#side").get_by_role("link", name="會議", exact=True))
    for words in "10:00–11:00", "貓空討論室", "已取消":
        expect(chat.page.get_by_role("link", name="招募計畫")).to_contain_text(words)
