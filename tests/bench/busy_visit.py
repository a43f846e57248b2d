"""Plays each part of the bundled exhibit busily at 1080p, by what `targets` lists."""

from collections.abc import Callable, Iterable, Sequence
from itertools import cycle, islice
from typing import Any

from bench.visitor import CORNER, Kiosk, Point, drag, taps

CHROME = {"home", "back", "access", "en", "fr", "ar", "close", "next", "previous", "hint", "peek",
          "zoom-in", "zoom-out", "one-player", "two-players"}
MIDDLE = (800, 500)


def press(kiosk: Kiosk, *names: str) -> None:
    for name in names:
        kiosk.targets(after=taps(kiosk.targets()[name], pause=600))


def things(kiosk: Kiosk) -> list[dict[str, Any]]:
    """The targets that are the activity's own."""
    kiosk.targets()
    return [item for item in kiosk.events[-1]["items"] if item["name"] not in CHROME]


def place(item: dict[str, Any]) -> Point:
    return item["x"], item["y"]


def play_until_won(kiosk: Kiosk, attempts: Iterable[str]) -> None:
    wins = len(kiosk.named("won"))
    for steps in islice(attempts, 200):
        kiosk.play(steps)
        if len(kiosk.named("won")) > wins:
            kiosk.play("wait 3000")
            return
    raise RuntimeError("the game was not won")


def wait_until_won(kiosk: Kiosk) -> None:
    play_until_won(kiosk, cycle(["wait 500"]))


def play_by(kiosk: Kiosk, move: Callable[[list[dict[str, Any]], int], str]) -> None:
    """`move` gets what can be touched now, and the number of the turn."""
    play_until_won(kiosk, (move(items, turn) if items else "wait 300"
                           for turn in range(200) for items in [things(kiosk)]))


def touch_in_turn(items: list[dict[str, Any]], turn: int) -> str:
    return taps(place(items[turn * 7 % len(items)]), pause=270)


def drag_three(items: list[dict[str, Any]], turn: int) -> str:
    """Three children at once, who get it wrong on their first turn."""
    strokes = [(place(item), (item["to"][0], item["to"][1]))
               for item in items if "to" in item][:3]
    if not turn:
        strokes = [(start, strokes[i - 1][1]) for i, (start, _) in enumerate(strokes)]
    return drag(*strokes) if strokes else "wait 300"


def play_explore(kiosk: Kiosk) -> None:
    for turn in range(18):
        kiosk.play(touch_in_turn(things(kiosk), turn))
    assert len(kiosk.named("pick")) >= 9


def play_find(kiosk: Kiosk) -> None:
    kiosk.play("wait 17000")
    play_by(kiosk, lambda items, turn: taps(place(items[turn % len(items)]), pause=270))


def play_runner(kiosk: Kiosk) -> None:
    play_until_won(kiosk, cycle([taps((960, 600), pause=640)]))


def slide(board: dict[str, Any]) -> tuple[Point, Point]:
    """From the far end of the gap's row, by one tile."""
    left, top, width, _ = board["rect"]
    side = width // board["columns"]
    row, column = divmod(board["tiles"].index(0), board["columns"])
    start, way = (0, 1) if column else (board["columns"] - 1, -1)
    x, y = left + start * side + side // 2, top + row * side + side // 2
    return (x, y), (x + way * side, y)


def play_puzzle(kiosk: Kiosk) -> None:
    """Every tool, and a deal at each difficulty."""
    press(kiosk, "more")
    (easy, y), (hard, _) = (kiosk.targets()[end] for end in ("easy", "hard"))
    for x in hard, (easy + hard) // 2, easy:
        deals = len(kiosk.named("board"))
        kiosk.play(taps((x, y), pause=700))
        assert len(kiosk.named("board")) > deals
        for _ in range(2):
            kiosk.play(drag(slide(kiosk.named("board")[-1])))
    press(kiosk, "numbers", "peek", "peek", "undo", "hint", "hint", "swap", "swap", "finish")
    wait_until_won(kiosk)


