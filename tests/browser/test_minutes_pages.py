"""Going over minutes on their page, and ticking off one's own actions."""

import json
from contextlib import closing
from datetime import date

import pytest
from playwright.sync_api import expect
from support.minutes import TALK, trip_findings

from mishu.db.database import Database
from mishu.features.minutes.records import History, ReplacedValue
from mishu.features.minutes.tables import minutes

pytestmark = pytest.mark.browser


def test_from_an_upload_to_a_ticked_action(open_chat, follow, tmp_path):
    chat, path = open_chat("/minutes/new"), tmp_path / "員工旅遊.txt"
    page = chat.page
    path.write_text(TALK + "\n羅建宏：嗯。" * 200 + "\n江雅文：本來想去墾丁。", "utf-8")
    page.locator("#picker").set_input_files(path)
    chat.say("")
    chat.reload()
    expect(chat.choose("摘要與待辦事項")).to_have_attribute("data-kind", "minutes")
    chat.reload()
    expect(page.locator("#welcome")).to_be_visible()
    expect(page.locator(".reply, #subjects li")).to_have_count(0)

    findings = trip_findings()
    findings.decisions[0].replaced.append(ReplacedValue(field="text", value="去墾丁", line=207))
    findings.to_confirm[0].owner = page.request.get(page.url.replace("minutes/new", "api/v1/me")).json()["name"]
    findings.to_confirm[0].due = date(2026, 12, 18)
    history = History(generated=findings)
    history.number(findings)
    with closing(Database(f"sqlite:///{tmp_path}/home/demo/mishu.db")) as database, database.write() as connection:
        stored = minutes.update().where(minutes.c.title == "員工旅遊")
        connection.execute(
            stored.values(
                findings=json.dumps(findings.model_dump(mode="json") | {"history": history.model_dump(mode="json")})
            )
        )
    follow(page.locator("#latest").get_by_role("link", name="員工旅遊"))
    expect(page.locator("#lines li")).to_have_count(200)
    page.get_by_role("link", name="原為：去墾丁").click()
    expect(page.locator(".cited")).to_contain_text("本來想去墾丁")
    page.locator("#talk-pages a").click()
    expect(page.locator("#lines li")).to_have_count(200)
    page.get_by_role("button", name="捨棄 可以帶眷屬").click()
    expect(page.locator("#to-confirm li")).to_have_count(1)
    page.get_by_role("button", name="復原").click()
    expect(page.locator("#to-confirm li")).to_have_count(2)
    page.get_by_role("button", name="採納 問保險").click()
    expect(page.locator("#actions")).to_contain_text("問保險")
    page.locator("#edit-actions2").click()
    page.locator("#task textarea").fill("問保險\n含眷屬")
    page.locator("#task").get_by_role("button", name="儲存").click()
    expect(page.locator("#actions li").last).to_contain_text("已修改")
    expect(page.locator("#actions li").last).not_to_contain_text("也許")
    assert page.locator("#actions .quotable").last.inner_text() == "問保險\n含眷屬"

    follow(page.get_by_role("navigation").get_by_role("link", name="會議記錄"))
    follow(page.get_by_role("link", name="我的待辦"))
    expect(page.locator("#open")).to_contain_text("已逾期")
    page.get_by_role("checkbox", name="問保險").click()
    follow(page.locator("#finished li", has_text="問保險").locator(".citation"))
    expect(page.locator(".cited")).to_contain_text("保險也許我問問看")
