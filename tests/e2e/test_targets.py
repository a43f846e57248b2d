"""The `targets` step: a visitor who knows nothing else can play the bundled exhibit."""

from rig import BUNDLED, cut_out, named, picks, targets
from scenes import BLUE, RED, SIZE, SceneRig, drag, taps
from visit import VisitRig

LANGUAGES = ["en", "fr", "ar"]


class Targets(VisitRig):
    def start(self, *arguments):
        super().start(*arguments, exhibit=BUNDLED)

    def test_the_attract_loop_leads_to_each_card_and_home_again(self):
        self.start("480x800")
        self.assertEqual(list(self.do("wait 1000\n")), ["touch-to-play", *LANGUAGES])
        menu = self.touch("touch-to-play")
        cards = [name for name in menu if any(path.suffix != ".menu"
                                              for path in BUNDLED.glob(f"* {name}*"))]
        self.assertGreater(len(cards), 1)
        for name in cards:
            self.touch(name)
            self.assertEqual(named(self.events, "open")[-1]["activity"], name)
            self.assertEqual(self.touch("home"), menu)

    def test_a_screen_that_was_drawn_ahead_is_the_same_as_one_that_was_not(self):
        """A job draws ahead while a finger is down, and a touch of 8 ms leaves it no time."""
        games = "kelp-forest", "rock-pool", "who-is-who", "harbour", "otter-run"
        for held in 8, 60:
            self.start()
            for game in games:
                self.do(f"open {game}\nwait 1000\n")
                # Moving scenery stops under a sheet at whichever frame came next.
                for name in ("access", "less-motion", "close") * (game == "otter-run"):
                    self.touch(name)
                language = "en" if games.index(game) % 2 else "ar"
                for name in language, "access", "larger-text", "close":
                    x, y = targets(self.events)[name]
                    self.do(f"wait {60 - held}\ndown 0 {x} {y}\nwait {held}\nup 0\nwait 500\n"
                            f"screenshot {game}-{name}-{held}.png\n")
        for quick in self.scratch.glob("*-8.png"):
            slow = quick.name.replace("-8.png", "-60.png")
            self.assertTrue((self.shot(quick.name) == self.shot(slow)).all(), slow)
        self.assertEqual(len(list(self.scratch.glob("*-8.png"))), 20)

    def test_a_touch_reaches_each_object_even_with_cards_open(self):
        self.start()
        controls = {"home", "access", "zoom-in", *LANGUAGES}
        objects = set(self.do("open kelp-forest\nwait 1000\n")) - controls
        touched = []
        for name in sorted(objects):
            if name in targets(self.events):
                self.touch(name, 500)
                touched.append(name)
        self.assertGreater(len(touched), 3)
        self.assertEqual(picks(self.events), touched)

    def test_a_sort_is_won_by_dragging_each_item_to_its_place(self):
        self.start()
        self.do("open who-is-who\nwait 1000\n")
        for _ in range(20):
            loose = [item for item in self.events[-1]["items"] if "to" in item]
            if loose:
                self.do(drag((loose[0]["x"], loose[0]["y"]), loose[0]["to"]) + "wait 9000\n")
        self.assertEqual(len(named(self.events, "won")), 1)
        self.assertNotIn("play-again", self.touch("play-again"))

    def test_a_sheet_hides_what_is_under_it(self):
        self.start()
        self.assertIn("hint", self.do("open harbour\nwait 1000\n"))
        sheet = self.touch("access")
        self.assertNotIn("hint", sheet)
        self.assertLessEqual({"en", "fr", "larger-text", "close"}, set(sheet))
        self.assertIn("hint", self.touch("close"))

    def test_each_tile_that_is_listed_moves(self):
        self.start()
        self.do("open harbour\nwait 1000\n")
        for turn in range(8):
            tiles = [name for name in targets(self.events) if name.startswith("tile-")]
            before = len(named(self.events, "board"))
            self.touch(tiles[turn % len(tiles)], 500)
            self.assertEqual(len(named(self.events, "board")), before + 1)

    def test_the_staff_screen_lists_its_own_buttons(self):
        (self.scratch / "kiosk.ini").write_text("pin = 0420\n")
        self.start("800x480", "--settings", "kiosk.ini")
        self.do("down 0 5 5\nwait 3100\nup 0\n")
        for key in [*"0420", "ok"]:
            listed = self.touch(key, 100)
        self.assertLessEqual({"calibrate", "power", "close"}, set(listed))
        self.assertEqual(list(self.touch("close")), ["touch-to-play", *LANGUAGES])


class AwkwardScenes(SceneRig):
    def test_an_item_that_waits_beside_its_place_is_dragged_there(self):
        self.put_scene("near.sort", {"box": ((300, 200, 420, 320), BLUE),
                                     "pip": ((350, 250, 380, 280), RED)})
        self.put("exhibit.ini", "[near/pip]\nbins = box\n")
        items = named(self.play("near", "targets\n", "--diagonal", 7), "targets")[0]["items"]
        pip = next(item for item in items if item["name"] == "pip")
        events = self.play("near", drag((pip["x"], pip["y"]), pip["to"]), "--diagonal", 7)
        self.assertEqual(len(named(events, "won")), 1)

    def test_an_animation_is_listed_wherever_it_has_got_to(self):
        self.put_scene("sky", {})
        for frame in range(4):
            box = (100 + 150 * frame, 200, 160 + 150 * frame, 260)
            self.put(f"sky/02 bird/{frame}.png", cut_out(SIZE, box, RED))
        self.put("exhibit.ini", "[sky/bird]\nfps = 1\n")
        for frame in range(4):
            wait = f"wait {500 + 1000 * frame}\n"
            at = targets(self.play("sky", wait + "targets\n"))["bird"]
            self.assertEqual(picks(self.play("sky", wait + taps(at))), ["bird"])
