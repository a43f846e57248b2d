"""The staff screen in the package's own sandbox, and the root units behind it."""

import json
import os
import shutil
import subprocess
import unittest

from game import VITRINE
from guest import BUILT, Guest
from test_service import SCREEN

WIDTH, HEIGHT = 480, 320
SETTINGS = ["pin = 0420", "diagonal = 3.5", "name = quay", "hours = closed", "calibrate = yes"]
CALIBRATION = [(10, 10), (90, 10), (90, 90), (10, 90), (50, 50), (66, 71)]
STICK = "/run/vitrine-sticks/sda"


def swapped(x, y):
    """The panel is wired with its axes swapped, so nothing works until it is calibrated."""
    return f"{4096 * y // HEIGHT} {4096 * x // WIDTH}"


class Staff(unittest.TestCase):
    def setUp(self):
        self.guest = Guest([SCREEN, "qemu-xhci"], "systemd.unit=multi-user.target", systemd=True)
        self.addCleanup(self.guest.close)
        self.heard = 0
        self.script = "down 0 4 4\nwait 3100\nup 0\n"
        (self.guest.scratch / "kiosk.ini").write_text("\n".join(SETTINGS[:2]))
        self.guest.run(
            f"mkdir -p /etc/vitrine /run/systemd/system/vitrine.service.d; hand plug;"
            f" printf '%s\\n' {' '.join(map(repr, SETTINGS))} > /etc/vitrine/kiosk.ini;"
            " printf '%s\\n' [Service] ExecStart= 'ExecStart=/usr/bin/vitrine run /puzzle --events'"
            " StandardOutput=append:/run/events > /run/systemd/system/vitrine.service.d/test.conf")
        # A stand-in, so that one boot can be asked both to restart and to shut down.
        self.guest.run("echo [Unit] > /run/systemd/system/reboot.target; udevadm settle;"
                       " systemctl enable --now vitrine")

    def taps(self, *names):
        """A command that touches these controls, where the host's own `replay` has them."""
        commands = []
        for name in names:
            lines = subprocess.check_output(
                [VITRINE, "replay", BUILT / "puzzle", "-", f"--size={WIDTH}x{HEIGHT}", "--settings",
                 self.guest.scratch / "kiosk.ini"], input=self.script + "targets", text=True)
            items = json.loads(lines.splitlines()[-2])["items"]
            x, y = next((item["x"], item["y"]) for item in items if item["name"] == name)
            self.script += f"tap {x} {y}\nwait 100\n"
            commands.append(f"hand tap {swapped(x, y)}; sleep 0.1")
        return "; ".join(commands)

    def hear(self, *fields):
        """The next `staff` event with one of these fields."""
        found = []

        def has_come():
            lines = self.guest.attempt("grep staff /run/events")[1].splitlines()
            for index, line in list(enumerate(lines))[self.heard:]:
                if any(field in json.loads(line) for field in fields):
                    self.heard = index + 1
                    found.append(json.loads(line))
                    break
            return found

        self.assertTrue(self.guest.wait_until(has_come), self.guest.run("journalctl -n 30"))
        return found[0]

    def await_page(self, name):
        while self.hear("page")["page"] != name:
            pass

    def outcome_of(self, *names):
        self.guest.run(self.taps(*names))
        return self.hear("message", "failure")

    def calibrate(self):
        self.await_page("calibrate")
        self.guest.run("sleep 0.5")
        for x, y in CALIBRATION:
            self.guest.run(f"hand tap {swapped(WIDTH * x // 100, HEIGHT * y // 100)}; sleep 0.1")
        self.assertIn("saved", self.hear("message")["message"])

    def unlock(self):
        self.guest.run(f"sleep 0.5; hand down {swapped(4, 4)}")
        self.assertEqual(self.hear("page")["page"], "pin")
        self.guest.run(f"hand up; {self.taps(*'0420', 'ok')}")
        self.assertEqual(self.hear("page")["page"], "menu")

    def set_the_clock(self):
        guest = self.guest
        year = int(guest.run("date +%Y"))
        self.assertIn("hardware clock", self.outcome_of("clock", "year-up", "set")["message"])
        self.assertEqual(guest.run("date +%Y; cut -c 1-4 /sys/class/rtc/rtc0/date").split(),
                         [str(year + 1)] * 2)
        guest.run(f"ls /run/vitrine-staff/clock-set && {self.taps('done')}")

    def copy_to_a_strangers_stick(self, kind):
        guest = self.guest
        path = guest.scratch / kind
        with open(path, "wb") as image:
            image.truncate(16 << 20)
        tool = shutil.which(f"mkfs.{kind}", path=os.environ["PATH"] + ":/usr/sbin:/sbin")
        subprocess.run([tool, path], check=True, capture_output=True)
        guest.qmp("blockdev-add", driver="file", filename=str(path), **{"node-name": kind})
        guest.qmp("device_add", driver="usb-storage", id="stick", drive=kind, removable=True)
        guest.wait_for(f"sleep 0.3; grep '{STICK} {kind} ro,' /proc/mounts")

        self.assertIn("vitrine-counts-quay-20", self.outcome_of("copy")["message"])
        self.assertIn(b"period,measure,name,count", path.read_bytes())
        guest.run(f"grep '{STICK} {kind} ro,' /proc/mounts && grep period {STICK}/*.csv")
        guest.qmp("device_del", id="stick")
        guest.wait_for(f"sleep 0.3; [ ! -e {STICK} ]")
        guest.run(self.taps("done"))

    def test_every_job_is_done_from_the_sandbox(self):
        guest = self.guest
        self.calibrate()
        self.await_page(None)
        guest.run("systemctl restart vitrine")
        self.unlock()

        findings = self.outcome_of("findings")["message"]
        self.assertRegex(findings, r"(?s)virtio_gpu.*touchscreen.*made on the screen.*/puzzle: 1")
        self.assertIn("\n0 problems", findings)
        guest.run(self.taps("back"))
        self.set_the_clock()
        self.copy_to_a_strangers_stick("vfat")

        self.assertIn("message", self.outcome_of("power", "restart", "confirm"))
        guest.wait_for("systemctl is-active reboot.target")
        with self.assertRaisesRegex(TimeoutError, "Power down"):
            guest.run(self.taps("done", "power", "shut-down", "confirm") + "; exec sleep 60")
