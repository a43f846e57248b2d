"""The player, on films whose frames say which they are, and on recordings."""

import contextlib
import functools
import json
import os
import select
import signal
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

from rig import VITRINE, named, photograph
from visit import VisitRig, keys, opened, silence, times

RATE, BITS = 5, 8
PAPER = (255, 0, 255)
INI = f"[exhibit]\nlanguages = en, fr\ntimeout = 3\npanel = #{bytes(PAPER).hex()}\n"


@functools.cache
def counting_film(seconds, first=0):
    """Each frame's number is in stripes, between two green ones that show where the film lies."""
    numbers = first + np.arange(seconds * RATE)
    frames = np.zeros((len(numbers), 90, 160, 3), np.uint8)
    frames[..., 1] = 255
    for bit in range(BITS):
        frames[:, :, 16 + 16 * bit:32 + 16 * bit] = 255 * (numbers >> bit & 1)[:, None, None, None]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "film.mp4"
        subprocess.run(["ffmpeg", "-v", "error", "-f", "rawvideo", "-pix_fmt", "rgb24",
                        "-s", "160x90", "-r", str(RATE), "-i", "-", "-pix_fmt", "yuv420p",
                        "-preset", "ultrafast", "-g", "10", path],
                       input=frames.tobytes(), check=True)
        return path.read_bytes()


def film_box(picture):
    rows, columns = np.nonzero((picture[..., 1] > 200) & (picture[..., ::2].max(axis=2) < 60))
    return columns.min(), rows.min(), columns.max() + 1, rows.max() + 1


