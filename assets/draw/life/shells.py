"""Shells and other things that the tide leaves, each about 200 long."""

from random import Random

from ..brush import disc, fill, flicks, form, line, lines, loops, oval, taper
from ..curve import angular, curl, points, polar, ribbon, steps, symmetric, trace
from ..paint import (AMBER, BROWN, CORAL, CREAM, GOLD, INK, OLIVE, ROSE, RUST, SAND, SLATE, dark,
                     down, linear, mix, pale, radial, speckle)


def mussel() -> str:
    outline = points("-100,14! -70,-12 -14,-46 46,-48 92,-18 94,22 52,42 -30,34")
    growth = [[outline[0] + (p - outline[0]) * k for p in outline] for k in steps(8, 0.25, 0.93)]
    return form(outline, linear("-100,20 90,-20", "#c9b9a6", "#46609e", "#283868", "#1b2444"),
                loops(growth, "#9db4e0", 1.5, 0.45),
                flicks(["-60,-4 0,-28 62,-26"], 10, CREAM, 0.4), depth=9)


def scallop() -> str:
    hinge, colour = 78j, "#e8865a"
    tips = [-6j + polar(98, a) for a in steps(31, -196, 16)]
    edge = [p * (1 if i % 2 else 0.955) for i, p in enumerate(tips)]
    rings = [[hinge + (p - hinge) * k for p in tips[::3]] for k in (0.35, 0.58, 0.8)]
    ears = angular("-52,44 52,44 48,84 -48,84")
    return (form(ears, pale(colour, 0.3), lines(([hinge, complex(x, y)] for x in (-54, 54)
                                                 for y in (54, 64, 74)), RUST, 1.5, 0.5), depth=3)
            + form([hinge, hinge, edge[0], *edge, edge[-1]], down(colour, pale(colour), CREAM),
                   lines(rings, RUST, 9, 0.3),
                   *(taper([hinge, p], (0.5, 7), RUST, 0.55) for p in edge[::2]),
                   *(taper([hinge, p], (0.5, 4), CREAM, 0.5) for p in edge[1::2]), depth=6))


def cockle() -> str:
    outline = "0,-84 30,-70 74,-36 92,16 62,66 0,82 -62,66 -90,16 -70,-38 -28,-70"
    ribs = [[-84j, p * 0.72 - 22j, p * 1.05]
            for p in trace("-80,-26 -90,16 -62,66 0,82 62,66 92,16 82,-26", 21)]
    rings = ["-76,-30 -40,-2 0,4 40,-2 76,-30", "-92,10 -50,42 0,50 50,42 92,10"]
    return form(outline, down(CREAM, pale(SAND), SAND), lines(rings, GOLD, 8, 0.4),
                lines(ribs, BROWN, 2.4, 0.5), depth=12)


def limpet() -> str:
    apex = -8 - 14j
    rim = [polar(1 - i % 2 * 0.06, i * 9) for i in range(40)]
    rim = [complex(p.real * 76, p.imag * 92) for p in rim]
    rings = [[apex + (p - apex) * k for p in rim[::4]] for k in (0.4, 0.62, 0.82)]
    return form(rim, radial(CREAM, SAND, "#a89572"), loops(rings, OLIVE, 3, 0.3),
                *(taper([apex, p], (0.5, 9), BROWN, 0.55) for p in rim[1::4]),
                *(taper([apex, p], (0.5, 5), CREAM, 0.8) for p in rim[::2]),
                fill([apex, apex, 120 - 30j, 90 + 110j, -40 + 120j], INK, 0.2),
                disc(apex, 9, pale(AMBER)), depth=4)


def whelk() -> str:
    """Apex up, opening at the lower right."""
    colour = "#d9b582"
    paint = linear("-56,0 60,0", pale(colour, 0.6), colour, dark(colour, 0.2))
    art = ""
    for y, w in ((-102, 7), (-90, 14), (-71, 24), (-42, 38)):
        whorl = [complex(0, y) + p * w for p in points("0,-.7 .8,-.5 1,.3 0,.9 -1,.6 -.8,-.3")]
        folds = ([complex(x * w * 0.8, y - w), complex(x * w, y), complex(x * w * 0.9, y + w)]
                 for x in steps(6, -0.9, 0.9))
        art += form(whorl, paint, lines(folds, BROWN, w / 10, 0.35), depth=w / 4)
    body = "0,-30 40,-30 62,10 54,58 22,92 6,106! -8,82 -42,56 -58,14 -40,-18"
    cords = ([complex(-62, y + 8), complex(0, y + 6), complex(64, y - 14)]
             for y in range(-22, 96, 9))
    folds = ([complex(x * 0.7, -30), complex(x - 4, 6), complex(x, 44)] for x in range(-44, 50, 18))
    return (art + form(body, paint, flicks(folds, 9, RUST, 0.3), lines(cords, BROWN, 1.5, 0.45),
                       depth=10)
            + fill("32,6! 56,20 54,58 26,90 8,104! 8,70 10,34", CREAM)
            + fill("33,15! 50,26 47,57 24,84 13,94! 16,66 18,38", down(dark(BROWN), CORAL, SAND)))


