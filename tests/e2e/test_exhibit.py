"""The curator's folder: names, order, OpenRaster, mistakes, limits, and `vitrine new`."""

import os
import random
import re
import shutil
import unicodedata
import zipfile

import numpy as np
from PIL import Image
from rig import DATA, Rig, cut_out, encoded, needs_data, photograph, picks

SIZE = (400, 240)
RED, GREEN = (255, 0, 0, 255), (0, 255, 0, 255)
# On a canvas of SIZE. They overlap around the middle of the screen.
LEFT, RIGHT = (120, 90, 220, 150), (180, 90, 280, 150)


class ExhibitRig(Rig):
    def scene(self, *names):
        """Three layers, bottom first: a ground, a red patch, and a green one partly over it."""
        for name, layer in zip(names, (photograph(*SIZE), cut_out(SIZE, LEFT, RED),
                                       cut_out(SIZE, RIGHT, GREEN))):
            self.put(name, layer)

    def ora(self, name, stack, size=SIZE, **members):
        with zipfile.ZipFile(self.exhibit / name, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("stack.xml", f'<image w="{size[0]}" h="{size[1]}"><stack>{stack}'
                                          "</stack></image>")
            for member, picture in members.items():
                archive.writestr(member, encoded(picture))

    def picks(self, activity):
        """What is at the red patch, at the overlap and on the ground."""
        events = self.replay(f"open {activity}\nwait 1000\ntap 260 240\ntap 400 240\ntap 400 100")
        return picks(events)

    def mistakes(self):
        lines = self.vitrine("check", self.exhibit, "--size", "400x240", status=1).stderr
        return [line for line in lines.splitlines() if not line.startswith("advice")]

    def assert_mistakes(self, *patterns):
        lines = self.mistakes()
        for pattern in patterns:
            self.assertEqual(len([line for line in lines if re.search(pattern, line)]), 1,
                             (pattern, lines))
        self.assertEqual(len(lines), len(patterns), lines)

    def sections(self):
        self.vitrine("new", self.exhibit)
        return re.findall(r"^\[(.*)\]$", (self.exhibit / "exhibit.ini").read_text(), re.M)[1:]


class Folders(ExhibitRig):
    def test_layers_stack_in_natural_order_and_lose_their_numbers(self):
        self.scene("wood/1 sky.png", "wood/9 fox.PNG", "wood/10 1914 medal.png")
        self.assertEqual(self.picks("wood"), ["fox", "1914 medal", None])

    def test_photoshop_numbers_the_top_layer_first(self):
        for prefix in ("wood", "", "my_wood_2"):
            self.scene(f"w{prefix}/{prefix}_0002_Sky.png", f"w{prefix}/{prefix}_0001_Red-fox.png",
                       f"w{prefix}/{prefix}_0000s_0000_Owl.png")
            self.assertEqual(self.picks(f"w{prefix}"), ["Red-fox", "Owl", None])

    def test_layers_of_one_name_are_one_object_and_a_folder_is_frames(self):
        self.scene("wood/01 sky.png", "wood/02 Fox.png", "wood/03 fox/1.png")
        self.assertEqual(self.picks("wood"), ["Fox", "Fox", None])

    def test_any_shuffle_of_files_keeps_the_menu_in_natural_order(self):
        numbers = random.Random(1).sample(range(1, 999), 30)
        for number in numbers:
            self.put(f"{number:0{number % 4}}{' -_'[number % 3]}p{number}.png", photograph(8, 8))
        self.assertEqual(self.sections(), [f"p{number}" for number in sorted(numbers)])

    def test_junk_and_files_set_aside_are_skipped(self):
        self.scene("wood/1 sky.png", "wood/2 fox.png", "wood/3 owl.png")
        for junk in (".DS_Store", "._wood.png", "Thumbs.db", "desktop.ini", "__MACOSX/a.png",
                     "$RECYCLE.BIN/b.png", "wood/._2 fox.png", "wood/Thumbs.db", "_photos/c.png",
                     "System Volume Information/d.png", "sounds/e.wav", "wood/_old.png"):
            self.put(junk, b"\0junk")
        self.assertEqual(self.sections(), ["wood", "wood/sky", "wood/fox", "wood/owl"])
        self.vitrine("check", self.exhibit, "--size", "400x240")

    def test_names_match_in_any_case_and_composition(self):
        self.scene(*(unicodedata.normalize("NFD", f"Forêt/{name}.png")
                     for name in ("1 ciel", "2 Écureuil", "3 hibou")))
        self.put("exhibit.ini", "[FORÊT / écureuil]\nROLE = Scenery\n")
        self.assertEqual(self.picks("forêt"), [None, "hibou", None])

    def test_a_file_that_a_key_names_is_no_activity_and_no_layer(self):
        self.scene("wood/1 sky.png", "wood/2 fox.png", "wood/3 owl.png")
        for name in ("Logo.png", "wood/fox.jpg", "harbour.png"):
            self.put(name, photograph(90, 60))
        self.put("exhibit.ini", "[exhibit]\nlogo = logo.PNG\n[harbour]\n[wood/fox]\n"
                                "photo = wood\\fox.jpg\n[wood/owl]\nphoto = harbour.png")
        done = self.vitrine("check", self.exhibit, "--size", "400x240")
        self.assertIn("Played 2 activities", done.stdout)


class Mistakes(ExhibitRig):
    def test_all_are_reported_at_once_and_the_rest_still_plays(self):
        self.scene("wood/1 sky.png", "wood/2 fox.png", "wood/3 owl.png")
        self.scene("pond/1 sky.png", "pond/2 newt.png")
        self.put("pond/3 frog.png", cut_out((50, 40), (0, 0, 9, 9), RED))
        for name in ("harbour.png", "02 Harbour.jpg", "exhibit.png", "boat.png"):
            self.put(name, photograph(*SIZE))
        self.put("broken.png", b"no picture")
        self.put("torn.png", encoded(photograph(*SIZE))[:9000])
        self.put("exhibit.ini", "[harbuor]\n[harbour]\nsize = 1\ntitel = Port\n[wood/fxo]\n"
                                "[wood/owl]\nphoto = baot.png\n[boat]\ntype = puzle\nsize = 3\n")
        self.assert_mistakes(
            r'^exhibit.ini:1: \[harbuor\].*"Harbour"',
            r"^exhibit.ini:3: size = 1: expected 2 to 8$",
            r'^exhibit.ini:4: titel.*"title"', r'^exhibit.ini:5: .*"fox"',
            r'^exhibit.ini:7: .*"boat.png"', r'^exhibit.ini:9: .*"puzzle"\?',
            r"^harbour.png: .*02 Harbour.jpg", r"^exhibit.png: .*rename", r"^broken.png: ",
            r"^torn.png: ", r"^pond/3 frog.png: 50x40 .* 400x240: export .* canvas")
        self.assertEqual(self.picks("wood"), ["fox", "owl", None])

    def test_habits_from_other_programs_are_answered_with_the_right_line(self):
        self.put("harbour.png", photograph(*SIZE))
        self.put("_photos/old/quay.png", photograph(*SIZE))
        self.put("litter.sort/glass/jar.png", cut_out(SIZE, LEFT, RED))
        self.put("exhibit.ini", "[harbour]\ntitle: Port\nTitle (fr) = Port\ntext_de = Hafen\n"
                                "description = Boats\nposter = quay.png\nNote: no key\n"
                                "[litter/jar]\nbins = glas\n")
        self.assert_mistakes(":2: .*= in place of the colon", r':3: .*mean "title\[fr\]"',
                             r':4: .*mean "text\[de\]"', ':5: .*mean "text"',
                             ':6: .*mean "_photos/old/quay.png"', ":7: .*start with a space",
                             ':9: .*mean "glass"')

    def advice(self, folder):
        return self.vitrine("check", folder, "--size", "400x240").stderr

    def test_a_country_is_told_from_its_language_and_a_name_is_a_title(self):
        self.put("harbour.png", photograph(*SIZE))
        self.put("exhibit.ini", "languages = en, jp\n[harbour]\ntitle[jp] = Minato\n")
        said = self.advice(self.exhibit)
        self.assertRegex(said, '"jp" is a country.*"ja"')
        self.assertNotIn("title[en]", said)

    def test_the_folder_of_one_game_is_told_from_an_exhibit(self):
        self.scene("wood/1 sky.png", "wood/2 fox.png", "wood/3 owl.png")
        self.put("litter.sort/glass/jar.png", cut_out(SIZE, LEFT, RED))
        for name in "abc":
            self.put(f"_gallery/{name}.png", photograph(*SIZE))
        for folder, warned in (("wood", True), ("litter.sort", True), ("_gallery", False),
                               (".", False)):
            self.assertEqual("one game" in self.advice(self.exhibit / folder), warned, folder)

    def test_a_damaged_logo_or_photo_is_named_once(self):
        self.scene("wood/1 sky.png", "wood/2 fox.png")
        self.put("_torn.png", encoded(photograph(*SIZE))[:9000])
        self.put("exhibit.ini", "logo = _torn.png\n[wood/fox]\nphoto = _torn.png")
        self.assert_mistakes("^_torn.png: ")

    def test_a_newer_format_is_refused_and_nothing_else_is_blamed(self):
        self.put("harbour.png", photograph(*SIZE))
        self.put("exhibit.ini", "[exhibit]\nformat = 2\nhologram = yes\nnew syntax\n")
        self.assert_mistakes("^exhibit.ini:2: format = 2: .*update Vitrine")

    def test_an_empty_folder_and_a_misnamed_ini_are_explained(self):
        self.assert_mistakes("no pictures")
        self.put("harbour.png", photograph(*SIZE))
        self.put("exhibit.ini.txt", "[exhibit]\n")
        self.assert_mistakes("^exhibit.ini.txt: .*named exhibit.ini")

    def test_nothing_reaches_outside_the_folder(self):
        outside = self.scratch / "exhibit-outside.png"
        photograph(*SIZE).save(outside)
        self.put("harbour.png", photograph(*SIZE))
        (self.exhibit / "inside.png").symlink_to("harbour.png")
        (self.exhibit / "link.png").symlink_to(outside)
        (self.exhibit / "_up").symlink_to(self.scratch)
        os.mkfifo(self.exhibit / "pipe.png")
        self.ora("reef.ora", f'<layer name="a" src="../{outside.name}"/>')
        self.put("exhibit.ini", f"[exhibit]\nlogo = ../{outside.name}\n[harbour]\n"
                                f"poster = {outside}\n[inside]\nposter = _up/{outside.name}\n")
        self.assert_mistakes(":2: .*outside the", ":4: .*outside the", ":6: .*outside the",
                             "^link.png: ", "^pipe.png: ", "^reef.ora: .*missing from inside")

    def test_limits_are_refused_by_name(self):
        speck = encoded(photograph(2, 2))
        for number in range(501):
            self.put(f"many.explore/{number} l{number}.png", speck)
        self.ora("vast.ora", '<layer src="a"/>', size=(20000, 20000), a=photograph(2, 2))
        self.ora("deep.ora", "<stack>" * 99 + "</stack>" * 99)
        self.ora("tall.ora", '<layer src="a"/>' * 501, a=photograph(2, 2))
        self.assert_mistakes("^many.explore: over 500 layers", "^vast.ora: .*200 megapixels",
                             "^deep.ora: .*deep", "^tall.ora: over 500 layers")


class OpenRaster(ExhibitRig):
    def assert_shows(self, activity, expected, percentile=100):
        """Compares the middle of the screen, which no control covers."""
        width, height = expected.size
        self.replay(f"open {activity}\nwait 1000\nscreenshot s.png", size=f"{width}x{height}")
        middle = np.s_[height // 5:height * 4 // 5, width * 3 // 20:width * 17 // 20]
        difference = self.shot("s.png") - np.array(expected.convert("RGB"), dtype=int)
        self.assertLessEqual(np.percentile(abs(difference[middle]), percentile), 3)

    def test_order_offsets_opacity_groups_and_hidden_layers_are_kept(self):
        self.ora("reef.ora",
                 '<stack visibility="hidden"><layer name="veil" src="ground"/></stack>'
                 '<stack opacity="0.5" x="100"><layer name="02 eel" src="eel" x="80" y="90"/>'
                 '</stack><layer name="crab &amp; co" src="crab" x="120" y="90"/>'
                 '<layer name="ghost" src="none" visibility="hidden" composite-op="svg:plus"/>'
                 '<layer name="ground" src="ground"/>',
                 ground=photograph(*SIZE), crab=Image.new("RGBA", (100, 60), RED),
                 eel=Image.new("RGBA", (100, 60), GREEN))
        expected = photograph(*SIZE).convert("RGBA")
        expected.alpha_composite(cut_out(SIZE, LEFT, RED))
        expected.alpha_composite(cut_out(SIZE, RIGHT, (0, 255, 0, 128)))
        self.assert_shows("reef", expected)
        self.assertEqual(self.picks("reef"), ["crab & co", "eel", None])
        self.vitrine("check", self.exhibit, "--size", "400x240")

    def test_a_faded_group_fades_as_one_picture(self):
        self.ora("reef.ora",
                 '<stack opacity="0.6"><layer name="eel" src="eel" x="180" y="90"/>'
                 '<stack opacity="0.8"><layer name="ray" src="ray"/><layer name="crab" src="crab"/>'
                 '</stack></stack><layer name="ground" src="ground"/>',
                 ground=photograph(*SIZE), crab=cut_out(SIZE, LEFT, RED),
                 ray=cut_out(SIZE, (150, 60, 200, 120), (0, 0, 255, 200)),
                 eel=Image.new("RGBA", (100, 60), GREEN))

        def faded(picture, opacity):
            picture.putalpha(picture.getchannel("A").point(lambda alpha: round(alpha * opacity)))
            return picture

        inner = faded(Image.alpha_composite(
            cut_out(SIZE, LEFT, RED), cut_out(SIZE, (150, 60, 200, 120), (0, 0, 255, 200))), 0.8)
        outer = faded(Image.alpha_composite(inner, cut_out(SIZE, RIGHT, GREEN)), 0.6)
        self.assert_shows("reef", Image.alpha_composite(photograph(*SIZE).convert("RGBA"), outer))

    def test_damaged_files_get_a_line_each(self):
        self.ora("good.ora", '<layer src="a"/>', a=photograph(*SIZE))
        whole = (self.exhibit / "good.ora").read_bytes()
        self.put("torn.ora", whole[:len(whole) // 2])
        self.ora("empty.ora", "")
        self.ora("xml.ora", "<layer")
        self.assert_mistakes("^torn.ora: ", "^empty.ora: .*no visible layer", "^xml.ora: ")

    @needs_data
    def test_real_files_look_as_their_painters_saved_them(self):
        for name in ("gimp-7-layers", "mypaint-5-layers"):
            shutil.copy(DATA / f"photos/{name}.ora", self.exhibit)
            with zipfile.ZipFile(self.exhibit / f"{name}.ora") as archive:
                # GIMP blends soft edges in linear light.
                self.assert_shows(name, Image.open(archive.open("mergedimage.png")), 98)


class Starter(ExhibitRig):
    def test_keys_are_explained_at_an_object_and_labels_are_ready_to_translate(self):
        self.scene("wood/1 sky.png", "wood/2 fox.png")
        self.sections()
        text = (self.exhibit / "exhibit.ini").read_text()
        self.assertGreater(text.index("; role ="), text.index("[wood/fox]"))
        labels = text[text.index(";   [exhibit/labels]"):].replace(";   ", "")
        self.assertIn("larger-text[xx] = Larger text", labels)
        self.put("exhibit.ini", "languages = sw\n" + labels.replace("[xx]", "[sw]"))
        self.assertNotIn("labels", self.vitrine("check", self.exhibit, "--size", "400x240").stderr)

    def test_it_changes_nothing_and_is_never_overwritten(self):
        self.scene("oak-wood/1 sky.png", "oak-wood/2 [fox] = #1;.png", "oak-wood/3 owl\nx.png")
        script = "open oak-wood\nwait 1000\ntap 260 240\nwait 600\nscreenshot {}.png"
        self.replay(script.format("bare"))
        self.assertEqual(self.sections(), ["oak-wood", "oak-wood/sky", "oak-wood/[fox] = #1;",
                                           "oak-wood/owl x"])
        self.vitrine("check", self.exhibit, "--size", "400x240")
        self.replay(script.format("started"))
        self.assertTrue((self.shot("bare.png") == self.shot("started.png")).all())
        for name in ("Exhibit.INI", "exhibit.ini"):
            next(self.exhibit.glob("*.[iI]*")).rename(self.exhibit / name)
            self.put(name, "; mine")
            self.vitrine("new", self.exhibit, status=1)
            self.assertEqual([ini.read_text() for ini in self.exhibit.glob("*.[iI]*")], ["; mine"])
