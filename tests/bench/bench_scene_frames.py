"""arm64 instructions in each frame of a zoomed scene at 1080p, counted as bench_frames.py does."""

import random
import tempfile
from pathlib import Path

from PIL import Image

from bench.bench_frames import Part, print_parts
from bench.visitor import BUNDLED, Kiosk, drag, taps

PLACES = 300


def make_map(folder: Path) -> None:
    """Every third place is an outline."""
    dice = random.Random(1)
    sections = ""
    with Image.open(next(BUNDLED.rglob("* harbour*.png"))) as picture:
        picture.convert("RGB").resize((5760, 3240)).save(folder / "map.explore.jpg")
    for number in range(PLACES):
        x, y = dice.randint(2, 92), dice.randint(2, 80)
        shape = (f"at = {x}, {y}" if number % 3 else
                 f"outline = {x}, {y}; {x + 5}, {y + 1}; {x + 4}, {y + 7}; {x + 1}, {y + 5}")
        sections += f"[map/place{number}]\n{shape}\ntext = {'A few words about it. ' * 5}\n"
    (folder / "exhibit.ini").write_text(sections)


def roam(kiosk: Kiosk) -> None:
    """A pinch, a drag, and a pinch back."""
    near, far = ((860, 500), (1060, 500)), ((700, 500), (1220, 500))
    kiosk.play(drag(*zip(near, far)) + "wait 500\n" + drag(((900, 500), (600, 400))) + "wait 900")
    assert kiosk.named("view")[-1]["rect"][2] > 1920, "the scene was not zoomed"
    kiosk.play(drag(*zip(far, near)) + "wait 900")


def roam_with_card(kiosk: Kiosk) -> None:
    kiosk.play(taps(kiosk.targets()["seal"]))
    near, far = ((900, 620), (1020, 620)), ((840, 620), (1080, 620))
    kiosk.play(drag(*zip(near, far)) + "wait 900")
    assert kiosk.named("view")[-1]["rect"][2] > 1920, "the scene was not zoomed"


def tour(kiosk: Kiosk) -> None:
    kiosk.play(taps(*[kiosk.targets()["next"]] * 3, pause=1200))


def miss(kiosk: Kiosk) -> None:
    kiosk.play(taps((1900, 900), pause=2000))
    assert kiosk.named("pick")[-1]["name"] is None, "it was no miss"


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as cache:
        make_map(Path(folder))
        on_map = Path(folder), "open map\nwait 600"
        in_kelp = BUNDLED, "open kelp-forest\nwait 600"
        parts = [Part(f"Roaming a map with {PLACES} places", roam, *on_map),
                 Part("Touring them", tour, *on_map),
                 Part("A miss among them", miss, *on_map),
                 Part("Roaming the kelp forest's 22 layers", roam, *in_kelp),
                 Part("The same with a card open", roam_with_card, *in_kelp)]
        print_parts(parts, "--cache", cache)


if __name__ == "__main__":
    main()
