"""arm64 instructions in each frame of pairs and a quiz at 1080p, as bench_frames.py counts."""

import tempfile
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

from PIL import Image

from bench.bench_frames import Part, print_parts
from bench.visitor import BUNDLED, WAKE, Kiosk, Point, taps

PICTURES = 50
STORY = "The Moon pulls on the sea, and the Earth turns beneath the two bulges that it raises. " * 2
WORDS = "".join(f"answer{n} = The tide of the {n * 111} islands\n" for n in range(1, 7))
PHOTOS = "".join(f"answer{n} = few.pairs/p{n}.jpg\n" for n in range(4, 0, -1))
QUIZZES = {"words": WORDS + "right = 1", "photo": WORDS + "right = 1\nphoto = few.pairs/p1.jpg",
           "pictures": PHOTOS + "right = 1", "poll": WORDS}
Play = Callable[[Kiosk], None]


def make_exhibit(folder: Path) -> None:
    picture = Image.open(next(BUNDLED.rglob("* harbour*.png"))).convert("RGB")
    ini = f"[many]\ncount = {PICTURES}\n"
    for name, count in ("few", 6), ("many", PICTURES):
        (folder / f"{name}.pairs").mkdir()
        for n in range(1, count + 1):
            picture.crop((10 * n, 0, 10 * n + 800, 600)).save(folder / f"{name}.pairs/p{n}.jpg")
            ini += f"[{name}/p{n}]\ntext = {n}. {STORY}\n" * (n % 2)
    for name, keys in QUIZZES.items():
        ini += f"[{name}]\ntype = quiz\n" + "".join(
            f"[{name}/q{n}]\ntext = What turns tide {n}?\nwhy = {n}. {STORY}\n{keys}\n"
            for n in range(2))
    (folder / "exhibit.ini").write_text(ini)


def pairs(kiosk: Kiosk) -> list[list[Point]]:
    kiosk.targets()
    places = defaultdict(list)
    for item in kiosk.events[-1]["items"]:
        places[item["name"]].append((item["x"], item["y"]))
    return [places[f"p{n}"] for n in range(1, PICTURES + 1) if f"p{n}" in places]


def touch(*names: str) -> Play:
    def play(kiosk: Kiosk) -> None:
        for name in names:
            kiosk.play(taps(kiosk.targets()[name], pause=900))
    return play


def win_pairs(kiosk: Kiosk) -> None:
    touch("two-players")(kiosk)
    cards = pairs(kiosk)
    kiosk.play(taps(cards[0][0], cards[1][0], pause=300) + "wait 1600")
    for pair in cards:
        kiosk.play(taps(*pair, pause=300))
    kiosk.play("wait 1500")
    touch("play-again")(kiosk)


def turn_ten(kiosk: Kiosk) -> None:
    """All ten lift in one frame."""
    cards = [pair[half] for half in (0, 1) for pair in pairs(kiosk)][:10]
    kiosk.play("".join(f"down {finger} {x} {y}\n" for finger, (x, y) in enumerate(cards))
               + "wait 60\n" + "".join(f"up {finger}\n" for finger in range(10)) + "wait 2200")


def all_parts(exhibit: Path) -> list[Part]:
    def opened(name: str) -> str:
        return f"open {name}\nwait 600"

    quiz = touch("answer2", "next", "answer1", "next", "play-again")
    return [Part("Pairs, opened from the menu", touch("few"), exhibit, WAKE + "\nwait 1000"),
            Part("6 pairs, won and dealt again", win_pairs, exhibit, opened("few")),
            Part("Ten fingers on 6 pairs", turn_ten, exhibit, opened("few")),
            Part("Ten fingers on 50 pairs", turn_ten, exhibit, opened("many")),
            Part("A quiz, opened from the menu", touch("photo"), exhibit, WAKE + "\nwait 1000"),
            *(Part(f"A quiz to its score and again: {name}", quiz, exhibit, opened(name))
              for name in QUIZZES)]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        make_exhibit(Path(folder))
        print_parts(all_parts(Path(folder)))


if __name__ == "__main__":
    main()
