"""The runner, played through `vitrine replay`."""

import numpy as np
from PIL import Image

from rig import BUNDLED, Rig, cut_out, encoded, named, photograph
from visit import earned

SIZE = (640, 360)
RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)


def where(picture, colour):
    """The box around all pixels of a colour, or None."""
    rows, columns = np.nonzero((picture == colour).all(axis=2))
    return (columns.min(), rows.min(), columns.max() + 1, rows.max() + 1) if len(rows) else None


def band(top, bottom, seed):
    """A strip of noise, which tiles, and in which any shift can be measured."""
    strip = Image.new("RGBA", SIZE)
    noise = np.random.default_rng(seed).integers(20, 236, (bottom - top, SIZE[0], 3), np.uint8)
    strip.paste(Image.fromarray(noise), (0, top))
    return strip


class Runner(Rig):
    def put_strips(self):
        self.put("dash.runner/01 sky.png", band(0, 360, 1))
        self.put("dash.runner/02 hills.png", band(100, 130, 2))
        self.put("dash.runner/03 ground.png", band(290, 360, 3))

    def put_cast(self):
        self.put("dash.runner/01 sky.png", Image.new("RGB", SIZE, (90, 140, 200)))
        self.put("dash.runner/02 ground.png", cut_out(SIZE, (0, 290, 640, 360), (120, 90, 40, 255)))
        self.put("dash.runner/player.png", cut_out((80, 80), (10, 10, 60, 60), RED + (255,)))
        self.put("dash.runner/obstacles/box.png", Image.new("RGB", (30, 30), BLUE))
        self.put("dash.runner/prizes/gem.png", Image.new("RGB", (30, 30), GREEN))
        self.put("exhibit.ini", "[dash]\njumps = 3\n")

    def play(self, script):
        return self.replay("open dash\n" + script, size="640x360")

    def shift(self, before, after, row):
        """How far a row has wrapped round to the left, pixel for pixel."""
        first, second = self.shot(before)[row], self.shot(after)[row]
        shifts = [x for x in range(SIZE[0]) if (np.roll(first, -x, axis=0) == second).all()]
        self.assertEqual(len(shifts), 1, f"row {row} is not a wrapped copy")
        return shifts[0]

    def test_the_bundled_run_is_played_to_its_end_and_then_keeps_still(self):
        script = "open otter-run\n" + "wait 1300\ntap 240 120\n" * 34 + "wait 8000\n"
        events = self.replay(script, exhibit=BUNDLED, size="480x320")
        self.assertEqual([won["activity"] for won in named(events, "won")], ["otter-run"])
        self.assertLess(events[-1]["frames"], 60 * (events[-1]["t"] - 3))

    def test_strips_wrap_exactly_each_at_its_own_speed(self):
        self.put_strips()
        self.put("exhibit.ini", "[dash/hills]\nspeed = 25\n")
        self.play("wait 2000\nscreenshot a.png\nwait 2000\nscreenshot b.png\n")
        sky, hills = (self.shift("a.png", "b.png", row) for row in (90, 115))
        self.assertAlmostEqual(hills, 840 / 3 * 2 / 4, delta=3)
        self.assertTrue(0 < sky < hills / 10)

    def test_the_sky_steps_twice_a_second(self):
        self.put_strips()
        self.put("exhibit.ini", "[dash/sky]\nspeed = 10\n")
        self.play("wait 1250\n" + "".join(f"screenshot {i}.png\nwait 100\n" for i in range(21)))
        steps = [self.shift(f"{i}.png", f"{i + 1}.png", 90) for i in range(20)]
        self.assertEqual(np.count_nonzero(steps), 4)

    def test_a_strip_whose_ends_differ_shows_no_seam(self):
        ramp = np.tile(np.linspace(0, 255, 300, dtype=np.uint8), (360, 1))
        self.put("dash.runner/sky.png", Image.fromarray(ramp))
        self.play("wait 1500\nscreenshot a.png\n")
        self.assertLess(np.abs(np.diff(self.shot("a.png")[120], axis=0)).max(), 4)

    def test_any_finger_or_the_select_key_jumps(self):
        self.put_cast()
        for jump in ("down 3 600 150", "down 1 50 150\nwait 2000\ndown 2 300 150", "key select"):
            self.play(f"wait 1000\nscreenshot a.png\n{jump}\nwait 500\nscreenshot b.png\n")
            self.assertGreater(where(self.shot("a.png"), RED)[3], 285, jump)
            self.assertLess(where(self.shot("b.png"), RED)[3], 200, jump)

    def test_an_animated_file_keeps_its_pace(self):
        self.put_cast()
        (self.exhibit / "dash.runner/obstacles/box.png").unlink()
        frames = [Image.new("RGB", (30, 30), colour) for colour in (BLUE, (255, 0, 255))]
        self.put("dash.runner/obstacles/box.gif", encoded(
            frames[0], "GIF", save_all=True, append_images=frames[1:], duration=[300, 100]))
        self.play("wait 500\ntap 320 150\nwait 4000\n"
                  + "".join(f"wait 50\nscreenshot {i}.png\n" for i in range(24)))
        shots = [self.shot(f"{i}.png") for i in range(24)]
        held, brief = (sum(bool(where(shot, frame.getpixel((0, 0)))) for shot in shots)
                       for frame in frames)
        self.assertGreater(held + brief, 16)
        self.assertAlmostEqual(held / (held + brief), 0.75, delta=0.08)

    def test_nobody_wins_without_playing(self):
        self.put_cast()
        self.assertEqual(named(self.play("wait 20000\n"), "won"), [])

    def test_a_ghost_starts_nothing_and_a_palm_is_called_off(self):
        self.put_cast()
        self.play("wait 1000\ndown 1 320 150\nwait 3\nup 1\nwait 500\nscreenshot a.png\n")
        self.assertGreater(where(self.shot("a.png"), RED)[3], 285)
        for touch in "wait 3\nup 1", "wait 2000\ndown 2 300 150":
            events = self.play(f"wait 1000\ndown 1 320 150\n{touch}\nwait 22000\n")
            self.assertEqual(named(events, "won"), [], touch)

    def test_the_flag_is_a_win_only_for_someone_who_stayed_to_play(self):
        self.put_cast()
        for jump, count, expected in [("tap 320 150", 1, False), ("tap 320 150", 2, False),
                                      ("tap 320 150", 5, True), ("key up", 5, True)]:
            events = self.play(f"{jump}\nwait 2000\n" * count + f"wait {14000 - 2000 * count}\n")
            self.assertEqual(earned(events), [expected], (jump, count))

    def test_a_run_carries_on_from_where_the_screen_changed(self):
        self.put_cast()
        start = "wait 1000\ntap 320 150\nwait 4000\n"
        usual = named(self.play(start + "wait 12000\n"), "won")
        changed = named(self.play(start + "display 480x320 90\nwait 12000\n"), "won")
        self.assertEqual((len(usual), len(changed)), (1, 1))
        self.assertAlmostEqual(usual[0]["t"], changed[0]["t"], delta=0.2)

    def test_it_can_be_played_again_by_keys(self):
        self.put_cast()
        events = self.play("wait 1000\n" + "key select\nwait 3000\n" * 12)
        self.assertGreaterEqual(len(named(events, "won")), 2)

    def test_pictures_of_any_size_make_a_game(self):
        self.put("dash.runner/01 sky.jpg", photograph(333, 1001))
        self.put("dash.runner/02 ground.png", photograph(7, 3))
        self.put("dash.runner/03 nothing.png", Image.new("RGBA", (50, 50)))
        self.put("dash.runner/Player/a.png", Image.new("RGB", (2500, 40), RED))
        self.put("dash.runner/Player/b.png", Image.new("RGB", (30, 30), RED))
        self.put("dash.runner/obstacles/wall.png", Image.new("RGB", (3, 2000), BLUE))
        self.put("dash.runner/speck.png", Image.new("RGB", (1, 1), GREEN))
        self.put("exhibit.ini", "[dash]\njumps = 3\n[dash/speck]\npart = prize\n")
        events = self.play("wait 1000\ntap 320 150\nwait 2300\nscreenshot a.png\nwait 12000\n")
        self.assertIsNotNone(where(self.shot("a.png"), GREEN))
        self.assertEqual(len(named(events, "won")), 1)

    def test_a_tall_screen_gets_more_sky_and_more_clouds(self):
        self.put_cast()
        self.put("dash.runner/01a clouds.png", cut_out(SIZE, (0, 60, 560, 90), (255, 255, 255)))
        self.replay("open dash\nwait 1000\nscreenshot a.png\n", size="540x960")
        high = self.shot("a.png")[200:500]
        self.assertIsNotNone(where(high, (255, 255, 255)))
        self.assertLess(high[0, :, 2].min(), high[-1, :, 2].min() - 20)
        self.assertEqual(tuple(self.shot("a.png")[-1, 170]), (120, 90, 40))

    def test_a_folder_with_no_scenery_is_explained(self):
        self.put("dash.runner/player.png", Image.new("RGB", (30, 30), RED))
        self.assertIn("no scenery", self.vitrine("check", self.exhibit, status=1).stderr)
