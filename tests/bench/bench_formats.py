"""The rarer picture formats at 1080p, from the program's start to the picture in a gallery.

Each is timed cold and from the cache, on a usual file and on one ten times larger. CPU time counts
the children too, and is the best of three runs. Memory is the peak of the largest process,
and is never less than this script's own, about 36 MB.
"""

import ctypes
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from multiprocessing import Process
from pathlib import Path

import numpy as np
from PIL import Image

from bench import ROOT, print_table
from bench.visitor import BUNDLED, VITRINE

PR_SET_CHILD_SUBREAPER = 36
Maker = Callable[[Path, int], None]


def photograph(megapixels: float) -> Image.Image:
    """With grain, which is what fills a photograph's file."""
    height = round((megapixels * 1e6 / 1.5) ** 0.5) // 2 * 2
    size = height * 3 // 2 // 2 * 2, height
    with Image.open(next(BUNDLED.rglob("* harbour*.png"))) as source:
        pixels = np.array(source.convert("RGB").resize(size))
    pixels = np.minimum(pixels, 248)
    pixels += np.random.default_rng(1).integers(0, 8, (height, size[0], 1), dtype="u1")
    return Image.fromarray(pixels)


def saved(**options: object) -> Maker:
    def make(path: Path, megapixels: int) -> None:
        photograph(megapixels).save(path, **options)
    return make


def converted(*command: str) -> Maker:
    def make(path: Path, megapixels: int) -> None:
        source = path.parent / "source.png"
        photograph(megapixels).save(source, compress_level=0)
        subprocess.run([word.format(source) for word in command] + [path], check=True,
                       capture_output=True)
        source.unlink()
    return make


def gif(path: Path, megapixels: int) -> None:
    photograph(megapixels).quantize(method=Image.Quantize.FASTOCTREE).save(path)


def drawing(path: Path, thousands: int) -> None:
    random = np.random.default_rng(1)
    shapes = "".join(
        f'<path fill="#{random.integers(1 << 24):06x}" stroke="#000" '
        f'd="M{x} {y}q40-30 50 9t-30 28z"/>'
        for x, y in random.integers(0, (1500, 1000), (thousands * 1000, 2)))
    path.write_text(f'<svg xmlns="http://www.w3.org/2000/svg" '
                    f'viewBox="0 0 1500 1000">{shapes}</svg>')


def animation(path: Path, count: int) -> None:
    """A layer of a scene, of the whole canvas."""
    Image.new("RGB", (1920, 1080), "navy").save(path.parent / "1 water.png")
    frames = [Image.new("RGBA", (1920, 1080)) for _ in range(count)]
    for index, frame in enumerate(frames):
        frame.paste("orange", (index * 12, 400, index * 12 + 300, 600))
    source = path.with_suffix(".png")
    frames[0].save(source, save_all=True, append_images=frames[1:], duration=80, disposal=1)
    if source != path:
        subprocess.run(["ffmpeg", "-v", "error", "-i", source, "-vf",
                        "split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1",
                        path], check=True)
        source.unlink()


CASES: list[tuple[str, str, Maker, int, str]] = [
    ("JPEG 2000, lossless", "a.gallery.jp2", saved(), 6, "MP"),
    ("JPEG 2000, 1:20, tiled", "a.gallery.jp2",
     saved(irreversible=True, quality_layers=[20], tile_size=(1024, 1024)), 12, "MP"),
    ("AVIF", "a.gallery.avif",
     converted("ffmpeg", "-i", "{}", "-pix_fmt", "yuv420p", "-usage", "realtime", "-cpu-used", "8"),
     3, "MP"),
    ("HIF", "a.gallery.hif",
     converted("heif-enc", "-p", "preset=ultrafast", "{}", "-o"), 3, "MP"),
    ("GIF", "a.gallery.gif", gif, 2, "MP"),
    ("BMP", "a.gallery.bmp", saved(), 6, "MP"),
    ("Floating-point TIFF", "a.gallery.tif",
     converted("convert", "{}", "-define", "quantum:format=floating-point", "-depth", "32",
               "-compress", "zip", "-quality", "10"), 2, "MP"),
    ("SVG", "a.gallery.svg", drawing, 2, "thousand shapes"),
    ("Animated GIF", "a.explore/2 fish.gif", animation, 12, "frames"),
    ("Animated PNG", "a.explore/2 fish.png", animation, 12, "frames"),
]


def play(exhibit: Path, cache: Path) -> tuple[float, float]:
    """Milliseconds and megabytes. A child that outlives the kiosk is adopted, to be counted."""
    script = exhibit.parent / "script"
    script.write_text("open a\nwait 100\n")
    process = subprocess.Popen([VITRINE, "replay", exhibit, script, "--cache", cache],
                               stdout=subprocess.DEVNULL)
    seconds, kilobytes = 0.0, 0
    try:
        while True:
            ended, status, usage = os.wait4(-1, 0)
            assert ended != process.pid or status == 0
            seconds += usage.ru_utime + usage.ru_stime
            kilobytes = max(kilobytes, usage.ru_maxrss)
    except ChildProcessError:
        process.wait()
    return seconds * 1000, kilobytes / 1024


def measure(exhibit: Path, cache: Path) -> list[str]:
    cold, warm = [], []
    for _ in range(3):
        shutil.rmtree(cache, ignore_errors=True)
        cold.append(play(exhibit, cache))
        warm.append(play(exhibit, cache))
    return [f"{min(runs)[0]:.0f} ms, {min(runs)[1]:.0f} MB" for runs in (cold, warm)]


def prepare(number: int, name: str, make: Maker, amount: int) -> Path:
    """Kept in build/. Made in a process of its own, since Linux starts a child's peak memory from
    its parent's."""
    exhibit = ROOT / f"build/formats/{number}-{amount}/exhibit"
    if not (exhibit / name).exists():
        (exhibit / name).parent.mkdir(parents=True, exist_ok=True)
        maker = Process(target=make, args=(exhibit / name, amount))
        maker.start()
        maker.join()
        assert maker.exitcode == 0
    return exhibit


def main() -> None:
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1)
    with tempfile.TemporaryDirectory() as scratch:
        print_table(["Format", "File", "Cold", "From the cache"], (
            [title, f"{amount} {unit}",
             *measure(prepare(number, name, make, amount), Path(scratch, "cache"))]
            for number, (title, name, make, usual, unit) in enumerate(CASES)
            if title.startswith(tuple(sys.argv[1:]) or "")
            for amount in (usual, 10 * usual)))


if __name__ == "__main__":
    main()
