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


def render(svg: Path, png: Path, trim: bool) -> None:
    """Palette PNGs have a quarter of the bytes to inflate; dithering hides their banding."""
    data = _run(["rsvg-convert", str(svg)])
    data = _trimmed(data) if trim else data
    png.write_bytes(_run(["pngquant", "--speed=1", "--strip", "-"], data))
    _run(["optipng", "-quiet", "-o1", "-nx", str(png)])
