"""Which folders are galleries, and how exhibit.ini reaches their pictures and places."""

import json

from PIL import Image

from rig import cut_out, photograph
from visit import VisitRig


class Collections(VisitRig):
    def photographs(self, folder, *names, size=None):
        for index, name in enumerate(names):
            self.put(f"{folder}/{name}", photograph(*size or (200 + 40 * index, 150), index))

    def offered(self, activity):
        """What the activity lets a visitor touch, whatever mistakes the exhibit has."""
        self.start()
        return set(self.do(f"open {activity}\nwait 1000\n"))

    def mistakes(self):
        done = self.vitrine("check", self.exhibit, "--json", "--size", "400x240", status=1)
        return [(finding.get("line"), finding["message"])
                for finding in map(json.loads, done.stdout.splitlines())
                if finding["severity"] == "error"]

    def assert_mistake(self, line, words):
        (found_line, message), = self.mistakes()
        self.assertEqual(found_line, line)
        self.assertIn(words, message)

    def test_photographs_with_no_suffix_are_a_gallery_whatever_their_sizes(self):
        self.photographs("mixed", "01 quay.jpg", "02 mill.png", "boats/03 ferry.webp")
        self.photographs("camera", "a.jpg", "b.jpg", "c.jpg", size=(200, 150))
        for name in "d", "e":
            self.put(f"screenshots/{name}.png", photograph(200, 150).convert("RGBA"))
        self.assertLessEqual({"quay", "mill", "ferry"}, self.offered("mixed"))
        self.assertLessEqual({"a", "b", "c"}, self.offered("camera"))
        self.assertLessEqual({"d", "e"}, self.offered("screenshots"))

    def test_a_cut_out_a_role_or_a_map_keeps_a_folder_a_scene(self):
        self.put("layers/1 ground.png", photograph(200, 150))
        self.put("layers/2 fox.png", cut_out((200, 150), (50, 50, 150, 100), "red"))
        self.photographs("roles", "1 ground.png", "2 fox.png", size=(200, 150))
        self.photographs("mapped", "ground.png")
        self.put("mapped/map.png", Image.new("RGB", (200, 150), "red"))
        self.put("exhibit.ini", "[roles/fox]\nrole = object\n"
                 "[mapped]\nmap = map.png\n[mapped/fox]\ncolour = #ff0000\n")
        for activity in "layers", "roles", "mapped":
            self.assertEqual(self.offered(activity) & {"ground", "fox"}, {"fox"}, activity)

    def test_a_picture_that_cannot_be_read_is_left_out_alone(self):
        self.photographs("album", "quay.jpg", "mill.jpg")
        self.put("album/torn.jpg", b"\xff\xd8\xff")
        self.assert_mistake(None, "album/torn.jpg")
        self.assertEqual(self.offered("album") & {"quay", "mill", "torn"}, {"quay", "mill"})

    def test_a_poster_stays_in_its_gallery_but_an_objects_photo_does_not(self):
        self.photographs("album", "quay.jpg", "mill.jpg", "detail.jpg")
        self.put("exhibit.ini", "[album]\nposter = mill.jpg\n[album/quay]\nphoto = detail.jpg\n")
        self.assertEqual(self.offered("album") & {"quay", "mill", "detail"}, {"quay", "mill"})

    def test_a_place_on_a_lone_picture_may_leave_out_the_pictures_name(self):
        self.put("map.gallery.png", photograph(800, 600))
        self.put("exhibit.ini", "[map/mill]\nat = 20, 30\n[map/map/ford]\nat = 70%, 60%\n")
        self.assertLessEqual({"mill", "ford"}, self.offered("map"))

    def test_mistakes_in_places_are_explained_by_line(self):
        self.photographs("album", "quay.jpg", "mill.jpg")
        for ini, line, words in [
                ("[album/crane]\nat = 1, 2", 1, "write [album/PICTURE/PLACE]"),
                ("[album/quey/crane]\nat = 1, 2", 1, 'did you mean "quay"'),
                ("[album/quay/crane]\ntitle = A crane", 1, 'with "at" or "outline"'),
                ("[album/quay/crane]\nat = 420, 310", 2, "percent"),
                ("[album/quay/crane]\noutline = 1, 2; 3, 4", 2, "3")]:
            with self.subTest(ini):
                self.put("exhibit.ini", ini)
                self.assert_mistake(line, words)

    def test_names_are_unique_across_the_pages_of_the_menu(self):
        self.put("quay.png", photograph(90, 90))
        self.put("old.menu/quay.png", photograph(90, 90))
        self.put("old.menu/mill.png", photograph(90, 90))
        self.assert_mistake(None, 'are named "quay"')

    def test_a_mistyped_menu_or_attraction_is_named(self):
        self.put("history.menu/quay.png", photograph(90, 90))
        self.put("exhibit.ini", "[intro]\ntype = page\ntext = Hello\nmenu = histroy\n")
        self.assert_mistake(4, 'did you mean "history"')
        for names in 'history, qauy', '"history, qauy"', '“history”, “qauy”':
            self.put("exhibit.ini", f"[exhibit]\nattract = {names}\n")
            self.assert_mistake(2, 'named "qauy"; did you mean "quay"')
