"""What the benchmarks written in Python share."""

import subprocess
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SCENES = ["crowd", "diorama", "swarm", "sparks", "parallax", "fade", "puzzle"]
POSED_SCENES = ["zoom", "handle", "spin"]


def make_scenes(name: str = "1080p", *options: str) -> Path:
    """A folder of the scenes, kept in build/."""
    folder = ROOT / "build/scenes" / name
    if not (folder / ("fade" if "--plain" in options else "spin") / "scene.trace").exists():
        subprocess.run([sys.executable, ROOT / "tests/bench/race/scenes.py", folder, *options],
                       check=True)
    return folder


def print_table(heads: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    print("\n| " + " | ".join(heads) + " |\n|---|" + "--:|" * (len(heads) - 1))
    for row in rows:
        print("| " + " | ".join(row) + " |", flush=True)
