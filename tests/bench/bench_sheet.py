"""`vitrine sheet` on a usual collection and on one ten times larger."""

import csv
import io
import tempfile
from pathlib import Path

from PIL import Image

from bench import print_table
from bench.bench_commands import run

GALLERIES = 4
STORY = "A jug of salt-glazed stoneware, found in the harbour in 1987. It held cider."


def furnish(scratch: Path, rows: int) -> None:
    """Galleries with no exhibit.ini, a table for the first, and a text for each picture."""
    Image.new("RGB", (16, 12)).save(picture := io.BytesIO(), "JPEG")
    names = [f"1987.{number}.1" for number in range(rows // GALLERIES)]
    for gallery in range(GALLERIES):
        (folder := scratch / f"exhibit/room{gallery}.gallery").mkdir(parents=True)
        for name in names:
            (folder / f"{name}.jpg").write_bytes(picture.getvalue())
    with (scratch / "texts.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["section", "key", "en", "cy"]] + [
            [f"room{gallery}/{name}", "text", f"{name}: {STORY}", f"{name}\n{STORY}"]
            for gallery in range(GALLERIES) for name in names])
    with (scratch / "table.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["file", "title", "date"]] +
                                   [[f"{name}.jpg", "Jug", "1780"] for name in names])


def measure(rows: int) -> dict[str, str]:
    with tempfile.TemporaryDirectory() as name:
        furnish(scratch := Path(name), rows)
        figures = {"Import a CSV": run(scratch, "sheet", "import", "exhibit", "texts.csv")}
        for kind in "csv", "xlsx":
            figures[f"Export .{kind}"] = run(scratch, "sheet", "export", "exhibit", f"out.{kind}")
        (scratch / "exhibit/exhibit.ini").unlink()
        figures["Import that .xlsx"] = run(scratch, "sheet", "import", "exhibit", "out.xlsx")
        figures["Import a table of a quarter of the pictures"] = run(
            scratch, "sheet", "import", "exhibit", "table.csv", "--into", "room0")
        return figures


def main() -> None:
    usual, large = measure(2_000), measure(20_000)
    print_table(["Seconds (CPU), peak memory", "2,000 pictures", "20,000 pictures"],
                ((step, usual[step], large[step]) for step in usual))


if __name__ == "__main__":
    main()
