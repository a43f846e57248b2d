"""The command line, scripts, and recordings of touch panels."""

import csv
import json
import shutil
import subprocess

import numpy as np

from rig import DATA, VITRINE, Rig, named, needs_data, photograph

PANEL = """# EVEMU 1.3
N: Panel
A: 2f 0 9 0 0 0
A: 35 0 799 0 0 0
A: 36 0 479 0 0 0
A: 39 0 65535 0 0 0
"""
X, Y, ID = "0003 0035", "0003 0036", "0003 0039"
REPORT, DROPPED = ("0000 0000", 0), ("0000 0003", 0)


def lines(time, *events):
    return "".join(f"E: {time:.6f} {code} {value:04d}\n" for code, value in events)


def contacts(events):
    return [(e["event"], e["x"], e["y"]) for e in events if "id" in e]


def without_cpu(events):
    return [{key: value for key, value in e.items() if key != "cpu_ms"} for e in events]


class Replay(Rig):
    def setUp(self):
        super().setUp()
        self.put("harbour.png", photograph(240, 240))

    def play(self, script, *options):
        return self.replay(script, *options, size="400x240")


class CommandLine(Replay):
    def test_help_lists_commands_that_each_have_their_own(self):
        listed = self.vitrine("--help").stdout
        for command in ["run", "replay", "doctor", "calibrate"]:
            self.assertIn(f"vitrine {command} ", listed)
            self.assertIn(f"vitrine {command} [", self.vitrine(command, "--help").stdout)
        self.assertRegex(self.vitrine("--version").stdout, r"^vitrine \d+\.\d+\.\d+\n$")

    def test_wrong_usage_is_one_line_and_status_2(self):
        for words in ["play", "replay", "replay a b c", "replay a b --rotate 45", "run --fast",
                      "replay a b --size 12", "run --size 9000x9000", "run --seed -1",
                      "run --diagonal nan", "run --show all", "run --window --console", "doctor x"]:
            with self.subTest(words):
                self.assertEqual(self.vitrine(*words.split(), status=2).stderr.count("\n"), 1)

    def test_a_missing_file_is_named_with_status_1(self):
        for words in ["replay gone -", "replay exhibit gone", "run gone", "run --settings gone",
                      "run exhibit --record gone/visit"]:
            with self.subTest(words):
                self.assertRegex(self.vitrine(*words.split(), status=1).stderr, r"^gone.*\n$")

    def test_doctor_finds_our_files_from_any_prefix_and_reports_bad_settings(self):
        installed = self.scratch / "opt/share/vitrine/exhibit"
        shutil.copytree(self.exhibit, installed)
        (self.scratch / "opt/bin").mkdir()
        program = shutil.copy(VITRINE, self.scratch / "opt/bin")
        (self.scratch / "kiosk.ini").write_text("rotation = 45\n")
        done = subprocess.run([program, "doctor", "--settings", "kiosk.ini"], cwd=self.scratch,
                              env=self.environment(), capture_output=True, text=True)
        self.assertEqual(done.returncode, 1, done.stderr)
        self.assertIn(f"{installed}: 1 to play", done.stdout)
        self.assertIn("problem: kiosk.ini:1: rotation = 45: expected 0, 90, 180 or", done.stdout)


class Scripts(Replay):
    def test_steps_keep_time_and_every_contact_ends(self):
        events = self.play("wait 500\ntap 10 20\ndown 0 -5 999\ntap 1 2\nmove 0 7 8\nwait 0.5\n")
        self.assertEqual([(e["t"], e["event"], e["id"], e["x"], e["y"]) for e in events
                          if "id" in e],
                         [(0.5, "down", 0, 10, 20), (0.56, "up", 0, 10, 20),
                          (0.56, "down", 0, 0, 239), (0.56, "down", 1, 1, 2),
                          (0.62, "up", 1, 1, 2), (0.6205, "cancel", 0, 7, 8)])
        self.assertEqual(events[-1]["event"], "end")

    def test_a_script_as_people_save_it_plays_the_same(self):
        clean = without_cpu(self.play("open harbour\ntap 200 100\nkey left\n"))
        for text in ["\ufeffOPEN harbour  # go\r\n\r\n\ttap\t200  100#here \r\nKey Left",
                     "# été\ropen  harbour\rtap 200.0 100\rkey left\r"]:
            self.assertEqual(without_cpu(self.play(text)), clean)

    def test_names_take_the_rest_of_the_line(self):
        self.put("Room #2.png", photograph(90, 90))
        events = self.play("open Room #2 # a comment\nscreenshot a shot.png # another\n")
        self.assertEqual(named(events, "open")[0]["activity"], "Room #2")
        self.assertEqual(self.shot("a shot.png").shape, (240, 400, 3))

    def test_a_bad_line_is_named_with_its_remedy(self):
        for line, remedy in [("tpa 1 2", "expected open, tap"), ("tap 1", "expected tap X Y"),
                             ("tap 1 2 3 4 5", "expected tap X Y"), ("wait -1", "from 0 to"),
                             ("wait 1,5", "no comma"), ("key enter", "next, previous"),
                             ("up 3", '"down 3 X Y" first'), ("down 1 5 5", '"up 1" first'),
                             ("display 0x0", "1920x1080"), ("display 640x480 45", "0, 90"),
                             ("open", "ACTIVITY"), ("open reef", "reef"), ("t\0a\0p", "UTF-8"),
                             ("screenshot gone/a.png", "gone/a.png"), ("x" * 5000, "4096")]:
            with self.subTest(line[:20]):
                done = self.vitrine("replay", "exhibit", "-", "--size", "320x240", status=1,
                                    stdin=f"down 1 0 0\n{line}\ntap 1 1\n")
                self.assertRegex(done.stderr, r"^standard input:2: .*\n$")
                self.assertIn(remedy, done.stderr)

    def test_it_streams_its_input(self):
        with subprocess.Popen([VITRINE, "replay", self.exhibit, "-", "--size", "320x240"],
                              env=self.environment(), text=True, stdin=subprocess.PIPE,
                              stdout=subprocess.PIPE) as process:
            print("down 4 1 1", file=process.stdin, flush=True)
            self.assertEqual(json.loads(process.stdout.readline())["id"], 4)
            process.communicate()

    def test_screenshots_change_nothing_and_nothing_else_is_saved(self):
        steps = ["open harbour", "wait 30", "tap 200 100", "key left", "wait 90", "key up"]
        plain = self.play("\n".join(steps))
        self.assertEqual(without_cpu(self.play("\n".join(steps))), without_cpu(plain))
        self.assertEqual(self.play("\nscreenshot a.png\n".join(steps))[:-1], plain[:-1])
        self.assertEqual({path.name for path in self.scratch.iterdir()},
                         {"exhibit", "script", "a.png"})

    def test_screenshots_are_upright_whatever_the_panel_does(self):
        self.play("open harbour\nwait 1500\nscreenshot 0.png\ndisplay off\nscreenshot off.png\n"
                  "display 240x400 90\nwait 500\nscreenshot 90.png\n"
                  "display 400x240\nwait 500\nscreenshot back.png\n")
        self.assertGreater(self.shot("0.png").std(), 20)
        self.assertEqual(self.shot("off.png").max(), 0)
        np.testing.assert_array_equal(self.shot("90.png"), self.shot("0.png"))
        np.testing.assert_array_equal(self.shot("back.png"), self.shot("0.png"))