def frame_in(picture):
    left, top, right, bottom = film_box(picture)
    row = picture[(top + bottom) // 2, :, 0]
    return sum(int(row[int(left + (right - left) * (bit + 1.5) / 10)] > 128) << bit
               for bit in range(BITS))


def subrip(*cues):
    return "".join(f"{number}\n00:{start // 60:02}:{start % 60:02},000 --> "
                   f"00:{end // 60:02}:{end % 60:02},000\n{words}\n\n"
                   for number, (start, end, words) in enumerate(cues, 1))


class PlayerRig(VisitRig):
    def states(self):
        return [event["state"] for event in named(self.events, "playback")]

    def frame(self):
        return frame_in(self.view())

    def pause(self):
        """Returns the position, in seconds."""
        self.touch("pause", 100)
        return named(self.events, "playback")[-1]["ms"] / 1000


class Film(PlayerRig):
    def setUp(self):
        super().setUp()
        self.put("launch.mp4", counting_film(12))
        self.put_puzzles(1)
        self.put("exhibit.ini", INI)

    def test_it_shows_the_frame_for_the_time_since_it_was_opened(self):
        for options in ((), ("--rotate", "90")):
            self.start("800x480", *options)
            self.do("wait 730\nopen launch\n")
            self.assertEqual(self.frame(), 0)
            for wait, frame in ((100, 0), (200, 1), (2000, 11), (5400, 38)):
                self.do(f"wait {wait}\n")
                self.assertEqual(self.frame(), frame)

    def test_pause_play_and_replay(self):
        self.start()
        self.assertNotIn("play", self.do("open launch\nwait 1040\n"))
        self.assertNotIn("pause", self.touch("pause", 2000))
        self.assertEqual(self.frame(), 5)
        self.touch("play", 1000)
        self.assertEqual(self.frame(), 10)
        self.touch("replay", 300)
        self.assertEqual(self.frame(), 1)
        self.assertEqual(self.states(), ["playing", "paused", "playing"])

    def test_the_bar_seeks_by_a_tap_and_by_a_drag_which_holds_the_clock(self):
        self.start()
        x, y = self.do("open launch\nwait 500\n")["seek"]
        self.touch("seek", 100)
        self.assertEqual(self.frame(), 30)
        self.do(f"down 1 {x} {y}\nwait 50\nmove 1 {x - 60} {y}\nwait 50\nmove 1 0 {y}\nwait 2000\n")
        self.assertEqual(self.frame(), 0)
        self.do("up 1\nwait 500\n")
        self.assertEqual(self.frame(), 2)

    def test_a_drag_that_a_new_screen_cuts_short_holds_nothing_up(self):
        self.start()
        x, y = self.do("open launch\nwait 500\n")["seek"]
        self.do(f"down 1 {x} {y}\nwait 50\nmove 1 0 {y}\nwait 50\ndisplay 640x480\nwait 1100\n")
        self.assertEqual(self.frame(), 5)

    def test_three_keys_pause_and_skip_ahead(self):
        self.start()
        self.do(f"open launch\nwait 300\n{keys('next', 'select')}wait 1000\n")
        self.assertEqual(self.frame(), 1)
        self.do(keys("next", "next", "select") + "wait 100\n")
        self.assertEqual(self.frame(), 7)
        self.do(keys("previous", "previous", "select") + "wait 1000\n")
        self.assertEqual(self.frame(), 12)

    def test_the_controls_fade_and_a_touch_brings_them_back_without_stopping_it(self):
        self.start()
        self.assertIn("seek", self.do("open launch\nwait 3000\n"))
        self.assertEqual({"seek", "replay", "pause", "home"} & set(self.do("wait 2000\n")),
                         {"pause", "home"})
        self.assertIn("seek", self.do("tap 400 200\nwait 240\n"))
        self.assertEqual(self.frame(), 26)

    def test_it_keeps_its_place_through_a_new_language_and_a_spell_with_no_screen(self):
        self.start()
        self.do("open launch\nwait 1040\n")
        self.touch("fr", 1000)
        self.assertEqual(self.frame(), 10)
        self.do("display off\nwait 2000\ndisplay 480x800\nwait 400\n")
        self.assertEqual(self.frame(), 12)

    def test_the_kiosk_waits_for_the_end_and_counts_the_time(self):
        self.start("800x480", "--state", "state")
        self.assertNotIn("carry-on", self.do("open launch\nwait 11900\n"))
        self.assertIn("replay", self.do("wait 2900\n"))
        self.assertEqual((self.frame(), self.states()), (59, ["playing", "ended"]))
        self.assertIn("carry-on", self.do("wait 400\n"))
        self.do("wait 21000\n")
        self.assertAlmostEqual(times(self.events, "reset")[0], 12 + 3 + 20, delta=0.15)
        counts = self.vitrine("stats", "state/usage", "--csv").stdout
        self.assertIn('"plays","launch",1', counts)
        self.assertIn('"seconds","",12', counts)

    def test_a_paused_film_is_given_up(self):
        self.start()
        self.do("open launch\nwait 500\n")
        self.assertIn("carry-on", self.touch("pause", 3100))

    def test_subtitles_keep_time_follow_the_language_and_can_be_turned_off(self):
        self.put("launch.srt", subrip((1, 3, "Down she goes")))
        self.put("launch.fr.srt", subrip((1, 3, "Et voilà le navire qui glisse enfin à la mer")))
        self.put("bare.mp4", counting_film(12))

        def words_width(name, language="en", wait=1440, also=None):
            self.do(f"open {name}\nwait 100\n")
            self.touch(language, wait)
            self.touch("pause", 0)
            self.touch(also or language, 500)
            return self.view()[300:425]

        def width(**how):
            columns = np.nonzero((words_width("launch", **how) != words_width(
                "bare", **{**how, "also": None})).any(axis=(0, 2)))[0]
            return np.ptp(columns) if len(columns) else 0

        self.start()
        english = width()
        self.assertGreater(english, 80)
        self.assertGreater(width(language="fr"), 2 * english)
        self.assertEqual([width(wait=440), width(also="subtitles")], [0, 0])

    def test_a_dubbed_film_takes_over_at_the_same_place(self):
        self.put("_films/french.mp4", counting_film(12, 100))
        self.put("exhibit.ini", INI + "[launch]\nfilm[fr] = _films/french.mp4\n")
        self.start()
        self.do("open launch\nwait 1040\n")
        self.touch("fr", 1000)
        self.assertEqual(self.frame(), 110)

    def test_at_a_table_it_faces_whoever_opened_it(self):
        self.start("800x480", "--table")
        self.do("tap 400 100\nwait 500\ntap 400 20\nwait 1000\n")
        self.touch("launch", 2000)
        self.do("tap 400 20\nwait 100\nopen launch\nwait 300\n")
        self.assertEqual(frame_in(self.view()[::-1, ::-1]), 1)

    def signal_decoders(self, sent):
        handles = []
        for listing in Path(f"/proc/{self.process.pid}/task").glob("*/children"):
            for child in listing.read_text().split():
                with contextlib.suppress(ProcessLookupError):
                    handles.append(os.pidfd_open(int(child)))
                    self.addCleanup(os.close, handles[-1])
                    signal.pidfd_send_signal(handles[-1], sent)
        return handles

    def await_ends(self, handles):
        for handle in handles:
            self.assertTrue(select.select([handle], [], [], 60)[0])

    def kill_decoders(self):
        self.await_ends(self.signal_decoders(signal.SIGKILL))

    def test_a_decoder_that_hangs_is_ended_and_the_visitor_returns_to_the_menu(self):
        self.start()
        self.do("open launch\nwait 500\n")
        hung = self.signal_decoders(signal.SIGSTOP)
        self.assertIn("launch", self.do("wait 2900\ntap 400 5\nwait 100\n"))
        self.assertEqual(self.states(), ["playing", "failed"])
        self.await_ends(hung)

    def test_a_decoder_that_dies_returns_the_visitor_to_the_menu_with_an_apology(self):
        self.start()
        self.do("open launch\nwait 500\n")
        self.kill_decoders()
        self.assertIn("launch", self.do("wait 2900\ntap 400 5\nwait 100\n"))
        self.assertEqual(self.states(), ["playing", "failed"])
        self.do("screenshot sorry.png\nwait 2000\ntap 400 5\nwait 2000\ntap 400 5\nwait 2500\n"
                "screenshot menu.png\n")
        self.assertGreater(self.difference("sorry.png", "menu.png"), 0.02)
        self.touch("launch", 1000)
        self.assertEqual(self.states()[-1], "playing")

    def test_with_no_menu_a_failure_does_not_start_it_again(self):
        (self.exhibit / "view-00.png").unlink()
        self.start()
        self.do("open launch\nwait 500\n")
        self.kill_decoders()
        self.assertIn("touch-to-play", self.do("wait 4000\n"))
        self.assertEqual(opened(self.events), ["launch"])

    def test_as_the_only_attraction_it_loops_without_a_break(self):
        self.put("launch.mp4", counting_film(2))
        for look in ("playful", "plain"):
            self.put("exhibit.ini", f"[exhibit]\nattract = launch\nlook = {look}\n")
            self.start("320x180")
            self.do("wait 23130\n")
            seen = []
            for _ in range(11):
                self.do("wait 200\n")
                seen.append(self.view())
            self.assertEqual(len({picture.tobytes() for picture in seen[:10]}), 10)
            self.assertEqual(self.states(), [])
            if look == "plain":
                self.assertEqual([frame_in(picture) for picture in seen],
                                 [frame % 10 for frame in range(6, 17)])

    def test_the_silent_attract_loop_shows_its_subtitles_in_every_round(self):
        self.put("launch.mp4", counting_film(3))
        for look in ("playful", "plain"):
            self.put("exhibit.ini", f"[exhibit]\nattract = launch\nlook = {look}\n")
            for name, words in (("short", "Go"), ("long", "Down the slipway she goes")):
                self.put("launch.srt", subrip((1, 2, words)))
                self.replay("".join(f"wait 1500\nscreenshot {name}-{i}.png\n" for i in range(3)))
            self.assertEqual([self.difference(f"short-{i}.png", f"long-{i}.png") > 0
                              for i in range(3)], [True, False, True])

    def test_a_film_that_is_named_for_the_attract_loop_plays_whole(self):
        self.put("launch.mp4", counting_film(30))
        self.put("view-00.png", photograph(120, 120).convert("L"))
        self.put("exhibit.ini", "[exhibit]\nattract = launch, view-00\nlook = plain\n")
        self.start("320x180")
        self.do("wait 29130\n")
        self.assertEqual(self.frame(), 145)
        self.do("wait 3000\n")
        self.assertRaises(ValueError, self.frame)

    def test_the_menu_has_a_picture_from_it(self):
        self.start()
        x, y = self.do("tap 400 200\nwait 1500\n")["launch"]
        left, top, right, bottom = film_box(self.view())
        self.assertTrue(left < x < right and top < y < bottom)

    def test_check_plays_it_and_finds_a_letter_that_no_font_has_in_words_that_come_late(self):
        self.put("exhibit.ini", "[launch]\ntext = The end \U0010fff1")
        self.put("launch.srt", subrip((1, 2, "Down"), (10, 11, "She goes \U0010fff0")))
        done = subprocess.run([VITRINE, "check", self.exhibit, "--json"], text=True,
                              capture_output=True, env=self.environment(), cwd=self.scratch)
        messages = "".join(json.loads(line)["message"] for line in done.stdout.splitlines())
        self.assertIn("10FFF0", messages)
        self.assertIn("10FFF1", messages)


class Recording(PlayerRig):
    def setUp(self):
        super().setUp()
        self.put("talk.wav", silence(600))
        self.put("talk.srt", subrip(*((5 * i, 5 * i + 5, f"In {1900 + i} we mended nets")
                                      for i in range(120))))
        self.put("_photos/annie.png", photograph(300, 400))
        self.put_puzzles(1)
        self.put("exhibit.ini", INI + "[talk]\nphoto = _photos/annie.png\n")

    def lit_rows(self):
        """The top and the foot of the words that are lit; None if they are out of sight."""
        rows = np.nonzero((self.view()[55:420] == PAPER).all(axis=2).any(axis=1))[0] + 55
        return (rows.min(), rows.max() + 1) if len(rows) else None

    def test_the_lit_words_follow_the_voice_and_stay_in_view_with_no_countdown(self):
        self.start()
        self.do("open talk\nwait 1000\n")
        first = self.lit_rows()
        self.do("wait 5000\n")
        self.assertEqual(self.lit_rows()[0], first[1])
        self.do("wait 100000\n")
        settled = self.lit_rows()
        self.assertIn("pause", self.do("wait 400000\n"))
        self.assertEqual(self.lit_rows(), settled)
        self.assertIn("carry-on", self.do("wait 97500\n"))

    def test_one_that_is_no_sound_is_reported_once(self):
        self.put("talk.wav", "#EXTM3U\nelsewhere.wav\n")
        report = self.vitrine("check", self.exhibit, "--size", "400x240", status=1).stderr
        self.assertEqual(sum(line.startswith("talk.wav") for line in report.splitlines()), 1)

    def test_a_tap_on_words_goes_to_them(self):
        self.start()
        x, _ = self.do("open talk\nwait 1000\n")["transcript"]
        top, foot = self.lit_rows()
        self.do(f"tap {x} {foot + (foot - top) * 5 // 2}\nwait 100\n")
        self.assertAlmostEqual(self.pause(), 15, delta=0.3)
        self.do(keys("down", "down", "up") + "wait 100\n")
        self.touch("play", 100)
        self.assertAlmostEqual(self.pause(), 20, delta=0.3)

    def test_it_stays_where_it_is_scrolled_and_then_finds_the_voice_again(self):
        self.start()
        x, y = self.do("open talk\nwait 1000\n")["transcript"]
        self.do(f"down 1 {x} {y + 100}\nwait 50\nmove 1 {x} {y}\nwait 50\nmove 1 {x} {y - 150}\n"
                "wait 400\nup 1\nwait 4000\n")
        self.assertIsNone(self.lit_rows())
        self.do("wait 2000\n")
        self.assertIsNotNone(self.lit_rows())
        self.assertAlmostEqual(self.pause(), 7.5, delta=0.3)

    def test_the_attract_loop_shows_its_photograph_beside_the_invitation(self):
        self.put("_photos/annie.png", Image.new("RGB", (300, 400), (0, 255, 0)))
        self.put("exhibit.ini", "[exhibit]\nattract = talk\n[talk]\nphoto = _photos/annie.png\n")
        self.start()
        self.do("wait 2000\n")
        left, top, right, bottom = film_box(self.view())
        self.assertAlmostEqual((right - left) / (bottom - top), 3 / 4, delta=0.01)
        self.assertTrue((self.view()[top:bottom, left:right] == (0, 255, 0)).all())

    def test_its_photograph_enlarges_while_it_plays_on(self):
        self.start()
        self.do("open talk\nwait 1000\n")
        self.assertNotIn("pause", self.touch("photo", 5000))
        self.touch("close", 1000)
        self.assertAlmostEqual(self.pause(), 7.2, delta=0.3)
