"""Deep zoom in scenes to explore, and how they hang in each look."""

import random

import numpy as np
from PIL import Image

from rig import cut_out, named, picks, targets
from scenes import BLUE, GROUND, MIDDLE, PINK, RED, SIZE, SceneRig, scramble, taps, where

CANVAS = (2400, 1440)
BOX = (1260, 660, 1380, 780)  # on the screen, 420 to 460 across and 220 to 260 down
WHOLE = [0, 0, 800, 480]


def fingers(*strokes, frames=8):
    """They land, move and lift together, and stop before they lift."""
    script = ""
    for frame in range(frames + 1):
        for finger, (start, end) in enumerate(strokes):
            x, y = (a + (b - a) * frame // frames for a, b in zip(start, end))
            script += f"{'move' if frame else 'down'} {finger} {x} {y}\n"
        script += "wait 17\n"
    return script + "wait 200\n" + "".join(f"up {i}\n" for i in range(len(strokes))) + "wait 900\n"


PINCH = fingers(((360, 240), (280, 240)), ((440, 240), (520, 240)))


class Zoom(SceneRig):
    def setUp(self):
        super().setUp()
        stripes = np.full((120, 120, 4), RED + (255,), dtype=np.uint8)
        stripes[:, ::2, :3] = BLUE
        layer = Image.new("RGBA", CANVAS)
        layer.paste(Image.fromarray(stripes), BOX)
        self.put("wood/1 ground.png", Image.new("RGB", CANVAS, GROUND))
        self.put("wood/2 moth.png", layer)

    def view(self, script, *options, **settings):
        views = named(self.play("wood", script, *options, **settings), "view")
        return views[-1]["rect"] if views else WHOLE

    def test_a_zoom_leaves_no_label_in_the_middle_of_a_tall_screen(self):
        views = []
        for title in "Ash wood", "Elm wood":
            self.put("exhibit.ini", f"[wood]\ntitle = {title}\n")
            views.append(self.look("wood", "display 480x800\nwait 9000\n" + fingers(
                ((200, 400), (120, 400)), ((280, 400), (360, 400)))))
        rows = (views[0] != views[1]).any(axis=(1, 2))
        self.assertTrue(rows.any())
        self.assertFalse(rows[150:650].any())

    def test_a_pinch_shows_a_layers_own_pixels_and_touches_follow_it(self):
        self.assertEqual(self.view(PINCH), [-800, -480, *CANVAS])
        moth = self.look("wood", PINCH)[180:300, 460:580]
        self.assertTrue(where(moth[:, ::2], BLUE).all() and where(moth[:, 1::2], RED).all())
        self.assertEqual(picks(self.play("wood", PINCH + taps((425, 240), (575, 290)))),
                         [None, "moth"])

    def test_one_finger_pans_once_it_is_zoomed_and_the_view_outlasts_a_new_screen(self):
        pan = fingers(((300, 200), (400, 250)))
        self.assertEqual(self.view(pan), WHOLE)
        self.assertEqual(self.view(PINCH + pan), [-700, -430, *CANVAS])
        np.testing.assert_allclose(self.view(PINCH + pan + "display 400x240\nwait 1500\n"),
                                   [-350, -215, 1200, 720], atol=1)

    def test_buttons_and_a_double_tap_zoom_too(self):
        buttons = targets(self.play("wood", "targets\n"))
        closer = taps(buttons["zoom-in"]) + "wait 900\n"
        self.assertGreater(self.view(closer)[2], 1000)
        out = targets(self.play("wood", closer + "targets\n"))["zoom-out"]
        self.assertEqual(self.view(closer + taps(out) + "wait 900\n"), WHOLE)
        self.assertGreater(self.view(taps((200, 200)) * 2 + "wait 1200\n")[2], 1000)

    def test_a_tap_is_answered_as_the_finger_lifts(self):
        events = self.play("wood", taps((440, 240)))
        self.assertEqual(named(events, "pick")[0]["t"], named(events, "up")[0]["t"])

    def test_several_children_do_not_zoom_by_accident(self):
        for script in (taps((440, 240)) * 2, taps((200, 200)) * 5, taps((200, 200), (600, 200)),
                       fingers(((100, 200), (200, 200)), ((500, 200), (700, 200))),
                       "down 9 300 300\nwait 2000\n" + fingers(((400, 300), (600, 300)))):
            self.assertEqual(self.view(script + "wait 1200\n"), WHOLE, script)

    def test_a_key_turns_it_off(self):
        self.put("exhibit.ini", "[wood]\nzoom = no\n")
        events = self.play("wood", PINCH + "targets\n")
        self.assertEqual(named(events, "view"), [])
        self.assertNotIn("zoom-in", targets(events))

    def test_a_wide_scene_can_fill_a_tall_screen_and_pan(self):
        self.put("exhibit.ini", "[wood]\nfill = yes\nzoom = no\n")
        x, y, width, height = self.view("", size="480x800")
        self.assertEqual((y, height), (0, 800))
        self.assertEqual(self.view(fingers(((100, 200), (300, 200))), size="480x800"),
                         [x + 200, 0, width, 800])

    def test_a_busy_scene_is_whole_while_it_moves_and_as_it_was_when_it_is_back(self):
        self.put("wood/3 reed.png", cut_out(CANVAS, (600, 300, 1200, 1100), PINK))
        moving = PINCH.replace("wait 200", "screenshot moving.png\nwait 200")
        rested = self.look("wood", moving)
        self.assertGreater(where(rested, PINK)[MIDDLE].mean(), .4)
        differs = where(self.shot("moving.png"), PINK) != where(rested, PINK)
        self.assertLess(differs[MIDDLE].mean(), .02)
        self.assertTrue(where(rested[180:300, 460:580:2], BLUE).all())
        back = fingers(((200, 240), (380, 240)), ((600, 240), (420, 240)))
        self.assertTrue((self.look("wood", PINCH + back) == self.look("wood"))[MIDDLE].all())

    def test_it_survives_a_storm_of_fingers_and_a_zoomed_region_has_its_files_own_edge(self):
        regions = Image.new("RGB", CANVAS, "white")
        regions.paste((255, 0, 0), (960, 600, 1200, 840))
        self.put("_maps/wood.png", regions)
        self.put("exhibit.ini", "[wood]\nmap = _maps/wood.png\nreach = 0\n"
                 "[wood/moth]\nmotion = sway\n"
                 "[wood/glade]\ncolour = #ff0000\n[wood/den]\noutline = 5, 5; 30, 5; 20, 30\n")
        storm = "display 480x800 90\n".join(scramble(random.Random(seed), SIZE, 120)
                                            for seed in range(2))
        again = "display 800x480\nopen wood\nwait 1000\n" + PINCH + taps((158, 200), (162, 200))
        self.assertEqual(picks(self.play("wood", storm + again))[-2:], [None, "glade"])

    def test_it_comes_to_rest(self):
        self.assertEqual(self.frames("wood", PINCH + "wait 30000\n"), self.frames("wood", PINCH))


class Hanging(SceneRig):
    def setUp(self):
        super().setUp()
        self.put("wood/1 ground.png", Image.new("RGB", (600, 800), GROUND))
        self.put("wood/2 fox.png", cut_out((600, 800), (250, 350, 350, 450), RED))

    def test_in_the_plain_look_the_wall_is_bare_and_nothing_lies_on_the_picture(self):
        self.put("exhibit.ini", "[exhibit]\nlook = plain\nbackground = #ffffff\n"
                 "[wood]\ncredit = Lent by a friend\n[wood/fox]\ntext = It hunts at dusk.\n")
        before = self.look("wood")
        ys, xs = np.nonzero(where(before, GROUND))
        picture = np.s_[ys.min():ys.max() + 1, xs.min():xs.max() + 1]
        is_painted = (before[..., 2] <= GROUND[2] + 2) & (before[..., 1] <= GROUND[1] + 2)
        self.assertGreater(is_painted[picture].mean(), .995)
        self.assertTrue((before[:100, :xs.min()] == 255).all())
        after = self.look("wood", taps(targets(self.play("wood", "targets\n"))["fox"]))
        changed = (before != after).any(axis=2)
        self.assertLess(changed[picture].mean(), .06)
        self.assertGreater(changed.sum() - changed[picture].sum(), 1000)

    def test_a_credit_outlasts_the_first_touch(self):
        shots = []
        for credit in "", "credit = Lent by a friend":
            self.put("exhibit.ini", f"[wood]\n{credit}\n")
            shots.append(self.look("wood", taps((400, 240)) + "wait 3000\n" + taps((400, 150))
                                   + "wait 3000\n"))
        self.assertGreater((shots[0] != shots[1]).any(axis=2).sum(), 200)
