"""Crags, boulders and shingle."""

from collections.abc import Sequence
from random import Random

from ..brush import clip, fill, fills, flicks, form, hazed, line, lines, place
from ..curve import Curve, angular, blob, bounds, points, scatter, trace
from ..paint import CREAM, INK, dark, down, mix, pale, speckle


def _worn(corners: Curve) -> list[complex]:
    """A polygon with its corners rubbed off."""
    p = points(corners)
    return [a + (b - a) * t for a, b in zip(p, p[1:] + p[:1]) for t in (0.07, 0.93)]


def patches(rng: Random, area: Curve, count: int, size: float, colour: str,
            alpha: float = 0.8) -> str:
    """Lichen or encrusting weed, in clusters."""
    spots = [blob(rng, p, r * 1.4, r, 0.35, 6) for centre in scatter(rng, area, count)
             for i, p in enumerate(blob(rng, centre, size * 1.8, size, 0.7, 4))
             for r in [size / (1 + i * 0.7)]]
    return fills(spots, colour, alpha)


def boulder(seed: int, colour: str, crust: str = "") -> str:
    """About 220 by 150, with a lit top, a shaded flank and perhaps a living crust."""
    rng = Random(seed)
    outline = _worn(blob(rng, 0, 122, 86, 0.15, 7))
    peak = complex(rng.uniform(0, 45), rng.uniform(-26, -6))
    ridge = [complex(-140, rng.uniform(-20, 10)), complex(-50, rng.uniform(-34, -14)), peak,
             complex(140, rng.uniform(-60, -30))]
    flank = [peak, ridge[-1], 140 + 110j, peak + complex(rng.uniform(0, 40), 120)]
    strata = [[complex(x, y), complex(x + 40, y - 3), complex(x + rng.uniform(60, 110), y + 4)]
              for y in range(4, 70, 13) for x in [rng.uniform(-120, 10)]]
    return form(outline, down(colour, colour, dark(colour, 0.4)),
                fill(angular([*ridge, 140 - 110j, -140 - 110j]), pale(colour, 0.24)),
                fill(angular(flank), INK, 0.18), flicks(strata, 2.6, INK, 0.22),
                patches(rng, "-90,-70 80,0", 4, 12, crust) if crust else "",
                fill(outline, speckle(CREAM, 1.5), 0.25), depth=7)


def crag(seed: int, outline: Curve, colour: str, size: float, *markings: str,
         dip: float = -8) -> str:
    """A rock face of tilted, jointed beds, each about `size` thick."""
    rng = Random(seed)
    low, high = bounds(outline)
    blocks = [place(boulder(i, mix(colour, tone, 0.12)), 0, squash=0.72)
              for i, tone in enumerate((CREAM, INK, "#b5683c", colour, "#3f6fa0"))]
    centres = scatter(rng, [low - size * (1 + 1j), high + size * (1 + 1j)], 400, size * 0.95)
    face = "".join(place(rng.choice(blocks), p, size / 85 * rng.uniform(0.9, 1.3),
                         dip + rng.uniform(-7, 7))
                   for p in sorted(centres, key=lambda p: p.imag))
    return form(outline, dark(colour, 0.4), face, *markings, depth=size / 9)


def headland(seed: int, top: Curve, sea_level: float) -> str:
    """A distant cliff of upright beds, under turf that follows `top` from left to right."""
    rng = Random(seed)
    edge = trace(top, 24)

    def side(brink: complex, outwards: int) -> list[complex]:
        drop = sea_level - brink.imag
        return angular([brink + complex(x * outwards, y) * drop for x, y in
                        ((0, 0), (0.03, 0.3), (0.16, 0.38), (0.2, 0.7), (0.36, 0.8), (0.44, 1))])

    outline = edge[1:-1] + side(edge[-1], 1) + side(edge[0], -1)[::-1]
    turf = edge + [p + rng.uniform(8, 34) * 1j for p in edge[-2:0:-1]]
    return hazed("#b4c8cc", 0.45, crag(seed, outline, "#6a7086", 34, dip=76),
                 fill(turf, down("#8db44a", "#4f8a3c")))


def pebble(seed: int, colour: str) -> str:
    """About 100 long; every third has a vein of quartz."""
    outline = blob(Random(seed), 0, 52, 38, 0.12, 6)
    vein = line("-20,-46 -4,0 -12,46", CREAM, 4, 0.7) if seed % 3 == 0 else ""
    return form(outline, down(pale(colour, 0.15), colour), vein,
                fill(outline, speckle(INK, 2.2), 0.16), depth=9)


def strew(rng: Random, kinds: Sequence[str], spots: Sequence[complex], scale: float,
          turn: float = 180) -> str:
    """One of `kinds` on each spot, at up to `scale`, the nearest last."""
    return "".join(place(rng.choice(kinds), p, round(scale * rng.uniform(0.55, 1), 2),
                         round(rng.uniform(-turn, turn)))
                   for p in sorted(spots, key=lambda p: p.imag))


def shingle(rng: Random, spots: Sequence[complex], scale: float, turn: float = 180) -> str:
    colours = ("#7c8b94", "#b8a58a", "#56687a", "#d9cdb4", "#a9745a", "#8d9a8c", "#6b6076")
    return strew(rng, [pebble(i, c) for i, c in enumerate(colours)], spots, scale, turn)


def sand(seed: int, outline: Curve, paint: str, ripples: int) -> str:
    rng = Random(seed)
    ridges = [trace([p, p + complex(w * 0.35, -6), p + complex(w * 0.7, 4), p + w], 4)
              for p in scatter(rng, outline, ripples, 26) for w in [rng.uniform(70, 170)]]
    return fill(outline, paint) + clip(
        outline, flicks(ridges, 5, INK, 0.1),
        lines(([p - 4j for p in ridge] for ridge in ridges), CREAM, 2, 0.25),
        fill(outline, speckle(INK, 1.9), 0.16), fill(outline, speckle(CREAM, 2.3), 0.35))
