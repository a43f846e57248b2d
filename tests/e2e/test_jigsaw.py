"""The jigsaw, played by a visitor who knows only what `targets` says."""

import json
import random
import subprocess

import numpy as np

from rig import VITRINE, Rig, cut_out, named, photograph, targets, wins


def tap(x, y):
    return f"tap {x} {y}\n"


def drag(*strokes):
    """All at once. Each is a start and an end."""
    steps = "".join(f"down {i} {x} {y}\n" for i, ((x, y), _) in enumerate(strokes)) + "wait 20\n"
    steps += "".join(f"move {i} {x} {y}\n" for i, (_, (x, y)) in enumerate(strokes))
    return steps + "".join(f"up {i}\n" for i in range(len(strokes)))


def at(piece):
    return piece["x"], piece["y"]


class Jigsaw(Rig):
    def start(self, keys="", picture=None, size="800x480", seed=1, opens=True, kiosk=""):
        if not list(self.exhibit.glob("*.jigsaw")):
            self.put("view.jigsaw.png", picture or photograph(450, 300))
        self.put("exhibit.ini", f"[view]\n{keys}\n")
        self.events = []
        (self.scratch / "kiosk.ini").write_text(kiosk)
        self.process = self.enterContext(subprocess.Popen(
            [VITRINE, "replay", self.exhibit, "-", "--size", size, "--seed", str(seed),
             "--settings", "kiosk.ini"],
            cwd=self.scratch, env=self.environment(), text=True, stdin=subprocess.PIPE,
            stdout=subprocess.PIPE))
        self.addCleanup(self.stop, self.process)
        return self.do("open view\n" if opens else "")

    def stop(self, process):
        process.communicate()
        self.assertEqual(process.returncode, 0)

    def do(self, script, wait=320):
        """Plays the steps, and returns the pieces that are still loose."""
        print(f"{script}wait {wait}\ntargets", file=self.process.stdin, flush=True)
        for line in self.process.stdout:
            self.events.append(json.loads(line))
            if self.events[-1]["event"] == "targets":
                return {item["name"]: item for item in self.events[-1]["items"]
                        if item["name"].startswith("piece-")}
        self.fail("the kiosk stopped")

    def press(self, name, wait=320):
        return self.do(tap(*targets(self.events)[name]), wait)

    def drag_all_home(self, loose):
        """Ten at a time. What stays where it was put is turned, and gets a tap."""
        for _ in range(20 + len(loose)):
            if not loose:
                break
            batch = dict(list(loose.items())[:10])
            loose = self.do(drag(*((at(piece), piece["to"]) for piece in batch.values())))
            if stayed := [loose[name] for name in batch if name in loose]:
                loose = self.do(drag(*((at(piece), at(piece)) for piece in stayed)))
        self.assertEqual(loose, {})
        self.assertEqual(wins(self.events), ["view"])

    def test_it_is_won_by_dragging_and_ends_with_the_picture_whole(self):
        loose = self.start(picture=cut_out((450, 300), (0, 0, 450, 300), (200, 40, 90, 255)))
        self.assertEqual(sorted(loose), sorted(f"piece-{n}" for n in range(1, 13)))
        self.drag_all_home(loose)
        self.do("wait 6000\nscreenshot end.png\n")
        rows, columns = np.nonzero((self.shot("end.png") == (200, 40, 90)).all(axis=2))
        self.assertEqual(len(rows), (np.ptp(rows) + 1) * (np.ptp(columns) + 1))
        self.assertAlmostEqual(np.ptp(columns) / np.ptp(rows), 1.5, delta=0.02)
        self.assertEqual(len(self.press("play-again")), 12)

    def test_a_win_offers_more_pieces_which_outlast_a_change_of_screen(self):
        self.drag_all_home(self.start("pieces = 6"))
        self.do("", 1200)
        loose = self.press("more-pieces")
        self.assertEqual(len(loose), 12)
        first, second = loose["piece-1"], loose["piece-12"]
        self.do(drag((at(first), first["to"]))
                + "down 1 %d %d\nwait 20\nmove 1 400 200\n" % at(second))
        loose = self.do("display 480x800\nwait 300\nmove 1 100 100\nup 1\n")
        self.assertEqual(len(loose), 11)
        self.events.clear()
        self.drag_all_home(loose)

    def test_taps_alone_win_it_turned_or_not(self):
        for keys in "pieces = 4", "pieces = 4\nturn = yes":
            loose = self.start(keys)
            for _ in range(16):
                if loose:
                    piece = next(iter(loose.values()))
                    loose = self.do(tap(*at(piece)) + tap(*piece["to"]))
            self.assertEqual(wins(self.events), ["view"])

    def test_the_keys_alone_win_it(self):
        self.start("pieces = 4\nturn = yes")
        self.do("key next\n")
        for _ in range(4 * 5):
            if not wins(self.events):
                self.do("key select\n", 20)
        self.assertEqual(wins(self.events), ["view"])

    def test_a_piece_follows_the_finger_exactly(self):
        piece = self.start()["piece-6"]
        x, y = at(piece)
        moved = self.do(f"down 0 {x + 9} {y - 7}\nwait 20\nmove 0 409 193\n", 1)["piece-6"]
        self.assertEqual((at(moved), moved["to"]), ((400, 200), piece["to"]))

    def test_a_touch_in_a_socket_takes_the_piece_beneath(self):
        """Along the cut between the first two pieces, one has the socket and the other the tab."""
        taken = []
        for upper, way in ("piece-1", 1), ("piece-2", -1):
            loose = self.start("pieces = 4", photograph(400, 400))
            side = loose["piece-2"]["to"][0] - loose["piece-1"]["to"][0]
            beneath = 400 + way * side * 7 // 10, 200 + side * 3 // 10
            self.do(drag((at(loose["piece-3"]), beneath)))
            before = self.do(drag((at(loose[upper]), (400, 200))))
            x = 400 + way * side * 35 // 100
            after = self.do(f"down 0 {x} 200\nwait 20\nmove 0 {x} 260\n")
            taken += [name for name in before if after[name]["y"] > before[name]["y"]]
        self.assertIn(taken, (["piece-3", "piece-2"], ["piece-1", "piece-3"]))

    def test_any_shape_of_picture_and_a_scene_of_layers_can_be_won(self):
        pictures = photograph(2400, 200), photograph(90, 700), photograph(3, 2), \
            cut_out((300, 300), (100, 100, 200, 200), (200, 40, 90, 255))
        for picture in pictures:
            with self.subTest(picture.size):
                self.drag_all_home(self.start("pieces = 8", picture))
        (self.exhibit / "view.jigsaw.png").unlink()
        self.put("view.jigsaw/1 ground.png", photograph(300, 200))
        self.put("view.jigsaw/2 bird.png", cut_out((300, 200), (9, 9, 99, 99), (9, 9, 9, 255)))
        self.drag_all_home(self.start("pieces = 4"))

    def test_all_of_300_pieces_can_be_touched(self):
        for size in "800x480", "480x800":
            self.assertEqual(len(self.start("pieces = 300", photograph(400, 300), size=size)), 300)

    def test_after_ten_random_fingers_it_can_still_be_won(self):
        for seed, keys in enumerate(("pieces = 12", "pieces = 12\nturn = yes", "pieces = 60",
                                     "pieces = 30\nturn = yes")):
            with self.subTest(seed=seed):
                loose = self.start(keys, seed=seed)
                dice = random.Random(seed)
                for _ in range(6):
                    loose = self.do(self.fidget(dice, list(loose.values())))
                    if not loose:
                        break
                self.drag_all_home(loose)

    @staticmethod
    def fidget(dice, pieces):
        """Fingers land mostly on pieces, and take them to a pile, to the edges, or side by side.
        None lands on the bar."""
        down, steps = {}, ""
        for _ in range(70):
            finger = dice.randrange(10)
            if finger not in down:
                down[finger] = piece = dice.choice(pieces)
                x, y = (at(piece) if dice.random() < 0.8
                        else (dice.randrange(800), dice.randrange(400)))
                steps += f"down {finger} {x} {y}\n"
            elif dice.random() < 0.55:
                to_x, to_y = down[finger]["to"]
                x, y = dice.choice(((400 + dice.randrange(9), 200), (to_x - 70, to_y + 45),
                                    (dice.choice((0, 799)), dice.randrange(480)),
                                    (dice.randrange(800), 479)))
                steps += f"move {finger} {x} {y}\n"
            else:
                steps += f"up {finger}\n"
                del down[finger]
            steps += "wait 17\n" if dice.random() < 0.2 else ""
        return steps + "".join(f"up {finger}\n" for finger in down)

    def test_a_long_label_hides_no_piece_even_in_larger_text(self):
        self.start("title = The harbour at low water\ncredit = " + "Lent by the town. " * 4,
                   cut_out((450, 300), (0, 0, 450, 300), (200, 40, 90, 255)))
        for name in "access", "larger-text", "access":
            loose = self.press(name)
        self.do(drag(*((at(piece), (60 + 130 * i, 479))
                       for i, piece in enumerate(list(loose.values())[:6]))))
        loose = self.do("screenshot foot.png\n")
        shot = self.shot("foot.png")
        self.assertEqual({tuple(shot[y, x]) for x, y in map(at, loose.values())}, {(200, 40, 90)})

    def test_ten_that_are_tapped_together_all_show_their_turn(self):
        loose = self.start("turn = yes", size="1920x1080")
        tapped = [at(piece) for piece in loose.values()][:10]
        self.do("screenshot before.png\n" + drag(*((place, place) for place in tapped)))
        self.do("screenshot after.png\n")
        changed = (self.shot("before.png") != self.shot("after.png")).any(axis=2)
        for x, y in tapped:
            self.assertGreater(changed[y - 30:y + 30, x - 30:x + 30].mean(), 0.5)

    def test_on_a_small_screen_a_second_language_takes_no_room_from_the_board(self):
        homes = []
        for languages in "en", "en, fr":
            loose = self.start(f"title = The quay\n[exhibit]\nlanguages = {languages}",
                               kiosk="diagonal = 7")
            homes.append(loose["piece-12"]["to"])
        self.assertEqual(*homes)

    def test_a_table_has_a_hint_on_each_side_which_shows_where_a_piece_goes(self):
        for size, axis in ("800x480", "y"), ("480x800", "x"):
            self.start(size=size, kiosk="table = yes")
            hints = [item for item in self.events[-1]["items"] if item["name"] == "hint"]
            near, far = sorted(hints, key=lambda item: item[axis])
            self.assertTrue(near[axis] < 240 < far[axis])
            loose = self.do(tap(*at(near)))
            left = self.do("".join(tap(*piece["to"]) for piece in loose.values()))
            self.assertEqual(len(left), len(loose) - 1)

    def test_with_nobody_there_it_plays_itself_and_wins_nothing(self):
        self.start("pieces = 4", cut_out((450, 300), (0, 0, 450, 300), (200, 40, 90, 255)),
                   opens=False)
        self.do("screenshot start.png\nwait 6000\nscreenshot end.png\n")
        start, end = ((self.shot(name) == (200, 40, 90)).all(axis=2).sum()
                      for name in ("start.png", "end.png"))
        self.assertGreater(end, 1.5 * start)
        self.assertEqual(named(self.events, "won"), [])

    def test_check_says_when_pieces_are_too_small_for_a_finger(self):
        self.put("view.jigsaw.png", photograph(900, 600))
        for pieces, is_told in (6, False), (100, True):
            self.put("exhibit.ini", f"[view]\npieces = {pieces}\n")
            said = self.vitrine("check", self.exhibit, "--size", "800x480", "--diagonal", 7).stderr
            self.assertEqual("too small for a finger: set pieces = " in said, is_told, said)
