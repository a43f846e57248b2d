"""A card in an emulated board. QEMU runs no Pi firmware, so this reads config.txt in its place.

The card is the shipped one, unchanged. The shell on the serial port comes from the kernel's command
line, as a unit that systemd is handed.
"""

import base64
import re
import shutil
import tempfile
import time
import unittest
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from card import WORK, Card, tool
from game import VITRINE, colourful
from guest import PATIENCE, VIRT, Emulator, Picture, read_picture

SHELL_UNIT = """[Unit]
DefaultDependencies=no
[Service]
ExecStart=sh -c 'stty -echo; echo @ready; while read -r line; do eval "$$line" </dev/null 2>&1; \
echo "@done $$?"; done'
Environment=SYSTEMD_PAGER= SYSTEMD_COLORS=0
StandardInput=tty
TTYPath=/dev/ttyAMA0
"""
SHELL = ("systemd.wants=shell.service"
         " systemd.set_credential_binary=systemd.extra-unit.shell.service:"
         + base64.b64encode(SHELL_UNIT.encode()).decode())
STATE = "/var/lib/vitrine"
# The kernel's list of sockets has a heading and then a line each.
SOCKETS = "tail -qn +2 /proc/net/tcp /proc/net/tcp6 /proc/net/udp /proc/net/udp6"
# The attract loop never rests, and a small screen makes it cheap to emulate.
SMALL = (480, 320)


def plain_share(picture: Picture) -> float:
    """How much of it is in its two commonest colours, which are the ground's and a panel's."""
    colours = picture[::4, ::4].astype(np.int32) @ [1 << 16, 1 << 8, 1]
    return float(np.sort(np.unique(colours, return_counts=True)[1])[-2:].sum() / colours.size)


def has_art(picture: Picture) -> bool:
    """The kiosk's first frames have only words."""
    return colourful(picture) and plain_share(picture) < 0.78


def is_notice(picture: Picture) -> bool:
    """Words on a plain ground that is not the console's black."""
    return bool(picture[0, 0].any() and picture.std() > 5) and not has_art(picture)


def firmware_options(card: Card, extra: str) -> list[str]:
    """Takes the files that config.txt names off the drive."""
    config = dict(re.findall(r"^(\w+)[= ](\S+)", card.read("config.txt").decode(), re.M))
    prefix, folder = config["os_prefix"], card.scratch
    for name in config["kernel"], config["initramfs"]:
        card.mtools("mcopy", "-n", f"::/{prefix}{name}", folder)
    options = card.read(f"{prefix}cmdline.txt").decode().strip()
    return ["-kernel", str(folder / config["kernel"]), "-initrd", str(folder / config["initramfs"]),
            "-append", f"{options} {SHELL} {extra}"]


