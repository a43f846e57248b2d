"""arm64 instructions in each frame of a jigsaw at 1080p, counted as bench_frames.py does."""

import math
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from bench.bench_frames import Part, print_parts
from bench.visitor import BUNDLED, WAKE, Kiosk, Point, drag, taps

GAMES = {"few": "", "few-turned": "turn = yes", "many": "pieces = 300",
         "many-turned": "pieces = 300\nturn = yes"}
ON_THE_GROUP = 960, 270
Item = dict[str, Any]


def make_exhibit(folder: Path) -> None:
    picture = next(BUNDLED.rglob("* harbour*.png"))
    for name in GAMES:
        shutil.copy(picture, folder / f"{name}.jigsaw.png")
    (folder / "exhibit.ini").write_text("".join(f"[{name}]\n{keys}\n"
                                                for name, keys in GAMES.items()))


def pieces(kiosk: Kiosk) -> dict[int, Item]:
    kiosk.targets()
    return {int(item["name"].removeprefix("piece-")): item for item in kiosk.events[-1]["items"]
            if item["name"].startswith("piece-")}


def place(item: Item) -> Point:
    return item["x"], item["y"]


def way_home(item: Item) -> tuple[Point, Point]:
    return place(item), (item["to"][0], item["to"][1])


def open_from_menu(name: str) -> Callable[[Kiosk], None]:
    def play(kiosk: Kiosk) -> None:
        kiosk.play(taps(kiosk.targets()[name], pause=1000))
    return play


def carry_ten(kiosk: Kiosk) -> None:
    """All ten land, move and lift in the same frames."""
    held = list(pieces(kiosk).values())
    kiosk.play(drag(*(way_home(item) for item in held[::len(held) // 10][:10]))
               + "wait 600")


def tap_ten(kiosk: Kiosk) -> None:
    """All in the same frame."""
    held = list(pieces(kiosk).values())[:10]
    kiosk.play(drag(*((place(item), place(item)) for item in held), frames=2) + "wait 300")


def tap_ten_and_carry(kiosk: Kiosk) -> None:
    for _ in range(3):
        tap_ten(kiosk)
    carry_ten(kiosk)


def twist_five(kiosk: Kiosk) -> None:
    """Two fingers on each."""
    held = [place(item) for item in pieces(kiosk).values()][:5]
    kiosk.play(drag(*(((x + 20 * side, y), (x + 10 * side, y + 30 * side))
                      for x, y in held for side in (-1, 1)), frames=8) + "wait 400")


def finish(kiosk: Kiosk) -> None:
    for item in pieces(kiosk).values():
        kiosk.play(drag(way_home(item), frames=2))
    kiosk.play("wait 2000")


def finish_by_tens(kiosk: Kiosk) -> None:
    while loose := list(pieces(kiosk).values()):
        kiosk.play(drag(*(way_home(item) for item in loose[:10]), frames=2))
    kiosk.play("wait 2000")


def play_twice(kiosk: Kiosk) -> None:
    open_from_menu("few")(kiosk)
    finish(kiosk)
    kiosk.play(taps(kiosk.targets()["more-pieces"], pause=900))
    finish(kiosk)


def joining_script(exhibit: Path, name: str, count: int) -> str:
    """Joins the first pieces a little way off their places."""
    with Kiosk(exhibit) as kiosk:
        kiosk.play(f"open {name}\nwait 500")
        for number in range(1, count + 1):
            if not (item := pieces(kiosk).get(number)):
                continue
            if "turned" in name:
                kiosk.play(taps(*[place(item)] * 3, pause=0))
            item = pieces(kiosk).get(number, item)
            (x, y), (to_x, to_y) = place(item), item["to"]
            kiosk.play(f"down 0 {x} {y}\nwait 20\nmove 0 {to_x} {to_y + 90}\nup 0\nwait 17")
        kiosk.play("wait 800")
        assert len(pieces(kiosk)) <= 300 - count + 1, "the pieces did not join"
        return kiosk.script


def carry_group(kiosk: Kiosk) -> None:
    """Away over the loose pieces, and then home."""
    x, y = ON_THE_GROUP
    kiosk.play(drag(((x, y), (x - 420, y + 200))) + "wait 300")
    group = pieces(kiosk)[1]
    kiosk.play(drag(way_home(group)) + "wait 600")
    assert 1 not in pieces(kiosk), "the group did not go home"


def turn_group(kiosk: Kiosk) -> None:
    x, y = ON_THE_GROUP
    corner = place(pieces(kiosk)[1])
    kiosk.play(drag(((x, y), (x, y)), ((x - 100, y), (x - 90, y - 20))) + "wait 300")
    assert math.dist(corner, place(pieces(kiosk)[1])) > 50, "the group did not turn"
    kiosk.play(drag(((x, y), (x - 300, y))) + taps((x - 300, y), pause=600))


def all_parts(exhibit: Path) -> list[Part]:
    def opened(name: str) -> str:
        return f"open {name}\nwait 600"

    in_menu = WAKE + "\nwait 1000"
    return [Part("300 pieces, opened from the menu", open_from_menu("many-turned"), exhibit,
                 in_menu),
            Part("Ten in hand among 300", carry_ten, exhibit, opened("many")),
            Part("The same, turned", carry_ten, exhibit, opened("many-turned")),
            Part("Ten in hand among 12", carry_ten, exhibit, opened("few")),
            Part("The same, turned", carry_ten, exhibit, opened("few-turned")),
            Part("Ten turned by taps at once among 300", tap_ten, exhibit, opened("many-turned")),
            Part("The same among 12", tap_ten, exhibit, opened("few-turned")),
            Part("Ten among 12 tapped three times, then carried", tap_ten_and_carry, exhibit,
                 opened("few")),
            Part("The same, turned", tap_ten_and_carry, exhibit, opened("few-turned")),
            Part("Five turned by two fingers each", twist_five, exhibit, opened("few-turned")),
            Part("12 pieces won, opened by a script", finish, exhibit, opened("few")),
            Part("300 pieces won", finish_by_tens, exhibit, opened("many")),
            Part("From the menu, 12 pieces and then 24", play_twice, exhibit, in_menu),
            Part("A group of 150 in hand", carry_group, exhibit,
                 joining_script(exhibit, "many", 150)),
            Part("The largest group that turns, of 29", turn_group, exhibit,
                 joining_script(exhibit, "many-turned", 29))]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        make_exhibit(Path(folder))
        print_parts(all_parts(Path(folder)))


if __name__ == "__main__":
    main()
