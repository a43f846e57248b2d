"""Films as parts of an exhibit: which files play, and in galleries, on cards and under scenes."""

import functools
import json
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

from rig import VITRINE, cut_out, named, photograph
from test_gallery import Browsing, stroke

RED, GREEN, BLUE, YELLOW, PINK = (200, 30, 30), (30, 180, 60), (40, 60, 210), (230, 220, 40), \
    (240, 90, 200)
CANVAS = 1600, 960


def encode(name, *arguments, stdin=None):
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["ffmpeg", "-v", "error", *arguments, name], cwd=folder, input=stdin,
                       check=True)
        return (Path(folder) / name).read_bytes()


@functools.cache
def film(width=160, height=96):
    """A second each of red, green and blue, with a yellow top left corner throughout."""
    frames = np.repeat(np.array([RED, GREEN, BLUE], dtype=np.uint8), 5, axis=0)
    frames = np.tile(frames[:, None, None], (1, height, width, 1))
    frames[:, :height // 3, :width // 2] = YELLOW
    return encode("a.mp4", "-f", "rawvideo", "-pix_fmt", "rgb24", "-s", f"{width}x{height}",
                  "-r", "5", "-i", "-", "-c:v", "libx264", "-preset", "ultrafast", "-pix_fmt",
                  "yuv420p", "-colorspace", "smpte170m", "-movflags", "faststart",
                  stdin=frames.tobytes())


@functools.cache
def recording():
    return encode("a.wav", "-f", "lavfi", "-i", "sine=d=3:r=8000")


def cue(words, start="00:00:00,000", end="00:00:02,900"):
    return f"1\n{start} --> {end}\n{words}\n"


def mask_of(picture, colour):
    return (abs(picture - colour) < 16).all(axis=2)


class Films(Browsing):
    def colour(self, least=0.1):
        """The film's colour, if it covers so much of the screen."""
        picture = self.look()
        return next((one for one in (RED, GREEN, BLUE) if mask_of(picture, one).mean() > least),
                    None)

    def colours(self, count):
        """Now, and after each further second."""
        seen = [self.colour()]
        while len(seen) < count:
            self.do("", wait=1000)
            seen.append(self.colour())
        return seen

    def findings(self, status=0):
        done = subprocess.run([VITRINE, "check", self.exhibit, "--json", "--size", "400x240"],
                              env=self.environment(), capture_output=True, text=True, timeout=300)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return [json.loads(line) for line in done.stdout.splitlines()]

    def about(self, words, status=0):
        return [one for one in self.findings(status) if words in one["message"]]

    def menu(self):
        self.start(None)
        return set(self.do("tap 400 200\n", wait=1000))

    def wood(self, *names):
        self.put("wood/fox.png", cut_out(CANVAS, (1300, 100, 1500, 300), PINK))
        self.put("wood/ant.png", cut_out(CANVAS, (100, 600, 300, 760), (90, 60, 20)))
        for name in names:
            self.put(f"wood/{name}", film())


class WhatPlays(Films):
    def test_films_and_recordings_are_activities_unless_a_key_names_them(self):
        self.put("harbour.png", photograph(90, 60))
        self.put("gran.png", photograph(90, 60))
        for name in "01 Launch.MP4", "reels/a.mov", "story.mp4":
            self.put(name, film())
        for name in "gran.wav", "gulls.wav":
            self.put(name, recording())
        self.put("exhibit.ini", "[harbour]\nsound = gulls.wav\n[gran]\nphoto = gran.png\n"
                                "[story]\ntype = page\nfilm = story.mp4\n")
        self.assertEqual(self.about("left out"), [])
        shown = self.menu()
        self.assertLessEqual({"Launch", "reels", "gran", "harbour", "story"}, shown)
        self.assertNotIn("gulls", shown)

    def test_a_stray_never_takes_the_place_of_what_played_without_it(self):
        self.put("harbour.png", photograph(90, 60))
        self.put("wood/1 sky.png", photograph(160, 96).convert("RGBA"))
        for name in "wood/2 fox.png", "litter.sort/glass/jar.png":
            self.put(name, cut_out((160, 96), (20, 20, 90, 90), PINK))
        self.put("wood/3 owl.png", cut_out((160, 96), (100, 20, 150, 70), PINK))
        (self.exhibit / "litter.sort/metal").mkdir()
        self.put("album/a.png", photograph(90, 60))
        self.put("album/b.png", photograph(60, 90))
        self.put("more.menu/quay.png", photograph(90, 60))
        self.put("exhibit.ini", "[intro]\ntype = page\ntext = Welcome\n")
        strays = {"harbour.mp3": "has this name", "intro.mp4": "has this name",
                  "wood/0 making of.mp4": "bottom layer's name", "album/a.mov": "live photo",
                  "litter.sort/background.mp4": "film = ", "album/b.wav": "sound = ",
                  "lost.srt": "beside their film", "more.wav": "has this name"}
        for name in strays:
            self.put(name, b"never opened")
        advice = [one["message"] for one in self.about("left out")]
        for name, remedy in strays.items():
            self.assertTrue(any(name in line and remedy in line for line in advice), name)

    def test_one_film_can_be_the_attract_loop(self):
        self.put("harbour.png", photograph(90, 60))
        self.put("launch.mp4", film())
        self.put("exhibit.ini", "attract = launch\n")
        self.start(None)
        self.do("", wait=60000)
        self.assertEqual(set(self.colours(3)), {RED, GREEN, BLUE})

    def test_check_finds_a_damaged_film_wherever_it_plays(self):
        self.wood()
        self.put("album/a.png", photograph(90, 60))
        self.put("exhibit.ini", "[wood/fox]\nfilm = _fox.mp4\n")
        names = {"launch.mp4", "album/b.mp4", "_fox.mp4", "wood/background.mp4"}
        for name in names:
            self.put(name, film()[:-120] + bytes(120))
        errors = [one for one in self.findings(status=1) if one["severity"] == "error"]
        self.assertEqual(sorted(one["file"] for one in errors), sorted(names), errors)

    def test_subtitles_are_checked_with_their_file_line_and_language(self):
        self.put("launch.mp4", film())
        self.put("launch.srt", cue("Hello") + "\n2\n00:00:0x,000 --> 00:00:02,000\nAgain\n")
        self.put("launch.fr-FR.vtt", "WEBVTT\n\n01:00:00.000 --> 01:00:02.000\nBonjour\n")
        self.put("exhibit.ini", "languages = en, fr, de\n[page]\ntype = page\ncaption = _a.srt\n")
        self.put("_a.srt", cue("Alone"))
        self.put("launch.cy.srt", cue("Helo"))
        told = {(one["severity"], one["file"], one.get("line"), one.get("language")):
                one["message"] for one in self.findings(status=1)}
        self.assertIn("line 6", told["error", "launch.srt", 6, None])
        self.assertIn("after the end", told["advice", "launch.fr-FR.vtt", None, None])
        self.assertIn("launch.de.srt", told["advice", "launch.mp4", None, "de"])
        self.assertIn("never shown", told["advice", "exhibit.ini", 4, None])
        self.assertIn("not on offer", told["advice", "launch.cy.srt", None, None])
        self.assertNotIn(("advice", "launch.mp4", None, "fr"), told)

    def test_subtitles_inside_a_film_are_not_passed_over_in_silence(self):
        inside = encode("a.mp4", "-i", self.put("plain.mp4", film()), "-f", "srt", "-i", "-",
                        "-c:v", "copy", "-c:s", "mov_text", stdin=cue("Hello").encode())
        self.put("lost.mp4", inside)
        self.put("served.mp4", inside)
        self.put("served.srt", cue("Hello"))
        self.assertEqual([one["file"] for one in self.about("inside this file")], ["lost.mp4"])

    def test_a_sidecar_a_key_and_a_caption_show_the_same_words(self):
        self.put("launch.mp4", film())
        shots = []
        for name, ini in ((None, ""), ("launch.srt", ""), ("Launch.en.SRT", ""),
                          ("_a.srt", "subtitles = _a.srt"), ("_a.srt", "caption = _a.srt")):
            file = self.put(name or "_none", cue("Down the slipway"))
            self.put("exhibit.ini", f"[launch]\n{ini}\n")
            self.replay("open launch\nwait 500\nscreenshot now.png\n")
            shots.append(self.shot("now.png").tobytes())
            file.unlink()
        self.assertNotEqual(shots[0], shots[1])
        self.assertEqual(len(set(shots[1:])), 1)


class InGalleries(Films):
    def setUp(self):
        super().setUp()
        self.put("album/1 quay.png", Image.new("RGB", (300, 200), PINK))
        self.put("album/2 launch.mp4", film())
        self.put("album/3 pier.png", Image.new("RGB", (300, 200), PINK))

    def test_a_film_plays_among_the_pictures_and_stops_when_it_is_left(self):
        self.start()
        self.press("launch")
        self.assertEqual(self.colours(2), [RED, GREEN])
        self.do("display 480x800\n", wait=1000)
        self.assertEqual(self.colour(), BLUE)
        self.press("next", wait=600)
        self.assertEqual((self.view()["name"], self.colour()), ("pier", None))
        self.press("previous", wait=700)
        self.assertEqual(self.colours(2), [RED, GREEN])
        self.assertIn("quay", self.do("key back\n"))

    def test_the_controls_lie_beneath_the_film(self):
        self.start()
        self.press("launch")
        shown = self.do("", wait=100)
        self.assertLess(np.nonzero(mask_of(self.look(), RED))[0].max(), shown["seek"][1] - 30)

    def test_a_film_with_too_little_room_covers_the_gallery_but_never_bars_the_way(self):
        self.put("album/2 launch.mp4", film(54, 96))
        self.start()
        self.assertNotIn("next", self.press("launch"))
        self.assertEqual(self.colour(), RED)
        self.assertLessEqual({"play", "next"}, set(self.press("close")))
        self.press("next", wait=600)
        self.assertLessEqual({"play", "next"}, set(self.press("previous", wait=900)))
        self.assertIn("close", self.press("play"))

    def test_the_slide_show_plays_a_film_in_its_turn(self):
        self.start(None)
        seen = self.colours(21)
        self.assertEqual(set(seen), {None, RED, GREEN, BLUE})

    def test_a_picture_may_have_a_film_among_its_words(self):
        self.put("_more.mp4", film())
        self.put("exhibit.ini", "[album/quay]\nfilm = _more.mp4\n")
        self.start()
        self.press("quay")
        self.press("play")
        self.assertEqual(self.colours(2), [RED, GREEN])


class InScenes(Films):
    def test_a_card_plays_its_film_and_is_still_there_afterwards(self):
        self.wood()
        self.put("wood/0 sky.png", Image.new("RGB", CANVAS, "grey"))
        self.put("_fox.mp4", film())
        self.put("exhibit.ini", "[wood/fox]\nfilm = _fox.mp4\n")
        self.start("wood")
        self.press("fox")
        self.press("play")
        self.assertEqual(self.colours(2), [RED, GREEN])
        self.assertIn("play", self.do("key back\n"))
        self.assertEqual(len(named(self.events, "pick")), 1)

    def test_the_cards_of_games_play_their_films(self):
        self.wood()
        self.put("wood/0 sky.png", Image.new("RGB", CANVAS, "grey"))
        for name in "then.compare/fox", "then.compare/now", "twins.pairs/fox":
            self.put(f"{name}.png", Image.new("RGB", (160, 96), PINK))
        self.put("_fox.mp4", film())
        for name, ini in (("wood", "type = find"), ("wood", "type = sort"), ("then", ""),
                          ("twins", "")):
            with self.subTest(name + ini):
                bins = "bins = ant\n" if "sort" in ini else ""
                self.put("exhibit.ini", f"[{name}]\n{ini}\n[{name}/fox]\nfilm = _fox.mp4\n{bins}")
                self.start(name)
                self.play_every("fox")
                self.press("play")
                self.assertEqual(self.colours(2), [RED, GREEN])
                self.assertNotIn("seek", self.press("close"))

    def play_every(self, name):
        """Touches each target of that name, and drags it home if it has one."""
        self.do("", wait=2000)
        for item in named(self.events, "targets")[-1]["items"]:
            if item["name"] == name:
                place = item["x"], item["y"]
                self.do(stroke(place, item.get("to", place)), wait=1000)

    def test_a_background_has_no_black_or_doubled_frame_at_its_join(self):
        self.wood("background.mp4")
        self.start("wood")
        self.do("", wait=2500 - round(self.events[-1]["t"] * 1000))
        seen = []
        for _ in range(10):
            seen.append(self.colour())
            self.do("", wait=200)
        self.assertEqual(seen, [BLUE] * 3 + [RED] * 5 + [GREEN] * 2)

    def test_a_background_loops_beneath_the_objects_of_each_kind_of_scene(self):
        self.wood("background.mp4")
        for ini in "", "type = find\n", "type = sort\n[wood/fox]\nbins = ant":
            with self.subTest(ini):
                self.put("exhibit.ini", f"[wood]\n{ini}")
                self.start("wood")
                self.assertEqual(self.colours(4), [RED, GREEN, BLUE, RED])
                self.assertGreater(mask_of(self.look(), PINK).sum(), 3000)

    def test_a_background_zooms_with_its_scene(self):
        self.wood("background.mp4")
        self.start("wood")
        self.press("zoom-in", wait=1000)
        x, y, width, height = self.view()["rect"]
        self.assertGreater(width, 1000)
        rows, columns = np.nonzero(mask_of(self.look(), YELLOW))
        self.assertAlmostEqual(columns.max(), x + width / 2, delta=width / 80)
        self.assertAlmostEqual(rows.max(), y + height / 3, delta=width / 80)
        self.assertEqual(self.colours(2), [GREEN, BLUE])

    def test_with_less_motion_the_picture_of_the_film_s_name_stands_still(self):
        self.wood("0 sky.mp4")
        self.put("wood/0 sky.png", Image.new("RGB", CANVAS, "grey"))
        self.start("wood")
        self.assertEqual(self.colour(), RED)
        self.press("access")
        self.press("less-motion")
        self.do("key back\n")
        self.assertEqual(self.colours(2), [None, None])

    def test_a_background_of_another_shape_is_left_out(self):
        self.wood()
        self.put("wood/background.mp4", film(96, 96))
        self.assertIn("proportions", self.about("background.mp4: left out")[0]["message"])
