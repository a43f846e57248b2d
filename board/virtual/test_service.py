"""The package's own unit, unchanged, under real systemd and udev."""

import re
import shutil
import tempfile
import unittest
from pathlib import Path

from game import VIRTIO, colourful
from guest import BUILT, ROOT, Guest

# The attract loop never rests, and a small screen makes it cheap to emulate.
SCREEN = "virtio-gpu-pci,id=virtio,xres=480,yres=320"
RIVALS = "display-manager getty@tty1"


def showing(guest):
    return colourful(guest.screen(VIRTIO.name))


class Service(unittest.TestCase):
    """Two boots: one that makes a kiosk before there is a card, and one after the wall switch."""

    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        disk = Path(scratch.name) / "disk.ext4"
        shutil.copyfile(BUILT / "disk.ext4", disk)

        first = Guest([SCREEN], "modprobe.blacklist=virtio_gpu", systemd=True, disk=disk)
        try:
            first.wait_for(f"[ $(systemctl is-active {RIVALS} | grep -cx active) = 2 ]")
            cls.installed = first.attempt("systemctl is-active vitrine")[1]
            first.run("systemctl enable --now vitrine && sync")
            cls.rivals = first.attempt(f"systemctl is-active {RIVALS}")[1].split()
            fed = "systemctl show -p MainPID,WatchdogTimestampMonotonic vitrine"
            cls.fed = [dict(line.split("=") for line in first.run(command).split())
                       for command in (fed, f"sleep 11; {fed}")]
            first.run(VIRTIO.load)
            cls.took_late_card = first.wait_until(lambda: showing(first))
        finally:
            first.close()
        cls.guest = Guest([SCREEN], systemd=True, disk=disk)
        cls.addClassCleanup(cls.guest.close)
        cls.booted_into_game = cls.guest.wait_until(lambda: showing(cls.guest), 40)

    def setUp(self):
        self.assert_playing()

    def assert_playing(self):
        if not self.guest.wait_until(lambda: showing(self.guest)):
            self.fail(self.journal())
        self.guest.wait_for("systemctl is-active vitrine")

    def journal(self):
        return self.guest.run("journalctl -b -o cat -u vitrine")

    def show(self, name):
        return self.guest.run(f"systemctl show -P {name} vitrine")

    def assert_restarts_after(self, signal, seconds):
        old = self.show("MainPID")
        self.guest.run(f"kill -{signal} {old}")
        self.guest.wait_for(f"sleep 0.5; [ ! -e /proc/{old} ]", seconds)
        self.guest.wait_for(f"systemctl show -P MainPID vitrine | grep -qvx -e 0 -e {old}")
        self.assert_playing()

    def test_installing_leaves_a_desktop_alone_and_one_command_makes_a_kiosk(self):
        self.assertEqual(self.installed, "inactive")
        self.assertEqual(self.rivals, ["inactive", "inactive"])

    def test_it_boots_into_the_game_without_root_desktop_or_login(self):
        self.assertTrue(self.booted_into_game)
        self.assertEqual(self.guest.attempt(f"systemctl is-active {RIVALS}")[1].split(),
                         ["inactive", "inactive"])
        self.assertEqual(self.guest.run(f"stat -c %U /proc/{self.show('MainPID')}"), "vitrine")

    def test_it_comes_back_from_sigkill_with_no_start_limit(self):
        self.assertEqual(self.show("StartLimitIntervalUSec"), "0")
        self.assert_restarts_after("KILL", 5)

    def test_it_comes_back_from_a_hang(self):
        self.assert_restarts_after("STOP", 30)
        self.assertIn("Watchdog timeout", self.journal())

    def test_it_is_ready_and_feeds_the_watchdog_with_no_card(self):
        before, after = self.fed
        self.assertEqual(before["MainPID"], after["MainPID"])
        self.assertNotEqual(before, after)
        self.assertTrue(self.took_late_card)

    def test_a_touchscreen_plugged_into_the_sandbox_is_opened(self):
        count = f"$(ls -l /proc/{self.show('MainPID')}/fd | grep -c /dev/input/)"
        self.guest.run(f"before={count}; hand plug")
        self.guest.wait_for(f"[ {count} -gt $before ]")

    def test_its_exposure_is_2_or_less(self):
        self.guest.run("systemd-analyze security --offline=true --threshold=20"
                       " /usr/lib/systemd/system/vitrine.service > /dev/null")

    def test_the_package_brings_what_is_loaded_on_demand_and_no_window_system(self):
        source = "".join(path.read_text() for path in (ROOT / "src").rglob("*.c"))
        loaded = set(re.findall(r'LIBRARY\(\w+,\s*"([^"]+)"', source))
        present = self.guest.run("ls /usr/lib/aarch64-linux-gnu").split()
        # Some names end with a macro for their number.
        missing = {name for name in loaded if not any(file.startswith(name) for file in present)}
        self.assertEqual(missing, {"libSDL2-2.0.so.0"})
        self.assertNotRegex(self.guest.run("ls /usr/bin"), "Xorg|Xwayland")

    def test_the_kiosk_loads_nothing_that_only_its_children_need(self):
        mapped = self.guest.run(f"cat /proc/{self.show('MainPID')}/maps")
        self.assertIn("libdrm", mapped)
        self.assertNotRegex(mapped, "libX|libxcb|libwayland|libavcodec|librsvg|libmicrohttpd")

    def test_doctor_finds_no_fault_in_a_running_kiosk(self):
        self.guest.run("hand plug")
        self.assertIn("Vitrine is running", self.guest.run("vitrine doctor"))

    def test_reload_keeps_the_process(self):
        process = self.show("MainPID")
        self.guest.run("systemctl reload vitrine; sleep 2")
        self.assert_playing()
        self.assertEqual(self.show("MainPID"), process)

    def test_fbdev_gets_the_console_into_graphics_mode_and_out_again(self):
        self.addCleanup(self.guest.run, "rm /etc/vitrine/kiosk.ini; systemctl restart vitrine")
        self.guest.run("printf '[kiosk]\\ndevice = /dev/fb0\\n' > /etc/vitrine/kiosk.ini;"
                       " systemctl restart vitrine")
        self.assert_playing()
        self.assertIn("/dev/fb0", self.guest.run(f"ls -l /proc/{self.show('MainPID')}/fd"))
        self.assertNotIn("text console", self.journal())
        self.guest.run(r"systemctl stop vitrine; printf '\033c' > /dev/tty1")
        self.assertTrue(self.guest.wait_until(lambda: not showing(self.guest)))

    def test_it_plays_on_a_disk_that_has_turned_read_only(self):
        self.addCleanup(self.guest.run, "mount -o remount,rw /; systemctl restart vitrine")
        self.guest.run("systemctl stop vitrine; rm -r /var/cache/vitrine/*; hand plug;"
                       " udevadm settle; journalctl --relinquish-var")
        self.guest.wait_for("mount -o remount,ro /")
        self.guest.run("systemctl start vitrine")
        self.assert_playing()
        self.guest.run("hand tap 2048 2048; sleep 1; systemctl stop vitrine")
        self.guest.wait_for("journalctl -b -o cat -u vitrine |"
                            " grep 'Read-only file system; this visit is not counted'")