def pinch_and_roam(kiosk: Kiosk) -> None:
    x, y = MIDDLE
    views = len(kiosk.named("view"))
    kiosk.play(drag(((x - 100, y), (x - 350, y)), ((x + 100, y), (x + 350, y)))
               + drag((MIDDLE, (x - 500, y - 200)), frames=8) + "wait 1500\n")
    press(kiosk, "zoom-out")
    assert len(kiosk.named("view")) > views


def look_closely(kiosk: Kiosk) -> None:
    """In twice and out again, with a card open."""
    press(kiosk, "seal")
    x, y = 960, 620
    for start, end in (60, 120), (60, 120), (200, 40):
        views = len(kiosk.named("view"))
        kiosk.play(drag(((x - start, y), (x - end, y)), ((x + start, y), (x + end, y)))
                   + "wait 1500")
        assert len(kiosk.named("view")) > views
    play_explore(kiosk)


def tour_places(kiosk: Kiosk) -> None:
    pinch_and_roam(kiosk)
    for _ in range(3):
        press(kiosk, "next")
        kiosk.play("wait 900")


def browse(kiosk: Kiosk) -> None:
    press(kiosk, "jellyfish", "next", "next")
    kiosk.play(drag((MIDDLE, (200, 500)), frames=10) + "wait 600")
    pinch_and_roam(kiosk)
    press(kiosk, "all-pictures")


def compare(kiosk: Kiosk) -> None:
    handle = place(things(kiosk)[0])
    kiosk.play(drag((handle, (handle[0] + 400, handle[1]))))
    pinch_and_roam(kiosk)


def turn_a_pair(items: list[dict[str, Any]], turn: int) -> str:
    """Every other turn is a miss."""
    cards = [item for item in items if (item["name"] == items[0]["name"]) == bool(turn % 2)]
    return taps(place(items[0]), place(cards[-1] if cards else items[-1])) + "wait 1500"


def take_the_quiz(kiosk: Kiosk) -> None:
    play_until_won(kiosk, (taps(listed.get("next") or listed["answer1"], pause=1500)
                           for _ in range(200) for listed in [kiosk.targets()]))


def from_the_menu(card: str, play: Callable[[Kiosk], None]) -> Callable[[Kiosk], None]:
    def visit(kiosk: Kiosk) -> None:
        press(kiosk, card)
        kiosk.play("wait 600")
        play(kiosk)
        press(kiosk, "home")
    return visit


def use_the_menu(kiosk: Kiosk) -> None:
    """The focus, a further page, the sound's controls, and the countdown."""
    kiosk.play("key next\nwait 250\n" * 8)
    press(kiosk, "more", "about", "home", "back", "access", "louder", "quieter", "mute", "mute",
          "close")
    kiosk.play("wait 64000\n" + taps(CORNER))


def change_style(kiosk: Kiosk) -> None:
    """Each of these builds the whole screen again."""
    press(kiosk, "fr", "ar", "en", "access", "larger-text", "larger-text", "close")


# Each starts and ends in the menu.
PARTS: Sequence[tuple[str, Callable[[Kiosk], None]]] = [
    ("Explore", from_the_menu("kelp-forest", play_explore)),
    ("Zooming into layers", from_the_menu("kelp-forest", look_closely)),
    ("Find", from_the_menu("rock-pool", play_find)),
    ("Sort", from_the_menu("who-is-who", lambda kiosk: play_by(kiosk, drag_three))),
    ("Runner", from_the_menu("otter-run", play_runner)),
    ("Puzzle", from_the_menu("harbour", play_puzzle)),
    ("Jigsaw", from_the_menu("puffins", lambda kiosk: play_by(kiosk, drag_three))),
    ("A picture with places", from_the_menu("strandline", tour_places)),
    ("Gallery", from_the_menu("sketchbook", browse)),
    ("Then and now", from_the_menu("tides", compare)),
    ("Pairs", from_the_menu("twins", lambda kiosk: play_by(kiosk, turn_a_pair))),
    ("Quiz", from_the_menu("shore-quiz", take_the_quiz)),
    ("Menus, page, sheet and countdown", use_the_menu),
    ("Changing language and text size", change_style),
]
