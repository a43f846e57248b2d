"""The quiz and its polls, played by their targets."""

import csv

from PIL import Image

from rig import named, photograph, targets, wins
from scenes import taps
from table_games import PlayerRig

QUIZ = "[tides]\ntype = quiz\n"
MOON = ("[tides/moon]\ntext = What pulls the sea?\nanswer1 = Wind\nanswer3 = The Moon\n"
        "answer6 = Whales\nright = 3\nwhy = Its gravity does.\n")
POLL = "[tides/best]\ntext = Which is best?\nanswer1 = High\nanswer2 = Low\n"
RED, BLUE = (200, 30, 30), (30, 60, 200)


def questions(count):
    return "".join(MOON.replace("/moon", f"/q{index}") for index in range(count))


class Quiz(PlayerRig):
    def open(self, *options, **more):
        return self.start("open tides\n", *options, **more)

    def answers(self):
        return [(event["question"], event["answer"], event["right"])
                for event in named(self.events, "answer")]

    def counts(self):
        rows = csv.reader(self.vitrine("stats", "state/usage", "--csv").stdout.splitlines())
        return {(row[1], row[2]): int(row[3]) for row in rows if row[1] in ("answers", "votes")}

    def findings(self, status):
        done = self.vitrine("check", self.exhibit, "--size", "480x320", status=status)
        return done.stdout + done.stderr

    def test_answers_keep_their_names_and_a_poll_comes_last(self):
        self.put("exhibit.ini", QUIZ + POLL + MOON)
        for number in 3, 6:
            self.assertEqual({name for name in self.open() if name.startswith(("answer", "next"))},
                             {"answer1", "answer3", "answer6"})
            self.assertNotIn("answer1", self.touch(f"answer{number}"))
            for name in "next", "answer2":
                self.touch(name)
            self.assertEqual(wins(self.events), [])
            self.assertIn("play-again", self.touch("next"))
            self.assertEqual(self.answers(), [("moon", number, number == 3), ("best", 2, None)])
            self.assertEqual(wins(self.events), ["tides"])

    def test_a_questions_answers_are_shuffled_and_a_polls_are_not(self):
        for section, is_shuffled in (MOON, True), (POLL, False):
            self.put("exhibit.ini", QUIZ + section)
            self.start("")
            places = {self.do("open tides\n")["answer1"] for _ in range(8)}
            self.assertEqual(len(places) > 1, is_shuffled)

    def test_count_are_drawn_and_playing_again_brings_others(self):
        self.put("exhibit.ini", QUIZ + "count = 2\n" + questions(4))
        self.open()
        for name in ["answer1", "next", "answer1", "next", "play-again"] * 2:
            self.touch(name)
        self.assertCountEqual([answer[0] for answer in self.answers()], ["q0", "q1", "q2", "q3"])

    def test_double_taps_and_second_fingers_neither_answer_twice_nor_skip_the_reason(self):
        self.put("exhibit.ini", QUIZ + questions(3))
        at = self.open()
        self.do("down 5 {} {}\n".format(*at["answer6"]))
        way_on = self.do(taps(at["answer1"], at["answer1"], at["answer3"]))["next"]
        self.assertIn("answer1", self.do(taps(way_on, way_on) + "up 5\nwait 500\n"))
        self.assertEqual([answer[1] for answer in self.answers()], [1])

    def test_each_target_can_be_touched_as_soon_as_the_last_has_been(self):
        self.put("exhibit.ini", QUIZ + questions(3))
        self.open()
        for name in ["answer3", "next"] * 3:
            self.touch(name, 0)
        self.assertEqual((len(self.answers()), wins(self.events)), (3, ["tides"]))

    def test_select_alone_plays_it_through_however_it_bounces(self):
        self.put("exhibit.ini", QUIZ + questions(2))
        self.open()
        press = "key select\nwait 50\nkey select\nwait 500\n"
        self.do("key next\n" + press * 3)
        self.assertEqual((len(self.answers()), wins(self.events)), (2, []))
        self.do("key select\nwait 500\nkey select\nwait 500\nkey select\n")
        self.assertEqual((len(self.answers()), wins(self.events)), (3, ["tides"]))

    def test_a_folder_holds_pictures_as_answers_and_a_photo_that_enlarges(self):
        self.put("tides.quiz/red.png", Image.new("RGB", (300, 200), RED))
        self.put("tides.quiz/blue.png", Image.new("RGB", (200, 500), BLUE))
        self.put("tides.quiz/sea.png", photograph(600, 400))
        self.put("exhibit.ini", "[exhibit]\nlanguages = en, fr\n[tides/sea]\nright = 2\n"
                                "photo = sea.png\nanswer1 = red.png\n"
                                "answer2 = tides.quiz/blue.png\n")
        self.assertNotRegex(self.findings(0), "translation|left out")
        self.open()
        at, view = self.do("wait 400\n"), self.view()
        for name, colour in ("answer1", RED), ("answer2", BLUE):
            self.assertEqual(tuple(view[at[name][1], at[name][0]]), colour)
        self.assertNotIn("answer1", self.touch("enlarge", 1000))
        self.assertEqual(named(self.events, "view")[-1]["name"], "sea")
        self.assertIn("answer1", self.touch("close"))

    def test_each_bad_question_is_named_and_the_rest_are_asked(self):
        self.put("exhibit.ini", QUIZ + "[tides/a]\ntext = None?\n[tides/b]\nanswer2 = One\n"
                 "[tides/c]\nanswer1 = x\nanswer4 = y\nright = 2\n"
                 "[tides/d]\nanswer1 = x\nanswer2 = y\nright = y\n" + MOON)
        findings = self.findings(1)
        for message in (r":3: \[tides/a\].*no answers", ":6: answer2 = One.*only answer",
                        ":10: right = 2.*choose 1 or 4", ":14: right = y: expected 1 to 6"):
            self.assertRegex(findings, "exhibit.ini" + message)
        self.open()
        self.touch("answer3")
        self.assertIn("play-again", self.touch("next"))

    def test_only_words_want_translating(self):
        self.put("exhibit.ini", "[exhibit]\nlanguages = en, fr\n" + QUIZ + MOON + "answer2 = 12\n")
        findings = self.findings(0)
        for key in "text", "answer1", "answer6", "why":
            self.assertIn(f"add {key}[fr]", findings)
        self.assertNotIn("answer2", findings)

    def test_a_mistyped_type_is_named(self):
        for written in "quizz", "quiz ; about tides":
            self.put("exhibit.ini", QUIZ.replace("quiz", written) + MOON)
            self.assertRegex(self.findings(1), f"exhibit.ini:2: type = {written}: expected .*quiz")

    def test_a_quiz_with_no_questions_says_how_to_add_one(self):
        self.put("exhibit.ini", QUIZ)
        self.assertRegex(self.findings(1), r"exhibit.ini:1: .*no questions.*\[tides/first\]")

    def vote(self, number, *options):
        """In a run of its own. Returns the results as they show."""
        self.open(*options)
        self.touch(f"answer{number}", 1000)
        view = self.view()
        self.stop()
        return view

    def test_votes_outlast_a_restart_and_show_as_if_they_had_not_needed_to(self):
        self.put("exhibit.ini", "[exhibit]\ntimeout = 3\n" + QUIZ + POLL)
        alone = self.vote(1)
        self.vote(2, "--state", "state")
        after_restart = self.vote(1, "--state", "state")
        self.assertTrue((alone != after_restart).any())
        self.open()
        self.assertEqual(list(self.touch("answer2", 28000)), ["touch-to-play"])
        self.do("open tides\n")
        self.touch("answer1", 1000)
        self.assertTrue((self.view() == after_restart).all())
        self.assertEqual(self.counts(), {("votes", "tides/best/answer1"): 1,
                                         ("votes", "tides/best/answer2"): 1})

    def test_children_who_take_turns_each_have_their_vote_counted(self):
        self.put("exhibit.ini", QUIZ + POLL + MOON)
        self.open("--state", "state")
        for vote in 1, 1, 2:
            for name in "answer3", "next", f"answer{vote}", "next", "play-again":
                self.touch(name)
        self.stop()
        self.assertEqual(self.counts(), {("votes", "tides/best/answer1"): 2,
                                         ("votes", "tides/best/answer2"): 1,
                                         ("answers", "tides/moon/answer3"): 3})
        self.assertRegex(self.vitrine("stats", "state/usage").stdout,
                         r"(?s)Answers +3\nVotes +3\n.* 1  tides/best/answer2\n")

    def test_a_name_like_a_formula_stays_text_in_the_spreadsheet(self):
        self.put("exhibit.ini", (QUIZ + POLL).replace("tides", "-1+1"))
        self.start("open -1+1\n", "--state", "state")
        self.touch("answer1")
        self.stop()
        self.assertEqual(self.counts(), {("votes", "'-1+1/best/answer1"): 1})

    def test_it_plays_itself_and_never_votes(self):
        self.put("exhibit.ini", QUIZ + POLL + MOON)
        self.start("wait 3000\n", "--state", "state", size="320x240")
        before = self.view()
        self.do("wait 5000\n")
        self.assertTrue((before != self.view()).any())
        self.do("wait 10000\nopen tides\n")
        self.stop()
        self.assertEqual((self.answers(), self.counts()), ([], {}))

    def test_someone_across_a_table_can_turn_it_round(self):
        self.put("exhibit.ini", QUIZ + MOON)
        x = self.open("--table")["answer1"][0]
        turned = self.touch("turn")["answer1"]
        self.assertAlmostEqual(turned[0], 800 - x, delta=2)
        self.touch("answer3")
        self.assertLess(targets(self.events)["next"][1], 240)
        self.assertEqual(self.answers(), [("moon", 3, True)])
