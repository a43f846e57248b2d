"""arm64 instructions in each frame of a brisk visit to the bundled exhibit, at 1080p.

The real program runs under qemu-user on one core, so that its loop paints every pixel itself.
Only the loop's thread is counted, which leaves out decoding and the solver.
"""

import json
import subprocess
import tempfile
from pathlib import Path

import numpy as np

import probe
from bench import ROOT, print_table

BUDGET = 8_000_000
REPLAY = ["replay", str(ROOT / "assets/exhibit")]


def keys(wait: int, *names: str) -> str:
    return "".join(f"key {name}\nwait {wait}\n" for name in names)


def taps(*places: str) -> str:
    return "".join(f"tap {place}\nwait 440\n" for place in places)


def game(card: str, play: str) -> str:
    """From the touch on its card to the menu again."""
    return taps(card) + play + taps("60 1020")


DRAG = "down 1 500 300\n" + "".join(f"move 1 {500 + 9 * i} {300 + 5 * i}\nwait 17\n"
                                    for i in range(60)) + "up 1\n"
GAMES = {
    "Explore": game("270 330", keys(700, *["next", "select"] * 3)),
    "Find": game("730 330", keys(400, *["next", "select"] * 6)),
    "Sort": game("1190 330", DRAG + keys(500, *["next", "select"] * 4)),
    "Runner": game("1650 330", keys(700, *["select"] * 6)),
    "Puzzle": game("500 710", keys(250, *["left", "up", "right", "down"] * 4)),
}
PARTS = {
    "Attract loop": "wait 3000\n",
    "Menu, access sheet, larger text on and off":
        taps("9 9") + keys(200, "next", "next", "next")
        + taps("1860 1020", "1100 690", "1100 690", "1860 1020"),
    **GAMES,
}


def frames_presented(script: str) -> int:
    """A script gives the same frames on every machine, so the quick one can count them."""
    events = subprocess.check_output([str(ROOT / "build/vitrine"), *REPLAY, "-"], input=script,
                                     text=True)
    return int(json.loads(events.splitlines()[-1])["frames"])


def count_instructions(script: str) -> list[int]:
    """For each frame after the first."""
    sysroot = subprocess.check_output(["make", "-s", "-C", str(ROOT), "ARCH=arm64",
                                       "--eval=where:;@echo $(SYSROOT)", "where"], text=True)
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "script").write_text(script)
        frames, events = probe.measure("arm64", "-L", sysroot.strip(), ROOT / "build/arm64/vitrine",
                                       *REPLAY, Path(scratch, "script"), mark="flipbook_flip")
    assert events.count('"open"') == len(GAMES), "a tap missed its card"
    assert len(frames) + 1 == frames_presented(script)
    return [frame["instructions"] for frame in frames]


def summary(name: str, counts: list[int]) -> list[str]:
    figures = [f"{np.percentile(counts, share) / 1e6:.1f}" for share in (50, 99, 100)]
    return [name, str(len(counts)), *figures, str(sum(count > BUDGET for count in counts))]


def main() -> None:
    scripts = list(PARTS.values())
    counts = count_instructions("".join(scripts))
    ends = [frames_presented("".join(scripts[:i + 1])) - 1 for i in range(len(scripts))]
    rows = [summary(name, counts[start:end]) for name, start, end in zip(PARTS, [0, *ends], ends)]
    print_table(["Millions of arm64 instructions", "Frames", "Median", "99th percentile", "Most",
                 "Frames over 8"], [*rows, summary("All", counts)])


if __name__ == "__main__":
    main()
