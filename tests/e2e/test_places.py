"""Places on a picture: their markers, the tour, hunts for them, and what `check` says of them."""

import json

from PIL import Image, ImageDraw

from rig import named, picks, targets, wins
from scenes import (ACCENT, BLUE, GROUND, MIDDLE, PAPER, RED, SIZE, SceneRig, middle_of, taps,
                    where)

PLACES = """
[town/mill]
at = 25, 50
text = It ground the town's corn.
[town/park]
outline = 50, 25; 80, 25; 80, 75; 70, 75; 70, 40; 50, 40
[town/pond]
outline = 72, 55; 78, 55; 78, 70; 72, 70
"""
MILL, PARK, POND, NOWHERE = (200, 240), (410, 130), (580, 330), (450, 300)


class Town(SceneRig):
    def put_town(self, keys="", kind="explore", scale=1, places=PLACES):
        self.put(f"town.{kind}/ground.png",
                 Image.new("RGB", (SIZE[0] * scale, SIZE[1] * scale), GROUND))
        self.put("exhibit.ini", f"[town]\n{keys}\n{places}")

    def targets(self, script="", *options):
        return targets(self.play("town", f"{script}targets\n", *options))


class Markers(Town):
    def test_a_point_takes_a_whole_finger_and_an_outline_its_own_shape(self):
        self.put_town()
        points = MILL, (224, 240), (236, 240), PARK, POND, NOWHERE
        self.assertEqual([picks(self.play("town", taps(point), "--diagonal", 10))[0]
                          for point in points], ["mill", "mill", None, "park", "pond", None])

    def test_a_folder_of_one_picture_needs_no_suffix_to_have_places(self):
        self.put("town/ground.png", Image.new("RGB", SIZE, GROUND))
        self.put("exhibit.ini", PLACES)
        self.assertEqual(picks(self.play("town", taps(MILL))), ["mill"])

    def test_each_target_has_a_marker_and_is_reached_there(self):
        self.put_town()
        shot, listed = self.look("town"), self.targets()
        self.assertEqual(listed["mill"], MILL)
        for name in "mill", "park", "pond":
            x, y = listed[name]
            self.assertGreater(where(shot[y - 12:y + 12, x - 12:x + 12], ACCENT).sum(), 50, name)
            self.assertEqual(picks(self.play("town", taps((x, y)))), [name])

    def test_a_region_of_a_colour_map_has_its_marker_inside_it_even_if_it_is_a_ring(self):
        picture = Image.new("RGB", SIZE, "white")
        ImageDraw.Draw(picture).ellipse((280, 120, 520, 360), outline="red", width=50)
        self.put("_maps/town.png", picture)
        self.put_town("map = _maps/town.png", places="[town/moat]\ncolour = #ff0000\n")
        marker = middle_of(where(self.look("town"), ACCENT)[MIDDLE])
        self.assertEqual(picture.getpixel((marker[0] + 120, marker[1] + 96)), (255, 0, 0))

    def test_a_miss_shows_for_a_moment_what_can_be_touched(self):
        self.put_town("markers = no")
        self.play("town", f"screenshot before.png\n{taps(NOWHERE)}wait 300\nscreenshot hint.png\n"
                  "wait 2000\nscreenshot after.png\n")
        before, hint, after = (self.shot(f"{name}.png") for name in ("before", "hint", "after"))
        changed = (before != hint).any(axis=2)
        self.assertTrue(where(before, GROUND)[MIDDLE].all())
        self.assertTrue(changed[MILL[::-1]] and changed[120, 500], "the point and the outline")
        self.assertTrue((before == after).all())

    def test_a_touch_on_a_card_picks_nothing_beneath_it(self):
        self.put_town(places=f"{PLACES}[town/all]\noutline = 0, 0; 100, 0; 100, 100; 0, 100\n")
        opened = f"{taps(MILL)}wait 700\n"
        card = middle_of(where(self.look("town", opened), PAPER))
        self.assertEqual(picks(self.play("town", taps(card))), ["all"])
        self.assertEqual(picks(self.play("town", opened + taps(card))), ["mill"])

    def test_one_childs_miss_leaves_anothers_card(self):
        self.put_town()
        for miss, stays in ((700, 240), True), ((200, 110), False):
            shot = self.look("town", taps(MILL) + "wait 500\n" + taps(miss))
            self.assertEqual(where(shot, PAPER)[:384].sum() > 3000, stays, miss)