def periwinkle(colour: str = "#f5be2e") -> str:
    outline = "-84,-6 -58,-60 4,-78 66,-50 90,10 76,58 30,74 -44,58"
    coil = [-22 - 16j + polar(4 + t ** 1.6 * 78, 20 - 620 * (1 - t)) for t in steps(20)]
    growth = ([p, p + (p + 22 + 16j) * (0.7 + 0.2j)] for p in trace(coil[8:], 30))
    return form(outline, radial(pale(colour, 0.4), colour, mix(colour, RUST, 0.3)),
                lines(growth, RUST, 1.6, 0.25), line(coil, mix(colour, BROWN, 0.7), 4.5),
                flicks(["-30,-60 16,-62 56,-36"], 12, CREAM, 0.7), depth=14)


def razor_shell() -> str:
    outline = "-150,-22! 0,-16 150,-24! 155,-4 150,16! 0,24 -150,18! -155,-2"
    growth = ([complex(-150, y), complex(x - 10, y + 4), complex(x, y - 4), complex(x + 2, -22)]
              for x, y in zip(steps(9, -110, 140), steps(9, -14, 18)))
    return form(outline, down(CREAM, SAND, GOLD),
                fill(angular("-150,-16 160,20 160,30 -160,30"), mix(OLIVE, GOLD, 0.4), 0.8),
                lines(growth, mix(BROWN, ROSE, 0.3), 2.4, 0.6), depth=6)


def mermaids_purse() -> str:
    """The egg case of a catshark, with a tendril at each corner."""
    case = symmetric("0,-66 16,-70 26,-90! 31,-50 38,10 32,56 16,90! 10,72 0,68")
    tendrils = [curl(complex(x, y), angle, 150, (0, turn * 0.4, turn, turn * 1.6), 20)
                for x, y, angle, turn in ((26, -86, -90, 900), (-26, -86, -90, -1100),
                                          (16, 86, 100, -1000), (-16, 86, 80, 800))]
    return (lines(tendrils, mix(GOLD, BROWN, 0.4), 3.4)
            + form(case, radial(AMBER, "#b06f28", BROWN), loops([case], dark(BROWN), 8, 0.6),
                   oval(4 + 10j, 15, 30, RUST, 0.4),
                   flicks(["-14,-50 -20,0 -16,44"], 8, CREAM, 0.5)))


def feather() -> str:
    shaft = "-140,16 -40,-2 60,-6 140,6"
    spine = trace(shaft, 34)
    vane = ribbon(spine[6:], (14, 52, 58, 56, 44, 6), 12)
    barbs = ([p, p + complex(26, side * 32)] for p in spine[5:] for side in (-1, 1))
    return (form(vane, linear("-90,0 140,0", "#ffffff", "#dfe4e6", "#a9b6c0", "#8494a4"),
                 fill(angular("62,-40 112,-40 118,40 84,40"), INK, 0.9),
                 fill(angular("112,-40 150,-40 150,40 118,40"), CREAM),
                 lines(barbs, SLATE, 1, 0.4), depth=3) + taper(shaft, (7, 4, 1), CREAM))


def cuttlebone() -> str:
    outline = "-118,0! -84,-30 0,-44 84,-34 116,0 84,34 0,44 -84,30"
    layers = ([complex(x - 34, -34), complex(x, 0), complex(x - 34, 34)] for x in range(-84, 40, 9))
    return form(outline, down("#fffdf4", CREAM), loops([outline], SAND, 11),
                lines(layers, GOLD, 1.4, 0.5), fill(outline, speckle(SAND, 1.4)), depth=7)


def bottle_top() -> str:
    rng, blue = Random(1), "#2b86e0"
    ridges = ([polar(62, a), polar(78, a)] for a in range(0, 360, 10))
    scuffs = ([p, p + polar(22, rng.uniform(0, 360))] for p in points("-20,10 8,-24 14,22 -6,-4"))
    return (disc(0, 78, dark(blue, 0.25)) + lines(ridges, pale(blue, 0.2), 4)
            + form([polar(64, a) for a in range(0, 360, 45)], blue, lines(scuffs, CREAM, 1.6, 0.5))
            + loops([[polar(46, a) for a in range(0, 360, 45)]], pale(blue), 3))
