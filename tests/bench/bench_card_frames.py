"""arm64 instructions in each frame of a shared screen at 1080p, counted as bench_frames.py does."""

from collections.abc import Callable

from bench import demanding
from bench.bench_frames import Part, print_runs
from bench.busy_visit import press
from bench.visitor import Kiosk, drag, taps


def sort_everything(kiosk: Kiosk) -> None:
    """A tap on each item. Then three children drag at once, first to one bin and then home."""
    press(kiosk, "who-is-who")
    kiosk.targets()
    kiosk.play(taps(*((item["x"], item["y"]) for item in kiosk.events[-1]["items"]
                      if "to" in item), pause=100))
    for turn in range(20):
        kiosk.targets()
        items = [item for item in kiosk.events[-1]["items"] if "to" in item][::2][:3]
        if not items:
            break
        ends = [(item if turn else items[0])["to"] for item in items]
        kiosk.play(drag(*(((item["x"], item["y"]), (x, y)) for item, (x, y) in zip(items, ends)),
                        frames=8))
    assert kiosk.named("won")
    kiosk.play("wait 3000")
    press(kiosk, "play-again")


def sort_in_large_arabic(kiosk: Kiosk) -> None:
    press(kiosk, "ar", "access", "larger-text", "close")
    sort_everything(kiosk)


def open_cards(*names: str) -> Callable[[Kiosk], None]:
    """All in one frame, and then each is closed."""
    def play(kiosk: Kiosk) -> None:
        press(kiosk, "kelp-forest")
        places = kiosk.targets()
        kiosk.play(drag(*((places[name], places[name]) for name in names), frames=3) + "wait 600")
        assert len(kiosk.named("pick")) == len(names)
        if "photo" in kiosk.targets():
            press(kiosk, "photo")
        while "close" in kiosk.targets():
            press(kiosk, "close")
    return play


def run(kiosk: Kiosk) -> None:
    press(kiosk, "otter-run")
    kiosk.play(taps((960, 600), pause=640) * 70)
    assert kiosk.named("won")


def main() -> None:
    wordy = demanding.long_cards()
    parts = [Part("Six cards at once",
                  open_cards("puffin", "gannet", "mussels", "urchin", "crab", "seal")),
             Part("Two long cards with photos", open_cards("crab", "seal"), wordy),
             Part("Sort", sort_everything), Part("Sort in large Arabic", sort_in_large_arabic),
             Part("Runner", run)]
    print_runs((part._replace(name=part.name + ", at a table" * len(options)), options)
               for options in ((), ("--table",)) for part in parts)


if __name__ == "__main__":
    main()
