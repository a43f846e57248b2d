"""The runner: an otter bounds along the beach."""

from collections.abc import Iterator
from random import Random

from ..brush import box, clip, disc, dots, fill, hazed, line, place
from ..curve import angular, points, scatter
from ..life import birds, crustaceans, fish, mammals, stars, weeds
from ..paint import CREAM, FOAM, SAND, SLATE, down, pale, radial, speckle
from ..props import built, rock, weather
from ..sheet import HEIGHT, WIDTH, Sheet, layers

_FOLDER = "04 otter-run.runner"
_HORIZON, _GROUND = 560, 860


def _wrapped(*art: str) -> str:
    """What leaves on the right comes back on the left."""
    return "".join(place("".join(art), x) for x in (-WIDTH, 0, WIDTH))


def _sky() -> str:
    """It stops just behind the sea, since empty rows take no memory."""
    return (weather.backdrop(WIDTH, 0, _HORIZON, "#4fa6c4", "#8ccbd2", "#d3e6d2", "#fbdda6")
            + box(0, _HORIZON, WIDTH, 12, "#fbdda6") + weather.sun(1380 + 250j, 66))


def _clouds() -> str:
    banks = ((240 + 250j, 1.1), (760 + 330j, 0.6), (1130 + 200j, 0.8), (1690 + 340j, 0.85))
    return _wrapped(*(place(weather.cloud(i), p, k) for i, (p, k) in enumerate(banks)),
                    *(place(birds.far_gull(SLATE), p, 0.36)
                      for p in points("660,170 720,196 1500,150")))


def _headlands() -> str:
    ground = _HORIZON + 10
    return _wrapped(
        fill(f"420,{ground}! 640,470 800,420 930,470 1080,450 1340,{ground}!",
             down("#93aec4", "#c5d5cb")),
        fill(f"1500,{ground}! 1720,476 1900,440 2160,{ground}!", down("#93aec4", "#c5d5cb")),
        rock.headland(1, "120,444 280,424 470,452 600,500 700,530", ground),
        rock.headland(2, "1170,540 1280,512 1420,486 1560,478", ground),
        rock.headland(3, "1646,504 1656,498 1668,502", ground),
        place(built.lighthouse(), 190 + 440j, 0.2),
        *(place(built.house(i, colour, 2, 1), p, 0.3) for i, (colour, p) in enumerate(
            ((CREAM, 1400 + 494j), ("#f0b53c", 1444 + 490j), ("#e08a92", 1490 + 488j)))))


def _sea() -> str:
    rng = Random(1)
    return (weather.backdrop(WIDTH, _HORIZON, 760, "#2c8ba3", "#3fa9b0", "#8ad6c6") + _wrapped(
        weather.glints(rng, "0,568 1920,620", 70, 40),
        weather.glints(rng, "0,620 1920,720", 60, 90),
        place(built.sailing_boat("#b8502f", "#27445c"), 900 + 596j, 0.24),
        place(built.trawler("#cf4330"), 1780 + 606j, 0.24, flip=True),
        place(built.buoy("#e5603a"), 420 + 640j, 0.36)))


def _surf() -> str:
    """Pale and empty at the otter's height, so that obstacles show clearly against it."""
    rng = Random(2)

    def edge(y: float, count: int, height: float, phase: int) -> list[complex]:
        return weather.swell(y, -WIDTH, 2 * WIDTH, count * 3, height, phase)

    return "".join([
        fill(weather.beneath(edge(706, 16, 6, 0), 800), down("#b5e6d4", "#8ad0c4")),
        line(edge(706, 16, 6, 0), FOAM, 7),
        fill(weather.beneath(edge(756, 10, 10, 1), _GROUND + 10),
             down("#c9c7a2", "#ecd9ab", "#f3e2b8")),
        line(edge(754, 10, 10, 1), "#ffffff", 13, 0.9),
        _wrapped(dots(scatter(rng, "0,716 1920,752", 150), 2.4, "#ffffff", 0.7),
                 weather.glints(rng, "0,784 1920,850", 30, 120, CREAM, 0.6))])


def _ground() -> str:
    rng = Random(3)
    band = angular([complex(x, y) for x, y in
                    ((0, _GROUND), (WIDTH, _GROUND), (WIDTH, HEIGHT), (0, HEIGHT))])
    stones = [rock.boulder(i, "#77808c", "#f2a93b") for i in range(3)]
    plants = [weeds.thrift(1), weeds.grass(1, "#7d9a4e", 17), weeds.daisies(1, CREAM)]
    return clip(band, fill(band, down("#d9b679", "#c9a068", "#a67f55")),
                box(0, _GROUND, WIDTH, 9, pale(SAND, 0.5)),
                box(0, _GROUND + 9, WIDTH, 5, "#b98f58"),
                fill(band, speckle("#6b4430"), 0.3), fill(band, speckle(CREAM), 0.5), _wrapped(
                    weather.glints(rng, "0,890 1920,990", 40, 130, "#8a6540", 0.25),
                    hazed("#c9a068", 0.25,
                          rock.shingle(rng, scatter(rng, "0,930 1920,1080", 110, 26), 0.5, 25)),
                    rock.strew(rng, stones, scatter(rng, "0,1050 1920,1090", 9, 150), 1, 12),
                    rock.strew(rng, plants, scatter(rng, "0,1086 1920,1096", 15, 80), 0.85, 6)))


def _in_bubble(catch: str) -> str:
    """It tells a prize from the scenery, and says why a crab is in the air."""
    return place(disc(0, 73, "#ffffff", 0.9) + disc(0, 69, radial("#f4fffb", "#dcf6f0", "#8fd8dc"))
                 + catch + line("-54,-22 -42,-41 -22,-54", "#ffffff", 7)
                 + disc(-8 - 58j, 3.5, "#ffffff"), -75j)


def sheets() -> Iterator[Sheet]:
    yield from layers(_FOLDER, [("sky", _sky()), ("clouds", _clouds()), ("headlands", _headlands()),
                                ("sea", _sea()), ("surf", _surf()), ("ground", _ground())])
    for i in range(8):
        yield Sheet(f"{_FOLDER}/player/{i + 1:02}", place(mammals.otter(i / 8), 188 + 138j, 0.82),
                    380, 140)
    boulder = rock.crag(5, "-120,0! -112,-90! -64,-170! 20,-196! 84,-140! 118,-60! 124,0!",
                        "#66707e", 84,
                        rock.patches(Random(1), "-70,-180 70,-110", 4, 12, "#f2a93b"))
    cutouts = {
        "obstacles/boulder": place(boulder, 0, 0.78),
        "obstacles/lobster-pot": place(built.creel(), 0, 1.06),
        "obstacles/driftwood": hazed("#4a2f1e", 0.35, place(built.driftwood(), 0, 0.67)),
        "prizes/wrasse": _in_bubble(place(fish.ballan_wrasse(), 0, 0.27, -12)),
        "prizes/crab": _in_bubble(place(crustaceans.edible_crab(), 0, 0.27)),
        "prizes/urchin": _in_bubble(place(stars.urchin(), 0, 0.44)),
    }
    for name, art in cutouts.items():
        yield Sheet(f"{_FOLDER}/{name}", place(art, 130 + 200j), 260, 260, trim=True)
