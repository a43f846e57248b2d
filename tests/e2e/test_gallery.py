"""Galleries and pages, used by a visitor who knows only what `targets` says."""

import json
import random
import re
import subprocess

import numpy as np
from PIL import Image

from rig import VITRINE, Rig, named, photograph, picks

SHAPES = (300, 200), (200, 300), (240, 240), (480, 120)
STORY = "The first stone quay was built by public subscription, after the great storm. "
RED = 200, 30, 30


def stroke(start, end, pause=0):
    steps = f"down 0 {start[0]} {start[1]}\n"
    for i in range(1, 7):
        x, y = (a + (b - a) * i // 6 for a, b in zip(start, end))
        steps += f"wait 16\nmove 0 {x} {y}\n"
    return steps + f"wait {pause}\nup 0\n"


class Browsing(Rig):
    def album(self, count, ini="", colour=None):
        for i in range(count):
            shape = SHAPES[i % len(SHAPES)]
            self.put(f"album/p{i}.jpg",
                     Image.new("RGB", shape, colour) if colour else photograph(*shape, seed=i))
        self.put("exhibit.ini", ini)

    def start(self, name="album", *options):
        self.events = []
        self.process = self.enterContext(subprocess.Popen(
            [VITRINE, "replay", self.exhibit, "-", "--size", "800x480", "--diagonal", "7",
             *options], cwd=self.scratch, env=self.environment(), text=True,
            stdin=subprocess.PIPE, stdout=subprocess.PIPE))
        self.addCleanup(self.stop, self.process)
        return self.do(f"open {name}\n" if name else "")

    def stop(self, process):
        process.communicate()
        self.assertEqual(process.returncode, 0)

    def do(self, script, wait=330):
        print(f"{script}wait {wait}\ntargets", file=self.process.stdin, flush=True)
        for line in self.process.stdout:
            self.events.append(json.loads(line))
            if self.events[-1]["event"] == "targets":
                self.items = {item["name"]: (item["x"], item["y"])
                              for item in self.events[-1]["items"]}
                return self.items
        self.fail("the kiosk stopped")

    def press(self, name, wait=330):
        return self.do("tap {} {}\n".format(*self.items[name]), wait)

    def look(self):
        self.do("screenshot now.png\n", wait=0)
        return self.shot("now.png")

    def hanging(self):
        return [int(name[1:]) for name in self.items if name[0] == "p" and name[1:].isdigit()]

    def view(self):
        return named(self.events, "view")[-1]


class Gallery(Browsing):
    def test_every_picture_is_reached_by_taps_and_by_keys(self):
        self.album(24)
        self.start()
        seen = set(self.hanging())
        while "next" in self.items:
            self.press("next")
            seen |= set(self.hanging())
        self.assertEqual(seen, set(range(24)))
        self.do("key up\n" * 24)
        self.assertEqual(self.hanging()[0], 0)
        self.assertNotIn("previous", self.items)

    def test_a_flick_coasts_on_and_opens_nothing(self):
        self.album(60)
        self.start()
        self.do(stroke((400, 330), (400, 100), pause=300))
        dragged = self.hanging()[0]
        self.do("open album\nwait 50\n" + stroke((400, 330), (400, 100)), wait=1500)
        self.assertGreater(dragged, 0)
        self.assertGreater(self.hanging()[0], 2 * dragged)
        self.assertEqual(picks(self.events), [])

    def test_steps_and_swipes_go_round_and_the_wall_follows(self):
        self.album(30)
        self.start()
        self.press("p1")
        self.press("next")
        self.do(stroke((500, 200), (150, 200)))
        self.do(stroke((150, 200), (500, 200)))
        for _ in range(3):
            self.press("previous")
        order = ["p1", "p2", "p3", "p2", "p1", "p0", "p29"]
        self.assertEqual(picks(self.events), order)
        self.assertEqual([view["name"] for view in named(self.events, "view")], order)
        self.assertIn("p29", self.press("all-pictures"))

    def test_the_keys_focus_goes_to_next_and_comes_back_to_the_last_picture_seen(self):
        self.album(8)
        self.start()
        for keys in ("next next select", "select", "back", "select"):
            self.do("".join(f"key {key}\n" for key in keys.split()))
        self.assertEqual(picks(self.events), ["p1", "p2", "p2"])

    def test_words_stand_beside_a_picture_that_is_whole_on_any_screen(self):
        self.album(4, "".join(f"[album/p{i}]\ntitle = Quay\ncredit = Lent\ntext = {STORY * i * 5}\n"
                              for i in range(1, 4)), colour=RED)
        self.start()
        self.press("p0")
        for size in ("800x480", "480x800"):
            self.do(f"display {size}\n")
            for _ in range(4):
                self.press("next")
                x, y, width, height = self.view()["rect"]
                shape = SHAPES[int(self.view()["name"][1:])]
                is_red = np.abs(self.look() - RED).max(axis=2) < 8
                self.assertAlmostEqual(width / height, shape[0] / shape[1], delta=0.05)
                self.assertEqual(is_red[y:y + height, x:x + width].sum(), width * height)

    def test_a_long_story_scrolls_to_its_end_and_leaves_the_picture_alone(self):
        self.album(2, f"[album/p0]\ntext = {STORY * 6}\n")
        self.start()
        self.press("p0")
        self.assertNotIn("scroll-up", self.items)
        for _ in range(30):
            if "scroll-down" in self.items:
                self.press("scroll-down")
        self.assertEqual({"scroll-up", "scroll-down"} & set(self.items), {"scroll-up"})
        self.assertEqual(len(named(self.events, "view")), 1)

    def test_the_credit_stays_while_a_long_story_scrolls(self):
        shown = []
        for credit in "Lent by Ann", "Lent by Bob":
            self.album(2, f"[album/p0]\ntext = {STORY * 6}\ncredit = {credit}\n")
            self.start()
            self.press("p0")
            first = self.look()
            self.press("scroll-down")
            shown.append((first, self.look()))
        before, after = ((ann != bob).any(axis=2) for ann, bob in zip(*shown))
        self.assertTrue(before.any())
        np.testing.assert_array_equal(before, after)

    def test_the_words_draw_back_from_a_zoomed_picture_and_return(self):
        for shape, language in ((3000, 200), "en"), ((300, 1800), "en"), ((300, 1800), "ar"):
            with self.subTest(shape=shape, language=language):
                self.put("map.gallery.png", Image.new("RGB", shape, RED))
                self.put("exhibit.ini", f"[exhibit]\nlanguages = {language}\n[map]\ntitle = Map\n")
                self.start("map")
                whole = self.look()[:390]
                while "zoom-in" in self.items:
                    self.press("zoom-in")
                red = (self.look()[:390] == RED).all(axis=2)
                self.assertGreater(red.any(axis=1).sum(), 270)
                self.assertGreater(red.any(axis=0).sum(), 560)
                while "zoom-out" in self.items:
                    self.press("zoom-out")
                np.testing.assert_array_equal(self.look()[:390], whole)

    def test_arrows_that_would_cover_the_picture_wait_for_a_zoom_button(self):
        self.put("map.gallery.png", Image.new("RGB", (3000, 2000), RED))
        self.put("exhibit.ini", "[exhibit]\nlanguages = en, fr\n")
        self.start("map")
        self.assertNotIn("pan-left", self.do("down 0 280 200\ndown 1 380 200\nwait 30\n"
                                             "move 0 220 200\nmove 1 440 200\nwait 30\n"
                                             "up 0\nup 1\n"))
        self.assertIn("pan-left", self.press("zoom-in"))

    def test_dates_put_it_in_order_and_check_names_the_one_that_it_cannot_read(self):
        dates = ["12 March 1954", "Victorian", "c. 1890", "300 BC", "1914–18", "19th century",
                 "n.d.", "02/01/1954", "01/25/1954"]
        self.album(9, "".join(f"[album/p{i}]\ndate = {date}\n" for i, date in enumerate(dates)))
        self.start()
        self.press("p3")
        for _ in range(8):
            self.press("next", wait=20)
        self.assertEqual(picks(self.events), [f"p{i}" for i in (3, 5, 2, 4, 8, 7, 0, 1, 6)])
        findings = map(json.loads, self.vitrine("check", self.exhibit, "--json", "--size",
                                                "800x480").stdout.splitlines())
        self.assertEqual([(finding["line"], "timeline" in finding["message"])
                          for finding in findings if finding.get("key") == "date"], [(4, True)])

    def test_only_a_date_in_words_needs_translating(self):
        dates = ["1954", "c. 1890", "1914–18", "March 1954"]
        self.album(4, "[exhibit]\nlanguages = en, fr\n" + "".join(
            f"[album/p{i}]\ndate = {date}\n" for i, date in enumerate(dates)))
        advice = self.vitrine("check", self.exhibit, "--size", "800x480").stderr
        self.assertEqual(re.findall(r"\[album/(\w+)\] date: no translation", advice), ["p3"])

    def test_a_year_on_the_axis_brings_its_picture(self):
        self.album(30, "".join(f"[album/p{i}]\ndate = {1700 + 10 * i}\n" for i in range(30)))
        self.assertNotIn("p20", self.start())
        self.assertIn("p20", self.press("year-1900"))

    def test_next_tours_the_places_and_then_goes_on(self):
        self.album(2, "[album/p0/mill]\nat = 20, 30\n"
                      "[album/p0/pond]\noutline = 70,70; 80,70; 75,80")
        self.put("album/p0.jpg", photograph(1500, 1000))
        self.start()
        self.assertLessEqual({"mill", "pond"}, set(self.press("p0")))
        whole = self.view()["rect"]
        self.press("next", wait=900)
        self.assertGreater(self.view()["rect"][2], 2 * whole[2])
        self.press("next")
        self.press("next")
        self.assertEqual(picks(self.events), ["p0", "mill", "pond", "p1"])

    def test_a_gallery_of_one_opens_straight_into_the_viewer(self):
        self.put("map.gallery.png", photograph(900, 600))
        self.put("exhibit.ini", "[map/mill]\nat = 20, 30\ntext = It ground corn.\n")
        self.assertNotIn("all-pictures", self.start("map"))
        self.assertEqual(self.view()["name"], "map")
        before = self.look()
        self.press("mill")
        self.assertEqual(picks(self.events), ["mill"])
        x, _, width, _ = self.view()["rect"]
        self.assertTrue((self.look() != before)[:380, x + width:].any())

    def test_a_picture_that_breaks_later_spoils_only_itself(self):
        self.album(3)
        self.start(None)
        self.put("album/p1.jpg", b"no longer a picture")
        self.do("open album\n")
        self.press("p1")
        self.press("next")
        self.assertEqual(self.view()["name"], "p2")

    def test_the_attract_loop_is_a_slide_show_in_either_look(self):
        for look in ("playful", "plain"):
            self.album(2, f"[exhibit]\nlook = {look}\n", colour=RED)
            self.put("album/p1.jpg", Image.new("RGB", (300, 200), (30, 30, 200)))
            self.start(None)
            reds = []
            for wait in (2000, 6000):
                self.do("", wait)
                reds.append((np.abs(self.look() - RED).max(axis=2) < 8).mean() > 0.1)
            self.assertCountEqual(reds, [True, False])
            self.assertEqual(picks(self.events), [])

    def test_it_survives_a_crowd_and_changes_of_screen_and_language(self):
        self.album(12, "[exhibit]\nlanguages = en, ar\n[album/p0/mill]\nat = 50, 50\n" + "".join(
            f"[album/p{i}]\ndate = {1900 + i}\ntext = {STORY * (1 + i)}\n" for i in range(12)))
        (self.scratch / "kiosk.ini").write_text("table = yes\n")
        chance = random.Random(1)
        self.start("album", "--settings", "kiosk.ini")
        down = set()
        for turn in range(90):
            script = f"display {chance.choice(['800x480', '480x800'])}\n" * (turn % 20 == 19)
            for finger in chance.sample(range(1, 10), 3):
                at = f"{finger} {chance.randrange(800)} {chance.randrange(90, 390)}\n"
                lifts = finger in down and chance.random() < 0.5
                verb = "move" if finger in down else "down"
                script += f"up {finger}\n" if lifts else f"{verb} {at}"
                down = down - {finger} if lifts else down | {finger}
            self.do(script, wait=20)
            if names := sorted(set(self.items) - {"home", "access"}):
                self.press(chance.choice(names), wait=20)
        self.assertGreater(len(set(picks(self.events))), 3)


class Page(Browsing):
    def setUp(self):
        super().setUp()
        self.put("_photos/quay.jpg", photograph(600, 400))
        self.put("exhibit.ini", "[exhibit]\nlanguages = en, fr\n[about]\ntype = page\n"
                                f"photo = _photos/quay.jpg\ntext = {STORY * 10}\n")

    def test_it_turns_by_buttons_and_keys_and_keeps_its_place_in_another_language(self):
        self.assertNotIn("previous", self.start("about"))
        first = self.look()
        self.press("next")
        self.press("fr")
        self.assertIn("previous", self.press("en"))
        self.assertTrue((self.look() != first)[:380].any())
        self.assertNotIn("previous", self.do("key up\n"))
        self.assertIn("previous", self.do(stroke((600, 330), (600, 100))))

    def test_its_photo_enlarges(self):
        self.start("about")
        self.assertNotIn("next", self.press("photo"))
        self.assertEqual(self.view()["name"], "about")
        self.assertIn("next", self.press("close"))