class Kiosk(Emulator):
    """QEMU's `virt`, with a screen, a touch panel and a watchdog. Nothing is waited for."""

    def __init__(self, card: Card, size: tuple[int, int] = SMALL, *, skip_idle: bool = False,
                 drive_options: str = "", kernel_options: str = "", options: Sequence[str] = ()):
        self.size = size
        super().__init__([
            *VIRT, *firmware_options(card, kernel_options),
            "-drive", f"file={card.path},format=raw,if=none,id=card{drive_options}",
            "-device", "virtio-blk-pci,drive=card", "-device", "i6300esb",
            "-device", f"virtio-gpu-pci,id=screen,xres={size[0]},yres={size[1]}",
            "-device", "qemu-xhci", "-device", "usb-tablet", *options], skip_idle=skip_idle)

    def picture(self) -> Picture:
        return self.screen("screen")

    def keep_picture(self, name: str) -> Picture:
        """Also leaves it in build/image, for a person to look at."""
        picture = self.picture()
        Image.fromarray(picture.astype(np.uint8)).save(WORK / f"{name}.png")
        return picture

    def watch(self, shows: Callable[[Picture], object]) -> None:
        """Needs no shell."""
        end = time.monotonic() + 3 * PATIENCE
        while not shows(self.picture()):
            if time.monotonic() > end:
                self.keep_picture("unexpected")
                raise AssertionError(f"the screen stays as in {WORK}/unexpected.png")
            time.sleep(0.2)

    def wait_to_play(self, shows: Callable[[Picture], object] = has_art) -> None:
        if not self.wait_until(lambda: shows(self.picture()), 120):
            self.keep_picture("unexpected")
            raise AssertionError(f"see {WORK}/unexpected.png\n"
                                 + self.run("journalctl -b | tail -n 40"))

    def settle(self) -> None:
        """Until all has started, and the key and any report are on the drive."""
        self.run("systemctl is-system-running --wait")
        self.wait_for(f"[ ! -e {STATE}/card-report-due ] && ! systemctl show -P ActiveState"
                      " vitrine-card-drive | grep -qvx inactive", 60)

    def wait_for_touch(self) -> None:
        self.wait_for("name=$(grep -l Tablet /sys/class/input/event*/device/name) &&"
                      " node=${name%/device/name} &&"
                      " ls -l /proc/$(systemctl show -P MainPID vitrine)/fd"
                      ' | grep -q "/dev/input/${node##*/}$"', 60)

    def press(self, point: tuple[float, float], down: bool) -> None:
        place = [{"type": "abs", "data": {"axis": axis, "value": int((at + 0.5) * 32767 / side)}}
                 for axis, at, side in zip("xy", point, self.size)]
        button = {"type": "btn", "data": {"button": "left", "down": down}}
        self.qmp("input-send-event", events=[*place, button])

    def tap(self, point: tuple[float, float], seconds: float = 0.15) -> None:
        self.press(point, True)
        self.run(f"sleep {seconds}")
        self.press(point, False)
        self.run("sleep 0.5")

    def notices(self) -> str:
        return self.run("cat /run/vitrine-notices")

    def card_statistics(self) -> Any:
        """As the card itself has counted them."""
        disks = self.qmp("query-blockstats")
        return next(disk for disk in disks if disk["device"] == "card")["stats"]

    def bytes_written(self) -> int:
        return int(self.card_statistics()["wr_bytes"])

    def hear(self, words: str) -> None:
        """On the serial port, if that is the kernel's console."""
        self._expect(re.escape(words))

    def has_stopped(self) -> bool:
        return self._qemu.wait(PATIENCE) == 0


def make_exhibit(folder: Path, channel: int, ini: str = "", ballast: int = 0) -> Path:
    """One puzzle in shades of red, green or blue, which `tinted` knows on the screen."""
    folder.mkdir(parents=True)
    shades = np.random.default_rng(channel).integers(0, 70, (9, 9, 3), dtype=np.uint8)
    shades[:, :, channel] += 180
    Image.fromarray(shades).resize((600, 600), Image.BICUBIC).save(folder / "shades.png")
    if ini:
        (folder / "exhibit.ini").write_text(ini)
    if ballast:
        (folder / "_originals.bin").write_bytes(np.random.default_rng(channel).bytes(ballast))
    return folder


RED, GREEN, BLUE = range(3)


def tinted(channel: int) -> Callable[[Picture], bool]:
    def shows(picture: Picture) -> bool:
        others = np.delete(picture, channel, axis=2).max(axis=2)
        return bool((picture[:, :, channel] > 2 * others + 20).mean() > 0.2) and colourful(picture)
    return shows


def is_bundled(picture: Picture) -> bool:
    return has_art(picture) and not any(tinted(channel)(picture) for channel in (RED, GREEN, BLUE))


class CardTest(unittest.TestCase):
    """Has a freshly flashed card, a folder on the computer, and at most one board switched on."""

    kiosk: Kiosk

    def setUp(self) -> None:
        self.card = Card()
        self.desk = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.desk)
        self.addCleanup(lambda: self.card.close())
        self.addCleanup(self.switch_off)

    def switch_off(self) -> None:
        if "kiosk" in vars(self):
            self.kiosk.close()
            del self.kiosk

    def switch_on(self, size: tuple[int, int] = SMALL, **options: Any) -> Kiosk:
        self.switch_off()
        self.kiosk = Kiosk(self.card, size, **options)
        return self.kiosk

    def start(self, shows: Callable[[Picture], object] = has_art, size: tuple[int, int] = SMALL,
              **options: Any) -> Kiosk:
        """Switches on, and waits until the screen shows that and all is at rest."""
        self.switch_on(size, **options).wait_for_shell()
        self.kiosk.wait_to_play(shows)
        self.kiosk.settle()
        return self.kiosk

    def replay(self, exhibit: Path, script: str, size: tuple[int, int]) -> Picture:
        """What the host's own build shows at the end, on a 7-inch screen."""
        (self.desk / "script").write_text(f"{script}\nscreenshot replayed.png\n")
        tool(VITRINE, "replay", exhibit, "script", f"--size={size[0]}x{size[1]}", "--diagonal=7",
             cwd=self.desk)
        return read_picture(self.desk / "replayed.png")
