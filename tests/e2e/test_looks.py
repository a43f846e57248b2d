"""What keeps other people's pictures and words looking well on any screen."""

import numpy as np
from PIL import Image

from rig import cut_out, named, photograph
from scenes import GROUND, PAPER, RED, SIZE, SceneRig, picks, where

BACKGROUND = (0x10, 0x24, 0x2e)
TALL = "800x1400"


def rows_of(mask):
    rows = np.nonzero(mask.any(axis=1))[0]
    return rows.min(), rows.max() + 1


class Looks(SceneRig):
    def test_a_wide_scene_on_a_tall_screen_is_lit_and_titled_but_never_covered(self):
        self.put_scene("wood", {"fox": ((10, 10, 60, 60), RED)})
        shot = self.look("wood", size=TALL)
        self.assertTrue(where(shot[530:940], GROUND).all())
        self.assertTrue(where(shot[:460], PAPER).any() and where(shot[940:1100], PAPER).any())
        self.assertTrue(where(shot[0], BACKGROUND).all())
        self.assertGreater(shot[459, 0, 1], BACKGROUND[1] + 15)
        self.assertEqual(picks(self.play("wood", "tap 400 400\n", size=TALL)), [None])

    def test_a_white_scene_does_not_outshine_its_title(self):
        self.put("snow/01 snow.png", Image.new("RGB", SIZE, "white"))
        self.assertLess(self.look("snow", size=TALL)[:460, 0].max(), 115)

    def test_a_scene_with_no_edge_casts_no_light(self):
        self.put("bones/01 skull.png", cut_out(SIZE, (100, 100, 700, 400), RED))
        self.assertTrue(where(self.look("bones", size=TALL)[:1200, 0], BACKGROUND).all())

    def test_a_dark_item_shows_on_the_plain_ground_and_keeps_off_the_edges(self):
        for number in range(8):
            self.put(f"things.sort/bin/{number}.png", Image.new("RGB", (140, 100), BACKGROUND))
        edges = where(self.look("things"), (255, 255, 255))
        self.assertGreater(edges.sum(), 8 * 200)
        self.assertFalse(edges[:, :36].any() or edges[:, -36:].any())

    def test_the_gap_is_dark_in_a_light_theme(self):
        self.put("view.png", photograph(300, 300))
        self.put("exhibit.ini", "background = #ffffff\n")
        board = named(self.play("view", "screenshot a.png\n"), "board")[0]
        x, y, side, _ = board["rect"]
        row, column = divmod(board["tiles"].index(0), 3)
        gap = self.shot("a.png")[y + side * (2 * row + 1) // 6, x + side * (2 * column + 1) // 6]
        self.assertLess(gap.max(), 50)

    def test_neighbouring_labels_shrink_together(self):
        self.put("view.png", photograph(300, 300))
        self.put("tall.png", photograph(300, 300))
        for script, ini, longer in (("open view", "[exhibit/labels]\nhint = ", "Hint, please"),
                                    ("tap 9 9", "[view]\ntitle = ", "W" * 50)):
            shots = []
            for words in ("H", longer):
                self.put("exhibit.ini", ini + words)
                self.replay(f"{script}\nwait 1000\nscreenshot a.png\n")
                shots.append(self.shot("a.png"))
            changed = (shots[0] != shots[1]).any(axis=2)
            self.assertTrue(changed[:, :400].any() if script == "tap 9 9"
                            else np.ptp(rows_of(changed)) > 50, script)

    def test_every_card_can_be_read_on_a_seven_inch_panel(self):
        (self.exhibit / "exhibit.ini").write_text("languages = en\n[things/1]\nwrong = " + "No. " * 18)
        for number in range(7):
            self.put(f"things.sort/bin {number % 3}/{number}.png", photograph(99, 99, number))
        said = self.vitrine("check", self.exhibit, "--size", "800x480", "--diagonal", 7).stderr
        self.assertNotIn("does not fit", said)
