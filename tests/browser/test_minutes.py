"""A recording in the web chat. The transcription server is a fake that answers when the test lets it."""

import json
import re
import threading
import wave
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from docx import Document
from playwright.sync_api import expect
from support.paths import RECORDING, THREE_VOICES

from mishu.speech.audio import RATE, read_pieces

pytestmark = pytest.mark.browser

HEARS = """async (bytes) => {
  navigator.mediaDevices.getUserMedia = async () => {
    const context = new AudioContext();
    const buffer = await context.decodeAudioData(new Uint8Array(bytes).buffer);
    const source = new AudioBufferSourceNode(context, { buffer });
    const microphone = source.connect(context.createMediaStreamDestination());
    source.start();
    return microphone.stream;
  };
}"""


@pytest.fixture(autouse=True)
def answering(monkeypatch, _own_environment):
    answering = threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            answering.wait(120)
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps({"text": "那就決定三月上線。小明，報告你下週五給我。"}).encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        monkeypatch.setenv("MISHU_SPEECH_URL", f"http://127.0.0.1:{server.server_port}/v1")
        monkeypatch.setenv("MISHU_SPEECH_SPEAKERS", "true")
        yield answering
        answering.set()
        server.shutdown()


def send_recording(chat, tmp_path):
    # Over the limit for other attachments.
    path, samples = tmp_path / "週會.wav", np.concatenate([*read_pieces(RECORDING, 1), np.zeros(20 * RATE)])
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes((samples * 32000).astype("<i2").tobytes())
    chat.page.locator("#picker").set_input_files(path)
    chat.say("幫我做摘要")
    expect(chat.page.locator(".work")).to_contain_text("正在轉成文字")


def test_minutes_arrive_after_other_talk_and_a_reload(chat, answering, tmp_path):
    send_recording(chat, tmp_path)
    expect(chat.say("查詢下週的會議")).to_have_attribute("data-kind", "results")
    chat.reload()
    expect(chat.page.get_by_role("progressbar")).to_be_visible()
    answering.set()
    expect(chat.replies.last).to_contain_text("三月上線")
    expect(chat.page.locator(".work")).to_have_count(0)
    chat.wait_until_ready()
    with chat.page.expect_download() as download:
        chat.choose("匯出成 Word").get_by_role("link").click()
    assert any("三月上線" in each.text for each in Document(str(download.value.path())).paragraphs)


def test_the_button_cancels(chat, answering, tmp_path):
    send_recording(chat, tmp_path)
    # A poll can see the work gone before the cancellation has removed its file.
    with chat.page.expect_response(lambda response: response.request.method == "DELETE"):
        chat.page.locator(".work").get_by_role("button").click()
    expect(chat.replies.last).to_have_attribute("data-kind", "cancelled")
    assert list((tmp_path / "home/demo/recordings").iterdir()) == []
    answering.set()


def test_the_player_jumps_to_a_citation(chat, answering, tmp_path):
    send_recording(chat, tmp_path)
    answering.set()
    with chat.page.expect_response("**/recording") as sound:
        chat.page.get_by_role("link", name="開啟記錄").click()
    assert sound.value.status == 206
    player = chat.page.locator("#player")
    # The page preloads only the metadata.
    expect(player).not_to_have_js_property("readyState", 0)
    player.evaluate("player => { player.playbackRate = 0; player.currentTime = player.duration; }")
    chat.page.locator("#actions .citation").last.click()
    start = float(chat.page.locator(".cited.playing").get_attribute("data-start"))
    assert player.evaluate("player => player.currentTime") == pytest.approx(start, abs=0.05)
    expect(player).to_have_js_property("paused", False)


def record(chat, seconds):
    """Records from a microphone that hears a meeting, and gives the first sound that is sent."""
    chat.page.evaluate(HEARS, list(THREE_VOICES.read_bytes()))
    with chat.page.expect_response("**/recordings/*/sound") as sent:
        chat.page.get_by_role("button", name="開始錄音").click()
    expect(chat.page.locator("#recorded")).to_have_text(re.compile(f"00:00:(0[{seconds}-9]|[1-5])"))
    return sent.value


def test_a_recording_outlives_its_tab_and_no_other_tab_ends_it_early(open_chat, answering):
    answering.set()
    first = open_chat("/minutes/new")
    sent = record(first, 3)
    second = open_chat("/minutes/new")
    with first.page.expect_response(sent.url) as later:
        second.page.wait_for_load_state("networkidle")
    assert later.value.json()["size"] > sent.json()["size"]
    expect(second.page.locator("#live")).to_be_hidden()
    first.page.close()
    second.page.reload()
    second.page.locator("#live").get_by_role("link").click()
    assert second.page.url.split("/")[-1] in sent.url
    expect(second.page.locator("#lines")).to_contain_text("三月上線")


def test_a_recording_stops_at_the_size_limit_and_keeps_what_was_sent(open_chat, answering):
    answering.set()
    chat = open_chat("/minutes/new")
    sent, live = record(chat, 4), chat.page.locator("#live")
    # The next piece claims to come after 3 GB, which the server refuses.
    chat.page.route(sent.url, lambda to: to.continue_(post_data=to.request.post_data_json | {"offset": 3 * 10**9}))
    expect(live).to_contain_text("已達大小上限")
    expect(chat.page.locator("#record")).to_have_attribute("aria-pressed", "false")
    live.get_by_role("link").click()
    assert chat.page.url.split("/")[-1] in sent.url
    expect(chat.page.locator("#lines")).to_contain_text("三月上線")


def test_a_stopped_recording_becomes_minutes_whose_speaker_is_heard_and_named(chat, answering, demo_url):
    answering.set()
    page = chat.page
    page.goto(f"{demo_url}/minutes/new")
    record(chat, 4)
    page.get_by_role("button", name="停止").click()
    page.get_by_role("button", name="試聽發言人1").click()
    expect(page.locator("#player")).to_have_js_property("paused", False)
    voice = page.get_by_role("form", name="發言人1")
    voice.get_by_role("combobox").fill("A104")
    voice.get_by_role("button", name="儲存").click()
    expect(voice).to_have_count(0)
    expect(page.locator("#lines b").first).to_have_text("李佳穎")
