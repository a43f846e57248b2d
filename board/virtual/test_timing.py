"""Flips keep time, as the kernel's own trace shows. Only vkms has a real vertical blank."""

import re
import unittest
from statistics import mean

from game import VKMS, Board, Game, launch
from guest import Guest

TRACE = "/sys/kernel/tracing"
DISK_USE = "cat /sys/block/vda/stat"


class Timing(unittest.TestCase):
    def test_a_drag_flips_at_every_blank_and_a_still_screen_at_none(self):
        guest = Guest(skip_idle=True)
        self.addCleanup(guest.close)
        game = Game(guest, VKMS)
        events = game.replay(["wait 1000", "tap 512 384", "wait 2000"])
        board = Board(next(event for event in events if event["event"] == "board"))
        tile, gap = game.raw(board.next_tile()), game.raw(board.centre_of(0))
        disk_use = guest.run(DISK_USE)
        # One command, since this clock races whenever the guest waits for the next.
        drag, still = guest.run(
            f"{VKMS.load}; mount -t tracefs none {TRACE};"
            f" echo 1 > {TRACE}/events/drm/drm_vblank_event_delivered/enable;"
            f" {launch()}; sleep 1; hand tap 2048 2048; sleep 2;"
            f" hand down {tile}; hand rub {gap} 100 4000; : > {TRACE}/trace;"
            f" hand rub {gap} 800 4000; cat {TRACE}/trace; hand up; echo STILL;"
            f" sleep 3; : > {TRACE}/trace; sleep 10; cat {TRACE}/trace").split("STILL")
        self.assertEqual(guest.run(DISK_USE), disk_use, "the clock has leapt over a disk's delay")

        flips = [(float(time), int(blank))
                 for time, blank in re.findall(r"([\d.]+): .*seq=(\d+)", drag)]
        steps = [(b[0] - a[0], b[1] - a[1]) for a, b in zip(flips, flips[1:])]
        self.assertGreater(len(steps), 180)
        # Where the finger turns back, two frames in a row may find it at the same place.
        self.assertGreater(mean(blanks == 1 for _, blanks in steps), 0.95)
        for seconds, blanks in steps:
            self.assertAlmostEqual(seconds, blanks / 60, delta=0.001)
        self.assertNotIn("seq=", still)

    def test_doctor_counts_the_refreshes_that_a_stall_costs(self):
        guest = Guest(skip_idle=True)
        self.addCleanup(guest.close)
        speed = "vitrine doctor --speed /puzzle --seconds 4"
        steady, stalled = guest.run(
            f"{VKMS.load}; {speed}; echo STALLED; {speed} & sleep 1.5;"
            " for i in 1 2 3 4 5; do kill -STOP $!; sleep 0.15; kill -CONT $!; sleep 0.1; done;"
            " wait $!"
        ).split("STALLED")
        self.assertIn("at 1024x768 on the screen, where a refresh lasts 16.7 ms", steady)
        self.assertIn("Keeps up", steady)
        self.assertIn("1 of 1 activities missed", stalled)
