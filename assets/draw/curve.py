"""Splines. A point is a complex number, with y downwards; angles are degrees, clockwise."""

import cmath
import math
from collections.abc import Iterator, Sequence
from random import Random

# The points that a curve passes through, as "x,y x,y! x,y" or as a list.
# A point marked with "!", or listed twice, is a corner.
Curve = str | Sequence[complex]
Segment = tuple[complex, complex, complex, complex]


def points(curve: Curve) -> list[complex]:
    if not isinstance(curve, str):
        return list(curve)
    result: list[complex] = []
    for word in curve.split():
        x, y = word.rstrip("!").split(",")
        result += [complex(float(x), float(y))] * (2 if word.endswith("!") else 1)
    return result


def angular(curve: Curve) -> list[complex]:
    """The same points, joined by straight lines."""
    return [p for p in points(curve) for _ in range(2)]


def symmetric(half: Curve) -> list[complex]:
    """A whole outline from its right half, which starts and ends on x = 0."""
    right = points(half)
    return right + [-p.conjugate() for p in reversed(right) if p.real]


def polar(radius: float, angle: float) -> complex:
    return cmath.rect(radius, math.radians(angle))


def bearing(vector: complex) -> float:
    return math.degrees(cmath.phase(vector))


def steps(count: int, first: float = 0, last: float = 1) -> list[float]:
    return [first + (last - first) * i / (count - 1) for i in range(count)]


def ramp(values: Sequence[float], t: float) -> float:
    """Interpolates evenly spaced values, for t from 0 to 1."""
    position = t * (len(values) - 1)
    i = min(int(position), len(values) - 2)
    return values[i] + (values[i + 1] - values[i]) * (position - i)


def _tangent(before: complex, here: complex, after: complex) -> complex:
    if here in (before, after):
        return 0
    total = (here - before) / abs(here - before) + (after - here) / abs(after - here)
    return total / abs(total) if total else 0


def segments(curve: Curve, closed: bool) -> Iterator[Segment]:
    """Cubic Béziers. Handles are bounded by the nearby spacing, so they make no loops."""
    p = points(curve)
    p = [p[-1], *p, p[0], p[1]] if closed else [p[0], *p, p[-1]]
    for a, b, c, d in zip(p, p[1:], p[2:], p[3:]):
        if b != c:
            out, back = (min(abs(c - b) * 0.35, abs(side)) for side in (b - a, d - c))
            yield b, b + _tangent(a, b, c) * out, c - _tangent(b, c, d) * back, c


def trace(curve: Curve, count: int) -> list[complex]:
    """Evenly spaced points along an open curve, both ends included."""
    dense = [(1 - t) ** 3 * a + 3 * t * (1 - t) * ((1 - t) * b + t * c) + t ** 3 * d
             for a, b, c, d in segments(curve, False) for t in steps(12)]
    lengths = [0.0]
    for a, b in zip(dense, dense[1:]):
        lengths.append(lengths[-1] + abs(b - a))
    result, i = [], 0
    for goal in steps(count, 0, lengths[-1]):
        while i < len(dense) - 2 and lengths[i + 1] < goal:
            i += 1
        part = (goal - lengths[i]) / (lengths[i + 1] - lengths[i] or 1)
        result.append(dense[i] + (dense[i + 1] - dense[i]) * part)
    return result


def walk(curve: Curve, count: int) -> Iterator[tuple[float, complex, complex]]:
    """Yields the fraction travelled, the point, and the unit normal to the traveller's right."""
    p = trace(curve, count)
    for i, t in enumerate(steps(count)):
        ahead = p[min(i + 1, count - 1)] - p[max(i - 1, 0)]
        yield t, p[i], ahead / abs(ahead) * 1j


def ribbon(spine: Curve, widths: Sequence[float], count: int = 9,
           ruffle: float = 0) -> list[complex]:
    """The outline of a stroke whose width varies; `ruffle` makes its edges wavy."""
    left, right = [], []
    for i, (t, p, normal) in enumerate(walk(spine, count)):
        half = normal * ramp(widths, t) / 2
        left.append(p - half * (1 + ruffle * math.sin(i * 2.3)))
        right.append(p + half * (1 + ruffle * math.cos(i * 1.9)))
    return left + right[::-1]


def curl(start: complex, angle: float, length: float, turns: Sequence[float],
         count: int = 12) -> list[complex]:
    """A spine that bends as it goes; each turn is in degrees per whole length."""
    result = [start]
    for t in steps(count):
        angle += ramp(turns, t) / count
        result.append(result[-1] + polar(length / count, angle))
    return result


def blob(rng: Random, centre: complex, width: float, height: float, rough: float = 0.15,
         count: int = 8) -> list[complex]:
    """An irregular oval with the given half-width and half-height."""
    phase = rng.uniform(0, 360)
    rim = [polar(1 + rng.uniform(-rough, rough), phase + 360 * i / count) for i in range(count)]
    return [centre + complex(p.real * width, p.imag * height) for p in rim]


def bounds(curve: Curve) -> tuple[complex, complex]:
    xs, ys = zip(*((p.real, p.imag) for p in points(curve)))
    return complex(min(xs), min(ys)), complex(max(xs), max(ys))


def scatter(rng: Random, area: Curve, count: int, gap: float = 0) -> list[complex]:
    """Up to `count` points in the bounding box of `area`, at least `gap` apart."""
    low, high = bounds(area)
    result: list[complex] = []
    for _ in range(count * 6):
        p = complex(rng.uniform(low.real, high.real), rng.uniform(low.imag, high.imag))
        if len(result) < count and (not gap or all(abs(p - q) >= gap for q in result)):
            result.append(p)
    return result
