"""QEMU's Pi 4, which reads the card through the Pi's own SD controller and has its USB."""

from contextlib import closing

from card import WORK, tool
from guest import Emulator, read_picture
from kiosk import CardTest, Kiosk, firmware_options, is_bundled

WIDTH, HEIGHT = 800, 480
FRAMEBUFFER = "/chosen/framebuffer"
# QEMU has no GPU, and its watchdog restarts the board as soon as it is set.
OPTIONS = "modprobe.blacklist=vchiq,vc4,v3d systemd.watchdog_sec=off"


def device_tree(card):
    """With the framebuffer that the firmware would add, and without the parts that QEMU lacks."""
    tree = card.scratch / "bcm2711-rpi-4-b.dtb"
    card.mtools("mcopy", f"::/system/{tree.name}", tree)
    tool("fdtput", "-c", tree, FRAMEBUFFER)
    absent = "interrupt-controller@7ef00100", "clock@7ef00000", "i2c@7ef04500", "i2c@7ef09500"
    for kind, node, *words in [
            ("u", "/chosen", "#address-cells", 2), ("u", "/chosen", "#size-cells", 1),
            ("u", "/chosen", "ranges"), ("s", FRAMEBUFFER, "compatible", "simple-framebuffer"),
            ("s", FRAMEBUFFER, "format", "r5g6b5"), ("u", FRAMEBUFFER, "stride", WIDTH * 2),
            ("u", FRAMEBUFFER, "reg", 0, 0x3C100000, WIDTH * HEIGHT * 2),
            ("u", FRAMEBUFFER, "width", WIDTH), ("u", FRAMEBUFFER, "height", HEIGHT),
            ("s", "/soc/usb@7e980000", "dr_mode", "host"), ("s", "/soc/usb@7e980000", "status",
                                                            "okay"),
            ("s", "/aliases", "serial0", "/soc/serial@7e201000"),
            *(("s", f"/soc/{part}", "status", "disabled") for part in absent)]:
        tool("fdtput", "-t", kind, tree, node, *map(str, words))
    # QEMU's first serial port is the real board's Bluetooth, and its card is on the Wi-Fi's bus.
    tool("fdtput", "-r", tree, "/soc/serial@7e201000/bluetooth")
    tool("fdtput", "-d", tree, "/soc/mmc@7e300000", "mmc-pwrseq")
    return tree


class Pi4(Kiosk):
    def __init__(self, card):
        self.size = WIDTH, HEIGHT
        Emulator.__init__(self, [
            "-M", "raspi4b", *firmware_options(card, OPTIONS),
            "-dtb", str(device_tree(card)), "-drive", f"if=sd,format=raw,file={card.path}",
            "-global", f"bcm2835-fb.xres={WIDTH}", "-global", f"bcm2835-fb.yres={HEIGHT}",
            "-device", "usb-tablet"], program=str(WORK / "qemu/usr/bin/qemu-system-aarch64"))

    def picture(self):
        self.qmp("screendump", filename=str(self.scratch / "screen.ppm"))
        return read_picture(self.scratch / "screen.ppm")


class Raspi4b(CardTest):
    def test_it_shows_the_exhibit_and_a_tap_begins_a_visit(self):
        with closing(Pi4(self.card)) as pi:
            pi.wait_for_shell()
            pi.wait_to_play(is_bundled)
            pi.wait_for_touch()
            self.assertIn("mmcblk", pi.run("findmnt -no SOURCE /media/card"))
            pi.keep_picture("raspi4b")
            pi.tap((WIDTH / 2, HEIGHT / 2))
            pi.run("sleep 1")
            pi.keep_picture("raspi4b-tapped")
            pi.run("systemctl stop vitrine")
            self.assertRegex(pi.run("vitrine stats"), r"(?i)visits\D+1\b")
