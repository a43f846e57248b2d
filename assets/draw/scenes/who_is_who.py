"""The sort: three portholes, and the animals that belong in each."""

from collections.abc import Iterator
from random import Random

from ..brush import clip, disc, dots, fill, flicks, hazed, loops, place
from ..curve import points, polar, scatter, steps, trace
from ..life import crustaceans, fish, shells, soft, weeds
from ..paint import (AMBER, BLUE, BROWN, CREAM, DEEP, FOAM, GOLD, INK, PLUM, RUST, dark, down,
                     linear,
                     pale, radial)
from ..props import rock, weather
from ..sheet import HEIGHT, WIDTH, Sheet

_FOLDER = "03 who-is-who.sort"
_SIDE = 640


def _background() -> str:
    """Quiet and dim, so that the animals stand out wherever the game lays them."""
    rng = Random(1)
    far = [weeds.kelp(i, 260 + 60 * i, "#14586f", flat=True) for i in range(3)]
    tufts = [weeds.red_weed(1), weeds.leafy_weed(2), weeds.leafy_weed(1, "#b43e55"),
             weeds.dead_mans_fingers(1)]
    stones = [rock.boulder(i, "#47657a", "#c98598") for i in range(3)]
    return "".join([
        weather.backdrop(WIDTH, 0, HEIGHT, "#2b96a0", "#1b7489", "#165f77", DEEP),
        rock.strew(rng, far, trace("-60,900 1900,900", 17), 0.75, 6),
        weather.shafts(rng, 960 - 900j, 0, 800, steps(9, 380, 1480)),
        weather.glints(rng, "0,6 1900,70", 40, 130, FOAM, 0.16),
        rock.sand(1, weather.beneath(weather.swell(870, -40, 1960, 4, 14), HEIGHT + 20),
                  down("#1d6577", "#3a7c80", "#1b4d5c"), 50),
        hazed("#12506a", 0.5, place(weeds.kelp(4, 560), 10 + 1040j),
              place(weeds.kelp(5, 300), 70 + 1040j),
              place(weeds.kelp(6, 480), 1910 + 1040j, flip=True),
              place(weeds.sugar_kelp(1, 560), 1820 + 1040j),
              rock.strew(rng, stones, points("40,1010 200,1070 1880,1000 1720,1070"), 1.7, 10),
              rock.strew(rng, tufts, trace("20,1090 340,1100", 4) + trace("1600,1100 1900,1090", 4),
                         1, 14)),
        dots(scatter(rng, "0,0 1920,860", 120), 1.6, FOAM, 0.25),
        weather.bubbles(rng, "1740,120 1800,420", 9)])


def _porthole(colour: str, emblem: str) -> str:
    glass = [polar(214, a) for a in range(0, 360, 30)]
    rivets = [polar(243, a) for a in range(15, 360, 30)]
    brass = (pale(AMBER, 0.6), AMBER, GOLD, dark(GOLD, 0.3))
    return "".join([
        disc(0, 270, dark(GOLD, 0.5)), disc(0, 266, linear("-160,-220 160,220", *brass)),
        disc(0, 222, linear("160,220 -160,-220", *brass)),
        dots((p + 3j for p in rivets), 11, BROWN, 0.6), dots(rivets, 10, pale(AMBER, 0.5)),
        fill(glass, radial(pale(colour, 0.15), colour, dark(colour, 0.4))),
        clip(glass, place(loops([glass], INK, 26, 0.3), 8j)), hazed(CREAM, 0.78, emblem),
        flicks([[polar(188, a) for a in (-160, -135, -110)]], 12, CREAM, 0.35)])


def _barnacles() -> str:
    spots = ((-60 - 50j, 3.2), (66 - 40j, 2.8), (-90 + 60j, 2.3), (110 + 56j, 1.8), (14 + 50j, 3.6))
    return (place(rock.boulder(2, "#6f7f8c"), 6j, 1.75, squash=1.15)
            + "".join(place(crustaceans.barnacle(), p, k, k * 200) for p, k in spots))


def sheets() -> Iterator[Sheet]:
    cutouts = {
        "fish": _porthole(BLUE, place(fish.ballan_wrasse(), 12, 0.8)),
        "molluscs": _porthole(PLUM, place(shells.cockle(), 0, 1.5)),
        "crustaceans": _porthole(RUST, place(crustaceans.shore_crab(), -6j, 0.82)),
        "fish/mackerel": place(fish.mackerel(), 0, 1.1, -24),
        "fish/plaice": place(fish.plaice(), 0, 1, -10),
        "fish/catshark": place(fish.catshark(), 0, 0.95, 24, flip=True, squash=1.15),
        "fish/john-dory": place(fish.john_dory(), 30j),
        "molluscs/octopus": place(soft.octopus(), -30j, 0.74),
        "molluscs/cuttlefish": place(soft.cuttlefish(), 0, 1, -16),
        "molluscs/scallop": place(shells.scallop(), 0, 1.8, 10),
        "molluscs/whelk": place(shells.whelk(), 0, 1.9, 32),
        "crustaceans/lobster": place(crustaceans.lobster(), 0, 0.86, 54),
        "crustaceans/crab": crustaceans.edible_crab(),
        "crustaceans/prawn": place(crustaceans.prawn(), 0, 1.1),
        "crustaceans/barnacles": _barnacles(),
    }
    yield Sheet(f"{_FOLDER}/background", _background())
    for name, art in cutouts.items():
        yield Sheet(f"{_FOLDER}/{name}", place(art, (1 + 1j) * _SIDE / 2), _SIDE, _SIDE, trim=True)
