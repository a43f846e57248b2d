"""Seaweeds and shore plants, rooted at the origin and growing upwards."""

from random import Random

from ..brush import disc, dots, fill, fills, flicks, form, line, lines, loops, oval, place, taper
from ..curve import bearing, curl, polar, ribbon, steps, trace, walk
from ..paint import CREAM, GOLD, GREEN, OLIVE, ROSE, RUST, dark, linear, mix, pale, radial


def kelp(seed: int, height: float, colour: str = GOLD, flat: bool = False) -> str:
    """Forest kelp: a stiff stalk, and a blade split into straps that stream to the right."""
    rng = Random(seed)
    stalk = curl(0, -94 + rng.uniform(-4, 4), height, (-10, 10, 40), 5)
    top, lean = stalk[-1], bearing(stalk[-1] - stalk[-2])
    art = taper(stalk, (19, 14, 10), colour if flat else linear(
        [0, top], dark(colour, 0.7), dark(colour, 0.4), dark(colour, 0.2)))
    for i, spread in enumerate((-34, 44, -20, 30, -7, 17, 5)):
        sway = rng.uniform(140, 260)
        spine = curl(top + 4j, lean + spread, rng.uniform(230, 330),
                     (0, 70 - spread, sway, -sway * 0.8, sway * 0.8), 8)
        strap = ribbon(spine, (9, 31, 30, 25, 18, 1), 12, 0.1)
        if flat:
            art += fill(strap, colour)
            continue
        shade = dark(colour, 0.32 - i * 0.05)
        art += fill(strap, linear([top, spine[-1]], dark(colour, 0.2), shade, pale(shade, 0.3)))
        art += flicks([[p - 4 - 3j for p in spine[1:-1]]], 3, pale(colour, 0.6), 0.4)
    roots = ([-30j, complex(x * 0.6, -12), complex(x, 8)] for x in (-28, -12, 10, 26))
    return art + lines(roots, colour if flat else dark(colour, 0.7), 7)


def sugar_kelp(seed: int, length: float, colour: str = GOLD) -> str:
    """One long blade with frilled edges and a puckered middle."""
    rng = Random(seed)
    sway = rng.uniform(90, 150)
    spine = curl(-30j, -96, length, (sway * 0.6, sway * 0.4, -sway, sway * 0.6, sway * 1.4), 10)
    paint = linear([0, spine[-1]], dark(colour, 0.6), dark(colour, 0.2), colour)
    ribs = [(p, n * (17 - 12 * t)) for t, p, n in walk(spine, int(length / 13))][2:-2]
    return (line("0,0 0,-40", dark(colour, 0.6), 7)
            + fill(ribbon(spine, (6, 58, 66, 62, 54, 40, 3), int(length / 13), 0.2), paint)
            + taper(spine, (3, 30, 32, 26, 18, 1), pale(colour, 0.4), 0.25)
            + lines(([p - n, p + n * 0.25j, p + n] for p, n in ribs), dark(colour, 0.6), 2, 0.35))


def _forks(rng: Random, start: complex, angle: float, length: float,
           depth: int) -> list[tuple[int, list[complex]]]:
    """A frond that splits in two again and again, each branch with the splits left above it."""
    spine = curl(start, angle, length * rng.uniform(0.7, 1.2), (0, (-90 - angle) * 0.4), 2)
    branches = [(depth, spine)]
    for side in (-1, 1) if depth else ():
        turn = side * rng.uniform(14, 34)
        branches += _forks(rng, spine[-1], angle + turn, length * 0.82, depth - 1)
    return branches


def wrack(seed: int, colour: str = "#8a8430") -> str:
    """Bladder wrack, about 260 high, with its floats in pairs."""
    rng = Random(seed)
    art = ""
    for angle, shade in ((-116, dark(colour, 0.25)), (-76, colour)):
        branches = _forks(rng, 0, angle, 78, 3)
        paint = linear("0,0 0,-220", dark(shade), shade, mix(shade, GOLD, 0.7))
        profiles = ((21, 25, 22, 10), (22, 28, 24), (19, 28, 24), (7, 11, 20))
        blades = [ribbon([s[0], s[1], s[2] + (s[2] - s[1]) * 0.25], profiles[depth], 6, 0.14)
                  for depth, s in branches]
        floats = [s[1] + (s[2] - s[0]) / abs(s[2] - s[0]) * side * 7j
                  for depth, s in branches if depth in (1, 2) for side in (-1, 1)]
        art += (loops(blades, dark(shade, 0.4), 2.4) + fills(blades, paint)
                + lines((s for _, s in branches), dark(shade, 0.4), 1.8)
                + dots((p + 1.5j for p in floats), 6.5, dark(shade))
                + dots(floats, 5.6, mix(shade, GOLD, 0.8))
                + dots((p - 1.5 - 2j for p in floats), 1.8, CREAM, 0.7))
    return art


