"""Cards and wall labels, and several children at one screen or round one table."""

import numpy as np
from PIL import Image

from rig import box_of, cut_out, named, photograph, picks, targets, wins
from scenes import BLUE, GROUND, PAPER, PINK, RED, SceneRig, drag, taps, where

WIDE = {"size": "1280x720"}
TALL_CANVAS, WIDE_CANVAS = (480, 720), (1280, 720)
STORY = "It was painted last."
LOOKS = "look = playful\n", "look = plain\nbackground = #ffffff\n"


def together(*points):
    """The fingers land one after another, and all are down before the first lifts."""
    fingers = list(enumerate(points))
    return ("".join(f"down {finger} {x} {y}\nwait 30\n" for finger, (x, y) in fingers) +
            "".join(f"up {finger}\nwait 30\n" for finger, _ in fingers) + "wait 600\n")


def places(events, name):
    return [(item["x"], item["y"]) for item in named(events, "targets")[-1]["items"]
            if item["name"] == name]


class Sharing(SceneRig):
    def put_painting(self, canvas, corners, head="", keys=""):
        self.put("farm/01 ground.png", Image.new("RGB", canvas, GROUND))
        for number, (name, (x, y)) in enumerate(corners.items(), 2):
            self.put(f"farm/{number:02} {name}.png", cut_out(canvas, (x, y, x + 70, y + 70), RED))
        self.put("exhibit.ini", f"{head}panel = #f7f1e3\n" + "".join(
            f"[farm/{name}]\ntitle = Calf\ntext = {STORY}\n{keys}" for name in corners))

    def put_sort(self, ini=""):
        for name, colour in ("glass/jar", BLUE), ("metal/can", PINK):
            self.put(f"litter.sort/{name}.png", cut_out((120, 120), (10, 10, 110, 110), colour))
        self.put("exhibit.ini", ini)

    def listed(self, name, script="", *options, size="1280x720"):
        return self.play(name, f"{script}wait 900\ntargets\n", *options, size=size)

    def test_two_cards_at_once_stand_in_the_margins_in_either_look(self):
        for look in LOOKS:
            self.put_painting(TALL_CANVAS, {"calf": (60, 200), "lamb": (350, 400)}, look)
            at = targets(self.listed("farm"))
            script = together(at["calf"], at["lamb"])
            picture = box_of(where(self.look("farm", **WIDE), GROUND, 0))
            cards = where(self.look("farm", script, **WIDE), PAPER, 0)
            self.assertEqual(len(places(self.listed("farm", script), "close")), 2, look)
            self.assertGreater(cards.sum(), 20000, look)
            self.assertLess(cards[picture].sum(), 1 if "plain" in look else 2000)  # leaders

    def test_a_card_keeps_its_touches_and_its_cross_closes_it_alone(self):
        self.put_painting(WIDE_CANVAS, {"calf": (150, 300), "lamb": (1050, 300)})
        at = targets(self.listed("farm"))
        script = together(at["calf"], at["lamb"])
        crosses = places(self.listed("farm", script), "close")
        script += taps(*((x - 120, y + 20) for x, y in crosses))
        events = self.listed("farm", script)
        self.assertEqual((picks(events), places(events, "close")), (["calf", "lamb"], crosses))
        self.assertEqual(places(self.listed("farm", script + taps(crosses[0])), "close"),
                         crosses[1:])

    def test_one_childs_miss_leaves_anothers_card(self):
        self.put_painting(WIDE_CANVAS, {"calf": (150, 450), "lamb": (1050, 450)})
        at = targets(self.listed("farm"))
        by_calf, by_lamb = (40, 590), (1240, 590)
        script = together(at["calf"], by_lamb) + taps(by_lamb, by_lamb)
        calfs = places(self.listed("farm", script), "close")
        self.assertEqual(len(calfs), 1)
        script += together(at["lamb"]) + taps(by_lamb, by_lamb)
        self.assertEqual(places(self.listed("farm", script), "close"), calfs)
        self.assertEqual(places(self.listed("farm", script + taps(by_calf)), "close"), [])

    def test_a_cards_photo_enlarges_and_the_card_is_there_afterwards(self):
        self.put("_calf.jpg", photograph(1500, 1000))
        self.put_painting(WIDE_CANVAS, {"calf": (150, 300)}, keys="photo = _calf.jpg\n")
        script = together(targets(self.listed("farm"))["calf"])
        card = targets(self.listed("farm", script))
        script += taps(card["photo"])
        events = self.listed("farm", script)
        view = named(events, "view")[-1]
        self.assertEqual(view["name"], "calf")
        self.assertGreater(view["rect"][2], 700)
        self.assertEqual(targets(self.listed("farm", script + taps(targets(events)["close"]))),
                         card)

    def test_at_a_table_each_card_faces_whoever_touched(self):
        self.put_painting(WIDE_CANVAS, {"calf": (150, 450), "lamb": (1060, 200)})
        at = targets(self.listed("farm", "", "--table"))
        shot = self.look("farm", together(at["calf"], at["lamb"]), "--table", **WIDE)
        words = []
        for half in shot[:, :640], shot[::-1, :639:-1]:
            paper = where(half, PAPER, 0)
            card = half[box_of(paper & (paper.sum(0) > 60) & (paper.sum(1) > 60)[:, None])]
            ink = card[12:-12, 12:-12].sum(axis=2) < 300
            words.append(ink[box_of(ink)])
        self.assertGreater(words[0].sum(), 500)
        self.assertTrue(np.array_equal(*words))

    def test_two_children_with_their_fingers_down_at_once_each_sort_their_own(self):
        self.put_sort()
        for options in (), ("--table",):
            at = targets(self.listed("litter", "", *options))
            script = together(at["jar"], at["can"]) + together(at["glass"], at["metal"])
            self.assertEqual(wins(self.listed("litter", script, *options)), ["litter"])

    def test_at_a_table_either_side_can_play_again_and_the_finale_faces_the_winner(self):
        self.put_sort()
        at = targets(self.listed("litter", "", "--table"))
        medals = []
        moves = [("jar", "glass"), ("can", "metal")]
        for first, last in moves, reversed(moves):
            script = drag(*map(at.get, first)) + drag(*map(at.get, last)) + "wait 900\n"
            events = self.listed("litter", script, "--table")
            buttons = places(events, "play-again")
            self.assertEqual(sorted(y < 360 for _, y in buttons), [False, True])
            self.assertEqual(buttons[0][1] < 360, at[last[0]][1] < 360)
            self.assertIn("jar", targets(self.listed("litter", script + taps(buttons[1]),
                                                     "--table")))
            medals.append(targets(events)["close"])
        self.assertEqual(sorted(y < 360 for _, y in medals), [False, True])

    def test_the_credit_stays_from_the_first_touch_to_the_end(self):
        self.put_painting(TALL_CANVAS, {"calf": (60, 200)})
        self.put_sort()
        self.put("dash.runner/01 sky.png", photograph(1280, 720))
        self.put("dash.runner/player.png", cut_out((60, 60), (5, 5, 55, 55), RED))
        self.put("dash.runner/obstacle.png", cut_out((60, 60), (5, 5, 55, 55), BLUE))
        at = targets(self.listed("litter")) | targets(self.listed("farm"))
        plays = {"farm": [together(at["calf"], (700, 600)), "wait 20000\n"],
                 "litter": [drag(at["jar"], at["metal"]),
                            drag(at["jar"], at["glass"]) + drag(at["can"], at["metal"])],
                 "dash": [taps((640, 400)), "wait 25000\ntargets\n"]}
        for name, steps in plays.items():
            script = "".join(f"{step}wait 5000\nscreenshot {number}.png\n"
                             for number, step in enumerate(steps))
            shots = []
            # Digits are all of one width, so nothing else differs.
            for year in "1987", "2345":
                self.put("exhibit.ini", f"[{name}]\ncredit = Lent in {year}\n" +
                         "jumps = 5\n" * (name == "dash"))
                events = self.play(name, script, **WIDE)
                shots.append([self.shot(f"{number}.png") for number in range(len(steps))])
            self.assertEqual(len(wins(events)), name != "farm")
            for one, other in zip(*shots):
                self.assertGreater((one != other).any(axis=2).sum(), 50, name)
