"""What the attract loop shows, and the plain look there and in the menu."""

import numpy as np
from PIL import Image

from rig import box_of, cut_out, photograph
from visit import VisitRig

RED, GREEN, BLUE, WHITE = (200, 30, 30), (30, 160, 30), (30, 30, 200), (255, 255, 255)
PLAIN = "look = plain\nbackground = #ffffff\ntitle = Three colours\n"


def where(view, colour):
    return (view == colour).all(axis=2)


class AttractRig(VisitRig):
    def setUp(self):
        super().setUp()
        self.put("a-red.png", Image.new("RGB", (300, 400), RED))
        self.put("b-green.png", Image.new("RGB", (600, 300), GREEN))
        self.put("c-blue.png", Image.new("RGB", (300, 300), BLUE))

    def views(self, ini, *waits, size="400x240"):
        self.put("exhibit.ini", ini)
        self.replay("".join(f"wait {wait}\nscreenshot {index}.png\n"
                            for index, wait in enumerate(waits)), size=size)
        return [self.shot(f"{index}.png") for index in range(len(waits))]

    def assert_whole(self, view, colour, shape):
        """It is one square-cornered rectangle of its own shape, with nothing on it."""
        picture = where(view, colour)[box_of(where(view, colour))]
        self.assertTrue(picture.all())
        self.assertAlmostEqual(picture.shape[1] / picture.shape[0], shape, delta=.04)


class Attractions(AttractRig):
    def shown(self, view):
        return [colour for colour in (RED, GREEN, BLUE) if where(view, colour).any()]

    def test_only_those_that_are_named_show_and_in_that_order(self):
        self.put("c-blue.png", cut_out((300, 300), (0, 0, 300, 300), BLUE + (255,)))
        views = self.views("attract = c-blue, a-red\n[c-blue]\ntype = explore\n"
                           "[a-red]\ntype = explore\n", 2000, 25000, 25000, size="200x120")
        self.assertEqual([self.shown(view) for view in views], [[BLUE], [RED], [BLUE]])

    def test_a_slide_show_writes_none_of_its_slides_to_the_cache(self):
        for seed in range(6):
            self.put(f"wall.gallery/{seed}.jpg", photograph(800, 600, seed))
        self.put("exhibit.ini", "attract = wall\n")

        def written(wait):
            self.replay(f"wait {wait}\n", "--cache", "cache", size="200x120")
            return {path: path.stat().st_mtime_ns for path in self.scratch.glob("cache/*")}

        first = written(3000)
        self.assertEqual(len(first), 1)  # the menu's picture
        self.assertEqual(written(22000), first)

    def test_with_none_the_invitation_moves_about_alone(self):
        first, second = self.views("attract = none\n", 2000, 7000)
        self.assertEqual(self.shown(first) + self.shown(second), [])
        self.assertGreater((first != second).any(axis=2).mean(), .02)

    def test_the_invitation_never_covers_a_slide_show(self):
        self.put("wall.gallery/only.png", Image.new("RGB", (600, 300), GREEN))
        for view in self.views("attract = wall\ntitle = Green\n", 3000, 7000, 7000, 12000):
            self.assert_whole(view, GREEN, 2)

    def test_an_exhibit_with_no_games_invites_to_explore(self):
        for kind, label in ("explore", "touch-to-explore"), ("puzzle", "touch-to-play"):
            ini = "attract = none\n" + "".join(f"[{name}]\ntype = {kind}\n"
                                               for name in ("a-red", "b-green", "c-blue"))
            usual, = self.views(ini, 1000)
            told, = self.views(f"invitation = {label.replace('-', ' ').capitalize()}\n{ini}", 1000)
            self.assertTrue((usual == told).all(), kind)

    def test_the_logo_is_large_and_shows_on_any_ground(self):
        self.put("_logo.png", cut_out((900, 600), (300, 250, 600, 350), (0, 0, 0, 255)))
        for look in "plain", "playful":
            self.put("exhibit.ini", f"logo = _logo.png\nlook = {look}\nattract = none\n")
            self.start("480x800")
            for script in "wait 1000\n", "tap 200 400\nwait 1000\n":
                self.do(script)
                view = self.view()
                rows, columns = box_of(where(view, (0, 0, 0)))
                self.assertGreater(columns.stop - columns.start, 60)
                self.assertGreater(view[rows.start - 3, columns.start + 9].min(), 200)


