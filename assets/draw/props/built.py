"""Lighthouse, houses, boats and fishing gear, standing or floating on y = 0."""

from random import Random

from ..brush import box, clip, disc, dots, fill, form, line, lines, loops, oval, place
from ..curve import angular, points, polar, steps
from ..paint import (AMBER, BROWN, CORAL, CREAM, INK, RUST, SAND, SLATE, dark, down, linear, mix,
                     pale, radial)

_RED = "#d6452f"


def _window(x: float, y: float, width: float, height: float, glass: str) -> str:
    return (box(x - 2.5, y - 2.5, width + 5, height + 6, CREAM) + box(x, y, width, height, glass)
            + box(x + width / 2 - 0.8, y, 1.6, height, CREAM)
            + box(x, y + height / 2 - 0.8, width, 1.6, CREAM))


def lighthouse() -> str:
    """620 high; its lamp is at y = -520."""
    tower = "-84,0! -60,-220 -46,-460! 46,-460! 60,-220 84,0!"
    bands = [fill([complex(x, y + dy) for x, dy in ((-90, 0), (-90, 0), (0, 10), (90, 0), (90, 0),
                                                    (90, 76), (90, 76), (0, 86), (-90, 76),
                                                    (-90, 76))],
                  _RED) for y in (-400, -240, -84)]
    rails = ([complex(x, -470), complex(x, -496)] for x in steps(11, -64, 64))
    return "".join([
        form(tower, CREAM, *bands,
             box(-90, -460, 180, 460, linear("-60,0 80,0", "#ffffff22", "#10242e00", "#10243e77")),
             depth=0),
        *(_window(-8, y, 14, 24, INK) for y in (-436, -290, -134)),
        fill("-16,0! -16,-36 0,-52 16,-36 16,0!", INK),
        box(-34, -552, 68, 84, radial("#ffffff", "#ffe58a", AMBER)),
        lines(["-34,-552 -34,-470", "34,-552 34,-470", "-12,-552 -12,-470", "12,-552 12,-470",
               "-66,-496 66,-496", "0,-590 0,-622", *rails], INK, 2.6),
        fill(angular("-68,-474 68,-474 66,-464 46,-448 -46,-448 -66,-464"), "#22344a"),
        fill("-44,-550! -28,-578 0,-592 28,-578 44,-550!", linear("-40,0 44,0", _RED, dark(_RED))),
        disc(-598j, 7, INK)])


def house(seed: int, colour: str, bays: int, floors: int) -> str:
    """From x = 0 to the right: 44 a bay plus 16, and 52 a floor."""
    rng = Random(seed)
    width, height = bays * 44 + 16, floors * 52 + 12
    roof = rng.choice((SLATE, "#39495e", "#5d5a70", RUST))
    art = box(width - 30, -height - 62, 20, 40, dark(colour, 0.25))
    art += box(width - 27, -height - 71, 5, 9, RUST) + box(width - 18, -height - 71, 5, 9, RUST)
    art += box(0, -height, width, height, down(pale(colour, 0.12), colour, dark(colour, 0.12)))
    slates = ([complex(0, -height - y), complex(width, -height - y)] for y in (9, 18, 27, 36))
    art += form(angular([-5 - height * 1j, complex(8, -height - 44),
                         complex(width - 8, -height - 44),
                         complex(width + 5, -height)]), roof, lines(slates, INK, 1.2, 0.3), depth=3)
    art += box(0, -height, width, 7, INK, 0.25) + box(width - 7, -height, 7, height, INK, 0.14)
    if seed % 2:
        gable = angular([complex(width / 2 + x, -height + y) for x, y in
                         ((-19, 7), (-19, -22), (0, -42), (19, -22), (19, 7))])
        art += fill(gable, pale(colour, 0.12)) + _window(width / 2 - 7, -height - 20, 14, 17, INK)
    door = rng.randrange(bays)
    for floor in range(floors):
        for bay in range(bays):
            x = 20 + bay * 44
            if (floor, bay) == (0, door):
                art += box(x - 4, -44, 28, 44, CREAM)
                art += box(x - 1, -41, 22, 41, rng.choice((_RED, "#1f6f7c", "#27407a")))
            else:
                art += _window(x, -44 - floor * 52, 20, 28, rng.choice(("#27445c",) * 3 + (AMBER,)))
    return art


def church() -> str:
    stone = "#d8c6a4"
    return "".join([
        box(40, -76, 130, 76, dark(stone, 0.12)),
        fill(angular("40,-116 156,-116 176,-74 40,-74"), SLATE),
        box(0, -160, 52, 160, stone), fill(angular("-5,-160 26,-262 57,-160"), SLATE),
        fill(angular("26,-262 57,-160 32,-160"), INK, 0.3), disc(26 - 130j, 13, CREAM),
        line("26,-139 26,-130! 33,-127", INK, 2),
        lines(["26,-90 26,-66", "80,-52 80,-28", "112,-52 112,-28", "144,-52 144,-28"], "#27445c",
              12)])


def tree(seed: int, colour: str) -> str:
    rng = Random(seed)
    art = line("0,0 0,-50", dark(BROWN), 7)
    for centre, radius in ((-26 - 46j, 27), (26 - 48j, 28), (-78j, 33), (-4 - 48j, 26)):
        art += form([centre + polar(radius * rng.uniform(0.9, 1.1), a) for a in range(0, 360, 45)],
                    mix(colour, AMBER, rng.uniform(0, 0.25)), depth=9)
    return art


