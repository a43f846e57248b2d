"""The shipped file, flashed and switched on with no edit."""

import re
import unittest
from contextlib import closing

import numpy as np

from card import CARD_BYTES, SHIPPED, UPDATE, Card
from guest import ROOT
from kiosk import SOCKETS, STATE, CardTest, Kiosk, has_art, is_bundled

MEGABYTE = 10**6
FULL_HD = (1920, 1080)
RECOVERY_PARTITION = 0x27


def first_picture(kiosk):
    """The guest's clock when the art was seen, and the most pixels that the console lit before."""
    lit = 0
    kiosk.wait_for_shell()
    while not has_art(picture := kiosk.picture()):
        if picture.shape[1] == kiosk.size[0] and not picture[-1, -1].any():
            lit = max(lit, int(picture.any(axis=2).sum()))
        assert float(kiosk.run("sleep 0.04; read -r up _ < /proc/uptime; echo $up")) < 120
    return kiosk.now(), lit


def memory_in_use(kiosk):
    """Without page cache, but with the screen's buffers and /run, which Linux counts as that."""
    kilobytes = {name: int(size) for name,
                 size in re.findall(r"(\w+): +(\d+)", kiosk.run("cat /proc/meminfo"))}
    return 1024 * (kilobytes["MemTotal"] - kilobytes["MemFree"] - kilobytes["Buffers"]
                   - kilobytes["Cached"] + kilobytes["Shmem"])


