"""What the card's start makes of the drive VITRINE. A folder stands in for the drive."""

import base64
import hashlib
import os
import shutil
import struct
import subprocess

from rig import ROOT, VITRINE, Rig

UNEDITED = ROOT / "board/image/drive/kiosk.ini"
KEY = "ssh-ed25519 " + base64.b64encode(
    b"".join(struct.pack(">I", len(field)) + field
             for field in (b"ssh-ed25519", bytes(32)))).decode()
WIFI = "wifi_country = gb\nwifi_name = Museum\n"


class Drive(Rig):
    """`self.exhibit` is the drive."""

    def start(self, settings=None):
        """Returns the notices, and keeps the files that were made in `self.made`."""
        if settings is not None:
            self.put("kiosk.ini", settings)
        self.made = self.scratch / "made"
        shutil.rmtree(self.made, ignore_errors=True)
        self.made.mkdir()
        return self.vitrine("card", self.exhibit, self.made, UNEDITED).stdout

    def read(self, name):
        return (self.made / name).read_text() if (self.made / name).exists() else None

    def zone(self):
        return os.readlink(self.made / "localtime").removeprefix("/usr/share/zoneinfo/")

    def mistakes(self):
        """As the kiosk will find them."""
        said = subprocess.run([VITRINE, "doctor", "--settings", "kiosk.ini"], cwd=self.made,
                              env=self.environment(), capture_output=True, text=True).stdout
        return "\n".join(line for line in said.splitlines() if "problem: kiosk.ini:" in line)

    def test_as_shipped_or_with_no_settings_nothing_is_switched_on(self):
        for settings in None, UNEDITED.read_text().replace("\n", "\r\n"), "wifi_name =\nssh_key =":
            self.assertEqual(self.start(settings), "")
            self.assertEqual(sorted(os.listdir(self.made)), ["hostname", "kiosk.ini", "localtime"])
            self.assertEqual((self.read("hostname"), self.zone()), ("vitrine\n", "Etc/UTC"))
            self.assertEqual(self.mistakes(), "")

    def test_each_example_in_the_shipped_file_works(self):
        lines = [line[2:] for line in UNEDITED.read_text().splitlines()
                 if line.startswith("; ") and line.split()[2:3] == ["="] and len(line.split()) > 3]
        self.assertGreater(len(lines), 10)
        self.start("\n".join(lines).replace("ssh-ed25519 AAAA...", KEY))
        self.assertEqual(self.mistakes(), "")
        self.assertEqual(self.read("hostname"), "entrance-hall\n")

    def test_the_file_is_read_however_an_editor_saved_it(self):
        text = "[kiosk]\nname = “Musée d’art, hall 2”\ntime_zone = Asia/Tokyo\n"
        for name, content in [
                ("kiosk.ini", text.replace("\n", "\r\n").encode("utf-8-sig")),
                ("kiosk.ini", text.replace("\n", "\r").encode()),
                ("kiosk.ini", ("\ufeff" + text).replace("\n", "\r\n").encode("utf-16-le")),
                ("kiosk.ini", ("\ufeff" + text).encode("utf-16-be")),
                ("kiosk.ini.txt", text), ("Kiosk.txt", text)]:
            with self.subTest(name=name, content=content[:12]):
                self.put("kiosk.ini", UNEDITED.read_text())
                self.put("._kiosk.ini", b"\0\5\x16\7")
                saved = self.put(name, content)
                os.utime(saved, (0, 0))
                self.assertEqual(self.start(), "")
                self.assertEqual((self.read("hostname"), self.zone()),
                                 ("musee-dart-hall-2\n", "Asia/Tokyo"))
                saved.unlink()

    def test_of_two_edited_files_the_newer_counts_and_the_screen_says_so(self):
        os.utime(self.put("kiosk.ini", "name = old"), (0, 0))
        self.put("kiosk.ini.txt", "name = new")
        self.assertIn("both kiosk.ini.txt and kiosk.ini", self.start())
        self.assertEqual(self.read("hostname"), "new\n")

    def test_a_file_that_is_no_plain_text_is_named(self):
        self.assertIn("kiosk.ini on the card cannot be read", self.start(b"PK\3\4\0\0"))
        self.start("{\\rtf1\\ansi name = hall}")
        self.assertIn("rich text", self.mistakes())

    def test_a_time_zone_is_found_as_people_write_it(self):
        for typed, zone in [("europe/london", "Europe/London"), ("New York", "America/New_York"),
                            ("America / São Paulo", "America/Sao_Paulo"), ("utc", "Etc/UTC"),
                            ("US/Pacific", "America/Los_Angeles"),
                            ("Europe\\Paris", "Europe/Paris")]:
            self.start(f"time_zone = {typed}")
            self.assertEqual(self.zone(), zone)

    def test_a_mistake_is_named_and_changes_nothing(self):
        for line, remedy in [
                ("time_zone = Europe/Londn", 'did you mean "Europe/London"'),
                ("time_zone = EST", "such as Europe/London"),
                ("time_zone = GMT+1", "such as Europe/London"),
                ("time_zone = ../../../etc/passwd", "such as Europe/London"),
                ("name = 博物館", "letters a to z"),
                ("name = " + "a" * 64, "shorten"),
                ("wifi_name = Museum", "add the country"),
                ("wifi_password = long enough", "add the network's name"),
                ("wifi_name = Museum\nwifi_country = England", "two letters"),
                (WIFI + "wifi_password = short", "from 8 to 63"),
                ("wifi_country = GB\nwifi_name = " + "é" * 17, "32 bytes"),
                (f"ssh_key = {KEY[:-4]}", "part of the key is missing"),
                (f'ssh_key = command="reboot" {KEY}', "one line of a public key"),
                ("ssh_key = -----BEGIN OPENSSH PRIVATE KEY-----", "one line of a public key")]:
            with self.subTest(line):
                self.start(line)
                self.assertIn(remedy, self.mistakes())
                self.assertEqual(sorted(os.listdir(self.made)),
                                 ["hostname", "kiosk.ini", "localtime"])
                self.assertEqual((self.read("hostname"), self.zone()), ("vitrine\n", "Etc/UTC"))

    def test_wifi_text_stays_text(self):
        name, password = 'Café "$(x)"#}', "a\\b\"c' #{`d`}é"
        self.start(f"wifi_country = uk\nwifi_name = {name}\nwifi_password = {password}")
        key = hashlib.pbkdf2_hmac("sha1", password.encode(), name.encode(), 4096, 32)
        lines = self.read("wpa_supplicant.conf").split()
        for line in ("country=GB", f"ssid={name.encode().hex()}", f"psk={key.hex()}",
                     f"sae_password={password.encode().hex()}"):
            self.assertIn(line, lines)
        self.assertEqual((self.made / "wpa_supplicant.conf").stat().st_mode & 0o777, 0o600)

    def test_a_network_may_be_open_or_have_its_key_given(self):
        self.start(WIFI)
        self.assertIn("key_mgmt=NONE", self.read("wpa_supplicant.conf"))
        self.start(f"{WIFI}wifi_password = {'a1' * 32}")
        self.assertIn(f"psk={'a1' * 32}\n", self.read("wpa_supplicant.conf"))

    def test_a_password_line_that_cannot_be_read_does_not_make_the_network_an_open_one(self):
        for line in "wifi_pasword = long enough", "wifi_password = long ; enough":
            self.start(WIFI + line)
            self.assertIsNone(self.read("wpa_supplicant.conf"))

    def test_only_the_key_itself_reaches_sshd(self):
        self.start(f"ssh_key = {KEY} tech@laptop\n\n  {KEY} another")
        self.assertEqual(self.read("authorized_keys"), KEY + "\n")

    def test_a_named_exhibit_cannot_stop_the_kiosk(self):
        said = self.start("exhibit = D:\\coast\r\nexhibit = coast\r\nvolume = loud")
        self.assertIn('take the line "exhibit =" out', said)
        self.assertEqual(self.read("kiosk.ini"), "\n\nvolume = loud")

    def test_a_named_screen_leaves_settings_to_fall_back_on(self):
        self.start("connector = HDMI-9\nrotation = 90\ndevice = /dev/fb7")
        self.assertEqual(self.read("any-screen.ini"), "\nrotation = 90\n")
        self.assertIn("HDMI-9", self.read("kiosk.ini"))

    def test_an_exhibit_or_a_release_in_the_wrong_place_is_named(self):
        for name in ("exhibit/a.png", "system/initramfs", "start.elf", "FSCK0000.REC", "_old/a.png",
                     ".Spotlight-V100/x", "System Volume Information/x", "vitrine-key.txt"):
            self.put(name, "x")
        self.assertEqual(self.start(), "")
        self.put("coast/a.png", "x")
        self.put("vitrine-9.0.0-update.zip", "x")
        first, second = self.start().splitlines()
        self.assertRegex(first, '"coast" is on the card, but outside the folder "exhibit"')
        self.assertIn("copy what is in it onto the card", second)
