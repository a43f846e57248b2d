"""A paint program for tests: layers, a plain way to flatten them, and OpenRaster and PSD files."""

import io
import re
import struct
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any
from xml.sax.saxutils import quoteattr

import numpy as np
from PIL import Image, ImageCms

Pixels = Any  # an array, whose arithmetic has no useful types
Size = tuple[int, int]


@dataclass
class Layer:
    """With `layers`, bottom first, it is a group."""
    name: str
    picture: Image.Image | None = None
    at: tuple[int, int] = (0, 0)
    layers: "list[Layer] | None" = None
    mode: str = "normal"  # or "pass", for a group
    opacity: float = 1
    fill: float = 1
    hidden: bool = False
    clipped: bool = False  # Photoshop's way
    atop: bool = False  # Krita's way
    mask: Image.Image | None = None  # of the whole canvas
    feather: float = 0  # of the mask, in a PSD; `flatten` ignores it
    blocks: dict[bytes, bytes] = field(default_factory=dict)  # further tagged blocks of a PSD


def luminosity(colour: Pixels) -> Pixels:
    return (colour * (0.3, 0.59, 0.11)).sum(-1, keepdims=True)


def spread(colour: Pixels) -> Pixels:
    return np.ptp(colour, axis=-1, keepdims=True)


def with_luminosity(colour: Pixels, model: Pixels) -> Pixels:
    level = luminosity(model)
    colour = colour + level - luminosity(colour)
    low, high = colour.min(-1, keepdims=True), colour.max(-1, keepdims=True)
    colour = np.where(low < 0, level + (colour - level) * level / (level - low + 1e-9), colour)
    lowered = level + (colour - level) * (1 - level) / (high - level + 1e-9)
    return np.where(high > 1, lowered, colour)


def with_saturation(colour: Pixels, model: Pixels) -> Pixels:
    return (colour - colour.min(-1, keepdims=True)) * spread(model) / (spread(colour) + 1e-9)


def hard_light(b: Pixels, s: Pixels) -> Pixels:
    return np.where(s <= 0.5, 2 * b * s, 1 - 2 * (1 - b) * (1 - s))


def dodge(b: Pixels, s: Pixels) -> Pixels:
    return b / (1 - s + 1e-9)


def burn(b: Pixels, s: Pixels) -> Pixels:
    return 1 - (1 - b) / (s + 1e-9)


# By name: Photoshop's key, OpenRaster's name, and the blend of a backdrop and a source.
MODES: dict[str, tuple[bytes, str, Callable[[Pixels, Pixels], Pixels]]] = {
    "normal": (b"norm", "svg:src-over", lambda b, s: s),
    "pass": (b"pass", "svg:src-over", lambda b, s: s),
    "multiply": (b"mul ", "svg:multiply", lambda b, s: b * s),
    "screen": (b"scrn", "svg:screen", lambda b, s: b + s - b * s),
    "overlay": (b"over", "svg:overlay", lambda b, s: hard_light(s, b)),
    "darken": (b"dark", "svg:darken", np.minimum),
    "lighten": (b"lite", "svg:lighten", np.maximum),
    "dodge": (b"div ", "svg:color-dodge", dodge),
    "burn": (b"idiv", "svg:color-burn", burn),
    "add": (b"lddg", "svg:plus", lambda b, s: b + s),
    "linear burn": (b"lbrn", "krita:linear_burn", lambda b, s: b + s - 1),
    "hard light": (b"hLit", "svg:hard-light", hard_light),
    "soft light": (b"sLit", "krita:soft_light", lambda b, s: np.where(
        s <= 0.5, b - (1 - 2 * s) * b * (1 - b), b + (2 * s - 1) * (np.sqrt(b) - b))),
    "vivid light": (b"vLit", "krita:vivid_light", lambda b, s: np.where(
        s <= 0.5, burn(b, 2 * s), dodge(b, 2 * s - 1))),
    "linear light": (b"lLit", "krita:linear light", lambda b, s: b + 2 * s - 1),
    "pin light": (b"pLit", "krita:pin_light", lambda b, s: np.clip(b, 2 * s - 1, 2 * s)),
    "hard mix": (b"hMix", "krita:hard_mix_photoshop", lambda b, s: (b + s > 0.999) * 1.0),
    "difference": (b"diff", "svg:difference", lambda b, s: abs(b - s)),
    "exclusion": (b"smud", "krita:exclusion", lambda b, s: b + s - 2 * b * s),
    "subtract": (b"fsub", "krita:subtract", lambda b, s: b - s),
    "divide": (b"fdiv", "krita:divide", lambda b, s: b / (s + 1e-9)),
    "hue": (b"hue ", "svg:hue", lambda b, s: with_luminosity(with_saturation(s, b), b)),
    "saturation": (b"sat ", "svg:saturation",
                   lambda b, s: with_luminosity(with_saturation(b, s), b)),
    "colour": (b"colr", "svg:color", lambda b, s: with_luminosity(s, b)),
    "luminosity": (b"lum ", "svg:luminosity", with_luminosity),
    "darker": (b"dkCl", "krita:darker color",
               lambda b, s: np.where(luminosity(s) < luminosity(b), s, b)),
    "lighter": (b"lgCl", "krita:lighter color",
                lambda b, s: np.where(luminosity(s) > luminosity(b), s, b)),
}
ERASERS = {"erase": "svg:dst-out", "keep": "svg:dst-in"}