class AsShipped(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.card = Card(SHIPPED)
        cls.addClassCleanup(cls.card.close)
        cls.flashed_names = cls.card.names()
        cls.free = int(re.sub(rb"\D", b"", cls.card.mtools("mdir").strip().splitlines()[-1]))
        with closing(Kiosk(cls.card, FULL_HD)) as kiosk:
            first, cls.lit = first_picture(kiosk)
            kiosk.settle()
            cls.first_written = kiosk.bytes_written()
            kiosk.run("sleep 3; sync")
        cls.digest = cls.card.drive_digest()
        cls.kiosk = Kiosk(cls.card, FULL_HD)
        cls.addClassCleanup(cls.kiosk.close)
        cls.seconds = first, first_picture(cls.kiosk)[0]
        cls.kiosk.settle()

    def test_the_image_is_under_400_mb(self):
        print(f"The image: {SHIPPED.stat().st_size / MEGABYTE:.0f} MB;"
              f" free on the drive: {self.free / MEGABYTE:.0f} MB")
        self.assertLess(SHIPPED.stat().st_size, 400 * MEGABYTE)

    def test_a_computer_sees_one_drive_with_room_for_a_gigabyte(self):
        self.assertEqual([kind for kind, _, _ in self.card.partitions()],
                         [0x0c, RECOVERY_PARTITION])
        self.assertIn(b"is VITRINE", self.card.mtools("mlabel", "-s"))
        self.assertLessEqual({"READ ME.txt", "kiosk.ini", "exhibit/"}, set(self.flashed_names))
        self.assertGreater(self.free, 2**30 + UPDATE.stat().st_size // 2)
        for name in "READ ME.txt", "kiosk.ini", "hardware.txt", "vitrine-key.txt":
            self.assertEqual(self.card.read(name).count(b"\n"), self.card.read(name).count(b"\r\n"))

    def test_the_exhibit_shows_within_five_seconds(self):
        steps = self.kiosk.run(
            "dmesg | grep -E 'Run /init|loop0|EXT4-fs.*mounted|systemd .* running|Initialized virt'"
            " | cut -c 1-60; journalctl -o short-monotonic --no-hostname -u vitrine")
        print(f"Kernel start to picture: {self.seconds[0]} s at the first start, and"
              f" {self.seconds[1]} s at the next:\n{steps}")
        self.assertTrue(is_bundled(self.kiosk.keep_picture("as-shipped")))
        self.assertLessEqual(max(self.seconds), 5)

    def test_the_console_has_no_text_cursor_or_prompt(self):
        self.assertEqual(self.lit, 0)
        self.assertEqual(self.kiosk.run("tr -d ' ' < /dev/vcs1"), "")
        self.assertEqual(self.kiosk.run("cat /sys/class/tty/tty0/active"), "tty1")
        self.assertEqual(self.kiosk.run("cat /sys/module/vt/parameters/global_cursor_default"), "0")

    def test_the_whole_system_fits_in_120_mb(self):
        most = max((self.kiosk.run("sleep 2"), memory_in_use(self.kiosk))[1] for _ in range(15))
        print(f"Memory in the attract loop at 1920x1080: at most {most / MEGABYTE:.0f} MB")
        self.assertLess(most, 120 * MEGABYTE)

    def test_the_system_is_read_only_and_the_state_fills_the_card(self):
        for folder in "/", "/etc", "/usr/bin", "/media/card":
            self.assertIn("Read-only", self.kiosk.attempt(f"touch {folder}/new")[1])
        _, start, length = self.card.partitions()[1]
        self.assertEqual(start + length, CARD_BYTES)
        for folder in STATE, "/var/cache/vitrine":
            kind, size = self.kiosk.run(f"df -B1 --output=fstype,size {folder}").split()[2:]
            self.assertEqual(kind, "ext4")
            self.assertGreater(int(size), 0.95 * length)
        self.assertNotEqual(self.kiosk.run("ls /var/cache/vitrine"), "")

    def test_growing_the_state_takes_few_writes(self):
        """An emulated card is quick, but a real one would keep the screen dark meanwhile."""
        print(f"Written before the first picture: {self.first_written / MEGABYTE:.1f} MB")
        self.assertLess(self.first_written, 20 * MEGABYTE)
        self.assertIn("noinit_itable", self.kiosk.run("findmnt -no OPTIONS /state"))

    def test_only_the_kiosk_and_systemd_run_and_nothing_has_failed(self):
        running = self.kiosk.run("systemctl --plain --no-legend -t service --state running,failed")
        self.assertEqual([line.split()[0] for line in running.splitlines()],
                         ["shell.service", "systemd-journald.service", "systemd-udevd.service",
                          "vitrine.service"])
        self.assertEqual(self.kiosk.notices(), "")

    def test_there_is_no_password_port_or_radio(self):
        self.assertEqual(self.kiosk.run(SOCKETS), "")
        for line in self.kiosk.run("cat /etc/passwd /etc/shadow").splitlines():
            self.assertRegex(line.split(":")[1], r"^(x|\*|!\*?)$")
        self.assertIn("blacklist brcmfmac", self.kiosk.run("modprobe -c | grep ^blacklist"))

    def test_nothing_of_the_machine_that_built_it_is_there(self):
        self.assertEqual(self.kiosk.run("cat /etc/hostname; ls -A /root /home | grep -v :"),
                         "vitrine")
        for path in "/etc/apt", "/var/lib/apt", "/etc/resolv.conf", "/etc/ssh/ssh_host_*":
            self.assertNotEqual(self.kiosk.attempt(f"ls -L {path}")[0], 0, path)

    def test_every_library_that_the_kiosk_may_load_is_whole(self):
        self.assertEqual(self.kiosk.run(
            "for name in $(grep -aoE 'lib[A-Za-z0-9_.+-]*\\.so\\.[0-9]+' /usr/bin/vitrine); do"
            " file=/usr/lib/aarch64-linux-gnu/$name; [ ! -e $file ] || ldd $file; done"
            " | grep 'not found' | sort -u"), "")

    def test_the_watchdog_is_on(self):
        said = self.kiosk.run("(cd /sys/class/watchdog/watchdog0; cat state timeout)")
        self.assertEqual(said.split(), ["active", "14"])

    def test_an_unchanged_start_writes_nothing_on_the_drive(self):
        self.assertEqual(self.card.drive_digest(), self.digest)
        self.assertEqual(self.card.drive_faults(), "")
        self.assertEqual(set(self.card.names()) - set(self.flashed_names), {"vitrine-key.txt"})


class Idle(CardTest):
    def minute(self, kiosk):
        """Waits one, and gives the number of pictures in the cache and all the bytes written."""
        while True:
            count = "ls -R /var/cache/vitrine | grep -c '[.]picture$'"
            files = int(kiosk.run(f"sleep 59; {count}; sync"))
            written = kiosk.bytes_written()
            if files == int(kiosk.run(count)):
                return files, written

    def test_an_hour_of_the_attract_loop_writes_only_pictures_that_it_had_not_shown(self):
        kiosk = self.switch_on((320, 240), skip_idle=True)
        kiosk.wait_for_shell()
        # While anything waits for the card, the clock must not leap.
        kiosk.run("chrt --idle 0 sh -c 'while :; do :; done' & busy=$!")
        kiosk.wait_to_play()
        kiosk.settle()
        kiosk.run("grep -rc x /usr/share/vitrine/exhibit > /dev/null; kill $busy")
        # The first round fills the picture cache, but for the pairs that it does not deal.
        for _ in range(6):
            self.minute(kiosk)
        minutes, pictures, began = [self.minute(kiosk)], [], kiosk.now()
        while kiosk.now() < began + 3600:
            minutes.append(self.minute(kiosk))
            pictures.append(kiosk.picture())
        files, written = np.subtract(minutes[-1], minutes[0])
        print(f"Written in an idle hour: {written} bytes, for {files} new pictures")
        self.assertLessEqual(files, len(list((ROOT / "assets/exhibit").glob("*.pairs/*"))))
        for new_files, new_bytes in np.diff(minutes, axis=0):
            self.assertTrue(new_files or not new_bytes, minutes)
        self.assertFalse(np.array_equal(pictures[-1], pictures[-2]))
        self.assertEqual(kiosk.run("systemctl show -P NRestarts vitrine"), "0")
