"""Pyramids and thumbnails are made before a visitor comes: by `check`, an update, or the kiosk."""

import os
import pty
import signal
import subprocess
import time

from PIL import Image

from desktop import PATIENCE, Desktop
from rig import VITRINE, photograph


class Preparation(Desktop):
    def put_album(self):
        self.put_map("teal")
        for i in range(3):
            self.put(f"album.gallery/{i}.jpg", photograph(600, 400, i))

    def environment(self):
        return {**super().environment(), "STATE_DIRECTORY": str(self.scratch),
                "CACHE_DIRECTORY": str(self.scratch / "cache")}

    def put_map(self, colour):
        """Only just large enough for its pyramid to be made ahead."""
        self.put("album.gallery/map.jpg", Image.new("RGB", (2100, 2000), colour))

    def kept(self, suffix):
        return {path.name for path in (self.scratch / "cache").glob(f"*.{suffix}")}

    def await_kept(self, suffix, count):
        deadline = time.monotonic() + PATIENCE / 2
        while len(self.kept(suffix)) != count:
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.02)

    def test_check_shows_the_work_on_a_terminal_and_reserves_nothing(self):
        self.put_album()
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.start([VITRINE, "check", "exhibit", "--size", "320x240"], stderr=theirs,
                   env=self.environment())
        os.close(theirs)  # Reading then fails once the program has ended.
        shown = b""
        while b"Preparing pictures" not in shown:
            shown += os.read(ours, 4096)
        self.await_kept("spare", 1)
        self.await_kept("thumbnail", 4)
        self.assertEqual(self.kept("pyramid"), set())

    def test_an_update_makes_them_for_the_installed_copy_and_the_old_pyramid_goes(self):
        self.launch("run", "--events", stderr=subprocess.PIPE)
        self.assertIn("Updated", self.process.stderr.readline())
        self.put_album()
        self.process.send_signal(signal.SIGHUP)
        self.assertIn("Updated", self.process.stderr.readline())
        first = self.kept("pyramid")
        self.assertEqual((len(first), len(self.kept("thumbnail"))), (1, 4))

        self.put_map("red")
        self.process.send_signal(signal.SIGHUP)
        self.assertIn("Updated", self.process.stderr.readline())
        second = self.kept("pyramid") - first
        self.await_kept("pyramid", 1)
        self.stop()
        self.assertEqual((self.kept("pyramid"), self.kept("spare")), (second, set()))

    def test_with_no_update_the_kiosk_makes_them_untouched(self):
        self.put_album()
        self.run_exhibit()
        self.await_kept("pyramid", 1)
        self.await_kept("thumbnail", 4)
        self.stop()