def straight(pixels: Pixels) -> Pixels:
    return np.clip(pixels[..., :3] / np.maximum(pixels[..., 3:], 1e-9), 0, 1)


def blend(under: Pixels, top: Pixels, mode: str, atop: bool) -> Pixels:
    """The general formula of W3C's "Compositing and Blending", on premultiplied pixels."""
    alpha, cover = under[..., 3:], top[..., 3:]
    if mode in ERASERS:
        return under * (cover if mode == "keep" else 1 - cover)
    mixed = np.clip(MODES[mode][2](straight(under), straight(top)), 0, 1)
    both = np.dstack([mixed, np.ones_like(alpha)]) * alpha * cover
    return both + under * (1 - cover) + (0 if atop else top * (1 - alpha))


def strength(layer: Layer) -> Pixels:
    mask: Pixels = np.asarray(layer.mask)[..., None] / 255 if layer.mask else 1
    return layer.opacity * layer.fill * mask


def on_canvas(layer: Layer, size: Size) -> Image.Image:
    canvas = Image.new("RGBA", size)
    if layer.picture:
        canvas.paste(layer.picture.convert("RGBA"), layer.at)
    return canvas


def paint(layer: Layer, size: Size) -> Pixels:
    if layer.layers is not None:
        return draw(layer.layers, np.zeros((size[1], size[0], 4)))
    pixels = np.asarray(on_canvas(layer, size)) / 255
    pixels[..., :3] *= pixels[..., 3:]
    return pixels


def draw(layers: list[Layer], under: Pixels) -> Pixels:
    size = under.shape[1::-1]
    for index, layer in enumerate(layers):
        if layer.hidden or layer.clipped:
            continue
        if layer.mode == "pass":
            under = under + (draw(layer.layers or [], under) - under) * strength(layer)
            continue
        top = paint(layer, size)
        for other in layers[index + 1:]:
            if not other.clipped:
                break
            if not other.hidden:
                top = blend(top, paint(other, size) * strength(other), other.mode, True)
        under = blend(under, top * strength(layer), layer.mode, layer.atop)
    return under


def flatten(layers: list[Layer], size: Size) -> Image.Image:
    pixels = draw(layers, np.zeros((size[1], size[0], 4)))
    levels = np.dstack([straight(pixels), pixels[..., 3:]])
    return Image.fromarray(np.rint(levels * 255).astype(np.uint8))


