"""SVG as strings.

A gradient, clip or reused drawing travels inside the string that refers to it, between two
marker characters. `document` gathers them and keeps one of each, so drawing needs no state.
"""

import hashlib
import re
from collections.abc import Iterable

from .curve import Curve, points, segments

_OPEN, _CLOSE = "\x02", "\x03"
_DEFINITION = re.compile(f"{_OPEN}[^{_CLOSE}]*{_CLOSE}")


def number(value: float, places: int = 1) -> str:
    return f"{round(value, places) + 0:g}"


def pair(p: complex) -> str:
    return f"{number(p.real)} {number(p.imag)}"


def _snap(p: complex) -> complex:
    return complex(round(p.real, 1), round(p.imag, 1))


def path(curve: Curve, closed: bool = True) -> str:
    data = "M" + pair(points(curve)[0])
    for segment in segments(curve, closed):
        a, b, c, d = map(_snap, segment)
        straight = a == b and c == d
        data += f"l{pair(d - a)}" if straight else f"c{pair(b - a)} {pair(c - a)} {pair(d - a)}"
    return data.replace(" -", "-") + ("z" if closed else "")


def _split(markup: str) -> tuple[list[str], str]:
    return list(dict.fromkeys(_DEFINITION.findall(markup))), _DEFINITION.sub("", markup)


def define(tag: str, attributes: str, content: str = "") -> str:
    """Returns "#id", carrying the definition with it."""
    inner, rest = _split(f"{attributes}>{content}")
    name = "d" + hashlib.sha256((tag + rest).encode()).hexdigest()[:7]
    return f'{"".join(inner)}{_OPEN}<{tag} id="{name}" {rest}</{tag}>\n{_CLOSE}#{name}'


def element(tag: str, attributes: str, alpha: float = 1) -> str:
    opacity = f' opacity="{number(alpha, 2)}"' if alpha < 1 else ""
    return f"<{tag} {attributes}{opacity}/>\n"


def group(attributes: str, parts: Iterable[str]) -> str:
    return f'<g {attributes}>\n{"".join(parts)}</g>\n'


def document(width: int, height: int, art: str) -> str:
    definitions, body = _split(art)
    return (f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" stroke-linecap="round" stroke-linejoin="round" '
            f'color-interpolation-filters="sRGB">\n'
            f'<defs>\n{"".join(d[1:-1] for d in definitions)}</defs>\n{body}</svg>\n')
