"""The compositor beside pixman, SDL2 and Qt, in CPU time. Also draws build/compositor.svg."""

import json
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path
from statistics import geometric_mean, quantiles
from typing import Any

from PIL import Image, ImageFilter

from bench import ROOT, SCENES, make_scenes, print_table

PEERS = ["pixman", "sdl2", "qt6"]
ERROR_ALLOWED = 3
Results = dict[str, dict[str, Any]]


def race(scene: Path, frames: int, *more: str) -> Results:
    printed = subprocess.run([ROOT / "build/race-scene", scene, str(frames), *more], check=True,
                             stdout=subprocess.PIPE, text=True).stdout
    results = {result["name"]: result for result in map(json.loads, printed.splitlines())}
    if results["vitrine"]["error"] > ERROR_ALLOWED:
        raise SystemExit(f"{scene}: wrong pixels")
    return results


def speed_up(results: Results) -> float:
    return float(min(results[peer]["cpu"] for peer in PEERS) / results["vitrine"]["cpu"])


def times(results: Results, *names: str) -> list[str]:
    return [f"{results[name]['cpu']:,.0f}" for name in names]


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


def other_sets() -> Iterator[list[str]]:
    sets = {size: ["--size", size, "--seed", str(seed)]
            for seed, size in enumerate(["800x480", "1366x768", "1080x1920", "3840x2160"], 2)}
    sets["soft-shadows"] = ["--seed", "6", "--art", str(soft_art())]
    for name, options in sets.items():
        ratios = [speed_up(race(make_scenes(name, *options) / scene, 20)) for scene in SCENES]
        yield [name, *(f"{ratio:.1f}" for ratio in [*ratios, geometric_mean(ratios)])]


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
    scenes = {name: race(make_scenes() / name, 120, "all") for name in SCENES}
    mean = geometric_mean(map(speed_up, scenes.values()))
    print_table(["Scene, µs a frame", "pixman", "SDL2", "Qt 6", "Vitrine", "99th percentile",
                 "Bare copy", "Speed-up"],
                [*([name, *times(r, *PEERS, "vitrine"),
                    f"{quantiles(r['vitrine']['frames'], n=100, method='inclusive')[-1]:,.0f}",
                    *times(r, "copy"), f"{speed_up(r):.1f}"] for name, r in scenes.items()),
                 ["Geometric mean", *[""] * 6, f"{mean:.1f}"]])
    print_table(["Scene, µs a frame", "Redraw everything", "Clear each sprite", "One rectangle",
                 "Vitrine, one thread", "Turned 90°", "RGB565", "Wall-time gain from threads"],
                ([name, *times(r, "everything", "each", "rectangle", "alone", "turned", "rgb565"),
                  f"{r['alone']['wall'] / r['vitrine']['wall']:.2f}"]
                 for name, r in scenes.items()))
    (ROOT / "build/compositor.svg").write_text(chart(scenes), encoding="utf-8")
    print_table(["Speed-up", *SCENES, "Mean"], other_sets())


if __name__ == "__main__":
    main()
