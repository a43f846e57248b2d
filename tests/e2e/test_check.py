"""`vitrine check` plays an exhibit, and names each problem with its remedy."""

import base64
import io
import os
import pty
import re
import subprocess
from html.parser import HTMLParser

import numpy as np
from PIL import Image
from rig import BUNDLED, ROOT, VITRINE, Rig, cut_out, photograph

SIZE = (800, 480)
RED, GREEN = (255, 0, 0, 255), (0, 255, 0, 255)
FOX = (300, 200, 400, 280)


class Page(HTMLParser):
    """The tags of a report, each with its attributes, and all of its text."""

    def __init__(self, path):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(path.read_text())

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data

    def pictures(self, title):
        return [np.array(Image.open(io.BytesIO(base64.b64decode(tag["src"].split(",")[1]))), int)
                for name, tag in self.tags if name == "img" and tag["alt"] == title]


class Check(Rig):
    def setUp(self):
        super().setUp()
        self.put("wood/1 sky.png", photograph(*SIZE))
        self.put("wood/2 fox.png", cut_out(SIZE, FOX, RED))

    def check(self, *options, status=0, exhibit=None):
        return self.vitrine("check", exhibit or self.exhibit, "--size", "800x480", "--diagonal", 10,
                            *options, status=status)

    def assert_finds(self, patterns, *options, status=0):
        lines = self.check(*options, status=status).stderr.splitlines()
        self.assertEqual(len(lines), len(patterns), lines)
        for line, pattern in zip(lines, patterns):
            self.assertRegex(line, pattern)

    def test_a_sound_exhibit_gets_no_findings_and_the_same_figures_each_time(self):
        done = self.check()
        self.assertEqual(done.stderr, "")
        self.assertRegex(done.stdout, r"(?s)Estimated.*Pi Zero 2 W.*Pi 3.*Pi 4.*Pi 5.*Ready")
        # The plain build, since a sanitizer's own memory wavers.
        first, second = (subprocess.run([ROOT / "build/vitrine", "check", self.exhibit],
                                        env=self.environment(), capture_output=True).stdout
                         for _ in range(2))
        self.assertEqual(first, second)

    def test_the_bundled_exhibit_passes(self):
        """With the plain build: its hundreds of screens take over a minute under sanitizers."""
        done = subprocess.run([ROOT / "build/vitrine", "check", BUNDLED, "--height", "700"],
                              env=self.environment(), capture_output=True, text=True)
        self.assertEqual((done.returncode, done.stderr), (0, ""))

    def test_a_covered_object_spoils_the_visit_unless_the_cover_is_an_overlay(self):
        self.put("wood/3 bush.png", cut_out(SIZE, (280, 180, 420, 300), GREEN))
        self.assert_finds(['^wood: "fox": wholly covered by "bush"'], status=1)
        self.put("exhibit.ini", "[wood/bush]\nrole = overlay")
        self.assert_finds([])

    def test_smallness_counts_near_misses_neighbours_and_the_diagonal(self):
        self.put("wood/3 flea.png", cut_out(SIZE, (348, 238, 354, 244), GREEN))
        self.put("wood/4 gnat.png", cut_out(SIZE, (600, 238, 606, 244), GREEN))
        self.assert_finds(['^wood: "flea": too small',
                           '^advice: wood: "gnat": too small.* 1[12] mm'], status=1)
        self.assert_finds([], "--diagonal", 100)

    def test_a_speck_spoils_the_visit_even_in_the_open(self):
        self.put("wood/3 mite.png", cut_out(SIZE, (600, 238, 602, 240), GREEN))
        self.assert_finds(['^wood: "mite": too small to see'], status=1)

    def test_height_follows_the_mounting_and_the_tilt(self):
        self.put("wood/3 owl.png", cut_out(SIZE, (600, 0, 700, 60), GREEN))
        self.assert_finds([], "--height", 800)
        self.assert_finds(['^advice: wood: "owl": too high for a child, at 1029 mm'],
                          "--height", 920)
        self.assert_finds([], "--height", 920, "--tilt", 60)
        self.assert_finds(["^the controls are too high for a child or a wheelchair"],
                          "--height", 1300, status=1)
        self.check("--height", "1.2m", status=2)

    def assert_out_of_reach(self, subject, height, *options):
        """The finding spoils the visit, and its remedy cures it."""
        said = self.check("--height", height, *options, status=1).stderr
        self.assertRegex(said, f"(?m)^{subject} too high for a child or a wheelchair user")
        lowering = max(map(int, re.findall(r"(?m)^(?!advice).*lower the screen by (\d+)", said)))
        self.check("--height", height - lowering, *options)

    def test_the_tiles_of_a_tall_screen_are_out_of_reach(self):
        self.put("bay.png", photograph(450, 300))
        self.assert_out_of_reach("bay.png: the tiles are", 700, "--size", "540x960",
                                 "--diagonal", 32)

    def test_an_object_out_of_reach_spoils_only_a_game_that_needs_it(self):
        self.put("wood/3 owl.png", cut_out(SIZE, (600, 0, 700, 60), GREEN))
        for ini in "", "[wood]\ntype = find\n[wood/owl]\ndecoy = yes":
            self.put("exhibit.ini", ini)
            self.assertIn('advice: wood: "owl": too high', self.check("--height", 1130).stderr)
        for ini in "[wood]\ntype = find", "[wood]\ntype = sort\n[wood/fox]\nbins = owl":
            self.put("exhibit.ini", ini)
            self.assert_out_of_reach('wood: "owl":', 1130)

    def test_so_do_things_to_sort_and_every_kind_of_button(self):
        self.put("bay.png", photograph(*SIZE))
        for name in "glass/jar", "paper/box":
            self.put(f"bins.sort/{name}.png", cut_out((300, 300), (50, 50, 250, 250), RED))
        self.put("exhibit.ini", "[exhibit]\nlanguages = en, fr, de, es\n"
                                f"[wood/fox]\ntext = {'It hunts at dusk. ' * 40}")
        said = self.check("--height", 1200, status=1).stderr
        for subject in ["bins.sort: the things to sort", "bins.sort: the bins", "the menu's cards",
                        "bay.png: its buttons", "bay.png: the buttons at the end",
                        "wood: the buttons that turn a card's pages",
                        "the buttons in the list of languages", "the buttons for access and sound"]:
            self.assertRegex(said, f"(?m)^{subject} are too high.*: lower the screen by")
        self.assert_out_of_reach("the controls are", 1300)

    def test_a_screen_that_is_too_low_is_said_to_be_once(self):
        self.assert_finds(["^advice: the controls are too low.*raise the screen by 1[67]. mm"],
                          "--height", 200)

    def test_words_are_checked_in_every_language(self):
        self.put("exhibit.ini", "[exhibit]\nlanguages = en, fr, sw\nink = #dddddd\n[wood/fox]\n"
                                "title = Fox\ntitle[fr] = Renard \U0010fffd\ntitle[de] = Fuchs\n")
        self.assert_finds([r"^exhibit.ini:6: \[wood/fox\] title\[fr\]: missing glyph.*U\+10FFFD",
                           r'^advice: exhibit.ini:7: .*"de" is not in the list',
                           r"^advice: exhibit.ini:5: .* add title\[sw\]$",
                           "^advice: .*labels have no translation into sw",
                           "^advice: exhibit.ini:3: ink = #dddddd: weak contrast"], status=1)

    def test_text_that_does_not_fit_is_traced_to_its_line(self):
        self.put("harbour.png", photograph(*SIZE))
        self.put("exhibit.ini", "[exhibit]\nlanguages = en, fr\n[harbour]\ntitle = Harbour\n"
                                f"title[fr] = {'Le très vieux port ' * 60}")
        self.assert_finds([r"^advice: exhibit.ini:5: \[harbour\] title\[fr\]: .* does not fit"])

    def test_a_card_may_have_a_few_pages_but_not_many(self):
        for sentences, findings in (25, []), (400, [r"^advice: exhibit.ini:2: .* takes \d+ pages"]):
            self.put("exhibit.ini", f"[wood/fox]\ntext = {'It hunts at dusk. ' * sentences}")
            self.assert_finds(findings)

    def test_pictures_that_are_small_or_not_cut_out(self):
        self.put("stamp.png", photograph(60, 60))
        self.put("bins.sort/glass/jar.jpg", photograph(300, 300))
        self.put("bins.sort/paper/box.png", cut_out((300, 300), (50, 50, 250, 250), RED))
        self.assert_finds(["^advice: bins.sort/glass/jar.jpg: no transparency",
                           "^advice: stamp.png: too small for this screen"])
        self.put("wood/3 mist.png", photograph(*SIZE).convert("RGBA"))
        self.assertIn("wood/3 mist.png: no transparency", self.check(status=1).stderr)

    def test_a_game_that_cannot_be_won(self):
        self.put("wood/3 bush.png", cut_out(SIZE, (280, 180, 420, 300), GREEN))
        self.put("exhibit.ini", "[wood]\ntype = find\n[wood/bush]\nrole = scenery")
        self.assertRegex(self.check(status=1).stderr, "(?m)^wood: nothing can be found")

    def test_the_heaviest_frame_follows_the_blending(self):
        self.assertNotIn("drops frames", self.check().stdout)
        veils = [f"veil-{number}" for number in range(30)]
        for veil in veils:
            self.put(f"wood/{veil}.png", cut_out(SIZE, (0, 0, *SIZE), (0, 0, 99, 9)))
        self.put("exhibit.ini", "".join(f"[wood/{veil}]\nrole = overlay\n" for veil in veils))
        self.assert_finds(["^advice: the heaviest frame .* Pi Zero 2 W or Pi 3 B\\+: merge"])

    def test_the_report_stands_alone_and_marks_each_problem(self):
        title = '<script>alert("&amp;")</script>'
        self.put("wood/3 <b>.png", cut_out(SIZE, (280, 180, 420, 300), GREEN))
        self.put("exhibit.ini", f"[exhibit]\nlanguages = en, ar\ntitle = {title}\n"
                                f"[wood]\ntitle = {title}")
        self.check("--report", "report.html", status=1)
        page = Page(self.scratch / "report.html")
        self.assertFalse({"script", "b", "link"} & {name for name, _ in page.tags})
        self.assertIn(title, page.text)
        self.assertIn('wholly covered by "<b>"', page.text)
        for _, tag in page.tags:
            self.assertRegex(tag.get("src", "data:") + tag.get("href", "#"), "^data:.*#")
        english, arabic = page.pictures("Start")
        self.assertGreater(abs(english - arabic).max(), 100)
        shapes, = page.pictures("Touch shapes")
        self.assertGreater(np.ptp(shapes[240, 350]), 60)
        self.assertLess(np.ptp(shapes[240, 600]), 20)
        mark, = (tag["style"] for _, tag in page.tags if tag.get("class") == "mark spoils")
        self.assertEqual(mark, "left:37.50%;top:41.67%;width:12.50%;height:16.67%")
        self.assertIn("write in", self.check("--report", "no/report.html", status=1).stderr)

    def test_a_terminal_is_shown_progress(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        subprocess.run([VITRINE, "check", self.exhibit, "--size", "800x480"], check=True,
                       env=self.environment(), stdout=subprocess.DEVNULL, stderr=theirs)
        self.assertRegex(os.read(ours, 4096).decode(), r"\r.*\] Playing 1 of 2")
