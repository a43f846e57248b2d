"""OpenRaster and Photoshop files play, and look, as they did in the paint program."""

import json
import shutil
import struct
import sys
from dataclasses import replace

import numpy as np
from PIL import Image, ImageCms, ImageDraw, ImageFilter
from rig import DATA, ROOT, Rig, encoded, named, needs_data, photograph, picks, targets

sys.path.append(str(ROOT / "tests/soak"))
from paint_program import MODES, Layer, Photoshop, flatten, openraster  # noqa: E402

SIZE = (400, 240)
MIDDLE = np.s_[48:192, 60:340]  # which no control covers
RED, BLUE, GREY = (230, 60, 30, 255), (40, 90, 220, 255), (128, 128, 128, 255)
GROUND = Layer("sea", photograph(*SIZE))


def patch(name, box, colour, **keys):
    size = (box[2] - box[0], box[3] - box[1])
    return Layer(name, Image.new("RGBA", size, colour), box[:2], **keys)


def soft_disc(box):
    disc = Image.new("L", SIZE)
    ImageDraw.Draw(disc).ellipse(box, 255)
    return disc.filter(ImageFilter.GaussianBlur(4))


def blob(name, box, seed, **keys):
    picture = photograph(*SIZE, seed)
    picture.putalpha(soft_disc(box))
    return Layer(name, picture, **keys)


FOX, OWL = blob("fox", (90, 70, 210, 170), 1), blob("owl", (180, 70, 300, 170), 2)
SHADE = blob("shade", (60, 120, 340, 190), 3)


class LayeredRig(Rig):
    def save(self, name, layers, flattened=None, **way):
        save = openraster if name.endswith(".ora") else Photoshop(**way).save
        self.put(name, save(layers, SIZE, flattened))

    def look(self, *names, size="400x240"):
        self.replay("".join(f"open {name}\nwait 600\nscreenshot {name}.png\n" for name in names),
                    size=size)
        return [self.shot(f"{name}.png") for name in names]

    def assert_like(self, shot, expected, tolerance=3, percentile=100):
        difference = abs(shot - np.array(expected.convert("RGB"), dtype=int))[MIDDLE]
        self.assertLessEqual(np.percentile(difference, percentile), tolerance)

    def assert_all_look_right(self, ending, stacks, **limits):
        for name, layers in stacks.items():
            self.save(f"{name}.{ending}", layers)
        for name, shot in zip(stacks, self.look(*stacks)):
            with self.subTest(name):
                self.assert_like(shot, flatten(stacks[name], SIZE), **limits)

    def touchable(self, name):
        events = self.replay(f"open {name}\nwait 600\ntargets", size="400x240")
        return set(targets(events)) - {"home", "zoom-in", "zoom-out", "larger-text", "access"}

    def findings(self, word, status=0):
        done = self.vitrine("check", self.exhibit, "--json", "--size", "400x240", status=status)
        messages = (json.loads(line)["message"] for line in done.stdout.splitlines())
        return [message for message in messages if word in message]