def _hull(colour: str, sheer: str, keel: str) -> str:
    edge = points(sheer)
    planks = [place(line(sheer, INK, 1.5, 0.25), y * 1j) for y in (24, 38, 52, 66)]
    return form([edge[0], *edge, edge[-1], *points(keel)], colour, *planks,
                place(line(sheer, CREAM, 7), 9j),
                box(-260, -12, 520, 20, dark(RUST, 0.2)), box(-260, -15, 520, 4, CREAM),
                depth=0) + line(sheer, dark(BROWN, 0.2), 6)


def trawler(colour: str) -> str:
    """440 long, facing right."""
    flags = "".join(fill(angular([p, p + 15 + 3j, p + 3 + 22j]),
                         (AMBER, CREAM, _RED, "#3aa5ea")[i % 4])
                    for i, p in enumerate(complex(x, -268 - (x - 80) * 0.22)
                                          for x in range(-134, 70, 22)))
    return "".join([
        lines(["80,-60 80,-300", "-140,-60 -140,-240", "80,-110 -20,-190"], BROWN, 6),
        lines(["80,-290 216,-104", "80,-268 -140,-220 ", "-140,-230 -206,-66", "80,-250 -20,-190"],
              INK, 1.6), flags,
        fill("-144,-204! -166,-140 -204,-92! -144,-92!", RUST), box(-104, -190, 14, 40, INK),
        fill(angular("-120,-50 -120,-150 -14,-150 -4,-50"), down(CREAM, SAND)),
        box(-128, -159, 122, 11, dark(colour, 0.2)),
        *(box(x, -136, 22, 26, "#27445c") for x in (-108, -76, -44)),
        loops([[-64 - 84j + polar(13, a) for a in range(0, 360, 60)]], CORAL, 7),
        box(14, -84, 44, 26, AMBER), box(100, -92, 40, 26, "#2f8f8a"),
        _hull(colour, "-212,-66 -60,-56 100,-70 222,-106", "206,-44 176,6! -186,6! -206,-24"),
        *(line([complex(x, -58), complex(x, -36)], CREAM, 1.5) + oval(complex(x, -28), 9, 12, CORAL)
          for x in (-140, -40, 60))])


def sailing_boat(sail: str, hull: str) -> str:
    """A gaff cutter, 340 long and 400 high."""
    main = "20,-70! 20,-290! -84,-384! -112,-230 -176,-82!"
    seams = lines(([complex(x, -60), complex(x * 0.6 + 22, -390)] for x in range(-150, 20, 26)),
                  INK, 1.3, 0.25)
    return "".join([
        form(main, linear("-150,0 20,0", pale(sail, 0.15), dark(sail, 0.15)), seams, depth=0),
        fill("32,-330! 130,-190 200,-68! 130,-80 84,-76! 72,-200", pale(sail, 0.6)),
        fill("30,-280! 80,-160 116,-66! 34,-70!", sail),
        lines(["24,-40 24,-372", "24,-70 -182,-80", "22,-288 -88,-388", "120,-52 206,-64"], BROWN,
              5),
        fill(angular("24,-374 -8,-366 24,-358"), AMBER),
        _hull(hull, "-160,-46 0,-40 150,-58", "140,-20 122,6! -120,6! -146,-16")])


def dinghy(colour: str) -> str:
    return (fill("-120,-50! 0,-66 130,-68! 0,-30", dark(SAND, 0.3))
            + lines(["-50,-58 -60,-40", "40,-64 34,-44"], BROWN, 10)
            + line("-90,-84 20,-40", SAND, 5)
            + _hull(colour, "-122,-50 0,-42 132,-68", "118,-24 90,6! -106,6!"))


def creel(net: str = "#2f8f8a") -> str:
    """A lobster pot, 170 by 110."""
    frame = "-84,0! -82,-62 -52,-104 52,-104 82,-62 84,0!"
    mesh = ([complex(x, 0), complex(x + lean, -110)] for x in range(-200, 200, 17)
            for lean in (-110, 110))
    return (fill(frame, "#1d3542") + clip(frame, lines(mesh, pale(net, 0.25), 2.4))
            + oval(-36 - 48j, 19, 22, INK) + loops(["-55,-48 -36,-70 -17,-48 -36,-26"], CORAL, 4)
            + loops([frame], BROWN, 7) + line("8,0 10,-60 4,-104", BROWN, 6)
            + box(-92, -9, 184, 13, pale(BROWN, 0.25)) + dots([-80 - 2j, 80 - 2j], 2, INK))


def buoy(colour: str) -> str:
    return (line("0,-30 4,-110", BROWN, 3) + fill(angular("4,-110 40,-98 3,-84"), dark(colour, 0.1))
            + form("-26,4! -24,-26 0,-42 24,-26 26,4!", colour, box(-30, -22, 60, 9, CREAM)))


def driftwood() -> str:
    """280 by 170."""
    wood = "#b99c7c"
    log = ("-138,2! -142,-40 -130,-74! -60,-74 -30,-92 -24,-160! 2,-168! 12,-100 50,-76 96,-112! "
           "114,-98! 92,-62 140,-50! 132,-26! 144,0!")
    grain = ["-130,-56 -60,-56 -18,-84 -12,-156", "-130,-38 -40,-38 10,-62 60,-54 130,-40",
             "-130,-18 -20,-16 50,-10 136,-14", "60,-64 100,-100"]
    return (form(log, down(pale(wood), wood, dark(wood, 0.2)), lines(grain, BROWN, 2.6, 0.6),
                 loops(["4,-34 26,-44 50,-34 26,-24"], BROWN, 3, 0.6), depth=10)
            + oval(-134 - 36j, 15, 38, pale(wood, 0.5))
            + loops(["-134,-60 -126,-36 -134,-12 -142,-36"], BROWN, 2, 0.6))
