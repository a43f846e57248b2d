"""The studio's service in its own sandbox, from a password in kiosk.ini to a new exhibit."""

import io
import unittest

import numpy as np
from PIL import Image

from browser import Browser
from game import VIRTIO
from guest import Guest, cable_to
from test_service import SCREEN

PASSWORD = "a rock pool"


def reds():
    shades = np.random.default_rng(0).integers(0, 60, (9, 9, 3), dtype=np.uint8)
    shades[:, :, 0] += 190
    file = io.BytesIO()
    Image.fromarray(shades).resize((400, 400), Image.BICUBIC).save(file, "PNG")
    return file.getvalue()


def process_of(unit):
    return f"/proc/$(systemctl show -P MainPID {unit})"


class Studio(unittest.TestCase):
    def setUp(self):
        self.guest = Guest([SCREEN], "systemd.unit=multi-user.target", systemd=True,
                           qemu_options=cable_to(443))
        self.addCleanup(self.guest.close)
        self.browser = Browser(self.guest)
        # In place of coreutils, which every real system has.
        self.guest.run("for tool in cat mv rm; do ln -s /bin/busybox /usr/bin/$tool; done")
        self.guest.run("modprobe virtio_net; udevadm settle;"
                       " cable=$(ls /sys/class/net | grep -vx lo);"
                       " ip address add 10.0.2.15/24 dev $cable && ip link set $cable up")
        self.guest.run(f"echo 'studio_password = {PASSWORD}' >> /etc/vitrine/kiosk.ini;"
                       " mkdir -p /var/lib/vitrine; cp -R /puzzle /var/lib/vitrine/exhibit;"
                       " systemctl start vitrine vitrine-studio-setup")

    def shows_red(self):
        picture = self.guest.screen(VIRTIO.name)
        return (picture[:, :, 0] > 2 * picture[:, :, 1:].max(axis=2) + 20).mean() > 0.2

    def upload(self):
        call = self.browser.call
        arrival = call("POST", "/api/arrival", {})["arrival"]
        call("PUT", f"/api/arrival/file?arrival={arrival}&path=reds.png", reds())
        for step in "examine", "accept":
            call("POST", f"/api/arrival/{step}", {"arrival": arrival})

    def assert_preview_draws(self):
        start = {"id": "a", "orders": "screen 480x320 3.5 wall\nview 480\nshow reds\n"}
        with self.browser.open("POST", "/api/preview/stream", start) as stream:
            while (kind := stream.read(1)) != b"F":
                self.assertEqual(kind, b"R")
                report = stream.read(int.from_bytes(stream.read(4), "little"))
                self.assertNotIn(b"failure", report)

    def assert_confined(self):
        run, studio = self.guest.run, process_of("vitrine-studio")
        self.assertEqual(run(f"stat -c %U {studio}; ls {studio}/root/etc/vitrine"),
                         "vitrine-studio")
        for process in studio, process_of("vitrine"):
            self.assertEqual(run(f"grep -o '[a-z0-9]*:' {process}/net/dev"), "lo:")

    def test_a_curator_logs_in_uploads_and_publishes(self):
        guest, browser = self.guest, self.browser
        guest.wait_for("systemctl is-active vitrine-studio.socket")
        self.assertRegex(guest.run("grep ^studio_ /etc/vitrine/kiosk.ini"), r" = \$y\$\S+$")
        self.assertEqual(guest.attempt("systemctl is-active vitrine-studio")[1], "inactive")
        self.assertEqual(browser.request("GET", "/")[0], 401)
        browser.log_in(PASSWORD)

        self.upload()
        self.assert_preview_draws()
        self.assertTrue(browser.call("GET", "/api/publish/differences")["differs"])
        self.assertFalse(self.shows_red())
        self.assertEqual(browser.call("POST", "/api/publish", {})["verdict"], "updated")
        self.assertTrue(guest.wait_until(self.shows_red))
        self.assertIn(b"\nvitrine_healthy 1\n", browser.request("GET", "/metrics")[1])
        self.assertEqual(browser.request("GET", "/api/kiosk/screen")[1][:2], b"\xff\xd8")
        self.assert_confined()

        guest.run("sed -i /^studio_/d /etc/vitrine/kiosk.ini; systemctl start vitrine-studio-setup")
        self.assertNotRegex(guest.run("cat /proc/net/tcp /proc/net/tcp6"), r":0{4} 0A ")
