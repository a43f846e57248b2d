"""The compositor beside pixman, SDL2 and Qt, in CPU time. Also draws build/compositor.svg."""

import json
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean
from typing import Any

from PIL import Image, ImageFilter

from bench import POSED_SCENES, ROOT, SCENES, make_scenes, print_table

PEERS = ["pixman", "sdl2", "qt6"]
ERROR_ALLOWED, POSED_ERROR_ALLOWED = 3, 5
# With the two that warm up: a whole pinch of the zoom, and four moves of the puzzle.
FRAMES, FEW_FRAMES = 42, 14
Results = dict[str, dict[str, Any]]


def race(scene: Path, frames: int, *more: str) -> Results:
    printed = subprocess.run([ROOT / "build/race-scene", scene, str(frames), *more], check=True,
                             stdout=subprocess.PIPE, text=True).stdout
    results = {result["name"]: result for result in map(json.loads, printed.splitlines())}
    allowed = POSED_ERROR_ALLOWED if scene.name in POSED_SCENES else ERROR_ALLOWED
    if results["vitrine"]["error"] > allowed:
        raise SystemExit(f"{scene}: wrong pixels")
    return results


def speed_up(results: Results) -> float:
    fastest = min(results[peer]["cpu"] for peer in PEERS if peer in results)
    return float(fastest / results["vitrine"]["cpu"])


def times(results: Results, *names: str) -> list[str]:
    return [f"{results[name]['cpu']:,.0f}" if name in results else "" for name in names]


def soft_art() -> Path:
    """The bundled exhibit's cut-outs, each with a wide, soft shadow."""
    folder = ROOT / "build/scenes/soft-art"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for path in (ROOT / "assets/exhibit").glob("*.sort/*/*.png"):
        with Image.open(path) as picture:
            art = picture.convert("RGBA").crop((-40, -40, picture.width + 40, picture.height + 40))
        shadow = Image.new("RGBA", art.size)
        shadow.putalpha(art.getchannel("A").filter(ImageFilter.GaussianBlur(12)))
        Image.alpha_composite(shadow, art).save(folder / path.name)
    return folder


def other_sets(names: list[str], sets: dict[str, list[str]]) -> Iterator[list[str]]:
    for name, options in sets.items():
        folder = make_scenes(name.replace(", ", "-").replace(" ", "-"), *options)
        ratios = [speed_up(race(folder / scene, FEW_FRAMES)) for scene in names]
        yield [name, *(f"{ratio:.1f}" for ratio in [*ratios, geometric_mean(ratios)])]


def print_other_sets() -> None:
    plain = {size: ["--size", size, "--seed", str(seed), "--plain"]
             for seed, size in enumerate(["800x480", "3840x2160"], 2)}
    both = {"1080x1920": ["--size", "1080x1920", "--seed", "4"],
            "1366x768, soft art": ["--size", "1366x768", "--seed", "6", "--art", str(soft_art())]}
    print_table(["Speed-up", *SCENES, "Mean"], other_sets(SCENES, plain | both))
    print_table(["Speed-up", *POSED_SCENES, "Mean"], other_sets(POSED_SCENES, both))


def print_race(scenes: dict[str, Results]) -> None:
    mean = geometric_mean(map(speed_up, scenes.values()))
    print_table(["Scene, µs a frame", "pixman", "SDL2", "Qt 6", "Vitrine", "Worst frame",
                 "Bare copy", "Speed-up"],
                [*([name, *times(r, *PEERS, "vitrine"), f"{max(r['vitrine']['frames']):,.0f}",
                    *times(r, "copy"), f"{speed_up(r):.1f}"] for name, r in scenes.items()),
                 ["Geometric mean", *[""] * 6, f"{mean:.1f}"]])


def chart(scenes: dict[str, Results]) -> str:
    """Frames per unit of CPU time, with the fastest peer at 1."""
    left, step, scale = 90, 34, 560 / max(map(speed_up, scenes.values()))
    parts = ['<text x="16" y="26" font-weight="bold">Speed against the fastest of pixman, SDL2 and '
             'Qt (grey)</text>']
    for row, (name, results) in enumerate(scenes.items()):
        y, width = 44 + row * step, speed_up(results) * scale
        parts += [f'<text x="16" y="{y + 17}">{name}</text>',
                  f'<rect x="{left}" y="{y}" width="{width:.0f}" height="17" fill="#1b7f8c"/>',
                  f'<rect x="{left}" y="{y + 18}" width="{scale:.0f}" height="7" fill="#a9b1b5"/>',
                  f'<text x="{left + width + 8:.0f}" y="{y + 14}">{speed_up(results):.1f}×</text>']
    height = 54 + len(scenes) * step
    return (f'<svg xmlns="http://www.w3.org/2000/svg" width="720" height="{height}"'
            ' font-family="sans-serif" font-size="15" fill="#10242e">\n'
            '<rect width="100%" height="100%" fill="#f7f1e3"/>\n' + "\n".join(parts) + "\n</svg>\n")


def main() -> None:
    scenes = {name: race(make_scenes() / name, FRAMES, "all") for name in SCENES + POSED_SCENES}
    for names in SCENES, POSED_SCENES:
        print_race({name: scenes[name] for name in names})
    print_table(["Scene, µs a frame", "Redraw everything", "Clear each sprite", "One rectangle",
                 "Vitrine, one thread", "Turned 90°", "RGB565", "Wall-time gain from threads"],
                ([name, *times(r, "everything", "each", "rectangle", "alone", "turned", "rgb565"),
                  f"{r['alone']['wall'] / r['vitrine']['wall']:.2f}"]
                 for name, r in scenes.items()))
    (ROOT / "build/compositor.svg").write_text(chart(scenes), encoding="utf-8")
    print_other_sets()


if __name__ == "__main__":
    main()
