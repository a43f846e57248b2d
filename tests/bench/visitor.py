"""Drives the real program through a pipe, and plays the bundled exhibit busily at 1080p."""

import ctypes
import json
import os
import re
import subprocess
import time
from collections.abc import Callable, Iterable, Sequence
from itertools import cycle, islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

from bench import ROOT

VITRINE = Path(os.environ.get("VITRINE", ROOT / "build/vitrine"))
BUNDLED = ROOT / "assets/exhibit"
# A zero-length tap does nothing, but its events show that every step before it is done.
MARK_ID = 63
MARK = f"down {MARK_ID} 0 0\nup {MARK_ID}\n"

Point = tuple[int, int]
HOME, ACCESS, CORNER = (60, 1020), (1860, 1020), (9, 9)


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


def objects(scene: str) -> list[Point]:
    """A painted point of each layer above the first."""
    places = []
    for path in sorted(next(BUNDLED.glob(f"* {scene}*")).glob("*.png"))[1:]:
        with Image.open(path) as layer:
            ys, xs = np.nonzero(np.asarray(layer.convert("RGBA").getchannel("A")) > 200)
            if len(xs):
                middle = np.argmin(np.hypot(xs - xs.mean(), ys - ys.mean()))
                places.append((xs[middle] * 1920 // layer.width, ys[middle] * 1080 // layer.height))
    return places


def play_until_won(kiosk: Kiosk, attempts: Iterable[str]) -> None:
    wins = len(kiosk.named("won"))
    for steps in islice(cycle(attempts), 200):
        kiosk.play(steps)
        if len(kiosk.named("won")) > wins:
            kiosk.play("wait 3000")
            return
    raise RuntimeError("the game was not won: have its controls moved?")


def play_explore(kiosk: Kiosk) -> None:
    places = objects("kelp-forest")
    kiosk.play(taps(*places[::2], *places[1::2], pause=270))
    assert len(kiosk.named("pick")) >= len(places) // 2


def play_find(kiosk: Kiosk) -> None:
    kiosk.play("wait 17000")
    play_until_won(kiosk, (taps(place, pause=270) for place in objects("rock-pool")))


def play_sort(kiosk: Kiosk) -> None:
    """Three children try each item in each bin."""
    items = [(180 + 313 * column, y) for y in (265, 475) for column in range(6)]
    bins = [(335, 755), (960, 755), (1585, 755)]
    play_until_won(kiosk, (drag(*zip(items[first::4], bins[turn:] + bins[:turn]))
                           for turn in range(3) for first in range(4)))


def play_runner(kiosk: Kiosk) -> None:
    play_until_won(kiosk, [taps((960, 600), pause=640)])


def slide(board: dict[str, Any]) -> tuple[Point, Point]:
    """From the far end of the gap's row, by one tile."""
    left, top, width, _ = board["rect"]
    side = width // board["columns"]
    row, column = divmod(board["tiles"].index(0), board["columns"])
    start, way = (0, 1) if column else (board["columns"] - 1, -1)
    x, y = left + start * side + side // 2, top + row * side + side // 2
    return (x, y), (x + way * side, y)


def play_puzzle(kiosk: Kiosk) -> None:
    """Every tool, and a deal at each difficulty."""
    tools = [(x, y) for y in (748, 882) for x in (1501, 1659, 1817)]
    peek, numbers, swap, undo, hint, finish = tools
    for difficulty in (1758, 637), (1651, 637), (1544, 637):
        deals = len(kiosk.named("board"))
        kiosk.play(taps(difficulty, pause=700))
        assert len(kiosk.named("board")) > deals
        for _ in range(2):
            kiosk.play(drag(slide(kiosk.named("board")[-1])))
    kiosk.play(taps(numbers, peek, peek, undo, hint, hint, hint, swap, swap, finish))
    play_until_won(kiosk, ["wait 500"])


def from_the_menu(card: Point, play: Callable[[Kiosk], None]) -> Callable[[Kiosk], None]:
    def visit(kiosk: Kiosk) -> None:
        kiosk.play(taps(card, pause=700))
        play(kiosk)
        kiosk.play(taps(HOME))
    return visit


def use_the_menu(kiosk: Kiosk) -> None:
    """The focus, the sound's controls, and the countdown."""
    quieter, louder, mute = ((x, 850) for x in (1130, 1440, 1740))
    kiosk.play("key next\nwait 250\n" * 8 + taps(ACCESS, louder, quieter, mute, mute, CORNER)
               + "wait 64000\n" + taps(CORNER))


def change_style(kiosk: Kiosk) -> None:
    """Each of these builds the whole screen again."""
    french, arabic, mirrored_english, larger = (1530, 1020), (1730, 1020), (590, 1020), (1130, 690)
    kiosk.play(taps(french, arabic, mirrored_english, ACCESS, larger, larger, CORNER))


WAKE = "wait 100\n" + taps(CORNER, pause=700)
# Each starts and ends in the menu.
PARTS: Sequence[tuple[str, Callable[[Kiosk], None]]] = [
    ("Explore", from_the_menu((270, 330), play_explore)),
    ("Find", from_the_menu((730, 330), play_find)),
    ("Sort", from_the_menu((1190, 330), play_sort)),
    ("Runner", from_the_menu((1650, 330), play_runner)),
    ("Puzzle", from_the_menu((500, 710), play_puzzle)),
    ("Menu, sheet and countdown", use_the_menu),
    ("Changing language and text size", change_style),
]
