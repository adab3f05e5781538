"""Small synthesised sounds."""

import io
from collections.abc import Sequence

import numpy as np
from scipy.io import wavfile
from scipy.signal import butter, sosfilt

from . import write
from .shapes import Array

RATE = 22050
BELL = (1, 0, 0.4, 0, 0.15)
PLUCK = (1, 0.5, 0.25, 0.12)


def _fading(samples: Array) -> Array:
    count = len(samples)
    return samples * np.minimum(np.arange(count) / (0.004 * RATE), 1) * np.linspace(1, 0, count) ** 3


def note(pitch: float, seconds: float, harmonics: Sequence[float] = PLUCK, slide: float = 0) -> Array:
    """`pitch` is a MIDI note, and `slide` is in semitones."""
    hertz = 440 * 2 ** ((pitch - 69 + np.linspace(0, slide, int(seconds * RATE))) / 12)
    phase = 2 * np.pi * np.cumsum(hertz) / RATE
    return _fading(np.sum([level * np.sin(phase * (row + 1)) for row, level in enumerate(harmonics)], axis=0))


def tune(
    pitches: Sequence[float], gap: float, seconds: float, harmonics: Sequence[float] = PLUCK, slide: float = 0
) -> list[tuple[float, Array]]:
    """Notes that start `gap` seconds apart, as parts for `write_sound`."""
    return [(row * gap, note(pitch, seconds, harmonics, slide)) for row, pitch in enumerate(pitches)]


def noise(seconds: float, low: float, high: float) -> Array:
    """Between two frequencies, in hertz."""
    white = np.random.default_rng(1).normal(size=int(seconds * RATE))
    return _fading(np.asarray(sosfilt(butter(2, [low, high], "bandpass", fs=RATE, output="sos"), white)))


def write_sound(path: str, *parts: tuple[float, Array]) -> None:
    """Mixes parts, each with the second at which it starts. `path` is from `scenes/`."""
    mix = np.zeros(max(int(start * RATE) + len(part) for start, part in parts))
    for start, part in parts:
        mix[int(start * RATE) :][: len(part)] += part
    file = io.BytesIO()
    wavfile.write(file, RATE, (mix / np.abs(mix).max() * 20000).astype(np.int16))
    write(path, file.getvalue())