def red_weed(seed: int, colour: str = "#c2455a") -> str:
    """A fine, bushy fan, about 150 high."""
    rng = Random(seed)
    art = ""
    for angle, shade in ((-126, 0.3), (-56, 0.3), (-90, 0)):
        branches = _forks(rng, 0, angle, 44, 4)
        art += "".join(lines((s[::2] for d, s in branches if d == depth),
                             dark(pale(colour, 0.3 - depth * 0.07), shade), 3.6 + depth * 0.5)
                       for depth in range(5))
    return art


def leafy_weed(seed: int, colour: str = GREEN) -> str:
    """A tuft of thin, veined blades, about 150 high."""
    rng = Random(seed)
    art = ""
    for i, angle in enumerate((-150, -32, -124, -58, -100, -78)):
        spine = curl(0, angle, rng.uniform(110, 165), (0, rng.uniform(-90, 90)), 4)
        veins = [[p, p + n * polar(15, side)] for _, p, n in list(walk(spine, 9))[2:-2]
                 for side in (-40, -140)]
        shade = dark(colour, 0.35 - i * 0.07)
        art += fill(ribbon(spine, (3, 30, 44, 36, 5), 13, 0.2),
                    linear([0, spine[-1]], dark(shade), shade, pale(shade, 0.3)))
        art += lines([spine, *veins], pale(shade, 0.5), 1.3, 0.6)
    return art


def grass(seed: int, colour: str, count: int = 13) -> str:
    """About 100 high."""
    rng = Random(seed)
    blades = [ribbon(curl(complex(t * 22, rng.uniform(-4, 12)), -90 + t * 30,
                          rng.uniform(60, 120), (0, t * 70 + 25), 3), (0.5, 5.5, 4, 0.5), 4)
              for t in steps(count, -1, 1)]
    return fills(blades[::2], dark(colour, 0.25)) + fills(blades[1::2], colour)


def thrift(seed: int) -> str:
    """Sea pink: a cushion of leaves, with round flower heads on bare stalks; 170 high."""
    rng = Random(seed)
    floret = (lines(([polar(2, a), polar(5, a)] for a in range(0, 360, 72)), "#fbd0d4", 3)
              + disc(0, 1.2, "#f6dc8a"))
    head = fill("-9,10! 0,21! 9,10!", "#9a6a4a") + oval(0, 18, 15, "#dc7c9c") + "".join(
        place(floret, polar(4.1 * i ** 0.5, i * 137.5), 1, i * 20) for i in range(14, -1, -1))
    art = ""
    for t in steps(9, -1, 1):
        stalk = curl(t * 44, -90 + t * 22, rng.uniform(70, 165), (0, rng.uniform(-40, 50)), 3)
        art += line(stalk, "#7d9a4e", 2.8) + place(head, stalk[-1], rng.uniform(0.8, 1.15))
    return art + "".join(place(grass(1, GREEN), complex(x, 8), 0.55 - abs(x) / 300, x * 0.5)
                         for x in (-54, 54, -28, 28, 0))


def daisies(seed: int, petal: str) -> str:
    """About 130 high."""
    rng = Random(seed)
    flower = (lines(([polar(6, a), polar(17, a)] for a in range(0, 360, 26)), petal, 5)
              + disc(0, 7, radial("#fbd24e", "#d98a1f")))
    art = ""
    for t in steps(6, -1, 1):
        stalk = curl(t * 16, -90 + t * 30, rng.uniform(50, 130), (0, 30), 3)
        art += line(stalk, OLIVE, 2.6) + place(flower, stalk[-1], 1, t * 30, squash=0.75)
    return art + place(grass(2, GREEN), 4j, 0.6)


def dead_mans_fingers(seed: int, colour: str = "#f0a868") -> str:
    """A soft coral, about 110 high."""
    rng = Random(seed)
    art = ""
    for angle in (-138, -44, -112, -70, -92):
        spine = curl(0, angle, rng.uniform(60, 100), (0, (-90 - angle) * 1.2), 3)
        polyps = [p + polar(rng.uniform(0, 13), rng.uniform(0, 360)) for p in trace(spine, 26)]
        art += form(ribbon(spine, (30, 26, 30, 24), 5), mix(colour, RUST, abs(angle + 90) / 160),
                    dots(polyps, 1.5, pale(ROSE, 0.9)))
    return art
