"""Fishes, each about 440 long."""

from random import Random

from ..brush import (disc, dots, eye, fill, fills, flicks, form, line, lines, oval, place, soft,
                     taper)
from ..curve import Curve, bearing, blob, scatter, steps, trace
from ..paint import (AMBER, BLUE, BROWN, CORAL, CREAM, GOLD, INK, OLIVE, RUST, SAND, TEAL, dark,
                     down, linear, mix, pale, scales, speckle)


def fin(base: Curve, edge: Curve, colour: str, rays: int, tip: str = "",
        notch: float = 0.07) -> str:
    """A web on rays that run from `base` to `edge`, cut back by `notch` between them."""
    roots, tips = trace(base, rays), trace(edge, rays)
    outline = [roots[0]] * 2
    for root, a, b in zip(roots, tips, tips[1:]):
        outline += [a, a, (a + b) / 2 + (root - a) * notch]
    outline += [tips[-1]] * 2 + [roots[-1]] + roots[:0:-1]
    paint = linear([roots[rays // 2], tips[rays // 2]], dark(colour, 0.1), colour,
                   tip or pale(colour))
    return fill(outline, paint) + lines(zip(roots, tips), dark(colour, 0.5), 1.3, 0.55)


def _gill(curve: Curve) -> str:
    edge = trace(curve, 5)
    return flicks([edge], 3.5, INK, 0.45) + flicks([[p + 4 for p in edge]], 3, CREAM, 0.35)


def ballan_wrasse() -> str:
    rng, red = Random(1), "#b8502f"
    body = ("202,8 190,-12 152,-44 90,-70 10,-74 -70,-56 -130,-30 -162,-27! -162,27! -128,27 "
            "-70,50 10,70 90,66 150,44 188,24")
    spots = [complex(x + y % 2 * 7, y * 12) + complex(rng.random(), rng.random()) * 3
             for x in range(-160, 110, 14) for y in range(-6, 7)]
    return "".join([
        fin("-155,-25 -155,25", "-212,-52 -232,-20 -232,20 -212,52", red, 13, AMBER, 0.02),
        fin("105,-60 10,-68 -70,-50 -120,-28", "90,-88 10,-102 -60,-92 -112,-94 -146,-54", red, 24,
            AMBER, 0.18),
        fin("-30,55 -115,24", "-48,88 -105,88 -142,50", red, 10, AMBER),
        fin("85,58 62,60", "52,108 22,84", red, 6, AMBER),
        form(body, down(dark(red, 0.45), red, CORAL, AMBER, pale(AMBER, 0.6)),
             dots(spots, 3.6, "#e9f0cf", 0.75), fill(body, scales(INK, 14), 0.16),
             flicks(["186,22 156,14 122,24", "176,34 150,28 124,40", "148,-2 132,2 116,-2",
                     "140,-38 126,-30 112,-32", "184,-6 174,-2 164,2"], 5, "#cfeede", 0.8),
             _gill("112,-46 100,-8 106,28 130,56"), depth=11),
        fin("96,6 96,28", "36,-10 22,16 32,42 56,52", AMBER, 9, notch=0.03),
        taper("178,4 194,0 207,5", (2, 10, 8), SAND),
        taper("178,11 192,16 204,14", (2, 9, 7), SAND),
        line("174,8 190,8 204,10", RUST, 2), eye(150 - 18j, 11, AMBER)])


def cuckoo_wrasse() -> str:
    orange, blue = "#f58a2c", "#3aa5ea"
    body = ("212,6! 190,-12 146,-36 84,-54 0,-56 -80,-42 -135,-23 -165,-22! -165,22! -132,22 "
            "-70,38 10,52 90,48 150,32 194,16")
    streaks = ["204,2 166,-4 128,4 96,-6", "190,14 156,16 122,28", "180,-18 150,-30 108,-30",
               "104,-14 50,-20 0,-10 -46,-14", "-30,-4 -90,-8 -164,0", "90,-40 40,-42 -8,-34",
               "-20,-32 -60,-28 -104,-20", "60,4 24,8 -14,6"]
    return "".join([
        fin("-160,-21 -160,21", "-218,-42 -232,-14 -232,14 -218,42", orange, 12, blue, 0.02),
        fin("10,-52 -70,-40 -125,-21", "0,-80 -70,-72 -118,-72 -150,-42", orange, 16, AMBER, 0.14),
        fin("100,-46 10,-52", "86,-74 0,-80", BLUE, 9, blue, 0.2),
        fin("-30,42 -118,20", "-48,70 -108,68 -144,42", orange, 11, blue),
        fin("84,44 62,46", "50,88 24,68", orange, 6, blue),
        form(body, down(RUST, orange, AMBER, "#fbd772"),
             soft(9, fill("230,10 170,-60 40,-70 0,-34 80,-8 130,36", "#174a7c")),
             fill(body, scales(INK, 11), 0.15), flicks(streaks, 8, blue),
             _gill("116,-36 102,-6 108,22 128,42"), depth=9),
        fin("98,8 98,26", "44,0 34,20 44,40 62,44", AMBER, 8, notch=0.03),
        line("211,6 196,7 182,10", INK, 2, 0.7), eye(154 - 13j, 9, CORAL)])


def mackerel() -> str:
    grey = "#5f8896"
    body = ("214,2! 188,-16 130,-35 50,-43 -40,-37 -120,-19 -176,-6! -176,6! -120,19 -40,37 "
            "50,43 130,34 188,17")
    bars = [[complex(x + dx, y * (1 - max(0, -x) / 420)) for dx, y in
             ((6, -48), (-3, -33), (5, -20), (-5, -3))] for x in range(-160, 125, 13)]
    finlets = [[complex(x, side * y) for x, y in ((x, h), (x - 12, h + 9), (x - 11, h - 3))]
               for x, h in zip(steps(5, -104, -158), steps(5, 22, 9)) for side in (-1, 1)]
    return "".join([
        fin("-170,-6 -170,6", "-236,-54! -204,0! -236,54!", dark(grey, 0.2), 15, notch=0.01),
        fin("92,-36 36,-40", "72,-78 50,-60 22,-44", grey, 8), fills(finlets, grey),
        fin("-52,-33 -90,-23", "-70,-54 -98,-28", grey, 6),
        fin("-56,32 -90,23", "-74,52 -98,28", pale(grey), 6),
        fin("100,34 84,37", "74,58 62,44", pale(grey), 4),
        form(body, down("#14607c", "#35b3a8", "#dff0e4", "#f7eedb", "#cfd8da"),
             flicks(bars, 6, "#0f2f48"), flicks(["120,8 0,10 -150,3"], 5, AMBER, 0.35),
             _gill("140,-28 124,-2 130,20 148,32"), depth=7),
        fin("120,-2 120,10", "72,-6 86,16", grey, 6), line("213,3 196,6 176,12", INK, 1.8, 0.7),
        eye(176 - 6j, 8.5, CREAM)])


def pollack() -> str:
    bronze = "#7d7440"
    body = ("208,0! 198,-6! 180,-18 128,-38 56,-50 -30,-44 -110,-24 -170,-12! -170,12! -110,24 "
            "-30,46 56,54 130,40 186,16")
    return "".join([
        fin("-165,-11 -165,11", "-230,-44 -218,0 -230,44", bronze, 14, notch=0.01),
        fin("92,-42 46,-47", "72,-82 50,-72 32,-52", bronze, 8),
        fin("28,-47 -66,-33", "8,-78 -36,-62 -78,-38", bronze, 14),
        fin("-84,-28 -144,-14", "-102,-54 -154,-20", bronze, 9),
        fin("44,50 -66,34", "20,82 -36,66 -78,40", bronze, 15),
        fin("-84,28 -144,14", "-102,54 -154,20", bronze, 9),
        form(body, down("#3f4a2c", "#97863e", "#e6cf8c", "#f3efdd"),
             fill(body, scales(BROWN, 9), 0.3), _gill("132,-30 116,0 122,24 142,40"),
             line("126,-22 70,-28 20,-14 -20,0 -168,0", dark(OLIVE), 2.6), depth=9),
        fin("112,4 112,18", "56,2 66,24 82,30", GOLD, 7), line("201,-4 188,6 170,14", INK, 2, 0.7),
        eye(166 - 10j, 11, pale(AMBER))])


def john_dory() -> str:
    rng, gold = Random(4), "#c9a04a"
    body = ("166,-6! 146,-22 112,-66 56,-100 -20,-100 -90,-62 -130,-16 -156,-13! -156,13! "
            "-128,16 -86,66 -10,100 66,90 122,54 156,30 172,8")
    spines = [[root, root + complex(-14, -58) * k, root + complex(-52, -106) * k,
               root + complex(-104, -126) * k]
              for root, k in zip(trace("70,-88 20,-100 -26,-94", 9), steps(9, 1.1, 0.7))]
    waves = [[complex(x, y * (1 - (x / 210) ** 2) + rng.uniform(-5, 5))
              for x in steps(6, -140, 110)] for y in range(-84, 90, 21)]
    return "".join([
        fin("-150,-12 -150,12", "-208,-46 -226,-16 -226,16 -208,46", gold, 12, notch=0.03),
        *(taper(spine, (6, 4, 2, 1), pale(gold, 0.2)) for spine in spines),
        fin("70,-86 20,-98 -26,-92", "54,-152 4,-158 -44,-136", gold, 9, notch=0.3),
        fin("-30,-92 -90,-56 -126,-14", "-54,-120 -120,-84 -148,-28", SAND, 16),
        fin("30,92 -60,78 -126,14", "10,140 -50,120 -116,90 -148,28", gold, 19, notch=0.18),
        fin("84,74 62,84", "40,182 8,160 14,120", BROWN, 6, gold, 0.14),
        form(body, down(dark(gold, 0.3), gold, pale(gold, 0.5), pale(gold, 0.75)),
             flicks(waves, 9, BROWN, 0.33), fill(body, speckle(CREAM, 1.6), 0.6),
             disc(-6 - 4j, 29, pale(AMBER, 0.6)), disc(-6 - 4j, 21, "#262a38"),
             _gill("84,-66 62,-16 72,34 104,68"), _gill("112,-12 100,22 116,50"), depth=13),
        fin("60,14 62,30", "20,18 22,40 36,50", SAND, 7),
        line("166,-4 148,12 134,38", INK, 2.6, 0.7), eye(108 - 38j, 13, AMBER)])


def catshark() -> str:
    rng, tan = Random(6), "#c7a273"
    body = ("262,8 246,-10 196,-28 120,-36 30,-32 -60,-20 -140,-14 -210,-22 -288,-46! -262,-22 "
            "-206,-2 -136,12 -56,22 30,34 120,38 196,32 244,22")
    fins = ["-44,-18! -76,-52 -92,-54! -92,-34 -100,-12!", "-134,-12! -160,-42 -173,-44! -176,-12!",
            "-196,-16! -250,-42 -296,-52! -290,-26 -270,-20! -248,4 -222,16! -196,-2!",
            "-86,14! -116,36 -152,26! -140,6!", "20,28! -12,52 -44,52! -30,20!"]
    freckles = speckle(dark(BROWN, 0.3), 3.4, 190)
    saddles = [oval(complex(x, -30), 20, 26, BROWN) for x in range(-210, 200, 66)]
    pectoral = "150,22! 122,62 80,88 66,76 78,46 100,24!"
    return "".join([
        *(form(f, dark(tan, 0.12), fill(f, freckles), depth=3) for f in fins),
        form(body, linear("0,-36 0,38", dark(tan, 0.15), tan, pale(tan, 0.2), CREAM),
             soft(8, *saddles), fill(body, down("#c7a27377", "#c7a27399", "#c7a27300")),
             fill("270,0! 150,-60 -300,-70! -290,0 -100,10 100,18", freckles),
             dots(scatter(rng, "-200,-26 190,4", 30, 12), 2, CREAM, 0.8), depth=7),
        form(pectoral, tan, fill(pectoral, freckles), depth=4),
        lines(([x - 6j, x - 3 + 4j, x + 14j] for x in steps(5, 138, 170)), BROWN, 1.8),
        line("238,21 222,19 206,24", BROWN, 2), fill("228,-3! 215,-11 200,-6! 213,2", INK),
        oval(214 - 4j, 8, 4.4, "#d8d48a"), line("208,-5 220,-3", INK, 2.6)])


def plaice() -> str:
    """Seen from above: it lies on its left side, with both eyes on the right."""
    rng, brown = Random(7), "#86704a"
    body = ("186,8! 160,-26 104,-66 20,-90 -66,-70 -126,-24 -158,-17! -158,17! -126,24 -66,70 "
            "20,90 104,68 160,34")
    spots = scatter(rng, "-130,-80 120,80", 34, 32)
    return "".join([
        fin("-152,-16 -152,16", "-214,-46 -228,0 -214,46", brown, 13, notch=0.02),
        fin("146,-34 20,-86 -66,-66 -128,-20", "156,-44 90,-102 0,-130 -86,-96 -142,-28", brown,
            38),
        fin("96,66 20,86 -66,66 -128,20", "92,84 0,130 -86,96 -142,28", brown, 30),
        form(body, down(dark(brown, 0.1), pale(brown, 0.15), brown),
             fills((blob(rng, p, 14, 10, 0.4) for p in scatter(rng, body, 30)), OLIVE, 0.4),
             fill(body, speckle(SAND), 0.6), dots(spots, 9, SAND, 0.45), dots(spots, 6, "#f2762b"),
             line("110,-12 70,-18 36,-2 -154,0", dark(brown), 2, 0.6),
             _gill("116,-34 102,6 118,48"), depth=9),
        fin("100,4 102,18", "56,4 60,26 72,34", brown, 7), line("185,9 170,14", INK, 2.2),
        eye(146 - 16j, 9, GOLD), eye(154 + 6j, 9, GOLD)])


def shanny() -> str:
    rng, green = Random(8), "#8a8a45"
    body = ("196,12 192,-16 168,-44 120,-52 40,-44 -60,-30 -160,-13! -160,13! -60,28 40,44 "
            "120,48 172,36")
    return "".join([
        fin("-155,-12 -155,12", "-204,-34 -220,0 -204,34", green, 10, AMBER, 0.03),
        fin("122,-48 40,-42 -60,-28 -148,-12", "112,-78 50,-72 10,-60! -30,-72 -110,-56 -162,-28",
            green, 27, AMBER, 0.12),
        fin("20,38 -146,12", "6,62 -100,48 -158,28", green, 16, SAND, 0.16),
        lines(["138,42 132,66 120,80", "134,42 122,62 108,70"], SAND, 5),
        form(body, down(dark(green), green, pale(green, 0.6)),
             fills((blob(rng, complex(x, -20), 14, 26, 0.35) for x in range(-130, 130, 44)),
                   dark(OLIVE, 0.5), 0.65),
             fill(body, speckle(CREAM, 2.6, 130), 0.6), _gill("134,-30 120,4 134,42"), depth=9),
        fin("116,8 118,32", "52,-8 34,24 48,58 80,68", GOLD, 11),
        taper("197,12 182,14 164,20", (8, 7, 2), SAND), line("196,13 166,20", BROWN, 2),
        eye(164 - 24j, 12, CORAL)])


def shoal(seed: int, route: Curve, count: int, spread: float, colour: str) -> str:
    """Small fry, too far off for detail, streaming along a route."""
    rng, spine = Random(seed), trace(route, 40)
    fry = (fill("22,0! 8,-5 -14,-1! -23,-6! -20,0! -23,6! -14,1! 8,5", colour)
           + line("14,1 -8,1", mix(colour, pale(TEAL, 0.9), 0.5), 1.4))
    art = ""
    for i in (rng.randrange(39) for _ in range(count)):
        ahead = spine[i + 1] - spine[i]
        aside = ahead / abs(ahead) * 1j * rng.gauss(0, spread)
        art += place(fry, spine[i] + aside, rng.uniform(0.55, 1), bearing(ahead))
    return art
