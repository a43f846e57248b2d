"""What leaves the studio: thumbnails, and the whole exhibit as a zip file."""

import io
import os
import zipfile
from urllib.parse import urlencode

from draft import DraftRig
from PIL import Image
from rig import cut_out, photograph
from studio import paths_in


class Thumbnails(DraftRig):
    def ask(self, headers=None, **query):
        return self.s.request("GET", f"/api/thumbnail?{urlencode(query)}", None, headers)

    def picture(self, path, **query):
        reply = self.ask(path=path, **query)
        self.assertEqual(reply.status, 200, reply.body)
        image = Image.open(io.BytesIO(reply.body))
        self.assertEqual(reply.headers["Content-Type"], Image.MIME[image.format])
        return image

    def test_each_kind_of_picture_is_drawn_anew(self):
        self.put("wide.jpg", photograph(1200, 600))
        self.put("wood/1 ground.png", Image.new("RGB", (400, 300), "green"))
        layer = cut_out((400, 300), (10, 10, 50, 50), "red")
        layer.paste(0, (40, 40, 50, 50))
        self.put("wood/2 fox.png", layer)
        self.put("_logo.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="60">'
                 '<script>alert(1)</script><rect width="90" height="60" fill="blue"/></svg>')
        self.start()
        self.assertEqual(self.picture("wide.jpg").size, (256, 128))
        self.assertEqual(self.picture("wide.jpg", size=64).size, (64, 32))
        fox = self.picture("wood/2 fox.png")
        self.assertEqual((fox.getpixel((128, 128)), fox.getpixel((2, 2))[3]), ((255, 0, 0, 255), 0))
        scene = self.picture("wood")
        self.assertGreater(scene.getpixel((19, 19))[0], 200)
        self.assertLess(scene.getpixel((200, 150))[0], 30)
        self.assertGreater(self.picture("_logo.svg").getpixel((100, 100))[2], 240)

    def test_it_follows_the_file_and_survives_a_torn_cache(self):
        self.put("a.png", Image.new("RGB", (40, 30), "red"))
        self.start()
        tag = {"If-None-Match": self.ask(path="a.png").headers["ETag"]}
        self.assertEqual(self.ask(tag, path="a.png").status, 304)
        [kept] = paths_in(self.scratch, "thumbnails/*")
        kept.write_bytes(kept.read_bytes()[:100])
        self.assertGreater(self.picture("a.png").getpixel((9, 9))[0], 240)
        self.put("a.png", Image.new("RGB", (40, 31), "blue"))
        self.assertEqual(self.ask(tag, path="a.png").status, 200)
        self.assertGreater(self.picture("a.png").getpixel((9, 9))[2], 240)

    def test_only_pictures_of_the_exhibit_are_shown(self):
        photograph(40, 30).save(self.scratch / "outside.png")
        self.put("page.html", "<script>alert(1)</script>")
        (self.exhibit / "link.png").symlink_to(self.scratch / "outside.png")
        (self.exhibit / "up").symlink_to(self.scratch)
        self.start()
        for path in ("../outside.png", "link.png", "up", "up/outside.png", "..", ".studio", "",
                     self.scratch / "outside.png"):
            self.assertEqual(self.ask(path=path).status, 404)
        self.s.get("/api/thumbnail", 404)
        self.assertIn("page.html", self.ask(path="page.html").json["error"])


class Zips(DraftRig):
    def unpack(self, body):
        archive = zipfile.ZipFile(io.BytesIO(body))
        return {name.split("/", 1)[1].rstrip("/"): name.endswith("/") or archive.read(name)
                for name in archive.namelist()}

    def test_it_holds_the_exhibit_as_it_was_when_asked_for(self):
        self.furnish()
        self.put("_films/Ŵyn 港.bin", os.urandom(12 << 20))
        self.put("_films/empty.txt", "")
        (self.exhibit / "_nothing").mkdir()
        before = self.tree()
        self.put(".DS_Store", "junk")
        with self.start().open("GET", "/api/zip", name="Côte: 2") as response:
            self.assertIn("C%C3%B4te%202.zip", response.headers["Content-Disposition"])
            self.s.post("/api/delete", {"sections": ["wood", "album"]})
            self.assertEqual(self.unpack(response.read()), before)

    def test_an_exhibit_with_no_ini_gets_one(self):
        self.put("album/a.png", photograph(40, 30))
        self.assertEqual(set(self.unpack(self.start().request("GET", "/api/zip").body)),
                         {"album", "album/a.png", "exhibit.ini"})
        self.assertNotIn("exhibit.ini", self.tree())

    def test_what_a_zip_cannot_hold_is_named(self):
        self.put("a\\b.png", photograph(40, 30))
        self.assertIn("a\\b.png", self.start().get("/api/zip", 409)["error"])
