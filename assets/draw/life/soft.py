"""Soft bodies: the octopus, the cuttlefish, a jellyfish and sea anemones."""

import math
from random import Random

from ..brush import (disc, dots, faded, fill, fills, flicks, form, line, lines, oval, place,
                     taper)
from ..curve import Curve, blob, curl, polar, ramp, ribbon, scatter, steps, walk
from ..paint import (AMBER, BROWN, CORAL, CREAM, INK, PLUM, ROSE, RUST, SAND, dark, down, linear,
                     mix, pale, radial, speckle)


def _arm(spine: Curve, paint: str, side: int) -> str:
    widths = (46, 32, 22, 13, 3)
    suckers = ""
    for t, p, normal in list(walk(spine, 30))[5:-1]:
        width = ramp(widths, t)
        centre = p + normal * side * width * 0.42
        suckers += disc(centre, width * 0.2 + 1, "#fbdcc0") + disc(centre, width * 0.085, RUST)
    outline = ribbon(spine, widths, 24)
    return form(outline, paint, fill(outline, speckle(SAND, 2.4), 0.6), depth=6) + suckers


def octopus() -> str:
    """About 560 across, its arms spread."""
    rng = Random(2)
    near = linear("0,-200 0,220", "#ee8a4c", CORAL, "#d2482f")
    far = dark(CORAL, 0.25)
    arms = [(curl(-20 + 10j, 140, 390, (120, 420, -60, -520, 200, 1900), 24), far, -1),
            (curl(30 + 10j, 40, 400, (-120, -480, 0, 520, -200, -1900), 24), far, 1),
            (curl(-8 + 20j, 90, 330, (0, 60, 280, -300, -400, -1500), 24), far, 1),
            (curl(20 + 20j, 86, 330, (0, -20, -300, 300, 500, 1500), 24), far, -1),
            (curl(-18 + 0j, 105, 420, (120, 420, -260, -200, 600, 1700), 24), near, -1),
            (curl(30 + 0j, 70, 440, (-120, -400, 300, 120, -700, -1700), 24), near, 1),
            (curl(-4 + 0j, 92, 420, (60, 240, -330, 330, 500, 1700), 24), near, -1),
            (curl(14 + 0j, 88, 410, (-30, -260, 330, -360, -500, -1700), 24), near, 1)]
    mantle = ("-34,-22 -62,-48 -112,-76 -138,-128 -112,-182 -50,-194 8,-160 36,-104 58,-70 "
              "56,-20 60,30! 8,44 -48,30!")
    blotches = [blob(rng, p, 9, 6, 0.4, 6) for p in scatter(rng, "-130,-190 30,-70", 30, 18)]
    eyes = "".join(disc(p - 3j, 20, "#ee8a4c") + disc(p, 15, RUST) + disc(p, 13, pale(AMBER))
                   + line([p - 7, p + 7], INK, 6.5) + disc(p + 4 - 6j, 2.4, "#ffffff")
                   for p in (-20 - 44j, 48 - 54j))
    return "".join([
        fill("-20,-10 -86,36! -52,62 -50,104! 6,92 62,104! 62,62 100,30! 40,-10", far),
        *(_arm(*arm) for arm in arms),
        form(mantle, near, fills(blotches, RUST, 0.4), fill(mantle, speckle(SAND, 2.4), 0.6),
             flicks(["-118,-140 -94,-172 -50,-178"], 9, CREAM, 0.45),
             flicks(["-124,-96 -84,-70 -46,-50"], 20, RUST, 0.35), depth=0), eyes])


def cuttlefish() -> str:
    rng, tan = Random(3), "#c99a6b"
    mantle = "92,-52! 30,-68 -70,-64 -150,-38 -186,0 -150,38 -70,60 30,60 84,46! 76,0"
    skirt = ribbon("70,0 -60,0 -208,0", (128, 162, 166, 152, 118, 30), 22, 0.07)
    stripes = [[complex(x + rng.uniform(-6, 6) + abs(y) * 0.2, y) for y in steps(6, -72, 34)]
               for x in range(-180, 70, 15)]
    arms = [curl(140 + y * 1j, y * 0.3, 100 - abs(y) * 0.4, (0, 30, 90 - y * 2), 6)
            for y in (24, -22, 13, -10, 2)]
    head = "70,-40 116,-44 156,-30 160,30 116,42 70,38"
    return "".join([
        fill(skirt, pale(ROSE, 0.6)), fill(skirt, speckle(BROWN, 1.6), 0.5),
        form(head, down(dark(tan, 0.2), tan, CREAM), fill(head, speckle(CREAM), 0.8)),
        *(form(ribbon(arm, (24, 17, 2)), pale(tan, 0.2), line(arm, BROWN, 3, 0.5), depth=4)
          for arm in arms),
        form(mantle, down(tan, pale(tan, 0.5), CREAM), flicks(stripes, 8, dark(BROWN, 0.1), 0.9),
             fill(mantle, speckle(CREAM), 0.8), depth=11),
        disc(118 - 10j, 20, BROWN), disc(118 - 9j, 17, pale(AMBER, 0.6)),
        line("106,-13 111,-4 118,-10 125,-4 130,-13", INK, 5)])


