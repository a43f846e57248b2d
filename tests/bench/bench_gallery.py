"""A gallery of 2,000 pictures beside one of 50, at 1080p: time, memory and arm64 instructions.

The pictures are 2-megapixel JPEGs of four shapes, each with a title and a story. Memory is the
peak of the whole process, after a visit that scrolls through 30 screens and opens 6 pictures.
"""

import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from PIL import Image

from bench import print_table
from bench.bench_frames import Part, print_parts
from bench.visitor import BUNDLED, VITRINE, WAKE, Kiosk, drag, taps

SHAPES = (1728, 1152), (1152, 1728), (1632, 1224), (2400, 830)
STORY = "The first stone quay was built by public subscription, after the great storm. " * 12
FLICK_UP = drag(((900, 900), (900, 200)), frames=6)
FLICK_LEFT = drag(((1200, 500), (300, 500)), frames=6)


def make_exhibit(folder: Path, count: int, is_dated: bool = False) -> Path:
    """Copies, since the cache would take links for one picture."""
    (folder / "album.gallery").mkdir(parents=True)
    ini = "[about]\ntype = page\ntext = " + STORY * 8 + "\n"
    with Image.open(next(BUNDLED.rglob("* harbour*.png"))) as source:
        for index, shape in enumerate(SHAPES):
            source.convert("RGB").resize(shape).save(folder.parent / f"{index}.jpg")
    for index in range(count):
        shutil.copy(folder.parent / f"{index * index // 3 % len(SHAPES)}.jpg",
                    folder / f"album.gallery/p{index}.jpg")
        ini += f"[album/p{index}]\ntitle = The quay, plate {index}\ntext = {STORY}\n"
        ini += f"date = c. {1700 + index * 7 % 300}\n" if is_dated else ""
    (folder / "exhibit.ini").write_text(ini)
    return folder


def open_and_step(kiosk: Kiosk) -> None:
    kiosk.play(taps(next(iter(kiosk.targets().values()))))
    kiosk.play(taps(*[kiosk.targets()["next"]] * 3) + FLICK_LEFT * 2 + "wait 300")
    assert len({view["name"] for view in kiosk.named("view")}) >= 5
    kiosk.play(taps(kiosk.targets()["all-pictures"]))


def visit(exhibit: Path, cache: Path) -> list[str]:
    with Kiosk(exhibit, "--cache", str(cache)) as kiosk:
        kiosk.play(WAKE + "\nwait 1000")
        usable = kiosk.play("open album\nwait 1")
        assert "p0" in kiosk.targets()
        filled = kiosk.play("wait 17")
        for _ in range(30):
            controls = kiosk.targets()
            kiosk.play(taps(controls.get("next") or controls["previous"], pause=300))
        open_and_step(kiosk)
        return [str(usable), str(filled), f"{kiosk.peak_megabytes():.1f}"]


def check_seconds(exhibit: Path, cache: Path) -> str:
    start = time.perf_counter()
    subprocess.run([VITRINE, "check", exhibit], check=True, capture_output=True,
                   env={**os.environ, "CACHE_DIRECTORY": str(cache)})
    return f"{time.perf_counter() - start:.1f}"


def playing(steps: str) -> Callable[[Kiosk], None]:
    def play(kiosk: Kiosk) -> None:
        kiosk.play(steps)
    return play


def open_from_menu(kiosk: Kiosk) -> None:
    kiosk.play(taps(kiosk.targets()["album"], pause=600))


def all_parts(wall: Path, timeline: Path) -> list[Part]:
    opened = "open album\nwait 300"
    return [Part("Opened from the menu", open_from_menu, wall, WAKE + "\nwait 600"),
            Part("Flicking the wall", playing(FLICK_UP * 3), wall, opened),
            Part("Flicking a timeline", playing(FLICK_LEFT * 3), timeline, opened),
            Part("Dragging along its axis", playing(drag(((100, 935), (1800, 935)), frames=12)),
                 timeline, opened),
            Part("Opening, stepping and swiping", open_and_step, wall, opened),
            Part("Flicking a page", playing(FLICK_UP * 2), wall, "open about\nwait 300"),
            Part("The slide show", playing("wait 7500"), wall, "wait 1")]


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        exhibits = {count: make_exhibit(folder / str(count), count) for count in (50, 2000)}
        timeline = make_exhibit(folder / "timeline", 2000, is_dated=True)
        rows = []
        for count, exhibit in exhibits.items():
            cache = folder / f"cache-{count}"
            rows.append([f"{count:,}, empty cache", *visit(exhibit, cache),
                         check_seconds(exhibit, cache)])
            rows.append([f"{count:,}, after check", *visit(exhibit, cache),
                         check_seconds(exhibit, cache)])
        print_table(["Pictures", "Usable, ms (CPU)", "Then every thumbnail, ms (CPU)", "Peak MB",
                     "check, s"], rows)
        print_parts(all_parts(exhibits[2000], timeline), "--cache", str(cache))


if __name__ == "__main__":
    main()