class Tour(Town):
    def test_it_goes_round_both_ways_and_on_from_what_was_touched(self):
        self.put_town("zoom = no")
        buttons = self.targets()
        forth, back = buttons["next"], buttons["previous"]
        self.assertEqual(picks(self.play("town", taps(*[forth] * 4, back))),
                         ["mill", "park", "pond", "mill", "pond"])
        self.assertEqual(picks(self.play("town", taps(PARK, forth))), ["park", "pond"])

    def test_it_moves_the_view_to_each_place_and_leaves_that_clear_of_its_card(self):
        self.put_town(scale=3)
        step = taps(self.targets()["next"]) + "wait 1500\n"
        for count, name in enumerate(("mill", "park", "pond"), 1):
            events = self.play("town", step * count + "targets\n")
            self.assertGreater(named(events, "view")[-1]["rect"][2], 900, name)
            touched = self.play("town", step * count + taps(targets(events)[name]))
            self.assertEqual(picks(touched)[count - 1:], [name, name])

    def test_a_crowd_of_markers_is_back_once_the_view_rests(self):
        self.put_town(scale=3, places="".join(f"[town/p{x}-{y}]\nat = {x}, {y}\n"
                                              for x in range(5, 96, 10) for y in range(5, 96, 10)))
        closer = taps(self.targets()["zoom-in"]) + "wait 900\n"
        shot = self.look("town", closer)
        x, y = self.targets(closer)["p45-45"]
        self.assertGreater(where(shot[y - 12:y + 12, x - 12:x + 12], ACCENT).sum(), 50)


class Hunt(Town):
    def test_places_are_asked_for_and_have_no_markers(self):
        self.put_town(kind="find")
        self.assertTrue(where(self.look("town"), GROUND)[MIDDLE].all())
        self.assertEqual(wins(self.play("town", taps(MILL, PARK))), [])
        listed = self.targets()
        events = self.play("town", taps(NOWHERE, *(listed[n] for n in ("mill", "park", "pond"))))
        self.assertEqual((picks(events), wins(events)), ([None, "mill", "park", "pond"], ["town"]))

    def test_what_is_asked_for_is_shown_large_and_to_both_sides_of_a_table(self):
        self.put_scene("town.find", {"cart": ((380, 220, 420, 260), RED)})
        self.assertGreater(where(self.look("town"), RED).sum(), 40 * 40 + 80 * 80)
        red = where(self.look("town", "", "--table"), RED)
        self.assertGreater(red[:200].sum(), 60 * 60)
        self.assertTrue((red == red[::-1, ::-1]).all())


class Checking(Town):
    def findings(self):
        done = self.vitrine("check", self.exhibit, "--json", "--size", "800x480", "--diagonal", 10)
        return [json.loads(line)["message"] for line in done.stdout.splitlines()]

    def test_places_need_no_paint_and_are_told_apart_only_where_no_zoom_parts_them(self):
        crowd = "".join(f"[town/house{x}{y}]\nat = {20 + x}, {30 + y}\ntext = A house\n"
                        for x in range(3) for y in range(3))
        for keys, is_crowded in ("", False), ("zoom = no", True):
            self.put_town(keys, scale=3, places=PLACES + crowd)
            found = [line for line in self.findings() if "touch" in line or "finger" in line]
            self.assertEqual(any('"house11": so close' in line for line in found), is_crowded)
            self.assertEqual([line for line in found if "so close" not in line], [])

    def test_a_speck_that_a_zoom_would_show_is_advised_to_have_a_marker(self):
        self.put_town(scale=3, places="")
        speck = Image.new("RGBA", (SIZE[0] * 3, SIZE[1] * 3))
        speck.paste(BLUE, (1200, 720, 1209, 729))
        self.put("town.explore/speck.png", speck)
        self.assertTrue(any("until the scene is enlarged" in line for line in self.findings()))
        self.put("exhibit.ini", "[town/speck]\nat = 50.2, 50.3\n")
        self.assertFalse(any("too small" in line for line in self.findings()))
