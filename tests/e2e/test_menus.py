"""Sub-menus, the languages on every screen, and the two sides of a table."""

import numpy as np

from rig import named, photograph
from visit import VisitRig, keys, opened

BAR = {"home", "access"}


class SubMenus(VisitRig):
    def put_all(self, *paths):
        for index, path in enumerate(paths):
            self.put(f"{path}.png", photograph(90, 90, index))

    def wake(self, *paths):
        self.put_all(*paths)
        self.start()
        self.do("wait 100\n")
        return set(self.touch("touch-to-play")) - BAR

    def test_back_leads_up_one_level_and_home_to_the_top(self):
        top = self.wake("bay", "town.menu/quay", "town.menu/old.menu/mill",
                        "town.menu/old.menu/inn")
        self.assertEqual(top, {"bay", "town"})
        town = set(self.touch("town")) - BAR
        self.assertEqual(town, {"quay", "old", "back"})
        self.assertEqual(set(self.touch("old")) - BAR, {"mill", "inn", "back"})
        self.assertEqual(set(self.touch("back")) - BAR, town)
        self.touch("old")
        self.assertEqual(set(self.do(keys("back") + "wait 1000\n")) - BAR, town)
        self.touch("old")
        self.assertEqual(set(self.touch("home")) - BAR, top)
        self.assertEqual(opened(self.events), [])

    def test_an_activity_leads_back_to_its_own_page_and_the_reset_to_the_top(self):
        self.put("exhibit.ini", "timeout = 5\nattract = none\n")
        top = self.wake("bay", *(f"town.menu/view-{chr(97 + index)}" for index in range(20)))
        self.touch("town")
        second = self.touch("next")
        self.touch("view-t")
        self.assertEqual(self.touch("home"), second)
        self.do("wait 26000\n")
        self.assertEqual(set(self.touch("touch-to-play")) - BAR, top)
        self.do("open view-b\nwait 500\n")
        self.assertIn("view-b", self.touch("home"))

    def test_a_script_opens_one_by_name(self):
        self.wake("bay", "town.menu/quay", "town.menu/old.menu/mill")
        self.assertEqual(set(self.do("open Old\nwait 100\n")) - BAR, {"mill", "back"})
        self.assertEqual(set(self.touch("back")) - BAR, {"quay", "old", "back"})

    def test_a_lone_sub_menu_is_no_step_of_its_own(self):
        self.assertEqual(self.wake("all.menu/town.menu/quay", "all.menu/town.menu/mill"),
                         {"quay", "mill"})

    def test_a_sub_menu_whose_pictures_are_all_damaged_goes(self):
        self.put_all("town.menu/quay")
        damaged = self.exhibit / "town.menu/quay.png"
        damaged.write_bytes(damaged.read_bytes()[:300])
        self.put("exhibit.ini", "attract = none\n")
        self.wake("bay", "cove")
        self.assertEqual(set(self.touch("town")) - BAR, {"bay", "cove"})

    def test_the_focus_comes_back_to_the_card_of_a_sub_menu(self):
        self.put_all("a", "b.menu/c", "b.menu/d", "e")
        script = keys("select", "next", "select", "back", "next", "select") + "wait 900"
        self.assertEqual(opened(self.replay(script)), ["e"])

    def test_the_report_shows_each(self):
        self.put_all("bay", "town.menu/quay", "town.menu/old.menu/mill")
        self.vitrine("check", self.exhibit, "--size", "400x240", "--report", "report.html")
        report = (self.scratch / "report.html").read_text()
        self.assertIn("Menu: town", report)
        self.assertIn("Menu: old", report)


class Languages(VisitRig):
    def put_exhibit(self, languages):
        self.put_scene()
        self.put_puzzles(1)
        self.put("exhibit.ini", f"languages = {languages}\ntimeout = 5\n")

    def assert_right_to_left(self, listed):
        self.assertGreater(listed["home"][0], listed["access"][0])

    def test_three_are_named_on_every_screen(self):
        self.put_exhibit("en, fr, de")
        for size in "800x480", "480x800":
            self.start(size, "--diagonal", "7")
            screens = [self.do("wait 500\n"), self.touch("touch-to-play"), self.touch("shore"),
                       self.touch("access"), self.do("wait 6000\n")]
            self.assertIn("carry-on", screens[-1])
            for listed in screens:
                self.assertLessEqual({"en", "fr", "de"}, set(listed))
                self.assertNotIn("language", listed)

    def test_one_touch_wakes_the_kiosk_or_stops_the_countdown_in_that_language(self):
        self.put_exhibit("en, ar")
        self.start()
        self.do("wait 500\n")
        self.assert_right_to_left(self.touch("ar"))
        self.touch("en")
        self.assertIn("carry-on", self.do("wait 6000\n"))
        self.assert_right_to_left(self.touch("ar"))
        self.assertEqual(opened(self.events) + named(self.events, "reset"), [])

    def test_more_have_a_list(self):
        self.put_exhibit("en, fr, de, ar")
        self.start()
        self.assertNotIn("ar", self.do("open shore\nwait 500\n"))
        self.touch("language")
        self.assert_right_to_left(self.touch("ar"))


class Table(VisitRig):
    def setUp(self):
        super().setUp()
        self.put_puzzles(2)
        self.put("exhibit.ini", "languages = en, fr\ntimeout = 5\nattract = none\n")
        (self.scratch / "kiosk.ini").write_text("table = yes\n")

    def both(self, name):
        """Where to touch the near and the far one."""
        near, far = ((item["x"], item["y"]) for item in self.events[-1]["items"]
                     if item["name"] == name)
        return near, far

    def test_each_long_side_has_the_bar(self):
        for width, height in (800, 480), (480, 800):
            self.start(f"{width}x{height}", "--settings", "kiosk.ini")
            self.do("open view-00\nwait 500\n")
            for name in "home", "en", "fr", "access":
                near, far = self.both(name)
                self.assertLess(min(near[0], height - near[1]), 60)
                self.assertLessEqual(np.abs(np.add(near, far) - (width, height)).max(), 2)

    def test_an_upright_table_is_a_wide_one_turned(self):
        views = []
        for size in "800x480", "480x800":
            self.start(size, "--table", "--diagonal", "7")
            self.do("wait 500\n")
            self.do("tap {} {}\nwait 1000\n".format(*self.both("fr")[0]))
            views.append(self.view())
        self.assertTrue((np.rot90(views[0], -1) == views[1]).all())

    def test_the_far_side_sees_what_the_near_side_would(self):
        for size in "800x480", "480x800":
            views = []
            for side in 0, 1:
                self.start(size, "--table")
                self.do("wait 500\n")
                for name in "fr", "access", "close":
                    place = self.both(name)[side] if name != "close" else self.do("")[name]
                    self.do("tap {} {}\nwait 1000\n".format(*place))
                    views.append(self.view())
                self.assertIn("carry-on", self.do("wait 5000\n"))
                views.append(self.view())
            for near, far in zip(views, views[4:]):
                self.assertTrue((near == far[::-1, ::-1]).all())
