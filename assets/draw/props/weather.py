"""Sky, sea and light."""

from collections.abc import Sequence
from random import Random

from ..brush import box, disc, dots, fill, fills, flicks, form, line, place, taper
from ..curve import Curve, angular, bearing, curl, ribbon, scatter, steps, walk
from ..paint import CREAM, FOAM, dark, down, linear, pale, radial


def sun(centre: complex, radius: float, colour: str = "#fff3c9") -> str:
    halos = (disc(centre, radius * k, colour, 0.16) for k in (3.1, 2.2, 1.5))
    return "".join(halos) + disc(centre, radius, colour)


def cloud(seed: int, shade: str = "#f3d3b4") -> str:
    """About 440 by 110, its flat base on y = 0."""
    rng = Random(seed)
    outline = [-230 + 0j] * 2
    heights = [h * rng.uniform(0.75, 1.15) for h in (26, 58, 104, 78, 40)]
    edges = [-230, *(x + rng.uniform(-16, 16) for x in (-140, -66, 44, 126)), 220]
    dips = [0, *(min(a, b) * 0.78 for a, b in zip(heights, heights[1:])), 0]
    for left, right, height, dip in zip(edges, edges[1:], heights, dips[1:]):
        start = outline[-1].imag
        outline += [complex(left * 0.72 + right * 0.28, start * 0.25 - height * 0.75),
                    complex(left * 0.3 + right * 0.7, -dip * 0.25 - height * 0.75),
                    complex(right, -dip), complex(right, -dip)]
    return (fill(outline, down("#fffdf4", CREAM, shade))
            + flicks(["-280,12 -160,10 -20,12", "20,16 140,14 270,16"], 8, CREAM, 0.8))


def swell(y: float, left: float, right: float, count: int, height: float,
          phase: int = 0) -> list[complex]:
    """A wavy line; with an even `count` its two ends match."""
    return [complex(x, y + height * (1 if (i + phase) % 2 else -1))
            for i, x in enumerate(steps(count + 1, left, right))]


def beneath(edge: Sequence[complex], bottom: float) -> list[complex]:
    """The outline of everything between an edge and a lower level."""
    return [edge[0], *edge, edge[-1],
            *angular([complex(edge[-1].real, bottom), complex(edge[0].real, bottom)])]


def glints(rng: Random, area: Curve, count: int, length: float, colour: str = FOAM,
           alpha: float = 0.6) -> str:
    strokes = ([p, p + complex(w / 2, -length / 30), p + w] for p in scatter(rng, area, count, 12)
               for w in [length * rng.uniform(0.4, 1.3)])
    return flicks(strokes, 1.5 + length / 36, colour, alpha)


def wave(colour: str) -> str:
    """A breaker curling to the right, 420 long and 170 high above y = 0."""
    rng = Random(1)
    crest = "-110,-58 -50,-120 30,-160 100,-148 134,-104 116,-72"
    outline = f"-230,60! -230,10! {crest}! 100,-102 66,-96 58,-50 110,-8 200,10! 200,60!"
    grain = [[complex(-220 + k * 44, 40), complex(-110 + k * 28, -26 + k * 5),
              complex(-40 + k * 15, -100 + k * 9), complex(40 + k * 7, -144 + k * 6)]
             for k in range(6)]
    claws = [ribbon(curl(p, bearing(n) - 80, 18 + 30 * t, (0, 120, 420), 6), (13, 9, 1.5), 7)
             for t, p, n in list(walk(crest, 17))[2:]]
    return "".join([
        form(outline, down(pale(colour, 0.3), colour, dark(colour, 0.25)),
             flicks(grain, 6, FOAM, 0.45), depth=0),
        taper(crest, (1, 10, 20, 22, 6), FOAM), fills(claws, FOAM),
        dots(scatter(rng, "120,-180 196,-70", 14, 14), 2.8, FOAM)])


def shafts(rng: Random, source: complex, top: float, bottom: float, xs: Sequence[float]) -> str:
    """Sunbeams that fan out from `source` and cross the surface at each of `xs`."""
    art = ""
    for x in xs:
        ends = [complex(x, top), complex(x + rng.uniform(24, 90), top)]
        reach = (bottom - source.imag) / (top - source.imag)
        art += fill(angular([*ends, *(source + (p - source) * reach for p in ends[::-1])]),
                    linear([top * 1j, bottom * 1j], "#f4ffd8", "#d8ffe866", "#d8ffe800"),
                    rng.uniform(0.13, 0.26))
    return art


def bubbles(rng: Random, area: Curve, count: int) -> str:
    bubble = (disc(0, 10, radial("#ffffff00", "#ffffff18", "#ffffff99"))
              + line("-6,-2 -4,-5 -1,-6", "#ffffff", 1.6, 0.9))
    return "".join(place(bubble, p, rng.uniform(0.35, 1.1)) for p in scatter(rng, area, count, 18))


def backdrop(width: float, top: float, bottom: float, *colours: str) -> str:
    return box(0, top, width, bottom - top, down(*colours))
