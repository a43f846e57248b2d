"""`run` and `calibrate` for real, in a window on an X server of the test's own."""

import re
import shutil
import signal
import socket
import subprocess

import numpy as np

from desktop import PATIENCE, SIZE, Desktop
from rig import ROOT, VITRINE, Rig, named, photograph


class Window(Desktop):
    def test_the_mouse_plays_what_replay_shows_and_a_recording_plays_it_again(self):
        self.run_exhibit("--record", "visit.evemu")
        self.click(320, 200)
        board = self.await_event("board")
        self.replay("tap 320 200\nwait 3000\nscreenshot dealt.png\n", size=SIZE, seed=5)
        self.await_picture(lambda picture: np.array_equal(picture, self.shot("dealt.png")))

        left, top, width, height = board["rect"]
        row, column = divmod(board["tiles"].index(0), 3)
        self.click(left + width * (1 if column else 3) // 6, top + height * (2 * row + 1) // 6)
        self.assertNotEqual(self.await_event("board")["tiles"], board["tiles"])
        self.xdotool("key " + ("Down" if row else "Up"))
        self.await_event("board")
        self.xdotool("mousemove 3 4 mousedown 1")
        self.await_event("down")
        self.stop(signal.SIGINT)

        again = self.replay((self.scratch / "visit.evemu").read_text(), size=SIZE, seed=5)
        for name in "down", "up", "cancel":
            self.assertEqual(named(again, name), named(self.events, name))
        self.assertEqual(len(named(again, "cancel")), 1)
        self.assertEqual([e["tiles"] for e in named(again, "board")],
                         [e["tiles"] for e in named(self.events, "board")])

    def test_touch_turns_with_the_picture_and_follows_a_resize(self):
        (self.scratch / "kiosk.ini").write_text("sound = null\nrotation = 90\n")
        self.run_exhibit()
        self.assertEqual(self.landing(100, 30), (30, 539))
        self.xdotool("search --name Vitrine windowsize --sync 500 300")
        self.await_picture(lambda picture: picture[:300, :500].min(axis=2).all()
                           and not picture[300:].any())
        self.assertEqual(self.landing(100, 30), (30, 399))
        self.stop()

    def test_saving_a_file_reloads_the_exhibit(self):
        self.run_exhibit()
        self.click(320, 200)
        self.assertEqual(self.await_event("board")["columns"], 3)
        self.put("exhibit.ini", "[harbour]\nsize = 5\n")
        self.assertEqual(self.await_event("board")["columns"], 5)
        self.stop()

    def test_systemd_hears_ready_then_the_watchdog(self):
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
            manager.bind(str(self.scratch / "notify"))
            manager.settimeout(PATIENCE)
            self.run_exhibit(NOTIFY_SOCKET=manager.getsockname(), WATCHDOG_USEC="600000")
            self.assertEqual([manager.recv(99) for _ in range(3)],
                             [b"READY=1", b"WATCHDOG=1", b"WATCHDOG=1"])
        self.stop()

    def test_calibrate_saves_what_undoes_a_mirrored_panel(self):
        self.launch("calibrate")
        for line in self.process.stdout:
            if place := re.search(r" at (\d+),(\d+)", line):
                self.await_picture(lambda picture: picture.any())
                self.click(639 - int(place[1]), int(place[2]))
        self.assertEqual(self.process.wait(), 0)
        kept, saved = (self.scratch / "kiosk.ini").read_text().splitlines()
        self.assertEqual(kept, "sound = null")
        np.testing.assert_allclose([float(word) for word in saved.split()[2:]],
                                   [-1, 0, 1, 0, 1, 0], atol=1e-4)


class NoScreen(Rig):
    def test_make_run_ends_in_a_tour_when_no_screen_will_do(self):
        for seed, name in enumerate(["01 old harbour.png", "02 reef.jpg"]):
            self.put(f"../assets/exhibit/{name}", photograph(90, 90, seed))
        (self.scratch / "board").mkdir()
        script = shutil.copy(ROOT / "board/play.sh", self.scratch / "board")
        program = self.scratch / "vitrine"
        program.write_text(f'#!/bin/sh\n[ "$1" = replay ] && exec "{VITRINE}" "$@" --size 320x200\n'
                           "exit 1\n")
        program.chmod(0o755)
        done = subprocess.run([script, program], env=self.environment(),
                              capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr)
        pictures = sorted((self.scratch / "tour").glob("*.png"))
        self.assertEqual([picture.stem for picture in pictures],
                         ["00 attract", "00 menu", "01 old harbour", "02 reef"])
        self.assertNotEqual(pictures[2].read_bytes(), pictures[3].read_bytes())
        for picture in pictures:
            self.assertIn(str(picture), done.stdout)
