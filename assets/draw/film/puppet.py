"""A drawing that is rendered once, and then moved and bent in each frame."""

import io
import math
import subprocess
from collections.abc import Callable

import cairo

from ..brush import place
from ..curve import points, steps
from ..svg import document

SCALE = 2 / 3  # of the film's pixels to the drawings' units
_STRIPS = 20


class Puppet:
    def __init__(self, art: str, corners: str) -> None:
        self.start, self.end = points(corners)
        size = (self.end - self.start) * SCALE
        svg = document(math.ceil(size.real), math.ceil(size.imag),
                       place(art, -self.start * SCALE, SCALE))
        png = subprocess.run(["rsvg-convert"], input=svg.encode(), stdout=subprocess.PIPE,
                             check=True).stdout
        self.paint = cairo.SurfacePattern(cairo.ImageSurface.create_from_png(io.BytesIO(png)))
        self.paint.set_filter(cairo.FILTER_BILINEAR)
        self.paint.set_matrix(cairo.Matrix(SCALE, 0, 0, SCALE, -self.start.real * SCALE,
                                           -self.start.imag * SCALE))

    def _fill(self, context: cairo.Context, start: complex, end: complex, shear: cairo.Matrix,
              alpha: float = 1) -> None:
        context.save()
        context.transform(shear)
        context.rectangle(start.real, start.imag, (end - start).real, (end - start).imag)
        context.clip()
        context.set_source(self.paint)
        context.paint_with_alpha(alpha)
        context.restore()

    def draw(self, context: cairo.Context, at: complex, angle: float = 0, alpha: float = 1,
             bend: Callable[[float], float] | None = None, upright: bool = False) -> None:
        """`bend` gives the sideways shift at each x, or if it is upright, at each y."""
        context.save()
        context.set_antialias(cairo.ANTIALIAS_NONE)  # so that strips meet without a seam
        context.translate(at.real, at.imag)
        context.rotate(math.radians(angle))
        if not bend:
            self._fill(context, self.start, self.end, cairo.Matrix(), alpha)
        else:
            first, last = ((p.imag if upright else p.real) for p in (self.start, self.end))
            edges = steps(_STRIPS + 1, first, last)
            for a, b in zip(edges, edges[1:]):
                slope = (bend(b) - bend(a)) / (b - a)
                shift = bend(a) - slope * a
                if upright:
                    self._fill(context, complex(self.start.real, a), complex(self.end.real, b),
                               cairo.Matrix(xy=slope, x0=shift), alpha)
                else:
                    self._fill(context, complex(a, self.start.imag), complex(b, self.end.imag),
                               cairo.Matrix(yx=slope, y0=shift), alpha)
        context.restore()

    def swim(self, context: cairo.Context, at: complex, angle: float, beat: float, reach: float,
             heading: int = 1) -> None:
        """A wave runs from the head to the tail, once for each whole `beat`."""
        half = (self.end - self.start).real / 2

        def bend(x: float) -> float:
            aft = (1 - x * heading / half) / 2
            return reach * aft ** 2 * math.sin(math.tau * (beat - aft * 0.8))

        self.draw(context, at, angle, bend=bend)

    def sway(self, context: cairo.Context, at: complex, beat: float, reach: float) -> None:
        """Rooted at its origin."""
        def bend(y: float) -> float:
            height = max(y / self.start.imag, 0)
            return float(reach * height ** 1.6 * math.sin(math.tau * (beat - height * 0.45)))

        self.draw(context, at, bend=bend, upright=True)
