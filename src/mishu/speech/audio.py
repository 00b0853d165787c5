"""Reads the sound of a recording, a little at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, dropwhile, groupby
from pathlib import Path

import av
import numpy as np
from av.container import InputContainer
from numpy.typing import NDArray

from mishu.speech.interface import SpeechError

RATE = 16000
Samples = NDArray[np.float32]

# FFmpeg goes by content, and would also follow a playlist to other files and hosts.
_OPTIONS = {"format_whitelist": "wav,mp3,aac,mov,ogg,flac,matroska"}
_SHORTEST_GAP = RATE // 2
# A decoder needs a little sound before its output is right. This is in seconds.
_LEAD_IN = 1


def measure(path: Path, max_hours: int) -> float:
    """Return the length in seconds, after checking that some of the sound can be decoded."""
    with _open(path) as (container, stream):
        # A browser's recording states no length, and an MP3's may be a guess, so for those the packets are read.
        if container.duration and container.format.name != "mp3":
            seconds = container.duration / av.time_base
        else:
            seconds = 0
            for packet in container.demux(stream):
                if packet.pts is not None and packet.time_base:
                    seconds = float((packet.pts + (packet.duration or 0)) * packet.time_base)
                    _check_length(seconds, max_hours)
    _check_length(seconds, max_hours)
    if next(read_pieces(path, max_hours), None) is None:
        raise _corrupt("none of it can be decoded") if seconds else _empty()
    return seconds


def read_pieces(path: Path, max_hours: int, since: float = 0) -> Iterator[Samples]:
    """Yield mono samples from `since` on. What comes before is read and dropped, because seeking is not exact."""
    position, first = 0, round(since * RATE)
    with _open(path) as (container, stream):
        packets = container.demux(stream)
        # A browser's recording is resumed many times as it grows. Its packets state their times, so few are decoded.
        skips = since > _LEAD_IN and container.format.name.startswith(("matroska", "mov"))
        if skips:
            packets = dropwhile(lambda packet: (packet.pts or 0) * (packet.time_base or 0) < since - _LEAD_IN, packets)
        for frame in _resample(_decode(packets, stream)):
            if skips and not position:
                position = min(round((frame.time or 0) * RATE), first)
            _check_length(max(position / RATE, frame.time or 0), max_hours)
            # Silence stands in for lost packets and a late start, so that times match a player's.
            gap = round((frame.time or 0) * RATE) - position
            silence = [np.zeros(_SHORTEST_GAP, np.float32)] * (gap // _SHORTEST_GAP)
            for piece in (*silence, frame.to_ndarray()[0].astype(np.float32)):
                if position + len(piece) > first:
                    yield piece[max(0, first - position) :]
                position += len(piece)


@contextmanager
def _open(path: Path) -> Iterator[tuple[InputContainer, av.AudioStream]]:
    try:
        if not path.stat().st_size:
            raise _empty()
        with av.open(str(path.absolute()), options=_OPTIONS, metadata_errors="ignore") as container:
            if not container.streams.audio:
                raise SpeechError("audio_soundless", "The file has no sound track")
            yield container, container.streams.audio[0]
    except (av.FFmpegError, OSError) as error:
        raise _corrupt(error.strerror) from error


def _decode(packets: Iterator["av.Packet[av.AudioStream]"], stream: av.AudioStream) -> Iterator[av.AudioFrame]:
    for packet in packets:
        try:
            yield from stream.decode(packet)
        except av.FFmpegError:
            continue  # One damaged packet should not fail the whole recording.


def _resample(frames: Iterator[av.AudioFrame]) -> Iterator[av.AudioFrame]:
    # The sample format can change midway in joined files, and a resampler takes only one format.
    for _, alike in groupby(frames, lambda frame: (frame.format.name, frame.layout.name, frame.rate)):
        resampler = av.AudioResampler("flt", "mono", RATE)
        for frame in chain(alike, [None]):
            yield from resampler.resample(frame)


def _check_length(seconds: float, max_hours: int) -> None:
    if seconds > max_hours * 3600:
        message = f"The recording is over the limit of {max_hours} h: split it, or raise speech_max_hours"
        raise SpeechError("audio_too_long", message, hours=max_hours)


def _empty() -> SpeechError:
    return SpeechError("audio_empty", "The recording is empty")


def _corrupt(cause: str | None) -> SpeechError:
    return SpeechError("audio_corrupt", f"Cannot read the file as wav, mp3, m4a, ogg, flac, webm or mp4: {cause}")
