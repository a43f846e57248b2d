"""The wall switch, and cards that have come to harm.

A cut here loses what the kernel had not yet written. It cannot tear a sector, as a real card may.
"""

import random
import time

from card import Card, tool
from guest import PATIENCE
from kiosk import BLUE, GREEN, RED, STATE, CardTest, is_bundled, make_exhibit, tinted

# Slow enough for a cut to fall between any two writes.
THROTTLED = ",throttling.iops-write=50"


class Cuts(CardTest):
    def writes(self):
        return self.kiosk.card_statistics()["wr_operations"]

    def cut_after(self, writes):
        self.switch_on(drive_options=THROTTLED)
        end = time.monotonic() + 3 * PATIENCE
        while self.writes() < writes:
            self.assertLess(time.monotonic(), end)
            time.sleep(0.005)
        self.switch_off()

    def assert_comes_up(self, shows):
        self.assertEqual(self.start(shows).notices(), "")
        self.assertEqual(self.card.drive_faults(), "")
        self.assertIn(self.kiosk.run(f"cat {STATE}/key").encode(),
                      self.card.read("vitrine-key.txt"))
        self.assertEqual(self.kiosk.run("cat /sys/fs/ext4/vda2/errors_count"), "0")


class FirstStart(Cuts):
    def test_seven_cuts_across_it(self):
        self.start(is_bundled)
        total = self.writes()
        for share in 0.02, 0.1, 0.2, 0.35, 0.5, 0.65, 0.8:
            with self.subTest(share):
                self.switch_off()
                self.card.close()
                self.card = Card()
                self.cut_after(max(1, share * total))
                self.assert_comes_up(is_bundled)
                self.assertGreater(int(self.kiosk.run("stat -fc %b /state")) * 4096, 5 << 30)


class Updates(Cuts):
    def change_exhibit(self, number):
        channel = (RED, GREEN, BLUE)[number % 3]
        self.switch_off()
        self.card.empty_exhibit()
        self.card.copy(make_exhibit(self.desk / f"{number}/coast", channel, ballast=3 << 20),
                       to="exhibit")
        return tinted(channel)

    def test_eight_cuts_across_an_update_and_five_in_play(self):
        self.start(self.change_exhibit(0))
        shows = self.change_exhibit(1)
        self.switch_on().wait_for_shell()
        self.kiosk.wait_for(f"[ -d {STATE}/installed/2 ]", 120)
        self.kiosk.settle()
        total, chance = self.writes(), random.Random(1)
        for number in range(8):
            shows = self.change_exhibit(2 + number)
            self.cut_after(total * (number + 1) / 9)
            self.assert_comes_up(shows)
            self.assertRegex(self.card.read("vitrine-report.txt").decode().splitlines()[1],
                             "^Updated|already playing")
        for _ in range(5):
            self.kiosk.wait_for_touch()
            self.kiosk.tap((240, 160))
            self.kiosk.run(f"sleep {chance.uniform(0, 20):.1f}")
            self.assert_comes_up(shows)


class Harm(CardTest):
    def test_state_is_repaired_or_made_afresh_and_the_exhibit_comes_back(self):
        self.card.copy(make_exhibit(self.desk / "coast", RED), to="exhibit")
        key = self.start(tinted(RED)).run(f"cat {STATE}/key; sync")
        self.switch_off()
        start = self.card.partitions()[1][1]

        # The superblock, which has copies; and the mark that Windows leaves on a pulled card.
        self.card.write_bytes(start + 1024, bytes(1024))
        self.card.write_bytes(self.card.partitions()[0][1] + 65, b"\1")
        self.assertEqual(self.start(tinted(RED)).run(f"cat {STATE}/key /run/vitrine-notices"), key)
        self.assertEqual(self.card.drive_faults(), "")

        # All but the last copy of the superblock, from which a repair gets nothing back; then all.
        for lost in 6 << 30, self.card.partitions()[1][2]:
            self.switch_off()
            key = self.card.read("vitrine-key.txt")
            tool("fallocate", "-p", f"--offset={start}", f"--length={lost}", self.card.path)
            self.card.write_bytes(start, random.Random(1).randbytes(1 << 20))
            self.assertIn("beyond repair", self.start(tinted(RED)).notices())
            self.assertNotEqual(self.card.read("vitrine-key.txt"), key)
            self.assertEqual(self.kiosk.run("findmnt -no FSTYPE /state"), "ext4")

    def test_a_card_that_has_worn_out_still_plays(self):
        self.card.copy(make_exhibit(self.desk / "coast", GREEN), to="exhibit")
        kiosk = self.switch_on(drive_options=",readonly=on")
        kiosk.wait_for_shell()
        kiosk.wait_to_play(tinted(GREEN))
        self.assertIn("cannot be written to", kiosk.notices())
