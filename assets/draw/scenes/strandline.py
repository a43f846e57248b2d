"""The picture to zoom into: what the tide has left on a beach, seen from above."""

from collections.abc import Iterator
from random import Random

from ..brush import clip, dots, fill, line, lines, loops, place, shadowed
from ..curve import polar, scatter, trace, walk
from ..life import crustaceans, shells, stars, weeds
from ..paint import AMBER, BROWN, CORAL, CREAM, FOAM, GREEN, OLIVE, RUST, down, speckle
from ..props import built, rock, weather
from ..sheet import Sheet

_WIDTH, _HEIGHT = 4800, 2700
_ALL = f"-40,-40! {_WIDTH + 40},-40! {_WIDTH + 40},{_HEIGHT + 40}! -40,{_HEIGHT + 40}!"
_WRACK_LINE = "-100,1500 600,1330 1400,1480 2300,1700 3200,1560 4000,1270 4900,1380"
_SHINGLE_LINE = "-100,2480 900,2560 2000,2680 3100,2620 4000,2380 4900,2260"


def _along(rng: Random, route: str, count: int, spread: float) -> list[complex]:
    return [p + n * rng.gauss(0, spread) for _, p, n in walk(route, count)]


def _wave(rng: Random, y: float, paint: str, phase: int) -> str:
    edge = [p + complex(0, rng.uniform(-50, 50) - p.real * 0.04)
            for p in weather.swell(y, -200, _WIDTH + 200, 10, 60, phase)]
    water = weather.beneath(edge, -400)
    lace = [p + n * -abs(rng.gauss(0, 60)) for _, p, n in walk(edge, 420)]
    rings = [[p + polar(r, a) for a in range(0, 360, 90)]
             for p in lace for r in [rng.uniform(5, 24)]]
    return fill(water, paint) + clip(water, loops(rings, FOAM, 3, 0.6)) + line(edge, FOAM, 20, 0.9)


def _tracks(route: str, count: int) -> str:
    """A wader's three toes, left and right by turns."""
    toes = [[foot, foot + n * 1j * -polar(34, a)]
            for i, (_, p, n) in enumerate(walk(route, count)) for foot in [p + n * (i % 2 * 44)]
            for a in (-38, 0, 38)]
    return lines(toes, BROWN, 6, 0.4)


def _cast(rng: Random) -> str:
    """A lugworm's coil of sand."""
    coil = [polar(rng.uniform(10, 44), a) for a in range(0, 1500, 75)]
    return "".join(line(coil[i:i + 4], "#a98f5f", 15) + line(coil[i:i + 4], "#dcc48f", 10)
                   for i in range(0, len(coil) - 3, 3))


def _beach() -> str:
    rng = Random(1)
    return "".join([
        rock.sand(1, _ALL, down("#b9a877", "#d2bc88", "#e9d3a0", "#f0ddb0"), 420),
        fill(_ALL, speckle(BROWN, 3), 0.25), fill(_ALL, speckle(CREAM, 2.6), 0.5),
        _wave(rng, 660, "#8fc4b055", 1), _wave(rng, 470, "#4fb5b0aa", 0),
        _wave(rng, 240, "#1f8a9acc", 1), _tracks("2500,700 2750,980 3300,1060 3900,820", 15),
        *(place(_cast(rng), p) for p in scatter(rng, "300,860 1700,1060", 8, 150))])


def _flotsam() -> str:
    rng = Random(2)
    wracks = [weeds.wrack(i, c) for i, c in enumerate(("#8a8430", OLIVE, "#5d5226", "#9a7c2c"))]
    tufts = [weeds.red_weed(1), weeds.red_weed(2, "#dd8f9c"), weeds.leafy_weed(1, "#b43e55"),
             weeds.leafy_weed(2, GREEN)]
    small = [shells.cockle(), shells.limpet(), shells.mussel(), shells.periwinkle(),
             shells.periwinkle(CORAL), shells.periwinkle("#8a8430"), shells.whelk()]
    return shadowed("".join([
        place(weeds.sugar_kelp(1, 1100), 2900 + 1750j, 1.2, -100),
        place(weeds.kelp(3, 420), 420 + 1560j, 1.2, 66),
        rock.strew(rng, wracks, _along(rng, _WRACK_LINE, 64, 50), 1.1),
        rock.strew(rng, tufts, _along(rng, _WRACK_LINE, 44, 130), 1.1),
        rock.strew(rng, small, _along(rng, _WRACK_LINE, 260, 250), 0.3),
        rock.shingle(rng, _along(rng, _SHINGLE_LINE, 330, 190), 0.6),
        rock.shingle(rng, _along(rng, _SHINGLE_LINE, 150, 70), 1.7),
        rock.strew(rng, small, _along(rng, _SHINGLE_LINE, 70, 200), 0.3),
        dots(scatter(rng, trace(_SHINGLE_LINE, 9), 16), 9, "#63c3bb")]), 5 + 9j, 0.3)


def _finds() -> str:
    """The places of exhibit.ini stand on these."""
    rng = Random(3)
    barnacles = rock.strew(rng, [crustaceans.barnacle()], scatter(rng, "-70,-50 70,20", 22, 22),
                           0.6)
    return shadowed("".join([
        place(built.driftwood(), 3900 + 2050j, 2.2, -14),
        place(shells.mermaids_purse(), 1250 + 1900j, 0.9, 30),
        place(shells.cuttlebone(), 2150 + 2130j, 1.1, -20),
        place(shells.razor_shell(), 2050 + 1150j, 1.1, 14),
        place(shells.razor_shell(), 2110 + 1230j, 1.0, -4),
        place(stars.starfish(), 4250 + 800j, 1.2, 12), place(stars.sunstar(), 380 + 420j, 0.9),
        place(shells.scallop(), 3000 + 2120j, 1.2, -24),
        place(crustaceans.shore_crab(), 3480 + 1280j, 0.6, 160),
        place(crustaceans.hermit_crab(), 1900 + 640j, 0.42, -10),
        place(shells.feather(), 1700 + 2200j, 1.3, 50),
        place(shells.bottle_top(), 2560 + 1980j, 0.4),
        place(rock.boulder(2, "#8b8890", AMBER) + barnacles, 480 + 2080j, 2.2, 8),
        place(shells.periwinkle(RUST), 640 + 2130j, 0.2)]), 8 + 13j, 0.32)


def sheets() -> Iterator[Sheet]:
    yield Sheet("07 strandline.gallery", _beach() + _flotsam() + _finds(), _WIDTH, _HEIGHT)
