"""What keeps other people's pictures and words looking well on any screen."""

import numpy as np
from PIL import Image

from rig import cut_out, named, photograph, picks, targets
from scenes import GROUND, PAPER, RED, SIZE, SceneRig, where

BACKGROUND = (0x10, 0x24, 0x2e)
TALL = "800x1400"


class Looks(SceneRig):
    def test_a_wide_scene_on_a_tall_screen_is_lit_and_titled_but_never_covered(self):
        self.put_scene("wood", {"fox": ((10, 10, 60, 60), RED)})
        shot = self.look("wood", size=TALL)
        self.assertTrue(where(shot[530:940], GROUND).all())
        self.assertTrue(where(shot[940:1040, :200], PAPER).any())
        self.assertTrue(where(shot[1040:1150, 200:], PAPER).any())
        self.assertTrue(where(shot[:1], BACKGROUND).all())
        self.assertGreater(shot[459, 0, 1], BACKGROUND[1] + 15)
        self.assertEqual(picks(self.play("wood", "tap 400 400\n", size=TALL)), [None])

    def test_a_white_scene_does_not_outshine_its_title(self):
        self.put("snow/01 snow.png", Image.new("RGB", SIZE, "white"))
        self.assertLess(self.look("snow", size=TALL)[:460, 0].max(), 115)

    def test_a_scene_with_no_edge_casts_no_light(self):
        self.put("bones/01 skull.png", cut_out(SIZE, (100, 100, 700, 400), RED))
        self.assertTrue(where(self.look("bones", size=TALL)[:1200, :1], BACKGROUND).all())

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

    def test_a_sheet_dims_a_light_theme(self):
        self.put("snow/01 snow.png", Image.new("RGB", SIZE, "white"))
        self.put("exhibit.ini", "background = #ffffff\n")
        self.assertLess(self.look("snow", "tap 773 453\n")[200, 10].max(), 140)

    def shrinks_with_its_neighbour(self, key, script, part):
        """Whether a part of the screen changes as the words that lie elsewhere grow longer."""
        shots = []
        for length in range(1, 40, 3):
            self.put("exhibit.ini", f"{key} = {'n' * length}\n")
            self.replay(f"{script}\nwait 1000\nscreenshot a.png\n")
            shots.append(self.shot("a.png")[part])
            if (shots[-1] != shots[0]).any():
                return True
        return False

    def test_bins_have_labels_of_one_size(self):
        for name in "ab":
            self.put(f"things.sort/{name}/{name}1.png", Image.new("RGB", (9, 9), RED))
        self.assertTrue(self.shrinks_with_its_neighbour("[things/b]\ntitle", "open things",
                                                        np.s_[300:, :380]))

    def test_tools_have_labels_of_one_size(self):
        self.put("view.png", photograph(300, 300))
        show = "open view\nwait 1000\n"
        show += "tap {} {}".format(*targets(self.replay(show + "targets"))["more"])
        x, y = targets(self.replay(show + "\nwait 500\ntargets"))["peek"]
        self.assertTrue(self.shrinks_with_its_neighbour("[exhibit/labels]\nswap", show,
                                                        np.s_[y:y + 20, x - 20:x + 20]))

    def test_the_menu_has_titles_of_one_size(self):
        for name in "ab":
            self.put(f"{name}.png", photograph(300, 300))
        self.assertTrue(self.shrinks_with_its_neighbour("[b]\ntitle", "tap 9 9", np.s_[:, :390]))

    def test_a_card_is_not_squeezed_into_a_strip_too_shallow_to_read(self):
        self.put("wood/01 ground.png", Image.new("RGB", SIZE, GROUND))
        self.put("wood/02 log.png", cut_out(SIZE, (0, 115, 620, 480), RED))
        self.put("exhibit.ini", "[wood/log]\ntext = " + "Beetles live in it. " * 9)
        said = self.vitrine("check", self.exhibit, "--size", "800x480", "--diagonal", 7).stderr
        self.assertNotIn("does not fit", said)
