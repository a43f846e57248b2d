"""Deep zoom at 1080p: arm64 instructions a frame, the wait for a sharp picture, and memory.

Frames are counted as bench_frames.py does. The wait is on this machine's clock, from the lifting
of the last finger, while the fingers are still moving, to the `view` event, and may include
fetching the tiles just beyond the window. Memory is the whole process's peak, with its two screen
buffers, and with the pyramid made beforehand.
"""

import statistics
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import Image

from bench import ROOT, print_table
from bench.bench_frames import Part, print_parts
from bench.visitor import Kiosk, drag, taps

X, Y = 960, 440
HUGE, LARGE = (18_000, 11_112), (6400, 3200)
WAITS = 9


def grainy_picture(size: tuple[int, int], seed: int) -> Image.Image:
    """Has detail at every scale, and takes about as many bytes a pixel as a photograph."""
    random = np.random.default_rng(seed)
    tile = sum(np.array(Image.fromarray(random.integers(0, 256, (side, side, 3), dtype=np.uint8))
                        .resize((2000, 2000), Image.Resampling.BICUBIC), dtype=np.uint16)
               for side in (8, 50, 300, 1500))
    block = Image.fromarray((np.array(tile) // 4).astype(np.uint8))
    picture = Image.new("RGB", size)
    for y in range(0, size[1], block.height):
        for x in range(0, size[0], block.width):
            picture.paste(block, (x, y))
    return picture


def make_exhibits() -> tuple[Path, Path]:
    """They are kept in build/."""
    large, huge = (ROOT / "build/scenes" / name for name in ("zoom-large", "zoom-huge"))
    for path, size, seed in ((large / "map.gallery.jpg", LARGE, 1),
                             (large / "quay.compare/then.jpg", (4800, 2400), 2),
                             (large / "quay.compare/today.jpg", LARGE, 3),
                             (huge / "map.gallery.jpg", HUGE, 4)):
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            grainy_picture(size, seed).save(path, quality=90)
    return large, huge


def pinch(start: int, end: int, frames: int = 24) -> str:
    return drag(((X - start, Y - 80), (X - end, Y - 80)), ((X + start, Y + 80), (X + end, Y + 80)),
                frames=frames)


def flick(across: int, down: int) -> str:
    return drag(((X, Y), (X + across, Y + down)), frames=8) + "wait 700\n"


def playing(script: str) -> Callable[[Kiosk], None]:
    def play(kiosk: Kiosk) -> None:
        before = len(kiosk.named("view"))
        kiosk.play(script)
        assert len(kiosk.named("view")) > before, "the picture did not move"
    return play


def wipe(kiosk: Kiosk) -> None:
    x, y = kiosk.targets()["wipe"]
    kiosk.play(drag(((x, y), (x + 700, y))))
    assert kiosk.targets()["wipe"][0] > x + 600, "the line did not follow"


def frame_parts(exhibit: Path) -> list[Part]:
    pinches = playing(pinch(100, 300) + pinch(200, 500) + pinch(700, 100) + "wait 300")
    zoomed = "wait 600\n" + pinch(100, 420)
    return [Part("Pinching in twice, and out", pinches, exhibit, "open map\nwait 600"),
            Part("Dragging and flicking", playing(flick(-500, -200) + flick(700, 300)), exhibit,
                 "open map\n" + zoomed),
            Part("Double taps", playing((taps((X, Y), (X, Y), pause=80) + "wait 500\n") * 2),
                 exhibit, "open map\nwait 600"),
            Part("Pinching then and now", pinches, exhibit, "open quay\nwait 600"),
            Part("Its wipe", wipe, exhibit, "open quay\n" + zoomed)]


def wait_after_pinch(kiosk: Kiosk, start: int, end: int) -> float:
    moving, lifting = pinch(start, end).split("up 0\n")
    kiosk.play(moving)
    before = len(kiosk.named("view"))
    wait = kiosk.play("up 0\n" + lifting.replace("wait 250", "wait 50")).wall
    assert len(kiosk.named("view")) > before, "it is not yet sharp"
    return wait


def roam(exhibit: Path, cache: str) -> list[str]:
    with Kiosk(exhibit, "--cache", cache) as kiosk:
        kiosk.play("open map\nwait 600\n" + pinch(100, 400))
    with Kiosk(exhibit, "--cache", cache) as kiosk:
        kiosk.play("open map\nwait 600\n" + pinch(100, 150))
        waits = []
        for step in range(WAITS):
            waits.append(wait_after_pinch(kiosk, 300, 375))
            kiosk.play(flick(500 if step % 2 else -500, 200 if step % 3 else -300))
        for step in range(40):
            kiosk.play(flick(800 if step // 10 % 2 else -800, 300 if step // 5 % 2 else -300))
            kiosk.play(pinch(*((500, 120) if step % 2 else (120, 500))))
        return [f"{statistics.median(waits):.0f}", f"{max(waits):.0f}",
                f"{kiosk.peak_megabytes():.0f}"]


def main() -> None:
    large, huge = make_exhibits()
    parts = frame_parts(large)
    with tempfile.TemporaryDirectory() as cache:
        print_table(["Roaming", "Median ms until sharp", "Worst", "Peak MB"],
                    [["200 megapixels", *roam(huge, cache)]])
        print_parts(parts, "--cache", cache)


if __name__ == "__main__":
    main()