def png(picture: Image.Image) -> bytes:
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def openraster(layers: list[Layer], size: Size, flattened: Image.Image | None = None,
               trims: bool = True) -> bytes:
    """As Krita saves it, which forgets Inherit Alpha on a layer that also has a blend mode."""
    members = {"mergedimage.png": png(flattened or flatten(layers, size))}

    def element(layer: Layer) -> str:
        operation = (ERASERS.get(layer.mode) or
                     ("svg:src-atop" if layer.atop and layer.mode == "normal" else
                      MODES[layer.mode][1] if layer.mode in MODES else layer.mode))
        common = (f'name={quoteattr(layer.name)} opacity="{layer.opacity}" composite-op="'
                  f'{operation}" visibility="{"hidden" if layer.hidden else "visible"}"')
        if layer.layers is not None:
            return (f'<stack {common} isolation="{"auto" if layer.mode == "pass" else "isolate"}">'
                    f'{"".join(map(element, reversed(layer.layers)))}</stack>')
        picture, (x, y) = (layer.picture, layer.at) if trims else (on_canvas(layer, size), (0, 0))
        members[source := f"data/{len(members)}.png"] = png(picture)
        return f'<layer {common} src="{source}" x="{x}" y="{y}"/>'

    stack = element(Layer("root", layers=layers))
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "image/openraster")
        archive.writestr("stack.xml", f'<image w="{size[0]}" h="{size[1]}" version="0.0.1" '
                                      f'xres="300">{stack}</image>')
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def pack_bits(row: bytes) -> bytes:
    packed, start = bytearray(), 0
    for run in [*re.finditer(rb"(.)\1{2,127}", row, re.S), None]:
        end = run.start() if run else len(row)
        for part in (row[i:min(i + 128, end)] for i in range(start, end, 128)):
            packed += bytes([len(part) - 1]) + part
        if run:
            packed += bytes([257 - len(run[0])]) + run[1]
            start = run.end()
    return bytes(packed)


