"""Birds. Those that stand have their feet at the origin, and are about 300 high."""

from collections.abc import Sequence

from ..brush import disc, eye, fill, flicks, form, line, lines, place, soft, taper
from ..curve import bearing, ribbon, trace
from ..paint import AMBER, CORAL, CREAM, INK, SAND, SLATE, down, linear, radial

_BLACK = "#1b2433"
_WHITE = "#fffaf0"
_ORANGE = "#f26a2a"


def _sand_eels() -> str:
    """Held crosswise, so that heads and tails hang out by turns."""
    tail = fill("-2,0! 11,-6! 8,0! 11,6!", "#7fb2bc")
    art = ""
    for i, eel in enumerate(("76,-234 64,-210 62,-180", "86,-234 80,-206 86,-172",
                             "96,-234 98,-206 108,-178", "105,-233 114,-212 130,-196")):
        spine = trace(eel, 9)
        art += place(tail, spine[-1], 0.9, bearing(spine[-1] - spine[-2])) if i % 2 else ""
        art += form(ribbon(spine, (7, 8, 7, 2) if i % 2 else (6, 8, 9, 8, 1.5)), "#e4f0ee",
                    line([p + 3 for p in spine], "#4d8a9a", 4), depth=1.5)
        art += "" if i % 2 else disc(spine[-2], 1.3, INK)
    return art


def _plumage(rows: Sequence[tuple[str, int, float]], angle: float) -> str:
    """Rows of dark feathers, each given by its roots, its count and its scale; longest first."""
    feather = (fill("0,-7! 30,-8 56,0! 30,8 0,7!", linear("0,0 56,0", "#222e42", "#35465f"))
               + line("22,-8 42,-5 56,0! 42,5 22,8", "#6f87a3", 1, 0.7))
    return "".join(place(feather, p, scale, angle) for roots, count, scale in rows
                   for p in trace(roots, count))


def puffin(fishing: bool = False) -> str:
    body = ("66,-268 40,-294 0,-296 -30,-268 -40,-220 -66,-160 -84,-96 -116,-44! -66,-48 -20,-34 "
            "30,-50 66,-104 70,-164 56,-208 66,-230")
    bill = "62,-276! 92,-268 116,-246 122,-232! 104,-218 66,-212! 60,-240"
    foot = (taper("0,-48 2,-24 0,-6", (13, 9, 10), _ORANGE)
            + fill("-8,-8! 12,-9 46,-4! 34,1 38,7! 20,5 12,10! -8,2", _ORANGE)
            + lines(["0,-4 44,-4", "0,-3 36,6"], "#b8431f", 1.4))
    rows = (("-56,-124 -30,-104", 3, 1.4), ("-50,-148 -6,-124", 5, 1),
            ("-42,-170 4,-148", 6, 0.8), ("-32,-188 8,-170", 6, 0.6))
    return "".join([
        place(foot, 18 - 5j, 0.95), place(foot, -16),
        form(body, down(_BLACK, "#27344a"),
             fill("70,-196! 34,-192 4,-168 -14,-110 -60,-56! -30,-10 100,-40",
                  linear("60,-170 -20,-40", _WHITE, _WHITE, "#d3dbe0")),
             fill("66,-270! 36,-279 6,-272 -12,-250 2,-226 34,-214 68,-216!", _WHITE),
             soft(5, fill("0,-244 24,-238 52,-222 22,-220", "#c9d0d6")),
             flicks(([p, p - 3 + 8j, p - 9 + 15j]
                     for p in trace("52,-160 24,-140 48,-118 8,-96 22,-70", 9)),
                    1.6, SLATE, 0.2),
             soft(5, line("-30,-268 0,-294 40,-292", SLATE, 9, 0.7),
                  line("-50,-44 -20,-34 30,-50 66,-104", SLATE, 12, 0.4)),
             depth=0),
        form("-20,-200 8,-176 4,-122 -36,-80 -100,-54! -76,-110 -54,-168", down("#2f3e56", _BLACK),
             _plumage(rows, 122), depth=0),
        form(bill, linear("84,0 120,0", _ORANGE, "#dc3b28"),
             fill("56,-284! 80,-276! 88,-244 80,-208! 56,-208!", "#56687f"),
             lines(["80,-274 88,-244 81,-212", "62,-276 62,-244 67,-212"], "#f8cf62", 4),
             lines(["95,-266 100,-242 95,-216", "106,-256 109,-240 105,-220"], "#9e2a22", 1.8),
             line("60,-236 92,-235 122,-232", INK, 1.8, 0.8), depth=3),
        _sand_eels() if fishing else "", disc(58 - 235j, 5.5, radial(_ORANGE, AMBER, "#f8cf62")),
        fill("32,-270! 41,-251! 24,-249!", SLATE), line("28,-253 12,-251 -2,-243", SLATE, 1.8),
        eye(33 - 255j, 5.6, CORAL)])