class PhotoshopFiles(LayeredRig):
    LAYERS = [
        GROUND,
        Layer("empty"),
        patch("ghost", (100, 60, 300, 180), BLUE, hidden=True),
        Layer("hidden group", layers=[patch("bat", (100, 60, 300, 180), BLUE)], hidden=True),
        patch("02 Лиса 🦊", (-50, 100, 160, 400), RED, opacity=0.8, fill=0.6),
        Layer("birds", mode="pass", mask=soft_disc((150, 40, 330, 200)), layers=[
            Layer("owls", layers=[replace(OWL, mask=soft_disc((220, 60, 340, 150)).point(
                lambda level: 255 - level))], opacity=0.9)]),
    ]

    def test_names_order_groups_opacity_and_masks_are_kept_however_it_is_saved(self):
        ways = {"a.psd": {}, "b.PSB": dict(large=True), "c.psd": dict(compression=0),
                "d.psd": dict(compression=2), "e.psd": dict(depth=16, compression=3),
                "f.psb": dict(large=True, depth=16), "g.psd": dict(model="CMYK", compression=3),
                "h.psd": dict(model="L")}
        expected = flatten(self.LAYERS, SIZE)
        for name, way in ways.items():
            self.save(name, self.LAYERS, expected, **way)
        for name, shot in zip(ways, self.look(*"abcdefgh")):
            with self.subTest(name):
                self.assert_like(shot, expected.convert("L") if name == "h.psd" else expected)
        self.assertEqual(self.touchable("a"), {"Лиса 🦊", "owl"})

    def test_lab_and_linear_light(self):
        layers = [GROUND, replace(FOX, mask=soft_disc((120, 60, 340, 150))), OWL]
        ways = {"a.psd": dict(model="LAB"), "b.psd": dict(model="LAB", depth=16),
                "c.psd": dict(depth=32, compression=3), "d.psb": dict(depth=32, large=True)}
        for name, way in ways.items():
            self.save(name, layers, **way)
        for name, shot in zip(ways, self.look(*"abcd")):
            with self.subTest(name):
                self.assert_like(shot, flatten(layers, SIZE), tolerance=6, percentile=99)

    def test_a_flattened_pictures_soft_edges_keep_their_colour_with_or_without_a_matte(self):
        mist = replace(FOX, opacity=0.5)
        shots = []
        for way in None, dict(mattes=True), dict(mattes=False), dict(mattes=False, depth=16):
            shutil.rmtree(self.exhibit)
            if way:
                self.save("a.gallery.psd", [mist], **way)
            else:
                self.put("a.gallery.png", flatten([mist], SIZE))
            shots += self.look("a")
        for other in shots[1:]:
            self.assertLessEqual(abs(other - shots[0]).max(), 3)

    def test_a_background_may_be_painted_over_the_programs_white_one(self):
        paper = patch("Background", (0, 0, *SIZE), "white")
        sea = replace(GROUND, picture=GROUND.picture.convert("RGBA"))
        holed = replace(sea, picture=sea.picture.copy())
        holed.picture.putpixel((399, 239), (0, 0, 0, 200))
        for ending in "psd", "ora":
            self.save(f"{ending}.{ending}", [paper, sea, FOX, replace(SHADE, mode="multiply")])
            self.assertEqual(self.touchable(ending), {"fox"})
        self.assertEqual(self.findings("sea"), [])
        self.save("holed.psd", [paper, holed, FOX])
        self.save("erased.ora", [paper, Layer("group", layers=[sea, replace(SHADE, mode="erase")]),
                                 FOX])
        for name in "holed", "erased":
            self.assertEqual(self.touchable(name), {"sea", "fox"})

    def test_colours_follow_the_profile(self):
        profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
        red, blue = profile.index(b"rXYZ"), profile.index(b"bXYZ")
        profile[red], profile[blue] = profile[blue], profile[red]
        self.save("reef.psd", [GROUND, FOX], profile=bytes(profile))
        swapped = Image.merge("RGB", flatten([GROUND, FOX], SIZE).split()[2::-1])
        self.assert_like(*self.look("reef"), swapped)

    def test_a_fill_layer_needs_no_pixels(self):
        colour = b"".join(key + b"doub" + struct.pack(">d", level)
                          for key, level in zip((b"Rd  ", b"Grn ", b"Bl  "), RED))
        mask = soft_disc((150, 60, 250, 160))
        expected = flatten([GROUND, patch("sun", (0, 0, *SIZE), RED, mask=mask)], SIZE)
        self.save("reef.psd", [GROUND, Layer("sun", mask=mask, blocks={b"SoCo": colour})], expected)
        self.assert_like(*self.look("reef"), expected)

    def test_a_mask_keeps_its_feather(self):
        mask = Image.new("L", SIZE)
        mask.paste(255, (150, 80, 250, 160))
        sun = patch("sun", (0, 0, *SIZE), RED, mask=mask, feather=6)
        self.save("reef.psd", [GROUND, sun])
        sun.mask = mask.filter(ImageFilter.GaussianBlur(6))
        self.assert_like(*self.look("reef"), flatten([GROUND, sun], SIZE), tolerance=6)

    def test_a_file_that_cannot_be_played_gets_its_cause_and_a_remedy(self):
        whole = Photoshop().save([GROUND, FOX], SIZE)
        self.put("torn.psd", whole[:len(whole) // 2])
        self.put("inks.psd", whole[:25] + b"\7" + whole[26:])
        self.put("text.psd", "not a picture")
        self.save("none.psd", [replace(GROUND, hidden=True)])
        self.save("album.gallery/lean.psd", [GROUND, FOX], compatible=False)
        said = "\n".join(self.findings(".psd: ", status=1))
        for pattern in ("torn.psd: .*cut short", "inks.psd: .*Multichannel.*RGB",
                        "text.psd: .*not a Photoshop", "none.psd: .*no visible layer",
                        "lean.psd: .*Maximize Compatibility"):
            self.assertRegex(said, pattern)


class Shading(LayeredRig):
    def test_every_blend_mode_is_baked_into_what_lies_beneath(self):
        modes = [mode for mode in MODES if mode not in ("normal", "pass")]
        layers = [GROUND, patch("crab", (60, 80, 340, 120), RED)] + [
            Layer(mode, photograph(10, 140, i), (62 + 11 * i, 50), mode=mode, opacity=0.8)
            for i, mode in enumerate(modes)]
        for ending in "psd", "ora":
            self.save(f"{ending}.{ending}", layers)
            # A mode that picks one of two colours may pick the other where they are as light.
            self.assert_like(*self.look(ending), flatten(layers, SIZE), percentile=99.9)
            self.assertEqual(self.touchable(ending), {"crab"})

    def test_photoshop_clips_to_the_one_layer_beneath(self):
        clipped = replace(SHADE, clipped=True)
        self.assert_all_look_right("psd", {
            "plain": [GROUND, FOX, OWL, clipped],
            "several": [GROUND, replace(FOX, opacity=0.7), replace(clipped, mode="multiply"),
                        patch("no", (0, 0, *SIZE), BLUE, clipped=True, hidden=True),
                        patch("light", (0, 0, 150, 150), GREY, clipped=True, mode="overlay"), OWL],
            "group": [GROUND, Layer("both", layers=[FOX, OWL]), clipped],
            "hidden-base": [GROUND, FOX, replace(OWL, hidden=True), clipped],
            "on-shading": [GROUND, FOX, replace(OWL, mode="multiply"), clipped],
        })
        self.assertEqual(self.touchable("several"), {"fox", "owl"})

    def test_groups_isolate_their_shading_or_pass_it_through(self):
        multiply = replace(SHADE, mode="multiply")
        stacks = {
            "isolated": [GROUND, Layer("group", layers=[FOX, multiply]), OWL],
            "through": [GROUND, OWL, Layer("group", layers=[FOX, multiply], mode="pass")],
            "faded": [GROUND, FOX, Layer("group", layers=[multiply], mode="pass", opacity=0.5)],
            "blended": [GROUND, FOX, Layer("group", layers=[OWL, SHADE], mode="screen")],
            "top": [GROUND, FOX, multiply, OWL],
        }
        self.assert_all_look_right("psd", stacks)
        self.assert_all_look_right("ora", {f"{name}2": stacks[name] for name in stacks})
        self.assertEqual(self.touchable("isolated"), {"fox", "owl"})
        tap = "open isolated\nwait 600\ntap 150 165\ntap 320 155\n"
        self.assertEqual(picks(self.replay(tap, "--diagonal", 40, size="400x240")), ["fox", None])

    def test_shading_on_translucent_paint_allows_for_what_shows_through(self):
        mist = patch("mist", (80, 60, 320, 180), (90, 160, 130, 255), opacity=0.6)
        light = patch("light", (0, 0, *SIZE), (200, 180, 70, 255), mode="overlay")
        self.assert_all_look_right("psd", {
            "plain": [GROUND, mist, light],
            "grouped": [GROUND, Layer("group", layers=[mist]), light],
            "through": [GROUND, Layer("group", layers=[mist, light], mode="pass")],
        })

    def test_krita_inherits_alpha_and_erases(self):
        self.assert_all_look_right("ora", {
            "atop": [GROUND, Layer("group", layers=[FOX, OWL, replace(SHADE, atop=True)])],
            "forgotten": [GROUND,
                          Layer("a", layers=[FOX, replace(SHADE, atop=True, mode="multiply")]),
                          Layer("b", layers=[OWL, blob("mist", (250, 50, 340, 100), 4,
                                                       mode="screen")])],
            "erase": [GROUND, Layer("group", layers=[FOX, replace(SHADE, mode="erase")])],
            "keep": [GROUND, Layer("group", layers=[FOX, replace(SHADE, mode="keep")])],
        })

    def test_gimps_psd_clips_a_mode_to_what_its_group_has_painted(self):
        for name, atop in ("clipped", True), ("spilled", False):
            layers = [GROUND,
                      Layer("group", layers=[FOX, replace(SHADE, mode="multiply", atop=atop)])]
            self.save(f"{name}.psd", layers, signs=False)
            self.assert_like(*self.look(name), flatten(layers, SIZE))

    def test_shading_stays_on_an_object_at_other_sizes_from_the_cache_and_zoomed_in(self):
        size = (1600, 960)
        layers = [patch("sea", (0, 0, *size), BLUE), patch("crab", (601, 301, 999, 659), RED),
                  patch("shade", (0, 480, 1600, 960), GREY, clipped=True, mode="multiply")]
        self.put("reef.psd", Photoshop().save(layers, size, Image.new("RGB", size)))
        pinch = ("down 1 180 120\ndown 2 220 120\n" + "".join(
            f"wait 20\nmove 1 {180 - i} 120\nmove 2 {220 + i} 120\n" for i in range(4, 44, 4)) +
            "wait 200\nup 1\nup 2\n")
        for _ in range(2):
            events = self.replay(f"open reef\nwait 600\nscreenshot far.png\n{pinch}wait 1500\n"
                                 "screenshot near.png", size="400x240")
            self.assertGreater(named(events, "view")[-1]["rect"][2], 600)
            for name in "far.png", "near.png":
                found = self.shot(name)[[100, 140], 200]
                self.assertLessEqual(abs(found - [RED[:3], (115, 30, 15)]).max(), 4, name)

    def test_each_game_of_layers_takes_shading(self):
        dusk = replace(SHADE, name="dusk", mode="multiply")
        sea = replace(GROUND, picture=GROUND.picture.convert("RGBA"))
        self.save("a.find.ora", [sea, Layer("group", layers=[FOX, dusk]), OWL, dusk])
        self.save("b.jigsaw.psd", [sea, FOX, dusk])
        self.save("c.runner.psd", [sea, patch("player", (40, 150, 90, 200), RED),
                                   replace(SHADE, clipped=True), dusk])
        self.assertEqual(self.findings("dusk"), [])

    def test_a_section_about_shading_is_told_why_it_has_no_object(self):
        self.save("reef.psd", [GROUND, FOX, replace(SHADE, clipped=True)])
        self.put("exhibit.ini", "[reef/shade]\ntitle = Shade\n")
        self.assertRegex(*self.findings("[reef/shade]"), "is shading.*unclip it")


class Flattened(LayeredRig):
    GLOWING = [GROUND, replace(FOX, blocks={b"lfx2": bytes(8)}), OWL]
    WITH_GLOW = flatten([GROUND, blob("glow", (80, 60, 220, 180), 5), FOX, OWL], SIZE)

    def test_check_names_only_what_is_missed(self):
        self.save("glow.psd", self.GLOWING, self.WITH_GLOW)
        self.save("unseen.psd", self.GLOWING)
        self.save("curves.psd", [GROUND, FOX, Layer("Curves 1", blocks={b"curv": bytes(4)})],
                  compatible=False)
        self.save("filtered.ora", [GROUND, FOX, OWL],
                  flatten([GROUND, FOX, blob("owl", (180, 70, 300, 170), 6)], SIZE))
        self.save("odd.ora", [GROUND, FOX, replace(SHADE, mode="krita:gamma_dark")], self.WITH_GLOW)
        self.save("right.ora", [GROUND, FOX, replace(SHADE, mode="multiply")])
        found = sorted(self.findings('layer "'))
        self.assertEqual(len(found), 4, found)
        self.assertRegex(found[0], 'curves.psd: layer "Curves 1": an adjustment layer .*merge')
        self.assertRegex(found[1], 'filtered.ora: at layer "owl", .*differs.*Krita')
        self.assertRegex(found[2], 'glow.psd: layer "fox": a layer effect .*Rasterize')
        self.assertRegex(found[3], 'odd.ora: layer "shade": a blend mode')

    def test_a_puzzle_a_gallery_and_a_photo_show_the_flattened_picture(self):
        png = encoded(self.WITH_GLOW)
        shots = []
        for ending in "png", "psd", "ora":
            shutil.rmtree(self.exhibit)
            for name in "a.puzzle", "b.gallery/one", "b.gallery/two", "c.gallery", "_photo":
                if ending == "png" or (ending, name) == ("ora", "a.puzzle"):
                    self.put(f"{name}.png", png)
                else:
                    self.save(f"{name}.{ending}", self.GLOWING, self.WITH_GLOW)
            self.put("exhibit.ini", f"[d]\ntype = page\ntext = Hello\nphoto = _photo.{ending}\n")
            shots.append(np.array(self.look(*"abcd")))
        for other in shots[1:]:
            self.assertLessEqual(np.percentile(abs(other - shots[0]), 99.5), 6)

    def test_a_file_with_no_layers_is_a_picture(self):
        self.save("plain.psd", [], photograph(*SIZE))
        self.assertTrue(named(self.replay("open plain\nwait 600"), "board"))

    @needs_data
    def test_real_files_pass_check_and_only_what_they_lose_is_named(self):
        for path in [*DATA.glob("psd/*.ps?"), *DATA.glob("photos/*.ora")]:
            shutil.copy(path, self.exhibit / f"{path.stem}-{path.suffix[1:]}{path.suffix}")
        found = self.findings("is not drawn") + self.findings("flattened")
        self.assertEqual({message.split("-psd")[0] for message in found},
                         {"clipping-mask2", "layer_effects"}, found)
