"""A new release is copied onto a card that has been in use, well and badly."""

import json
import os

from card import UPDATE, WORK, tool
from game import VITRINE
from guest import ROOT
from kiosk import RED, SMALL, STATE, CardTest, is_notice, make_exhibit, tinted
from test_staff import CALIBRATION

KEPT = f"cd {STATE}; md5sum key adjustments installed/*/*/* /etc/machine-id; cd /"
STAFF = ["pin = 0420", "diagonal = 3.5"]


def mirrored(x, y):
    """The panel is wired so, and nothing works without the calibration."""
    return SMALL[0] - 1 - x, y


def is_console_text(picture):
    lit = picture.any(axis=2)
    return picture.shape[1] == 800 and 0.005 < lit.mean() < 0.1 and not lit[0].any()


class Releases(CardTest):
    def make_newer(self):
        """The same system with one more file."""
        system = self.desk / "system.squashfs"
        tool("cp", WORK / "debian/system.squashfs", system)
        (self.desk / "newer").touch()
        tool("mksquashfs", self.desk / "newer", system, "-no-recovery")
        tool("board/image/release.sh", self.desk / "release", system, WORK / "base",
             WORK / "debian/kernel", "debian", cwd=ROOT)
        return self.desk / "release"


class Whole(Releases):
    def place_of(self, name):
        """Where the host's own `replay` has that control, after the same steps."""
        (self.desk / "script").write_text(f"{self.script}targets")
        (self.desk / "kiosk.ini").write_text("\n".join(STAFF))
        lines = tool(VITRINE, "replay", "coast", "script", f"--size={SMALL[0]}x{SMALL[1]}",
                     "--settings", "kiosk.ini", cwd=self.desk).splitlines()
        items = next(event["items"] for event in map(json.loads, lines) if "items" in event)
        x, y = next((item["x"], item["y"]) for item in items if item["name"] == name)
        self.script += f"tap {x} {y}\nwait 100\n"
        return mirrored(x, y)

    def tap(self, *names):
        for name in names:
            self.kiosk.tap(self.place_of(name))

    def unlock(self):
        self.script = "down 0 4 4\nwait 3100\nup 0\n"
        self.kiosk.wait_for_touch()
        self.kiosk.tap(mirrored(4, 4), seconds=8)
        self.tap(*"0420", "ok")
        self.assertTrue(is_notice(self.kiosk.keep_picture("staff")))

    def shut_down(self):
        self.tap("power", "shut-down")
        confirm = self.place_of("confirm")
        self.kiosk.press(confirm, True)
        self.kiosk.run("sleep 0.15")
        self.kiosk.press(confirm, False)
        self.assertTrue(self.kiosk.has_stopped())
        self.switch_off()
        self.assertEqual(self.card.drive_faults(), "")
        self.assertNotIn(b"needs_recovery", tool("dumpe2fs", "-h", self.card.extract(1)))

    def test_staff_set_it_up_and_a_new_release_keeps_all_that(self):
        self.card.copy(make_exhibit(self.desk / "coast", RED), to="exhibit")
        self.card.set_up(*STAFF, "calibrate = yes")
        kiosk = self.switch_on()
        kiosk.wait_for_shell()
        kiosk.settle()
        kiosk.wait_for_touch()
        kiosk.wait_for("[ -e /media/card/vitrine-report.txt ]", 60)
        kiosk.run("sleep 8")
        for x, y in CALIBRATION:
            kiosk.tap(mirrored(SMALL[0] * x // 100, SMALL[1] * y // 100))
        kiosk.wait_for(f"[ -s {STATE}/adjustments ]")
        kiosk.wait_to_play(tinted(RED))

        kiosk.tap((240, 160))
        self.unlock()
        year = int(kiosk.run("date +%Y"))
        self.tap("clock", "year-up", "set")
        kiosk.wait_for(f"[ $(date +%Y) = {year + 1} ] && grep ^{year + 1} /sys/class/rtc/rtc0/date")
        self.tap("done")
        kiosk.wait_for(f"[ -s {STATE}/usage ]")
        kept, counts = kiosk.run(KEPT), kiosk.run(f"cat {STATE}/usage")
        self.assertIn("visits", counts)
        self.shut_down()

        settings = self.card.read("kiosk.ini")
        self.card.copy(*self.make_newer().iterdir())
        self.assertEqual(self.start(tinted(RED)).run(f"ls /newer > /dev/null && {KEPT}"), kept)
        self.assertIn(counts, self.kiosk.run(f"cat {STATE}/usage"))
        self.unlock()
        self.shut_down()

        tool("unzip", "-q", UPDATE, "-d", self.desk / "shipped")
        self.card.copy(*(self.desk / "shipped").iterdir())
        self.assertEqual(self.start(tinted(RED)).run(f"[ ! -e /newer ] && {KEPT}"), kept)
        self.assertEqual(self.card.read("kiosk.ini"), settings)
        self.assertEqual(self.kiosk.notices(), "")


class Incomplete(Releases):
    def assert_says(self, words):
        kiosk = self.switch_on((800, 480), kernel_options="console=ttyAMA0")
        kiosk.hear(f"is not complete: {words}")
        kiosk.watch(is_console_text)
        kiosk.keep_picture("incomplete-release")
        self.switch_off()

    def test_the_screen_says_what_is_wrong_until_the_copy_is_done_again(self):
        release = self.make_newer()
        system = release / "system/system.squashfs"
        self.card.copy(system, to="system")
        self.assert_says("system/system.squashfs is cut short, or is from another release")

        self.card.copy(*release.iterdir())
        self.card.mtools("mdel", "::/system/system.squashfs")
        self.assert_says("system/system.squashfs is missing")

        # As when the card is pulled before the computer has written all that it holds back.
        holed = self.desk / "holed"
        tool("cp", system, holed)
        with holed.open("r+b") as file:
            os.pwrite(file.fileno(), bytes(65536), holed.stat().st_size // 2)
        self.card.copy(holed, to="system/system.squashfs")
        self.assert_says("system/system.squashfs is missing or damaged")

        self.card.copy(*release.iterdir())
        self.start().run("ls /newer")
