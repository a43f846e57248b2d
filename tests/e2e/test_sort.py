"""Sort in each of its forms, played to its end. Items and bins are found by their colours."""

import random

import numpy as np
from PIL import Image

from rig import cut_out, picks, targets, wins
from scenes import (BLUE, CYAN, GROUND, MIDDLE, PAPER, PINK, RED, SIZE, SceneRig, centre, drag,
                    middle_of, scramble, taps, where)

ITEMS = {"bottle": RED, "jar": BLUE, "can": PINK}
BINS = {"glass": (0, 200, 0), "metal": (250, 250, 0)}
ANSWERS = {"bottle": "glass", "jar": "glass", "can": "metal"}


def square(colour):
    return cut_out((120, 120), (10, 10, 110, 110), colour)


class Bins(SceneRig):
    def setUp(self):
        super().setUp()
        for name, colour in BINS.items():
            self.put(f"litter.sort/{name}.png", square(colour))
        for name, colour in ITEMS.items():
            self.put(f"litter.sort/{ANSWERS[name]}/{name}.png", square(colour))

    def places(self, script="", **settings):
        shot = self.look("litter", script, **settings)
        return {name: middle_of(where(shot, colour)) for name, colour in (ITEMS | BINS).items()}

    def drags(self, at, answers):
        return "".join(drag(at[item], at[bin]) for item, bin in answers.items())

    def test_dragging_each_item_to_its_folder_wins(self):
        at = self.places()
        self.assertEqual(len(wins(self.play("litter", self.drags(at, ANSWERS)))), 1)
        events = self.play("litter", self.drags(at, ANSWERS | {"can": "glass"}))
        self.assertEqual(len(wins(events)), 0)

    def test_so_does_tapping_the_item_and_then_the_bin(self):
        at = self.places()
        names = [name for pair in ANSWERS.items() for name in pair]
        events = self.play("litter", taps(*(at[name] for name in names)))
        self.assertEqual((picks(events), len(wins(events))), (names, 1))

    def test_so_do_long_presses_that_roll(self):
        at = self.places()
        presses = "".join(f"down 1 {x} {y}\nwait 900\nmove 1 {x + 9} {y + 9}\nwait 900\nup 1\n"
                          for pair in ANSWERS.items() for x, y in map(at.get, pair))
        self.assertEqual(len(wins(self.play("litter", presses))), 1)

    def test_so_do_keys_alone(self):
        for name in "bottle", "jar":
            (self.exhibit / f"litter.sort/glass/{name}.png").unlink()
        self.put("litter.sort/glass/lid.png", square(RED))
        self.put("exhibit.ini", "[litter/lid]\nbins = metal\n[litter/can]\nbins = glass\n")
        events = self.play("litter", "key next\n" + "key select\nwait 100\n" * 4)
        self.assertEqual(len(wins(events)), 1)

    def test_three_children_drag_at_once(self):
        at = self.places()
        script = "".join(
            "".join(step.format(finger, *at[item], *at[bin])
                    for finger, (item, bin) in enumerate(ANSWERS.items())) + "wait 80\n"
            for step in ("down {} {} {}\n", "move {0} {3} {4}\n", "up {}\n"))
        self.assertEqual(len(wins(self.play("litter", script))), 1)

    def test_children_who_tap_in_turn_each_keep_their_item(self):
        at = self.places()
        for names in (["bottle", "can", "jar", "glass", "metal", "glass"],
                      ["can", "jar", "metal", "bottle", "glass", "glass"]):
            self.assertEqual(len(wins(self.play("litter", taps(*map(at.get, names))))), 1, names)

    def waiting(self, script):
        return set(targets(self.play("litter", script + "wait 900\ntargets\n"))) & set(ITEMS)

    def test_after_a_change_of_mind_the_later_item_goes_and_the_other_lapses(self):
        at = self.places()
        script = taps(at["bottle"], at["jar"], at["glass"])
        self.assertEqual(self.waiting(script), {"bottle", "can"})
        self.assertEqual(self.waiting(script + "wait 16000\n" + taps(at["glass"])),
                         {"bottle", "can"})

    def test_nobody_loses_their_item_by_anothers_mistake_or_miss(self):
        at = self.places()
        self.assertEqual(self.waiting(taps(at["bottle"], at["jar"], at["metal"]) + "wait 9000\n" +
                                      taps(at["glass"], at["glass"])), {"can"})
        left = min(ITEMS, key=at.get)
        for x, expected in (795, set(ITEMS) - {left}), (at[left][0] - 90, set(ITEMS)):
            self.assertEqual(self.waiting(taps(at[left], (x, 90), at[ANSWERS[left]])), expected)

    def test_no_card_hides_an_item_on_any_screen(self):
        for number in range(9):
            self.put(f"litter.sort/glass/shard{number}.png", square(RED))
        self.put("exhibit.ini", "[litter/can]\nwrong = " + "A magnet sticks to a steel can. " * 5)
        for size, *options in ("800x480",), ("480x800",), ("1280x720", "--table"):
            at = targets(self.play("litter", "targets\n", *options, size=size))
            script = drag(at["can"], at["glass"]) + "wait 900\ntargets\n"
            after = targets(self.play("litter", script, *options, size=size))
            self.assertIn("close", after)
            for name in at.keys() - BINS.keys():
                self.assertEqual(after.get(name), at[name], (size, name))

    def test_a_bin_with_no_picture_has_its_own_colour_and_shows_an_example(self):
        for name in BINS:
            (self.exhibit / f"litter.sort/{name}.png").unlink()
        for look in "playful", "plain":
            self.put("exhibit.ini", f"look = {look}\n")
            at, shot = targets(self.play("litter", "targets\n")), self.look("litter")
            glass, metal = (shot[y - 60:y + 60, x - 80:x + 80] for x, y in map(at.get, BINS))
            self.assertEqual([[where(bin, colour, 25).sum() > 500 for colour in (RED, PINK)]
                              for bin in (glass, metal)], [[True, False], [False, True]], look)
            self.assertGreater(np.abs(glass[30, 0] - metal[30, 0]).sum(), 20, look)

    def test_a_second_finger_cannot_steal_an_item(self):
        at = self.places()
        script = "down 5 {} {}\nwait 80\n".format(*at["can"])
        script += drag(at["can"], at["metal"]) + "up 5\n"
        self.assertEqual(self.places(script)["can"], at["can"])

    def test_a_wrong_item_floats_back_and_says_why(self):
        at = self.places()
        script = drag(at["can"], at["glass"])
        plain = self.look("litter", script)
        self.put("exhibit.ini", "[litter/can]\nwrong = A magnet sticks to it.\n")
        shot = self.look("litter", script)
        self.assertEqual(middle_of(where(shot, PINK)), at["can"])
        self.assertGreater(where(shot, PAPER).sum(), where(self.look("litter"), PAPER).sum() + 5000)
        self.assertTrue((shot != plain).any())

    def test_a_story_stays_and_leaves_the_rest_in_view(self):
        at = self.places()
        story = "A magnet lifts steel cans off the belt, and they are melted down. " * 3
        for keys, bin in [(f"text = {story}", "metal"), (f"wrong = {story}", "glass"),
                          ("text = It is melted down.", "metal")]:
            self.put("exhibit.ini", f"[litter/can]\n{keys}\n")
            script = drag(at["can"], at[bin]) + "wait 1000\n"
            shot = self.look("litter", script)
            for name in "bottle", "jar", *BINS:
                self.assertGreater(where(shot, (ITEMS | BINS)[name]).sum(), 2000, (keys, name))
            for later in "wait 50000\n", "display off\ndisplay 800x480\n":
                changed = (self.look("litter", script + later) != shot).any(axis=2)
                self.assertEqual(changed.sum(), 0, (keys, later))

    def test_nothing_is_lost_off_the_screen_or_to_a_change_of_screen(self):
        at = self.places()
        self.assertEqual(self.places(drag(at["can"], (799, 0)) + drag(at["jar"], (0, 200))), at)
        script = drag(at["can"], at["metal"]) + "down 1 {} {}\nmove 1 5 5\n".format(*at["jar"])
        script += "wait 80\ndisplay 800x480 90\nwait 300\nup 1\n"
        script += self.drags(self.places(script), {"jar": "glass", "bottle": "glass"})
        self.assertEqual(len(wins(self.play("litter", script))), 1)

    def test_an_item_may_suit_several_bins(self):
        self.put("litter.sort/metal/jar.png", square(BLUE))
        self.put("exhibit.ini", "[litter/bottle]\nbins = Metal\n")
        at = self.places()
        for bin in BINS:
            script = self.drags(at, {"bottle": bin, "jar": bin, "can": "metal"})
            self.assertEqual(len(wins(self.play("litter", script))), 1)

    def test_different_pictures_with_one_name_are_different_items(self):
        self.put("litter.sort/metal/jar.png", square(CYAN))
        at = self.places() | {"tin": middle_of(where(self.look("litter"), CYAN))}
        events = self.play("litter", self.drags(at, ANSWERS | {"tin": "glass"}))
        self.assertEqual(len(wins(events)), 0)
        events = self.play("litter", self.drags(at, ANSWERS | {"tin": "metal"}))
        self.assertEqual(len(wins(events)), 1)

    def test_a_bin_may_be_empty(self):
        self.put("litter.sort/paper.png", square(CYAN))
        (self.exhibit / "litter.sort/paper").mkdir()
        paper = middle_of(where(self.look("litter"), CYAN))
        self.assertEqual(picks(self.play("litter", taps(paper))), ["paper"])

    def test_bins_stay_bins_when_their_folders_go_in_mid_run(self):
        self.put("litter.sort/paper.png", square(CYAN))
        self.put("a.png", square(RED))
        folder = self.exhibit / "litter.sort/paper"
        folder.mkdir()
        script = "wait 1000\n" + self.drags(self.places(), ANSWERS)
        events = self.replay_around("", folder.rmdir, "open litter\n" + script)
        self.assertEqual(len(wins(events)), 1)

    def test_twins_that_part_in_mid_game_are_dealt_again(self):
        self.put("litter.sort/metal/jar.png", square(BLUE))
        self.replay_around("open litter\nwait 1000\n",
                           lambda: self.put("litter.sort/metal/jar.png", square(CYAN)),
                           "display 640x480\nwait 1000\nscreenshot after.png\n")
        for colour in BLUE, CYAN:
            self.assertTrue(where(self.shot("after.png"), colour).any())

    def test_items_queue_for_a_small_screen(self):
        self.put("heap.sort/all.png", square(BLUE))
        for number in range(30):
            self.put(f"heap.sort/all/item{number}.png", square(RED))
        shot = self.look("heap", "", "--diagonal", 3.5, size="480x320")
        row = middle_of(where(shot, RED))[1]
        sweep = "".join(drag((x, row), middle_of(where(shot, BLUE))) + "wait 20\n"
                        for x in range(30, 480, 70))
        self.assertEqual(len(wins(self.play("heap", sweep, "--diagonal", 3.5, size="480x320"))), 0)
        events = self.play("heap", sweep * 8, "--diagonal", 3.5, size="480x320")
        self.assertEqual(len(wins(events)), 1)

    def test_after_any_storm_of_fingers_it_is_won_exactly_once_and_comes_to_rest(self):
        for seed in range(3):
            storm = scramble(random.Random(seed), SIZE, 300) + "wait 1000\n"
            script = storm + self.drags(self.places(seed=seed), ANSWERS) + "wait 9000\n"
            events = self.play("litter", script, seed=seed)
            later = self.play("litter", script + "wait 30000\n", seed=seed)
            self.assertEqual(wins(events), ["litter"], seed)
            self.assertEqual(events[-1]["frames"], later[-1]["frames"], seed)

    def test_what_cannot_be_won_is_refused(self):
        self.put("exhibit.ini", "[litter/jar]\nbins = glas\n")
        self.assertIn('exhibit.ini:2: bins = glas: there is no bin called "glas"',
                      self.refusal("litter"))
        self.put("exhibit.ini", "")
        self.put("litter.sort/peel.png", square(CYAN))
        self.assertIn("peel.png belongs to no bin", self.refusal("litter"))
        self.put("bare.sort/ground.png", Image.new("RGB", SIZE, GROUND))
        self.assertIn("there is nothing to sort", self.refusal("bare"))


