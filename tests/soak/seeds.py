"""First inputs for each parser in parsers.c, and the folder that those parsers work in."""

import io
import shutil
import struct
import subprocess
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from pathlib import Path
from typing import Any

import numpy as np
import openpyxl
from PIL import Image, ImageCms

from paint_program import Layer, Photoshop
from tiffs import RATIONAL, SHORT, SIGNED_RATIONAL, SIGNED_SHORT, Tags, in_every_layout

ROOT = Path(__file__).resolve().parents[2]
BUNDLED = ROOT / "assets/exhibit"

RARER_KEYS = """\
[exhibit]
timeout = 30
logo = harbour.png
background = #10242e
ink = white
font = _none.ttf
[exhibit/labels]
home[fr] = Accueil
[harbour]
size = 4
moves = 9
mode = swap
crop = yes
sound = "_none.wav"
text = One line
  and another
[kelp-forest]
type = find
reach = 2.5
count = 2
map = kelp-forest/22 fronds.png
[kelp-forest/seal]
role = scenery
colour = #ff0000
motion = sway
threshold = 9
decoy = no
photo = ..\\harbour.png
[who-is-who/crab]
bins = fish, molluscs
[otter-run/sky]
part = strip
speed = 0.5
"""

SCRIPT = """\
open oak wood # a comment
tap 640 400
down 1 200 300
move 1 260 300
wait 500
up 1
key next
display 1280x720 90
display off
screenshot wood.png
"""

SUBTITLES = """\
WEBVTT

NOTE checked

1
00:00:01,000 --> 00:00:04,500 line:0
{\\an8}<v Ann><i>Tide</i> &amp; caf&#233;<br><ruby>海<rt>うみ</rt></ruby>

end
00:02.000 –> 00:03.000
<00:02.500>1914
"""

STACK = """\
<?xml version="1.0" encoding="UTF-8"?>
<image w="12" h="8" version="0.0.5"><stack>
<stack name="Shoal" opacity="0.5" x="1" y="1" composite-op="svg:src-over">
<layer name="02 fish" src="data/a.png" x="-3" y="2" opacity="0.8"/>
<layer name="fish &amp; eel" src="data/b.png" composite-op="svg:multiply"/>
<stack visibility="hidden"><layer name="sketch" src="data/a.png"/></stack></stack>
<layer name="water" src="data/b.png" visibility="visible"/>
</stack></image>
"""


def small(mode: str = "RGBA") -> Image.Image:
    with Image.open(BUNDLED / "05 harbour.png") as picture:
        return picture.convert("RGB").resize((24, 16)).convert(mode)


def encoded(picture: Image.Image, kind: str = "PNG", **options: Any) -> bytes:
    picture.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def furnish(folder: Path) -> None:
    """The bundled exhibit's first few files in each folder, as tiny pictures."""
    tiny = encoded(small())
    for path in BUNDLED.rglob("*.png"):
        if path.parent == BUNDLED or sorted(path.parent.iterdir()).index(path) in (0, 1, 7, 21):
            (copy := folder / "exhibit" / path.relative_to(BUNDLED)).parent.mkdir(
                parents=True, exist_ok=True)
            copy.write_bytes(tiny)
    shutil.move(folder / "exhibit/05 harbour.png", folder / "exhibit/harbour.png")
    (folder / "photoshop").mkdir()
    (folder / "sheets").mkdir()
    (folder / "sheets/harbour.png").write_bytes(tiny)
    (folder / "book.xlsx").write_bytes(workbook())
    (folder / "openraster").mkdir()
    with zipfile.ZipFile(folder / "openraster/reef.ora", "w") as archive:
        for name in "stack.xml", "data/a.png", "data/b.png":
            archive.writestr(name, tiny)


def as_saved(text: str) -> Iterator[bytes]:
    yield text.encode()
    yield text.replace("\n", "\r\n").encode("utf-8-sig")
    yield text[:200].encode("utf-16")


def exhibits() -> Iterator[bytes]:
    yield from as_saved(RARER_KEYS)
    head, *sections = (BUNDLED / "exhibit.ini").read_text().split("\n[")[1:]
    for section in sections[::4]:
        yield f"[{head}\n[{section}".encode()


