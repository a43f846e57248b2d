"""Real USB sticks, mounted by the package's udev rule, and read in the service's sandbox."""

import os
import shutil
import subprocess
import unittest

from guest import Guest
from test_service import SCREEN, showing

STICK = "/run/vitrine-sticks/sda"
REPORT = f"{STICK}/vitrine-report.txt"
INSTALLED = "/var/lib/vitrine/installed"


class Sticks(unittest.TestCase):
    def setUp(self):
        self.guest = Guest([SCREEN, "qemu-xhci"], "systemd.unit=multi-user.target", systemd=True)
        self.addCleanup(self.guest.close)

    def format(self, kind, *options, name=None):
        name = name or kind
        path = self.guest.scratch / name
        with open(path, "wb") as image:
            image.truncate(64 << 20)
        tool = shutil.which(f"mkfs.{kind}", path=os.environ["PATH"] + ":/usr/sbin:/sbin")
        subprocess.run([tool, *(["-F", "32"] if kind == "vfat" else []), *options, path],
                       check=True, capture_output=True)
        self.guest.qmp("blockdev-add", driver="file", filename=str(path), **{"node-name": name})

    def plug(self, name):
        self.guest.qmp("device_add", driver="usb-storage", id="stick", drive=name, removable=True)

    def pull(self):
        self.guest.qmp("device_del", id="stick")
        self.guest.wait_for("sleep 0.3; ! grep sda /proc/partitions /proc/mounts")

    def await_mount(self):
        self.guest.wait_for(f"sleep 0.3; grep {STICK} /proc/mounts")

    def assert_left_alone(self, name):
        guest = self.guest
        self.plug(name)
        guest.wait_for("sleep 0.3; udevadm info /dev/sda | grep ID_FS_TYPE")
        self.assertNotEqual(guest.attempt("udevadm settle; sleep 1; grep sda /proc/mounts")[0], 0)
        self.pull()

    def await_report(self, words):
        self.guest.wait_for(f"sleep 0.5; sed -n 2p {REPORT} | grep '{words}'", 30)

    def update_from(self, kind, number):
        guest = self.guest
        self.await_mount()
        self.assertLessEqual({"rw", "noexec", "nosuid", "nodev"},
                             set(guest.run(f"grep {STICK} /proc/mounts").split()[3].split(",")))
        guest.run(f"mkdir {STICK}/{kind}; cp /puzzle/* {STICK}/{kind}; cd {STICK}/{kind};"
                  " cp colours.png côte.png; echo junk > ._colours.png; cd /; sleep 2.5")
        self.assertEqual(guest.run(f"ls {STICK}"), kind)
        guest.run("vitrine key")
        self.await_report("Updated")
        self.assertEqual(guest.run(f"cd {INSTALLED}/{number}/{kind}; echo .[!.]* *; cd /"),
                         ".[!.]* colours.png côte.png exhibit.ini")

    def test_boot_partitions_and_those_in_fstab_are_not_sticks(self):
        self.format("vfat", "-n", "bootfs", name="boot")
        self.format("vfat", "-i", "1234abcd", name="listed")
        self.guest.run("systemctl enable vitrine;"
                       " echo UUID=1234-ABCD /mnt vfat noauto > /etc/fstab")
        self.assert_left_alone("boot")
        self.assert_left_alone("listed")
        self.guest.run(": > /etc/fstab")
        self.plug("listed")
        self.await_mount()

    def test_fat32_and_exfat_update_a_kiosk_and_a_pulled_stick_does_not(self):
        guest = self.guest
        self.format("vfat")
        self.format("exfat")
        self.assert_left_alone("vfat")

        guest.run("mkdir -p /var/lib/vitrine; cp -r /puzzle /var/lib/vitrine/exhibit;"
                  " systemctl enable --now vitrine")
        guest.wait_for(f"sleep 0.3; [ -d {INSTALLED}/1 ]")
        self.plug("vfat")
        self.update_from("vfat", 2)
        self.assertTrue(guest.wait_until(lambda: not showing(guest)))
        self.pull()
        self.assertTrue(guest.wait_until(lambda: showing(guest)))

        # Mounted before the service starts, it must still be writable inside the sandbox.
        guest.run("systemctl stop vitrine")
        self.plug("exfat")
        self.await_mount()
        guest.run("systemctl start vitrine")
        self.update_from("exfat", 3)

        process = guest.run("systemctl show -P MainPID vitrine")
        guest.run(f"dd if=/dev/zero of={STICK}/exfat/film bs=1M count=40 conv=fsync")
        self.pull()
        self.plug("exfat")
        guest.run(f"timeout 30 sh -c 'until [ -s {INSTALLED}/partial/exfat/film ];"
                  f" do sleep 0.02; done'; kill -STOP {process}")
        self.pull()
        guest.run(f"kill -CONT {process}")
        guest.wait_for("sleep 0.3; journalctl -o cat -u vitrine | grep 'taken out'")
        self.assertEqual(guest.run(f"ls {INSTALLED} | xargs"), "2 3")
        self.assertEqual(guest.run("systemctl show -P MainPID vitrine"), process)
        self.assertTrue(guest.wait_until(lambda: showing(guest)))
