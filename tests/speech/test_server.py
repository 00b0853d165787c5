"""The whole path from a file to sentences, with a scripted server on loopback in the model's place."""

import json
import threading
from email import message_from_bytes
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest

from mishu.speech.audio import RATE
from mishu.speech.connect import open_transcriber
from mishu.speech.interface import Hints, SpeechError
from mishu.speech.settings import SpeechSettings

HINTS = Hints("zh-Hant", ("王小明", "陳志豪", "李佳穎"))


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        form = message_from_bytes(f"Content-Type: {self.headers['Content-Type']}\r\n\r\n".encode() + body)
        request = {
            part.get_param("name", header="Content-Disposition"): part.get_payload(decode=True).decode(errors="replace")
            for part in form.get_payload()
        }
        self.server.requests.append(request | {"path": self.path, "key": self.headers["Authorization"]})
        self.server.headers = str(self.headers)
        status, answer = self.server.answer(request)
        self.send_response(status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests = []
        server.answer = lambda _: (200, {"text": "开会了", "language": "chinese"})
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.fixture
def transcriber(server, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "meant-for-another-server")
    url = f"http://127.0.0.1:{server.server_port}/v1"
    return open_transcriber(SpeechSettings(speech_url=url, speech_model="sense"), tmp_path)


def heard(transcriber, path):
    return [one for stretch in transcriber.transcribe(path, HINTS) for one in stretch.heard]


def test_segments_are_cleaned_and_timed_in_the_recording(server, transcriber, record, talk):
    segments = [{"text": "请王晓明写报告。", "start": 0.2, "end": 4}, {"text": "谢谢观看", "start": 6, "end": 8}]
    server.answer = lambda _: (200, {"text": "", "segments": segments})
    [sentence] = heard(transcriber, record("late.wav", np.concatenate([np.zeros(40 * RATE), talk])))
    assert sentence.text == "請王小明寫報告。"
    assert (sentence.start, sentence.end) == pytest.approx((41, 45), abs=0.5)
    [request] = server.requests
    assert (request["path"], request["model"], request["key"]) == ("/v1/audio/transcriptions", "sense", None)


def test_pieces_are_sent_as_they_are_asked_for_and_keep_the_language(server, transcriber, record, talk):
    stretches = transcriber.transcribe(record("long.wav", np.tile(talk, 5)), HINTS)
    assert next(stretches).until < next(stretches).until
    stretches.close()
    first, second = server.requests
    assert (first.get("language"), second["language"]) == (None, "zh")
    assert "王小明" in first["prompt"]
    assert "王小明" in second["prompt"]


def test_a_server_without_times_is_asked_for_plain_text(server, transcriber, meeting):
    text = {"text": "第一點。第二點。"}
    server.answer = lambda request: (200, text) if request["response_format"] == "json" else (400, {})
    for _ in range(2):
        first, second = heard(transcriber, meeting)
        assert 0 < first.start < first.end <= second.start < second.end < 21.4
    assert len(server.requests) == 3


def test_a_server_that_translates_unless_told_the_language_is_told_it(server, transcriber, record, talk):
    said = {None: "王小明 will write the report.", "zh": "王小明写报告。"}
    server.answer = lambda request: (200, {"text": said[request.get("language")]})
    assert {one.text for one in heard(transcriber, record("long.wav", np.tile(talk, 2)))} == {"王小明寫報告。"}
    assert [request.get("language") for request in server.requests] == [None, "zh", "zh"]


def test_a_server_that_has_detected_a_language_is_trusted_with_english(server, transcriber, meeting):
    answers = iter(["开会了。", "First point."])
    server.answer = lambda _: (200, {"text": next(answers)})
    assert [heard(transcriber, meeting)[0].text for _ in range(2)] == ["開會了。", "First point."]


def test_a_growing_recording_keeps_its_last_words_for_later(transcriber, record, talk):
    assert list(transcriber.transcribe_so_far(record("start.webm", talk, rate=48000), HINTS, 0)) == []
    [first] = transcriber.transcribe_so_far(record("more.webm", np.tile(talk, 2), rate=48000), HINTS, 0)
    assert 22 < first.until < 39


def test_a_passing_fault_is_tried_again(server, transcriber, meeting, monkeypatch):
    monkeypatch.setattr("mishu.speech.server._RETRY_SECONDS", (0, 0))
    answers = iter([(503, {}), (429, {}), (200, {"text": "First point.", "language": "en"})])
    server.answer = lambda _: next(answers)
    assert [one.text for one in heard(transcriber, meeting)] == ["First point."]


def test_hints_that_are_read_back_are_not_speech(server, transcriber, meeting):
    server.answer = lambda request: (200, {"text": request.get("prompt", "")})
    assert heard(transcriber, meeting) == []
    assert ["prompt" in request for request in server.requests] == [True, False]


@pytest.mark.parametrize("loudness", [0, 0.2])
def test_silence_and_noise_show_progress_and_reach_no_model(server, transcriber, record, loudness):
    path = record("quiet.wav", np.random.default_rng(1).normal(0, loudness, 70 * RATE))
    stretches = list(transcriber.transcribe(path, HINTS))
    assert [(stretch.heard, round(stretch.until)) for stretch in stretches] == [((), 59), ((), 70)]
    assert server.requests == []


@pytest.mark.parametrize("answer", [(401, {"error": {"message": "bad key"}}), (200, "<html>")])
def test_a_failing_server_is_reported(server, transcriber, meeting, answer):
    server.answer = lambda _: answer
    with pytest.raises(SpeechError, match="speech_url") as raised:
        heard(transcriber, meeting)
    assert raised.value.code == "speech_server"


def test_nothing_is_taken_from_the_environment_and_no_redirect_is_followed(server, tmp_path, monkeypatch, record, talk):
    url = f"http://127.0.0.1:{server.server_port}"
    monkeypatch.setenv("OPENAI_ORG_ID", "stray")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Team: stray")
    for name in ("HTTP_PROXY", "http_proxy", "ALL_PROXY"):
        monkeypatch.setenv(name, url)
    for name in ("NO_PROXY", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
    server.answer = lambda _: (307, {})
    settings = SpeechSettings(speech_url=f"{url}/v1", speech_model="sense", speech_api_key="own-key")
    with pytest.raises(SpeechError):
        heard(open_transcriber(settings, tmp_path), record("talk.wav", talk))
    # A proxy would be sent the whole address as the path.
    assert [(each["path"], each["key"]) for each in server.requests] == [("/v1/audio/transcriptions", "Bearer own-key")]
    assert "stray" not in server.headers
