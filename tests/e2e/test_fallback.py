"""An update that passes plays, and an exhibit that fails gives way to the last good one."""

import re
import shutil
import signal
import subprocess
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
from desktop import PATIENCE, Desktop
from rig import photograph
from test_memory import PLAIN, capped, put_film

FRAME = (640, 400)
BOOT = Path("/proc/sys/kernel/random/boot_id").read_text().strip()


class Fallback(Desktop):
    """`self.exhibit` is the pushed folder, since the scratch folder is the state folder."""

    def environment(self):
        return {**super().environment(), "STATE_DIRECTORY": str(self.scratch),
                "CACHE_DIRECTORY": str(self.scratch / "cache")}

    def start_kiosk(self, **options):
        (self.scratch / "kiosk.ini").write_text("sound = null\nsticks = sticks\n")
        self.launch("run", "--events", stderr=subprocess.PIPE, **options)

    def install(self, number):
        """Moves the pushed folder to where an update would have put it."""
        slot = self.scratch / f"installed/{number}"
        slot.mkdir(parents=True)
        return self.exhibit.rename(slot / "exhibit")

    def await_log(self, pattern):
        for line in self.process.stderr:
            if re.search(pattern, line):
                return line
        self.fail(f"nothing like {pattern} was logged")

    def playing(self):
        """Wakes a kiosk that has a single activity."""
        self.await_picture(lambda picture: len(np.unique(picture[::4, ::4, 0])) > 100)
        self.click(320, 200)
        return self.await_event("open")["activity"]

    def kill(self):
        self.process.kill()
        self.process.wait()

    def survives_a_small_board(self):
        """Stands in for the kernel's killer of processes, of which the kiosk has no warning."""
        self.start_kiosk(program=PLAIN)
        deadline, record = time.monotonic() + PATIENCE / 2, self.scratch / "probation"
        while time.monotonic() < deadline:
            status = Path(f"/proc/{self.process.pid}/status").read_text()
            if int(re.search(r"RssAnon:\s*(\d+)", status)[1]) > 60 << 10:
                self.kill()
                return False
            with suppress(FileNotFoundError):
                if BOOT in record.read_text():
                    return True
            time.sleep(0.002)
        self.fail("the kiosk neither grew nor passed the exhibit over")

    def test_an_update_that_does_not_fit_is_refused_and_the_old_exhibit_plays_on(self):
        self.install(1)
        put_film(self, "reef", 200, FRAME)
        self.start_kiosk(program=PLAIN, through=capped(150))
        self.await_picture(lambda picture: picture.std() > 5)
        self.process.send_signal(signal.SIGHUP)
        self.await_log("needs mending")
        self.await_log("reef/1 water/.*more memory")
        self.assertEqual(self.playing(), "harbour")

    def test_the_first_visitor_opens_everything_from_the_cache(self):
        self.install(1)
        self.put("reef.jpg", photograph(2000, 1500, 1))
        self.put("sketch.tga", "left over")
        self.start_kiosk()
        self.await_picture(lambda picture: picture.std() > 5)
        self.process.send_signal(signal.SIGHUP)
        self.await_log("Updated")
        self.stop()
        kept = {entry: entry.stat().st_mtime_ns for entry in self.scratch.glob("cache/*.picture")}
        self.assertTrue(kept)
        self.start_kiosk()
        self.assertEqual(self.playing(), "reef")
        self.assertEqual({entry: entry.stat().st_mtime_ns
                          for entry in self.scratch.glob("cache/*.picture")}, kept)
        self.assertIn("sketch.tga", (self.scratch / "vitrine-report.txt").read_text())

    def test_damage_past_a_header_gives_way_at_once_and_at_the_next_start(self):
        self.install(1)
        self.put("quay.png", photograph(240, 240, 1))
        whole = self.put("reef.png", photograph(240, 240, 2)).read_bytes()
        self.put("reef.png", whole[:len(whole) // 2])
        self.install(2)
        self.start_kiosk()
        self.await_log("installed/1/exhibit plays in its place")
        self.assertEqual(self.playing(), "harbour")
        self.kill()
        self.start_kiosk()
        self.await_log("installed/2/exhibit has lost an activity")
        self.assertEqual(self.playing(), "harbour")

    def test_a_mistake_that_an_earlier_release_let_in_is_no_damage(self):
        self.install(1)
        self.put("reef.png", photograph(240, 240, 1))
        self.put("exhibit.txt", "[reef]\ntitle = The reef\n")
        self.install(2)
        self.start_kiosk()
        self.await_log("exhibit.txt: this file is not read")
        self.assertEqual(self.playing(), "reef")

    def test_with_no_better_copy_the_rest_of_a_damaged_one_plays(self):
        whole = self.put("reef.png", photograph(240, 240, 2)).read_bytes()
        self.put("reef.png", whole[:len(whole) // 2])
        self.install(1)
        for _ in range(2):
            self.start_kiosk()
            self.await_log('"reef" is left out')
            self.assertEqual(self.playing(), "harbour")
            self.stop()

    def test_an_exhibit_that_gets_the_kiosk_killed_gives_way_at_the_third_start(self):
        self.install(1)
        put_film(self, "reef", 1000, FRAME)
        self.install(2)
        self.assertEqual([self.survives_a_small_board() for _ in range(3)], [False, False, True])
        self.assertEqual(self.playing(), "harbour")
        self.stop()

        record = self.scratch / "probation"
        record.write_text(record.read_text().replace(BOOT, "yesterday"))
        self.assertEqual([self.survives_a_small_board() for _ in range(2)], [False, True])

    def test_the_wall_switch_counts_against_no_exhibit(self):
        self.install(1)
        self.put("reef.png", photograph(240, 240, 1))
        self.install(2)
        for _ in range(4):
            self.start_kiosk()
            self.assertEqual(self.playing(), "reef")
            while (self.scratch / "probation").exists():
                self.assertIsNone(self.process.poll())
            self.kill()

    def test_a_stick_has_its_chance_before_any_picture_is_loaded(self):
        whole = self.put("harbour.png", photograph(240, 240)).read_bytes()
        stick = self.scratch / "sticks/sda1"
        shutil.copytree(self.exhibit, stick / "coast")
        self.put("harbour.png", whole[:len(whole) // 2])
        self.install(1)
        self.vitrine("key", stick)
        self.start_kiosk()
        self.assertIn("Updated", self.process.stderr.readline())
