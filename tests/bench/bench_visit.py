"""What a visitor waits for, and the memory that it takes, at 1080p.

The real program is fed a script through a pipe, and timed by the wall clock between two of its
events. The simulated clock waits for every decode, so nothing slow is hidden.
"""

import json
import os
import re
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any, Callable

import numpy as np
from PIL import Image

from bench import ROOT

VITRINE = Path(os.environ.get("VITRINE", ROOT / "build/vitrine"))
BUNDLED = ROOT / "assets/exhibit"
RUNS = 5
PHOTOGRAPHS = 12
# A zero-length tap does nothing, but its events show that every step before it is done.
MARK_ID = 63
MARK = f"down {MARK_ID} 0 0\nup {MARK_ID}\n"


class Kiosk:
    """A running `vitrine replay`."""

    def __init__(self, exhibit: Path, *options: str) -> None:
        self.events: list[dict[str, Any]] = []
        self.began = time.perf_counter()
        self.process = subprocess.Popen([str(VITRINE), "replay", str(exhibit), "-", *options],
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def __enter__(self) -> "Kiosk":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.communicate()
        assert self.process.returncode == 0

    def play(self, steps: str) -> float:
        """Returns the milliseconds that the steps took."""
        assert self.process.stdin and self.process.stdout
        start = time.perf_counter()
        self.process.stdin.write(f"{steps}\n{MARK}")
        self.process.stdin.flush()
        for line in self.process.stdout:
            self.events.append(json.loads(line))
            if (self.events[-1]["event"], self.events[-1].get("id")) == ("up", MARK_ID):
                return (time.perf_counter() - start) * 1000
        raise RuntimeError("vitrine stopped")

    def age(self) -> float:
        return (time.perf_counter() - self.began) * 1000

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6


def row(what: str, figure: str, goal: str) -> None:
    print(f"| {what} | {figure} | {goal} |", flush=True)


def median(measure: Callable[[], float]) -> float:
    return statistics.median(measure() for _ in range(RUNS))


def time_from_start(exhibit: Path, steps: str, *options: str) -> float:
    def measure() -> float:
        with Kiosk(exhibit, *options) as kiosk:
            kiosk.play(steps)
            return kiosk.age()
    return median(measure)


def activities(exhibit: Path) -> list[str]:
    return [re.sub(r"^\d+ ", "", path.stem) for path in sorted(exhibit.iterdir())
            if path.suffix != ".ini" and not path.name.startswith("_")]


def opening_times(exhibit: Path, *options: str) -> dict[str, float]:
    """From `open` to the first frame of the game, with another activity's art to let go."""
    times: dict[str, list[float]] = {name: [] for name in activities(exhibit)}
    with Kiosk(exhibit, *options) as kiosk:
        kiosk.play("wait 17")
        for _ in range(3):
            for name, taken in times.items():
                taken.append(kiosk.play(f"open {name}\nwait 17"))
    return {name: statistics.median(taken) for name, taken in times.items()}


def peak_memory(exhibit: Path) -> float:
    """Over the attract loop, the menu, and every activity with a card and a sheet over it."""
    with Kiosk(exhibit) as kiosk:
        kiosk.play("wait 1000\ntap 9 9\nwait 500")
        for name in activities(exhibit):
            kiosk.play(f"open {name}\nwait 100\nkey next\nkey select\nwait 400\n"
                       "tap 1860 1020\nwait 100\nkey back\nkey back\nwait 400")
        return kiosk.peak_megabytes()


def dragged_frames(name: str) -> list[float]:
    """Each is one move of a finger that slides a tile to and fro, and the frame that shows it."""
    with Kiosk(BUNDLED) as kiosk:
        kiosk.play(f"open {name}\nwait 2000")
        board = next(event for event in kiosk.events if event["event"] == "board")
        left, top, width, _ = board["rect"]
        side = width // board["columns"]
        gap_row, gap_column = divmod(board["tiles"].index(0), board["columns"])
        way = 1 if gap_column else -1
        x = left + (gap_column - way) * side + side // 2
        y = top + gap_row * side + side // 2
        kiosk.play(f"down 1 {x} {y}\nwait 500")
        return [kiosk.play(f"move 1 {x + way * side * (5 + abs(i % 40 - 20)) // 30} {y}\nwait 17")
                for i in range(600)]


def make_photographs(folder: Path) -> None:
    """24 megapixels each, with enough grain to weigh what a camera's files do."""
    random = np.random.default_rng(1)
    coarse = Image.fromarray(random.integers(30, 220, (20, 30, 3), dtype=np.uint8))
    grain = np.tile(random.integers(0, 16, (500, 500, 1), dtype=np.uint8), (8, 12, 1))
    picture = Image.fromarray(np.asarray(coarse.resize((6000, 4000), Image.BILINEAR)) + grain)
    folder.mkdir()
    picture.save(folder / "photograph-a.jpg", quality=90)
    for index in range(1, PHOTOGRAPHS):
        # The ending keeps the files distinct, and decoders pass over it.
        (folder / f"photograph-{chr(ord('a') + index)}.jpg").write_bytes(
            (folder / "photograph-a.jpg").read_bytes() + bytes(index))


def report_bundled(cache: tuple[str, str]) -> None:
    row("Start to first frame", f"{time_from_start(BUNDLED, 'wait 1'):.0f} ms", "100 ms")
    row("Peak memory, with three display buffers", f"{peak_memory(BUNDLED):.1f} MB", "64 MB")
    cold = opening_times(BUNDLED)
    warm = opening_times(BUNDLED, *cache)
    for name in cold:
        row(f"Opening {name}", f"{cold[name]:.0f} ms; {warm[name]:.0f} ms from the cache", "100 ms")
    frames = dragged_frames("harbour")
    row("A dragged frame", f"{statistics.median(frames):.2f} ms; "
        f"{np.percentile(frames, 99):.2f} ms at the 99th percentile", "1 ms")


def report_photographs(folder: Path, cache: tuple[str, str]) -> None:
    """The menu is asked for at once, so start-up counts and nothing has been made ahead."""
    size = (folder / "photograph-a.jpg").stat().st_size / 1e6
    usable, filled = "key select\nwait 1", "key select\nwait 34"
    row(f"Start to a usable menu of {PHOTOGRAPHS} 24-megapixel JPEGs ({size:.1f} MB each)",
        f"{time_from_start(folder, usable):.0f} ms", "100 ms")
    row("...and to every thumbnail", f"{time_from_start(folder, filled):.0f} ms", "600 ms")
    row("...from the cache", f"{time_from_start(folder, filled, *cache):.0f} ms", "100 ms")
    row("Peak memory, playing them all", f"{peak_memory(folder):.1f} MB", "80 MB")


def main() -> None:
    print("| The visit, at 1080p | Measured | Goal |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        cache = ("--cache", f"{scratch}/cache")
        report_bundled(cache)
        make_photographs(Path(scratch, "photographs"))
        report_photographs(Path(scratch, "photographs"), cache)


if __name__ == "__main__":
    main()
