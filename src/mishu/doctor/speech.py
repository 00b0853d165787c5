"""Checks that recordings can be transcribed."""

from collections.abc import Iterator
from pathlib import Path

from mishu.doctor.check import CheckResult, Installation
from mishu.speech.connect import open_diarizer, open_transcriber, speech_cache


def speech(installation: Installation) -> Iterator[CheckResult]:
    """Check the speech settings. Nothing is downloaded, since the default model is large and may never be needed."""
    settings, name = installation.settings, installation.settings.speech_model
    if settings.speech_speakers and not open_diarizer(settings):
        yield CheckResult("Speakers are not told apart: run `pip install --no-deps resemblyzer==0.1.4`", "skipped")
    if settings.speech_url:
        yield CheckResult(f"{name} on {settings.speech_url.host}: try it with `mishu minutes FILE`", "skipped")
        return
    is_on_the_hub = name.count("/") == 1 and not name.startswith(("/", ".", "~")) and not Path(name).is_dir()
    if is_on_the_hub and not any(speech_cache().glob(f"{Path(name).name}-int8-*/model.bin")):
        yield CheckResult(f"{name} will be downloaded for the first recording", "skipped")
        return
    open_transcriber(settings, speech_cache()).prepare(lambda _: None)
    yield CheckResult(f"{name} loads")