@dataclass
class Photoshop:
    """A way to save. `compression` is 0 for none, 1 for runs, 2 for zip, 3 for zip of changes."""
    large: bool = False
    depth: int = 8
    model: str = "RGB"
    compression: int = 1
    profile: bytes = b""
    xmp: bytes = b""
    compatible: bool = True
    signs: bool = True  # with the version that Photoshop writes, and GIMP and Krita do not
    mattes: bool = True  # whether the flattened picture is stored as it looks on white

    def sized(self, content: bytes, wide: bool = False) -> bytes:
        return struct.pack(">Q" if wide and self.large else ">I", len(content)) + content

    def block(self, key: bytes, content: bytes) -> bytes:
        return b"8BIM" + key + self.sized(content + bytes(-len(content) % 4), key[:2] == b"Lr")

    def planes(self, picture: Image.Image) -> list[Pixels]:
        picture = picture.convert("RGB")
        if self.model == "LAB":
            lab = ImageCms.profileToProfile(picture, ImageCms.createProfile("sRGB"),
                                            ImageCms.createProfile("LAB"), outputMode="LAB")
            return [np.asarray(band) for band in lab.split()]
        planes = [np.asarray(band) for band in picture.convert(self.model).split()]
        if self.depth == 32:
            return [255 * np.where(plane > 10, ((plane + 14.025) / 269.025) ** 2.4, plane / 3294.6)
                    for plane in planes]
        return [255 - plane for plane in planes] if self.model == "CMYK" else planes

    def pack(self, rows: Pixels, compression: int) -> bytes:
        rows = rows.astype(np.uint16) * 257 if self.depth == 16 else rows
        if self.depth == 32:
            split = (rows / 255).astype(">f4").view("u1").reshape(len(rows), -1, 4)
            rows = (split.transpose(0, 2, 1) if compression == 3 else split).reshape(len(rows), -1)
        if compression == 3:
            rows = np.hstack([rows[:, :1], np.diff(rows)])
        rows = rows.astype(">u2" if self.depth == 16 else "u1")
        if compression == 1:
            runs = [pack_bits(row.tobytes()) for row in rows]
            lengths = np.array([len(each) for each in runs], ">u4" if self.large else ">u2")
            return b"".join([b"\0\1", lengths.tobytes(), *runs])
        stored: bytes = zlib.compress(rows.tobytes()) if compression else rows.tobytes()
        return bytes([0, compression]) + stored

    def record(self, layer: Layer, section: int = 0) -> tuple[bytes, bytes]:
        channels, mask, (x, y) = {}, b"", layer.at
        width, height = layer.picture.size if layer.picture else (0, 0)
        if layer.picture:
            channels = dict(enumerate(self.planes(layer.picture)))
            if layer.picture.mode == "RGBA":
                channels[-1] = np.asarray(layer.picture.getchannel("A"))
        if layer.mask:
            outside = layer.mask.getpixel((0, 0))
            box = layer.mask.point(lambda level: level != outside).getbbox()
            channels[-2] = np.asarray(layer.mask.crop(box))
            mask = struct.pack(">4iBBBdx", box[1], box[0], box[3], box[2], outside, 16, 2,
                               layer.feather)
        packed = {key: self.pack(rows, self.compression) for key, rows in channels.items()}
        name, key = layer.name.encode("utf-16-be"), MODES[layer.mode][0]
        blocks = {b"luni": struct.pack(">I", len(name) // 2) + name,
                  b"iOpa": bytes([round(layer.fill * 255)]), **layer.blocks}
        if section:
            blocks[b"lsct"] = struct.pack(">I", section) + b"8BIM" + key
        extras = (self.sized(mask) + self.sized(b"") + b"\1?\0\0" +
                  b"".join(self.block(*each) for each in blocks.items()))
        return (struct.pack(">4iH", y, x, y + height, x + width, len(packed)) +
                b"".join(struct.pack(">hQ" if self.large else ">hI", number, len(content))
                         for number, content in packed.items()) +
                b"8BIM" + (b"norm" if key == b"pass" else key) +
                bytes([round(layer.opacity * 255), layer.clipped, 2 * layer.hidden, 0]) +
                self.sized(extras)), b"".join(packed.values())

    def records(self, layers: list[Layer]) -> Iterator[tuple[bytes, bytes]]:
        for layer in layers:
            if layer.layers is not None:
                yield self.record(Layer("</Layer group>"), 3)
                yield from self.records(layer.layers)
            yield self.record(layer, int(layer.layers is not None))

    def save(self, layers: list[Layer], size: Size, flattened: Image.Image | None = None) -> bytes:
        flattened = (flattened or flatten(layers, size)).convert("RGBA")
        on_white = Image.alpha_composite(Image.new("RGBA", size, "white"), flattened)
        planes = self.planes(on_white if self.mattes else flattened)
        has_alpha = flattened.getchannel("A").getextrema()[0] < 255
        planes += [np.asarray(flattened.getchannel("A"))] * has_alpha
        records = list(self.records(layers))
        info = struct.pack(">h", -len(records) if has_alpha else len(records)) + b"".join(
            record[part] for part in (0, 1) for record in records)
        section = (self.sized(b"", True) + self.sized(b"") + self.block(b"Lr%d" % self.depth, info)
                   if self.depth > 8 else self.sized(info, True) + self.sized(b""))
        version = bytes([0, 0, 0, 1, self.compatible]) + bytes(12)
        resources = {1057: version * self.signs, 1039: self.profile, 1060: self.xmp}
        return (struct.pack(">4sH6xHIIHH", b"8BPS", 1 + self.large, len(planes), size[1], size[0],
                            self.depth, {"L": 1, "RGB": 3, "CMYK": 4, "LAB": 9}[self.model]) +
                self.sized(b"") +
                self.sized(b"".join(b"8BIM" + struct.pack(">H2x", number) + self.sized(content) +
                                    bytes(len(content) % 2)
                                    for number, content in resources.items() if content)) +
                self.sized(section if layers else b"", True) +
                self.pack(np.vstack(planes), min(self.compression, 1)))