def machines() -> Iterator[bytes]:
    yield from as_saved((ROOT / "board/settings/kiosk.ini").read_text().replace("\n; ", "\n"))
    yield b"size = 800x480\nrgb565 = yes\nvolume = 50\ncalibration = 0 -1 1 1.5e0 0 0\n"
    yield (f"studio_password = $y$j9T$salt${'h' * 43}\nstudio_token = sha256:{'0f' * 32}\n"
           "studio_host = https://hall.museum.example/\n").encode()


def recording(axes: list[int], keys: list[int], events: str) -> bytes:
    """`events` has a report a line, each of TYPE:CODE=VALUE."""
    lines = ["# EVEMU 1.3", "N: Panel", "I: 0003 0001 0001 0001", "P: 02 00 00 00 00 00 00 00"]
    for kind, codes, length in (0, [0, 1, 3], 8), (1, keys, 48), (3, axes, 8):
        mask = sum(1 << code for code in codes).to_bytes(length, "little")
        lines += [f"B: {kind:02x} {mask[i:i + 8].hex(' ')}" for i in range(0, length, 8)]
    lines += [f"A: {code:02x} 0 {9 if code == 0x2f else 999} 0 0 0" for code in axes]
    for time, report in enumerate(events.splitlines()):
        for event in [*report.split(), "0:0=0"]:
            lines.append(f"E: {time}.000100 " + event.replace(":", " ").replace("=", " "))
    return "\n".join([*lines, ""]).encode()


def recordings() -> Iterator[bytes]:
    yield recording([0x2f, 0x35, 0x36, 0x37, 0x39], [28],
                    "3:39=1 3:35=5 3:36=7\n3:2f=1 3:39=2\n0:3=0\n3:37=2 1:1c=1\n3:39=-1")
    yield recording([0x35, 0x36], [], "3:35=5 3:36=7 0:2=0 3:35=90 3:36=9 0:2=0\n0:2=0")
    yield recording([0, 1, 0x18], [0x14a], "1:14a=1 3:0=5 3:1=7 3:18=9\n3:0=50\n1:14a=0")
    yield recording([0, 1], [0x110, 0x140], "1:140=1 3:0=5\n1:110=1\n1:110=0")


def cache_entries() -> Iterator[bytes]:
    for width, height in (3, 2), (0, 0):
        body = struct.pack("4i", 0, 0, width, height) + bytes(4 * width * height)
        yield struct.pack("I", zlib.crc32(b"entry".ljust(65, b"\0") + body)) + body


def texts() -> Iterator[bytes]:
    yield "5 * 3, *free*, ***\n<b>&amp;\tשלום *日本語* ไทย e\u0301 \u202eab".encode()
    for line in (BUNDLED / "exhibit.ini").read_text().splitlines()[::7]:
        if "*" in line:
            yield line.partition(" = ")[2].encode()


def labelled_pngs() -> Iterator[bytes]:
    corners = struct.pack(">8I", 31270, 32900, 64000, 33000, 21000, 71000, 15000, 6000)
    labels = [(b"gAMA", struct.pack(">I", 100000)), (b"cHRM", corners), (b"sRGB", b"\0"),
              (b"cICP", bytes([9, 16, 0, 1])), (b"cICP", bytes([12, 18, 0, 0]))]
    for plain in encoded(small("RGB")), encoded(small("I")):
        for name, body in labels:
            chunk = len(body).to_bytes(4) + name + body + zlib.crc32(name + body).to_bytes(4)
            yield plain[:33] + chunk + plain[33:]


