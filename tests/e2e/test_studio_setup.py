"""From the studio's lines in kiosk.ini to its service: hashes, mistakes, and the card's drive."""

import hashlib
import os
import re
import subprocess

from PIL import Image, ImageChops

from rig import ROOT, VITRINE, photograph
from staff import UNLOCK
from studio import PASSWORD, TOKEN, StudioRig

HASH = r"\$y\$[./\w$]+"
UNEDITED = ROOT / "board/image/drive/kiosk.ini"


class Setup(StudioRig):
    def set_up(self, text):
        """Returns the credentials, and the file as it is afterwards."""
        ini = self.scratch / "kiosk.ini"
        ini.write_bytes(text.encode())
        return self.vitrine("studio-setup", "--settings", ini).stdout, ini.read_bytes().decode()

    def doctor(self):
        return subprocess.run([VITRINE, "doctor", "--settings", "kiosk.ini"], cwd=self.scratch,
                              env=self.environment(), capture_output=True, text=True).stdout

    def test_it_is_off_until_there_is_a_password(self):
        for text in UNEDITED.read_text(), "", "studio_password =\n":
            self.assertEqual(self.set_up(text), ("", text))
        self.assertIn("studio: off", self.doctor())

    def test_secrets_become_hashes_once_and_the_rest_of_the_file_stays(self):
        form = "; Hall 2\r\n[kiosk]\r\nstudio_password = {}\r\npin = 1234\r\nstudio_token = {}\r\n"
        credentials, after = self.set_up(form.format(PASSWORD, TOKEN))
        hashes = re.search(HASH, after)[0], "sha256:" + hashlib.sha256(TOKEN.encode()).hexdigest()
        self.assertEqual(after, form.format(*hashes))
        self.assertIn("password={}\ntoken={}\n".format(*hashes), credentials)
        self.assertEqual(self.set_up(after), (credentials, after))
        self.assertRegex(self.doctor(), r"studio: https://\S+\.local\n")
        self.assertNotIn(hashes[0], self.set_up(form.format(PASSWORD, TOKEN))[1])
        self.service(after).enter()

    def test_a_hash_from_another_tool_is_taken(self):
        hashed = subprocess.check_output(["openssl", "passwd", "-6", PASSWORD], text=True)
        self.service(f"studio_password = {hashed}").enter()

    def test_a_mistake_leaves_it_off_and_is_named_without_the_secret(self):
        for text, words in [
                ("studio_password = xyzzy", "8 characters"),
                ("studio_password = xyzzy-plugh ; for Ann", "a comment needs a line"),
                ("studio_password = $y$j9T$xyzzy", "no whole"),
                ("studio_pasword = xyzzy-plugh", "studio_password"),
                ("studio_password xyzzy-plugh", "kiosk.ini:1"),
                ("studio_token = xyzzy", "20 to 200"),
                ("studio_token = " + "xyzzy" * 5, "add a studio_password"),
                ("studio_host = hall:8443", "with no port")]:
            with self.subTest(text):
                self.assertEqual(self.set_up(text)[0], "")
                said = self.doctor()
                self.assertIn(words, said)
                self.assertNotIn("xyzzy", said)

    def test_the_card_hashes_the_file_however_an_editor_saved_it(self):
        text = "exhibit = x\r\nname = Musée\r\nstudio_password = \"a horse ; 2\"\r\n"
        for name, encoding in [("kiosk.ini", "utf-8"), ("kiosk.ini", "cp1252"),
                               ("kiosk.ini.txt", "utf-16")]:
            with self.subTest(encoding):
                saved, made = self.put(name, text.encode(encoding)), self.scratch / encoding
                made.mkdir()
                self.vitrine("card", self.exhibit, made, UNEDITED)
                saved.unlink()
                self.assertIn("with-studio", os.listdir(made))
                self.assertNotIn(b"horse", (made / "kiosk.ini").read_bytes())
                back = (made / "for-drive" / name).read_bytes().decode(
                    "cp1252" if encoding == "cp1252" else "utf-8-sig")
                self.assertRegex(back, f"^exhibit = x\r\nname = Musée\r\n.* = {HASH}\r\n$")
                service = self.service(back)
                service.enter("a horse ; 2")
                service.stop()

    def test_the_staff_screen_shows_the_address_only_while_it_is_on(self):
        def menu(lines):
            (self.scratch / "kiosk.ini").write_text(f"pin = 0420\n{lines}")
            self.replay(UNLOCK + "screenshot menu.png\n", "--settings", "kiosk.ini")
            with Image.open(self.scratch / "menu.png") as picture:
                return picture.convert("RGB")

        self.put("harbour.png", photograph(60, 60))
        on, one, other = f"studio_password = {PASSWORD}\n", "studio_host = a", "studio_host = b"
        self.assertIsNone(ImageChops.difference(menu(one), menu(other)).getbbox())
        _, top, _, _ = ImageChops.difference(menu(on + one), menu(on + other)).getbbox()
        self.assertGreater(top, 400)

    def test_the_ports_follow_the_password(self):
        """A stand-in notes what systemd is asked."""
        for name, script in [("systemctl", 'echo "$*"'),
                             ("vitrine", f'exec "{VITRINE}" "$1" --settings kiosk.ini')]:
            (self.scratch / name).write_text(f"#!/bin/sh\n{script}\n")
            (self.scratch / name).chmod(0o755)
        environment = {**self.environment(), "RUNTIME_DIRECTORY": str(self.scratch),
                       "PATH": f"{self.scratch}:{os.environ['PATH']}"}

        def asked(text=None):
            if text is not None:
                (self.scratch / "kiosk.ini").write_text(text)
            said = subprocess.check_output([ROOT / "systemd/studio-setup.sh", "vitrine"], text=True,
                                           cwd=self.scratch, env=environment)
            return re.findall(r"(\S+) vitrine-studio.*", said.replace(".socket vitrine", ""))

        self.assertEqual(asked(""), [])
        self.assertEqual(asked("studio_password = the first"), ["try-restart", "start"])
        self.assertEqual((self.scratch / "credentials").stat().st_mode & 0o777, 0o600)
        self.assertEqual(asked(), ["start"])
        self.assertEqual(asked("studio_password = the second"), ["try-restart", "start"])
        self.assertEqual(asked(""), ["stop"])
        self.assertFalse((self.scratch / "credentials").exists())
