"""`vitrine check --json` says where each finding is."""

import json
import os
import wave
import zipfile

from rig import Rig, cut_out, encoded, photograph

SIZE = (800, 480)
RED = (255, 0, 0, 255)
INI = "exhibit.ini"


class Findings(Rig):
    def setUp(self):
        super().setUp()
        self.put("wood/1 sky.png", photograph(*SIZE))
        self.put("wood/2 fox.png", cut_out(SIZE, (300, 200, 400, 280), RED))

    def check(self, *options, status, exhibit=None):
        return self.vitrine("check", exhibit or self.exhibit, "--size", "800x480", "--diagonal", 10,
                            *options, status=status)

    def findings(self, *options, **how):
        done = self.check("--json", *options, **how)
        self.assertEqual(done.stderr, "")
        return [json.loads(line) for line in done.stdout.split("\n")[:-1]]

    def assert_places(self, expected, *options, status):
        """Takes, for a phrase of each message, every other field of its finding."""
        findings = self.findings(*options, status=status)
        for phrase, fields in expected.items():
            found = [{name: value for name, value in finding.items() if name != "message"}
                     for finding in findings if phrase in finding["message"]]
            self.assertEqual(found, [fields], phrase)
        self.assertEqual(len(findings), len(expected), findings)

    def test_a_sound_exhibit_prints_nothing_even_with_a_report(self):
        self.assertEqual(self.findings("--report", "report.html", status=0), [])
        self.assertTrue((self.scratch / "report.html").exists())

    def test_messages_are_those_of_the_plain_output(self):
        self.put("notes.pdf", "%PDF")
        self.put(INI, "[wood]\nreach = far\n[exhibit]\nink = #dddddd")
        lines = [("advice: " if finding["severity"] == "advice" else "") + finding["message"]
                 for finding in self.findings(status=1)]
        self.assertEqual(len(lines), 3)
        self.assertEqual(lines, self.check(status=1).stderr.splitlines())

    def test_mistakes_in_exhibit_ini(self):
        self.put("Exhibit.INI", "languages = en, 12\n[WOOD]\nreach = far\ntitel = Wood\nnonsense\n"
                                "[wood/fox]\ntext[de] = Fuchs\n[wod]\n[wood/owl]\n[wood]\n"
                                "type = find\ncount = 9")
        error = dict(severity="error", file="Exhibit.INI")
        self.assert_places({
            "no language code": dict(error, line=1, section="exhibit", key="languages"),
            "reach = far": dict(error, line=3, section="wood", key="reach"),
            "unknown key": dict(error, line=4, section="wood", key="titel"),
            "nonsense": dict(error, line=5, section="WOOD"),
            "never shown": dict(error, severity="advice", line=7, section="wood/fox", key="text",
                                language="de"),
            "no picture or folder": dict(error, line=8, section="wod"),
            "no layer": dict(error, line=9, section="wood/owl"),
            "count = 9": dict(error, line=12, section="wood", key="count"),
        }, status=1)

    def test_texts_point_at_their_line_in_that_language(self):
        self.put("bay.png", photograph(*SIZE))
        self.put(INI, "[exhibit]\nlanguages = en, fr\nink = #dddddd\naccent = #112233\n"
                      f"[bay]\ntitle = Bay\ntitle[fr] = {'Le très vieux port ' * 60}\n"
                      "[wood/fox]\ntitle = Fox\ntitle[fr] = \U0010fffd\ntext = It hunts.")
        advice = dict(severity="advice", file=INI)
        self.assert_places({
            "with the panel": dict(advice, line=3, section="exhibit", key="ink"),
            "accent and background": dict(advice, line=4, section="exhibit", key="accent"),
            "does not fit": dict(advice, line=7, section="bay", key="title", language="fr"),
            "missing glyph": dict(advice, severity="error", line=10, section="wood/fox",
                                  key="title", language="fr"),
            "no translation": dict(advice, line=11, section="wood/fox", key="text", language="fr"),
        }, status=1)

    def test_art_points_at_its_file_and_section(self):
        self.put("wood/3 bush.png", cut_out(SIZE, (280, 180, 420, 300), RED))
        self.put("wood/4 owl.png", cut_out(SIZE, (600, 0, 700, 60), RED))
        self.put("01 stamp.png", photograph(60, 60))
        self.put("_photos/bush.png", photograph(8, 8))
        self.put("odd/1 sky.png", photograph(*SIZE))
        self.put("odd/2 sun.png", cut_out((9, 9), (2, 2, 6, 6), RED))
        self.put("notes.pdf", "%PDF")
        self.put(INI, "[wood/bush]\nphoto = _photos/bush.png")
        with zipfile.ZipFile(self.exhibit / "reef.ora", "w") as archive:
            archive.writestr("stack.xml", '<image w="9" h="9"><stack><layer name="eel" src="a"/>'
                                          "</stack></image>")
        self.assert_places({
            "wholly covered": dict(severity="error", file="wood/2 fox.png", section="wood/fox"),
            "9x9 pixels": dict(severity="error", file="odd/2 sun.png", section="odd/sun"),
            "missing from inside": dict(severity="error", file="reef.ora", section="reef/eel"),
            "60x60 pixels": dict(severity="advice", file="01 stamp.png", section="stamp"),
            "8x8 pixels": dict(severity="advice", file="_photos/bush.png", section="wood/bush",
                               key="photo"),
            '"owl": too high': dict(severity="advice", file="wood/4 owl.png", section="wood/owl"),
            "tiles are too high": dict(severity="advice", file="01 stamp.png", section="stamp"),
            "left out": dict(severity="advice", file="notes.pdf"),
        }, "--height", 915, status=1)

    def test_what_only_the_trial_finds_has_its_place_too(self):
        self.put("_unseen\t.png", encoded(photograph(*SIZE))[:-2000])
        self.put("bay.png", encoded(photograph(*SIZE))[:-2000])
        with wave.open(str(self.exhibit / "call.wav"), "wb") as sound:
            sound.setparams((1, 2, 8000, 0, "NONE", ""))
            sound.writeframes(bytes(16000))
        os.truncate(self.exhibit / "call.wav", 9000)
        self.put(INI, "[wood/sky]\nphoto = _unseen .png\nsound[en] = call.wav")
        sky = dict(severity="error", section="wood/sky")
        self.assert_places({
            "_unseen": dict(sky, file="_unseen\t.png", key="photo"),
            "call.wav": dict(sky, file="call.wav", key="sound", language="en"),
            "bay.png": dict(severity="error", file="bay.png", section="bay"),
        }, status=1)

    def test_any_bytes_in_a_name_give_valid_json(self):
        names = {b'say "a\\b".pdf': 'say "a\\b".pdf', b"two\nlines\x01.doc": "two\nlines\x01.doc",
                 b"caf\xe9.xls": "caf\ufffd.xls", "e\u0301.zip".encode(): "e\u0301.zip"}
        for name, expected in names.items():
            path = self.put(os.fsdecode(name), "?")
            self.assertEqual([finding["file"] for finding in self.findings(status=0)], [expected])
            path.unlink()

    def test_a_missing_folder_and_an_unwritten_report_are_errors(self):
        finding, = self.findings(exhibit=os.fsdecode(b"no\xffwhere"), status=1)
        self.assertEqual((finding["severity"], sorted(finding)), ("error", ["message", "severity"]))
        finding, = self.findings("--report", "no/report.html", status=1)
        self.assertIn("no/report.html", finding["message"])