def rare_tiffs() -> Iterator[bytes]:
    alpha: Tags = {338: (SHORT, [2])}
    signed: Tags = {339: (SHORT, [2]), 340: (SIGNED_SHORT, [-9]), 341: (SIGNED_SHORT, [99])}
    white: Tags = {318: (RATIONAL, [0.3127, 0.329])}
    numbers: Tags = white | {319: (RATIONAL, [0.64, 0.33, 0.21, 0.71, 0.15, 0.06]),
                             301: (SHORT, list(range(0, 65536, 256)))}
    kinds: list[tuple[int, int, int, Tags]] = [
        (3, 8, 8, white), (4, 16, 9, alpha), (1, 8, 8, {}), (1, 16, 1, signed),
        (3, 12, 10, {433: (SIGNED_RATIONAL, [0, 100, -85, 85, -75, 125])}),
        (4, 10, 2, alpha), (2, 1, 0, alpha), (4, 4, 5, {}), (3, 8, 2, numbers),
        (2, 3, 3, alpha | {320: (SHORT, list(range(24)))})]
    for channels, depth, photometric, tags in kinds:
        samples = np.arange(3 * 18 * channels).reshape(3, 18, channels)
        yield from in_every_layout(samples, depth, photometric, tags)
    for packing in "tiff_lzw", "tiff_adobe_deflate", "packbits", "jpeg":
        yield encoded(small("RGB"), "TIFF", compression=packing)


def heics() -> Iterator[bytes]:
    with tempfile.TemporaryDirectory() as folder:
        small().resize((64, 64)).save(f"{folder}/a.png")
        subprocess.run(["heif-enc", "-q", "10", "a.png", "-o", "a.heic"], cwd=folder, check=True,
                       capture_output=True)
        yield Path(folder, "a.heic").read_bytes()


def pictures() -> Iterator[bytes]:
    turned = Image.Exif()
    turned[0x112] = 6
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    for mode in "1", "LA", "P", "RGBA":
        yield encoded(small(mode))
    for mode in "L", "RGB", "CMYK":
        yield encoded(small(mode), "JPEG", progressive=mode == "L")
    for mode in "1", "P", "I", "RGBA", "CMYK", "YCbCr":
        yield encoded(small(mode), "TIFF")
    for kind in "PNG", "JPEG", "TIFF", "WEBP":
        yield encoded(small("RGB"), kind, exif=turned.tobytes(), icc_profile=profile)
    yield from labelled_pngs()
    yield from rare_tiffs()
    yield from heics()
    for kind in "GIF", "BMP", "JPEG2000":
        yield encoded(small("RGB"), kind)
    yield encoded(small("F"), "TIFF")
    yield (b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 7"><!-- a -->'
           b'<path id="a" d="M1 1h5v4z"/><use href="#a"/></svg>')
    # A chunk that claims to be 2 GB long.
    yield encoded(small())[:33] + b"\x7f\0\0\0eXIfMM"


def photoshop_files() -> Iterator[bytes]:
    picture, mask = small("RGBA"), small("L")
    fill = {b"SoCo": b"".join(key + b"doub" + bytes(8) for key in (b"Rd  ", b"Grn ", b"Bl  ")),
            b"lfx2": b"masterFXSwitchbool\1", b"vmsk": bytes(8)}
    layers = [Layer("sea", small("RGB")), Layer("fill", mask=mask, blocks=fill),
              Layer("group", mode="pass", opacity=0.5, mask=mask, layers=[
                  Layer("eel", picture, (-1, 1), mask=mask, feather=2),
                  Layer("a", picture, clipped=True),
                  Layer("b", picture, mode="hue")])]
    for way in (Photoshop(), Photoshop(large=True, compression=0, model="CMYK"),
                Photoshop(depth=16, compression=3, model="L"), Photoshop(model="LAB"),
                Photoshop(depth=32, compression=3)):
        yield way.save(layers, picture.size)
        yield way.save([], picture.size, picture)
    shaded = [Layer("paper", small("RGB")), Layer("sky", small("RGB").convert("RGBA")),
              Layer("mist", picture, opacity=0.5),
              Layer("faded", opacity=0.5, layers=[Layer("a", picture), Layer("b", picture),
                                                  Layer("c", picture, (1, 0), mode="multiply")]),
              Layer("light", picture, mode="overlay")]
    for signs in True, False:
        yield Photoshop(signs=signs).save(shaded, picture.size)


def iptcs() -> Iterator[bytes]:
    block = b"\x1c\2\5\0\1A\x1c\2\x78\0\5Caf\xe9s"
    yield b"\xff\xd8\xff\xed\0\x2cPhotoshop 3.0\x008BIM\4\4\0\0\0\0\0\x10" + block
    yield encoded(small("L"), "TIFF", tiffinfo={33723: block})


