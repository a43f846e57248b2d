"""One shot, which sinks from the sky to the sea bed. Time is in seconds."""

import math
from random import Random

import cairo

from ..brush import dots, faded, fill, hazed, line, place, shadowed
from ..curve import bearing, points, scatter, steps, trace
from ..life import birds, crustaceans, fish, mammals, soft, stars, weeds
from ..paint import AQUA, CORAL, FOAM, GOLD, ROSE, SLATE, TEAL, down
from ..props import built, rock, weather
from ..sheet import HEIGHT, WIDTH
from .puppet import Puppet

SECONDS, SPLASH = 28, 4.2
_SURFACE, _DEPTH = 800, 2500  # the camera's top edge ends at _DEPTH
_STONE, _CRUST = "#47657a", "#c98598"


def _ease(time: float, start: float, end: float) -> float:
    t = min(max((time - start) / (end - start), 0), 1)
    return t * t * (3 - 2 * t)


def _camera(time: float) -> float:
    return (680 * _ease(time, 3.2, 7) + 620 * _ease(time, 9, 15)
            + (_DEPTH - 1300) * _ease(time, 14.5, 23))


def _backdrop() -> str:
    rng = Random(1)
    return "".join([
        weather.backdrop(WIDTH, 0, 650, "#7fc0cf", "#b5dcd6", "#e9ebcf", "#fbe3b0"),
        weather.sun(560 + 300j, 74),
        fill("900,640! 1060,590 1240,600 1400,556 1700,566 1700,640!", "#9dbfc2"),
        rock.headland(2, "1330,520 1460,490 1640,470 1800,420 1940,410", 650),
        place(built.lighthouse(), 1560 + 486j, 0.42),
        place(built.house(2, "#f7f1e3", 3, 1), 1610 + 482j, 0.6),
        weather.backdrop(WIDTH, 636, _SURFACE + 40, "#58aab4", "#2f8ea0"),
        weather.glints(rng, "0,646 1900,780", 130, 70),
        weather.backdrop(WIDTH, _SURFACE + 30, _DEPTH + HEIGHT, "#6cc9bb", "#3aa7aa", "#2a919d",
                         "#1f7b8d", "#155a74")])


def _waves() -> str:
    edge = weather.swell(0, -480, 2400, 18, 11)
    return (fill(weather.beneath(edge, 200), down("#8fdcc6", "#6cc9bb", "#6cc9bb00"))
            + line(edge, FOAM, 6) + faded(0.35, place(line(edge, AQUA, 14), 11j)))


def _forest(seed: int, colour: str, count: int, scale: float) -> str:
    rng = Random(seed)
    plants = [weeds.kelp(i, 420 + 110 * i, colour, flat=True) for i in range(3)]
    edge = [complex(x, rng.uniform(-34, 16)) for x in steps(14, -150, 2070)]
    roots = [p + rng.uniform(-40, 40) + 24j for p in trace(edge, count)]
    return rock.strew(rng, plants, roots, scale, 7) + fill(weather.beneath(edge, 400), colour)


def _sea_bed() -> str:
    rng = Random(4)
    garden = [weeds.red_weed(1), weeds.red_weed(2, "#d9707e"), weeds.leafy_weed(1, "#b43e55"),
              weeds.leafy_weed(2), weeds.dead_mans_fingers(1), weeds.grass(1, "#7fb069")]
    return "".join([
        hazed(TEAL, 0.4, rock.strew(rng, garden, trace("500,830 1400,810", 12), 0.6, 18)),
        rock.sand(4, "-20,840! 500,812 900,792 1300,806 1940,790! 1940,1090! -20,1090!",
                  down("#3a8c93", "#8fb39a", "#c9c08e", "#6f9484"), 90),
        hazed(TEAL, 0.3, rock.shingle(rng, scatter(rng, "420,880 1500,1070", 40, 22), 0.34, 20)),
        rock.crag(8, "-20,640! 150,620! 300,690! 420,760! 500,900! 440,1090! -20,1090!", _STONE, 90,
                  rock.patches(rng, "0,660 420,1000", 16, 11, _CRUST)),
        place(rock.boulder(5, _STONE, _CRUST), 1760 + 930j, 1.6, 8),
        shadowed(place(stars.urchin(), 170 + 660j, 0.62, 8)),
        shadowed(place(stars.starfish(), 250 + 850j, 0.7, 14, squash=0.9)),
        place(soft.anemone(CORAL), 1730 + 800j, 0.7, -6),
        rock.strew(rng, garden, trace("0,1070 480,1090", 6), 0.95, 18),
        rock.strew(rng, garden, trace("1500,1090 1920,1060", 6), 0.95, 18)])


