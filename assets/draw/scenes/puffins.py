"""The jigsaw: puffins on a cliff top at sunset."""

from collections.abc import Iterator
from random import Random

from ..brush import clip, fill, flicks, hazed, place
from ..curve import points, scatter, trace
from ..life import birds, shells, weeds
from ..paint import AMBER, CREAM, FOAM, GREEN, INK, PLUM, down, radial, speckle
from ..props import built, rock, weather
from ..sheet import Sheet

_SIDE = 1200


def _distance() -> str:
    rng = Random(1)
    arch = ("1210,330! 1080,346! 960,392! 950,450! 926,478! 930,560! 896,642! 984,646! 990,580! "
            "1012,520! 1046,486! 1072,508! 1078,570! 1104,652! 1210,660!")
    sparkle = (weather.glints(rng, [complex(700 - w * 1.6, y), complex(700 + w * 0.8, y + 50)], 9,
                              w, "#fff0b8", 0.85)
               for y, w in zip(range(524, 800, 50), range(44, 140, 12)))
    return "".join([
        weather.backdrop(_SIDE, 0, 522, "#3c86ae", "#86bfc8", "#f6d9a8", "#f4a66a"),
        weather.sun(700 + 440j, 70),
        *(place(weather.cloud(i, "#efa58c"), p, k) for i, (p, k) in enumerate(
            ((130 + 150j, 0.9), (1060 + 250j, 0.7), (560 + 250j, 0.5), (40 + 420j, 0.5)))),
        fill("-10,470! 90,452 200,490 300,522! -10,522!", "#a98fa4"),
        weather.backdrop(_SIDE, 520, 1000, "#5aa9b0", "#2a8a9e", "#14607c"),
        weather.glints(rng, "-40,530 1200,940", 130, 70, FOAM, 0.4), *sparkle,
        hazed("#c98f8f", 0.35, rock.crag(1, arch, "#6f6a80", 40),
              fill("1210,320! 1080,334 990,364 950,398! 1010,384 1050,372 1110,376 1210,360!",
                   GREEN)),
        flicks(["870,646 930,650 1000,648", "1070,652 1140,660 1220,664"], 10, FOAM),
        place(built.lighthouse(), 1130 + 338j, 0.2),
        place(built.sailing_boat(CREAM, INK), 90 + 640j, 0.34),
        place(built.trawler("#cf4330"), 1110 + 760j, 0.3, flip=True),
        place(birds.gannet(), 850 + 156j, 0.6, -6, True),
        place(birds.gannet(), 480 + 96j, 0.36, 4, True),
        *(place(birds.far_gull(PLUM), p, 0.4) for p in points("1060,60 1130,96 650,60"))])


def _cliff_top() -> str:
    rng = Random(2)
    turf = "-10,850! 200,880 500,930 800,960 1210,900! 1210,1210! -10,1210!"
    tufts = [weeds.grass(i, c) for i, c in enumerate(("#8fb456", "#5c9a57", "#b7c060"))]
    return "".join([
        rock.crag(3, "660,1000! 720,900! 830,866! 980,880! 1060,960! 1000,1040!", "#8d8480", 90,
                  rock.patches(rng, "700,870 1040,960", 9, 11, AMBER)),
        fill(turf, down("#93b257", "#4f8a4c", "#27584a")),
        clip(turf, fill(turf, speckle(CREAM), 0.2)),
        rock.strew(rng, tufts, trace("0,866 200,896 500,946 800,976 1200,916", 34), 0.8, 10),
        rock.crag(4, "130,1060! 170,940! 280,896! 470,906! 580,980! 600,1080! 360,1120!", "#8d8480",
                  110,
                  rock.patches(rng, "170,900 580,1060", 12, 14, AMBER),
                  rock.patches(rng, "170,900 580,1060", 6, 10, "#d5dcc0")),
        fill("770,1170 790,1070 880,1020 990,1050 1040,1160", down("#7a5638", "#4a3428")),
        fill("800,1170 816,1086 886,1046 970,1070 1010,1166", radial("#3a2c28", "#2a2024")),
        clip("700,1000! 1040,1000! 1040,1176! 700,1176!",
             place(birds.puffin(), 920 + 1364j, 1.02, flip=True)),
        rock.strew(rng, tufts, trace("770,1090 800,1040 880,1016 990,1040 1040,1100", 11), 0.5, 30),
        rock.strew(rng, tufts, trace("750,1196 1060,1200", 14), 0.55, 10),
        rock.strew(rng, tufts, scatter(rng, "600,1000 740,1100", 6, 36), 0.6, 10),
        rock.strew(rng, tufts, trace("120,1074 360,1134 600,1096", 16), 0.6, 10),
        rock.strew(rng, tufts, scatter(rng, "0,1130 740,1220", 24, 36), 0.9, 10)])


def sheets() -> Iterator[Sheet]:
    yield Sheet("06 puffins.jigsaw", "".join([
        _distance(), _cliff_top(), place(birds.puffin(), 880 + 892j, 1.25, flip=True),
        place(birds.puffin(fishing=True), 370 + 934j, 2.25),
        place(weeds.thrift(1), 60 + 1010j, 1.4),
        place(weeds.daisies(1, "#f8d048"), 1130 + 1010j, 1.4),
        place(weeds.daisies(2, CREAM), 110 + 1210j, 1.5), place(weeds.thrift(3), 640 + 1200j, 1.5),
        place(shells.feather(), 370 + 1160j, 0.7, -14), place(weeds.thrift(2), 1140 + 1220j, 1.2),
    ]), _SIDE, _SIDE)
