"""`vitrine preview`: the real kiosk for a browser, which follows edits and keeps its place."""

import base64
import io
import subprocess

import numpy as np
from PIL import Image

from previewer import PATIENCE, Previewer
from rig import VITRINE, Rig, cut_out, photograph

INI = """\
[exhibit]
title = The coast
title[fr] = La côte
languages = en, fr

[wood/fox]
text = A fox.

[album/quay]
text = The quay.

[album/quay/crane]
at = 40, 60

[test]
type = quiz

[test/one]
text = First?
answer1 = Yes
answer2 = No
right = 1

[test/two]
text = Second?
answer1 = Up
answer2 = Down
answer3 = Across
right = 2
why = It sinks.
"""
SIZE = (800, 480)
FOX = (100, 100, 220, 200)


class PreviewTest(Rig):
    def setUp(self):
        super().setUp()
        self.put("wood/01 ground.png", photograph(*SIZE))
        self.put("wood/02 fox.png", cut_out(SIZE, FOX, "red"))
        self.put("album.gallery/pier.png", photograph(300, 200, 1))
        self.put("album.gallery/quay.png", photograph(900, 600, 2))
        self.ini = INI
        self.put("exhibit.ini", INI)

    def start(self, *show):
        self.process = subprocess.Popen([VITRINE, "preview", self.exhibit], cwd=self.scratch,
                                        env=self.environment(), stdin=subprocess.PIPE,
                                        stdout=subprocess.PIPE)
        self.addCleanup(self.stop)
        self.page = Previewer(self.process.stdout.read, self.write)
        self.page.order("screen", "800x480", 10, "wall")
        if show:
            self.page.order("show", *show)
        return self.page

    def write(self, text):
        self.process.stdin.write(text.encode())
        self.process.stdin.flush()

    def stop(self):
        self.process.communicate(timeout=PATIENCE)
        self.assertEqual(self.process.returncode, 0)

    def edit(self, old, new):
        """As the studio does, before it has saved."""
        self.assertIn(old, self.ini)
        self.ini = self.ini.replace(old, new)
        self.write(f"draft ini {base64.b64encode(self.ini.encode()).decode()}\n")

    def assert_becomes(self, expected):
        self.page.until(lambda: np.array_equal(self.page.screen, expected))

    def replayed(self, script):
        self.put("exhibit.ini", self.ini)
        self.replay(f"{script}\nwait 2000\nscreenshot shot.png\n", "--diagonal", 10)
        return self.shot("shot.png")

    def test_at_rest_it_is_the_kiosks_own_picture(self):
        page = self.start("wood")
        self.assert_becomes(self.replayed("open wood"))
        page.order("show", "album")
        self.assert_becomes(self.replayed("open album"))
        self.assertEqual(list(self.scratch.rglob("usage*")), [])

    def test_new_words_send_only_their_own_pixels(self):
        page = self.start()
        page.until_shown("exhibit", "title")
        self.assert_becomes(self.replayed("tap 5 5"))
        page.frames.clear()
        self.edit("The coast", "The coasts")
        self.assert_becomes(self.replayed("tap 5 5"))
        _, top, _, height = page.regions()["exhibit", "title"]
        patches = [patch for frame in page.frames for patch in frame]
        self.assertLessEqual(max(y + rows for _, y, _, rows, _ in patches), top + height + 32)

    def test_a_card_stays_open_through_either_kind_of_edit(self):
        page = self.start("wood")
        page.until_shown("wood/fox")
        page.tap(160, 150)
        page.until_shown("wood/fox", "text")
        first = page.regions()["wood/fox", "text"]
        self.edit("A fox.", "A fox, which is red.")
        page.until(lambda: page.regions()["wood/fox", "text"] != first)
        self.edit("[wood/fox]", "[wood/fox]\ncredit = The artist")
        page.until_shown("wood/fox", "credit")

    def test_zoom_and_language_outlast_a_change_of_files(self):
        page = self.start("album/quay")
        page.order("language", "fr")
        page.until(lambda: page.state and page.state["language"] == "fr")
        page.until_shown("album/quay/crane")
        whole = page.regions()["album/quay/crane", None]
        page.order("wheel", whole[0] - 40, whole[1], 2)
        page.until(lambda: page.regions().get(("album/quay/crane", None)) != whole)
        page.until_exact()
        reports = len(page.reports)
        page.until(lambda: len(page.reports) > reports + 1 and page.reports[-2] == page.state)
        zoomed = page.regions()["album/quay/crane", None]
        self.edit("[test]", "[album/quay/boat]\nat = 35, 50\n\n[test]")
        page.until_shown("album/quay/boat")
        self.assertEqual(page.regions()["album/quay/crane", None], zoomed)
        self.assertEqual(page.state["language"], "fr")

    def test_a_question_keeps_its_answers_in_place_and_shows_its_reason(self):
        page = self.start("test/two")
        answers = [page.until_shown("test/two", f"answer{number}") for number in (1, 2, 3)]
        self.edit("Second?", "Second?\ncredit = Asked by Form 3")
        page.until_shown("test/two", "credit")
        rows = [page.until_shown("test/two", f"answer{number}")[1] for number in (1, 2, 3)]
        self.assertEqual(list(np.argsort(rows)), list(np.argsort([y for _, y in answers])))
        page.order("show", "test/two", "why")
        page.until_shown("test/two", "why")

    def test_the_end_of_a_long_story_comes_into_view_as_it_is_typed(self):
        story = "The tide comes in, and the tide goes out. " * 40
        for section, words in [("album/quay", "The quay."), ("wood/fox", "A fox.")]:
            self.ini = self.ini.replace(words, f"{story}{section}")
        self.put("exhibit.ini", self.ini)
        page = self.start()
        for section in ["album/quay", "wood/fox"]:
            page.order("show", section)
            page.until_shown(section, "text")
            views = [page.until_exact()]
            for typed in [" W", " WW"]:
                self.edit(f"{story}{section}", f"{story}{section}{typed}")
                views.append(page.until_redrawn())
            self.assertFalse(np.array_equal(views[1], views[2]))

    def test_what_cannot_play_is_shown_once_it_can(self):
        page = self.start("later")
        page.until(lambda: page.state and page.state.get("missing") == "later")
        self.edit("[test]", "[later]\ntype = page\ntext = Words\n\n[test]")
        page.until_about("later")
        self.assertNotIn("missing", page.state)

    def test_a_click_is_traced_to_its_section_and_key(self):
        page = self.start()
        self.assertEqual(page.inspect(*page.until_shown("exhibit", "title")), ("exhibit", "title"))
        self.assertEqual(page.inspect(*page.until_shown("wood", "title")), ("wood", "title"))
        page.order("show", "wood/fox")
        self.assertEqual(page.inspect(*page.until_shown("wood/fox", "text")), ("wood/fox", "text"))
        self.assertEqual(page.inspect(160, 150), ("wood/fox", None))
        page.order("show", "album/quay")
        self.assertEqual(page.inspect(*page.until_shown("album/quay", "text")),
                         ("album/quay", "text"))
        page.order("show", "album")
        self.assertEqual(page.inspect(*page.until_shown("album/pier")), ("album/pier", None))

    def test_keys_play_it_and_its_sound_comes_when_asked_for(self):
        page = self.start()
        page.until_shown("wood")
        page.order("sound", "on")
        page.order("press", "select")
        page.until(lambda: page.state["regions"][-1]["section"] != "exhibit" and any(page.sound))

    def test_frames_wait_for_the_page_and_then_show_the_latest(self):
        page = self.start()
        page.until_exact()
        page.frames.clear()
        page.acknowledges = False
        for section in ["wood", "album", "test/one", "exhibit", "test/two", "album"]:
            page.order("show", section)
            page.until_about(section)
        self.assertLessEqual(len(page.frames), 3)
        page.acknowledges = True
        page.order("seen", page.seen)
        self.assert_becomes(self.replayed("open album"))

    def test_a_new_screen_keeps_the_place_and_bad_orders_do_nothing(self):
        page = self.start("album/quay")
        page.until_about("album/quay")
        self.write("\nscreen 1x1 5 wall\ntouch down\nshow %ff\nseen 99999\ntouch up 7 1 1 0\n")
        page.order("screen", "480x800", 10, "table")
        page.until(lambda: page.state["regions"][-1]["rect"] == [0, 0, 480, 800])
        self.assertEqual(page.until_exact().shape, (800, 480, 3))
        self.assertEqual(page.state["regions"][-1]["section"], "album/quay")

    def test_a_backdrop_is_the_whole_picture(self):
        def backdrop(section):
            done = subprocess.run([VITRINE, "preview", "--backdrop", section, self.exhibit],
                                  env=self.environment(), capture_output=True, check=True)
            return Image.open(io.BytesIO(done.stdout))

        self.assertEqual(backdrop("album/quay/crane").size, (900, 600))
        np.testing.assert_allclose(backdrop("wood").getpixel((160, 150)), (255, 0, 0), atol=6)
        self.assertIn("has no picture", self.vitrine("preview", "--backdrop", "test", self.exhibit,
                                                     status=1).stderr)
