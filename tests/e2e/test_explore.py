"""Layered art on the screen, what a finger picks in it, and explore's glows and cards."""

import io
import random
import zipfile

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from rig import cut_out, named, photograph, picks
from scenes import (BLUE, CYAN, GROUND, MIDDLE, PAPER, PINK, RED, SIZE, SceneRig, disc, middle_of,
                    taps, where)

FOX, OWL = (150, 150, 250, 250), (500, 200, 600, 300)
STORY = "It hunts at dusk, and hears a mouse under the snow from twenty paces away. "


class Layers(SceneRig):
    def test_the_screen_shows_the_flattened_layers_at_any_rotation(self):
        layers = [photograph(*SIZE).convert("RGBA"), disc((300, 240), 90, RED + (255,)),
                  disc((380, 260), 70, BLUE + (120,)).filter(ImageFilter.GaussianBlur(4))]
        flat = layers[0].copy()
        for number, layer in enumerate(layers):
            self.put(f"wood/{number} layer{number}.png", layer)
            flat.alpha_composite(layer)
        for size, turn in ("800x480", 0), ("480x800", 90):
            shot = self.look("wood", "", "--rotate", turn, size=size)
            self.assertLessEqual(np.abs(shot - np.array(flat)[..., :3])[MIDDLE].max(), 2)

    def test_a_scene_of_another_shape_is_fitted_and_centred(self):
        self.put("wood/ground.png", Image.new("RGB", (1000, 1000), RED))
        columns = np.nonzero(where(self.look("wood"), RED)[240])[0]
        self.assertEqual((columns[0], columns[-1]), (160, 639))

    def test_openraster_keeps_offsets_and_opacity_and_is_cut_to_its_canvas(self):
        pictures = {"fox": ((200, 200), RED), "sun": ((600, 100), BLUE),
                    "ground": ((960, 960), GROUND)}
        with zipfile.ZipFile(self.exhibit / "reef.ora", "w") as archive:
            archive.writestr("mimetype", "image/openraster")
            archive.writestr("stack.xml", """<image w="960" h="960"><stack>
                <layer name="fox" src="fox.png" x="400" y="400" opacity="0.5"/>
                <layer name="sun" src="sun.png" x="-400" y="200"/>
                <layer name="ground" src="ground.png"/></stack></image>""")
            for name, (size, colour) in pictures.items():
                data = io.BytesIO()
                Image.new("RGB", size, colour).save(data, "png")
                archive.writestr(f"{name}.png", data.getvalue())
        shot = self.look("reef")
        self.assertEqual(where(shot, (130, 55, 40))[200:300, 360:460].sum(), 100 * 100)
        self.assertEqual(where(shot, BLUE).sum(), 100 * 50)
        self.assertEqual(picks(self.play("reef", taps((400, 250), (200, 120)))), ["fox", "sun"])

    def test_a_broken_layer_is_named(self):
        self.put_scene("wood", {"fox": (FOX, RED)})
        path = self.exhibit / "wood/02 fox.png"
        path.write_bytes(path.read_bytes()[:200])
        self.assertIn("02 fox.png", self.refusal("wood"))


