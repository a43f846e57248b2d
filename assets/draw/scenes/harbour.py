"""A fishing harbour: the landscape puzzle, and two tides to compare."""

from collections.abc import Iterator
from random import Random

from ..brush import box, clip, dots, faded, fill, flicks, line, lines, oval, place, rippled
from ..curve import angular, points, ribbon, scatter, trace
from ..life import birds, crustaceans, shells, stars, weeds
from ..paint import AMBER, BLUE, CORAL, CREAM, GREEN, INK, ROSE, SLATE, dark, down, mix
from ..props import built, rock, weather
from ..sheet import Sheet, with_poster

_WIDTH, _HEIGHT = 1600, 1067
_QUAY, _WATER = 570, 640


def _hills() -> str:
    rng = Random(1)
    hill = "-20,190! 200,130 460,170 720,250 960,340 1100,470 1190,580! -20,600!"
    hedges = ["-20,270 260,240 560,300 820,390", "180,130 260,240 240,420",
              "460,170 560,300 600,440",
              "720,250 820,390"]
    sheep = (lines(["-6,4 -6,13", "7,4 7,13"], INK, 2) + dots(points("-6,0 0,-2 6,0 0,2"), 7, CREAM)
             + line("12,-4 16,0", INK, 6))
    trees = [built.tree(i, c) for i, c in enumerate(("#3f7a52", "#5c8f48", "#2f6656"))]
    return "".join([
        fill("640,420! 860,270 1010,226 1150,300 1300,340 1480,440! 640,440!",
             down("#8aa3bd", "#b9cdc9")),
        fill(hill, down("#a9bd68", "#5c9a57")),
        clip(hill, fill("180,120! 260,240! 560,300! 460,160!", "#e3c565"),
             fill("560,300! 820,390! 720,240! 460,160!", "#7fae5e"),
             lines(([complex(x, 130), complex(x + 96, 290)] for x in range(200, 460, 22)),
                   "#b98f33", 2, 0.4), lines(hedges, "#3f7a52", 8)),
        *(place(sheep, p, flip=p.real > 120)
          for p in points("40,226 96,200 140,216 620,270 672,296")),
        place(built.church(), 340 + 310j, 0.95),
        place(built.house(4, CREAM, 3, 1), 160 + 290j, 0.6),
        place(built.house(3, ROSE, 2, 2), 720 + 330j, 0.62),
        rock.strew(rng, trees, trace("-10,380 250,360 560,380 860,420 1020,470", 22), 1.05, 3)])


def _waterfront() -> str:
    terrace = [(CORAL, 3, 3), (AMBER, 2, 2), (CREAM, 3, 2), (BLUE, 2, 3), (ROSE, 3, 2),
               ("#4fb0a5", 2, 3), ("#f3d46a", 3, 2), ("#c23f38", 2, 2)]
    art, x = "", -8
    for seed, (colour, bays, floors) in enumerate(terrace):
        art += place(built.house(seed, colour, bays, floors), complex(x, _QUAY), 1.08)
        x += round((bays * 44 + 16) * 1.08)
    wall = angular([complex(-10, _QUAY), complex(1500, _QUAY), complex(1516, _WATER),
                    complex(-10, _WATER)])
    return "".join([
        art, place(built.lighthouse(), complex(1410, _QUAY), 0.62),
        *(place(built.creel(), p, 0.36) for p in points("1140,568 1206,568 1172,530")),
        rock.crag(1, wall, "#a39580", 30, box(0, 610, 1520, 30, down("#4d5a2a00", "#3a4a28")),
                  dip=0),
        box(0, _QUAY - 3, 1504, 9, "#ddd0b4")])


def _afloat(boat: str, at: complex, scale: float, flip: bool = False) -> str:
    wake = [[at + complex(x, y) * scale for x in (left, left + 90, left + 190)]
            for left, y in ((-230, 6), (-70, 9), (60, 5), (-150, 30), (20, 46))]
    return (faded(0.3, rippled(place(boat, at + 6j, scale, flip=flip, squash=-0.55)))
            + place(boat, at, scale, flip=flip) + flicks(wake, 5 * scale, CREAM, 0.75))


def _distance(rng: Random) -> str:
    return "".join([
        weather.backdrop(_WIDTH, 0, 470, "#5fb0c8", "#b5dcd6", "#fbe0ac"),
        weather.sun(1150 + 130j, 56),
        *(place(weather.cloud(i), p, k) for i, (p, k) in enumerate(
            ((170 + 100j, 0.75), (800 + 170j, 0.8), (1500 + 290j, 0.7)))),
        weather.backdrop(_WIDTH, 436, _HEIGHT, "#7cc4c2", "#3a9fab", "#17788a", "#0f4f68"),
        weather.glints(rng, "1100,444 1600,630", 50, 44), _hills(),
        place(built.sailing_boat(CREAM, INK), 1540 + 480j, 0.26)])


