"""Writes TIFFs that no program at hand will write."""

import struct
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

SHORT, LONG, RATIONAL, UNDEFINED, SIGNED_SHORT, SIGNED_RATIONAL = 3, 4, 5, 7, 8, 10

Samples = np.ndarray[Any, Any]
Tags = dict[int, tuple[int, Sequence[float]]]


def packed(rows: Samples, depth: int, order: str) -> bytes:
    """Each row of samples, from the top bit, and padded to a byte."""
    if depth in (16, 32, 64):
        return rows.astype(f"{order}u{depth // 8}").tobytes()
    bits = rows[..., None].astype(int) >> np.arange(depth)[::-1] & 1
    return np.packbits(bits.reshape(len(rows), -1).astype("u1"), axis=1).tobytes()


def field(kind: int, values: Sequence[float], order: str) -> bytes:
    if kind in (RATIONAL, SIGNED_RATIONAL):
        return b"".join(struct.pack(order + "ii", round(value * 10000), 10000) for value in values)
    letter = {SHORT: "H", LONG: "I", UNDEFINED: "B", SIGNED_SHORT: "h"}[kind]
    return struct.pack(f"{order}{len(values)}{letter}", *values)


def tiff(samples: Samples, depth: int, photometric: int | None, tags: Tags | None = None,
         planes: bool = False, tile: int = 0, order: str = "<") -> bytes:
    """`samples` is rows of pixels of channels. `tags` maps a number to a kind and its values."""
    height, width, channels = samples.shape
    parts = [samples[..., [i]] for i in range(channels)] if planes else [samples]
    if tile:
        parts = [np.pad(part, ((0, tile), (0, tile), (0, 0)))[y:y + tile, x:x + tile]
                 for part in parts for y in range(0, height, tile) for x in range(0, width, tile)]
    blocks = [packed(part.reshape(len(part), -1), depth, order) for part in parts]
    places = (LONG, [8 + len(blocks[0]) * i for i in range(len(blocks))])
    lengths = (LONG, [len(block) for block in blocks])
    fields: Tags = {256: (LONG, [width]), 257: (LONG, [height]), 258: (SHORT, [depth] * channels),
                    277: (SHORT, [channels]), 284: (SHORT, [1 + planes]), **(tags or {})}
    fields |= {} if photometric is None else {262: (SHORT, [photometric])}
    fields |= ({322: (SHORT, [tile]), 323: (SHORT, [tile]), 324: places, 325: lengths} if tile
               else {273: places, 279: lengths})
    body, directory = b"".join(blocks), b""
    for number, (kind, values) in sorted(fields.items()):
        value = field(kind, values, order)
        if len(value) > 4:
            body, value = body + value, struct.pack(order + "I", 8 + len(body))
        directory += struct.pack(order + "HHI4s", number, kind, len(values), value)
    return ((b"II" if order == "<" else b"MM") + struct.pack(order + "HI", 42, 8 + len(body))
            + body + struct.pack(order + "H", len(fields)) + directory + bytes(4))


def in_every_layout(samples: Samples, depth: int, photometric: int,
                    tags: Tags | None = None) -> Iterator[bytes]:
    for planes, tile, order in (False, 0, "<"), (False, 16, ">"), (True, 0, ">"), (True, 16, "<"):
        yield tiff(samples, depth, photometric, tags, planes, tile, order)