class Picking(SceneRig):
    """At 800x480 and 10 inches, 5 mm is 18 pixels."""

    def picked(self, *points):
        return picks(self.play("wood", taps(*points), "--diagonal", 10))

    def test_an_exact_hit_wins_then_the_nearest_within_reach(self):
        self.put_scene("wood", {"fox": (FOX, RED), "flea": ((252, 200, 254, 202), BLUE)})
        self.assertEqual(self.picked((249, 200), (252, 200), (262, 200), (132, 200), (131, 200)),
                         ["fox", "flea", "flea", "fox", None])

    def test_reach_can_be_set(self):
        self.put_scene("wood", {"fox": (FOX, RED)})
        self.put("exhibit.ini", "[wood]\nreach = 0\n")
        self.assertEqual(self.picked((150, 200), (149, 200)), ["fox", None])

    def test_scenery_hides_an_overlay_does_not_and_a_hotspot_is_unseen(self):
        self.put_scene("wood", {"fox": (FOX, RED), "owl": (OWL, BLUE),
                                "wall": ((190, 100, 300, 300), CYAN),
                                "mist": ((480, 180, 620, 320), CYAN),
                                "den": ((350, 300, 400, 350), PINK)})
        self.put("exhibit.ini", "[wood/wall]\nrole = scenery\n[wood/mist]\nrole = overlay\n"
                 "[wood/den]\nrole = hotspot\n")
        self.assertEqual(self.picked((240, 200), (195, 200), (550, 250), (370, 320)),
                         [None, "fox", "owl", "den"])
        self.assertFalse(where(self.look("wood"), PINK).any())

    def test_a_shadow_takes_no_touch_unless_the_threshold_is_lowered(self):
        self.put_scene("wood", {"fox": (FOX, (0, 0, 0, 50)), "owl": (OWL, (0, 0, 0, 51))})
        self.assertEqual(self.picked((200, 200), (550, 250)), [None, "owl"])
        self.put("exhibit.ini", "[wood/fox]\nthreshold = 49\n[wood/owl]\nthreshold = 51\n")
        self.assertEqual(self.picked((200, 200), (550, 250)), ["fox", None])

    def test_layers_with_one_name_are_one_object(self):
        self.put_scene("wood", {"fox": (FOX, RED)})
        self.put("wood/09 fox.png", cut_out(SIZE, OWL, RED))
        self.assertEqual(self.picked((200, 200), (550, 250)), ["fox", "fox"])

    def test_picks_agree_with_a_plain_scan_wherever_no_card_takes_the_touch(self):
        dice = random.Random(5)
        owner = np.full(SIZE[::-1], -1)
        self.put_scene("wood", {})
        for thing in range(14):
            layer = disc((dice.randrange(800), dice.randrange(480)), dice.randint(8, 90), RED)
            owner[np.array(layer)[..., 3] > 50] = thing
            self.put(f"wood/{thing + 2} t{thing}.png", layer)
        self.put("exhibit.ini", "".join(f"[wood/t{i}]\ntext = {STORY}\n" for i in range(14)))
        points = [(dice.randrange(120, 680), dice.randrange(96, 384)) for _ in range(60)]
        ys, xs = np.nonzero(owner >= 0)
        events = self.play("wood", taps(*points), "--diagonal", 10)
        touched = dict(zip((event["t"] for event in named(events, "up")), points, strict=True))
        self.assertGreater(len(picks(events)), 25)
        for pick in named(events, "pick"):
            (x, y), name = touched[pick["t"]], pick["name"]
            distances = (xs - x) ** 2 + (ys - y) ** 2
            nearest = {f"t{i}" for i in owner[ys, xs][distances == distances.min()]}
            self.assertIn(name, nearest if distances.min() <= 18 ** 2 else {None}, (x, y))


class ColourMaps(SceneRig):
    """Purple is what red and blue blend into."""
    COLOURS = {"north": "#ff0000", "south": "#0000ff", "isle": "#800080"}

    def put_map(self, name, finish):
        picture = Image.new("RGB", SIZE, "white")
        draw = ImageDraw.Draw(picture)
        draw.rectangle((130, 100, 500, 243), self.COLOURS["north"])
        draw.rectangle((130, 244, 500, 380), self.COLOURS["south"])
        draw.rectangle((440, 200, 560, 290), self.COLOURS["isle"])
        self.put("wood/land.png", photograph(*SIZE))
        self.put(f"wood/{name}", finish(picture))
        self.put("exhibit.ini", f"[wood]\nreach = 0\nmap = wood/{name}\n" + "".join(
            f"[wood/{region}]\ncolour = {colour}\n" for region, colour in self.COLOURS.items()))

    def assert_borders_are_clean(self):
        across = [(x, y) for x in (200, 420) for y in range(239, 249)]
        found = picks(self.play("wood", taps(*across, (520, 240), (620, 240))))
        for column in found[:10], found[10:20]:
            self.assertEqual(column, sorted(column))
            self.assertEqual(column[:3] + column[-3:], ["north"] * 3 + ["south"] * 3)
        self.assertEqual(found[20:], ["isle", None])

    def test_smoothed_borders_leave_no_gap_and_no_third_region(self):
        self.put_map("map.png", lambda picture: picture.filter(ImageFilter.GaussianBlur(2.5)))
        self.assert_borders_are_clean()

    def test_so_do_those_of_a_small_jpeg(self):
        self.put_map("map.jpg", lambda picture: picture.resize((400, 240), Image.LANCZOS))
        self.assert_borders_are_clean()

    def test_mistakes_are_explained(self):
        self.put_map("map.png", lambda picture: picture.crop((0, 0, 300, 480)))
        self.assertIn("the map is 300x480 and the scene 800x480", self.refusal("wood"))
        self.put("exhibit.ini", "[wood]\nmap = wood/map.png\n")
        self.assertIn("none of its colours has a name", self.refusal("wood"))


