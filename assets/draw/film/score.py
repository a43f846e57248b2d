"""The film's sound: surf, a splash, and slow chords under water."""

import numpy as np
from numpy.typing import NDArray

from .dive import SECONDS, SPLASH

RATE = 48000
Signal = NDArray[np.float64]

_TIME = np.arange(SECONDS * RATE) / RATE
# When each starts, and its notes in semitones from the A below middle C.
_CHORDS = [(SPLASH + 0.6, (-7, 0, 5, 9)), (10, (-10, -3, 2, 9)), (15.5, (-14, -2, 2, 5)),
           (21, (-19, -7, 0, 9))]


def _noise(seed: int, low: float, high: float) -> Signal:
    hertz = np.fft.rfftfreq(len(_TIME), 1 / RATE)
    spectrum = np.fft.rfft(np.random.default_rng(seed).normal(size=len(_TIME)))
    noise = np.fft.irfft(spectrum * hertz / (hertz + low) / (1 + (hertz / high) ** 2))
    return noise / float(noise.std())


def _swell(start: float, attack: float, decay: float) -> Signal:
    since = np.maximum(_TIME - start, 0)
    return np.asarray((1 - np.exp(-since / attack)) * np.exp(-since / decay))


def _tone(semitones: float, detune: float) -> Signal:
    phase = 2 * np.pi * (220 * 2 ** (semitones / 12) + detune) * _TIME
    return np.asarray(np.sin(phase) + 0.2 * np.sin(2 * phase))


def _channel(side: int) -> Signal:
    above = np.interp(_TIME, [SPLASH, SPLASH + 2], [1, 0])
    sound = 0.05 * above * _noise(side, 200, 1500) * (0.65 + 0.35 * np.sin(1.3 * _TIME + side))
    sound += 0.02 * (1 - above) * _noise(2 + side, 40, 160)
    sound += 0.16 * _noise(4 + side, 150, 1400) * _swell(SPLASH, 0.02, 0.35)
    for start, notes in _CHORDS:
        for i, note in enumerate(notes):
            sound += 0.08 * _tone(note, 0.5 * side) * _swell(start, 1.6, 3.6)
            sound += (0.025 + 0.025 * ((i + side) % 2)) * _tone(notes[-1 - i] + 24, 0) * _swell(
                start + 1 + 0.9 * i, 0.004, 0.6)
    return np.asarray(sound * np.interp(_TIME, [0, 0.5, SECONDS - 2, SECONDS], [0, 1, 1, 0]))


def samples() -> bytes:
    """Stereo, as 32-bit floats."""
    return bytes(np.stack([_channel(0), _channel(1)], axis=1).astype("<f4"))
