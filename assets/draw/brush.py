"""Marks on the page, and ways to move, clip and shade them."""

from collections.abc import Iterable, Sequence

from .curve import Curve, ribbon
from .paint import CREAM, INK
from .svg import define, element, group, number, pair, path


def fill(outline: Curve, paint: str, alpha: float = 1) -> str:
    return fills([outline], paint, alpha)


def fills(outlines: Iterable[Curve], paint: str, alpha: float = 1) -> str:
    return element("path", f'd="{"".join(map(path, outlines))}" fill="{paint}"', alpha)


def _stroke(data: str, paint: str, width: float, alpha: float) -> str:
    style = f'fill="none" stroke="{paint}" stroke-width="{number(width)}"'
    return element("path", f'd="{data}" {style}', alpha)


def line(curve: Curve, paint: str, width: float, alpha: float = 1) -> str:
    return lines([curve], paint, width, alpha)


def lines(curves: Iterable[Curve], paint: str, width: float, alpha: float = 1) -> str:
    return _stroke("".join(path(curve, False) for curve in curves), paint, width, alpha)


def loops(outlines: Iterable[Curve], paint: str, width: float, alpha: float = 1) -> str:
    return _stroke("".join(map(path, outlines)), paint, width, alpha)


def dots(centres: Iterable[complex], radius: float, paint: str, alpha: float = 1) -> str:
    return _stroke("".join(f"M{pair(p)}h.1" for p in centres), paint, radius * 2, alpha)


def taper(spine: Curve, widths: Sequence[float], paint: str, alpha: float = 1) -> str:
    return fill(ribbon(spine, widths), paint, alpha)


def flicks(spines: Iterable[Curve], width: float, paint: str, alpha: float = 1) -> str:
    """Brush strokes that start and end in a point."""
    return fills((ribbon(spine, (0, width, width, 0), 5) for spine in spines), paint, alpha)


def oval(centre: complex, rx: float, ry: float, paint: str, alpha: float = 1) -> str:
    position = f'cx="{number(centre.real)}" cy="{number(centre.imag)}"'
    size = f'rx="{number(rx)}" ry="{number(ry)}"'
    return element("ellipse", f'{position} {size} fill="{paint}"', alpha)


def disc(centre: complex, radius: float, paint: str, alpha: float = 1) -> str:
    return oval(centre, radius, radius, paint, alpha)


def box(x: float, y: float, width: float, height: float, paint: str, alpha: float = 1) -> str:
    size = f'width="{number(width)}" height="{number(height)}"'
    return element("rect", f'x="{number(x)}" y="{number(y)}" {size} fill="{paint}"', alpha)


def eye(centre: complex, radius: float, iris: str) -> str:
    return (disc(centre, radius * 1.15, INK, 0.55) + disc(centre, radius, iris)
            + disc(centre + radius * 0.08, radius * 0.64, INK)
            + disc(centre + complex(0.3, -0.35) * radius, radius * 0.22, CREAM))


def place(art: str, at: complex, scale: float = 1, angle: float = 0, flip: bool = False,
          squash: float = 1) -> str:
    """Mirrors left to right, scales (the height also by `squash`), turns, then moves."""
    size = f"{number(-scale if flip else scale, 3)} {number(scale * squash, 3)}"
    turn = f"rotate({number(angle)})" if angle else ""
    resize = f"scale({size})" if size != "1 1" else ""
    transform = f"translate({pair(at)}){turn}{resize}"
    return element("use", f'href="{define("g", "", art)}" transform="{transform}"')


def mirrored(art: str) -> str:
    return place(art, 0) + place(art, 0, flip=True)


def clip(outline: Curve, *art: str) -> str:
    shape = element("path", f'd="{path(outline)}"')
    return group(f'clip-path="url({define("clipPath", "", shape)})"', art)


def faded(alpha: float, *art: str) -> str:
    return group(f'opacity="{alpha}"', art)


def _filtered(primitives: str, margin: int, art: Iterable[str]) -> str:
    side = 100 + 2 * margin
    region = f'x="-{margin}%" y="-{margin}%" width="{side}%" height="{side}%"'
    return group(f'filter="url({define("filter", region, primitives)})"', art)


def soft(radius: float, *art: str) -> str:
    return _filtered(f'<feGaussianBlur stdDeviation="{radius}"/>', 50, art)


def hazed(colour: str, amount: float, *art: str) -> str:
    """Moves every colour towards one, as distance does."""
    keep = number(1 - amount, 2)
    r, g, b = (number(c / 255 * amount, 3) for c in bytes.fromhex(colour[1:]))
    matrix = f"{keep} 0 0 0 {r} 0 {keep} 0 0 {g} 0 0 {keep} 0 {b} 0 0 0 1 0"
    return _filtered(f'<feColorMatrix values="{matrix}"/>', 5, art)


def rippled(*art: str) -> str:
    """As reflected in moving water."""
    return _filtered('<feTurbulence type="fractalNoise" baseFrequency=".004 .09"/>'
                     '<feDisplacementMap in="SourceGraphic" scale="34" xChannelSelector="R" '
                     'yChannelSelector="G"/><feGaussianBlur stdDeviation="1 .6"/>', 10, art)


def shadowed(art: str, offset: complex = 4 + 7j, alpha: float = 0.19) -> str:
    """The default shadow is just fainter than the picker's threshold, so it cannot be touched."""
    shadow = (f'<feColorMatrix values="0 0 0 0 .06 0 0 0 0 .14 0 0 0 0 .18 0 0 0 {alpha} 0"/>'
              f'<feOffset dx="{offset.real:g}" dy="{offset.imag:g}"/>'
              '<feGaussianBlur stdDeviation="2" result="shadow"/>'
              '<feComposite in="SourceGraphic" in2="shadow"/>')
    return _filtered(shadow, 25, [art])


def form(outline: Curve, paint: str, *markings: str, depth: float = 6) -> str:
    """A solid thing: its markings stay inside it, and it is lit from above.

    The shading is everything outside the outline, slid `depth` inwards from below for the
    shadow, and a little from above for the rim of light.
    """
    data = path(outline)
    shape = define("path", f'd="{data}"')
    outside = define("path", f'd="M-4e3-4e3h8e3v8e3h-8e3z{data}" fill-rule="evenodd"')
    bands = [(-1.0, INK, 0.13), (-0.45, INK, 0.16), (0.4, "#fff6dc", 0.3)]
    shading = [element("use", f'href="{outside}" x="{number(depth * shift * 0.35)}" '
                       f'y="{number(depth * shift)}" fill="{colour}" fill-opacity="{alpha}"')
               for shift, colour, alpha in bands if depth]
    mask = define("clipPath", "", element("use", f'href="{shape}"'))
    return (element("use", f'href="{shape}" fill="{paint}"')
            + group(f'clip-path="url({mask})"', [*markings, *shading]))
