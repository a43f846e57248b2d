"""A small exhibit with flat pictures, and the places of the kiosk's own controls on it."""

import io
import json
import subprocess
import wave

import numpy as np

from rig import VITRINE, Rig, cut_out, named, photograph, targets

SIZE = (800, 480)
SEA, CRAB, STAR = (30, 90, 140), (220, 60, 40), (240, 220, 60)
# On the default screen of the rig, from left to right. LANGUAGE is the last of them, or their list.
HOME, LANGUAGE, ACCESS = "tap 27 453\n", "tap 731 453\n", "tap 773 453\n"
TOUCH_CRAB = "tap 250 240\n"
WAKE = "tap 400 200\nwait 500\n"
# The access sheet's tiles, in the order of the focus.
LARGER_TEXT, LESS_MOTION, BUTTONS, QUIETER, LOUDER, MUTE = range(6)


def keys(*names):
    return "".join(f"key {name}\n" for name in names)


def choose(index):
    """Shows the focus, moves it to this stop, and selects it."""
    return keys(*["next"] * (index + 1), "select")


def silence(seconds):
    data = io.BytesIO()
    with wave.open(data, "wb") as sound:
        sound.setparams((1, 1, 8000, 0, "NONE", ""))
        sound.writeframes(b"\x80" * 8000 * seconds)
    return data.getvalue()


def times(events, name):
    return [round(event["t"], 2) for event in named(events, name)]


def earned(events):
    """For each game that ended, whether it counts as a win."""
    return [event["earned"] for event in named(events, "won")]


def rest(place, meanwhile="", milliseconds=5000):
    """A hand that lies on the place of a tap, too briefly to be a palm."""
    half = f"wait {milliseconds // 2}\n"
    return f"{place.replace('tap', 'down 9')}{half}{meanwhile}{half}up 9\nwait 500\n"


def opened(events):
    return [event["activity"] for event in named(events, "open")]


class VisitRig(Rig):
    def start(self, size="800x480", *options, exhibit=None):
        """Starts a replay that `do` and `touch` then drive, a step at a time."""
        self.events = []
        self.process = self.enterContext(subprocess.Popen(
            [VITRINE, "replay", exhibit or self.exhibit, "-", "--size", size, "--seed", "1",
             *options], cwd=self.scratch, env=self.environment(), text=True,
            stdin=subprocess.PIPE, stdout=subprocess.PIPE))

    def do(self, script):
        """Plays the steps, and returns what can be touched afterwards."""
        print(f"{script}targets", file=self.process.stdin, flush=True)
        for line in self.process.stdout:
            self.events.append(json.loads(line))
            if self.events[-1]["event"] == "targets":
                return targets(self.events)
        self.fail("the kiosk stopped")

    def touch(self, name, wait=1000):
        return self.do("tap {} {}\nwait {}\n".format(*targets(self.events)[name], wait))

    def view(self):
        self.do("screenshot view.png\n")
        return self.shot("view.png")

    def put_scene(self, name="shore"):
        self.put(f"{name}/1 sea.png", cut_out(SIZE, (0, 0, *SIZE), SEA + (255,)))
        self.put(f"{name}/2 crab.png", cut_out(SIZE, (200, 200, 300, 280), CRAB + (255,)))
        self.put(f"{name}/3 star.png", cut_out(SIZE, (520, 200, 600, 280), STAR + (255,)))

    def put_puzzles(self, count):
        names = [f"view-{index:02}" for index in range(count)]
        for index, name in enumerate(names):
            self.put(f"{name}.png", photograph(120, 120, index))
        return names

    def difference(self, first, second):
        """The share of pixels that differ."""
        return (self.shot(first) != self.shot(second)).any(axis=2).mean()

    def changed_box(self, first, second):
        rows, columns = np.nonzero((self.shot(first) != self.shot(second)).any(axis=2))
        return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1