class Cards(SceneRig):
    def test_the_glow_follows_the_outline_and_leaves_the_object_as_it_was(self):
        self.put_scene("wood", {})
        self.put("wood/02 sun.png", disc((400, 240), 80, RED))
        before, after = self.look("wood"), self.look("wood", taps((400, 240)))
        changed = (before != after).any(axis=2)
        self.assertFalse(changed[where(before, RED)].any())
        for angle in np.linspace(0, 2 * np.pi, 24):
            x, y = 400 + 84 * np.cos(angle), 240 + 84 * np.sin(angle)
            self.assertTrue(changed[round(y), round(x)])
        self.assertFalse(changed[240 - 78, 400 - 78], "a corner of its box is lit")

    def test_a_card_with_a_photo_never_covers_its_object(self):
        self.put("_photos/fox.jpg", Image.new("RGB", (900, 600), CYAN))
        self.put("exhibit.ini", f"[wood/fox]\ntext = {STORY * 2}\ncredit = A museum\n"
                 "photo = _photos/fox.jpg\n")
        for box in (330, 180, 470, 300), (0, 0, 400, 380), (20, 110, 780, 150):
            self.put_scene("wood", {"fox": (box, RED)})
            for size in "800x480", "480x800":
                before = where(self.look("wood", size=size), RED)
                after = self.look("wood", taps(middle_of(before)), size=size)
                self.assertTrue(where(after, RED)[before].all(), (box, size))
                self.assertGreater(where(after, CYAN, 6).sum(), 2000, (box, size))
                self.assertGreater(where(after, PAPER).sum(), 5000, (box, size))

    def test_two_children_each_get_a_card_and_a_miss_closes_the_nearer(self):
        self.put_scene("wood", {"fox": (FOX, RED), "owl": (OWL, BLUE)})
        both = "down 1 200 200\ndown 2 550 250\nwait 80\nup 2\nup 1\n"
        self.assertEqual(sorted(picks(self.play("wood", both))), ["fox", "owl"])
        paper = where(self.look("wood", both), PAPER)[:384]
        self.assertTrue(paper[:, :380].any() and paper[:, 420:].any())
        paper = where(self.look("wood", both + "wait 500\n" + taps((20, 200))), PAPER)[:384]
        self.assertTrue(paper[:, 420:].any() and not paper[:, :330].any())

    def test_one_childs_card_does_not_put_a_timer_on_anothers(self):
        self.put_scene("wood", {"fox": (FOX, RED), "owl": (OWL, BLUE)})
        both = taps((200, 200), (550, 250))
        self.assertTrue((self.look("wood", both) == self.look("wood", both + "wait 50000\n")).all())

    def test_a_card_survives_a_change_of_screen(self):
        self.put_scene("wood", {"fox": (FOX, RED)})
        shot = self.look("wood", taps((200, 200)) + "display 1280x720 90\n")
        self.assertGreater(where(shot, PAPER)[:1000].sum(), 2000)

    def test_a_still_scene_presents_no_frames_even_with_a_card_open(self):
        self.put_scene("wood", {"fox": (FOX, RED)})
        for script in "", taps((200, 200)) + "wait 1000\n":
            self.assertEqual(self.frames("wood", script + "wait 40000\n"),
                             self.frames("wood", script))


class Motion(SceneRig):
    def poses(self):
        self.play("wood", "".join(f"wait 700\nscreenshot {i}.png\n" for i in range(5)))
        return [where(self.shot(f"{i}.png"), RED) for i in range(5)]

    def test_sway_bends_the_top_and_leaves_the_foot(self):
        self.put_scene("wood", {"kelp": ((300, 120, 320, 370), RED)})
        self.put("exhibit.ini", "[wood/kelp]\nmotion = sway\n")
        poses = self.poses()
        self.assertEqual({(pose.sum(), pose[369].argmax()) for pose in poses}, {(20 * 250, 300)})
        self.assertGreater(len({pose[120].argmax() for pose in poses}), 2)

    def test_drift_moves_the_whole_object(self):
        self.put_scene("wood", {"fish": (FOX, RED)})
        self.put("exhibit.ini", "[wood/fish]\nmotion = drift\n")
        poses = self.poses()
        self.assertEqual({pose.sum() for pose in poses}, {100 * 100})
        self.assertGreater(len({middle_of(pose) for pose in poses}), 2)

    def test_a_folder_of_frames_plays_and_is_picked_by_the_frame_that_shows(self):
        self.put_scene("wood", {})
        self.put("wood/02 owl/1.png", cut_out(SIZE, FOX, RED))
        self.put("wood/02 owl/2.png", cut_out(SIZE, OWL, RED))
        self.put("exhibit.ini", "[wood/owl]\nfps = 0.5\n")
        both = taps((200, 200), (550, 250))
        self.assertEqual(picks(self.play("wood", f"{both}wait 1500\n{both}")),
                         ["owl", None, None, "owl"])
