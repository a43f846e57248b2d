"""What a visitor waits for, and the memory that it takes, at 1080p.

The real program is fed a script through a pipe, and timed between two of its events, by the wall
clock and by the CPU time of all its threads. The simulated clock waits for every decode.
"""

import ctypes
import json
import os
import re
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from bench import ROOT

VITRINE = Path(os.environ.get("VITRINE", ROOT / "build/vitrine"))
BUNDLED = ROOT / "assets/exhibit"
RUNS = 3
PHOTOGRAPHS = 12
# A zero-length tap does nothing, but its events show that every step before it is done.
MARK_ID = 63
MARK = f"down {MARK_ID} 0 0\nup {MARK_ID}\n"


class Time(NamedTuple):
    """In milliseconds."""

    wall: float
    cpu: float

    def __str__(self) -> str:
        digits = 2 if self.cpu < 2 else 0
        return f"{self.wall:.{digits}f} ms | {self.cpu:.{digits}f} ms"


def percentile(times: list[Time], share: int = 50) -> Time:
    return Time(*np.percentile(times, share, axis=0))


class Kiosk:
    """A running `vitrine replay`."""

    def __init__(self, exhibit: Path, *options: str) -> None:
        self.events: list[dict[str, Any]] = []
        self.began = time.perf_counter()
        self.process = subprocess.Popen([str(VITRINE), "replay", str(exhibit), "-", *options],
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.clock = ctypes.c_int()
        ctypes.CDLL(None).clock_getcpuclockid(self.process.pid, ctypes.byref(self.clock))

    def __enter__(self) -> "Kiosk":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.communicate()
        assert self.process.returncode == 0

    def play(self, steps: str) -> Time:
        assert self.process.stdin and self.process.stdout
        start = self.age()
        self.process.stdin.write(f"{steps}\n{MARK}")
        self.process.stdin.flush()
        for line in self.process.stdout:
            self.events.append(json.loads(line))
            if (self.events[-1]["event"], self.events[-1].get("id")) == ("up", MARK_ID):
                return Time(*np.subtract(self.age(), start))
        raise RuntimeError("vitrine stopped")

    def age(self) -> Time:
        return Time((time.perf_counter() - self.began) * 1000,
                    time.clock_gettime(self.clock.value) * 1000)

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) * 1024 / 1e6


def row(what: str, figure: Time | float, goal: str) -> None:
    """A plain number is megabytes."""
    cells = figure if isinstance(figure, Time) else f"{figure:.1f} MB |"
    print(f"| {what} | {cells} | {goal} |", flush=True)


def time_from_start(exhibit: Path, steps: str, *options: str) -> Time:
    times = []
    for _ in range(RUNS):
        with Kiosk(exhibit, *options) as kiosk:
            kiosk.play(steps)
            times.append(kiosk.age())
    return percentile(times)


def activities(exhibit: Path) -> list[str]:
    return [re.sub(r"^\d+ ", "", path.stem) for path in sorted(exhibit.iterdir())
            if path.suffix != ".ini" and not path.name.startswith("_")]


def opening_times(exhibit: Path, *options: str) -> dict[str, Time]:
    """From `open` to the first frame of the game, with another activity's art to let go."""
    times: dict[str, list[Time]] = {name: [] for name in activities(exhibit)}
    with Kiosk(exhibit, *options) as kiosk:
        kiosk.play("wait 17")
        for _ in range(RUNS):
            for name, taken in times.items():
                taken.append(kiosk.play(f"open {name}\nwait 17"))
    return {name: percentile(taken) for name, taken in times.items()}


def peak_memory(exhibit: Path) -> float:
    """Over the attract loop, the menu, and every activity with a card and a sheet over it."""
    with Kiosk(exhibit) as kiosk:
        kiosk.play("wait 1000\ntap 9 9\nwait 500")
        for name in activities(exhibit):
            kiosk.play(f"open {name}\nwait 100\nkey next\nkey select\nwait 400\n"
                       "tap 1860 1020\nwait 100\nkey back\nkey back\nwait 400")
        return kiosk.peak_megabytes()


def dragged_frames(name: str) -> list[Time]:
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
    row("Start to first frame", time_from_start(BUNDLED, "wait 1"), "100 ms")
    row("Peak memory, with three display buffers", peak_memory(BUNDLED), "64 MB")
    for name, taken in opening_times(BUNDLED).items():
        row(f"Opening {name}", taken, "100 ms")
    row("The slowest of those, from the cache", max(opening_times(BUNDLED, *cache).values()),
        "100 ms")
    frames = dragged_frames("harbour")
    row("A dragged frame", percentile(frames), "1 ms")
    row("...at the 99th percentile", percentile(frames, 99), "1 ms")


def report_photographs(folder: Path, cache: tuple[str, str]) -> None:
    """The menu is asked for at once, so start-up counts and nothing has been made ahead."""
    size = (folder / "photograph-a.jpg").stat().st_size / 1e6
    usable, filled = "key select\nwait 1", "key select\nwait 17"
    row(f"Start to a usable menu of {PHOTOGRAPHS} 24-megapixel JPEGs ({size:.1f} MB each)",
        time_from_start(folder, usable), "100 ms")
    row("...and to every thumbnail", time_from_start(folder, filled), "600 ms")
    row("...from the cache", time_from_start(folder, filled, *cache), "100 ms")
    row("Peak memory, playing them all", peak_memory(folder), "80 MB")


def main() -> None:
    print("| The visit, at 1080p | Measured | CPU | Goal |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as scratch:
        cache = ("--cache", f"{scratch}/cache")
        report_bundled(cache)
        make_photographs(Path(scratch, "photographs"))
        report_photographs(Path(scratch, "photographs"), cache)


if __name__ == "__main__":
    main()
