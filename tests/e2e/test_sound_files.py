"""Recordings: how they are checked, their timed captions, and what reaches the sound card."""

import io
import os
import struct
import wave

import numpy as np
from desktop import SIZE, Desktop
from rig import Rig, cut_out, photograph, targets
from visit import LANGUAGE, TOUCH_CRAB, VisitRig, silence, times

RATE = 48000


def tone(pitch, seconds):
    data = io.BytesIO()
    with wave.open(data, "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes((np.sin(np.arange(8000 * seconds) * 2 * np.pi * pitch / 8000) * 9000)
                         .astype("<i2").tobytes())
    return data.getvalue()


class SoundFiles(Rig):
    def setUp(self):
        super().setUp()
        self.put("harbour.png", photograph(400, 240))
        self.put("exhibit.ini", "[harbour]\nsound = _talk.wav\n")
        with wave.open(str(self.exhibit / "_talk.wav"), "wb") as file:
            file.setparams((1, 2, 8000, 0, "NONE", ""))
            file.writeframes((np.sin(np.arange(16000)) * 9000).astype("<i2").tobytes())
        self.whole = (self.exhibit / "_talk.wav").read_bytes()

    def check(self, status):
        return self.vitrine("check", "exhibit", "--size", "400x240", status=status).stderr

    def test_a_recording_that_is_cut_short_is_a_mistake(self):
        self.check(0)
        self.put("_talk.wav", self.whole[:20000])
        self.assertRegex(self.check(1), "(?m)^_talk.wav: the sound is damaged or cut short")

    def test_one_that_was_recorded_through_a_pipe_is_not(self):
        unknown = struct.pack("<I", 0x7ffff000)
        self.put("_talk.wav", b"RIFF" + unknown + self.whole[8:40] + unknown + self.whole[44:])
        self.check(0)


class TimedCaptions(VisitRig):
    def setUp(self):
        super().setUp()
        self.put_scene()
        self.put("_talk.wav", silence(30))
        self.put("_words.srt", "1\n00:00:02,000 --> 00:00:04,000\nThe tide is out.\n\n"
                               "2\n00:00:20,000 --> 00:00:22,000\n<i>Now it turns.</i>\n")

    def shots(self, keys, *moments, start=""):
        self.put("exhibit.ini", "languages = en, fr\n[shore]\nsound = _talk.wav\n" + keys)
        waits = np.diff((0, *moments))
        self.replay("open shore\n" + start + "".join(
            f"wait {wait}\nscreenshot {i}.png\n" for i, wait in enumerate(waits)))
        return [self.shot(f"{i}.png")[384:, 100:700] for i in range(len(moments))]

    def test_each_cue_shows_for_its_own_time_as_a_plain_caption_would(self):
        [bare] = self.shots("", 3000)
        [first] = self.shots("caption = The tide is out.", 3000)
        [second] = self.shots("caption = *Now it turns.*", 3000)
        self.assertFalse(np.array_equal(first, bare))
        for key in "caption", "subtitles":
            np.testing.assert_array_equal(
                self.shots(f"{key} = _words.srt", 1900, 2100, 3900, 4100, 21000, 22100),
                [bare, first, first, bare, second, bare])

    def test_another_language_starts_again_with_its_own(self):
        self.put("_fr.vtt", "WEBVTT\n\n00:01.000 --> 00:02.000\nLa marée est basse.\n")
        start = "wait 3000\n" + LANGUAGE
        np.testing.assert_array_equal(
            self.shots("subtitles = _words.srt\nsubtitles[fr] = _fr.vtt", 1500, start=start),
            self.shots("caption = La marée est basse.", 1500, start=start))

    def test_the_reset_waits_for_the_recording_and_not_for_an_ambience(self):
        self.put("exhibit.ini", "timeout = 1\n[shore]\nambience = _talk.wav\n"
                                "[shore/crab]\nsound = _talk.wav\ncaption = _words.srt\n")
        [alone] = times(self.replay("open shore\nwait 60000"), "reset")
        [touched] = times(self.replay(f"open shore\nwait 500\n{TOUCH_CRAB}wait 60000"), "reset")
        self.assertAlmostEqual(alone, 21, delta=0.5)
        self.assertAlmostEqual(touched, 50.5, delta=0.5)


class Heard(Desktop):
    """The sound card is a pipe."""

    def await_pitches(self, wanted):
        while True:
            left = np.frombuffer(self.card.read(4 * RATE // 10), "<i2")[::2]
            levels = abs(np.fft.rfft(left)) / len(left) * 2
            if {pitch for pitch in (300, 1500, 2500) if levels[pitch // 10] > 500} == wanted:
                return

    def test_calls_overlap_above_an_ambience_that_ends_with_the_scene(self):
        for name, box in (("1 sea", (0, 0, 640, 400)), ("2 crab", (60, 120, 160, 220)),
                          ("3 gull", (480, 120, 580, 220))):
            self.put(f"shore/{name}.png", cut_out((640, 400), box, (box[0] // 2, 90, 140, 255)))
        for name, pitch, seconds in ("sea", 300, 1), ("crab", 1500, 14), ("gull", 2500, 14):
            self.put(f"_{name}.wav", tone(pitch, seconds))
        self.put("exhibit.ini", "[shore]\nambience = _sea.wav\n[shore/crab]\nsound = _crab.wav\n"
                                "[shore/gull]\nsound = _gull.wav\n")
        os.mkfifo(self.scratch / "card")
        (self.scratch / "alsa.conf").write_text(
            "pcm.pipe { type file file card slave.pcm.type null }\n")
        (self.scratch / "kiosk.ini").write_text("sound = pipe\nvolume = 100\n")
        menu = targets(self.replay("tap 320 60\nwait 3000\nscreenshot menu.png\ntargets",
                                   size=SIZE))
        scene = targets(self.replay("open shore\nwait 500\ntargets", size=SIZE))
        self.run_exhibit(ALSA_CONFIG_PATH="alsa.conf")
        self.click(320, 60)
        self.await_picture(lambda picture: np.array_equal(picture, self.shot("menu.png")))
        self.click(*menu["shore"])
        self.card = self.enterContext(open(self.scratch / "card", "rb"))
        self.await_pitches({300})
        self.click(110, 170)
        self.await_pitches({300, 1500})
        self.click(530, 170)
        self.await_pitches({300, 1500, 2500})
        self.click(*scene["home"])
        self.await_pitches(set())
        self.stop()
