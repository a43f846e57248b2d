"""The studio's draft, for 2,000 pictures that each have three texts in two languages."""

import importlib
import io
import os
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any

from PIL import Image

from bench import ROOT, print_table

os.environ.setdefault("VITRINE", str(ROOT / "build/vitrine"))
sys.path.append(str(ROOT / "tests/e2e"))
# By name, since the type checker would take "studio" for the folder of browser tests.
rig = importlib.import_module("studio")

PICTURES = 2000
STORY = "A jug of salt-glazed stoneware, found in the harbour in 1987. It held cider."


def furnish(folder: Path) -> None:
    Image.new("RGB", (1600, 1200)).save(picture := io.BytesIO(), "JPEG")
    (folder / "jugs.gallery").mkdir()
    with (folder / "exhibit.ini").open("w") as ini:
        ini.write("[exhibit]\nlanguages = en, cy\n")
        for number in range(PICTURES):
            (folder / f"jugs.gallery/jug{number}.jpg").write_bytes(picture.getvalue())
            ini.write(f"\n[jugs/jug{number}]\n" + "".join(
                f"title{code} = Jug {number}\ntext{code} = {STORY}\ncredit{code} = A gift\n"
                for code in ("", "[cy]")))


def processor_seconds(process: int) -> float:
    """Its own, and that of the children that have ended."""
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    return sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")


def timed(studio: Any, name: str, count: int, call: Callable[[int], object]) -> list[str]:
    times, before = [], processor_seconds(studio.process.pid)
    for number in range(count):
        start = time.monotonic()
        call(number)
        times.append(time.monotonic() - start)
    used = (processor_seconds(studio.process.pid) - before) / count
    return [name, f"{median(times) * 1000:.1f}", f"{used * 1000:.1f}"]


def measure(studio: Any) -> list[list[str]]:
    def keystroke(number: int) -> None:
        studio.post("/api/edit", {"tab": "a", "edits": [{
            "section": "jugs/jug1000", "key": "text",
            "was": STORY + "x" * number, "value": STORY + "x" * (number + 1)}]})

    return [
        timed(studio, "The first outline", 1, lambda _: studio.get("/api/outline")),
        timed(studio, "A section", 100, lambda n: studio.get("/api/section", name=f"jugs/jug{n}")),
        timed(studio, "A keystroke, saved and synced", 200, keystroke),
        timed(studio, "A rename", 5, lambda n: studio.post(
            "/api/rename", {"section": f"jugs/jug{n}", "name": f"ewer{n}"})),
        timed(studio, "The first move, which numbers every file", 1, lambda _: studio.post(
            "/api/move", {"section": "jugs/jug1500", "before": "jugs/jug9"})),
        timed(studio, "Undoing that", 1, lambda _: studio.post("/api/undo", {})),
    ]


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        furnish(Path(name))
        studio = rig.Studio([name])
        try:
            studio.enter()
            print_table(["Milliseconds", "Elapsed (median)", "Processor, with children"],
                        measure(studio))
            status = Path(f"/proc/{studio.process.pid}/status").read_text()
            print(f"\nPeak memory: {int(status.split('VmHWM:')[1].split()[0]) // 1024} MB")
        finally:
            studio.stop()


if __name__ == "__main__":
    main()
