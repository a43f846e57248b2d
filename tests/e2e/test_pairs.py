"""Pairs, played by its targets."""

from PIL import Image

from rig import cut_out, named, picks, targets, wins
from scenes import taps
from table_games import PlayerRig

COLOURS = {"auk": (200, 30, 30), "crow": (30, 160, 60), "dove": (30, 60, 200),
           "gull": (200, 30, 200)}


class Pairs(PlayerRig):
    def setUp(self):
        super().setUp()
        for (name, colour), size in zip(COLOURS.items(), [(90, 60), (40, 200), (300, 20)]):
            self.put(f"birds.pairs/{name}.png", Image.new("RGB", size, colour))
        self.put("birds.pairs/gull.png", cut_out((900, 900), (10, 10, 60, 60), COLOURS["gull"]))

    def open(self, *options, **more):
        return self.start("open birds\nwait 100\n", *options, **more)

    def colour_at(self, place):
        return tuple(self.view()[place[1], place[0]])

    def match(self, name):
        return self.do(taps(*self.places(name)) + "wait 400\n")

    def test_bare_pictures_flip_and_match_and_each_tap_is_a_pick(self):
        self.open()
        for name, colour in COLOURS.items():
            places = self.places(name)
            self.assertEqual(len(places), 2)
            self.assertNotEqual(self.colour_at(places[0]), colour)
            self.assertEqual(wins(self.events), [])
            self.assertNotIn(name, self.match(name))
            self.assertEqual([self.colour_at(place) for place in places], [colour] * 2)
        self.assertEqual(picks(self.events), [name for name in COLOURS for _ in "12"])
        self.assertEqual(wins(self.events), ["birds"])

    def test_a_wrong_two_are_seen_and_hold_nobody_up(self):
        self.open()
        auk, crow = self.places("auk")[0], self.places("crow")[0]
        self.assertNotIn("dove", self.do(taps(auk, crow, *self.places("dove")) + "wait 400\n"))
        self.assertEqual(self.colour_at(crow), COLOURS["crow"])
        self.do("wait 1000\n")
        self.assertNotEqual(self.colour_at(crow), COLOURS["crow"])
        self.assertNotEqual(self.colour_at(auk), COLOURS["auk"])

    def test_match_joins_two_pictures_under_the_name_of_the_one_that_has_it(self):
        self.put("exhibit.ini", "[birds/crow]\nmatch = Auk.png\n[birds/dove]\nmatch = gull\n"
                                "[birds/gull]\nmatch = dove\n")
        self.assertEqual(self.open().keys() & COLOURS.keys(), {"crow", "dove"})
        places = self.places("crow")
        self.match("crow")
        self.assertCountEqual(map(self.colour_at, places), [COLOURS["auk"], COLOURS["crow"]])
        self.match("dove")
        self.assertEqual(wins(self.events), ["birds"])

    def test_each_mistaken_match_is_named_and_the_game_still_plays(self):
        self.put("exhibit.ini", "[birds/auk]\nmatch = crow\n[birds/crow]\nmatch = crow\n"
                                "[birds/dove]\nmatch = gul\n[birds/gull]\nmatch = auk\n")
        done = self.vitrine("check", self.exhibit, "--size", "320x240", status=1)
        for message in (r":4: match = crow: .*itself", r':6: match = gul: .*did you mean "gull"',
                        r':8: match = auk: "auk" is already paired with "crow"'):
            self.assertRegex(done.stdout + done.stderr, "exhibit.ini" + message)
        self.assertEqual(self.open().keys() & COLOURS.keys(), {"auk", "dove", "gull"})

    def test_playing_again_brings_other_pictures(self):
        self.put("exhibit.ini", "[birds]\ncount = 2\n")
        first = self.open().keys() & COLOURS.keys()
        for name in first:
            self.match(name)
        self.do("wait 1000\n")
        self.assertEqual(self.touch("play-again").keys() & COLOURS.keys(), COLOURS.keys() - first)

    def test_each_match_replaces_the_story_even_with_only_a_title(self):
        self.open()
        stories = [self.view()[:300, 580:].tobytes()]
        for name in "auk", "crow", "gull":
            self.match(name)
            stories.append(self.view()[:300, 580:].tobytes())
        self.assertEqual(len(set(stories)), 4)

    def test_two_children_turn_a_pair_at_once_from_both_sides_of_a_table(self):
        self.open("--table")
        self.assertEqual(len(self.places("two-players")), 2)
        for name in COLOURS:
            first, second = self.places(name)
            self.do("down 0 {} {}\ndown 1 {} {}\nwait 60\nup 0\nup 1\n".format(*first, *second))
        self.do("wait 1000\n")
        self.assertEqual((wins(self.events), len(self.places("play-again"))), (["birds"], 2))

    def test_the_prompt_is_no_dialog_and_a_table_has_it_both_ways_up(self):
        self.assertNotIn("close", self.open("--table"))
        right = max(x for name in COLOURS for x, _ in self.places(name))
        ink = self.view()[90:340, right + 80:].min(axis=2) > 200
        ink = ink[ink.any(axis=1)][:, ink.any(axis=0)]
        self.assertGreater(ink.sum(), 100)
        self.assertLess((ink != ink[::-1, ::-1]).sum(), ink.sum() / 10)

    def test_the_medal_hides_no_card_on_a_small_screen(self):
        self.open("--diagonal", "7")
        cards = {name: self.places(name) for name in COLOURS}
        for name in COLOURS:
            self.match(name)
        self.do("wait 6000\n")
        for name, places in cards.items():
            self.assertEqual([self.colour_at(place) for place in places], [COLOURS[name]] * 2)

    def test_the_medal_does_not_squeeze_the_last_story_on_a_small_screen(self):
        self.put("exhibit.ini", f"[birds/auk]\ntext = {'It dives deep. ' * 8}\n")
        paper = []
        for order in ["auk"], ["crow", "dove", "gull", "auk"]:
            self.open("--diagonal", "7")
            for name in order:
                self.match(name)
            self.do("wait 6000\n")
            paper.append((self.view()[:380, 560:].min(axis=2) > 200).sum())
        self.assertAlmostEqual(paper[1] / paper[0], 1, delta=0.1)

    def test_a_long_story_hides_no_card(self):
        self.put("exhibit.ini", f"[birds/auk]\ntext = {'It dives deep. ' * 40}\ncredit = Ours\n")
        for size in "800x480", "480x800":
            self.open(size=size)
            others = [place for name in ("crow", "dove", "gull") for place in self.places(name)]
            before = self.view()
            self.match("auk")
            after = self.view()
            for x, y in others:
                self.assertTrue((before == after)[y - 35:y + 35, x - 35:x + 35].all())

    def test_a_miss_passes_the_turn_only_between_two_players(self):
        for players, changes in ("one-player", False), ("two-players", True):
            self.open()
            self.touch(players, 1000)
            before = self.view()
            self.do(taps(self.places("auk")[0], self.places("crow")[0]) + "wait 2500\n")
            self.assertEqual((before != self.view()).any(), changes)

    def test_three_keys_win_it(self):
        self.open()
        order = [item["name"] for item in named(self.events, "targets")[-1]["items"]][:8]
        script, focus = "key next\n", 0
        while order:
            first = focus = min(focus, len(order) - 1)
            focus = next(i for i, name in enumerate(order) if name == order[first] and i != first)
            step = "key next\n" if focus > first else "key previous\n"
            script += f"key select\n{step * abs(focus - first)}key select\n"
            order = [name for name in order if name != order[first]]
        self.do(script)
        self.assertEqual(wins(self.events), ["birds"])
        self.assertIn("auk", self.do("wait 1500\nkey select\nwait 500\n"))

    def test_it_plays_itself_unrecorded(self):
        self.start("wait 900\n")
        before = self.view()
        self.do("wait 6000\n")
        self.assertTrue((before != self.view()).any())
        self.assertEqual((picks(self.events), list(targets(self.events))), ([], ["touch-to-play"]))
