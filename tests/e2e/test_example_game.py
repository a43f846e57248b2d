"""The game that docs/architecture.md lists, compiled from that page."""

from unittest import mock

from rig import ROOT, named, picks, targets
from scenes import BLUE, RED, SceneRig, taps, where


@mock.patch("rig.VITRINE", ROOT / "build/check/tests/example/vitrine")
class Tidy(SceneRig):
    def setUp(self):
        super().setUp()
        self.put_scene("beach.tidy", {"can": ((200, 200, 260, 260), RED),
                                      "bag": ((500, 200, 560, 260), BLUE)})

    def test_it_is_won_by_touch_across_a_change_of_screen(self):
        script = taps((230, 230)) + "display 1600x960\nwait 300\nscreenshot half.png\n"
        events = self.play("beach", script + taps((1060, 460)))
        self.assertEqual((picks(events), len(named(events, "won"))), (["can", "bag"], 1))
        self.assertFalse(where(self.shot("half.png"), RED).any())

    def test_it_is_won_by_keys(self):
        events = self.play("beach", "key next\nkey select\nkey select\n")
        self.assertEqual(len(named(events, "won")), 1)

    def test_its_ending_offers_another_game(self):
        win = taps((230, 230), (530, 230)) + "wait 2000\n"
        again = targets(self.play("beach", win + "targets\n"))["play-again"]
        events = self.play("beach", win + taps(again) + "wait 500\n" + win)
        self.assertEqual(len(named(events, "won")), 2)

    def test_it_plays_itself_in_the_attract_loop(self):
        events = self.replay("wait 800\nscreenshot full.png\nwait 3000\nscreenshot clear.png\n")
        for colour in RED, BLUE:
            self.assertTrue(where(self.shot("full.png"), colour).any())
            self.assertFalse(where(self.shot("clear.png"), colour).any())
        self.assertEqual(named(events, "won"), [])

    def test_check_plays_it_to_its_ending(self):
        self.vitrine("check", self.exhibit, "--size", "800x480", "--report", "report")
        self.assertIn("The end", (self.scratch / "report").read_text())

    def test_the_listing_is_at_most_sixty_lines(self):
        listing = (ROOT / "build/check/tests/example/tidy.c").read_text()
        self.assertLessEqual(len(listing.splitlines()), 60)
