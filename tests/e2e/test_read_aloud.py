"""Read aloud: what is spoken, and when. The speech is real, so its lengths are too."""

from pathlib import Path

from rig import BUNDLED, named, photograph
from test_player import counting_film, subrip
from visit import ACCESS, HOME, TOUCH_CRAB, WAKE, VisitRig, keys, silence, times

SHORTCUT = keys(*["next", "previous"] * 3)
ON = SHORTCUT + "wait 9000\n"
STORY = "It walks sideways. It hides under stones. It grows a new claw when it loses one."


def spoken(events):
    return [event["text"] for event in named(events, "speak")]


class ReadAloud(VisitRig):
    def put_shore(self, crab=f"text = {STORY}", exhibit=""):
        self.put_scene()
        self.put_puzzles(1)
        self.put("exhibit.ini", f"[exhibit]\n{exhibit}\n[shore/crab]\n{crab}\n")

    def hear(self, script, wait=9000):
        """What is said from these steps on."""
        first = len(self.events)
        self.do(f"{script}wait {wait}\n")
        return spoken(self.events[first:])

    def begin(self, activity, **options):
        self.start(**options)
        self.do(ON)
        return self.hear(f"open {activity}\n", 25000)

    def tap(self, name, wait=9000):
        return self.hear("tap {} {}\n".format(*self.do("")[name]), wait)

    def speakers(self):
        """The kiosk's children that make speech."""
        children = [child for path in Path(f"/proc/{self.process.pid}/task").glob("*/children")
                    for child in path.read_text().split()]
        return [child for child in children
                if b"speech" in Path(f"/proc/{child}/cmdline").read_bytes()]

    def test_the_switch_names_itself_and_a_reset_turns_it_off(self):
        self.put_shore(exhibit="timeout = 30")
        self.start()
        self.assertEqual(self.hear(WAKE + ACCESS), [])
        self.assertEqual(self.speakers(), [])
        self.assertEqual(self.tap("read-aloud"), ["Read aloud, on"])
        self.assertEqual(len(self.speakers()), 1)
        self.assertEqual(self.hear("", 60000), ["Still there?", "Touch anywhere to carry on"])
        self.assertAlmostEqual(times(self.events, "reset")[0] - times(self.events, "speak")[1], 20,
                               delta=0.1)
        self.assertEqual(self.hear(WAKE + keys("next", "next")), [])

    def test_keys_alone_turn_it_on_repeat_it_and_turn_it_off(self):
        self.put_shore()
        self.start()
        self.assertEqual(self.hear(SHORTCUT),
                         ["Read aloud, on", "Choose a picture", "Access and sound"])
        self.assertEqual(self.hear(SHORTCUT)[-2:], ["Choose a picture", "Access and sound"])
        self.assertEqual(self.hear(keys("select")), ["Access and sound", "Larger text, off"])
        self.assertEqual(self.hear(keys("select")), ["Larger text, on"])
        self.assertEqual(self.hear(keys("next", "next", "next"))[-1:], ["Quieter, 7 of 10"])
        self.assertEqual(self.hear(keys("select")), ["Quieter, 6 of 10"])
        self.assertEqual(self.hear(keys("next", "next", "next"))[-1:], ["Read aloud, on"])
        self.assertEqual(self.hear(keys("select", "next")), [])

    def test_slow_steps_to_and_fro_are_no_shortcut(self):
        self.put_shore()
        script = "key next\nwait 700\nkey previous\nwait 700\n" * 4 + f"{ACCESS}wait 700\n" * 3
        self.assertEqual(spoken(self.replay(script)), [])

    def test_three_taps_bring_speech_and_step_buttons_and_a_finger_asks(self):
        self.put_shore()
        self.start()
        self.assertEqual(self.hear(WAKE + f"{ACCESS}wait 200\n" * 3),
                         ["Read aloud, on", "Choose a picture", "Shore, Touch and discover"])
        self.assertEqual(self.tap("step-next"), ["View 00, Slide the tiles"])
        self.assertEqual(self.hear(HOME.replace("tap", "down 1"), 2000), ["Home"])
        self.assertEqual(self.hear("move 1 {} {}\n".format(*self.do("")["step-select"]), 2000),
                         ["Select"])

    def test_a_card_is_read_by_sentences_and_the_newest_speech_interrupts(self):
        self.put_shore("text = *Cancer pagurus* is <b>red</b>. It hides. It waits.")
        self.assertEqual(self.begin("shore"), ["Shore", "Touch anything to find out more"])
        whole = ["Crab", "Cancer pagurus is <b>red</b>.", "It hides.", "It waits."]
        self.assertEqual(self.hear(TOUCH_CRAB), whole)
        self.assertEqual(self.hear(TOUCH_CRAB, 1200), whole[:2])
        self.assertEqual(self.tap("star", 50), ["Star"])
        self.assertEqual(self.hear(""), [])

    def test_replays_are_alike_and_the_countdown_waits_for_speech(self):
        self.put_shore(f"credit = {STORY * 3}".replace(".I", ". I"), "timeout = 3")
        script = f"{SHORTCUT}open shore\nwait 500\n{TOUCH_CRAB}wait 60000\n"
        events = self.replay(script)
        self.assertEqual(spoken(events).count("It hides under stones."), 3)
        self.assertEqual(spoken(events).index("Still there?"), len(spoken(events)) - 2)
        self.assertEqual(len(named(events, "reset")), 1)
        self.assertEqual(named(self.replay(script), "speak"), named(events, "speak"))

    def test_a_recording_takes_the_place_of_the_words_that_it_reads(self):
        self.put("_sounds/crab.wav", silence(6))
        self.put_shore(f"text = {STORY}\ntext[fr] = Il marche.\ncredit = By Ann\n"
                       "sound = _sounds/crab.wav", "languages = en, fr")
        self.begin("shore")
        self.assertEqual(self.hear(TOUCH_CRAB, 5800), [])
        self.assertEqual(self.hear("", 3000), ["By Ann"])
        self.assertEqual(self.hear(TOUCH_CRAB + "wait 500\n" + keys("next"), 100), ["Crab"])
        self.tap("fr")
        self.assertEqual(self.hear(TOUCH_CRAB, 12000), ["Crab", "Il marche.", "By Ann"])
        self.assertEqual([event["language"] for event in named(self.events, "speak")[-3:]],
                         ["en", "fr", "en"])

    def test_a_short_sound_is_no_reading_of_a_long_story(self):
        self.put("_sounds/crab.wav", silence(1))
        self.put_shore(f"text = {STORY} {STORY}\nsound = _sounds/crab.wav")
        self.begin("shore")
        self.assertEqual(self.hear(TOUCH_CRAB, 800), [])
        self.assertEqual(self.hear("", 2000)[:2], ["Crab", "It walks sideways."])

    def test_a_film_waits_for_speech(self):
        self.put("dive.mp4", counting_film(40))
        self.put_puzzles(1)
        self.assertEqual(self.begin("dive"), ["Dive"])
        for words in "Pause", "From the start":
            self.assertEqual(self.hear(keys("next"), 300), [words])
            self.assertEqual(named(self.events, "playback")[-1]["state"], "paused")
            self.assertEqual(self.hear("", 3000), [])
            self.assertEqual(named(self.events, "playback")[-1]["state"], "playing")

    def test_the_end_of_a_film_is_spoken_each_time_with_the_focus(self):
        self.put("dive.mp4", counting_film(30))
        self.put("exhibit.ini", "[dive]\ntext = Seals dive deep.\ncredit = The archive\n")
        self.put_puzzles(1)
        words = ["Dive", "Seals dive deep.", "The archive"]
        self.assertEqual(self.begin("dive"), words)
        for focus in "Pause", "From the start":
            self.assertEqual(self.hear(keys("next"), 2000), [focus])
        self.assertEqual(self.hear("", 25000), [*words, "From the start"])
        self.assertEqual(self.hear(keys("select"), 45000)[-4:], [*words, "From the start"])

    def test_a_switch_that_has_only_an_icon_says_how_it_stands(self):
        self.put("dive.mp4", counting_film(40))
        self.put("dive.srt", subrip((1, 2, "Down")))
        self.put_puzzles(1)
        self.begin("dive")
        self.assertEqual(self.hear("key next\nwait 100\n" * 4, 300)[-1:], ["Subtitles, on"])
        self.assertEqual(self.hear(keys("select"), 300), ["Subtitles, off"])

    def test_a_quiz_is_played_by_ear(self):
        self.put("exhibit.ini", "[test]\ntype = quiz\n[test/legs]\ntext = How many legs?\n"
                 "answer1 = Ten\nanswer2 = Six\nright = 1\nwhy = Count the claws.\n")
        heard = self.begin("test")
        self.assertEqual((heard[:2], sorted(heard[2:])),
                         (["Test", "How many legs?"], ["Six", "Ten"]))
        self.assertEqual(self.hear(keys("next")), heard[2:3])
        if heard[2] == "Ten":
            self.assertEqual(self.hear(keys("next")), ["Six"])
        self.assertEqual(self.hear(keys("select")),
                         ["Not quite.", "Ten", "Count the claws.", "Next"])
        self.assertEqual(self.hear(keys("select")),
                         ["Thank you for taking part.", "Your score:", "0 of 1", "Play again"])

    def test_pairs_keeps_a_card_secret_until_it_is_turned(self):
        self.put("twins.pairs/otter.png", photograph(60, 60))
        self.assertEqual(self.begin("twins"), ["Twins", "Find the pairs"])
        self.assertEqual(self.hear(keys("next")), ["Card 1"])
        self.assertEqual(self.hear(keys("select")), ["Otter"])
        self.assertEqual(self.hear(keys("next")), ["Card 2"])
        self.assertEqual(self.hear(keys("select"))[:2], ["You found every pair.", "Otter"])

    def test_every_kind_says_its_prompt_and_each_stop_of_the_focus(self):
        kinds = {"kelp-forest": "Touch an animal", "rock-pool": "Find: ", "harbour": "Slide the",
                 "who-is-who": "Take each one", "otter-run": "Tap anywhere", "puffins": "Piece it",
                 "strandline": "Touch a marker", "sketchbook": "Twelve animals",
                 "tides": "Slide the line", "about": "Twice a day"}
        self.start(exhibit=BUNDLED)
        self.do(ON)
        for name, prompt in kinds.items():
            with self.subTest(name):
                heard = self.hear(f"open {name}\n", 16000)
                self.assertTrue(any(words.startswith(prompt) for words in heard), heard)
                self.assertEqual(len(set(heard)), len(heard))
                for _ in range(30):
                    heard = self.hear(keys("next"), 60)
                    self.assertEqual(len(heard), 1)
                    if heard == ["Home"]:
                        break
                self.assertEqual(heard, ["Home"])

    def test_check_names_a_language_with_no_voice(self):
        self.put_puzzles(1)
        self.put("exhibit.ini", "[exhibit]\nlanguages = en, kw\n")
        report = self.vitrine("check", self.exhibit, "--size", "800x480").stderr
        self.assertIn("Read aloud has no voice for kw", report)
        self.assertEqual(report.count("Read aloud has no voice"), 1)