class Recordings(Replay):
    @needs_data
    def test_real_panels_give_the_expected_contacts(self):
        with open(DATA / "touch/expected.tsv") as table:
            rows = list(csv.DictReader(table, delimiter="\t"))
        self.assertTrue(rows)
        for row in rows:
            with self.subTest(row["file"]):
                seen = contacts(self.play((DATA / "touch" / row["file"]).read_text()))
                down = np.cumsum([1 if phase == "down" else -1 for phase, _, _ in seen])
                phases = [phase for phase, _, _ in seen]
                self.assertEqual(phases.count("down"), int(row["contacts_begun"]))
                self.assertEqual(phases.count("cancel"), int(row["down_at_end"]))
                self.assertEqual((down.max(), down[-1]), (int(row["most_at_once"]), 0))
                self.assertAlmostEqual(seen[0][1], float(row["first_x"]) * 400 - 0.5, delta=1)
                self.assertAlmostEqual(seen[0][2], float(row["first_y"]) * 240 - 0.5, delta=1)

    def test_touch_turns_with_the_picture_and_values_are_decimal(self):
        recording = PANEL + lines(5, (ID, 0), (X, 100), (Y, 80), REPORT)
        for angle, at in {0: (100, 80), 90: (80, 699), 180: (699, 399), 270: (399, 100)}.items():
            self.assertEqual(contacts(self.replay(recording, "--rotate", angle)),
                             [("down", *at), ("cancel", *at)])

    def test_a_new_tracking_id_in_a_busy_slot_is_another_finger(self):
        events = self.play(PANEL + lines(1, (ID, 0), REPORT) + lines(2, (ID, 1), (X, 60), REPORT))
        self.assertEqual(contacts(events)[:3], [("down", 0, 0), ("up", 0, 0), ("down", 30, 0)])

    def test_dropped_events_cancel_and_a_stray_move_starts_nothing(self):
        events = self.play(PANEL + lines(1, (ID, 0), (X, 20), (Y, 40), REPORT)
                           + lines(2, DROPPED, (ID, 5), REPORT, (X, 60), REPORT)
                           + lines(3, (ID, 6), REPORT) + lines(3.1, (ID, -1), REPORT))
        self.assertEqual(contacts(events),
                         [("down", 10, 20), ("cancel", 10, 20), ("down", 30, 20), ("up", 30, 20)])

    def test_a_clock_that_jumps_and_a_torn_last_line_cost_nothing(self):
        events = self.play(PANEL + lines(9, (ID, 0), REPORT) + lines(1.7e9, (ID, -1), REPORT)
                           + lines(4, (ID, 1), REPORT) + "E: 4.01")
        self.assertEqual([e["t"] for e in events if "id" in e], [0, 1, 2, 2])

    def test_a_broken_recording_is_refused_at_its_line(self):
        for text, message in [(lines(0, REPORT), ":1: E: .*keep the N:, B: and A: lines"),
                              (PANEL + "E: 1.0 3\nE:", ":7: E: 1.0 3: expected E: SECONDS"),
                              (PANEL + "A: 99 0 1\n", ":7: A: 99 0 1: expected A: CODE")]:
            done = self.vitrine("replay", "exhibit", "-", "--size", "320x240", stdin=text, status=1)
            self.assertRegex(done.stderr, message)
