"""`key`, sticks and reloads, on a real `run` in a window. A folder stands in for each stick."""

import os
import shutil
import signal
import subprocess
import zipfile

import numpy as np
from PIL import Image

from desktop import Desktop
from rig import Rig, photograph
from test_films_in_exhibits import film


def is_notice(picture):
    return (picture == picture[0, 0]).all(axis=2).mean() > 0.85 and picture.std() > 5


class Key(Rig):
    def environment(self):
        return {**super().environment(), "STATE_DIRECTORY": str(self.scratch / "state")}

    def test_the_key_is_made_once_kept_private_and_added_beside_other_keys(self):
        keys = self.put("vitrine-key.txt", f"vitrine1-{'0' * 32} foyer")
        line = self.vitrine("key", "--print").stdout
        self.assertRegex(line, r"^vitrine1-[0-9a-f]{32} .*\n$")
        self.assertEqual((self.scratch / "state/key").stat().st_mode & 0o777, 0o600)
        for _ in range(2):
            self.vitrine("key", "exhibit")
            self.assertEqual(keys.read_text(), f"vitrine1-{'0' * 32} foyer\n{line}")
        (self.scratch / "state/key").unlink()
        self.assertNotEqual(self.vitrine("key", "--print").stdout, line)

    def test_a_missing_stick_gives_the_remedy(self):
        (self.scratch / "kiosk.ini").write_text("sticks = exhibit\n")
        self.assertIn("has no stick: plug one",
                      self.vitrine("key", "--settings", "kiosk.ini", status=1).stderr)
        self.assertIn("nowhere: No such file", self.vitrine("key", "nowhere", status=1).stderr)


