"""Then and now, and the enlarged photo: the two plainest uses of the viewer."""

import numpy as np
from PIL import Image

from rig import named, photograph, picks
from visit import VisitRig, keys

RED, GREEN, BLUE = (200, 30, 30), (30, 160, 60), (30, 60, 200)
OPEN = "open quay\nwait 300\n"


def pinch(x, y, start, end):
    return (f"down 0 {x - start} {y}\ndown 1 {x + start} {y}\nwait 30\n"
            f"move 0 {x - end} {y}\nmove 1 {x + end} {y}\nwait 30\nup 0\nup 1\nwait 400\n")


def slow_drag(start, end):
    return "down 0 {} {}\nwait 30\nmove 0 {} {}\nwait 500\nup 0\nwait 400\n".format(*start, *end)


class ViewerRig(VisitRig):
    def rect(self):
        return named(self.events, "view")[-1]["rect"]


class Compare(ViewerRig):
    def put_flat(self, **colours):
        for index, (name, colour) in enumerate(colours.items()):
            self.put(f"quay.compare/{name}.png",
                     Image.new("RGB", (600 * (index + 1), 300 * (index + 1)), colour))

    def open(self, *options):
        self.start("800x480", *options)
        return self.do(OPEN)

    def row(self):
        """Where each colour starts, along a row above the handle."""
        row = [tuple(pixel) for pixel in self.view()[90]]
        return {colour: row.index(colour) for colour in (RED, GREEN, BLUE) if colour in row}

    def assert_line_at(self, x, right=BLUE):
        self.assertAlmostEqual(self.row()[right], x, delta=4)

    def test_the_line_follows_a_finger_a_tap_and_the_keys(self):
        self.put_flat(then=RED, now=BLUE)
        self.assertEqual(self.open()["wipe"][0], 400)
        self.assert_line_at(400)
        self.do("down 0 300 60\nwait 30\nmove 0 550 70\nwait 30\n")
        self.assert_line_at(550)
        self.do("up 0\nwait 500\ntap 200 100\nwait 500\n")
        self.assert_line_at(200)
        self.do(keys("right", "right") + "wait 500\n")
        self.assert_line_at(200 + self.rect()[2] / 5)
        self.touch("then")
        self.assertEqual(set(self.row()), {RED})
        self.do(keys("next", "next", "next", "select") + "wait 500\n")
        self.assertEqual(set(self.row()), {BLUE})
        self.assertEqual(picks(self.events), ["then", "now"])

    def test_the_attract_loop_gives_the_credit(self):
        self.put_flat(then=RED, now=BLUE)
        views = []
        for credit in "Lent by Ann", "Lent by Bob":
            self.put("exhibit.ini", f"[quay]\ncredit = {credit}\n")
            self.start()
            self.do("wait 800\n")
            views.append(self.view())
        self.assertTrue((views[0] != views[1]).any())

    def test_the_first_picture_is_on_the_right_in_arabic(self):
        self.put_flat(a=RED, b=BLUE)
        self.put("exhibit.ini", "[exhibit]\nlanguages = ar\n")
        self.open()
        self.assert_line_at(400, RED)

    def test_more_pictures_come_in_pairs_and_the_last_meets_the_first(self):
        self.put_flat(a=RED, b=GREEN, c=BLUE)
        self.open()
        for left, right in (RED, GREEN), (GREEN, BLUE), (RED, BLUE), (RED, GREEN):
            row = self.row()
            self.assertEqual(sorted(row, key=row.get), [left, right])
            self.touch("next")

    def test_pictures_of_different_sizes_stay_in_register_on_a_turned_panel(self):
        large = photograph(2000, 1000)
        self.put("quay.compare/1.png", large.resize((700, 350), Image.LANCZOS))
        self.put("quay.compare/2.png", large)
        at = self.open("--rotate", "90")["wipe"]
        self.do(pinch(at[0] + 30, at[1], 30, 150))
        x, y, width, height = self.rect()
        self.assertEqual(width, 5 * 480)
        self.do(slow_drag((100, 300), (160, 330)))
        self.assertEqual(self.rect(), [x + 60, y + 30, width, height])
        self.do(slow_drag((240, 300), (300, 330)))
        self.assertEqual(self.rect(), [x + 60, y + 30, width, height])
        x, y = x + 60, y + 30
        expected = np.array(large.resize((width, height), Image.BICUBIC), dtype=int)
        error = abs(self.view()[150:250] - expected[150 - y:250 - y, -x:480 - x]).max(axis=(0, 2))
        self.assertLessEqual(np.delete(error, range(295, 305)).max(), 8)
        self.assertGreater(error[300], 30)

    def test_a_pinch_is_exact_however_small_or_sudden(self):
        self.put_flat(a=RED, b=BLUE)
        for end in 70, 150:
            self.open()
            whole = self.rect()[2]
            self.do(pinch(300, 150, 60, end).replace("wait 30\n", "", 1))
            self.assertAlmostEqual(self.rect()[2], whole * end / 60, delta=1)

    def test_buttons_alone_reach_a_corner_at_the_files_own_size(self):
        self.put_flat(a=RED, b=BLUE)
        self.assertNotIn("pan-left", self.open())
        self.touch("zoom-in")
        self.assertEqual(self.rect()[2:], [1200, 600])
        for name in "pan-left", "pan-up":
            self.assertNotIn(name, self.touch(name))
        self.assertEqual(self.rect()[:2], [0, 0])
        self.assertNotIn("zoom-out", self.touch("zoom-out"))

    def test_it_shows_itself_when_nobody_is_there(self):
        self.put_flat(a=RED, b=BLUE)
        self.start()
        lines = set()
        for _ in range(8):
            self.do("wait 1000\n")
            lines.add(self.row().get(BLUE))
        self.assertGreater(len(lines), 3)
        self.assertEqual(named(self.events, "view"), [])

    def test_check_explains_a_lone_picture_and_another_shape(self):
        self.put_flat(a=RED)
        self.assertIn("two or more pictures",
                      self.vitrine("check", self.exhibit, "--size", "480x320", status=1).stderr)
        self.put("quay.compare/b.png", Image.new("RGB", (500, 500), BLUE))
        done = self.vitrine("check", self.exhibit, "--size", "480x320")
        self.assertIn("a.png is 600x300, another shape", done.stdout + done.stderr)


