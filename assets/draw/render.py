"""From an SVG file to a small PNG that decodes quickly."""

import io
import subprocess
from pathlib import Path

from PIL import Image


def _run(command: list[str], data: bytes = b"") -> bytes:
    return subprocess.run(command, input=data, stdout=subprocess.PIPE, check=True).stdout


def _trimmed(png: bytes) -> bytes:
    picture, result = Image.open(io.BytesIO(png)), io.BytesIO()
    picture.crop(picture.getchannel("A").getbbox()).save(result, "PNG")
    return result.getvalue()


def pack(data: bytes, png: Path) -> None:
    """Palette PNGs have a quarter of the bytes to inflate; dithering hides their banding."""
    png.write_bytes(_run(["pngquant", "--speed=1", "--strip", "-"], data))
    _run(["optipng", "-quiet", "-o1", "-nx", str(png)])


def render(svg: Path, png: Path, trim: bool) -> None:
    data = _run(["rsvg-convert", str(svg)])
    pack(_trimmed(data) if trim else data, png)