def compass_jellyfish(phase: float = 0) -> str:
    """The bell is 200 across; `phase` from 0 to 1 is one pulse."""
    beat = 2 * math.pi * phase
    half, height = 100 + 8 * math.cos(beat), 92 - 7 * math.cos(beat)

    def trail(x: float, length: float, sway: float, lag: float) -> list[complex]:
        return [complex(x * (1 - 0.25 * t) + sway * t ** 0.6 * math.sin(7 * t - beat + lag),
                        length * t) for t in steps(9)]

    def on_bell(longitude: float, t: float) -> complex:
        across, up = polar(1, longitude), polar(1, 90 * t)
        return complex(half * across.real * up.imag, 14 * across.imag * t - height * up.real)

    rim = [on_bell(a, 1) for a in steps(15, 0, 180)]
    bell = ([on_bell(180, t) for t in steps(5, 1, 0)] + [on_bell(0, t) for t in steps(4, 0.25, 1)]
            + rim[2:-2:2])
    marks = [[on_bell(a, 0.2), on_bell(a + side * 3, 0.55), on_bell(a + side * 7, 0.93)]
             for a in steps(8, 14, 166) for side in (-1, 1)]
    arms = [(trail(x, length, 17, x / 16), colour) for x, length, colour in
            ((-34, 250, SAND), (36, 270, SAND), (-12, 320, CREAM), (12, 290, pale(ROSE, 0.6)))]
    return "".join([
        lines((trail(p.real * 0.96, 210 + i % 3 * 30, 11, i * 0.4)
               for i, p in enumerate(rim[1:-1])),
              pale(AMBER, 0.6), 2, 0.85),
        *(fill(ribbon(arm, (24, 30, 20, 3), 30, 0.45), colour) + line(arm, CORAL, 2, 0.5)
          for arm, colour in arms),
        form(bell, down("#fff3d6", "#f8d9a0", "#eeb57c"), flicks(marks, 4.5, RUST, 0.85),
             oval(-height * 0.93j, 15, 5, RUST), depth=8),
        dots(rim, 6.5, BROWN), dots((p + 1 - 2j for p in rim), 2, AMBER)])


def anemone(colour: str) -> str:
    """From the side, with stout banded tentacles; 220 across."""
    rng = Random(5)
    column = "-62,4! -50,-24 -54,-62! 54,-62! 50,-24 64,4! 0,12"
    art = form(column, down(dark(colour), colour), fill(column, speckle(SAND, 3.4, 160), 0.8))
    for length, count, shade in ((84, 17, 0.25), (66, 14, 0.08), (42, 11, 0)):
        tentacle = form(ribbon("0,0 40,-4 80,0", (17, 17, 13, 6)), linear(
            "0,0 80,0", *(dark(c, shade) for c in (colour, colour, CREAM, colour, ROSE, CREAM))),
            depth=3)
        for t in steps(count, -1, 1):
            root = complex(t * 44, -62 + (84 - length) * 0.25)
            art += place(tentacle, root, length / 80, -90 + t * 100 + rng.uniform(-7, 7))
    return art


def anemone_from_above(colour: str, beads: str) -> str:
    rng = Random(9)
    art = disc(0, 66, dark(colour, 0.4))
    for length, count, shade in ((64, 30, dark(colour, 0.15)), (46, 24, colour),
                                 (30, 18, pale(colour, 0.2))):
        spine = curl(0, 0, length, (0, 50), 4)
        tentacle = (taper(spine, (13, 10, 2.5), shade)
                    + flicks([spine], 2.5, mix(shade, ROSE, 0.8)))
        for angle in steps(count + 1, 0, 360)[1:]:
            art += place(tentacle, polar(length * 0.4 + 16, angle), rng.uniform(0.85, 1.1),
                         angle + rng.uniform(-10, 10), squash=rng.choice((1, 1, -1)))
        if length == 64:
            art += dots((polar(70, a) for a in range(0, 360, 24)), 5, beads)
    creases = ([polar(9, a), polar(27, a)] for a in range(0, 360, 20))
    return (art + disc(0, 30, radial(pale(colour, 0.3), dark(colour, 0.2)))
            + faded(0.5, lines(creases, PLUM, 1.2)) + oval(0, 9, 4, dark(PLUM)))
