"""The gallery: plates of many shapes, each of one animal where it lives."""

from collections.abc import Iterator
from random import Random

from ..brush import dots, hazed, place, shadowed
from ..curve import scatter, steps, trace
from ..life import birds, crustaceans, fish, mammals, soft, stars, weeds
from ..paint import AMBER, CORAL, DEEP, FOAM, INK, PLUM, TEAL, down, pale
from ..props import built, rock, weather
from ..sheet import Sheet

_SCALE = 1.5  # from the drawings' own units, so that there is something to zoom into


def _water(seed: int, width: int, height: int, top: str = "#4fb8b2", deep: str = DEEP) -> str:
    rng = Random(seed)
    far = [weeds.kelp(i, height * (0.3 + 0.08 * i), deep, flat=True) for i in range(3)]
    return "".join([
        weather.backdrop(width, 0, height, top, TEAL, deep),
        hazed(TEAL, 0.45, rock.strew(rng, far, trace([height * 1j, complex(width, height)],
                                                     width // 130), 1, 6)),
        weather.shafts(rng, complex(width / 3, -height), 0, height * 0.8, steps(6, 0, width)),
        dots(scatter(rng, [0, complex(width, height)], 70), 1.6, FOAM, 0.35)])


def _seabed(seed: int, width: int, height: int) -> str:
    rng = Random(seed)
    tufts = [weeds.red_weed(1), weeds.leafy_weed(2), weeds.leafy_weed(1, "#b43e55"),
             weeds.dead_mans_fingers(1)]
    edge = weather.swell(height - 130, -40, width + 40, 4, 12)
    return "".join([
        _water(seed, width, height), rock.strew(rng, tufts, trace(edge, width // 90), 0.9, 14),
        rock.sand(seed, weather.beneath(edge, height + 20), down("#6fa594", "#c2bd8c"), 30),
        rock.shingle(rng, scatter(rng, [(height - 70) * 1j, complex(width, height)], 20, 24), 0.3,
                     20)])


def _sand(seed: int, width: int, height: int) -> str:
    rng = Random(seed)
    whole = f"-20,-20! {width + 20},-20! {width + 20},{height + 20}! -20,{height + 20}!"
    return (rock.sand(seed, whole, down("#d9c896", "#b9b688"), 60)
            + rock.shingle(rng, scatter(rng, whole, 60, 40), 0.4))


def _shore(seed: int, width: int, height: int, *sky: str) -> str:
    rng = Random(seed)
    horizon = height * 0.6
    ledge = (f"-20,{height - 120}! {width * 0.3},{height - 150}! {width * 0.8},{height - 135}! "
             f"{width + 20},{height - 90}! {width + 20},{height + 20}! -20,{height + 20}!")
    return "".join([
        weather.backdrop(width, 0, horizon + 2, *sky),
        weather.sun(complex(width * 0.82, horizon - 110), 44),
        place(weather.cloud(seed), complex(width * 0.16, horizon * 0.4), 0.6),
        weather.backdrop(width, horizon, height, "#6fbdbb", "#17788a"),
        weather.glints(rng, [horizon * 1j, complex(width, height)], 60, 60),
        place(built.sailing_boat("#b8502f", INK), complex(width * 0.12, horizon + 14), 0.2),
        rock.crag(seed, ledge, "#8d8480", 70, rock.patches(rng, ledge, 12, 11, AMBER)),
        place(weeds.thrift(seed), complex(width - 60, height + 6), 0.9)])


def sheets() -> Iterator[Sheet]:
    day, dusk = ("#5fb0c8", "#b5dcd6", "#fbe0ac"), ("#5a6aa8", pale(PLUM, 0.5), "#fbc778")
    plates = [
        ("seal", 1100, 680, _water(1, 1100, 680) + place(mammals.seal(), 550 + 320j, 1.3, 8)),
        ("jellyfish", 600, 900, _water(2, 600, 900, "#3a7fb0", "#152a52")
         + place(soft.compass_jellyfish(), 310 + 280j, 1.7, 8)),
        ("oystercatcher", 860, 680, _shore(3, 860, 680, *day)
         + place(birds.oystercatcher(), 400 + 570j, 1.6)),
        ("sunstar", 720, 720, _sand(4, 720, 720)
         + shadowed(place(stars.sunstar(), 360 + 360j, 2.3))),
        ("mackerel", 1200, 520, _water(5, 1200, 520, "#63c3bb", "#14607c") + "".join(
            place(fish.mackerel(), p, k, -4) for p, k in
            ((230 + 130j, 0.7), (960 + 120j, 0.62), (930 + 400j, 0.8), (520 + 300j, 1.25)))),
        ("octopus", 820, 820, _seabed(6, 820, 820) + place(soft.octopus(), 410 + 380j, 1.25, -5)),
        ("puffin", 620, 860, _shore(7, 620, 860, *dusk)
         + place(birds.puffin(True), 280 + 750j, 1.9)),
        ("lobster", 640, 860, _sand(8, 640, 860)
         + shadowed(place(crustaceans.lobster(), 320 + 430j, 1.35, 8), 8 + 12j)),
        ("cuttlefish", 1000, 660, _seabed(9, 1000, 660)
         + place(soft.cuttlefish(), 500 + 270j, 1.6, -6)),
        ("otter", 1100, 620, _shore(10, 1100, 620, *dusk)
         + place(mammals.otter(0.1), 520 + 510j, 1.6)),
        ("john-dory", 740, 800, _water(11, 740, 800) + place(fish.john_dory(), 370 + 440j, 1.4)),
        ("anemone", 800, 660, _seabed(12, 800, 660) + place(soft.anemone(CORAL), 400 + 560j, 2.4)),
    ]
    for order, (name, width, height, art) in enumerate(plates, 1):
        yield Sheet(f"08 sketchbook.gallery/{order:02} {name}", place(art, 0, _SCALE),
                    round(width * _SCALE), round(height * _SCALE))
