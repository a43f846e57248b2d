"""One picture of the exhibit."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from .brush import place

WIDTH, HEIGHT = 1920, 1080


@dataclass(frozen=True)
class Sheet:
    name: str  # relative to the exhibit, without a suffix
    art: str
    width: int = WIDTH
    height: int = HEIGHT
    trim: bool = False  # a cut-out, whose PNG loses its empty margins


def with_poster(sheet: Sheet, top: int) -> Iterator[Sheet]:
    """A picture, and the band of it from `top` down that fills a wide card in the menu."""
    scale = 800 / sheet.width
    yield sheet
    yield Sheet(f"_posters/{sheet.name.split()[-1]}", place(sheet.art, -1j * top * scale, scale),
                800, 450)


def layers(folder: str, stack: Sequence[tuple[str, str | list[str]]]) -> Iterator[Sheet]:
    """Numbers named layers, bottom first. A list of drawings becomes a folder of frames."""
    for order, (name, art) in enumerate(stack, 1):
        stem = f"{folder}/{order:02} {name}"
        if isinstance(art, str):
            yield Sheet(stem, art)
        else:
            yield from (Sheet(f"{stem}/{i:02}", frame) for i, frame in enumerate(art, 1))
