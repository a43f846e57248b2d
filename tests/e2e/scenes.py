"""What the tests of explore, find and sort share."""

import numpy as np
from PIL import Image, ImageDraw

from rig import Rig, cut_out

SIZE = (800, 480)
GROUND = (40, 90, 60)
RED, BLUE, PINK, CYAN = (220, 20, 20), (20, 40, 230), (240, 60, 200), (10, 220, 230)
PAPER, ACCENT = (0xf7, 0xf1, 0xe3), (0xf2, 0xa9, 0x3b)
# The central 70% by 60%, which no control or message may cover at first.
MIDDLE = np.s_[96:384, 120:680]


def disc(centre, radius, colour, size=SIZE):
    layer = Image.new("RGBA", size)
    x, y = centre
    ImageDraw.Draw(layer).ellipse((x - radius, y - radius, x + radius, y + radius), colour)
    return layer


def where(shot, colour, tolerance=2):
    return (np.abs(shot - colour) <= tolerance).all(axis=2)


def middle_of(mask):
    ys, xs = np.nonzero(mask)
    return int(np.median(xs)), int(np.median(ys))


def centre(box):
    return (box[0] + box[2]) // 2, (box[1] + box[3]) // 2


def taps(*points):
    return "".join(f"tap {x} {y}\nwait 100\n" for x, y in points)


def drag(start, end):
    return f"down 0 {start[0]} {start[1]}\nwait 50\nmove 0 {end[0]} {end[1]}\nwait 50\nup 0\n"


def scramble(random, size, steps):
    """Ten fingers that land, slide and lift anywhere above the bar."""
    down, script = set(), ""
    for _ in range(steps):
        finger = random.randrange(10)
        place = f"{random.randrange(size[0])} {random.randrange(size[1] * 4 // 5)}"
        if finger not in down:
            script += f"down {finger} {place}\nwait 40\n"
            down.add(finger)
        elif random.random() < 0.4:
            script += f"move {finger} {place}\n"
        else:
            script += f"up {finger}\nwait {random.choice([0, 20, 200])}\n"
            down.remove(finger)
    return script + "".join(f"up {finger}\n" for finger in sorted(down))


class SceneRig(Rig):
    def put_scene(self, folder, boxes):
        """A plain ground, then a rectangle for each name."""
        self.put(f"{folder}/01 ground.png", Image.new("RGB", SIZE, GROUND))
        for number, (name, (box, colour)) in enumerate(boxes.items(), 2):
            self.put(f"{folder}/{number:02} {name}.png", cut_out(SIZE, box, colour))

    def play(self, name, script, *options, **settings):
        return self.replay(f"open {name}\nwait 1000\n{script}", *options, **settings)

    def look(self, name, script="", *options, **settings):
        """The screen once a script has been played and things have settled."""
        self.play(name, f"{script}wait 700\nscreenshot look.png\n", *options, **settings)
        return self.shot("look.png")

    def frames(self, name, script):
        return self.play(name, script)[-1]["frames"]

    def refusal(self, name):
        (self.scratch / "script").write_text(f"open {name}\n")
        return self.vitrine("replay", self.exhibit, "script", "--size", "800x480", status=1).stderr