class Layers(SceneRig):
    BONES = {"skull": ((340, 110, 420, 180), RED), "ribs": ((320, 190, 440, 280), BLUE),
             "toe": ((500, 340, 512, 350), PINK)}

    def setUp(self):
        super().setUp()
        self.put_scene("bones.sort", self.BONES)
        self.homes = {name: centre(box) for name, (box, _) in self.BONES.items()}

    def starts(self):
        shot = self.look("bones")
        return {name: middle_of(where(shot, colour)) for name, (_, colour) in self.BONES.items()}

    def test_the_painted_position_is_the_answer(self):
        shot, at = self.look("bones"), self.starts()
        self.assertFalse(any(where(shot, colour)[MIDDLE].any() for colour in (RED, BLUE, PINK)))
        script = drag(at["skull"], self.homes["ribs"]) + drag(at["toe"], (200, 300))
        shot = self.look("bones", script)
        self.assertEqual((middle_of(where(shot, RED)), middle_of(where(shot, PINK))),
                         (at["skull"], at["toe"]))
        script = "".join(drag(at[name], (x + 9, y - 9)) for name, (x, y) in self.homes.items())
        self.assertEqual(len(wins(self.play("bones", script))), 1)
        shot = self.look("bones", script + "wait 9000\n")
        for (x0, y0, x1, y1), colour in self.BONES.values():
            self.assertTrue(where(shot, colour)[y0:y1, x0:x1].all())

    def test_taps_alone_win_and_an_empty_layer_is_no_obstacle(self):
        self.put("bones.sort/09 sketch.png", Image.new("RGBA", SIZE))
        at = self.starts()
        script = "".join(taps(at[name], home) for name, home in self.homes.items())
        self.assertEqual(len(wins(self.play("bones", script))), 1)

    def test_with_bins_named_everything_starts_where_it_was_painted(self):
        self.put("exhibit.ini", "[bones/skull]\nbins = ribs\n[bones/toe]\nbins = ribs\n")
        at = self.starts()
        self.assertEqual(at, {name: (x - 1, y - 1) for name, (x, y) in self.homes.items()})
        script = drag(at["skull"], at["ribs"]) + drag(at["toe"], at["ribs"])
        self.assertEqual(len(wins(self.play("bones", script))), 1)
