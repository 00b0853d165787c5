import shutil
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from support.encoders import TINY

from mishu.encoders.loader import EncoderError, EncoderLoader


def finish_downloads():
    for thread in threading.enumerate():
        if thread.name == "mishu-encoders":
            thread.join(60)


def test_threads_share_one_download_and_one_encoder(mirror, tmp_path):
    loader, lines = EncoderLoader(mirror.url, tmp_path / "cache"), []
    loader.announce = lines.append
    with ThreadPoolExecutor(4) as pool:
        [encoder] = set(pool.map(loader.get, [TINY] * 4))
    assert encoder.embed(["a dog"]).shape == (1, 16)
    assert lines.count("Downloading tiny-bert: 100%") == 1


def test_neither_a_cached_encoder_nor_a_new_adapter_asks_the_hub(mirror, tmp_path):
    first = EncoderLoader(mirror.url, tmp_path / "cache").load(TINY)
    mirror.requests.clear()
    np.savez(tmp_path / "adapter.npz", **{"labels.kinds": ["one"]})
    loader = EncoderLoader(mirror.url, tmp_path / "cache")
    loader.fetch_in_background([TINY])
    assert loader.get(TINY).version == first.version
    assert loader.load(replace(TINY, adapter=tmp_path / "adapter.npz")).labels("kinds") == ["one"]
    assert not mirror.requests


def test_nobody_waits_for_a_download_in_the_background(mirror, tmp_path):
    mirror.open.clear()
    loader = EncoderLoader(mirror.url, tmp_path / "cache")
    loader.fetch_in_background([TINY])
    assert loader.get(TINY) is None
    mirror.open.set()
    finish_downloads()
    assert loader.get(TINY)


def test_a_failure_is_logged_once_and_not_tried_again(mirror, tmp_path, caplog):
    mirror.is_down = True
    loader = EncoderLoader(mirror.url, tmp_path / "cache")
    assert [loader.get(TINY) for _ in range(3)] == [None] * 3
    assert len(mirror.requests) == 1
    assert caplog.text.count("mishu models fetch") == 1
    (warning,) = [line for line in caplog.text.splitlines() if "Cannot get example/tiny-bert" in line]
    assert warning.endswith("Until then Mishu reads by its rules alone, and asks more often")


def test_a_server_tries_again_only_after_a_while(mirror, tmp_path, monkeypatch):
    mirror.is_down = True
    loader = EncoderLoader(mirror.url, tmp_path / "cache")
    loader.fetch_in_background([TINY])
    finish_downloads()
    mirror.is_down = False
    assert loader.get(TINY) is None
    finish_downloads()
    assert len(mirror.requests) == 1
    monkeypatch.setattr("mishu.encoders.loader.monotonic", lambda: float("inf"))
    loader.get(TINY)
    finish_downloads()
    assert loader.get(TINY)


@pytest.mark.parametrize("name", ["config.json", "model.safetensors", "sentencepiece.bpe.model"])
def test_a_damaged_file_gives_no_encoder_and_a_reason(tiny_folder, tmp_path, name):
    path = tiny_folder / TINY.base.name / name
    whole = path.read_bytes()
    path.write_bytes(whole[: len(whole) // 2])
    loader = EncoderLoader(str(tiny_folder), tmp_path / "cache")
    assert loader.get(TINY) is None
    with pytest.raises(EncoderError, match="tiny encoder"):
        loader.load(TINY)


def test_an_assistant_that_needs_no_encoder_imports_none_of_their_libraries(tmp_path):
    program = f"""
import sys, pathlib, mishu, mishu.cli.commands, mishu.dialogue.roles.encoder as roles
with mishu.open_assistant(pathlib.Path({str(tmp_path)!r})) as assistant:
    assert roles.EncoderRoleReader(assistant.encoders).read("hello", "none") is None
print(*sys.modules.keys() & {{"ctranslate2", "sentencepiece", "huggingface_hub", "torch"}})
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == ""


@pytest.fixture
def needs_tiny(monkeypatch, own_caches):
    for module in ("mishu.assistant", "mishu.doctor.encoders"):
        monkeypatch.setattr(f"{module}.needed_encoders", lambda: [TINY])


def test_a_fetched_folder_serves_a_closed_network(mishu, mirror, needs_tiny, tmp_path, monkeypatch):
    monkeypatch.setenv("MISHU_ENCODERS", mirror.url)
    assert "tiny is not downloaded yet" in mishu("doctor")[0]
    out, _ = mishu("models", "fetch", "--no-speech", "--to", str(tmp_path / "carried"))
    assert f"encoders = '{tmp_path / 'carried'}'" in out
    for cache in ("hub", "cache"):
        shutil.rmtree(tmp_path / cache)
    mirror.is_down = True
    monkeypatch.setenv("MISHU_ENCODERS", "../carried")
    assert "encoders: tiny loads" in mishu("doctor")[0]


def test_with_no_hub_the_doctor_says_why_and_fetching_fails(mishu, dead_url, needs_tiny, monkeypatch):
    monkeypatch.setenv("MISHU_ENCODERS", dead_url)
    out, error = mishu("doctor")
    assert not error
    assert "warning encoders: Cannot get example/tiny-bert" in out
    assert "Cannot get example/tiny-bert" in mishu("models", "fetch")[1]
