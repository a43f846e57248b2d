"""The game that docs/architecture.md lists, compiled from that page."""

from unittest import mock

from rig import ROOT, named, picks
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
