"""Each Debian release's own package, on that release's kernel, libraries and systemd."""

import base64
import subprocess
import unittest

from PIL import Image

from game import OPTIONS, VIRTIO, Game
from guest import BOARDS, Guest

# All else about the unit is as the package has it.
LOGGED = ["[Service]", "ExecStart=", f"ExecStart=/usr/bin/vitrine run /puzzle --events {OPTIONS}",
          "StandardOutput=append:/run/events", "StandardError=append:/run/kiosk.log"]
PROCESS = "systemctl show -P MainPID vitrine"


class Release:
    """The tests, which a class for each release takes."""

    @classmethod
    def setUpClass(cls):
        cls.guest = Guest([VIRTIO.device], "systemd.unit=multi-user.target", systemd=True,
                          built=BOARDS / cls.release)
        cls.addClassCleanup(cls.guest.close)
        cls.guest.run("mkdir /etc/systemd/system/vitrine.service.d;"
                      f" printf '%s\\n' {' '.join(map(repr, LOGGED))}"
                      " > /etc/systemd/system/vitrine.service.d/logged.conf;"
                      " systemctl daemon-reload; hand plug")

    def start(self):
        self.addCleanup(self.guest.attempt, "systemctl stop vitrine")
        self.guest.run(f": > /run/events; systemctl enable --now vitrine && kiosk=$({PROCESS})")

    def test_the_package_is_installed_and_was_built_by_this_release(self):
        self.assertRegex(self.guest.run("dpkg-query -W -f '${Status} ${Version}' vitrine"),
                         rf"^install ok installed [\d.]+\+deb{self.release}$")
        self.assertRegex(self.guest.run("uname -v"), rf"Debian {self.kernel}\.")
        self.assertRegex(self.guest.run("grep -ao 'GCC: (Debian [0-9]*' /usr/bin/vitrine"),
                         rf"^GCC: \(Debian {self.gcc}$")

    def test_a_finger_solves_the_puzzle_in_the_service(self):
        self.start()
        game = Game(self.guest, VIRTIO)
        game.open()
        for _ in game.board().solution():
            game.slide()
        game.wait_for_events("won", 1)
        game.assert_shown()

    def test_an_upgrade_restarts_the_kiosk_and_removal_stops_it(self):
        self.start()
        install = "/usr/bin/dpkg --install /vitrine.deb"
        self.guest.run(install)
        self.guest.wait_for(f"sleep 0.5; {PROCESS} | grep -qvx -e 0 -e $kiosk")
        self.addCleanup(self.guest.run, install)
        self.guest.run("/usr/bin/dpkg --remove vitrine")
        self.assertNotEqual(self.guest.attempt("pidof vitrine")[0], 0)

    def give(self, file, folder):
        self.guest.run(f"mkdir -p {folder}; : > /run/given")
        text = base64.b64encode(file.read_bytes()).decode()
        for start in range(0, len(text), 900):
            self.guest.run(f"echo {text[start:start + 900]} >> /run/given")
        self.guest.run(f"base64 -d /run/given > {folder}/{file.name}")

    def test_its_dependencies_read_the_pictures_that_a_child_decodes(self):
        scratch = self.guest.scratch
        for plain in ("a.png", "c.jp2", "d.gif"):
            Image.new("RGB", (64, 64), "teal").save(scratch / plain)
        for options in (["-o", "a.heic"], ["--avif", "-o", "b.avif"]):
            subprocess.run(["heif-enc", "a.png", *options], check=True, capture_output=True,
                           cwd=scratch)
        (scratch / "e.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg" width="64"'
                                       ' height="64"><rect width="64" height="64"/></svg>')
        for name in ("a.heic", "b.avif", "c.jp2", "d.gif", "e.svg"):
            self.give(scratch / name, "/run/rare")
        played = self.guest.run("printf 'open %s\\nwait 100\\n' a b c d e |"
                                " vitrine replay /run/rare - --size 480x320")
        self.assertEqual(played.count('"event": "board"'), 5, played)

    def test_the_service_plays_a_film_and_outlives_its_decoder(self):
        film = self.guest.scratch / "a.mp4"
        subprocess.run(["ffmpeg", "-v", "error", "-filter_complex",
                        "color=0xe65a14:160x96:5:d=2[a];color=0x145ae6:160x96:5:d=60[b];"
                        "[a][b]concat;anullsrc=r=8000:d=62", film], check=True)
        self.guest.run("mv /puzzle /puzzle.kept")
        self.addCleanup(self.guest.run, "rm -r /puzzle; mv /puzzle.kept /puzzle")
        self.give(film, "/puzzle")
        self.guest.run("cp /puzzle.kept/colours.png /puzzle/z.png")
        self.start()
        game = Game(self.guest, VIRTIO)
        game.wait_for_touchscreen()
        self.assertTrue(self.guest.wait_until(
            lambda: game.tap((VIRTIO.width // 3, VIRTIO.height // 2)) or self.guest.run("sleep 1")
            or game.events("open")))

        def shows(colour):
            return (abs(self.guest.screen(VIRTIO.name) - colour) < 12).all(axis=2).mean() > 0.6

        for colour in ((0xe6, 0x5a, 0x14), (0x14, 0x5a, 0xe6)):
            self.assertTrue(self.guest.wait_until(lambda: shows(colour)), game.log())
        self.guest.run("kill -KILL $(grep -lx vitrine-film /proc/[0-9]*/comm | cut -d / -f 3)")
        self.assertTrue(self.guest.wait_until(lambda: not shows(colour)))
        self.assertEqual(game.events("playback")[-1]["state"], "failed")
        self.guest.run(f"[ $({PROCESS}) = $kiosk ]")


class Debian12(Release, unittest.TestCase):
    release, kernel, gcc = "12", "6.1", 12


class Debian13(Release, unittest.TestCase):
    release, kernel, gcc = "13", "6.12", 14
