"""arm64 instructions in each frame of a busy visit to the bundled exhibit, at 1080p.

Each part is first played on this machine, which gives a script. The arm64 program replays it under
qemu-user on one core, so that its loop paints every pixel itself. Only the loop's thread is
counted, which leaves out decoding and the solver. Arguments choose parts by how their names start.
"""

import json
import os
import sys
import tempfile
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np

import probe
from bench import ROOT, demanding, print_table
from bench.busy_visit import PARTS
from bench.visitor import BUNDLED, WAKE, Kiosk

BUDGET = 8_000_000


class Part(NamedTuple):
    name: str
    play: Callable[[Kiosk], None]
    exhibit: Path = BUNDLED
    lead_in: str = WAKE


def watch(kiosk: Kiosk) -> None:
    """One demonstration of each game, and the touch that ends the last."""
    kiosk.play("wait 100000\n" + WAKE)


def count_instructions(part: Part, *options: str) -> list[int]:
    """For each frame after those of its lead-in."""
    with Kiosk(part.exhibit, *options) as before:
        before.play(part.lead_in)
    with Kiosk(part.exhibit, *options) as explorer:
        explorer.play(part.lead_in)
        part.play(explorer)
    # Once more without the `targets` steps, each of which may add a frame.
    with Kiosk(part.exhibit, *options) as kiosk:
        kiosk.play(explorer.script)
    with tempfile.NamedTemporaryFile("w") as script:
        Path(script.name).write_text(kiosk.script)
        frames, printed = probe.measure(ROOT / "build/arm64", "vitrine", "replay", part.exhibit,
                                        script.name, *options, mark="memory_swapchain_flip")
    end = json.loads(printed.splitlines()[-1])
    assert len(frames) + 1 == end["frames"] == kiosk.events[-1]["frames"], "the plays differ"
    return [frame["instructions"] for frame in frames[before.events[-1]["frames"] - 1:]]


def summary(name: str, counts: list[int]) -> list[str]:
    figures = np.percentile(counts, (50, 99, 100), method="inverted_cdf") / 1e6
    return [name, f"{len(counts):,}", *(f"{figure:.1f}" for figure in figures),
            str(sum(count > BUDGET for count in counts))]


def all_parts() -> list[Part]:
    wordy = demanding.long_cards()
    return [Part("Attract loop", watch, lead_in="wait 1"),
            *(Part(name, play) for name, play in PARTS),
            Part("The same inside each game", demanding.change_style_in_games),
            *(Part(f"Long cards in {name}", demanding.read_long_cards(code), wordy)
              for name, code in (("English", "en"), ("Arabic", "ar"), ("Japanese", "ja"))),
            Part("A puzzle's long story", demanding.read_a_story, wordy),
            Part("Staff screen", demanding.use_the_staff_screen)]


def print_runs(runs: Iterable[tuple[Part, Sequence[str]]]) -> None:
    """Each part with its options. The command's arguments choose parts by how their names start."""
    chosen = [run for run in runs if run[0].name.startswith(tuple(sys.argv[1:]) or "")]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        counts = list(pool.map(lambda run: count_instructions(run[0], *run[1]), chosen))
    print_table(["Millions of arm64 instructions", "Frames", "Median", "99th percentile", "Worst",
                 "Frames over 8"],
                [*(summary(part.name, each) for (part, _), each in zip(chosen, counts)),
                 summary("All", sum(counts, []))])


def print_parts(parts: list[Part], *options: str) -> None:
    print_runs((part, options) for part in parts)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        settings = Path(folder, "kiosk.ini")
        settings.write_text(f"pin = {demanding.PIN}\n")
        print_parts(all_parts(), "--cache", f"{folder}/cache", "--settings", str(settings))


if __name__ == "__main__":
    main()