def _cut_out(art: str, scale: float, width: int, height: int, flip: bool = False) -> Puppet:
    return Puppet(place(art, 0, scale, flip=flip), f"{-width},{-height} {width},{height}")


class Dive:
    def __init__(self) -> None:
        rng = Random(5)
        self.backdrop = Puppet(_backdrop(), f"0,0 {WIDTH},{_DEPTH + HEIGHT}")
        self.clouds = [_cut_out(weather.cloud(i), 1.1, 330, 150) for i in range(3)]
        self.gull = _cut_out(birds.far_gull(SLATE), 0.55, 70, 50)
        self.boat = _cut_out(built.sailing_boat("#b8502f", "#27445c"), 0.42, 200, 300)
        self.gannet = _cut_out(birds.gannet(), 0.95, 300, 300)
        self.waves = Puppet(_waves(), "-480,-30 2400,200")
        self.shafts = [Puppet(weather.shafts(rng, 560 - 1300j, 0, 1300, steps(9, 60, 1600)),
                              f"0,0 {WIDTH},1300") for _ in range(2)]
        self.specks = Puppet(dots(scatter(rng, "0,0 2100,3000", 330), 2, FOAM, 0.35),
                             "0,0 2100,3000")
        self.bubbles = [Puppet(weather.bubbles(rng, "-40,-40 40,40", 2), "-60,-60 60,60")
                        for _ in range(22)]
        self.fry = Puppet(fish.shoal(1, "0,0 400,70 800,-40 1200,0", 110, 44, "#1f7388"),
                          "-100,-220 1300,240")
        self.seal = _cut_out(mammals.seal(), 1.25, 480, 260)
        self.mackerel = [_cut_out(fish.mackerel(), k, 170, 80, True) for k in (0.5, 0.62)]
        self.jellyfish = [_cut_out(soft.compass_jellyfish(i / 40), 1.15, 200, 560)
                          for i in range(40)]
        self.forests = [Puppet(_forest(*rank), "-150,-1100 2070,400")
                        for rank in ((2, "#24869a", 14, 0.95), (3, "#17667d", 10, 0.9))]
        self.kelps = [Puppet(art, "-300,-1250 500,40") for art in (
            place(weeds.kelp(8, 620, GOLD), 0, 1.25), place(weeds.sugar_kelp(2, 800), 0, 1.3),
            hazed(TEAL, 0.4, weeds.kelp(4, 560)), hazed(TEAL, 0.4, weeds.sugar_kelp(1, 700)))]
        self.weed = Puppet(weeds.leafy_weed(3, ROSE), "-260,-360 260,40")
        self.wrasse = _cut_out(fish.cuckoo_wrasse(), 0.8, 260, 140)
        self.dory = _cut_out(fish.john_dory(), 0.75, 240, 260, True)
        self.catshark = _cut_out(fish.catshark(), 1.05, 380, 140, True)
        self.crab = Puppet(shadowed(place(crustaceans.edible_crab(), 0, 0.62, squash=0.8)),
                           "-200,-160 200,160")
        self.sea_bed = Puppet(_sea_bed(), f"0,480 {WIDTH},{HEIGHT}")

    def _sky(self, context: cairo.Context, time: float) -> None:
        for i, (cloud, at) in enumerate(zip(self.clouds, points("200,200 900,420 1450,190"))):
            cloud.draw(context, at + time * (10 + 4 * i))
        for i, at in enumerate(points("1760,300 1830,250 330,420")):
            self.gull.draw(context, at - 22 * time + 8j * math.sin(time * 1.7 + i))
        self.boat.draw(context, complex(300 + 14 * time, 700), 2 * math.sin(time * 1.5))

    def _plunge(self, context: cairo.Context, time: float) -> None:
        """The gannet glides, tips over and strikes; then come its bubbles."""
        def route(t: float) -> complex:
            late = max(t - 2.6, 0) / (SPLASH - 2.6)
            return complex(180 + 215 * t - 60 * late ** 2, 330 - 14 * t + 530 * late ** 2.6)

        splash, after = route(SPLASH), time - SPLASH
        if after < 0:
            self.gannet.draw(context, route(time), bearing(route(time + 0.02) - route(time)))
            return
        sunk = 1 - math.exp(-3 * after)
        self.gannet.draw(context, splash + (70 + 330j) * sunk, 80, 1 - _ease(after, 0.3, 1.3))
        for i, bubble in enumerate(self.bubbles):
            spread = complex(70 * math.sin(i * 2.4) + 3 * i, 40 + 19 * i) * sunk
            at = splash + spread + 9 * math.sin(3 * after + i) - (70 + i % 5 * 14) * after * 1j
            bubble.draw(context, at, alpha=_ease(at.imag, _SURFACE, _SURFACE + 70) * sunk)

    def _open_water(self, context: cairo.Context, time: float) -> None:
        self.fry.draw(context, complex(44 * time - 300, 1560))
        for i in range(9):
            x = 2500 - 300 * (time - 5.2) + i * 150 + 60 * math.sin(i * 2.1)
            y = 1330 + 150 * math.sin(i * 2.6) + 22 * math.sin(time + i)
            self.mackerel[i % 2].swim(context, complex(x, y), 0, time * 2.2 + i * 0.37, 13, -1)
        swum = time - 6
        self.seal.swim(context, complex(310 * swum - 400, 1040 + 62 * swum + 40 * math.sin(swum)),
                       11 + 6 * math.cos(swum), time * 0.8, 34)
        for at, phase in ((1330 + 2380j, 0), (560 + 2590j, 17)):
            beat = time * 25 / 40 + phase / 40
            rise = 34 * time + 9 * math.sin(math.tau * beat)
            self.jellyfish[round(beat * 40) % 40].draw(context, at + 6 * time - 1j * rise, 9)

    def _forest(self, context: cairo.Context, time: float) -> None:
        """Drawn as the camera finds it at last; `lag` is how far below that it still lies."""
        lag = 1j * (_DEPTH - _camera(time))
        for i, forest in enumerate(self.forests):
            ground = (740 + 60 * i) * 1j + lag * (0.72 + 0.12 * i)
            forest.sway(context, ground, time / 6 + i / 3, 36)
        for kelp, at in zip(self.kelps[2:] * 2, points("520,830 760,820 1300,820 1600,820")):
            kelp.sway(context, at + lag, time / 5 + at.real / 2600, 60)
        self.wrasse.swim(context, complex(95 * time - 1350, 240) + lag, 3, time * 1.3, 14)
        self.dory.swim(context, complex(2450 - 42 * time, 460) + lag, 0, time * 0.9, 8, -1)
        self.sea_bed.draw(context, lag)
        self.crab.draw(context, complex(560 + 16 * time, 905) + lag, 2.5 * math.sin(time * 7))
        self.catshark.swim(context, complex(2200 - 150 * (time - 18.5), 690) + lag, -2, time * 0.8,
                           26, -1)
        for kelp, at in zip(self.kelps, points("-40,1120 1900,1130")):
            kelp.sway(context, at + lag * 1.2, time / 5 + at.real / 2600, 80)
        self.weed.sway(context, 620 + 1100j + lag * 1.2, time / 4, 26)

    def draw(self, context: cairo.Context, time: float) -> None:
        context.save()
        context.translate(0, -_camera(time))
        self.backdrop.draw(context, 0)
        self._sky(context, time)
        self.waves.draw(context, complex(time * 60 % 320, _SURFACE + 4 * math.sin(time * 1.3)))
        for i, shafts in enumerate(self.shafts):
            shafts.draw(context, (_SURFACE + 14) * 1j,
                        alpha=0.55 + 0.45 * math.sin(time * 0.9 + i * math.pi))
        self.specks.draw(context, complex(-6 * time, _SURFACE + 60))
        self._plunge(context, time)
        context.restore()
        self._forest(context, time)
        context.save()
        context.translate(0, -_camera(time))
        self._open_water(context, time)
        context.restore()
