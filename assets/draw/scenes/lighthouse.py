"""The portrait puzzle: a lighthouse at dusk, and the life beneath it."""

from collections.abc import Iterator
from random import Random

from ..brush import clip, disc, dots, fill, hazed, line, lines, place
from ..curve import angular, points, polar, scatter, steps, trace
from ..life import birds, crustaceans, fish, mammals, soft, stars, weeds
from ..paint import AMBER, CORAL, CREAM, FOAM, INK, PLUM, TEAL, down, linear, radial
from ..props import built, rock, weather
from ..sheet import Sheet, with_poster

_WIDTH, _HEIGHT = 1000, 1500
_LAMP = 400 + 230j
_SURFACE = weather.swell(930, -50, 1050, 10, 11)


def _sky() -> str:
    rng = Random(1)
    plough = points("520,70 580,48 630,58 690,76 706,124 782,128 798,72")
    star = fill("0,-12! 2,-2 12,0! 2,2 0,12! -2,2 -12,0! -2,-2", CREAM)
    limb = [110 + 90j + polar(56, a) for a in steps(9, -70, 130)]
    moon = [limb[0], *limb, limb[-1], *points("110,123 132,100 138,66")]
    beams = (fill(angular([_LAMP, complex(x, top), complex(x, bottom)]),
                  linear([_LAMP, complex(x, _LAMP.imag)], "#ffefb0dd", "#ffe08a66", "#ffe08a22"))
             for x, top, bottom in ((1010, 170, 400), (-10, 150, 280)))
    return "".join([
        weather.backdrop(_WIDTH, 0, 802, "#152a52", "#2f4580", "#8a5f94", "#e8867a", "#fbc778"),
        dots(scatter(rng, "0,0 1000,400", 110, 20), 1.4, CREAM, 0.8),
        lines([angular([*plough, plough[3]])], CREAM, 1.2, 0.35),
        *(place(star, p, 0.8) for p in plough),
        disc(110 + 90j, 110, radial("#fff3c955", "#fff3c900")),
        fill(moon, "#fff3c9"),
        place(star, 920 + 60j, 1.5), weather.sun(850 + 770j, 56, "#ffe9a8"),
        hazed("#c9709a", 0.45, *(place(weather.cloud(i), p, k) for i, (p, k) in enumerate(
            ((90 + 450j, 0.75), (860 + 540j, 0.7), (620 + 660j, 0.42))))), *beams,
        place(birds.gannet(), 690 + 440j, 0.46, -6, True),
        *(place(birds.far_gull(PLUM), p, 0.45) for p in points("70,560 150,596 930,640"))])


def _island() -> str:
    rng = Random(2)
    outline = ("130,950! 170,820! 220,760! 300,738! 580,744! 626,800! 660,950! 600,1040! 470,1090! "
               "300,1080! 170,1030!")
    return "".join([
        weather.backdrop(_WIDTH, 800, 960, "#5f7fa4", "#2a6f92"),
        weather.glints(rng, "760,806 900,900", 22, 56, "#ffe0a0", 0.9),
        weather.glints(rng, "0,806 1000,910", 50, 60, FOAM, 0.35),
        place(built.sailing_boat("#5a2f48", INK), 716 + 822j, 0.26),
        place(built.house(2, CREAM, 2, 1), 466 + 750j, 0.95), place(built.lighthouse(), 400 + 750j),
        disc(_LAMP, 110, radial("#fff6d0cc", "#ffe08a33", "#ffe08a00")),
        rock.crag(2, outline, "#6f6a7c", 66, rock.patches(rng, "200,740 620,820", 9, 8, AMBER)),
        place(weeds.thrift(1), 256 + 762j, 0.45),
        place(weather.wave("#2f96a8"), 60 + 920j, 0.95),
        place(weather.wave("#2f96a8"), 860 + 940j, 0.62, flip=True)])


def _depths() -> str:
    rng = Random(3)
    far = [weeds.kelp(i, 240 + 50 * i, "#14586f", flat=True) for i in range(3)]
    tufts = [weeds.red_weed(1), weeds.leafy_weed(2), weeds.leafy_weed(1, "#b43e55")]
    sea = weather.beneath(_SURFACE, _HEIGHT)
    root = ("140,900! 648,900! 668,1010! 720,1070! 730,1190! 810,1290! 860,1500! -10,1500! "
            "-10,1280! 60,1180! 70,1060! 118,1000!")
    return "".join([
        fill(sea, down("#3aa7aa", "#1d7489", "#0d3b4f")),
        clip(sea, hazed("#1f7a8c", 0.66, rock.crag(3, root, "#4f5a70", 66)),
             weather.shafts(rng, 900 + 300j, 910, 1420, steps(6, 200, 900))),
        fill(sea, down("#3aa7aa33", "#0d3b4f22", "#0d3b4f99")),
        rock.strew(rng, far, points("-20,1500 60,1480 720,1490 820,1500 930,1480"), 0.85, 6),
        line(_SURFACE, FOAM, 7), weather.bubbles(rng, "560,960 620,1060", 7),
        hazed(TEAL, 0.2, place(weeds.kelp(8, 230), 30 + 1500j, 0.8),
              place(weeds.sugar_kelp(2, 330), 960 + 1500j)),
        rock.crag(4, "-10,1440! 160,1400! 330,1430! 560,1410! 800,1440! 1010,1400! "
                     "1010,1510! -10,1510!",
                  "#47657a", 70, rock.patches(rng, "0,1410 1000,1500", 14, 9, "#c98598")),
        rock.strew(rng, tufts, trace("0,1520 1000,1520", 9), 0.6, 14),
        place(mammals.seal(), 310 + 1060j, 0.72, 4),
        place(soft.compass_jellyfish(), 850 + 1050j, 0.7, 10),
        place(fish.pollack(), 650 + 1150j, 0.4, 6, True),
        place(fish.cuckoo_wrasse(), 340 + 1230j, 0.5, -6),
        place(soft.octopus(), 680 + 1340j, 0.48, 8), place(soft.anemone(CORAL), 130 + 1450j, 0.66),
        place(stars.sunstar(), 320 + 1420j, 0.56),
        place(crustaceans.shore_crab(), 490 + 1436j, 0.32),
        place(stars.urchin(), 890 + 1440j, 0.5)])


def sheets() -> Iterator[Sheet]:
    whole = Sheet("12 more.menu/01 lighthouse", _sky() + _island() + _depths(),
                  _WIDTH, _HEIGHT)
    yield from with_poster(whole, 110)
