"""Exhibits of art that the program was not tuned to. Each is made once, and kept in build/."""

import random
import shutil
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from bench import ROOT

STAMPS = Path("/usr/share/tuxpaint/stamps/animals")
FULL_HD, UHD, CAMERA = (1920, 1080), (3840, 2160), (6000, 4000)
PHOTOGRAPHS = 12
FORMATS: dict[str, tuple[str, dict[str, Any]]] = {
    "JPEG": (".jpg", {"quality": 90}),
    "progressive JPEG": (".jpg", {"quality": 90, "progressive": True}),
    "PNG": (".png", {"compress_level": 1}),
    "TIFF": (".tif", {"compression": "tiff_lzw"}),
}


def kept(make: Callable[..., None]) -> Callable[..., Path]:
    """`make` is given an empty folder, and then the caller's arguments."""
    @wraps(make)
    def find(*arguments: Any) -> Path:
        folder = ROOT / "build/exhibits" / " ".join([make.__name__, *map(str, arguments)])
        draft = folder.with_name("draft")
        if not folder.exists():
            shutil.rmtree(draft, ignore_errors=True)
            draft.mkdir(parents=True)
            make(draft, *arguments)
            draft.rename(folder)
        return folder
    return find


def photograph(size: tuple[int, int]) -> Image.Image:
    """With enough grain to weigh what a camera's files do."""
    dice = np.random.default_rng(1)
    coarse = Image.fromarray(dice.integers(30, 220, (20, 30, 3), dtype=np.uint8))
    grain = dice.integers(0, 16, (size[1], size[0], 1), dtype=np.uint8)
    return Image.fromarray(np.asarray(coarse.resize(size, Image.BILINEAR)) + grain)


def stamps(count: int) -> list[Path]:
    paths = [path for path in sorted(STAMPS.rglob("*.png")) if path.with_suffix(".txt").exists()]
    random.Random(1).shuffle(paths)
    return [paths[i % len(paths)] for i in range(count)]


def cut_out(stamp: Path, side: int) -> Image.Image:
    with Image.open(stamp) as picture:
        scale = side / max(picture.size)
        return picture.convert("RGBA").resize([round(scale * length) for length in picture.size])


def caption(section: str, stamp: Path) -> str:
    """The stamp's own description, in three languages."""
    english, *others = stamp.with_suffix(".txt").read_text(errors="replace").splitlines()
    words = dict(line.split(".utf8=", 1) for line in others if ".utf8=" in line)
    return f"[{section}]\ntext = {english}\n" + "".join(
        f"text[{code}] = {words[code]}\n" for code in ("fr", "ar") if code in words)


def add_scene(folder: Path, count: int, size: tuple[int, int], side: int) -> str:
    """Stamps on RGBA canvases, as a paint program exports layers. Returns their captions."""
    dice = random.Random(count)
    folder.mkdir()
    photograph(size).save(folder / "0 ground.jpg", quality=90)
    ini = ""
    for number, stamp in enumerate(stamps(count - 1), 1):
        layer = Image.new("RGBA", size)
        layer.paste(cut_out(stamp, side), [dice.randint(0, length - side) for length in size])
        layer.save(folder / f"{number} animal{number}.png")
        ini += caption(f"{folder.stem}/animal{number}", stamp)
    return ini


def add_heap(folder: Path, bins: int, items: int) -> None:
    for number, stamp in enumerate(stamps(items)):
        (folder / f"bin{number % bins}").mkdir(parents=True, exist_ok=True)
        cut_out(stamp, 512).save(folder / f"bin{number % bins}/item{number}.png")


def add_runner(folder: Path) -> None:
    folder.mkdir()
    photograph(FULL_HD).save(folder / "1 sky.jpg", quality=90)
    ground = Image.new("RGBA", FULL_HD)
    ground.paste(photograph((1920, 240)), (0, 840))
    ground.save(folder / "2 ground.png")
    for number, stamp in enumerate(stamps(9)):
        part = folder / ("player", "obstacles", "prizes")[number % 3]
        part.mkdir(exist_ok=True)
        cut_out(stamp, 160).save(part / f"animal{number}.png")


@kept
def tiny(folder: Path) -> None:
    photograph((640, 480)).save(folder / "picture.jpg")


@kept
def photographs(folder: Path, kind: str) -> None:
    suffix, options = FORMATS[kind]
    photograph(CAMERA).save(folder / f"photograph0{suffix}", **options)
    for number in range(1, PHOTOGRAPHS):
        # The cache takes links to one file for one picture, so JPEGs, which it is timed on, are
        # copied.
        copy = folder / f"photograph{number}{suffix}"
        if suffix == ".jpg":
            shutil.copy(folder / f"photograph0{suffix}", copy)
        else:
            copy.hardlink_to(folder / f"photograph0{suffix}")


@kept
def scene(folder: Path, count: int, size: tuple[int, int], side: int) -> None:
    (folder / "exhibit.ini").write_text(add_scene(folder / "scene", count, size, side))


@kept
def colour_map(folder: Path, count: int) -> None:
    picture = Image.new("RGB", FULL_HD, "white")
    (folder / "scene").mkdir()
    picture.save(folder / "scene/ground.png")
    ini = "[scene]\nmap = _map.jpg\n"
    for i in range(count):
        paint = f"#{i % 4 * 80:02x}{i // 4 % 4 * 80:02x}{i // 16 * 80:02x}"
        x, y = i % 10 * 190, i // 10 * 200
        ImageDraw.Draw(picture).ellipse((x - 30, y - 30, x + 250, y + 250), paint)
        ini += f"[scene/region{i}]\ncolour = {paint}\n"
    picture.filter(ImageFilter.GaussianBlur(1)).save(folder / "_map.jpg")
    (folder / "exhibit.ini").write_text(ini)


@kept
def heap(folder: Path, bins: int, items: int) -> None:
    add_heap(folder / "scene.sort", bins, items)


@kept
def tenfold(folder: Path) -> None:
    """Ten times the bundled exhibit: 10 of each kind of scene, and 30 24-megapixel JPEGs."""
    ini = (add_scene(folder / "explore0", 22, FULL_HD, 260)
           + add_scene(folder / "find0.find", 17, FULL_HD, 200))
    add_heap(folder / "sort0.sort", 3, 12)
    add_runner(folder / "runner0.runner")
    for first in list(folder.iterdir()):
        for number in range(1, 10):
            shutil.copytree(first, folder / first.name.replace("0", str(number)))
    photograph(CAMERA).save(folder / "puzzle0.jpg", quality=90)
    for number in range(1, 30):
        shutil.copy(folder / "puzzle0.jpg", folder / f"puzzle{number}.jpg")
    (folder / "exhibit.ini").write_text("[exhibit]\nlanguages = en, fr, ar\n" + "".join(
        ini.replace("0/animal", f"{number}/animal") for number in range(10)))
