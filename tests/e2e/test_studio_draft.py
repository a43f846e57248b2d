"""Reading and editing the exhibit through the studio's calls."""

import os
import shutil

from draft import INI, DraftRig
from PIL import PngImagePlugin
from rig import BUNDLED, cut_out, encoded, photograph, targets


class Reading(DraftRig):
    def test_the_schema_has_the_keys_of_every_kind(self):
        schema = self.start().get("/api/schema")
        kinds = {kind["name"]: kind for kind in schema["kinds"]}
        size = next(key for key in kinds["puzzle"]["keys"] if key["name"] == "size")
        self.assertEqual((size["kind"], size["low"], size["high"]), ("number", 2, 8))
        self.assertEqual(schema["activity"][0]["choices"], list(kinds))
        self.assertIsNone(kinds["puzzle"]["objectKeys"])
        self.assertTrue(kinds["quiz"]["hasSectionObjects"])
        self.assertIn("fr", schema["languages"])
        self.assertEqual(list(self.exhibit.iterdir()), [], "looking writes nothing")

    def test_the_outline_has_every_part_in_its_place(self):
        self.furnish()
        self.start()
        outline = self.outline()
        self.assertEqual(self.children(), ["album", "harbour", "more", "twins", "wood", "test"])
        self.assertEqual(self.children("more"), ["lighthouse"])
        self.assertEqual(self.children("album/quay"), ["crane"])
        self.assertEqual(outline["test/two"]["title"], "Second?")
        for name, kind in ("more", "menu"), ("test/one", "question"), ("album/quay/crane", "place"):
            self.assertEqual(outline[name]["type"], kind)
        self.assertEqual(outline["wood/fox"]["path"], "wood/2 fox.png")
        self.assertEqual(outline["harbour"]["gaps"], ["fr"])
        section = self.s.get("/api/section", name="Wood / Fox")
        self.assertEqual(section["files"], {"photo": {"": "wood/_photos/fox.png"}})
        self.assertEqual(section["defaults"], {"title": {"": "Fox"}})
        self.assertEqual(self.errors(), [])

    def test_gaps_are_what_check_would_have_translated(self):
        cases = {"a": "title[fr] = A", "b": "date = c. 1890", "c": "credit = J. Lee",
                 "d": "date = Spring 1890", "e": "text[fr] = E", "f": "title = F"}
        for name in cases:
            self.put(f"album.gallery/{name}.png", photograph(8, 8))
        self.put("exhibit.ini", "[exhibit]\nlanguages = en, fr\n" + "".join(
            f"[album/{name}]\n{line}\n" for name, line in cases.items()))
        self.start()
        self.assertEqual({node["name"]: node["gaps"] for node in self.outline().values()
                          if node.get("gaps")}, {"d": ["fr"], "e": ["en"], "f": ["fr"]})

    def test_what_is_broken_or_stray_is_shown_and_can_be_mended(self):
        self.put("torn.png", b"\x89PNG\r\n\x1a\nnothing")
        self.put("harbour.png", photograph(64, 48))
        self.put("notes.docx", "x")
        self.put("exhibit.ini", "[harbor]\ntitle = Ours\nsize = 1\n")
        outline = self.start().get("/api/outline")
        self.assertTrue(self.outline()["torn"]["broken"])
        self.assertEqual(outline["strayFiles"], ["notes.docx"])
        self.assertEqual([node["section"] for node in outline["straySections"]], ["harbor"])
        self.do("rename", section="harbor", name="harbour")
        self.do("delete", sections=["torn"], paths=["notes.docx"])
        [finding] = self.s.get("/api/findings")["findings"]
        self.assertEqual((finding["section"], finding["key"], finding["text"]),
                         ("harbour", "size", "size = 1: expected 2 to 8"))
        self.edit("harbour", "size", "")
        self.assertEqual(self.errors(), [])

    def test_the_full_check_follows_the_quick_one(self):
        self.put("wood/1 ground.png", photograph(640, 360))
        self.put("wood/2 flea.png", cut_out((640, 360), (9, 9, 10, 10), "red"))
        self.put("exhibit.ini", "[wood]\ntype = explore\nreach = 0\n")
        self.start()
        self.do("findings/screen", width=640, height=360, diagonal=7)
        self.wait_for(lambda _: self.s.get("/api/findings")["complete"])
        findings = self.s.get("/api/findings")["findings"]
        self.assertIn("wood/flea", [one.get("section") for one in findings])
        self.do("delete", sections=["wood/flea"])
        self.assertNotIn("flea", str(self.s.get("/api/findings")))

    def test_a_picture_offers_its_own_words_where_there_are_none(self):
        for name in "boat", "quay":
            info = PngImagePlugin.PngInfo()
            info.add_itxt("XML:com.adobe.xmp", (
                '<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF '
                'xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><rdf:Description '
                'xmlns:dc="http://purl.org/dc/elements/1.1/"><dc:title><rdf:Alt>'
                f'<rdf:li xml:lang="x-default">Our old {name}</rdf:li></rdf:Alt></dc:title>'
                '</rdf:Description></rdf:RDF></x:xmpmeta>'))
            self.put(f"album.gallery/{name}.png", encoded(photograph(64, 48), pnginfo=info))
        self.start()
        self.assertEqual(self.s.get("/api/suggestions", section="album/quay")["suggestions"], [
            {"section": "album/quay", "key": "title", "language": "", "value": "Our old quay"}])
        self.edit("album/quay", "title", "Mine")
        self.do("suggestions", section="album")
        self.assertEqual([node["title"] for node in self.outline()["album"]["children"]],
                         ["Our old boat", "Mine"])