class PlainLook(AttractRig):
    def test_each_picture_is_shown_whole_and_uncovered(self):
        for size in "400x240", "240x400":
            views = self.views(PLAIN + "languages = en, fr\n", 2000, 7000, 7000, 14000, size=size)
            for view, colour, shape in zip(views, (RED, RED, GREEN, BLUE), (.75, .75, 2, 1)):
                self.assert_whole(view, colour, shape)

    def test_nothing_stays_put(self):
        views = self.views(PLAIN + "languages = en, fr\n", 2000, 7000, 7000, 7000, 7000, 7000)
        inked = [(view < 128).all(axis=2) for view in views]
        self.assertTrue(all(mask.any() for mask in inked))
        self.assertFalse(np.logical_and.reduce(inked).any())

    def test_a_credit_shows_under_its_picture(self):
        town, city = (self.views(f"{PLAIN}[a-red]\ncredit = Lent by the {lender}\n", 2000)[0]
                      for lender in ("town", "city"))
        changed = box_of((town != city).any(axis=2))
        self.assertGreaterEqual(changed[0].start, box_of(where(town, RED))[0].stop)

    def test_a_gallery_shows_one_picture_after_another(self):
        for name in "a-red", "b-green", "c-blue":
            self.put(f"wall.gallery/{name}.png", (self.exhibit / f"{name}.png").read_bytes())
            (self.exhibit / f"{name}.png").unlink()
        shapes = {RED: .75, GREEN: 2, BLUE: 1}
        for view in self.views(PLAIN, 3000, 6000, 6000):
            colour, = (colour for colour in shapes if where(view, colour).any())
            self.assert_whole(view, colour, shapes.pop(colour))

    def test_at_a_table_the_invitation_turns_without_covering_the_picture(self):
        self.put("exhibit.ini", PLAIN)
        self.start("800x480", "--table")
        for colour, shape in (RED, .75), (RED, .75), (GREEN, 2), (GREEN, 2):
            self.do("wait 3000\n")
            self.assert_whole(self.view(), colour, shape)
            self.do("wait 4000\n")

    def test_a_puzzle_plays_only_if_it_is_named(self):
        self.put("a-red.png", photograph(300, 300))
        for ini, moves in (PLAIN, False), (PLAIN + "attract = a-red\n", True):
            first, second = self.views(ini, 3000, 3000)
            self.assertEqual((first != second).any(), moves)

    def test_only_a_dark_playful_menu_trims_a_picture_to_fill_its_card(self):
        self.put("a-red.png", Image.new("RGB", (400, 300), RED))
        self.put("b-green.png", Image.new("RGB", (480, 300), GREEN))
        self.put("c-blue.png", Image.new("RGB", (200, 300), BLUE))
        for name in "d-red", "e-red":
            self.put(f"{name}.png", Image.new("RGB", (400, 300), RED))
        for ini, trims in ("", True), ("background = #ffffff", False):
            self.put("exhibit.ini", ini)
            self.start("1280x720")
            self.do("tap 9 9\nwait 1000\n")
            for colour, shape in (GREEN, 1.6), (BLUE, 2 / 3):
                mask = where(self.view(), colour)
                height, width = mask[box_of(mask)].shape
                self.assertEqual(abs(width / height - shape) > .04, trims and colour == GREEN)

    def test_the_menu_hangs_pictures_whole_on_the_very_background(self):
        self.put("exhibit.ini", PLAIN)
        for size in "800x480", "480x800":
            self.start(size)
            x, y = self.do("tap 9 9\nwait 1000\n")["a-red"]
            view = self.view()
            for colour, shape in (RED, .75), (GREEN, 2), (BLUE, 1):
                self.assert_whole(view, colour, shape)
            self.assertTrue(where(view[:, :2], WHITE).all() and where(view[:2], WHITE).all())
            coloured = view.max(axis=2) != view.min(axis=2)
            self.assertTrue((coloured == sum(where(view, c) for c in (RED, GREEN, BLUE))).all())