class Lightbox(ViewerRig):
    def test_a_photo_is_enlarged_zoomed_and_closed_and_outlasts_a_new_language(self):
        self.put("_photos/boat.png", photograph(1600, 1000))
        self.put("exhibit.ini", "[exhibit]\nlanguages = en, fr\n"
                 "[quay]\ntype = page\ntext = A boat.\nphoto = _photos/boat.png\n")
        self.start()
        self.do(OPEN)
        page = self.view()
        self.assertNotIn("photo", self.touch("photo"))
        whole = self.rect()
        self.do(pinch(400, 200, 40, 120))
        self.assertAlmostEqual(self.rect()[2], 3 * whole[2], delta=2)
        zoomed = self.rect()
        self.touch("fr")
        self.assertEqual(self.rect(), zoomed)
        self.touch("en")
        self.assertIn("photo", self.touch("close"))
        np.testing.assert_array_equal(self.view(), page)
        self.touch("photo")
        self.assertEqual(self.rect(), whole)
        self.assertIn("photo", self.do(keys("back") + "wait 500\n"))

    def test_it_faces_the_far_side_of_a_table_and_still_follows_the_finger(self):
        photo = Image.new("RGB", (1600, 1000), BLUE)
        photo.paste(RED, (0, 0, 1600, 500))
        self.put("_photos/boat.png", photo)
        self.put("exhibit.ini", "[quay]\ntype = page\ntext = A boat.\nphoto = _photos/boat.png\n")
        self.start("800x480", "--table")
        x = self.do(OPEN)["photo"][0]
        self.do(f"tap {x} 220\nwait 500\n")
        self.assertEqual([tuple(self.view()[y, 400]) for y in (150, 330)], [BLUE, RED])
        self.do(pinch(400, 220, 40, 120))
        x, y, width, height = self.rect()
        self.do(slow_drag((300, 200), (350, 230)))
        self.assertEqual(self.rect(), [x + 50, y + 30, width, height])
        border = y + 30 + height // 2
        self.assertEqual([tuple(self.view()[border + by, 400]) for by in (-6, 6)], [BLUE, RED])
