"""The staff screen, and what is shown at the start, in `replay`."""

import random
import shutil

from rig import ROOT, named, picks
from staff import (HOLD, MENU, PIN, SETTLE, UNLOCK, StaffRig, calibrate, page_times, staff, step_to,
                   type_pin, visit_page)
from visit import keys, opened

# On the rig's screen, at 7 inches.
KEYS = {"0": (594, 410), "2": (594, 70), "4": (480, 184), "ok": (708, 410), "erase": (480, 410)}
TOUCH_CRAB = "tap 250 240\n"
CLOSED = ("--clock", "2027-03-01 03:00")


def tap_keys(*names):
    return "".join("tap {} {}\n".format(*KEYS[name]) for name in names)


class Opening(StaffRig):
    def test_each_corner_opens_it_and_nowhere_else_does(self):
        places = [(400, 3), (3, 240), (3, 3), (796, 3), (3, 476), (780, 460)]
        events = self.play("".join(f"down 0 {x} {y}\nwait 7500\nup 0\nkey back\n"
                                   for x, y in places))
        self.assertEqual(staff(events, "page"), ["pin", None] * 4)

    def test_without_a_pin_it_is_absent_and_while_shut_it_changes_nothing(self):
        script = "wait 3000\ntap 400 200\nwait 900\n" + TOUCH_CRAB + "wait 900\nscreenshot a.png\n"
        with_pin = self.play(script), self.shot("a.png")
        self.write_settings()
        without = self.play(script), self.shot("a.png")
        for events, _ in (with_pin, without):
            del events[-1]["cpu_ms"]
        self.assertEqual(with_pin[0], without[0])
        self.assertTrue((with_pin[1] == without[1]).all())
        self.assertEqual(named(self.play(HOLD * 3 + keys("back") * 5), "staff"), [])

    def test_the_pin_is_tapped_in_and_leaves_no_trace_and_no_visit(self):
        events = self.play(HOLD + tap_keys("0", "4", "4", "erase", "2", "0", "ok")
                           + "tap 742 59\nwait 20000\n")
        self.assertEqual(staff(events, "page"), ["pin", "menu", None])
        self.assertEqual([(event["x"], event["y"]) for event in named(events, "down")],
                         [(3, 3), (742, 59)])
        self.assertEqual(len(named(events, "up")), 2)
        self.assertEqual(opened(events) + named(events, "reset"), [])
        self.assertFalse(self.state.exists())

    def test_shown_touches_leave_no_marks_on_the_keypad(self):
        pictures = []
        for digit in "24":
            self.play(HOLD + tap_keys(digit) + "wait 1000\nscreenshot a.png\n", "--show", "touches")
            pictures.append(self.shot("a.png"))
        self.assertTrue((pictures[0] == pictures[1]).all())

    def test_leading_zeros_and_every_digit_count(self):
        for wrong in ("420", "042", "04200"):
            events = self.play(HOLD + keys("next") + type_pin(wrong))
            self.assertEqual((staff(events, "page"), staff(events, "action")),
                             (["pin"], ["wrong-pin"]))

    def test_after_three_wrong_tries_even_the_right_pin_must_wait(self):
        right = tap_keys(*PIN, "ok")
        script = HOLD + tap_keys("2", "ok") * 3 + keys("back") + HOLD + right
        self.assertNotIn("menu", staff(self.play(script), "page"))
        self.assertIn("menu", staff(self.play(script + "wait 7000\n" + right), "page"))

    def test_a_slow_press_in_a_corner_is_still_a_press_during_a_visit(self):
        events = self.play("open shore\ndown 0 20 460\nwait 6500\nup 0\nwait 500\n")
        self.assertEqual((named(events, "staff"), opened(events)), ([], ["shore", "shore"]))

    def test_a_resting_hand_brings_no_keypad_while_someone_plays(self):
        events = self.play("open shore\ndown 9 3 3\nwait 4000\n" + TOUCH_CRAB + "wait 9000\nup 9\n")
        self.assertEqual(named(events, "staff"), [])

    def test_a_resting_hand_costs_no_game_and_the_keypad_goes_by_itself(self):
        self.put_puzzles(1)
        events = self.play("open view-00\nwait 3000\nscreenshot before.png\ndown 9 20 460\n"
                           "wait 40000\nup 9\nwait 1000\nscreenshot after.png\nwait 60000\n")
        self.assertEqual(page_times(events), [("pin", 10.0), (None, 25.0)])
        self.assertEqual(opened(events), ["view-00"])
        self.assertEqual(self.difference("before.png", "after.png"), 0)
        self.assertEqual(len(named(events, "reset")), 1)

    def test_a_tap_beside_the_keypad_goes_back_and_does_nothing_else(self):
        events = self.play("open shore\ndown 9 3 3\nwait 7100\nup 9\ntap 2 240\n" + SETTLE)
        self.assertEqual((staff(events, "page"), picks(events)), (["pin", None], []))

    def test_five_presses_of_back_open_it_unless_they_are_slow(self):
        self.assertEqual(staff(self.play(keys("back") * 5), "page"), ["pin"])
        self.assertEqual(staff(self.play("key back\nwait 1000\n" * 12), "page"), [])

    def test_it_opens_when_nothing_can_play(self):
        shutil.rmtree(self.exhibit / "shore")
        self.put("broken.png", b"\x89PNG\r\n\x1a\n")
        self.assertEqual(staff(self.play(UNLOCK, status=1), "page"), ["pin", "menu"])

    def test_it_lights_a_dark_screen_and_shuts_by_itself(self):
        self.write_settings(f"pin = {PIN}", "hours = 09:00-17:00")
        events = self.play("wait 100\nscreenshot dark.png\n" + UNLOCK + "screenshot lit.png\n"
                           + visit_page("touch") + "down 0 400 300\nwait 130000\n"
                           "screenshot left.png\n", *CLOSED)
        self.assertEqual(page_times(events)[-1], (None, 123.2))
        self.assertEqual([self.shot(f"{name}.png").any() for name in ("dark", "lit", "left")],
                         [False, True, False])

    def test_every_page_outlasts_a_change_of_screen(self):
        change = "display off\nwait 100\ndisplay 64x64\nwait 100\ndisplay 320x480\n" + SETTLE
        script = UNLOCK + "".join(visit_page(name) + change + keys("back") + SETTLE + keys("up")
                                  for name in MENU)
        pages = [name.replace("copy", "result") for name in MENU]
        self.assertEqual(staff(self.play(script), "page")[2::2], pages)


