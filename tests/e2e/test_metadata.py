"""The words in a picture's own file, as `vitrine new` writes them into exhibit.ini."""

import csv
import struct
import sys
from xml.sax.saxutils import escape

from PIL import Image, PngImagePlugin

from rig import ROOT, Rig, cut_out, encoded, photograph

sys.path.append(str(ROOT / "tests/soak"))
from paint_program import Layer, Photoshop  # noqa: E402

PICTURE = photograph(640, 400)


def alternatives(name, words):
    items = "".join(f'<rdf:li xml:lang="{tag}">{escape(text)}</rdf:li>'
                    for tag, text in words.items())
    return f"<dc:{name}><rdf:Alt>{items}</rdf:Alt></dc:{name}>"


def xmp(body):
    return ('<?xpacket begin="\ufeff" id="W5M0MpCehiHzreSzNTczkc9d"?>'
            '<x:xmpmeta xmlns:x="adobe:ns:meta/">'
            '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
            '<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/" '
            f'xmlns:photoshop="http://ns.adobe.com/photoshop/1.0/">{body}</rdf:Description>'
            '</rdf:RDF></x:xmpmeta><?xpacket end="w"?>').encode()


def jpeg_with(marker, body):
    plain = encoded(PICTURE, "JPEG")
    return plain[:2] + struct.pack(">HH", marker, len(body) + 2) + body + plain[2:]


def jpeg_with_xmp(body):
    return jpeg_with(0xffe1, b"http://ns.adobe.com/xap/1.0/\0" + xmp(body))


def iptc(fields):
    return b"".join(struct.pack(">BBBH", 0x1c, *number, len(value)) + value
                    for number, value in fields.items())


def jpeg_with_iptc(block):
    return jpeg_with(0xffed, b"Photoshop 3.0\x008BIM\4\4\0\0" + struct.pack(">I", len(block))
                     + block + bytes(len(block) % 2))


def png_with(picture, packet):
    notes = PngImagePlugin.PngInfo()
    notes.add_itxt("XML:com.adobe.xmp", packet.decode())
    return encoded(picture, pnginfo=notes)