def _ripples(rng: Random) -> str:
    return "".join(
        weather.glints(rng, band, 60, 60 + i * 24, mix("#5fb9b8", "#14607c", i / 4), 0.8)
        + weather.glints(rng, band, 16, 50 + i * 20)
        for i, y in enumerate(range(_WATER + 6, _HEIGHT, 105))
        for band in [[complex(-60, y), complex(_WIDTH, y + 110)]])


def _aground(boat: str, at: complex, scale: float, lean: float, flip: bool = False) -> str:
    return (oval(at + 8j * scale, 210 * scale, 22 * scale, "#5d5236", 0.45)
            + place(boat, at, scale, lean, flip))


def _low_water() -> str:
    rng = Random(4)
    mud = "-10,640! 1516,640! 1610,610! 1610,1080! -10,1080!"
    wall = angular(points("-10,634 1514,634 1534,730 -10,730"))
    creek = ribbon("1620,690 1400,790 1000,800 760,880 560,1090", [60, 70, 50, 70, 130], 14)
    wracks = [weeds.wrack(i, "#6a6428") for i in range(3)]
    return "".join([
        rock.sand(3, mud, down("#9d9670", "#c4b283", "#dcc48f"), 90),
        fill(creek, down("#9fd2cc", "#4fa9b0")),
        clip(creek, weather.glints(rng, "500,680 1600,1070", 120, 50)),
        rock.crag(5, wall, "#5f6446", 30, dip=0), _waterfront(),
        *(place(wracks[i % 3], p, 0.3, 180) for i, p in enumerate(trace("0,650 1500,650", 46))),
        rock.shingle(rng, scatter(rng, "0,734 1300,760", 90, 14), 0.3, 20),
        rock.strew(rng, [shells.cockle(), shells.mussel()], scatter(rng, "0,960 520,1060", 14, 30),
                   0.12),
        _aground(built.trawler("#f0b53c"), 700 + 776j, 0.6, 5, True),
        _aground(built.dinghy(CREAM), 1450 + 850j, 0.6, -7, True),
        _aground(built.sailing_boat("#b8502f", dark(GREEN, 0.3)), 1130 + 920j, 0.92, 8),
        _aground(built.trawler("#cf4330"), 300 + 940j, 1.05, -5),
        _aground(built.dinghy(BLUE), 900 + 1020j, 0.95, 6),
        place(built.buoy(CORAL), 1190 + 1030j, 0.8, 70),
        place(stars.starfish(), 1400 + 1000j, 0.26),
        place(crustaceans.shore_crab(), 1510 + 960j, 0.2),
        *(place(birds.oystercatcher(), p, 0.3, flip=p.real > 600)
          for p in points("560,900 680,850 1330,950"))])


def _high_water() -> str:
    front = _waterfront()
    return "".join([
        faded(0.42, rippled(place(front, _WATER * 1.7j, squash=-0.7))), _ripples(Random(2)), front,
        _afloat(built.trawler("#f0b53c"), 700 + 716j, 0.6, True),
        _afloat(built.sailing_boat("#b8502f", dark(GREEN, 0.3)), 1130 + 850j, 0.92),
        _afloat(built.dinghy(CREAM), 1450 + 740j, 0.6, True),
        _afloat(built.trawler("#cf4330"), 300 + 900j, 1.05),
        _afloat(built.dinghy(BLUE), 770 + 990j, 0.95),
        place(birds.oystercatcher(), 800 + 938j, 0.3),
        _afloat(built.buoy(CORAL), 1090 + 1020j, 0.8), _afloat(built.buoy(AMBER), 90 + 1040j, 0.7),
        line("646,942 600,1000 500,1030 400,1020", CREAM, 2.4, 0.7)])


def sheets() -> Iterator[Sheet]:
    rng = Random(2)
    distance, afloat = _distance(rng), _high_water()
    shore = [rock.boulder(i, "#6f7480", AMBER) for i in range(3)]
    whole = Sheet("05 harbour", "".join([
        distance, afloat,
        rock.strew(rng, shore, points("1560,960 1420,1020 1570,1050 1320,1070"), 1.4, 12),
        place(weeds.thrift(2), 1540 + 1060j, 0.8),
        place(birds.puffin(), 1420 + 980j, 0.5, flip=True),
        place(birds.gannet(), 520 + 100j, 0.44, -8),
        place(birds.gannet(), 1470 + 110j, 0.36, 8, True),
        *(place(birds.far_gull(SLATE), p, 0.36) for p in scatter(rng, "900,30 1060,130", 3, 50)),
    ]), _WIDTH, _HEIGHT)
    yield from with_poster(whole, 60)
    for name, water in ("01 high-water", afloat), ("02 low-water", _low_water()):
        yield Sheet(f"09 tides.compare/{name}", distance + water, _WIDTH, _HEIGHT)