class Updates(Desktop):
    def environment(self):
        return {**super().environment(), "STATE_DIRECTORY": str(self.scratch)}

    def start_kiosk(self, more=""):
        """`self.exhibit` is the pushed folder, since the scratch folder is the state folder."""
        (self.scratch / "kiosk.ini").write_text(f"sound = null\nsticks = sticks\n{more}")
        self.launch("run", "--events", stderr=subprocess.PIPE)

    def await_log(self, words):
        self.assertIn(words, self.process.stderr.readline())

    def playing(self):
        """Wakes the kiosk, which has a single activity."""
        self.await_picture(lambda picture: len(np.unique(picture[::4, ::4, 0])) > 150)
        self.click(320, 200)
        return self.await_event("open")["activity"]

    def test_a_stick_shows_its_verdict_and_its_exhibit_outlasts_a_restart(self):
        stick = self.scratch / "pocket"
        (stick / "coast").mkdir(parents=True)
        photograph(240, 240, 1).save(stick / "coast/reef.png")
        self.vitrine("key", stick)
        self.start_kiosk()
        self.await_log("Updated")
        (self.scratch / "sticks").mkdir()
        stick = stick.rename(self.scratch / "sticks/sda1")
        self.await_log("Updated")
        self.await_picture(is_notice)
        self.assertIn("Updated", (stick / "vitrine-report.txt").read_text())
        self.stop()

        self.start_kiosk()
        self.assertEqual(self.playing(), "reef")
        self.stop()
        self.assertEqual(self.process.stderr.read(), "")

    def test_a_verdict_is_in_the_staffs_language_or_else_the_new_exhibits_first(self):
        verdicts = []

        def is_verdict(picture):
            """With two lines, its plate is larger than that of a notice of progress."""
            background = (picture == picture[0, 0]).all(axis=2).mean()
            if not verdicts and 0.8 < background < 0.87:
                verdicts.append(picture)
            return verdicts and (picture == verdicts[0]).all()

        (self.scratch / "sticks").mkdir()
        shutil.rmtree(self.exhibit)
        for language, more in ("en", "staff_language = zh"), ("zh", ""):
            (pocket := self.scratch / "pocket").mkdir()
            photograph(240, 240, 1).save(pocket / "reef.png")
            (pocket / "exhibit.ini").write_text(f"languages = {language}\n")
            self.vitrine("key", pocket)
            self.start_kiosk(more)
            stick = pocket.rename(self.scratch / "sticks/sda1")
            self.await_log("Updated")
            self.await_picture(is_verdict)
            self.stop()
            shutil.rmtree(stick)

    def plug(self, pocket):
        """Returns the report, which is there before the verdict is."""
        self.vitrine("key", pocket)
        self.start_kiosk()
        self.await_log("Updated")
        (self.scratch / "sticks").mkdir()
        stick = pocket.rename(self.scratch / "sticks/sda1")
        self.await_log("Updated")
        return (stick / "vitrine-report.txt").read_text()

    def installed(self):
        newest = self.scratch / "installed/2"
        return sorted(str(path.relative_to(newest)) for path in newest.rglob("*") if path.is_file())

    def test_an_exhibit_that_lies_loose_on_a_stick_is_installed_whole(self):
        pocket = self.scratch / "pocket"
        (pocket / "wood").mkdir(parents=True)
        photograph(240, 240, 1).save(pocket / "reef.jpg")
        photograph(320, 200, 2).save(pocket / "wood/01 sky.jpg")
        fox = Image.new("RGBA", (320, 200))
        fox.paste("red", (100, 60, 200, 160))
        fox.save(pocket / "wood/02 fox.png")
        self.plug(pocket)
        self.assertEqual(self.installed(),
                         ["exhibit/reef.jpg", "exhibit/wood/01 sky.jpg", "exhibit/wood/02 fox.png"])

    def test_a_zip_file_is_installed_and_the_report_names_what_was_beside_it(self):
        pocket = self.scratch / "pocket"
        pocket.mkdir()
        (pocket / "invoice.pdf").write_text("To be paid")
        with zipfile.ZipFile(pocket / "new.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            with archive.open("côte/récif.png", "w") as member:
                photograph(240, 240, 1).save(member, "PNG")
        self.assertIn("invoice.pdf was left aside", self.plug(pocket))
        self.assertEqual(self.installed(), ["côte/récif.png"])

    def test_a_reload_switches_only_to_a_sound_exhibit(self):
        self.start_kiosk()
        self.await_log("Updated")
        shutil.rmtree(self.exhibit)
        whole = self.put("reef.png", photograph(240, 240, 1)).read_bytes()
        self.put("reef.png", whole[:len(whole) // 2])
        self.process.send_signal(signal.SIGHUP)
        self.await_log("needs mending")
        self.await_log("reef.png")
        self.assertIn("reef.png", (self.scratch / "vitrine-report.txt").read_text())

        self.put("reef.png", whole)
        self.process.send_signal(signal.SIGHUP)
        self.await_log("Updated")
        self.assertEqual(self.playing(), "reef")
        self.stop()

        shutil.rmtree(self.scratch / "installed/2/exhibit")
        self.start_kiosk()
        self.await_log("is damaged")
        self.assertEqual(self.playing(), "harbour")

    def test_a_film_that_is_damaged_leaves_the_old_exhibit_playing(self):
        self.start_kiosk()
        self.await_log("Updated")
        shutil.rmtree(self.exhibit)
        self.put("launch.mp4", film()[:-120] + bytes(120))
        self.process.send_signal(signal.SIGHUP)
        self.await_log("needs mending")
        self.await_log("launch.mp4")
        self.assertEqual(self.playing(), "harbour")

    def test_a_hangup_reloads_unless_the_terminal_has_closed(self):
        emulator, terminal = os.openpty()
        self.launch("run", "--events", stdin=terminal, stderr=subprocess.PIPE,
                    through=["setsid", "--ctty"])
        os.close(terminal)
        self.await_log("Updated")
        self.process.send_signal(signal.SIGHUP)
        self.await_log("already playing")
        os.close(emulator)
        self.await_event("end")
        self.assertEqual(self.process.wait(), 0)