class Editing(DraftRig):
    def setUp(self):
        super().setUp()
        self.furnish()

    def test_an_edit_changes_only_its_own_line(self):
        windows = "\ufeff" + INI.replace("\n", "\r\n")
        self.put("exhibit.ini", windows)
        self.start()
        self.edit("harbour", "title", "Le port ", language="fr")
        self.edit("harbour", "title", "Port", language="fr", was="Le port ")
        self.assertEqual(self.edit("harbour", "size", "9")["problem"], "expected 2 to 8")
        self.assertEqual(self.ini(), windows.replace("size = 4", "title[fr] = Port\r\nsize = 9"))

    def test_any_text_reads_back_as_it_was_typed(self):
        self.start()
        for text in "a\n[wood]\ntitle = b", "; no comment", "|", "one\n\n  two\n#3", "مرحبا <b>":
            self.edit("wood/owl", "text", text)
            self.assertEqual(self.values("wood/owl"), {"text": {"": text}})
        self.assertEqual(self.errors(), [])

    def test_what_could_spoil_the_file_is_refused(self):
        self.start()
        self.edit("harbour", "title]\n[x", "y", status=400)
        self.edit("harbour", "title", "y", language="]\n[x", status=400)
        self.edit("harbour", "size", "3", language="fr", status=400)
        self.edit("harbour", "text", "y" * 100001, status=400)
        self.edit("nowhere", "title", "y", was="", status=404)
        self.do("edit", 400, edits=[{"section": "harbour", "key": "title", "value": "y"}, 7, None])
        self.assertEqual(self.ini(), INI)

    def test_texts_keep_their_language_when_another_comes_first(self):
        self.start()
        self.edit("exhibit", "languages", "fr, en")
        self.assertEqual(self.values("harbour")["title"], {"en": "Harbour"})
        self.assertEqual(self.values("wood")["title"], {"": "Le bois"})
        self.do("undo")
        self.edit("exhibit", "languages", "cy, fr")
        self.assertEqual(self.values("harbour")["title"], {"": "Harbour"})

    def test_new_parts_go_last_and_stay_there(self):
        self.put("exhibit.ini", "")
        self.start()
        self.assertEqual(self.do("add", type="activity", kind="page", parent="exhibit",
                                 values={"title": "Who: us?"})["section"], "Who us")
        self.do("add", type="activity", kind="quiz", parent="more")
        self.assertEqual([self.do("add", type="question", parent="quiz")["section"] for _ in "ab"],
                         ["quiz/question", "quiz/question 2"])
        self.do("add", type="place", parent="album/net", values={"at": "5, 5"})
        self.do("add", 400, type="place", parent="harbour", values={"at": "5, 5"})
        for name in "twins", "album", "harbour":
            self.edit(name, "title", "Ours")
        self.assertEqual(self.children(), ["album", "harbour", "more", "twins", "wood", "Who us"])
        self.assertEqual(self.children("more"), ["lighthouse", "quiz"])
        self.assertEqual(self.children("album/net"), ["place"])
        self.do("delete", sections=["album", "harbour", "twins", "wood"])
        self.do("add", type="menu", parent="exhibit", name="a")
        self.assertEqual(self.children(), ["more", "Who us", "a"])

    def test_a_new_name_reaches_every_heading_and_key(self):
        self.start()
        for section, name in [("harbour", "port"), ("album/quay", "pier"), ("album", "Photos"),
                              ("wood", "forest"), ("twins/b", "bee"), ("more", "extra")]:
            self.do("rename", section=section, name=name)
        self.do("rename", path="_brand/logo.png", name="crest")
        expected = INI
        for old, new in [("harbour, more", "port, extra"), ("[harbour]", "[port]"),
                         ("album", "Photos"), ("/quay", "/pier"), ("[wood", "[forest"),
                         ("match = b", "match = bee"), ("logo.png", "crest.png")]:
            expected = expected.replace(old, new)
        self.assertEqual(self.ini(), expected)
        self.assertEqual(self.errors(), [])

    def test_subtitles_and_sources_go_with_their_file(self):
        shutil.copy(next(BUNDLED.rglob("*.mp4")), self.exhibit / "dive.mp4")
        for name in "dive.vtt", "dive.fr.vtt":
            self.put(name, "WEBVTT\n\n00:00.000 --> 00:01.000\nHello\n")
        self.put("harbour.psd", "a source")
        self.start()
        self.do("rename", section="dive", name="swim")
        self.do("move", section="swim", parent="more")
        self.do("kind", section="harbour", kind="jigsaw")
        self.assertEqual(sorted(os.listdir(self.exhibit / "more.menu")),
                         ["01 lighthouse.png", "02 swim.fr.vtt", "02 swim.mp4", "02 swim.vtt"])
        self.assertIn("harbour.jigsaw.psd", self.tree())
        self.do("delete", sections=["swim"])
        self.assertEqual(os.listdir(self.exhibit / "more.menu"), ["01 lighthouse.png"])

    def test_the_kiosk_shows_the_order_that_was_chosen(self):
        self.start()
        self.do("add", type="menu", parent="exhibit", name="reading")
        self.do("move", section="test", parent="reading")
        self.do("move", section="reading", before="harbour")
        self.do("move", section="lighthouse", parent="exhibit", before="album")
        self.do("move", section="wood", parent="more")
        self.do("move", section="album/quay", before="album/boat")
        self.do("move", section="test/two", before="test/one")
        self.do("move", 400, section="more", parent="more")
        order = ["lighthouse", "album", "reading", "harbour", "more", "twins"]
        self.assertEqual(self.children(), order)
        self.assertEqual(self.children("album"), ["quay", "boat", "net"])
        self.assertEqual(self.children("test"), ["two", "one"])
        self.assertEqual(self.errors(), [])
        shown = targets(self.replay("tap 400 240\nwait 2000\ntargets\n"))
        self.assertEqual([name for name in shown if name in order], order)

    def test_several_move_at_once(self):
        self.start()
        self.do("move", sections=["album/quay", "album/net"], before="album/boat")
        self.assertEqual(self.children("album"), ["net", "quay", "boat"])
        self.assertEqual(self.labels(), ["Move “net” and 1 more"])
        self.do("move", sections=["test", "harbour"], parent="more", before="lighthouse")
        self.assertEqual(self.children("more"), ["harbour", "test", "lighthouse"])
        self.do("add", type="question", parent="test", name="three")
        self.do("move", sections=["test/one", "test/two"])
        self.assertEqual(self.children("test"), ["three", "one", "two"])
        self.do("move", 400, sections=["album/net", "twins/a"])

    def test_pictures_take_their_words_to_another_gallery(self):
        for name in "prints.gallery/boat.png", "album.gallery/_back.png":
            self.put(name, photograph(64, 48))
        self.put("exhibit.ini", INI.replace("The quay\n", "The quay\n; Kept.\nphoto = _back.png\n"))
        self.start()
        before = self.tree()
        self.do("move", 400, section="album/boat", parent="prints")
        self.do("move", 400, section="album/quay", parent="twins")
        done = self.do("move", sections=["album/net", "album/quay"], parent="prints")
        self.assertEqual(done["section"], "prints/net")
        self.assertEqual(self.children("prints"), ["boat", "net", "quay"])
        self.assertEqual(self.children("prints/quay"), ["crane"])
        self.assertIn("[prints/quay]\ntitle = The quay\n; Kept.\nphoto = album.gallery/_back.png\n",
                      self.ini())
        self.assertIn("poster = prints.gallery/03 quay.png\n", self.ini())
        self.assertEqual(self.errors(), [])
        self.do("undo")
        self.assertEqual(self.tree(), before)

    def test_a_renamed_font_keeps_its_bold_and_italic(self):
        for style in "Regular", "Bold", "Italic":
            self.put(f"_fonts/Serif-{style}.ttf", "font")
        self.start()
        self.do("rename", path="_fonts/Serif-Regular.ttf", name="House")
        self.assertEqual(sorted(os.listdir(self.exhibit / "_fonts")),
                         ["House-Bold.ttf", "House-Italic.ttf", "House-Regular.ttf"])

    def test_a_gallery_of_over_a_thousand_can_be_reordered(self):
        picture = encoded(photograph(8, 8))
        names = [f"p{number}" for number in range(1005)]
        for name in names:
            self.put(f"big.gallery/{name}.png", picture)
        self.start()
        self.do("move", section="big/p1000", before="big/p3")
        self.assertEqual(self.children("big"), names[:3] + ["p1000"] + names[3:1000] + names[1001:])

    def test_a_new_kind_keeps_what_it_cannot_use_as_comments(self):
        self.start()
        self.do("kind", section="harbour", kind="jigsaw")
        self.do("kind", section="album", kind="compare")
        self.do("kind", 400, section="test", kind="puzzle")
        self.assertEqual(self.s.get("/api/section", name="harbour")["kinds"],
                         ["puzzle", "explore", "gallery", "find", "jigsaw"])
        self.assertEqual(self.ini(), INI.replace("size = 4", "; size = 4").replace(
            ".gallery", ".compare").replace("[album/quay/crane]\n", "; [album/quay/crane]\n; "))
        self.assertEqual(self.outline()["harbour"]["path"], "harbour.jigsaw.png")
        self.assertEqual(self.errors(), [])

    def test_a_deletion_leaves_nothing_that_names_it(self):
        self.start()
        self.do("delete", sections=["album", "more", "twins/b", "test/one"])
        for gone in "album", "more", "match", "First?":
            self.assertNotIn(gone, self.ini() + str(list(self.tree())))
        self.assertEqual(self.errors(), [])
        self.do("delete", sections=["harbour"])
        self.assertNotIn("old harbour", self.ini())
        self.assertEqual(self.values("exhibit")["attract"], {"": "none"})

    def test_deleting_a_section_spares_the_one_below_whose_heading_cannot_be_read(self):
        self.start()
        for heading in b"[wood", b"[caf\xe9]":
            below = b"; Ours.\n" + heading + b"\ntext = A year of work.\n"
            self.put("exhibit.ini", b"[exhibit]\n\n[harbour]\ntext = A\n  [b\n\n" + below)
            self.do("delete", sections=["harbour"])
            self.assertEqual(self.tree()["exhibit.ini"], b"[exhibit]\n\n" + below)
            self.do("undo")

    def test_no_file_moves_while_the_words_that_name_it_cannot_be_read(self):
        self.put("exhibit.ini", INI.encode("utf-16"))
        before = self.tree()
        self.start()
        self.do("rename", 400, path="harbour.png", name="port")
        self.assertIn("UTF-8", self.do("delete", 400, paths=["_brand/logo.png"])["error"])
        self.assertEqual(self.tree(), before)
        self.do("start", **{"from": "nothing"})

    def test_a_body_of_countless_objects_is_refused_before_it_fills_the_memory(self):
        self.start()
        self.do("delete", 413, padding=[{}] * 200000)

    def test_no_name_or_link_leads_outside(self):
        outside = self.scratch / "outside"
        outside.mkdir()
        (outside / "secret.png").write_bytes(encoded(photograph(8, 8)))
        (self.exhibit / "door").symlink_to(outside)
        self.start()
        self.edit("harbour", "title", "So that there is a journal")
        for name in "../out", "/tmp/out", "..", ".studio", "a\\b", "", "Wood", "exhibit", "x" * 300:
            self.do("rename", 400, section="harbour", name=name)
        for path in "../outside/secret.png", "door/secret.png", ".studio", "exhibit.ini", "", "/":
            self.do("delete", 404, paths=[path])
            self.do("rename", 404, path=path, name="x")
        self.do("delete", paths=["door"])
        self.do("history/forget")
        (self.exhibit / "exhibit.ini").unlink()
        (self.exhibit / "exhibit.ini").symlink_to(outside / "secret.png")
        self.edit("harbour", "title", "x", status=400)
        self.assertEqual(os.listdir(outside), ["secret.png"])

    def test_a_name_that_is_not_utf8_can_be_mended(self):
        self.put(os.fsdecode(b"caf\xe9.png"), encoded(photograph(8, 8)))
        self.start()
        self.do("rename", path=self.outline()["caf\ufffd"]["path"], name="café")
        self.assertIn("café.png", self.tree())
