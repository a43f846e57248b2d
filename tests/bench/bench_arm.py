"""The compositor on emulated ARM: instructions beside NEON pixman's, bytes moved, and from those an
estimate of the time on a Pi."""

import json
import subprocess
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from statistics import geometric_mean, mean

import probe
from bench import POSED_SCENES, ROOT, SCENES, make_scenes, print_table

WARM_UP, FRAMES = 2, 6
WHOLE_PINCH = 40  # frames of the zoom, whose cost changes with its scale
PIXMAN_STRATEGIES = [0, 1, 2, 5]
# These repaint the whole screen, with no plain cut-out to hide anything, so none beats the first.
ONE_STRATEGY = ["zoom", "spin"]
BOARDS = ["Pi 3 B+", "Pi 4"]


def measure(arch: str, scene: str, renderer: str, variant: int = 0,
            memory: bool = False, count: int = FRAMES) -> dict[str, float]:
    frames, _ = probe.measure(ROOT / "build" / arch, "count-scene", make_scenes() / scene,
                              renderer, variant, count, memory=memory)
    return {key: mean(frame[key] for frame in frames[WARM_UP:]) for key in frames[0]}


def beside_pixman(arch: str, scene: str) -> tuple[float, float]:
    variants = PIXMAN_STRATEGIES[:1] if scene in ONE_STRATEGY else PIXMAN_STRATEGIES
    return (min(measure(arch, scene, "pixman", variant)["instructions"] for variant in variants),
            measure(arch, scene, "alone")["instructions"])


def instruction_rows(scenes: list[str]) -> Iterator[list[str]]:
    ratios: dict[str, list[float]] = {arch: [] for arch in probe.EMULATORS}
    with ThreadPoolExecutor() as pool:
        for scene in scenes:
            row = [scene]
            for arch, (peer, own) in zip(ratios, pool.map(beside_pixman, ratios, [scene] * 2)):
                ratios[arch].append(peer / own)
                row += [f"{peer / 1e6:.2f}", f"{own / 1e6:.2f}", f"{peer / own:.1f}"]
            yield row
    yield ["Geometric mean", *(cell for each in ratios.values()
                               for cell in ("", "", f"{geometric_mean(each):.1f}"))]


def estimate(scene: str, instructions: float, moved: float) -> dict[str, dict[str, float]]:
    """Milliseconds on each board by the model of `vitrine check`, from the trace and from its own
    counts."""
    arguments = [make_scenes() / scene, WARM_UP, WARM_UP + 2, instructions, moved]
    printed = subprocess.check_output([ROOT / "build/estimate-scene", *map(str, arguments)])
    return {row.pop("board"): row for row in map(json.loads, printed.splitlines())}


def byte_row(scene: str) -> list[str]:
    frame = measure("arm64", scene, "alone", memory=True, count=WARM_UP + 2)
    count, fetched, written = frame["instructions"], frame["fetched"], frame["written"]
    turned, narrow = (measure("arm64", scene, name, count=WARM_UP + 2)["instructions"]
                      for name in ("turned", "rgb565"))
    times = estimate(scene, count, fetched + written)
    return [scene, f"{fetched / 1e6:.2f}", f"{written / 1e6:.2f}",
            f"{frame['read_back'] + frame['rewritten']:.0f}",
            *(f"{times[board][source]:.1f}" for board in BOARDS for source in ("traced", "check")),
            f"{estimate(scene, narrow, fetched + written / 2)[BOARDS[0]]['traced']:.1f}",
            f"{narrow / count - 1:+.0%}", f"{turned / count - 1:+.0%}"]


def main() -> None:
    make_scenes()
    for scenes in SCENES, POSED_SCENES:
        print_table(["Millions of instructions a frame", "pixman, arm64", "Vitrine", "Ratio",
                     "pixman, armhf", "Vitrine", "Ratio"], instruction_rows(scenes))
    pinch = measure("arm64", "zoom", "alone", count=WHOLE_PINCH)["instructions"]
    print(f"\nOver a whole pinch, the zoom takes {pinch / 1e6:.2f} million on arm64.")
    with ThreadPoolExecutor(2) as pool:
        print_table(["arm64, a frame", "MB fetched", "MB written", "Bytes read back or rewritten",
                     *(name for board in BOARDS for name in (f"{board}, ms", "By `check`")),
                     f"{BOARDS[0]}, RGB565",
                     "Instructions, RGB565", "Instructions, turned 90°"],
                    pool.map(byte_row, SCENES + POSED_SCENES))


if __name__ == "__main__":
    main()
