"""Writes assets/art/**.svg and renders assets/exhibit/**.png from them."""

import argparse
import importlib
import pkgutil
from pathlib import Path

from . import scenes
from .render import render
from .sheet import Sheet
from .svg import document

ASSETS = Path(__file__).resolve().parent.parent


def publish(sheet: Sheet) -> None:
    """Leaves an unchanged picture alone, since packing a PNG is the slow part."""
    svg, png = ASSETS / "art" / f"{sheet.name}.svg", ASSETS / "exhibit" / f"{sheet.name}.png"
    text = document(sheet.width, sheet.height, sheet.art)
    if png.exists() and svg.exists() and svg.read_text(encoding="utf-8") == text:
        return
    print(png.relative_to(ASSETS), flush=True)
    for file in (svg, png):
        file.parent.mkdir(parents=True, exist_ok=True)
    png.unlink(missing_ok=True)
    svg.write_text(text, encoding="utf-8")
    render(svg, png, sheet.trim)


def main() -> None:
    known = [module.name for module in pkgutil.iter_modules(scenes.__path__)]
    parser = argparse.ArgumentParser(prog="python3 -m assets.draw", description=__doc__)
    parser.add_argument("--only", choices=known, action="append", help="draw only this activity")
    for name in parser.parse_args().only or known:
        for sheet in importlib.import_module(f"{scenes.__name__}.{name}").sheets():
            publish(sheet)


if __name__ == "__main__":
    main()
