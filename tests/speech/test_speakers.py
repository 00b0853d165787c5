"""Real sound through the real voice encoder.

`three-voices.ogg` is an invented meeting, spoken by Piper's voices en_US-john-medium, en_US-kristin-medium and
en_US-ljspeech-medium (rhasspy/piper-voices), which were trained on recordings in the public domain.
"""

import sys

import numpy as np
import pytest
from support.paths import THREE_VOICES

from mishu.doctor.check import Installation
from mishu.doctor.speech import speech
from mishu.settings import Settings
from mishu.speech.audio import RATE, read_pieces
from mishu.speech.clustering import group_voices
from mishu.speech.connect import open_diarizer
from mishu.speech.settings import SpeechSettings
from mishu.speech.voice_encoder import unit

SPOKEN_AT = [(3, "john"), (6, "kristin"), (11, "john"), (14, "ljspeech"), (17, "kristin"), (19.5, "john")]


def turns_of(path):
    return open_diarizer(SpeechSettings()).turns(path, lambda _: None)


def voices_at(turns, times):
    return [next(turn.voice for turn in turns if turn.start <= time < turn.end) for time in times]


def test_three_voices_are_told_apart_without_torch():
    times, names = zip(*SPOKEN_AT, strict=True)
    found = voices_at(turns_of(THREE_VOICES), times)
    assert None not in found
    assert [found.index(voice) for voice in found] == [names.index(name) for name in names]
    assert not {"resemblyzer", "librosa"} & set(sys.modules)


def test_one_voice_stays_one_when_it_gets_faint(record, talk):
    assert {turn.voice for turn in turns_of(record("fading.wav", np.concatenate([talk, talk / 20])))} - {None} == {0}


def test_a_short_reply_by_someone_new_goes_to_nobody(record, talk):
    reply = np.concatenate(list(read_pieces(THREE_VOICES, 1)))[19 * RATE : 20 * RATE + RATE // 2]
    turns = turns_of(record("reply.wav", np.concatenate([talk, reply])))
    assert voices_at(turns, [2, len(talk) / RATE + 0.5]) == [0, None]


def test_silence_has_no_speaker(record):
    assert turns_of(record("quiet.wav", np.zeros(RATE))) == []


@pytest.mark.parametrize("count", [1, 12])
def test_the_voices_of_a_long_meeting_are_counted(count):
    random = np.random.default_rng(count)
    speakers = np.repeat(random.integers(count, size=200), 10)
    shared, own, noise = (unit(random.normal(size=(rows, 256))) for rows in (1, count, len(speakers)))
    prints = unit(0.7 * shared + 0.5 * own[speakers] + 0.5 * noise).astype(np.float32)
    labels = group_voices(prints, np.arange(len(prints)) % 10 == 0, np.ones(len(prints), bool))
    assert len(set(labels)) == len(set(zip(labels, speakers, strict=True))) == count


def test_it_can_be_turned_off():
    assert open_diarizer(SpeechSettings(speech_speakers=False)) is None


def test_the_doctor_says_how_to_install_the_encoder(monkeypatch, tmp_path):
    monkeypatch.setattr("mishu.speech.connect.find_spec", lambda _: None)
    monkeypatch.setenv("MISHU_SPEECH_SPEAKERS", "true")
    first = next(speech(Installation(tmp_path, Settings)))
    assert "pip install --no-deps resemblyzer" in first.text
