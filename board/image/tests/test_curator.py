"""The card goes back and forth between a computer and the kiosk."""

import shutil

import numpy as np
from PIL import Image

from card import tool
from kiosk import BLUE, GREEN, RED, CardTest, is_bundled, is_notice, make_exhibit, tinted

WIDE = (800, 480)


class Exhibits(CardTest):
    def report(self):
        return self.card.read("vitrine-report.txt").decode()

    def test_each_change_of_the_folder_is_taken_or_refused_and_reported(self):
        coast = make_exhibit(self.desk / "Côte d'été", RED)
        for junk in ".DS_Store", "._shades.png":
            (coast / junk).write_bytes(b"\0\5\x16\7")
        self.card.copy(coast, to="exhibit")
        self.card.mtools("mmd", "::/.Spotlight-V100", "::/System Volume Information")
        self.assertEqual(self.start(tinted(RED)).notices(), "")
        self.switch_off()
        self.assertIn("Updated. The new exhibit is playing.\r\n", self.report())
        self.assertEqual(self.card.drive_faults(), "")

        self.card.empty_exhibit()
        self.card.copy(*make_exhibit(self.desk / "typo", GREEN,
                                     "[exhibit]\ntitel = Fern").iterdir(),
                       to="exhibit")
        kiosk = self.switch_on(WIDE)
        kiosk.wait_for_shell()
        kiosk.wait_for("grep -q titel /media/card/vitrine-report.txt", 120)
        kiosk.run("sleep 2")
        self.assertTrue(is_notice(kiosk.keep_picture("refused")))
        self.assertRegex(self.report(), r"(?s)needs mending.*exhibit.ini:2: titel.*Updated")

        digest = self.card.drive_digest()
        self.start(tinted(RED))
        self.assertEqual(self.card.drive_digest(), digest)

        self.switch_off()
        self.card.empty_exhibit()
        make_exhibit(self.desk / "zipped/sea", BLUE)
        shutil.make_archive(str(self.desk / "sea"), "zip", self.desk / "zipped")
        self.card.copy(self.desk / "sea.zip", to="exhibit")
        self.start(tinted(BLUE))

        self.switch_off()
        self.card.empty_exhibit()
        self.start(is_bundled)
        self.assertIn("is empty", self.report().splitlines()[1])


class Sticks(CardTest):
    def test_the_key_from_the_drive_lets_a_stick_update_the_kiosk_for_good(self):
        self.card.copy(make_exhibit(self.desk / "coast", RED), to="exhibit")
        kiosk = self.start(tinted(RED))
        stick = self.desk / "stick.img"
        (self.desk / "vitrine-key.txt").write_bytes(self.card.read("vitrine-key.txt"))
        tool("mkfs.fat", "-C", stick, "65536")
        tool("mcopy", "-si", stick, self.desk / "vitrine-key.txt",
             make_exhibit(self.desk / "fern", GREEN), "::")
        kiosk.qmp("blockdev-add", driver="file", filename=str(stick), **{"node-name": "stick"})
        kiosk.qmp("device_add", driver="usb-storage", drive="stick", id="stick")
        kiosk.wait_for("grep -q Updated /run/vitrine-sticks/*/vitrine-report.txt", 120)
        self.start(tinted(GREEN))


class Typos(CardTest):
    def test_no_mistake_stops_the_start_and_the_screen_names_them(self):
        self.card.write("kiosk.ini.txt", "\r\n".join([
            "[kiosk]", "name = “Musée, hall 2”", "time_zone = Asia/Tokyo", "rotaton = 90",
            "exhibit = D:\\coast", "connector = HDMI-9", "wifi_name = $(reboot)",
            "ssh_key = ssh-rsa",
        ]).encode("utf-16"))
        kiosk = self.switch_on(WIDE)
        kiosk.wait_for_shell()
        kiosk.wait_for("grep -q 'connector = Virtual-1' /run/vitrine-notices", 120)
        kiosk.wait_to_play(is_notice)
        kiosk.run("sleep 5")
        self.assertTrue(is_notice(kiosk.keep_picture("typos")))
        for line in "kiosk.ini:4: rotaton", "kiosk.ini:7: wifi_name", "kiosk.ini:8: ssh_key":
            self.assertIn(line, kiosk.run("journalctl -o cat -u vitrine"))
        kiosk.wait_to_play(is_bundled)
        self.assertEqual(kiosk.run("uname -n; date +%Z").split(), ["musee-hall-2", "JST"])
        self.assertEqual(kiosk.attempt("systemctl is-active systemd-networkd")[1], "inactive")


def invitation_ink(picture):
    """The dark pixels on the invitation's pale panel, wherever that is, as 64 by 16 shades."""
    pale = picture.min(axis=2) > 215
    rows, columns = np.flatnonzero(pale.sum(axis=1) > 150), np.flatnonzero(pale.sum(axis=0) > 30)
    height = rows[-1] - rows[0]
    words = picture[rows[0] + height // 3:rows[-1] - 8, columns[0] + 12:columns[-1] - 12, 1]
    return np.array(Image.fromarray(words.astype(np.uint8)).resize((64, 16), Image.BOX),
                    dtype=float)


class Fonts(CardTest):
    def test_chinese_japanese_and_korean_are_drawn_as_on_the_host(self):
        words = "海洋馆 うみの博物館 바다"
        exhibit = make_exhibit(self.desk / "east", BLUE,
                               f"[exhibit]\ntitle = {words}\ninvitation = {words}")
        self.card.copy(exhibit, to="exhibit")
        self.card.set_up("diagonal = 7")
        expected = invitation_ink(self.replay(exhibit, "wait 3000", WIDE)).ravel()

        def has_words(picture):
            return (tinted(BLUE)(picture) and (picture.min(axis=2) > 215).sum(axis=1).max() > 300
                    and np.corrcoef(invitation_ink(picture).ravel(), expected)[0, 1] > 0.9)

        kiosk = self.start(has_words, WIDE)
        kiosk.keep_picture("east-asian")
        self.assertIn("NotoSansCJK",
                      kiosk.run("cat /proc/$(systemctl show -P MainPID vitrine)/maps"))
        # With a stale cache it would have opened every font, and then written one of its own.
        self.assertEqual(kiosk.attempt("ls /var/cache/vitrine/fontconfig/*")[0], 2)