def previews() -> Iterator[bytes]:
    for mark, order in (b"II", "<"), (b"MM", ">"):
        index = mark + struct.pack(order + "HIH HHII I 3I4x 3I4x", 42, 8, 1, 0xb002, 7, 32, 26, 0,
                                   0x20030000, 0, 0, 0x010002, 7, 58 + len("photograph"))
        yield bytes([len(index)]) + index + b"photograph" + b"preview"


def sheets() -> Iterator[bytes]:
    texts = 'sep=;\nOurs\nsection;key;en;Welsh (cy)\nharbour;title;\'=A;"B\n\n; ""C"""\n'
    table = "name,Question,answer 1,answer2,right,why[cy]\na,Q?,Yes,No,no,Pam\n,R?,1,2,B,\n"
    for kind, text in (b"0", texts), (b"1", table), (b"1", table.replace(",", "\t")):
        yield from (kind + saved for saved in as_saved(text))


def workbook() -> bytes:
    book = openpyxl.Workbook()
    book.worksheets[0].append(["fox_x000D_", 1987.13, date(1987, 3, 14), True, "=A1"])
    book.save(file := io.BytesIO())
    return file.getvalue()


def workbook_parts() -> Iterator[bytes]:
    parts = "worksheets/sheet1.xml", "styles.xml", "workbook.xml", "_rels/workbook.xml.rels"
    with zipfile.ZipFile(io.BytesIO(workbook())) as archive:
        for index, part in enumerate(parts):
            yield bytes([index]) + archive.read(f"xl/{part}")


def number_formats() -> Iterator[bytes]:
    for code in ('#,##0.0#_);[Red]\\(0%\\);"nil"', "[$€-40C]dddd d mmm yy h:mm:ss AM/PM", "[h]:mm",
                 "General* ", "0.0E+0;# ?/?"):
        yield code.encode()


def zips() -> Iterator[bytes]:
    for method in zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED:
        with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive:
            for name in "coast/", "coast/exhibit.ini", "coast\\côte/./a.png", "__MACOSX/._a":
                with archive.open(name, "w", force_zip64=bool(method)) as member:
                    member.write(b"" if name.endswith("/") else b"[exhibit]\n")
        yield file.getvalue()


def requests() -> Iterator[bytes]:
    yield b"/api/file/caf%C3%A9?a=b+c&d&e=%2F\nHall.local.:443\nhttps://hall.local\nbytes=2-40"
    yield b"/?secret=0a\n[fe80::1]:8443\nhttps://[fe80::1]:8443\nbytes=-5"
    yield b"/\n127.0.0.1:80\nnull\nbytes=9223372036854775807-"


SEEDS: dict[str, Callable[[], Iterable[bytes]]] = {
    "exhibit": exhibits,
    "machine": machines,
    "script": lambda: as_saved(SCRIPT),
    "evemu": recordings,
    "stack": lambda: as_saved(STACK),
    "photoshop": photoshop_files,
    "usage": lambda: as_saved("1 2031-05-17 visits=1 seconds=83 plays:oak%20wood=1\n"
                              "1 - languages:fr=1 touches:reef/eel=2 wins:reef=1\n2 later"),
    "subtitles": lambda: as_saved(SUBTITLES),
    "cache": cache_entries,
    "markup": texts,
    "picture": pictures,
    "preview": previews,
    "iptc": iptcs,
    "sheet": sheets,
    "workbook": workbook_parts,
    "zip": zips,
    "request": requests,
    "json": lambda: as_saved('{"password": "caf\\u00e9 é", "x": -1.5e3, "a": [{"b": null}, true]}'),
    "number": number_formats,
    "order": lambda: iter([b"screen 800x480 7 wall", b"touch down 0 10 20 3", b"wheel 5 5 -0.5",
                           b"show caf%C3%A9%2Ffox why", b"press next", b"draft ini W2FdCg=="]),
    "key": lambda: as_saved(f"vitrine1-{'0a' * 16} hall\nVITRINE1-{'F1' * 16}\n"),
}
