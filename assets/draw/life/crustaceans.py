"""Crabs and the lobster from above, heads up; the prawn and the hermit crab from the side."""

from collections.abc import Sequence

from ..brush import disc, dots, eye, fill, flicks, form, line, lines, mirrored, oval, place, taper
from ..curve import Curve, angular, bearing, points, polar, ribbon, steps, symmetric, trace, walk
from ..paint import (AMBER, BROWN, CORAL, CREAM, INK, OLIVE, ROSE, RUST, SAND, dark, down, linear,
                     pale, radial, speckle)
from .shells import whelk


def _leg(joints: Curve, width: float, colour: str, band: str) -> str:
    p = points(joints)
    art = ""
    for i, (a, b) in reversed(list(enumerate(zip(p, p[1:])))):
        last = i == len(p) - 2
        w = width * (1 - 0.17 * i)
        profile = (w * 0.8, w * 0.6, 1) if last else (w * 0.75, w * 1.05, w * 0.7)
        spine = [a, (a + b) / 2 + (b - a) * -0.05j, b]
        art += form(ribbon(spine, profile, 5), colour, depth=w * 0.3)
        art += "" if last else disc(b, w * 0.28, band)
    return art


def _claw(colour: str, tips: str) -> str:
    """From the wrist at the origin, 100 long, pointing right."""
    paint = linear("40,0 96,0", colour, colour, tips, tips)
    hand = "-4,-6 14,-21 44,-22! 56,-2! 76,2 100,-2! 84,16 50,25 14,20"
    return (form("40,-22! 72,-25 98,-8! 74,-11 50,-4!", paint, depth=3)
            + dots(trace("62,-1 76,1 88,-1", 4), 2.4, CREAM)
            + form(hand, paint, fill(hand, speckle(CREAM, 1.3), 0.45), depth=6))


def _crab(shell: Sequence[complex], colour: str, markings: str, claw: str) -> str:
    legs = ["60,46 104,76 122,116 108,152", "70,32 132,50 162,88 160,128",
            "76,16 144,18 182,48 192,88", "76,0 140,-14 184,2 206,38"]
    side = ("".join(_leg(leg, 20, dark(colour, 0.12), SAND) for leg in legs)
            + taper("66,-24 100,-50 124,-72", (24, 32, 24), dark(colour, 0.15)) + claw
            + form("104,-66 120,-54 138,-72 128,-98 106,-92", colour, depth=5)
            + line("20,-56 24,-70", colour, 8) + eye(24 - 72j, 5.5, INK)
            + line("8,-62 10,-76 15,-86", colour, 2))
    grooves = mirrored(flicks(["16,-44 26,-16 18,8 28,40", "26,-12 52,-6 78,-16", "-4,12 18,8"],
                              4, dark(colour, 0.5), 0.5))
    return mirrored(side) + form(shell, radial(pale(colour, 0.25), colour, dark(colour, 0.12)),
                                 fill(shell, speckle(CREAM, 1.5), 0.45), markings, grooves,
                                 depth=11)


def edible_crab() -> str:
    colour = "#c4683f"
    edge = trace("26,-62 78,-50 114,-18 116,14", 19)
    crust = [p * (0.955 if i % 2 else 1) for i, p in enumerate(edge)]
    shell = symmetric([-66j, *crust, *points("84,42 48,64 0,68")])
    crimps = mirrored(lines(([p, p * 0.87] for p in crust[1::2]), dark(RUST), 2, 0.6))
    return _crab(shell, colour, crimps, place(_claw(colour, "#241c26"), 120 - 88j, 1.1, -152))


def shore_crab() -> str:
    colour = "#6f8f43"
    shell = symmetric("0,-68! 7,-61! 14,-66! 24,-56! 38,-66! 42,-54! 57,-59! 58,-46! 74,-48! "
                      "72,-35! 89,-33! 83,-21! 101,-14! 82,12 58,50 34,64 0,66")
    marks = mirrored(dots(trace("34,-30 54,-22 62,-4", 5), 3, CREAM, 0.9)
                     + fill("8,-40 22,-34 14,-14 4,-20", dark(OLIVE), 0.5)
                     + fill("34,6 58,8 46,36 34,30", dark(OLIVE), 0.45))
    return _crab(shell, colour, marks, place(_claw(colour, SAND), 120 - 88j, 0.85, -140))