class Pages(StaffRig):
    TURN_RIGHT = UNLOCK + visit_page("rotate") + step_to(2) + SETTLE
    KEEP = keys("next", "select") + SETTLE

    def targets(self, script):
        return named(self.play(script + "targets\n"), "targets")[0]["items"]

    def is_portrait(self, *options):
        rows, columns, _ = self.first_picture(*options).shape
        return rows > columns

    def test_a_rotation_that_is_not_kept_is_undone(self):
        for leave in ("wait 15000\n", keys("back") + SETTLE):
            self.play(self.TURN_RIGHT + "screenshot a.png\n" + leave + "screenshot b.png\n")
            self.assertEqual((self.shot("a.png").shape, self.shot("b.png").shape),
                             ((800, 480, 3), (480, 800, 3)))
        self.assertFalse(self.is_portrait())

    def test_a_kept_rotation_holds_until_that_key_of_kiosk_ini_is_changed(self):
        self.write_settings(f"pin = {PIN}", "rotation = 180")
        self.play(self.TURN_RIGHT + self.KEEP)
        self.assertIn("rotation: 270, chosen on the screen", self.findings())
        self.write_settings('ROTATION="180"', "volume = 20")
        self.assertTrue(self.is_portrait())
        self.assertFalse(self.is_portrait("--rotate", 0))

        self.write_settings("rotation = 18O")
        self.first_picture()
        self.write_settings("rotation = 180")
        self.assertTrue(self.is_portrait(), "a typing mistake has cost the choice")

        self.write_settings(f"pin = {PIN}", "rotation = 0")
        self.assertIn("rotation: 0, from kiosk.ini", self.findings())
        self.write_settings("rotation = 180")
        self.assertFalse(self.is_portrait(), "an old choice has come back")

    def test_a_choice_that_cannot_be_saved_says_so(self):
        self.state.write_text("not a folder")
        self.assertIn("lasts only until the next start",
                      staff(self.play(self.TURN_RIGHT + self.KEEP), "failure")[0])

    def test_a_calibration_is_saved(self):
        events = self.play(UNLOCK + visit_page("calibrate") + calibrate())
        self.assertEqual(staff(events, "message"), ["The calibration is saved."])
        self.assertIn("calibration: made on the screen", self.findings())

    def test_setting_the_clock_brings_the_opening_hours_into_force(self):
        self.write_settings(f"pin = {PIN}", "hours = 09:00-17:00")
        # From 1 January 2025, 00:00: to the 31st, to February, and to 23:49.
        steps = [2, 1, 5, 2, 2, 1]
        events = self.play("wait 100\nscreenshot open.png\n" + UNLOCK + visit_page("clock")
                           + "".join(map(step_to, steps)) + SETTLE + keys("back", "back")
                           + SETTLE + "screenshot shut.png\n")
        self.assertEqual(staff(events, "message"), ["The clock is set to 2025-02-28 23:49."])
        self.assertEqual((self.shot("open.png").any(), self.shot("shut.png").any()), (True, False))

    def test_every_finger_is_drawn_even_as_a_palm(self):
        places = [(60 + 70 * finger, 440) for finger in range(10)]
        self.play(UNLOCK + visit_page("touch") + "screenshot none.png\n"
                  + "".join(f"down {x} {x} {y}\n" for x, y in places)
                  + "wait 9000\nscreenshot ten.png\n")
        changed = (self.shot("none.png") != self.shot("ten.png")).any(axis=2)
        self.assertTrue(all(changed[y - 35, x] for x, y in places))

    def test_the_counts_include_the_visit_that_staff_cut_short(self):
        events = self.play("open shore\ndown 9 3 3\nwait 7100\nup 9\n" + keys("next") + type_pin()
                           + SETTLE + visit_page("counts"))
        self.assertRegex(staff(events, "message")[0], "(?s)Visits: 1\n.*Plays: 1\nWins: 0")

    def test_the_counts_go_to_a_stick_and_overwrite_no_others(self):
        self.write_settings(f"pin = {PIN}", "sticks = sticks", "name = Salle: Océan / 2")
        self.state.mkdir()
        shutil.copy(ROOT / "tests/stored/format-1/state/usage", self.state)
        copy = UNLOCK + visit_page("copy")
        self.assertIn("There is no stick", staff(self.play(copy), "failure")[0])

        stick = self.scratch / "sticks/sda1"
        stick.mkdir(parents=True)
        others = stick / "vitrine-counts-Salle-Océan-2-2027-03-01.csv"
        others.write_text("another kiosk's")
        ours = others.with_stem(others.stem + " (2)")
        for _ in range(2):
            self.assertIn(ours.name, staff(self.play(copy, *CLOSED), "message")[0])
        self.assertEqual(set(stick.iterdir()), {ours, others})
        self.assertEqual(others.read_text(), "another kiosk's")
        self.assertEqual(ours.read_text(),
                         self.vitrine("stats", "--csv", self.state / "usage").stdout)

    def test_wild_touches_and_keys_leave_it_able_to_shut(self):
        dice = random.Random(1)
        steps = [lambda: f"tap {dice.randrange(800)} {dice.randrange(480)}\n"] * 6 + [
            lambda: f"down 1 {dice.randrange(800)} {dice.randrange(480)}\ntap 400 270\nup 1\n",
            lambda: keys(dice.choice(["next", "select", "down", "select"])),
            lambda: f"display {dice.choice(['off', '800x480', '800x480', '800x480'])}\n"]
        leave = "display 800x480\nwait 200000\n"
        self.write_settings(f"pin = {PIN}", "hours = closed")
        events = self.play("".join(
            UNLOCK + visit_page(name) + "".join(dice.choice(steps)() for _ in range(40)) + leave
            for name in MENU), *CLOSED)
        self.assertEqual(staff(events, "page").count("pin"), len(MENU))
        self.assertIsNone(staff(events, "page")[-1])

    def test_each_page_lists_its_controls_and_a_finger_left_behind_spoils_no_tap(self):
        script = UNLOCK + "down 9 400 20\nwait 100\n"
        for name, offered in (("power", "back shut-down restart"),
                              ("restart", "back cancel confirm"),
                              ("confirm", "done"), ("done", " ".join(MENU) + " close"),
                              ("rotate", "back turn-left turn-right turn-over")):
            item = next(item for item in self.targets(script) if item["name"] == name)
            script += f"tap {item['x']} {item['y']}\n{SETTLE}" + "up 9\n" * (name == "power")
            self.assertCountEqual([item["name"] for item in self.targets(script)], offered.split())

    def test_the_power_is_touched_only_once_that_is_confirmed(self):
        for tile, action in ((1, "shut-down"), (2, "restart")):
            asked = UNLOCK + visit_page("power") + step_to(tile)
            self.assertEqual(staff(self.play(asked + step_to(1) + SETTLE), "action"), [])
            self.assertEqual(staff(self.play(asked + step_to(2) + SETTLE), "action"), [action])


