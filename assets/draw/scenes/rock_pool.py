"""The find: a rock pool seen from above."""

from collections.abc import Iterator
from random import Random

from ..brush import box, clip, fill, hazed, loops, place, shadowed, soft
from ..curve import bearing, points, polar, scatter, walk
from ..life import crustaceans, fish, shells, stars, weeds
from ..life.soft import anemone_from_above
from ..paint import AMBER, AQUA, BLUE, DEEP, FOAM, INK, TEAL, radial
from ..props import rock
from ..sheet import HEIGHT, WIDTH, Sheet, layers

_POOL = ("250,480 330,270 560,200 780,130 1040,170 1250,140 1500,230 1580,420 1710,600 1610,830 "
         "1360,900 1130,990 860,940 600,960 380,850 350,660")
_SHORE = f"{_POOL} 250,480"
_ALL = f"-40,-40! {WIDTH + 40},-40! {WIDTH + 40},{HEIGHT + 40}! -40,{HEIGHT + 40}!"


def _caustics(rng: Random) -> str:
    """The net of light that ripples cast on the bottom."""
    centres = scatter(rng, _POOL, 260, 84)
    cells = []
    for centre in centres:
        others = [p - centre for p in centres if 0 < abs(p - centre) < 240]
        rays = [polar(1, a) for a in range(0, 360, 40)]
        cells.append([centre + ray * min([90, *(abs(p) ** 2 / 2 / (p / ray).real for p in others
                                                if (p / ray).real > 0)]) for ray in rays])
    return loops(cells, FOAM, 9, 0.08) + loops(cells, FOAM, 2.5, 0.2)


def _fringe(rng: Random) -> str:
    kinds = [weeds.red_weed(1), weeds.red_weed(2, "#dd8f9c"), weeds.leafy_weed(1, "#b43e55"),
             weeds.leafy_weed(2), weeds.red_weed(3, "#e9b3b0"), weeds.grass(1, "#6fb85e", 19),
             weeds.leafy_weed(4, "#86b84e")]
    return "".join(place(rng.choice(kinds), p + n * 4, rng.uniform(0.5, 1),
                         bearing(n) + 90 + rng.uniform(-25, 25)) for _, p, n in walk(_SHORE, 58))


def _pool() -> str:
    rng = Random(1)
    stones = [rock.boulder(i, "#6d7f88", "#d898a4") for i in range(3)]
    beds = ("420,560 760,900", "1180,220 1560,520", "1000,740 1400,940", "620,200 900,330")
    return clip(
        _POOL, rock.sand(1, _ALL, "#d9c896", 110),
        *(rock.shingle(rng, scatter(rng, bed, 46, 30), 0.72) for bed in beds),
        rock.shingle(rng, scatter(rng, _POOL, 110, 40), 0.3),
        shadowed("".join(place(stones[i % 3], p, k, i * 50) for i, (p, k) in enumerate(
            ((640 + 420j, 1.15), (1290 + 610j, 1.3), (1420 + 700j, 0.7), (760 + 800j, 0.8)))), 8
                 + 14j, 0.4),
        fill(_POOL, radial(AQUA + "44", "#2fb0b066", TEAL + "aa")), _caustics(rng),
        hazed(TEAL, 0.2, _fringe(rng)), soft(14, place(loops([_POOL], DEEP, 44, 0.45), 6 + 14j)))


def _dry_rock() -> str:
    rng = Random(2)
    return rock.crag(2, _ALL, "#93857e", 130, rock.patches(rng, _ALL, 70, 12, AMBER),
                     rock.patches(rng, _ALL, 40, 10, "#d5dcc0", 0.6), dip=-18)


def _rim() -> str:
    """Stones round the water's edge, pink with coralline weed where they dip into it."""
    rng = Random(3)
    kinds = [rock.boulder(i, colour, crust) for i, (colour, crust) in enumerate(
        (("#a3948a", "#dd9aa4"), ("#8b8890", "#dd9aa4"), ("#b09a84", ""), ("#7d7f8c", AMBER),
         ("#a08878", "#dd9aa4")))]
    stones = [place(rng.choice(kinds), p - n * 52 * size, size, (bearing(n) + 180) % 180 - 90)
              for _, p, n in walk(_SHORE, 36) for size in [rng.uniform(0.55, 1.05)]]
    rng.shuffle(stones)
    colonies = [p - n * 70 + polar(rng.gauss(0, 26), rng.uniform(0, 360))
                for _, p, n in list(walk(_SHORE, 15))[1:] for _ in range(14)]
    return (shadowed("".join(stones), 8 + 14j, 0.45)
            + rock.strew(rng, [crustaceans.barnacle()], colonies, 0.55))


def _wracks(*plants: tuple[complex, float, float]) -> str:
    return shadowed("".join(place(weeds.wrack(i), *plant) for i, plant in enumerate(plants)))


def _cluster(art: str, spots: str, scale: float) -> str:
    return "".join(place(art, p, scale * (1 - i % 3 * 0.12), 30 + i * 67)
                   for i, p in enumerate(points(spots)))


def sheets() -> Iterator[Sheet]:
    ground = "".join([
        _dry_rock(), _pool(), _rim(),
        _wracks((-10 + 20j, 1.05, 120), (1940 + 1110j, 1.05, -50), (1700 - 30j, 1, 200),
                (60 + 1120j, 1, 10), (1940 + 160j, 1, -110)),
        box(0, 0, WIDTH, HEIGHT, radial(INK + "00", INK + "00", INK + "00", INK + "33"))])
    things = [
        ("brittlestar", place(stars.brittlestar(), 1140 + 790j, 0.85, 20)),
        ("starfish", place(stars.starfish(), 630 + 410j, 0.8, 20)),
        ("anemone", place(anemone_from_above("#b92f3d", BLUE), 1290 + 600j, 0.72)),
        ("shanny", place(fish.shanny(), 1310 + 370j, 0.62, 14, flip=True)),
        ("prawn", place(crustaceans.prawn(), 950 + 350j, 0.58, -12)),
        ("hermit-crab", place(crustaceans.hermit_crab(), 950 + 610j, 0.62, 6)),
        ("shore-crab", place(crustaceans.shore_crab(), 580 + 720j, 0.64, 48)),
        ("limpets", _cluster(shells.limpet(), "150,600 226,684 128,716", 0.56)),
        ("periwinkles", _cluster(shells.periwinkle(), "1690,300 1760,346", 0.48)),
        ("mussels",
         _cluster(shells.mussel(), "1740,770 1796,722 1806,800 1742,846 1690,826", 0.56)),
        ("egg-case", place(shells.mermaids_purse(), 1510 + 610j, 0.62, 24)),
        ("feather", place(shells.feather(), 200 + 330j, 0.85, -48)),
        ("cuttlebone", place(shells.cuttlebone(), 240 + 860j, 0.66, 24)),
        ("bottle-top", place(shells.bottle_top(), 890 + 830j, 0.56)),
    ]
    yield from layers("02 rock-pool.find", [
        ("pool", ground), *((name, shadowed(art)) for name, art in things),
        ("wrack", _wracks((390 + 930j, 0.9, 40))),
        ("weed", _wracks((1600 + 220j, 0.95, -122))),
    ])
