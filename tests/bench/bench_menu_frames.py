"""arm64 instructions in each frame of full menus at 1080p, counted as bench_frames.py does."""

import tempfile
from pathlib import Path

from bench.bench_frames import Part, print_runs
from bench.exhibits import photograph
from bench.visitor import Kiosk, taps

SHAPES = (900, 600), (600, 800), (800, 800)
SCREENS = {"wide": (), "upright": ("--size", "1080x1920"), "table": ("--table",)}


def make_exhibit(folder: Path, look: str, background: str) -> Path:
    """Twelve activities, and a sub-menu of thirty that comes first."""
    (folder / "0 town.menu").mkdir(parents=True)
    for number in range(42):
        place = folder if number < 12 else folder / "0 town.menu"
        photograph(SHAPES[number % len(SHAPES)]).save(place / f"view-{number}.jpg")
    photograph((600, 200)).save(folder / "_logo.png")
    (folder / "exhibit.ini").write_text(
        f"look = {look}\nbackground = {background}\nlanguages = en, fr, ar\nlogo = _logo.png\n"
        "title = The town and its harbour\ntimeout = 5\n"
        "[town]\ntext = The town grew around its harbour, and faced the sea for 600 years.\n")
    return folder


def browse(kiosk: Kiosk) -> None:
    """At a table, each control on a bar is pressed from the far side."""
    kiosk.play("wait 16000")
    for name in ("en", "town", "next", "ar", "previous", "access", "larger-text", "close", "back",
                 "fr", "town", "home"):
        kiosk.play(taps(kiosk.targets()[name], pause=600))
    kiosk.play("wait 28000")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        exhibits = [make_exhibit(Path(folder, look), look, background)
                    for look, background in (("playful", "#10252e"), ("plain", "#ffffff"))]
        print_runs((Part(f"{exhibit.name}, {screen}", browse, exhibit, "wait 1"), options)
                   for exhibit in exhibits for screen, options in SCREENS.items())


if __name__ == "__main__":
    main()
