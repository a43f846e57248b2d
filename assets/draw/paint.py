"""The palette, and the gradients and patterns mixed from it."""

from random import Random

from .curve import Curve, points, scatter, steps
from .svg import define, number, pair

INK = "#10242e"
DEEP = "#0d3b4f"
TEAL = "#17788a"
AQUA = "#63c3bb"
FOAM = "#e6f5ea"
CREAM = "#f7f1e3"
SAND = "#e9cf9b"
AMBER = "#f2a93b"
CORAL = "#e5603a"
RUST = "#a53f2b"
ROSE = "#e08a92"
PLUM = "#6d3760"
BLUE = "#2f6fb0"
SLATE = "#4a6275"
GOLD = "#c99a33"
OLIVE = "#6f6f2a"
GREEN = "#5c9a57"
BROWN = "#6b4430"


def mix(colour: str, other: str, amount: float) -> str:
    channels = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]))
    return "#" + bytes(round(a + (b - a) * amount) for a, b in channels).hex()


def dark(colour: str, amount: float = 0.35) -> str:
    return mix(colour, "#1a1830", amount)


def pale(colour: str, amount: float = 0.35) -> str:
    return mix(colour, "#fff6dc", amount)


def _stops(colours: tuple[str, ...]) -> str:
    return "".join(f'<stop offset="{number(t, 2)}" stop-color="{colour}"/>'
                   for t, colour in zip(steps(len(colours)), colours))


def linear(axis: Curve, *colours: str) -> str:
    """Evenly spaced colours (#rrggbb or #rrggbbaa) from one point to another."""
    a, b = points(axis)
    ends = f'x1="{a.real:.0f}" y1="{a.imag:.0f}" x2="{b.real:.0f}" y2="{b.imag:.0f}"'
    attributes = f'gradientUnits="userSpaceOnUse" {ends}'
    return f'url({define("linearGradient", attributes, _stops(colours))})'


def down(*colours: str) -> str:
    """From the top of the painted shape to its bottom."""
    return f"""url({define("linearGradient", 'x2="0" y2="1"', _stops(colours))})"""


def radial(*colours: str) -> str:
    """From the middle of the painted shape to its edge."""
    return f'url({define("radialGradient", "", _stops(colours))})'


def _pattern(width: float, height: float, content: str) -> str:
    size = f'patternUnits="userSpaceOnUse" width="{width:g}" height="{height:g}"'
    return f'url({define("pattern", size, content)})'


def speckle(colour: str, size: float = 2, count: int = 70) -> str:
    """Spattered paint."""
    rng = Random(colour)
    side = round(size * 60)
    area = [complex(size, size), complex(side - size, side - size)]
    data = ["".join(f"M{p.real:.0f} {p.imag:.0f}h.1" for p in scatter(rng, area, n))
            for n in (count, count // 3)]
    return _pattern(side, side, "".join(
        f'<path d="{d}" stroke="{colour}" stroke-width="{size * grow:g}"/>'
        for d, grow in zip(data, (0.8, 1.5))))


def scales(colour: str, size: float, width: float = 1.2) -> str:
    """Overlapping scales, their free edges to the left."""
    starts = [0.5, 0.5 + 1j, 1 + 0.5j, 1 - 0.5j]
    arc = f"q{pair(complex(-0.9, 0.5) * size)} 0 {size:g}"
    data = "".join(f"M{pair(p * size)}{arc}" for p in starts)
    return _pattern(size, size,
                    f'<path d="{data}" fill="none" stroke="{colour}" stroke-width="{width}"/>')
