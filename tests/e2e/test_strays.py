"""Every file is played, named by a key, known junk, or named by `check` with a remedy."""

import io
import random
import re
import subprocess
import wave
from pathlib import Path

from rig import cut_out, encoded, photograph
from test_exhibit import LEFT, RED, RIGHT, SIZE, ExhibitRig

FONT = Path("/usr/share/fonts/truetype/noto/NotoSerif-Regular.ttf")
WORDS = "[harbour]\ntitle = The harbour\n"


def recording():
    with wave.open(file := io.BytesIO(), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(1600))
    return file.getvalue()


class Strays(ExhibitRig):
    def setUp(self):
        super().setUp()
        self.put("harbour.png", photograph(*SIZE))

    def check(self, status=0):
        return self.vitrine("check", self.exhibit, "--size", "400x240", status=status)

    def assert_left_out(self, remedies):
        done = self.check()
        told = {name: remedy for names, remedy in re.findall("advice: (.*): left out: (.*)",
                                                             done.stderr)
                for name in names.split(", ")}
        self.assertEqual(sorted(told), sorted(remedies))
        for name, remedy in remedies.items():
            self.assertIn(remedy, told[name], name)
        self.assertIn("some files are left out" if remedies else "Ready for visitors",
                      done.stdout.splitlines()[-1])

    def test_each_stray_at_any_depth_gets_the_remedy_for_its_kind(self):
        self.scene("wood/1 sky.png", "wood/2 fox.png", "wood/3 owl/1.png")
        remedies = {"map.jxl": "export as PNG", "IMG_1.CR3": "raw", "launch.prproj": "as MP4",
                    "wood/3 owl/flight.mov": "film = ", "labels.xlsx": "spreadsheets",
                    "_sounds/gull.mp3": '"sound = "', "voice/memo.m4a": "top folder",
                    "_brand/museum.otf": '"font = "', "wood/wood.kra": "OpenRaster",
                    "more.zip": "unpack", "quay.jpg.lnk": "shortcut", "notes.txt": "exhibit.ini",
                    "guide.pdf": "documents", "wood/2 fox.png~": "backups", "a.xyz": "no use",
                    "quay.jpg.crdownload": "never finished", ".pier.jpg.icloud": "iCloud",
                    "kiosk.ini": "/etc/vitrine", "_old/a/b/c/d/e/quay.png": "starts with _",
                    "wood/_4 crow.png": "starts with _", "wood/reef.ora": "top folder",
                    "wood/3 owl/a/b/deep.png": "move them up", "wood/exhibit.pages": "plain text"}
        for name in remedies:
            self.put(name, b"\0")
        self.put("scan", encoded(photograph(8, 8), "JPEG"))
        self.put("pond/Thumbs.db", b"\0")
        (self.exhibit / "wood/4 hare").mkdir()
        self.assert_left_out(remedies | {"scan": "end it with .jpg", "pond": "empty folder",
                                         "wood/4 hare": "empty folder"})

    def test_what_is_played_named_or_junk_needs_no_advice(self):
        self.scene("wood/1 sky.png", "wood/2 fox.png", "wood/3 owl/1.png")
        for name in "litter.sort/glass/jar.png", "_logo.png", "_shared/fox.png":
            self.put(name, cut_out(SIZE, LEFT, RED))
        (self.exhibit / "litter.sort/metal").mkdir()
        (self.exhibit / "_link").symlink_to("_shared")
        (self.exhibit / "_shared/loop").symlink_to("../_shared")
        for name in "_a.wav", "wood/fox.wav":
            self.put(name, recording())
        for style in "Regular", "Bold":
            self.put(f"_brand/Museum-{style}.ttf", FONT.read_bytes())
        for name in ".DS_Store", "wood/Thumbs.db", "Icon\r", "vitrine-report.txt":
            self.put(name, b"\0")
        self.put("Exhibit.INI", "logo = _logo.png\nfont = _brand/museum-regular.ttf\n[harbour]\n"
                                "sound[fr] = _a.wav\n[wood/fox]\nsound = fox.wav\n"
                                "photo = _link/fox.png\n")
        self.assert_left_out({})

    def test_a_thousand_strays_take_a_few_lines(self):
        for number in range(1000):
            self.put(f"data/{number}.csv", b"")
            self.put(f"_takes/{number}/take.wav", b"")
        self.put("labels.xlsx", b"")
        lines = [line for line in self.check().stderr.splitlines() if "left out" in line]
        self.assertEqual(len(lines), 2)
        self.assertRegex(lines[0], "_takes/0/take.wav, .* and 970 more elsewhere: ")
        self.assertIn("labels.xlsx, data/0.csv and 999 more beside it: ", lines[1])

    def test_any_name_in_any_folder_is_accounted_for(self):
        chance = random.Random(1)
        self.scene("wood/1 sky.png", "wood/2 fox.png", "wood/frames/1.png")
        names = {"".join(chance.choices(["wood/", "frames/", "_a/", "b/"], k=chance.randrange(6)))
                 + f"f{number}.{''.join(chance.choices('abcxyz', k=3))}" for number in range(28)}
        for name in names:
            self.put(name, b"?")
        self.assert_left_out(dict.fromkeys(names, ""))

    def test_words_under_another_name_are_a_mistake_until_there_is_a_real_file(self):
        slips = {"exhibit.txt": WORDS, "exhibit (1).ini": WORDS, "coast.ini": WORDS,
                 "exibit": "title = Coast", "words.txt": WORDS.encode("utf-16"),
                 "exhibit.rtf": "{\\rtf1\\f0 [harbour]\\\ntitle = Port}",
                 "exhibit.ini.docx": b"PK", "texts/exhibit.ini": WORDS}
        for name, content in slips.items():
            self.put(name, content)
        self.put("exhibit notes.txt", "Ask about the title of the harbour picture.")
        self.assert_mistakes(*(f"^{re.escape(name)}: .*named exhibit.ini" for name in slips))
        self.put("exhibit.ini", WORDS)
        self.assert_left_out(dict.fromkeys(slips, "only exhibit.ini in the top folder")
                             | {"exhibit notes.txt": "words are read only from"})

    def test_an_ending_that_is_no_game_is_told(self):
        self.scene("wood.fnd/1 sky.png", "wood.fnd/2 fox.png", "wood.fnd/bins.sort/1.png")
        for name in "quay.mosaic.png", "St. Ives.png", "scan.tif.png", "v1.2.png", "Mr.Fox.png":
            self.put(name, photograph(*SIZE))
        self.put("exhibit.ini", "[Mr.Fox]\ntype = puzzle\n")
        said = self.check().stderr
        self.assertEqual(re.findall('advice: (.*): ".*" is no game', said),
                         ["quay.mosaic.png", "wood.fnd"])
        self.assertRegex(said, r'plays as explore: .*\.find.*did you mean "find"')
        self.assertRegex(said, "wood.fnd/bins.sort: .*move it to the top folder")

    def test_a_cameras_hif_plays(self):
        plain = self.put("_plain.png", photograph(*SIZE))
        subprocess.run(["heif-enc", plain, "-o", self.scratch / "a.heic"], check=True,
                       capture_output=True)
        self.put("camera.HIF", (self.scratch / "a.heic").read_bytes())
        self.assertEqual(self.sections(), ["camera", "harbour"])

    def test_unseen_marks_in_names_on_the_disk_and_in_the_file(self):
        self.scene("\u200fغابة/\u200f1 sky.png", "\u200fغابة/2 fox\u200e.png")
        self.put("\u200fغابة/\u202a3 owl.png\u202c", encoded(cut_out(SIZE, RIGHT, RED)))
        self.put("_logo.png", cut_out(SIZE, LEFT, RED))
        self.put("exhibit.ini", "\u200eformat = \u200f1\nlanguages = \u200fen\u200e, ar\u200f\n"
                                "logo = \u202a_logo.png\u202c\n\u200f[غابة\u200e]\u200f\n"
                                "type = explore\u200f\n\u200etitle[\u200ear] = \u200fغابة\u200f\n"
                                "[غابة/\u200efox]\nrole = \u2066scenery\u2069\n")
        self.assert_left_out({})
        self.assertEqual(self.picks("غابة"), [None, "owl", None])

    def test_a_damaged_font_or_style_is_a_mistake(self):
        whole = FONT.read_bytes()
        self.put("exhibit.ini", "font = _Museum-Regular.ttf\n")
        self.put("_Museum-Regular.ttf", whole[:len(whole) // 2])
        self.assert_mistakes("^exhibit.ini:1: font = .*cut short: copy")
        self.put("_Museum-Regular.ttf", whole)
        self.put("_Museum-Italic.ttf", whole[:9000] + bytes(len(whole) - 9000))
        self.assert_mistakes("^_Museum-Italic.ttf: .*damaged: copy")
