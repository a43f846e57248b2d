"""The diorama: a slice through the sea, from the sky to the sand."""

from collections.abc import Iterator
from random import Random

from ..brush import box, clip, dots, faded, fill, hazed, line, oval, place, shadowed
from ..curve import points, scatter, steps, trace
from ..life import birds, crustaceans, fish, mammals, shells, soft, stars, weeds
from ..paint import AMBER, AQUA, CORAL, FOAM, GOLD, INK, ROSE, SLATE, TEAL, down, linear
from ..props import built, rock, weather
from ..sheet import HEIGHT, WIDTH, Sheet, layers

_SURFACE = weather.swell(262, -40, 1960, 16, 7)
_STONE = "#47657a"
_CRUST = "#c98598"


def _air() -> str:
    rng = Random(1)
    return "".join([
        weather.backdrop(WIDTH, 0, 230, "#8fcbd0", "#d5e8d6", "#fbe3b0"),
        weather.sun(860 + 96j, 44),
        *(place(weather.cloud(i), p, k) for i, (p, k) in enumerate(
            ((640 + 120j, 0.6), (1080 + 168j, 0.5), (1480 + 84j, 0.66), (120 + 76j, 0.55)))),
        fill("1120,216! 1220,186 1330,192 1420,166 1600,170 1600,216!", "#9dbfc2"),
        rock.headland(2, "1470,156 1560,140 1700,130 1820,102 1940,96", 220),
        place(built.lighthouse(), 1610 + 140j, 0.17),
        place(built.house(2, "#f7f1e3", 3, 1), 1630 + 139j, 0.26),
        weather.backdrop(WIDTH, 214, 280, "#58aab4", "#2f8ea0"),
        weather.glints(rng, "400,220 1900,252", 70, 46),
        place(built.sailing_boat("#b8502f", "#27445c"), 1010 + 228j, 0.19),
        *(place(birds.far_gull(SLATE), p, 0.3) for p in points("1730,62 1772,44 700,52"))])


def _far_forest() -> str:
    rng = Random(2)
    art = ""
    ranks = ((790, "#2a919d", 0.7, 20), (830, "#1f7b8d", 0.62, 17), (872, "#17667d", 0.5, 14))
    for ground, colour, scale, count in ranks:
        plants = [weeds.kelp(i, 300 + 70 * i, colour, flat=True) for i in range(3)]
        edge = [complex(x, ground + rng.uniform(-34, 16)) for x in steps(14, -50, 1970)]
        art += rock.strew(rng, plants, [p + rng.uniform(-40, 40) + 24j for p in trace(edge, count)],
                          scale, 7)
        art += fill(weather.beneath(edge, HEIGHT), colour)
    return art


def _garden(rng: Random, edge: str, count: int, scale: float) -> str:
    kinds = [weeds.red_weed(1), weeds.red_weed(2, "#d9707e"), weeds.leafy_weed(1, "#b43e55"),
             weeds.leafy_weed(2), weeds.dead_mans_fingers(1), weeds.grass(1, "#7fb069")]
    return rock.strew(rng, kinds, trace(edge, count), scale, 18)


def _reef() -> str:
    """The rock on the left, which breaks the surface."""
    rng = Random(3)
    outline = ("-20,150! 90,140! 170,176! 300,184! 340,206! 452,214! 474,270! 446,330! 462,384! "
               "392,430! 380,520! 420,560! 410,660! 490,730! 520,850! 620,900! 660,1000! 600,1090! "
               "-20,1090!")
    wet = linear("0,250 0,1000", "#2aa5a055", "#12607877", "#0d3b4f99")
    return "".join([
        rock.crag(3, outline, "#8b8a88", 96, rock.patches(rng, "0,150 460,215", 12, 7, AMBER),
                  rock.patches(rng, "0,420 480,960", 26, 13, _CRUST),
                  fill(weather.beneath(_SURFACE, HEIGHT), wet)),
        rock.strew(rng, [crustaceans.barnacle()], scatter(rng, "10,226 460,258", 70, 12), 0.36),
        *(place(weeds.wrack(i % 2), p, 0.52, 150 + i * 17)
          for i, p in enumerate(points("10,270 100,276 190,268"))),
        *(place(weeds.thrift(1), p, 0.36) for p in points("40,148 118,154")),
        hazed(TEAL, 0.25, place(weeds.kelp(7, 250), 20 + 860j, 0.8, -4),
              _garden(rng, "250,560 330,540 390,570", 4, 0.62),
              _garden(rng, "0,660 60,640 130,640", 3, 0.7),
              _garden(rng, "0,1000 200,1060 480,1050", 9, 0.95))])


