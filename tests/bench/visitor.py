"""Drives the real program through a pipe."""

import ctypes
import json
import os
import re
import subprocess
import time
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from bench import ROOT

VITRINE = Path(os.environ.get("VITRINE", ROOT / "build/vitrine"))
BUNDLED = ROOT / "assets/exhibit"
# A zero-length tap does nothing, but its events show that every step before it is done.
MARK_ID = 63
MARK = f"down {MARK_ID} 0 0\nup {MARK_ID}\n"

Point = tuple[int, int]
ACCESS, CORNER = (1860, 1020), (9, 9)


class Time(NamedTuple):
    """In milliseconds. `cpu` is that of all threads."""

    wall: float
    cpu: float

    def __str__(self) -> str:
        digits = 2 if self.cpu < 1 else 0
        return f"{self.wall:,.{digits}f} ({self.cpu:,.{digits}f})"


class Kiosk:
    """A running `vitrine replay`. `script` is all that a visitor has done to it."""

    def __init__(self, exhibit: Path, *options: str) -> None:
        self.events: list[dict[str, Any]] = []
        self.script = ""
        self.began = time.perf_counter()
        self.process = subprocess.Popen([str(VITRINE), "replay", str(exhibit), "-", *options],
                                        stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.clock = ctypes.c_int()
        ctypes.CDLL(None).clock_getcpuclockid(self.process.pid, ctypes.byref(self.clock))

    def __enter__(self) -> "Kiosk":
        return self

    def __exit__(self, *_: object) -> None:
        self.events += map(json.loads, self.process.communicate()[0].splitlines())
        assert self.process.returncode == 0

    def send(self, steps: str, last: tuple[str, int | None]) -> None:
        """Reads events as far as the one whose name and id are `last`."""
        assert self.process.stdin and self.process.stdout
        self.process.stdin.write(steps)
        self.process.stdin.flush()
        for line in self.process.stdout:
            self.events.append(json.loads(line))
            if (self.events[-1]["event"], self.events[-1].get("id")) == last:
                return
        raise RuntimeError("vitrine stopped")

    def play(self, steps: str) -> Time:
        self.script += f"{steps}\n"
        start = self.age()
        self.send(f"{steps}\n{MARK}", ("up", MARK_ID))
        return Time(*np.subtract(self.age(), start))

    def targets(self, after: str = "") -> dict[str, Point]:
        """Unlike `play`, it works on the staff screen, which keeps touches out of the events."""
        self.script += f"{after}\n"
        self.send(f"{after}\ntargets\n", ("targets", None))
        return {item["name"]: (item["x"], item["y"]) for item in self.events[-1]["items"]}

    def named(self, name: str) -> list[dict[str, Any]]:
        return [event for event in self.events if event["event"] == name]

    def age(self) -> Time:
        return Time((time.perf_counter() - self.began) * 1000,
                    time.clock_gettime(self.clock.value) * 1000)

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024


def taps(*places: Point, pause: int = 440) -> str:
    return "".join(f"tap {x} {y}\nwait {pause}\n" for x, y in places)


def drag(*strokes: tuple[Point, Point], frames: int = 24) -> str:
    """All at once, with a move of each finger in each frame."""
    steps = ""
    for frame in range(frames + 1):
        for finger, (start, end) in enumerate(strokes):
            x, y = (a + (b - a) * frame // frames for a, b in zip(start, end))
            steps += f"{'move' if frame else 'down'} {finger} {x} {y}\n"
        steps += "wait 17\n"
    return steps + "".join(f"up {finger}\n" for finger in range(len(strokes))) + "wait 250\n"


WAKE = "wait 100\n" + taps(CORNER, pause=700)
