"""The main screens in each direction of text, and each kind of activity, against reference
pictures.

After a change that is meant, draw the references again, and look at them before committing:
    DRAW_REFERENCES=1 python3 tests/run.py test_screens
"""

import os
from pathlib import Path

import numpy as np
from PIL import Image

from rig import BUNDLED, cut_out
from visit import BUTTONS, SEA, VisitRig, choose, keys, silence

REFERENCES = Path(__file__).parent / "references"
# Releases of FreeType and of the fonts differ at the edges of letters, so pictures are compared
# at half size. A missing word or a moved button is well beyond these.
LEVELS, PIXELS = 56, 40

INI = """[exhibit]
languages = {}
title[en] = The shore
title[ar] = الشاطئ
timeout = 5
[bay]
title[en] = The bay
title[ar] = الخليج
sound = _bay.wav
caption[en] = Waves break on the rocks.
caption[ar] = تتكسر الأمواج على الصخور.
[shore]
title[en] = Low tide
title[ar] = الجزر
"""

TOUR = f"""wait 3000
screenshot attract.png
tap 9 9
wait 600
screenshot menu.png
{keys("next", "previous", "previous", "select")}wait 600
screenshot languages.png
{keys("back", "next", "select")}wait 600
screenshot access.png
{keys(*["next"] * BUTTONS, "select")}open bay
wait 1000
screenshot game.png
wait 8500
screenshot countdown.png
"""

# An activity of the bundled exhibit, and a visitor's first moves in it.
FIRST_MOVES = {
    "explore": ("kelp-forest", choose(7)),
    "find": ("rock-pool", choose(3) + "wait 500\n" + choose(1)),
    "sort": ("who-is-who", choose(1) + "wait 500\n" + keys("select")),
    "runner": ("otter-run", "tap 400 200\nwait 2000\n"),
    "puzzle": ("harbour", keys("left", "down", "right", "up")),
    "jigsaw": ("puffins", choose(2)),
    "gallery": ("sketchbook", ""),
    "picture": ("sketchbook", choose(1)),
    "compare": ("tides", ""),
    "page": ("about", ""),
    "pairs": ("twins", choose(2)),
    "quiz": ("shore-quiz", choose(1)),
}


class Screens(VisitRig):
    def stray_pixels(self, name, reference):
        with Image.open(self.scratch / f"{name}.png") as shot, Image.open(reference) as wanted:
            halves = [np.array(image.convert("RGB").reduce(2), dtype=int)
                      for image in (shot, wanted)]
        return (abs(halves[0] - halves[1]).max(axis=2) > LEVELS).sum()

    def compare(self, name, suffix):
        reference = REFERENCES / f"{name}-{suffix}.png"
        if os.environ.get("DRAW_REFERENCES"):
            with Image.open(self.scratch / f"{name}.png") as shot:
                shot.quantize(256, Image.MAXCOVERAGE).save(reference, optimize=True)
        self.assertTrue(reference.exists(), f"{reference} is missing")
        self.assertLessEqual(self.stray_pixels(name, reference), PIXELS, reference.name)

    def tour(self, languages, suffix):
        self.put("bay/sea.png", cut_out((480, 320), (0, 0, 480, 320), SEA + (255,)))
        self.put("_bay.wav", silence(3))
        self.put_scene()
        self.put("exhibit.ini", INI.format(languages))
        self.replay(TOUR, "--diagonal", 3.5, size="480x320")
        for name in ("attract", "menu", "languages", "access", "game", "countdown"):
            self.compare(name, suffix)

    def test_left_to_right(self):
        self.tour("en, ar, fr, es, de, it", "ltr")

    def test_right_to_left(self):
        self.tour("ar, en, fr, es, de, it", "rtl")
        self.assertGreater(self.stray_pixels("menu", REFERENCES / "menu-ltr.png"), PIXELS)

    def test_when_nothing_can_play_the_screen_says_why(self):
        self.put_puzzles(1)
        broken = self.exhibit / "view-00.png"
        broken.write_bytes(broken.read_bytes()[:300])
        events = self.replay("wait 500\ntap 99 99\nkey select\nwait 500\nscreenshot apology.png",
                             "--diagonal", 3.5, size="480x320", status=1)
        self.assertEqual([event["event"] for event in events], ["down", "up", "end"])
        self.compare("apology", "ltr")

    def test_each_kind_of_activity(self):
        script = "".join(f"open {name}\nwait 1500\n{moves}wait 1000\nscreenshot {kind}.png\n"
                         for kind, (name, moves) in FIRST_MOVES.items())
        self.replay(script, "--diagonal", 7, exhibit=BUNDLED, size="640x384")
        for kind in FIRST_MOVES:
            with self.subTest(kind):
                self.compare(kind, "ltr")
