"""arm64 instructions in each frame of a busy visit to the bundled exhibit, at 1080p.

Each part is first played on this machine, which gives a script. The arm64 program replays it under
qemu-user on one core, so that its loop paints every pixel itself. Only the loop's thread is
counted, which leaves out decoding and the solver.
"""

import json
import os
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

import probe
from bench import ROOT, print_table
from bench.visitor import BUNDLED, PARTS, WAKE, Kiosk

BUDGET = 8_000_000


def watch(kiosk: Kiosk) -> None:
    """One demonstration of each game, and the touch that ends the last."""
    kiosk.play("wait 100000\n" + WAKE)


def count_instructions(lead_in: str, part: Callable[[Kiosk], None], cache: str) -> list[int]:
    """For each frame after those of `lead_in`."""
    with Kiosk(BUNDLED, "--cache", cache) as before:
        before.play(lead_in)
    with Kiosk(BUNDLED, "--cache", cache) as kiosk:
        kiosk.play(lead_in)
        part(kiosk)
    with tempfile.NamedTemporaryFile("w") as script:
        Path(script.name).write_text(kiosk.script)
        frames, printed = probe.measure(ROOT / "build/arm64", "vitrine", "replay", BUNDLED,
                                        script.name, "--cache", cache,
                                        mark="memory_swapchain_flip")
    end = json.loads(printed.splitlines()[-1])
    assert len(frames) + 1 == end["frames"] == kiosk.events[-1]["frames"], "the plays differ"
    return [frame["instructions"] for frame in frames[before.events[-1]["frames"] - 1:]]


def summary(name: str, counts: list[int]) -> list[str]:
    figures = np.percentile(counts, (50, 99, 100), method="inverted_cdf") / 1e6
    return [name, f"{len(counts):,}", *(f"{figure:.1f}" for figure in figures),
            str(sum(count > BUDGET for count in counts))]


def main() -> None:
    parts = [("Attract loop", "wait 1", watch), *((name, WAKE, part) for name, part in PARTS)]
    with tempfile.TemporaryDirectory() as cache, \
            ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        counts = list(pool.map(lambda part: count_instructions(part[1], part[2], cache), parts))
    print_table(["Millions of arm64 instructions", "Frames", "Median", "99th percentile", "Worst",
                 "Frames over 8"],
                [*(summary(part[0], each) for part, each in zip(parts, counts)),
                 summary("All", sum(counts, []))])


if __name__ == "__main__":
    main()
