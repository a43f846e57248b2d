"""What comes into the studio and goes out of it: 2 GB in one file, and 2,000 photographs."""

import io
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from bench import print_table
from bench.bench_studio_draft import PICTURES, rig, timed

PIECE = bytes(1 << 20)
PIECES = 2048


def photograph(size: tuple[int, int]) -> bytes:
    words = Image.Exif()
    words[0x8298] = "A gift"
    coarse = np.random.default_rng(0).integers(0, 256, (90, 120, 3), dtype=np.uint8)
    Image.fromarray(coarse).resize(size).save(picture := io.BytesIO(), "JPEG", exif=words)
    return picture.getvalue()


def large_file(studio: Any, folder: Path) -> Iterator[list[str]]:
    arrival = studio.post("/api/arrival", {})

    def upload(_: int) -> None:
        reply = studio.request("PUT", "/api/arrival/file?path=a.mp4&arrival=" + arrival["arrival"],
                               iter([PIECE] * PIECES), {"Content-Length": PIECES * len(PIECE)})
        assert reply.status == 204, reply.body

    def download(_: int) -> None:
        with studio.open("GET", "/api/zip") as response:
            while response.read(len(PIECE)):
                pass

    yield timed(studio, "Uploading 2 GB", 1, upload)
    next(folder.rglob("a.mp4")).rename(folder / "_a.bin")
    yield timed(studio, "Downloading that in a zip", 1, download)
    (folder / "_a.bin").unlink()


def gallery(studio: Any) -> Iterator[list[str]]:
    arrival = studio.post("/api/arrival", {})
    small, large = photograph((160, 120)), photograph((4000, 3000))

    def upload(number: int) -> None:
        studio.put(f"/api/arrival/file?path=jug{number}.jpg&arrival={arrival['arrival']}",
                   large if number < 20 else small)

    def thumbnail(number: int) -> None:
        address = f"/api/thumbnail?path=Pictures.gallery/jug{number}.jpg"
        assert studio.request("GET", address).status == 200

    yield timed(studio, "Uploading one of 2,000 small pictures", PICTURES, upload)
    yield timed(studio, "Examining them all", 1,
                lambda _: studio.post("/api/arrival/examine", arrival))
    yield timed(studio, "Adding them, each with its credit", 1,
                lambda _: studio.post("/api/arrival/accept", {**arrival, "words": True}))
    yield timed(studio, "The first thumbnail of a 12-megapixel JPEG", 20, thumbnail)
    yield timed(studio, "The same again", 200, lambda number: thumbnail(number % 20))


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name) / "exhibit"
        studio = rig.Studio([folder], env={"HOME": name})
        try:
            studio.enter()
            print_table(["Milliseconds", "Elapsed (median)", "Processor, with children"],
                        [*large_file(studio, folder), *gallery(studio)])
            status = Path(f"/proc/{studio.process.pid}/status").read_text()
            print(f"\nPeak memory: {int(status.split('VmHWM:')[1].split()[0]) // 1024} MB")
        finally:
            studio.stop()


if __name__ == "__main__":
    main()
