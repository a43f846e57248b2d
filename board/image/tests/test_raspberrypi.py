"""`make image KERNEL=raspberrypi`, against a stand-in for Raspberry Pi's archive."""

import os
import re
import subprocess
from pathlib import Path

from card import Card, tool
from guest import ROOT
from kiosk import CardTest, is_bundled
from stand_in import make_archive

# As in pi-gen's stage0/00-configure-apt.
FINGERPRINT = "CF8A1AF502A2AA2D763BAE7E82B129927FA3303E"


class RaspberryPisKernel(CardTest):
    def make(self, *settings):
        """In a cache of its own, which borrows all from the usual one but kernels."""
        cache = self.desk / "cache"
        if not cache.exists():
            cache.mkdir()
            for entry in (ROOT / "build/image/base").resolve().parent.iterdir():
                if not re.match("kernel-|.*raspberrypi", entry.name):
                    (cache / entry.name).symlink_to(entry)
        return subprocess.run(
            ["make", "image-raw", "KERNEL=raspberrypi",
             f"RASPBERRYPI_MIRROR=file:{self.desk}/archive",
             f"BOARD_CACHE={cache}", f"IMAGE_WORK={self.desk}/work", f"IMAGE={self.desk}/vitrine",
             *settings],
            cwd=ROOT, env=os.environ | {"MAKEFLAGS": ""}, capture_output=True, text=True)

    def test_the_key_in_the_project_is_raspberry_pis(self):
        listing = tool("gpg", "--homedir", self.desk, "-q", "--no-autostart", "--show-keys",
                       "--with-colons", ROOT / "board/image/raspberrypi.asc").decode()
        self.assertEqual(re.findall(r"^pub:.*\nfpr:+(\w+)", listing, re.M), [FINGERPRINT])

    def test_only_a_signed_archive_is_used_and_its_card_plays(self):
        key = make_archive(self.desk / "archive")
        refused = self.make()
        self.assertNotEqual(refused.returncode, 0)
        self.assertRegex(refused.stderr, "NO_PUBKEY|Missing key")
        self.assertFalse(Path(self.desk / "work/kernel").exists())

        made = self.make(f"RASPBERRYPI_KEY={key}")
        self.assertEqual(made.returncode, 0, made.stderr)
        self.card.close()
        self.card = Card(self.desk / "work/card.img")
        config = self.card.read("config.txt").decode()
        self.assertNotIn("upstream_kernel", config)
        self.assertIn("display_auto_detect=1", config)
        overlays = re.findall(r"^dtoverlay=([\w-]+)", config, re.M)
        self.assertLessEqual({f"system/overlays/{name}" for name in
                              ["README", "overlay_map.dtb",
                               *(f"{name}.dtbo" for name in overlays)]},
                             set(self.card.names("system/overlays")))
        self.assertIn("system/bcm2712-rpi-5-b.dtb", self.card.names("system"))
        self.assertEqual(self.card.read("start4.elf"), b"stand-in\n")
        kiosk = self.start(is_bundled)
        self.assertEqual(kiosk.run("cat /lib/firmware/brcm/brcmfmac43455-sdio.bin"), "stand-in")
