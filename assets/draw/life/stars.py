"""Echinoderms, each about 220 across."""

from random import Random

from ..brush import disc, dots, fill, form, lines, taper
from ..curve import curl, polar, ramp, ribbon, steps, trace, walk
from ..paint import AMBER, BROWN, CORAL, CREAM, PLUM, ROSE, RUST, SAND, dark, pale, radial, speckle


def _star(arms: list[list[complex]], widths: tuple[float, ...], paint: str, start: int) -> str:
    outline: list[complex] = []
    spines: list[complex] = []
    for arm in arms:
        outline += ribbon(arm, widths, 9)[start:18 - start]
        spines += [p + normal * side * ramp(widths, t) * 0.3
                   for t, p, normal in list(walk(arm, 13))[3:] for side in (-1, 1)]
    ridge = [p for arm in arms for p in trace(arm, 14)[1:-1]]
    return form(outline, paint, fill(outline, speckle(RUST, 1.8, 160), 0.45),
                dots(spines, 1.6, CREAM, 0.8), dots((p + 1 + 1j for p in ridge), 3.2, RUST, 0.6),
                dots(ridge, 2.6, CREAM), depth=7)


def starfish() -> str:
    arms = [curl(0, -90 + 72 * i, 116, (0, bend * 0.4, bend), 6)
            for i, bend in enumerate((70, -60, 80, 50, -90))]
    return _star(arms, (46, 42, 33, 23, 9), radial(CORAL, "#f08a3a", AMBER), 3)


def sunstar() -> str:
    rng = Random(3)
    arms = [curl(0, 30 * i, 112, (0, 0, rng.uniform(-70, 70)), 6) for i in range(12)]
    paint = radial("#8e2440", "#b92f3d", "#d0443c", pale(ROSE, 0.7), "#d0443c", ROSE)
    return _star(arms, (26, 26, 26, 19, 7), paint, 4)


def brittlestar() -> str:
    art = ""
    for i, bend in enumerate((200, 150, 240, 120, 190)):
        arm = curl(0, 72 * i, 150, (0, bend, -bend, -bend * 1.5))
        ribs = [(p, normal * (11 - 8 * t)) for t, p, normal in walk(arm, 30)]
        art += (lines(([p - n, p + n] for p, n in ribs), pale(SAND), 1.8)
                + taper(arm, (14, 9, 3), ROSE)
                + lines(([p - n * 0.45, p + n * 0.45] for p, n in ribs[::3]), PLUM, 4.5))
    body = [polar(27 - i % 2 * 4, 36 * i + 36) for i in range(10)]
    rays = ([polar(6, a), polar(19, a)] for a in range(0, 360, 72))
    return art + form(body, PLUM, lines(rays, SAND, 5), disc(0, 4, BROWN), depth=4)


def urchin() -> str:
    rng, pink = Random(5), "#c9506a"

    def on_test(longitude: float, latitude: float) -> complex:
        across, up = polar(1, longitude), polar(1, latitude)
        return complex(88 * across.real * up.imag, -70 * up.real + 24 * across.imag * up.imag)

    roots = [on_test(a + rng.uniform(-3, 3), b + rng.uniform(-3, 3))
             for a in steps(19, 0, 180) for b in steps(11, 14, 140)]
    fringe = [complex(p.real * 86, p.imag * 72) for p in (polar(1, a) for a in range(0, 360, 4))]
    bands = [[on_test(a, b) for b in steps(6, 4, 150)] for a in steps(7, 8, 172)]
    return "".join([
        lines(([p, p * rng.uniform(1.14, 1.3)] for p in fringe), pale(ROSE, 0.4), 2.6),
        form(fringe[::9], radial(ROSE, pink, dark(pink, 0.25)), lines(bands, PLUM, 8, 0.5),
             depth=14),
        dots(roots, 2.6, pale(ROSE)),
        lines(([p, p + (p + 14j) * rng.uniform(0.14, 0.24)] for p in roots), CREAM, 1.8, 0.9)])
