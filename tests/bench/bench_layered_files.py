"""Opening a scene of 22 layers at 1080p, by how it was saved: milliseconds by the wall clock (and
of CPU), the least of five runs. Each PNG is RGBA, and as large as the canvas."""

import random
import sys
import tempfile
from pathlib import Path

from PIL import Image

from bench import ROOT, exhibits, print_table
from bench.visitor import Kiosk, Time

sys.path.append(str(ROOT / "tests/soak"))
from paint_program import Layer, Photoshop, on_canvas, openraster, png  # noqa: E402

RUNS, LAYERS = 5, 22
USUAL, TENFOLD = (1920, 1080), (6080, 3420)
WAYS = ["PNG folder", "OpenRaster", "PSD", "PSD, shaded", "PSD, 16 bits"]


def animal(number: int, stamp: Path, size: tuple[int, int]) -> Layer:
    side, dice = size[0] // 6, random.Random(number)
    return Layer(f"animal{number}", exhibits.cut_out(stamp, side),
                 (dice.randint(0, size[0] - side), dice.randint(0, size[1] - side)))


@exhibits.kept
def layered(folder: Path, way: str, size: tuple[int, int]) -> None:
    """The shaded one has a layer clipped to each animal, and one that multiplies them all."""
    ground = exhibits.photograph(size)
    animals = (animal(*each, size) for each in enumerate(exhibits.stamps(LAYERS - 1), 1))
    layers = [Layer("ground", ground), *animals]
    if way == "PSD, shaded":
        layers[1:] = [each for layer in layers[1:] for each in (layer, Layer(
            "shade", layer.picture and layer.picture.rotate(180), layer.at, clipped=True,
            mode="overlay"))]
        layers.append(Layer("dusk", Image.linear_gradient("L").resize(size), mode="multiply"))
    if way == "PNG folder":
        (folder / "wood").mkdir()
        for number, layer in enumerate(layers):
            (folder / f"wood/{number} {layer.name}.png").write_bytes(png(on_canvas(layer, size)))
    elif way == "OpenRaster":
        (folder / "wood.ora").write_bytes(openraster(layers, size, ground, trims=False))
    else:
        program = Photoshop(depth=16, compression=3) if "16" in way else Photoshop()
        (folder / "wood.psd").write_bytes(program.save(layers, size, ground))


def open_once(exhibit: Path, cache: str) -> tuple[Time, float]:
    with Kiosk(exhibit, "--cache", cache) as kiosk:
        kiosk.play("wait 1")
        return kiosk.play("open wood\nwait 17"), kiosk.peak_megabytes()


def row(way: str, size: tuple[int, int]) -> list[str]:
    exhibit = layered(way, size)
    cold, cached = [], []
    for _ in range(RUNS):
        with tempfile.TemporaryDirectory() as cache:
            cold.append(open_once(exhibit, cache))
            cached.append(open_once(exhibit, cache))
    return [f"{way}, {size[0]}x{size[1]}", str(min(cold)[0]), str(min(cached)[0]),
            f"{max(peak for _, peak in cold):.0f}"]


if __name__ == "__main__":
    print_table(["22 layers", "Cold", "From the cache", "Peak MB"],
                (row(way, size) for size in (USUAL, TENFOLD) for way in WAYS))