def _seabed() -> str:
    rng = Random(4)
    floor = "-20,900! 500,872 900,852 1300,866 1940,850! 1940,1090! -20,1090!"
    stones = [rock.boulder(i, _STONE, _CRUST) for i in range(3)]
    return "".join([
        rock.sand(4, floor, down("#3f9396", "#9db797", "#c2bd8c", "#5f8a80"), 90),
        hazed(TEAL, 0.42, place(weeds.kelp(4, 220), 1400 + 850j, 0.7),
              place(weeds.kelp(5, 230), 1790 + 780j, 0.8),
              place(weeds.kelp(6, 300), 450 + 800j, 0.8),
              place(weeds.sugar_kelp(1, 440), 1890 + 800j),
              place(weeds.sugar_kelp(3, 400), 540 + 880j),
              place(weeds.sugar_kelp(3, 400), 760 + 866j, 0.6, 6),
              place(weeds.kelp(4, 220), 700 + 866j, 0.5),
              rock.strew(rng, stones, points("620,866 730,862 1280,858 1390,856"), 0.7, 9),
              _garden(rng, "600,880 800,884", 6, 0.5), _garden(rng, "1220,884 1440,880", 6, 0.5)),
        rock.sand(4, floor, down("#3a8c93", "#8fb39a", "#c9c08e", "#6f9484"), 90),
        hazed(TEAL, 0.3, rock.shingle(rng, scatter(rng, "620,930 1500,1070", 46, 22), 0.3, 20)),
        oval(1560 + 975j, 290, 36, INK, 0.25),
        rock.crag(8, "1330,975! 1346,880! 1430,846! 1500,862! 1560,790! 1700,770! 1760,716! "
                  "1930,690! 1930,1090! 1640,1090! 1560,1000!", _STONE, 90,
                  rock.patches(rng, "1340,720 1920,960", 18, 11, _CRUST),
                  fill("1540,960! 1570,860 1680,822 1800,850 1830,990!", "#0b2432", 0.8)),
        _garden(rng, "1340,990 1450,1000 1560,1030", 7, 0.42),
        _garden(rng, "1740,760 1900,716", 4, 0.75)])


def _water() -> str:
    rng = Random(5)
    sea = weather.beneath(_SURFACE, HEIGHT)
    return "".join([
        _air(), fill(sea, down("#7fd3c0", "#45b0ae", "#2f98a2", "#237f93", "#155a74")),
        _far_forest(), fill(sea, down("#7fd3c066", "#3aa7aa11", "#155a7444", "#0d3b4f88")),
        fill(sea, linear("0,0 1920,0", "#0d3b4f99", "#0d3b4f00", "#0d3b4f00", "#0d3b4f88")),
        fish.shoal(1, "560,520 900,560 1200,480 1560,500", 90, 26, "#1f7388"),
        clip(sea, weather.shafts(rng, 860 - 500j, 250, 960, steps(11, 420, 1560))),
        weather.glints(rng, "480,278 1900,320", 46, 110, FOAM, 0.3), _seabed(), _reef(),
        line(_SURFACE, FOAM, 5), faded(0.35, place(line(_SURFACE, AQUA, 12), 9j)),
        dots(scatter(rng, "400,300 1920,860", 150), 1.5, FOAM, 0.35),
        weather.bubbles(rng, "1120,290 1170,420", 8),
        box(0, 960, WIDTH, 120, down("#0d3b4f00", "#0d3b4f99"))])


def _ledge() -> str:
    rng = Random(6)
    return "".join([
        _garden(rng, "1700,800 1860,790", 3, 0.7),
        place(rock.boulder(5, _STONE, _CRUST), 1790 + 860j, 1.15, 14, squash=0.8),
        place(rock.boulder(1, "#35536a", _CRUST), 1830 + 1000j, 1.4, -12),
        _garden(rng, "1560,1090 1900,1070", 6, 0.8)])


def _mussels() -> str:
    spots = scatter(Random(7), "270,290 410,352", 22, 19)
    return shadowed("".join(place(shells.mussel(), p, 0.27, 40 + i * 47 % 90)
                            for i, p in enumerate(spots)), 2 + 3j)


def sheets() -> Iterator[Sheet]:
    mackerel = "".join(place(fish.mackerel(), p, 0.42, 6, flip=True)
                       for p in points("1400,340 1310,392 1490,400 1390,446"))
    pulse = [place(soft.compass_jellyfish(i / 8), 1720 + 410j, 0.72, 12) for i in range(8)]
    yield from layers("01 kelp-forest", [
        ("water", _water()),
        ("puffin", place(birds.puffin(), 250 + 184j, 0.46)),
        ("oystercatcher", place(birds.oystercatcher(), 410 + 213j, 0.46)),
        ("gannet", place(birds.gannet(), 1270 + 134j, 0.52, 6, flip=True)),
        ("mussels", _mussels()),
        ("urchin", shadowed(place(stars.urchin(), 200 + 520j, 0.6, 8))),
        ("octopus", shadowed(place(soft.octopus(), 270 + 760j, 0.62, -6))),
        ("seal", place(mammals.seal(), 880 + 410j, 0.8, 9)),
        ("mackerel", mackerel),
        ("jellyfish", pulse),
        ("ballan-wrasse", place(fish.ballan_wrasse(), 690 + 610j, 0.6, -5)),
        ("cuttlefish", place(soft.cuttlefish(), 990 + 670j, 0.56, -6)),
        ("cuckoo-wrasse", place(fish.cuckoo_wrasse(), 1220 + 590j, 0.52, 5, flip=True)),
        ("john-dory", place(fish.john_dory(), 1555 + 660j, 0.54, 0, flip=True)),
        ("catshark", shadowed(place(fish.catshark(), 1100 + 836j, 0.7, -3, flip=True), 26j)),
        ("crab", shadowed(place(crustaceans.edible_crab(), 840 + 912j, 0.5, 8, squash=0.8))),
        ("anemone", place(soft.anemone(CORAL), 566 + 940j, 0.56, 10)),
        ("starfish", shadowed(place(stars.starfish(), 1400 + 906j, 0.56, 14, squash=0.9))),
        ("lobster", shadowed(place(crustaceans.lobster(), 1660 + 888j, 0.58, -98))),
        ("ledge", _ledge()),
        ("kelp", place(weeds.sugar_kelp(2, 600), 680 + 1090j, 1, -9)
         + place(weeds.leafy_weed(3, ROSE), 680 + 1096j, 0.8)),
        ("fronds", place(weeds.kelp(8, 400, GOLD), 1280 + 1100j, 0.86, -3)),
    ])
