"""Find, played to its end."""

import random

import numpy as np

from rig import cut_out, picks, wins
from scenes import (ACCENT, BLUE, CYAN, GROUND, MIDDLE, PAPER, PINK, RED, SIZE, SceneRig, centre,
                    middle_of, scramble, taps, where)

THINGS = {"crab": ((140, 130, 200, 190), RED), "prawn": ((300, 280, 360, 340), BLUE),
          "snail": ((450, 130, 510, 190), PINK), "star": ((590, 280, 650, 340), CYAN)}
PLACES = {name: centre(box) for name, (box, _) in THINGS.items()}
EVERYTHING = taps(*PLACES.values())
STORY = "It hides under stones by day, and comes out at dusk to pick over the weed. "


class Find(SceneRig):
    def setUp(self):
        super().setUp()
        self.put_scene("pool.find", THINGS)

    def winning_pick(self, seed):
        events = [event for event in self.play("pool", EVERYTHING, seed=seed)
                  if event["event"] in ("pick", "won")]
        return events[[event["event"] for event in events].index("won") - 1]["name"]

    def test_a_bare_folder_is_won_by_finding_everything(self):
        self.assertEqual(wins(self.play("pool", taps(*list(PLACES.values())[1:]) * 2)), [])
        events = self.play("pool", taps((400, 240)) + EVERYTHING * 2)
        self.assertEqual(picks(events), [None] + list(THINGS) * 2)
        self.assertEqual(wins(events), ["pool"])

    def test_nothing_covers_the_middle_at_first(self):
        shot = self.look("pool")
        known = sum(where(shot, colour) for colour in (GROUND, RED, BLUE, PINK, CYAN))
        self.assertTrue(known[MIDDLE].all())

    def test_the_draw_is_random_and_never_holds_a_decoy(self):
        self.put("exhibit.ini", "[pool]\ncount = 1\n[pool/prawn]\ndecoy = yes\n")
        self.assertEqual({self.winning_pick(seed) for seed in range(10)}, {"crab", "snail", "star"})

    def test_what_is_wholly_hidden_is_never_asked_for(self):
        self.put("pool.find/09 rock.png", cut_out(SIZE, (560, 250, 680, 370), GROUND))
        self.put("exhibit.ini", "[pool/rock]\nrole = scenery\n")
        self.assertEqual(self.winning_pick(1), "snail")

    def test_a_find_a_repeat_a_decoy_and_a_miss_all_look_different(self):
        self.put("exhibit.ini", "[pool/prawn]\ndecoy = yes\n")
        scripts = [taps(PLACES["crab"]), taps(PLACES["crab"]) * 2, taps(PLACES["prawn"]),
                   taps((400, 240)), ""]
        self.replay("".join(f"open pool\nwait 1000\n{script}wait 220\nscreenshot {i}.png\n"
                            for i, script in enumerate(scripts)))
        self.assertEqual(len({self.shot(f"{i}.png")[MIDDLE].tobytes() for i in range(5)}), 5)

    def test_a_hint_rings_what_is_left_after_a_pause_and_then_keeps_still(self):
        script = taps(*list(PLACES.values())[:3])
        before = self.look("pool", script + "wait 12000\n")
        ring = (before != self.look("pool", script + "wait 20000\n")).any(axis=2)
        self.assertLess(np.abs(np.subtract(middle_of(ring), PLACES["star"])).max(), 12)
        self.assertEqual(self.frames("pool", "wait 20000\n"), self.frames("pool", "wait 50000\n"))

    def test_a_story_stays_until_it_is_dismissed(self):
        self.put("exhibit.ini", f"[pool]\nhint = 0\n[pool/crab]\ntext = {STORY}\n")
        find = taps(PLACES["crab"])
        card = where(self.look("pool", find), PAPER)[MIDDLE]
        self.assertGreater(card.sum(), 5000)
        for script in "wait 55000\n", find + "wait 9000\n", "display 800x481\n":
            later = where(self.look("pool", find + script), PAPER)[MIDDLE]
            self.assertAlmostEqual(later.sum() / card.sum(), 1, delta=.1, msg=script)
        dismissed = self.look("pool", find + "wait 500\n" + taps((400, 200)))
        self.assertLess(where(dismissed, PAPER)[MIDDLE].sum(), 500)

    def test_a_remark_goes_by_itself(self):
        self.put("exhibit.ini", "[pool/prawn]\ndecoy = yes\n")
        paper = [where(self.look("pool", taps(PLACES["prawn"]) + wait), PAPER)[MIDDLE].sum()
                 for wait in ("", "wait 6000\n")]
        self.assertTrue(paper[0] > 2000 and paper[1] == 0, paper)

    def test_no_story_hides_what_is_still_to_be_found(self):
        self.put("exhibit.ini", "".join(f"[pool/{name}]\ntext = {STORY * 9}\n" for name in THINGS))
        for first, place in PLACES.items():
            shot = self.look("pool", taps(place))
            self.assertGreater(where(shot, PAPER)[96:384].sum(), 5000)
            for name, ((x0, y0, x1, y1), colour) in THINGS.items():
                if name != first:
                    self.assertTrue(where(shot, colour, 40)[y0:y1, x0:x1].all(), (first, name))

    def test_finds_survive_a_change_of_screen(self):
        places = list(PLACES.values())
        doubled = [(2 * x, 2 * y) for x, y in places[2:]]
        script = taps(*places[:2]) + "display 1600x960\nwait 500\n" + taps(*doubled)
        self.assertEqual(wins(self.play("pool", script)), ["pool"])

    def test_play_again_deals_a_new_game(self):
        won = EVERYTHING + "wait 5000\n"
        x, y = middle_of(where(self.look("pool", won), ACCENT)[390:])
        events = self.play("pool", won + taps((x, y + 390)) + EVERYTHING)
        self.assertEqual(wins(events), ["pool"] * 2)

    def test_keys_alone_win(self):
        self.assertEqual(wins(self.play("pool", "key next\nkey select\n" * 4)), ["pool"])

    def test_more_things_than_the_banner_holds(self):
        boxes = {f"t{x}-{y}": ((x, y, x + 30, y + 30), RED)
                 for x in range(130, 670, 68) for y in (110, 200, 290)}
        self.put_scene("shoal.find", boxes)
        self.put("exhibit.ini", "[shoal]\ncount = 24\n")
        events = self.play("shoal", taps(*(centre(box) for box, _ in boxes.values())))
        self.assertEqual((picks(events), wins(events)), (list(boxes), ["shoal"]))

    def test_after_any_storm_of_fingers_it_is_won_exactly_once(self):
        for seed in range(3):
            storm = scramble(random.Random(seed), SIZE, 250)
            self.assertEqual(wins(self.play("pool", storm + EVERYTHING, seed=seed)), ["pool"], seed)

    def test_what_cannot_be_won_is_refused(self):
        self.put("exhibit.ini", "[pool]\ncount = 4\n[pool/crab]\ndecoy = yes\n")
        self.assertIn("exhibit.ini:2: count = 4: expected 1 to 3", self.refusal("pool"))
        self.put_scene("bare.find", {})
        self.assertIn("there is nothing to find", self.refusal("bare"))
        self.put_scene("blank.find", {"ghost": ((0, 0, 9, 9), (0, 0, 0, 0))})
        self.assertIn("every object is empty or hidden", self.refusal("blank"))