def oystercatcher() -> str:
    body = ("92,-252 74,-274 46,-270 32,-240 12,-210 -50,-188 -110,-156 -166,-132! -150,-118! "
            "-90,-114 -30,-88 34,-100 76,-146 82,-196 82,-226")
    legs = ["-18,-100 -26,-56 -18,-2", "10,-100 10,-56 26,-4"]
    toes = ["-28,0 -18,-2 12,0", "-18,-2 4,6", "18,-2 26,-4 56,-3", "26,-4 48,3"]
    rows = (("-72,-168 -66,-146", 3, 1.4), ("-36,-186 -30,-150", 4, 1),
            ("-4,-196 4,-160", 5, 0.8))
    return "".join([
        lines(legs, "#e58c8c", 7.5), lines(toes, "#e58c8c", 4.5),
        taper("84,-246 130,-230 182,-208", (17, 11, 4), linear("84,0 182,0", "#e8402a", AMBER)),
        form(body, _BLACK, fill("84,-166! 50,-164 34,-176! 10,-140 -60,-130 -134,-130! -110,-80 "
                                "60,-70", down(_WHITE, _WHITE, "#c4d0d8")), depth=8),
        form("30,-190 24,-152 -30,-132 -90,-132 -150,-142! -84,-172 -10,-204",
             down("#2f3e56", _BLACK), _plumage(rows, 162),
             flicks(["16,-150 -30,-136 -80,-138"], 7, _WHITE), depth=3),
        eye(70 - 252j, 6, "#e8402a")])


def gannet() -> str:
    """In flight, 340 long, with its wings raised."""
    wing = "44,-4! 48,-56 36,-104! -20,-160 -96,-206! -54,-146 -24,-96! -26,-50 -40,0!"
    tip = fill("30,-150! -10,-134 -48,-116! -130,-220! -40,-230!", _BLACK)
    quills = lines(([p, p + 26 - 4j] for p in trace("-36,-12 -26,-50 -24,-96", 8)), SLATE, 1.4, 0.4)
    body = "128,-8 104,-20 66,-16 10,-22 -60,-12 -150,6! -64,18 10,28 70,14 112,8"
    return "".join([
        place(form(wing, "#d3dde2", tip, depth=0), 16, 0.85, 24),
        form(body, linear("40,0 120,0", _WHITE, _WHITE, "#f3cf7a"), depth=8),
        form(wing, down(_WHITE, _WHITE, CREAM), tip, quills, depth=0),
        fill("120,-13! 146,-7 174,3! 146,5 118,6!", "#b9c8d4"), line("112,0 170,2", INK, 1.2),
        eye(117 - 7j, 3.4, SAND)])


def far_gull(colour: str) -> str:
    return fill("0,4! 16,-12 30,-14 54,-2! 30,-7 16,-4 0,11! -14,-2 -28,-8 -52,-10! "
                "-28,-16 -14,-10", colour)
