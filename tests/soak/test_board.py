"""The long runs on a real kernel, for `make soak`."""

import random
import shutil
import tempfile
import unittest
from dataclasses import replace
from pathlib import Path

from game import BIND, UNBIND, VIRTIO, Game, colourful
from guest import BUILT, Guest

SMALL = replace(VIRTIO, device="virtio-gpu-pci,id=virtio,xres=480,yres=320", width=480, height=320)
STATE = "/var/lib/vitrine"
NEWEST = f"$(ls {STATE}/installed | grep -v partial | sort -n | tail -n 1)"
# Two exhibits that differ in every file, and that take a while to copy.
MAKE_EXHIBITS = (
    "for name in spring autumn; do cp -r /puzzle /$name; mkdir /$name/_films; for film in 1 2 3 4;"
    " do yes $name $film | head -c 400000 > /$name/_films/$film; done;"
    " echo \"title = $name\" >> /$name/exhibit.ini; done;"
    f" mkdir -p {STATE}; ln -s /spring {STATE}/exhibit; sync")


class PowerCuts(unittest.TestCase):
    guest = None

    def tearDown(self):
        if self.guest:
            self.guest.close()
        self.guest = None

    def boot(self, disk):
        """Cuts the power first."""
        self.tearDown()
        self.guest = Guest([SMALL.device], disk=disk)
        return self.guest

    def start(self, guest):
        guest.run(f"{SMALL.load}; STATE_DIRECTORY={STATE} CACHE_DIRECTORY=/var/cache/vitrine"
                  " vitrine run 2>> /run/log & kiosk=$!")
        self.assertTrue(guest.wait_until(lambda: colourful(guest.screen(SMALL.name))))
        self.assertNotIn("damaged", guest.run("cat /run/log"))

    def push_other(self, guest):
        """Begins an update, and returns the number that it will have."""
        number = int(guest.run(f"echo {NEWEST}")) + 1
        other = "spring" if number % 2 else "autumn"
        guest.run(f"ln -sfn /{other} {STATE}/exhibit; : > /run/log; kill -HUP $kiosk")
        return number

    def await_update(self, guest):
        guest.run("timeout 60 sh -c 'until grep -q Updated /run/log; do sleep 0.01; done'")

    def test_it_starts_with_a_whole_exhibit_after_each_of_twenty(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        disk = Path(shutil.copyfile(BUILT / "disk.ext4", Path(scratch.name) / "disk"))
        guest = self.boot(disk)
        guest.run(MAKE_EXHIBITS)
        self.start(guest)
        self.await_update(guest)
        self.push_other(guest)
        began = guest.now()
        self.await_update(guest)
        span, chance, found = guest.now() - began, random.Random(1), []

        for _ in range(20):
            number = self.push_other(guest)
            reported = guest.attempt(f"sleep {chance.uniform(0, 1.3 * span):.3f};"
                                     " grep -q Updated /run/log")[0] == 0
            guest = self.boot(disk)
            self.start(guest)
            newest = int(guest.run(f"echo {NEWEST}"))
            self.assertIn(newest, [number] if reported else [number - 1, number])
            guest.run(f"(for copy in {STATE}/installed/[0-9]*/*;"
                      " do diff -r $copy /${copy##*/} || exit; done)")
            partial = guest.attempt(f"[ -d {STATE}/installed/partial ]")[0] == 0
            found.append("new" if newest == number else "old, mid-copy" if partial else "old")
        print("After 20 power cuts:", {kind: found.count(kind) for kind in sorted(set(found))})


class Replugs(unittest.TestCase):
    def setUp(self):
        self.guest = Guest([SMALL.device])
        self.addCleanup(self.guest.close)
        self.game = Game(self.guest, SMALL)
        self.guest.run(SMALL.load)
        self.game.start()
        self.game.open()
        self.game.slide()

    def holdings(self):
        """Descriptors, mappings, and anonymous kilobytes."""
        self.guest.run("sleep 1")
        return [int(word) for word in self.guest.run(
            "ls /proc/$kiosk/fd | wc -l; wc -l < /proc/$kiosk/maps;"
            " awk '/^Anonymous/ {print $2}' /proc/$kiosk/smaps_rollup").split()]

    def assert_no_leak(self, once, count):
        """The allocator keeps some pages to itself, so bytes are counted on the fake devices."""
        def repeat(times):
            for _ in range(times):
                self.guest.run(once)
            return self.holdings()

        before, after = repeat(count // 10), repeat(count)
        print(f"{self.id()}: descriptors, mappings and kB went from {before} to {after}")
        self.assertEqual(after[:2], before[:2])
        self.assertLess(after[2] - before[2], 64)
        self.game.slide()
        self.game.assert_shown()

    def test_a_thousand_replugs_of_a_touchscreen_under_a_finger(self):
        self.guest.run('last_is() { tail -n 1 /run/events | grep -qw $1; }')
        self.assert_no_leak("until hand down 1 1; sleep 0.02; last_is down; do hand up; done;"
                            " hand unplug; until last_is cancel; do sleep 0.01; done; hand plug",
                            1000)

    def test_a_hundred_losses_of_the_card(self):
        opened = "ls -l /proc/$kiosk/fd | grep -q /dev/dri/"
        self.assert_no_leak(f"{UNBIND}; while {opened}; do sleep 0.05; done; {BIND};"
                            f" until {opened}; do sleep 0.05; done; sleep 0.3", 100)
