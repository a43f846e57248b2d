"""`doctor --speed`, in a window and with no screen."""

import os
import re
import signal
import time

from desktop import Desktop
from rig import Rig, photograph


def rows(printed):
    """Each activity's opening, frames, median, 99th percentile, worst and missed refreshes."""
    found = re.findall(r"^((?: +[\d.]+){6})  (\S+)$", printed, re.MULTILINE)
    return {name: [float(figure) for figure in figures.split()] for figures, name in found}


class WithNoScreen(Rig):
    def speed(self, status=0):
        (self.scratch / "kiosk.ini").write_text("device = /dev/dri/none\nsound = null\n")
        return self.vitrine("doctor", "--speed", self.exhibit, "--size", "960x720", "--seconds", 4,
                            "--settings", "kiosk.ini", status=status)

    def test_it_times_each_activity_in_memory_and_keeps_nothing(self):
        self.put("one.png", photograph(200, 200))
        self.put("two.png", photograph(200, 200, 1))
        printed = self.speed().stdout
        self.assertIn("at 960x720 in memory", printed)
        self.assertEqual(list(rows(printed)), ["one", "two"])
        for _, frames, median, high, worst, _ in rows(printed).values():
            self.assertGreater(frames, 20)
            self.assertTrue(median <= high <= worst > 0)
        self.assertEqual({path.name for path in self.scratch.iterdir()}, {"exhibit", "kiosk.ini"})

    def test_an_activity_that_cannot_play_is_named(self):
        self.put("whole.png", photograph(200, 200))
        cut = self.put("cut.png", photograph(200, 200))
        cut.write_bytes(cut.read_bytes()[:2000])
        printed = self.speed(status=1).stdout
        self.assertRegex(printed, "problem: .*cut")
        self.assertEqual(list(rows(printed)), ["whole"])
        self.assertNotIn("Keeps up", printed)

    def test_an_empty_folder_is_refused(self):
        self.assertIn("nothing to play", self.speed(status=1).stderr)


class InAWindow(Desktop):
    def test_a_stall_counts_as_missed_refreshes(self):
        (self.exhibit / "harbour.png").unlink()
        (self.exhibit / "run.runner").mkdir()
        self.put("run.runner/sky.png", photograph(640, 400))
        self.put("run.runner/player.png", photograph(40, 40).convert("RGBA"))
        self.launch("doctor", "--speed", "exhibit", "--seconds", "6")
        self.await_picture(lambda picture: picture.std() > 20)
        os.kill(self.process.pid, signal.SIGSTOP)
        time.sleep(1)
        os.kill(self.process.pid, signal.SIGCONT)
        printed = self.process.stdout.read()
        self.assertIn("at 640x400 on the screen", printed)
        self.assertGreater(rows(printed)["run"][-1], 50)
        self.assertIn("1 of 1 activities missed", printed)