class AtTheStart(StaffRig):
    def test_mistakes_and_notices_are_shown_for_a_while_or_until_a_tap(self):
        self.write_settings("rotation = 45", "volum = 3")
        (self.scratch / "notices").write_bytes(b"The card is full.\r\n\n\xff\n")
        events = self.play("wait 30000\ntap 400 200\nwait 900\n", "--notices", "notices")
        self.assertEqual([problem[:33] for problem in staff(events, "problem")],
                         ["kiosk.ini, line 2: rotation = 45:", "kiosk.ini, line 3: volum = 3: unk",
                          "The card is full.", "\ufffd"])
        self.assertEqual((page_times(events), opened(events)),
                         ([("notices", 0), (None, 20)], ["shore"]))
        events = self.play("wait 1000\ntap 400 200\nwait 900\n")
        self.assertEqual((page_times(events), opened(events)), ([("notices", 0), (None, 1.1)], []))

    def test_any_number_of_mistakes_takes_a_minute_at_most(self):
        self.write_settings(*(f"key{number} = 1" for number in range(200)))
        self.assertEqual(page_times(self.play("wait 100000\n"))[-1], (None, 60))

    def test_they_wait_for_a_screen_and_stay_among_the_findings(self):
        self.write_settings(f"pin = {PIN}", "rotation = 45")
        events = self.play("display off\nwait 300000\ndisplay 800x480\n" + SETTLE + UNLOCK
                           + visit_page("findings"))
        self.assertEqual(staff(events, "page")[-4:], ["notices", "pin", "menu", "findings"])
        self.assertEqual(len(set(staff(events, "problem"))), 1)
        self.assertEqual(len(staff(events, "problem")), 3)

    def test_no_secret_is_shown_however_its_line_is_mistyped(self):
        lines = [f"pin = {PIN}", "pin: 9731", "pin 9731", "PIN=9731x", "pim = 9731", "9731",
                 "pin = 9731 ; ours", "code = 9731", "pin[en] = 9731", "[9731]",
                 "[kiosk] pin = 9731", "size = 800x480\n  pin 9731", "wifi_pasword = s3cr3t",
                 "password = s3cr3t: s3cr3t", "wifi password: s3cr3t", "s3cr3t = s3cr3t",
                 "wifi_password = s3cr3t # s3cr3t", "wifi = a: s3cr3t: b\n  s3cr3t: c",
                 "pin = 9731", "wifi_password = good s3cr3t", "wifi_password = other s3cr3t"]
        self.write_settings(*lines)
        (self.scratch / "notices").write_text(f"Tried good s3cr3t and {PIN}\n")
        said = self.everything_said("--notices", "notices")
        self.assertNotRegex(said, f"97|s3cr3t|{PIN}")
        self.assertIn('line 6: pim = (hidden): unknown key in [kiosk]; did you mean "pin"?', said)

    def test_a_pin_that_is_no_pin_opens_nothing_and_is_not_shown(self):
        for pin in ("973", "97 31", "9731973197319", "-9731"):
            self.write_settings(f"pin = {pin}")
            said = self.everything_said()
            self.assertIn("pin = (hidden): expected 4 to 12 digits", said)
            self.assertNotRegex(said, "97|Settings")

    def asks_for_calibration(self, value, script=SETTLE):
        self.write_settings(f"calibrate = {value}" if value else "")
        return staff(self.play(script), "page")[:1] == ["calibrate"]

    def test_calibrate_asks_until_it_is_done_and_again_for_a_new_value(self):
        self.assertTrue(self.asks_for_calibration("yes"))
        self.assertTrue(self.asks_for_calibration("yes", SETTLE + calibrate()))
        self.assertFalse(self.asks_for_calibration("Yes"))
        self.assertTrue(self.asks_for_calibration("2", SETTLE + calibrate()))
        self.assertFalse(self.asks_for_calibration("2"))
        self.assertFalse(self.asks_for_calibration(None))
        self.assertTrue(self.asks_for_calibration("2"))

    def test_the_calibrator_gives_way_to_the_exhibit(self):
        self.write_settings("calibrate = yes")
        self.assertEqual(page_times(self.play("wait 70000\n")), [("calibrate", 0), (None, 60)])
        pestered = self.play("tap 400 200\nwait 9940\n" * 19)
        self.assertEqual(page_times(pestered), [("calibrate", 0), (None, 180)])
        done = self.play(SETTLE + calibrate() + "wait 5000\n")
        self.assertEqual((staff(done, "page"), opened(done)), (["calibrate", "result", None], []))


class Language(StaffRig):
    def counts(self):
        return staff(self.play(UNLOCK + visit_page("counts")), "message")[0]

    def test_it_speaks_the_exhibits_first_language_unless_staff_have_their_own(self):
        (self.exhibit / "exhibit.ini").write_text(
            "languages = fr, en\n[exhibit/labels]\nstaff-wins = Gains\n")
        self.assertRegex(self.counts(), "(?s)^Visites: 0\n.*Gains: 0")
        self.write_settings(f"pin = {PIN}", "staff_language = en_GB")
        self.assertRegex(self.counts(), "(?s)^Visits: 0\n.*Wins: 0")

    def test_a_staff_language_that_is_not_built_in_is_a_mistake(self):
        self.write_settings("staff_language = French")
        self.assertIn("code of a built-in language", staff(self.play(SETTLE), "problem")[0])
