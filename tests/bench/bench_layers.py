#!/usr/bin/python3
"""What it costs to open large scenes at 1920x1080, from a cold start and with no cache."""

import json
import random
import subprocess
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw, ImageFilter

VITRINE = Path(__file__).resolve().parents[2] / "build/vitrine"
UHD = (3840, 2160)
DICE = random.Random(1)


def colour() -> tuple[int, int, int]:
    return DICE.randrange(256), DICE.randrange(256), DICE.randrange(256)


def blob(size: tuple[int, int], side: int) -> Image.Image:
    layer = Image.new("RGBA", size)
    x, y = DICE.randint(0, size[0] - side), DICE.randint(0, size[1] - side)
    ImageDraw.Draw(layer).ellipse((x, y, x + side, y + side), colour())
    return layer


def layers(folder: Path, count: int, size: tuple[int, int], side: int) -> None:
    Image.new("RGB", size, colour()).save(folder / "0 ground.png")
    for number in range(1, count):
        blob(size, side).save(folder / f"{number} thing{number}.png", compress_level=3)


def colour_map(folder: Path, count: int) -> None:
    picture = Image.new("RGB", (1920, 1080), "white")
    picture.save(folder / "ground.png")
    ini = "[scene]\nmap = _map.jpg\n"
    for i in range(count):
        paint = f"#{i % 4 * 80:02x}{i // 4 % 4 * 80:02x}{i // 16 * 80:02x}"
        x, y = i % 10 * 190, i // 10 * 200
        ImageDraw.Draw(picture).ellipse((x - 30, y - 30, x + 250, y + 250), paint)
        ini += f"[scene/region{i}]\ncolour = {paint}\n"
    picture.filter(ImageFilter.GaussianBlur(1)).save(folder.parent / "_map.jpg")
    (folder.parent / "exhibit.ini").write_text(ini)


def heap(folder: Path, bins: int, items: int) -> None:
    for number in range(items):
        (folder / f"bin{number % bins}").mkdir(exist_ok=True)
        blob((512, 512), 480).save(folder / f"bin{number % bins}/item{number}.png")


def report(title: str, folder: Path) -> None:
    done = subprocess.run(["/usr/bin/time", "-f", "%e %M", VITRINE, "replay", folder.parent,
                           "/dev/stdin"], input="open scene\nwait 100\n", text=True,
                          capture_output=True, check=True)
    seconds, kilobytes = done.stderr.split()[-2:]
    cpu = json.loads(done.stdout.splitlines()[-1])["cpu_ms"]
    print(f"| {title} | {float(seconds) * 1000:.0f} | {cpu:.0f} | {int(kilobytes) / 1024:.0f} |")


def main() -> None:
    print("| Scene | ms | CPU ms | Peak MB |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        names = ["scene", "scene", "scene.find", "scene", "scene.sort"]
        folders = [Path(scratch, str(number), name) for number, name in enumerate(names)]
        for folder in folders:
            folder.mkdir(parents=True)
        layers(folders[0], 1, UHD, 0)
        report("A 4K background alone", folders[0])
        layers(folders[1], 40, UHD, 500)
        report("40 layers at 4K, each a disc of 500 pixels", folders[1])
        layers(folders[2], 200, (1920, 1080), 100)
        report("A find of 200 layers at 1080p", folders[2])
        colour_map(folders[3], 50)
        report("A JPEG colour map of 50 regions", folders[3])
        heap(folders[4], 10, 200)
        report("A sort of 200 items and 10 bins", folders[4])


if __name__ == "__main__":
    main()
