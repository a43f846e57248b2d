"""The grey seal and the otter."""

import math
from random import Random

from ..brush import (disc, dots, eye, fill, fills, flicks, form, line, lines, oval, place, soft,
                     taper)
from ..curve import bearing, blob, polar, ribbon, scatter, walk
from ..paint import CREAM, INK, SAND, dark, down, linear, pale, speckle


def seal() -> str:
    """Swimming, 660 long."""
    rng, grey = Random(11), "#7d8f9c"
    body = ("308,-10 302,-31 268,-46 230,-63 184,-66 124,-67 40,-82 -50,-78 -140,-58 -210,-52 "
            "-258,-60! -266,-32! -216,0 -140,46 -40,80 60,78 140,52 200,30 252,22 292,12")
    hind = form("24,-12 -30,-19 -88,-30 -82,-13 -77,-2 -82,9 -86,22 -30,18 24,12", dark(grey, 0.2),
                lines(([-10, complex(-82, y)] for y in (-16, -3, 11)), INK, 2, 0.4), depth=5)
    fore = form("24,-10! 20,34 -14,78 -62,104! -66,84 -48,40 -30,-8!",
                down(pale(grey, 0.3), dark(grey, 0.15), dark(grey, 0.4)),
                lines(["-14,56 -54,98", "-24,52 -60,90", "-34,50 -62,80"], INK, 2, 0.5), depth=0)
    blotches = [blob(rng, p, r * 1.5, r, 0.45, 6) for p in scatter(rng, "-250,-80 200,56", 110, 17)
                for r in [rng.uniform(2, 7.5)]]
    whiskers = [[p, p + complex(-12, 14 + i * 2), p + complex(-40 + i * 7, 28 + i * 4)]
                for i, p in enumerate((276 - 10j, 280 - 6j, 284 - 8j, 288 - 4j, 292 - 6j))]
    return "".join([
        place(hind, -250 - 52j, 0.95, 36), place(fore, 150 + 22j, 0.75, -14),
        place(hind, -254 - 42j, 1, -8),
        form(body, down(dark(grey, 0.4), grey, pale(grey, 0.3)),
             soft(14, fill("310,6 220,-4 120,10 0,20 -120,6 -220,-10 -140,80 100,110 280,50",
                           "#ece6d2")),
             fills(blotches, dark(grey, 0.55), 0.6), fill(body, speckle(CREAM, 2), 0.35),
             flicks(["150,-54 40,-68 -90,-58"], 9, CREAM, 0.3),
             flicks(["176,-30 168,0 176,32", "158,-20 152,8 158,36"], 3, INK, 0.2),
             oval(286 - 8j, 24, 15, CREAM, 0.4), depth=13),
        place(fore, 100 + 26j), fill("307,-24 300,-32 294,-28 301,-16 307,-14", INK, 0.85),
        line("303,1 284,6 262,3 254,-2", INK, 2.4, 0.75), oval(243 - 33j, 15, 12, INK, 0.25),
        eye(244 - 33j, 9.5, "#2a2228"), oval(204 - 36j, 2.4, 4, INK, 0.6),
        dots([274 - 14j, 281 - 17j, 283 - 11j, 290 - 12j, 276 - 7j], 1.2, INK, 0.6),
        lines(whiskers, CREAM, 1.5), lines(["246,-48 240,-64", "251,-47 250,-62"], CREAM, 1.2)])


_FUR = "#7a4e32"


def _otter_head() -> str:
    head = "-34,-22 0,-27 28,-22 46,-12 60,-7 62,5 50,16 20,24 -14,28 -40,20"
    return "".join([
        form(head, linear("0,-27 0,20", pale(_FUR, 0.1), _FUR),
             fill("66,0 44,0 22,3 -6,4 -44,14 -30,40 50,30", pale(SAND, 0.4)), depth=0),
        disc(-8 - 23j, 8, dark(_FUR, 0.2)), disc(-7 - 22j, 4, dark(_FUR, 0.6)),
        fill("52,-10 62,-9 64,-1 57,2", INK), line("58,8 46,11 34,8", dark(_FUR), 1.8),
        eye(29 - 10j, 4.6, INK), lines(["48,3 30,12 16,24", "50,4 38,18 30,30", "46,1 26,4 8,10"],
                                       CREAM, 1.2)])


def _otter_leg(hip: complex, phase: float, thigh: float, colour: str, knee: int) -> str:
    """The foot slides back along the ground at y = 0, then swings forward through the air."""
    lift = max(0.0, -math.sin(phase))
    foot = complex(hip.real + 40 * math.cos(phase), -7 - 24 * lift)
    foot = hip + (foot - hip) * min(1, 76 / abs(foot - hip))
    slack = math.sqrt(max(0.0, 39 ** 2 - abs(foot - hip) ** 2 / 4))
    joint = (hip + foot) / 2 + (foot - hip) / abs(foot - hip) * 1j * knee * slack * 0.6
    paw = (fill("-9,-6 6,-7 21,-1 21,6 -8,7", dark(colour, 0.25))
           + lines(["12,1 20,3", "9,4 16,6"], INK, 1.2, 0.6))
    return (disc(hip, thigh / 2, colour)
            + taper([hip, joint, foot], (thigh, thigh * 0.6, 15), colour)
            + place(paw, foot, 1, 45 * lift * (1 - math.cos(phase))))


def otter(phase: float) -> str:
    """Bounding, 450 long, feet on y = 0; `phase` from 0 to 1 is one stride."""
    beat = 2 * math.pi * phase
    arch, pitch = -math.cos(beat), math.sin(beat)
    hips = complex(-62 + 12 * arch, -68 - 6 * arch - 9 * pitch)
    chest = complex(66 - 4 * arch, -64 + 5 * pitch)
    head = complex(142, -98 + 4 * pitch + 3 * arch)
    spine = [complex(-218 + 12 * arch, -70 + 22 * math.sin(beat + 2)),
             complex(-152 + 12 * arch, -56 - 9 * pitch), hips, complex(4, -80 - 13 * arch), chest,
             head - 8]
    widths = (5, 19, 30, 46, 74, 84, 82, 74, 64, 58)
    outline = ribbon(spine, widths, 19)
    body = list(walk(spine, 26))
    fur = [[p + n * k, p + n * (k + 2) + polar(17, bearing(n) + 90)]
           for i, (_, p, n) in enumerate(body[8:-2]) for k in (-20 + i % 3 * 5, 2 + i * 7 % 11)]
    far = dark(_FUR, 0.35)
    return "".join([
        _otter_leg(hips + 8 + 8j, beat + math.pi - 0.5, 40, far, -1),
        _otter_leg(chest + 6 + 8j, beat - 0.6, 28, far, 1),
        form(outline, _FUR, taper([p + n * 28 for _, p, n in body[17:]], (2, 32, 48),
                                  pale(SAND, 0.4)),
             flicks([[p - n * 24 for _, p, n in body[9:]]], 12, pale(_FUR, 0.3), 0.6),
             lines(fur, dark(_FUR), 1.6, 0.45), depth=9),
        _otter_leg(hips + 4 + 6j, beat + math.pi, 46, dark(_FUR, 0.08), -1),
        _otter_leg(chest - 6 + 8j, beat, 31, dark(_FUR, 0.08), 1),
        place(_otter_head(), head, 1.26, -4 + 4 * pitch)])
