"""What a visitor waits for, and the memory that it takes, at 1080p.

The real program is fed a script through a pipe, and timed between two of its events, by the wall
clock and by the CPU time of all its threads. The simulated clock waits for every decode.
A figure from the cache is the median of three runs, of which the first fills it.
"""

import re
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

from bench import exhibits, print_table
from bench.busy_visit import PARTS, slide
from bench.visitor import ACCESS, BUNDLED, WAKE, Kiosk, Point, Time, taps

RUNS = 3
# The menu is asked for at once, so start-up counts and nothing has been made ahead.
USABLE_MENU, FILLED_MENU = "key select\nwait 1", "key select\nwait 17"


def percentile(times: list[Time], share: int = 50) -> Time:
    return Time(*np.percentile(times, share, axis=0))


def time_from_start(exhibit: Path, steps: str, *options: str, runs: int = RUNS) -> Time:
    times = []
    for _ in range(runs):
        with Kiosk(exhibit, *options) as kiosk:
            kiosk.play(steps)
            times.append(kiosk.age())
    return percentile(times)


def steps_to_first_art(exhibit: Path) -> str:
    """The first frames show only the invitation. These steps end with the first that has more."""
    with tempfile.TemporaryDirectory() as scratch, Kiosk(exhibit) as kiosk:
        colours: list[int] = []
        while not colours or colours[-1] == colours[0]:
            kiosk.play(f"wait {17 if colours else 1}\nscreenshot {scratch}/frame.png")
            with Image.open(f"{scratch}/frame.png") as frame:
                top = frame.crop((0, 0, frame.width, frame.height // 3))
                colours.append(len(top.getcolors(top.width * top.height)))
    return f"wait {1 + 17 * (len(colours) - 1)}"


def activities(exhibit: Path) -> list[str]:
    """Without the numbered copies in a made exhibit."""
    return [re.sub(r"^\d+ |\..*", "", path.name) for path in sorted(exhibit.iterdir())
            if path.suffix not in (".ini", ".menu") and not re.search(r"^_|[1-9]0?$", path.stem)]


def opening_times(exhibit: Path, *options: str) -> dict[str, Time]:
    """From `open` to the game's first frame, before the attract loop has loaded anything."""
    times: dict[str, list[Time]] = {name: [] for name in activities(exhibit)}
    for name, taken in times.items():
        for _ in range(RUNS):
            with Kiosk(exhibit, *options) as kiosk:
                kiosk.play("wait 1")
                taken.append(kiosk.play(f"open {name}\nwait 17"))
    return {name: percentile(taken) for name, taken in times.items()}


def peak_memory(exhibit: Path, names: list[str]) -> str:
    """Over the attract loop, the menu, and these activities with a card and a sheet over them."""
    with Kiosk(exhibit) as kiosk:
        kiosk.play(WAKE)
        for name in names:
            kiosk.play(f"open {name}\nwait 100\nkey next\nkey select\nwait 400\n{taps(ACCESS)}"
                       "key back\nkey back\nwait 400")
        return f"{kiosk.peak_megabytes():.1f}"


def peak_memory_of_a_long_visit() -> str:
    """Every part twice, in opposite orders, and then the whole attract loop."""
    with Kiosk(BUNDLED) as kiosk:
        kiosk.play(WAKE)
        for _, part in [*reversed(PARTS), *PARTS]:
            part(kiosk)
        kiosk.play("wait 260000")
        return f"{kiosk.peak_megabytes():.1f}"


def dragged_frames(kiosk: Kiosk, start: Point, end: Point) -> list[str]:
    """Each is one move of a finger that goes to and fro, and the frame that shows it."""
    kiosk.play(f"down 1 {start[0]} {start[1]}\nwait 500")
    places = (np.add(start, np.subtract(end, start) * (5 + abs(i % 40 - 20)) // 30)
              for i in range(600))
    times = [kiosk.play(f"move 1 {x} {y}\nwait 17") for x, y in places]
    kiosk.play("up 1")
    return [str(percentile(times, share)) for share in (50, 99)]


def report_sizes(cache: tuple[str, str]) -> None:
    columns = []
    for exhibit in exhibits.tiny(), BUNDLED, exhibits.tenfold():
        runs = 1 if exhibit == exhibits.tenfold() else RUNS
        first_art = steps_to_first_art(exhibit)
        times = [time_from_start(exhibit, first_art, runs=runs),
                 time_from_start(exhibit, first_art, *cache), time_from_start(exhibit, USABLE_MENU),
                 time_from_start(exhibit, FILLED_MENU, runs=runs),
                 time_from_start(exhibit, FILLED_MENU, *cache),
                 max(opening_times(exhibit).values()), max(opening_times(exhibit, *cache).values())]
        columns.append([*map(str, times), peak_memory_of_a_long_visit() if exhibit == BUNDLED
                        else peak_memory(exhibit, activities(exhibit))])
    again = "The same, from the cache"
    names = ["Start to the first frame with art", again, "Start to a usable menu",
             "Start to its last thumbnail", again, "Opening the slowest activity", again,
             "Peak memory, MB"]
    print_table(["ms (CPU ms)", "Tiny", "Bundled", "Tenfold"], zip(names, *columns))


def report_drags() -> None:
    with Kiosk(BUNDLED) as kiosk:
        kiosk.play("open harbour\nwait 2000")
        tile = dragged_frames(kiosk, *slide(kiosk.named("board")[-1]))
        kiosk.play("open who-is-who\nwait 2000")
        item = dragged_frames(kiosk, kiosk.targets()["whelk"], (1300, 600))
    print_table(["Touch to flip request, ms (CPU ms)", "Median", "99th percentile"],
                [["A puzzle's tile", *tile], ["A sort's item", *item]])


def photograph_row(kind: str, cache: tuple[str, str]) -> list[str]:
    """Only the baseline JPEGs are quick enough to time more than once."""
    folder = exhibits.photographs(kind)
    size = next(folder.iterdir()).stat().st_size / 1e6
    runs = RUNS if kind == "JPEG" else 1
    times = [time_from_start(folder, USABLE_MENU, runs=runs),
             time_from_start(folder, FILLED_MENU, runs=runs),
             time_from_start(folder, FILLED_MENU, *cache)]
    played = [path.stem for path in folder.iterdir()][:exhibits.PHOTOGRAPHS if runs > 1 else 2]
    return [f"{kind}, {size:.1f} MB each", *map(str, times), peak_memory(folder, played)]


def report_photographs(cache: tuple[str, str]) -> None:
    print_table(["Twelve of 24 megapixels, ms (CPU ms)", "Usable menu", "Every thumbnail",
                 "From the cache", "Peak MB"],
                [photograph_row(kind, cache) for kind in exhibits.FORMATS])


def report_scenes(cache: tuple[str, str]) -> None:
    scenes = {"40 RGBA layers at 4K": exhibits.scene(40, exhibits.UHD, 500),
              "500 RGBA layers at 1080p": exhibits.scene(500, exhibits.FULL_HD, 100),
              "A JPEG colour map of 50 regions": exhibits.colour_map(50),
              "A sort of 200 items and 10 bins": exhibits.heap(10, 200)}
    print_table(["Start to a large scene, ms (CPU ms)", "First time", "From the cache", "Peak MB"],
                ([name, *(str(time_from_start(folder, "open scene\nwait 17", *cache, runs=runs))
                          for runs in (1, RUNS)), peak_memory(folder, ["scene"])]
                 for name, folder in scenes.items()))


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        cache = ("--cache", scratch)
        report_sizes(cache)
        report_drags()
        report_photographs(cache)
        report_scenes(cache)


if __name__ == "__main__":
    main()