def lobster() -> str:
    """About 520 from claws to tail."""
    blue, cream = "#2f58a8", pale(AMBER, 0.55)
    shell = linear("-44,0 44,0", dark(blue), "#5288d2", blue, dark(blue, 0.45))
    legs = ["30,24 78,46 104,84 104,116", "32,6 88,16 122,48 130,82", "32,-12 90,-14 128,10 144,42",
            "30,-30 84,-42 124,-30 148,-6"]
    fan = "0,0! 20,16 28,54 12,68 -10,62 -12,24"
    blade = line("26,56 12,70 -10,64", AMBER, 7) + form(fan, blue, line("2,6 8,60", INK, 2, 0.3))
    side = ("".join(_leg(leg, 13, "#4478c4", cream) for leg in legs)
            + _leg("22,-50 74,-84 92,-128 88,-160", 28, blue, cream)
            + place(blade, 14 + 176j, 1, -44) + place(blade, 6 + 180j, 1, -16)
            + line("6,-116 12,-150 26,-172", CORAL, 2) + eye(16 - 102j, 6, INK))
    claw = _claw(blue, "#86aee0") + dots(trace("8,20 44,26 76,20", 7), 2.4, cream)
    rings = [form(symmetric([complex(0, y), complex(w - 4, y), complex(w + 4, y + 22),
                             complex(w + 4, y + 22), complex(w - 12, y + 29), complex(0, y + 33)]),
                  shell, dots([complex(w - 9, y + 19), complex(9 - w, y + 19)], 2.6, cream),
                  depth=5)
             for y, w in zip(steps(6, 152, 34), steps(6, 27, 39))]
    back = symmetric("0,-132! 8,-104! 24,-88 40,-44 43,4 35,42! 0,48")
    feeler = taper("12,-108 60,-150 140,-130 186,-30 176,90", (6, 5, 4, 2.5), CORAL)
    return "".join([
        mirrored(side), place(claw, 90 - 132j, 1.5, -98),
        place(claw, -90 - 132j, 1.45, -82, squash=-0.82), place(blade, -6 + 180j, 1, 2), *rings,
        form(back, shell, fill(back, speckle(cream, 1.8, 130), 0.7),
             lines(["-38,-44 -18,-26 0,-22 18,-26 38,-44", "0,-100 0,44"], INK, 2, 0.4)),
        mirrored(feeler)])


def prawn() -> str:
    shell, band = pale(ROSE, 0.55), RUST
    tail = list(walk("10,-22 -50,-34 -106,-12 -132,34 -128,70", 7))
    art = "".join(_leg([complex(x, 6), complex(x + k, 46), complex(x + k * 2.4, 70),
                        complex(x + k * 3.2, 94)], 7, "#9cc4dc", AMBER)
                  for x, k in zip(steps(5, 20, 84), steps(5, -8, 22)))
    art += flicks(([p - n * 14, p - n * 38 - 4, p - n * 50 - 12] for _, p, n in tail[:4]), 7, SAND)
    art += "".join(place(form("0,0! 24,-10 54,-6 54,6 24,10", shell, disc(42, 4, CORAL), depth=3),
                         -128 + 66j, 1, angle) for angle in (40, 100, 70))
    for t, p, normal in tail[-2::-1]:
        ring = form("10,-28! -24,-32 -54,-22! -56,4 -36,30 4,26", down(ROSE, shell, CREAM),
                    lines(["-30,-28 -33,0 -24,26", "-16,-30 -18,0 -12,26"], band, 2.2, 0.8),
                    depth=4)
        art += place(ring, p, 1.02 - t * 0.5, bearing(normal) + 90)
    head = "0,-50! 50,-50 104,-38 150,-42 186,-62! 156,-30 114,-20! 100,4 50,16 0,10! -6,-20"
    teeth = [[p, p + 9 - 8j] for p in trace("70,-46 104,-38 146,-41", 7)]
    return "".join([
        art, lines(teeth, ROSE, 3), taper("104,-10 140,-12 168,-8", (14, 14, 4), shell),
        form(head, down(ROSE, shell, CREAM), lines(
            ["14,-48 12,-16 22,10", "30,-44 52,-22 92,-12", "34,-14 56,-2 84,2", "54,-44 88,-28"],
            band, 2.2, 0.8)),
        lines(["120,-16 190,-40 180,-100 60,-116 -70,-92", "120,-10 196,6 200,70 150,110",
               "130,-20 180,-24 214,-44"], CORAL, 2.2), eye(112 - 28j, 8, INK)])


def hermit_crab() -> str:
    red = "#dd6b3d"
    return "".join([
        _leg("40,30 96,14 132,52 134,92", 15, dark(red, 0.25), SAND),
        place(whelk(), -30 - 4j, 1.2, -62, flip=True), oval(50 + 22j, 36, 30, dark(red, 0.15)),
        lines(["74,0 130,-40 190,-36", "74,4 136,-14 186,8"], AMBER, 2),
        lines(["62,4 70,-34", "74,6 92,-26"], pale(red), 8),
        eye(70 - 38j, 7, OLIVE), eye(94 - 30j, 7, OLIVE),
        place(_claw(red, SAND), 92 + 22j, 0.6, 14), _leg("30,36 4,56 -8,80 4,102", 16, red, SAND),
        _leg("42,36 44,62 38,84 52,104", 17, red, SAND), taper("52,26 66,42 84,46", (22, 24), red),
        place(_claw(red, SAND), 76 + 44j, 0.86, 22)])


def barnacle() -> str:
    """From above, 40 across."""
    wall = [polar(20 - i % 2 * 2.5, 30 * i) for i in range(12)]
    seams = ([polar(8, a), polar(19, a)] for a in range(0, 360, 60))
    return (form(wall, "#e9e2cc", lines(seams, BROWN, 1.3, 0.5), depth=5)
            + fill(angular("0,-9 6,0 0,9 -6,0"), dark(BROWN, 0.3)) + line("0,-6 0,6", SAND, 1.5))
