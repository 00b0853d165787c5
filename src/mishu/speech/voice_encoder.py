"""Turns a short stretch of speech into a voiceprint, with Resemble AI's voice encoder run in numpy.

The weights are read from the `resemblyzer` package, which is never imported, so torch need not be installed.
"""

import pickle
from collections import OrderedDict
from collections.abc import Sequence
from pathlib import Path
from typing import IO, Any

import numpy as np
from faster_whisper.feature_extractor import FeatureExtractor
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from mishu.speech.audio import RATE, Samples

Matrix = NDArray[np.float32]

# The encoder was trained on 40 mel bands of 25 ms of sound every 10 ms.
_BANDS, _FRAME, _HOP = 40, 400, 160
_LOUDNESS = 10 ** (-24 / 20)
_LAYERS = 3
_FILTERS = FeatureExtractor.get_mel_filters(RATE, _FRAME, _BANDS).astype(np.float32)
_TAPER = np.hanning(_FRAME + 1)[:-1].astype(np.float32)


class VoiceEncoder:
    def __init__(self, weights: Path) -> None:
        with weights.open("rb") as file:
            state = _read_checkpoint(file)["model_state"]
        self._layers = [
            (
                np.hstack([state[f"lstm.weight_ih_l{layer}"], state[f"lstm.weight_hh_l{layer}"]]).T.copy(),
                state[f"lstm.bias_ih_l{layer}"] + state[f"lstm.bias_hh_l{layer}"],
            )
            for layer in range(_LAYERS)
        ]
        self._projection, self._bias = state["linear.weight"].T.copy(), state["linear.bias"].copy()

    def encode(self, clips: Sequence[Samples]) -> Matrix:
        """Return a unit vector for each clip. The clips are of one length, and 1.6 seconds suits the model best."""
        size = len(self._projection)
        hidden = [np.zeros((len(clips), size), np.float32)] * _LAYERS
        cells = list(hidden)
        for step in np.stack(list(map(_mel_frames, clips)), axis=1):
            for layer, (weights, bias) in enumerate(self._layers):
                entry, forget, new, exit_ = np.hsplit(np.hstack([step, hidden[layer]]) @ weights + bias, 4)
                cells[layer] = _sigmoid(forget) * cells[layer] + _sigmoid(entry) * np.tanh(new)
                step = hidden[layer] = _sigmoid(exit_) * np.tanh(cells[layer])
        return unit(np.maximum(hidden[-1] @ self._projection + self._bias, 0))


def unit(rows: Matrix) -> Matrix:
    scaled: Matrix = rows / np.maximum(np.linalg.norm(rows, axis=-1, keepdims=True), 1e-9)
    return scaled


def _sigmoid(values: Matrix) -> Matrix:
    squashed: Matrix = 0.5 * np.tanh(0.5 * values) + 0.5
    return squashed


def _mel_frames(clip: Samples) -> Matrix:
    # Each clip is levelled, so that someone who leans away from the microphone keeps their voice.
    level = clip * np.float32(_LOUDNESS / max(float(np.sqrt(np.mean(clip**2))), 1e-6))
    frames: Matrix = np.abs(np.fft.rfft(sliding_window_view(level, _FRAME)[::_HOP] * _TAPER)) ** 2 @ _FILTERS.T
    return frames


def _read_checkpoint(file: IO[bytes]) -> Any:
    """Read torch's older format: three headers, the object, the order of its buffers, and then each buffer."""
    buffers: dict[str, Matrix] = {}

    def tensor(buffer: Matrix, offset: int, shape: tuple[int, ...], strides: tuple[int, ...], *_: object) -> Matrix:
        return np.ndarray(shape, np.float32, buffer, offset * 4, [stride * 4 for stride in strides])

    class TensorsOnly(pickle.Unpickler):
        def find_class(self, module: str, name: str) -> Any:
            return {"OrderedDict": OrderedDict, "FloatStorage": None, "_rebuild_tensor_v2": tensor}[name]

        def persistent_load(self, reference: Any) -> Matrix:
            return buffers.setdefault(reference[2], np.empty(reference[4], np.float32))

    *_, checkpoint, order = [TensorsOnly(file).load() for _ in range(5)]
    for key in order:
        file.read(8)  # This is the buffer's length.
        buffers[key][:] = np.frombuffer(file.read(buffers[key].nbytes), "<f4")
    return checkpoint