class Metadata(Rig):
    def words(self, languages="en"):
        """What the exhibit says after `new`, by section, key and language."""
        self.vitrine("new", self.exhibit)
        ini = self.exhibit / "exhibit.ini"
        ini.write_text(ini.read_text().replace("[exhibit]\n",
                                               f"[exhibit]\nlanguages = {languages}\n", 1))
        self.vitrine("sheet", "export", self.exhibit, "words.csv")
        with open(self.scratch / "words.csv", encoding="utf-8-sig", newline="") as file:
            return {(row["section"], row["key"], code): row[code] for row in csv.DictReader(file)
                    for code in languages.split(", ") if row[code]}

    def test_xmp_in_each_container(self):
        body = alternatives("title", {"x-default": "Quay & crane", "fr": "Quai"})
        packet = xmp(body)
        box = bytes.fromhex("be7acfcb97a942e89c71999491e3afac") + packet
        files = {"a.jpg": jpeg_with_xmp(body), "b.png": png_with(PICTURE, packet),
                 "c.tif": encoded(PICTURE, "TIFF", tiffinfo={700: packet}),
                 "d.webp": encoded(PICTURE, "WEBP", xmp=packet),
                 "e.jp2": encoded(PICTURE, "JPEG2000") + struct.pack(">I", 8 + len(box)) + b"uuid"
                 + box}
        for name, content in files.items():
            self.put(f"album.gallery/{name}", content)
        words = self.words("en, fr")
        for name in files:
            self.assertEqual([words.get((f"album/{name[0]}", "title", code))
                              for code in ("en", "fr")], ["Quay & crane", "Quai"], name)

    def test_a_sidecar_corrects_and_adds_to_the_files_own_words(self):
        own = (alternatives("title", {"x-default": "Old"})
               + alternatives("description", {"x-default": "Kept"}))
        newer = xmp(alternatives("title", {"x-default": "Quay", "fr": "Quai"}))
        for name, sidecar in ("a", "a.xmp"), ("b", "b.jpg.xmp"), ("c", "c.XMP"):
            self.put(f"album.gallery/{name}.jpg", jpeg_with_xmp(own))
            self.put(f"album.gallery/{sidecar}", newer)
        for name in "linked", "torn":
            self.put(f"album.gallery/{name}.jpg", jpeg_with_xmp(own))
        (self.scratch / "private.xmp").write_bytes(newer)
        (self.exhibit / "album.gallery/linked.xmp").symlink_to(self.scratch / "private.xmp")
        self.put("album.gallery/torn.xmp", newer[:200])
        self.vitrine("new", self.exhibit)
        text = (self.exhibit / "exhibit.ini").read_text()
        self.assertEqual([text.count(f"= {words}\n") for words in ("Quay", "Quai", "Old", "Kept")],
                         [3, 3, 2, 5])

    def test_a_very_long_story_is_cut_where_the_curator_can_see(self):
        self.put("map.gallery.png",
                 png_with(PICTURE, xmp(alternatives("description", {"en": "é" * 60000}))))
        self.assertRegex(self.words()["map", "text", "en"], "^é{9999,}…$")

    def test_iptc_in_either_encoding(self):
        for name, coding, mark in ("old", "cp1252", {}), ("new", "utf-8", {(1, 90): b"\x1b%G"}):
            block = iptc({**mark, (2, 5): "Le café".encode(coding),
                          (2, 80): "Régie".encode(coding), (2, 116): "© Musée".encode(coding),
                          (2, 120): b"Built in 1820.\rRebuilt since."})
            self.put(f"{name}.jigsaw.jpg", jpeg_with_iptc(block))
            self.put(f"{name}-scan.tif", encoded(PICTURE, "TIFF", tiffinfo={33723: block}))
        words = self.words()
        for name in "old", "new", "old-scan", "new-scan":
            self.assertEqual([words[name, key, "en"] for key in ("title", "credit", "text")],
                             ["Le café", "Régie; © Musée", "Built in 1820.\nRebuilt since."])

    def test_languages_and_a_credit_made_of_its_parts(self):
        self.put("map.gallery.jpg", jpeg_with_xmp(
            alternatives("title", {"x-default": "Le port", "fr-FR": "Le port", "en-GB": "The port"})
            + alternatives("description", {"cy": "Y porthladd"})
            + alternatives("rights", {"x-default": "CC BY 4.0"})
            + "<dc:creator><rdf:Seq><rdf:li>The survey</rdf:li></rdf:Seq></dc:creator>"))
        self.assertLessEqual({("map", "title", "en"): "The port", ("map", "title", "fr"): "Le port",
                              ("map", "text", "cy"): "Y porthladd",
                              ("map", "credit", "en"): "The survey; CC BY 4.0"}.items(),
                             self.words("en, fr, cy").items())

    def test_words_that_look_like_settings_stay_words(self):
        story = 'One ; two\n[exhibit]\nidle = 1\n; three\n\n"four" \\ # five'
        self.put("map.gallery.jpg", jpeg_with_xmp(alternatives("description", {"en": story})))
        self.assertEqual(self.words()["map", "text", "en"], story)

    def test_what_cameras_and_programs_write_unasked_is_left_out(self):
        unasked = ["OLYMPUS DIGITAL CAMERA         ", "SONY DSC", "   ", "Created with GIMP",
                   "IMG_0042", "DCIM\\100GOPRO\\GOPR0042.JPG", "Pix 200"]
        for index, text in enumerate([*unasked, "A digital camera of 1996, with its case"]):
            notes = Image.Exif()
            notes.update({0x10e: text, 0x110: "Pix 200"})
            self.put(f"album.gallery/p{index}.jpg", encoded(PICTURE, "JPEG", exif=notes))
        self.assertEqual([text for (_, key, _), text in self.words().items() if key == "text"],
                         ["A digital camera of 1996, with its case"])

    def test_a_layered_files_words_are_its_scenes(self):
        fish = cut_out((640, 400), (9, 9, 99, 99), "red")
        packet = xmp(alternatives("title", {"x-default": "Life in a pond"}))
        self.put("pond.psd", Photoshop(xmp=packet).save(
            [Layer("water", PICTURE), Layer("fish", fish)], PICTURE.size))
        words = self.words()
        self.assertEqual([words[name, "title", "en"] for name in ("pond", "pond/fish")],
                         ["Life in a pond", "Fish"])

    def test_a_scenes_layers_keep_their_own_names(self):
        packet = xmp(alternatives("title", {"x-default": "Final version 3"}))
        self.put("pond/1 water.png", png_with(PICTURE, packet))
        self.put("pond/2 fish.png", png_with(cut_out((640, 400), (9, 9, 99, 99), "red"), packet))
        self.assertEqual(self.words()["pond/fish", "title", "en"], "Fish")
