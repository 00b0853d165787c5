import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

PASSWORD = "correct horse battery"
MARKUP = "<img src=x onerror=alert(1)>"


@pytest.fixture
def setup_link():
    """A first start, with an empty data folder."""
    command = [shutil.which("mishu", path=Path(sys.executable).parent), "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            server.stdout.readline()
            yield re.search(r"http://\S+", server.stdout.readline())[0]
        finally:
            server.terminate()


@pytest.fixture
def page(setup_link, open_context):
    """The first administrator's tab."""
    page = open_context("en-GB", setup_link).new_page()
    page.goto(setup_link)
    for label, text in ("Employee id", "E1"), ("Name", "林怡君"), ("Password", PASSWORD):
        page.get_by_label(re.compile(f"^{label}")).fill(text)
    page.keyboard.press("Enter")
    page.wait_for_url("**/admin/checklist")
    return page


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def sign_out(page, name):
    press(page, name)
    press(page, "Sign out")
    page.wait_for_url("**/sign-in")


def test_signing_out_and_in_again_leads_to_the_page_asked_for(page, follow):
    asked = page.url
    sign_out(page, "林怡君")
    page.goto(asked)
    page.get_by_label("Employee id or email").fill("E1")
    page.get_by_label("Password").fill("wrong")
    press(page, "Sign in")
    expect(page.get_by_role("alert")).to_have_text("The account or the password is wrong.")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")
    page.wait_for_url(asked)

    page.set_viewport_size({"width": 390, "height": 800})
    press(page, "Navigation")
    follow(page.get_by_role("link", name="Chat"))
    expect(page.locator("#composer")).to_have_attribute("aria-busy", "false")
    page.get_by_role("textbox").fill("/help")
    page.keyboard.press("Enter")
    expect(page.locator(".reply")).to_have_attribute("data-kind", "info")


def test_an_imported_colleague_is_invited_and_gets_in(page, follow):
    follow(page.get_by_role("link", name="Go there").first)
    staff = f"id,name,department\nE2,陳大文,{MARKUP}\n".encode()
    page.locator("[type=file]").set_input_files({"name": "staff.csv", "mimeType": "text/csv", "buffer": staff})
    press(page, "Preview")
    expect(page.get_by_role("row", name="陳大文")).to_contain_text(MARKUP)
    press(page, "Import")
    expect(page.locator(".toast")).to_have_text("Imported")

    follow(page.get_by_role("link", name="People", exact=True))
    follow(page.get_by_role("link", name="陳大文"))
    press(page, "Make an invitation link")
    link = page.get_by_role("dialog").get_by_role("textbox").input_value()
    page.keyboard.press("Escape")
    sign_out(page, "林怡君")

    page.goto(link)
    page.get_by_label("New password").fill(PASSWORD)
    press(page, "Set the password")
    expect(page.get_by_role("heading", name="Hello, 陳大文")).to_be_visible()
    expect(page.get_by_role("link", name="People", exact=True)).to_have_count(0)


def test_a_document_is_uploaded_restricted_and_removed(page, follow):
    follow(page.get_by_role("link", name="Documents"))
    dialog, row = page.get_by_role("dialog"), page.get_by_role("row", name="Parking")
    press(page, "Upload")
    policy = {"name": "parking.md", "mimeType": "text/markdown", "buffer": b"# Parking\n\nIt is free."}
    page.locator("[type=file]").set_input_files(policy)
    press(dialog, "Upload")
    expect(dialog).to_contain_text("Who may read it: Everyone")
    follow(dialog.get_by_role("button", name="Close"))
    expect(row).to_contain_text("Everyone")
    press(row, "Set readers")
    dialog.get_by_label("And these people").fill("E1")
    follow(dialog.get_by_role("button", name="Save"))
    expect(row).to_contain_text("林怡君")
    press(page, "Upload")
    page.locator("[type=file]").set_input_files(policy | {"buffer": b"# Parking rules\n\nIt costs 50."})
    press(dialog, "Upload")
    expect(dialog.get_by_role("alert")).to_contain_text("parking · Parking · 林怡君")
    dialog.get_by_label("If a document of the same name exists").select_option("replace")
    press(dialog, "Upload")
    expect(dialog).to_contain_text("Replaced: Parking Who may read it: 林怡君")
    follow(dialog.get_by_role("button", name="Close"))
    press(row, "Remove")
    press(dialog, "Confirm")
    expect(page.get_by_text("No documents yet.")).to_be_visible()


def test_a_second_invitation_does_not_claim_to_be_copied(page):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(page.url.replace("checklist", "people/E1"))
    for _ in range(2):
        press(page, "Make an invitation link")
        press(page, "Copy")
        expect(page.get_by_role("button", name="Copied")).to_be_visible()
        press(page, "Close")
