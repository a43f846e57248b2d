"""What comes into the studio: files, folders, zips, whole exhibits and spreadsheets."""

import os
import random
import resource
import signal
import stat
import wave
import zipfile
from io import BytesIO
from pathlib import Path

from intake import IntakeRig, photo, zipped
from PIL import Image
from rig import cut_out, encoded, photograph
from studio import eventually

LAYERS = {"1 ground.png": photograph(64, 48), "2 fox.png": cut_out((64, 48), (2, 2, 30, 30), "red"),
          "3 owl.png": cut_out((64, 48), (32, 2, 60, 30), "blue")}
SUBTITLES = b"1\n00:00:00,000 --> 00:00:00,200\nHello\n"
BUNDLED = Path(__file__).parents[2] / "assets/exhibit"


def recording():
    buffer = BytesIO()
    with wave.open(buffer, "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(bytes(8000))
    return buffer.getvalue()


def credited(credit, seed):
    words = Image.Exif()
    words[0x8298] = credit
    return encoded(photograph(64, 48, seed), "JPEG", exif=words)


class Choices(IntakeRig):
    def test_files_become_what_the_kiosk_would_make_of_them(self):
        self.start()
        plan = self.arrive({
            "a.jpg": photo(1), "_DSC0001.JPG": photo(2, (30, 50)), "c [1].jpg": photo(3),
            "map.jigsaw.jpg": photo(4), "talk.wav": recording(), "talk.srt": SUBTITLES,
            **{f"wood/{name}": layer for name, layer in LAYERS.items()},
            "wood/Thumbs.db": b"x", ".DS_Store": b"x", "__MACOSX/._a.jpg": b"x",
            "wood/notes.docx": b"PK", "raw.cr2": b"II", "torn.jpg": b"not one", "cloud.png": b""})
        self.assertEqual({item["name"]: item["kind"] for item in plan["items"]},
                         {"Pictures": "gallery", "map": "jigsaw", "talk": "film",
                          "wood": "explore"})
        reasons = dict(line.split(": ", 1) for line in plan["leftOut"])
        self.assertEqual(set(reasons), {"wood/notes.docx", "raw.cr2", "torn.jpg", "cloud.png"})
        self.assertIn("export as JPEG", reasons["raw.cr2"])
        self.assertEqual(self.tree(), {})
        self.accept()
        self.assertEqual(set(self.tree()), {
            "Pictures.gallery", "Pictures.gallery/a.jpg", "Pictures.gallery/DSC0001.JPG",
            "Pictures.gallery/c (1).jpg", "map.jigsaw.jpg", "talk.wav", "talk.srt",
            "wood.explore", *(f"wood.explore/{name}" for name in LAYERS)})
        self.s.post("/api/undo")
        self.assertEqual((self.tree(), self.scratch_files()), ({}, []))

    def test_names_are_mended_and_subtitles_stay_with_their_own_recording(self):
        self.start()
        self.arrive({"Trip/IMG_1.jpg": photo(1), "Trip/IMG_1.png": photograph(30, 20),
                     "Trip/May/img_1.JPG": photo(2), 'Trip/<b>"bee".jpg': photo(3),
                     "talk.wav": recording(), "talk.2.wav": recording(),
                     "talk.fr.srt": SUBTITLES, "talk.2.srt": SUBTITLES})
        self.accept({"path": "Trip", "as": "activity"},
                    {"path": "talk.wav", "as": "activity", "name": "Chat"},
                    {"path": "talk.2.wav", "as": "activity"})
        self.assertLess({f"Trip/{name}" for name in ("-b--bee-", "IMG_1", "IMG_1 2", "img_1 3")},
                        set(self.outline()))
        self.assertEqual({path for path in self.tree() if "Trip" not in path},
                         {"Chat.wav", "Chat.fr.srt", "talk.2.wav", "talk.2.srt"})

    def test_loose_layers_are_a_scene_and_take_a_title(self):
        self.start()
        [item] = self.arrive(LAYERS)["items"]
        self.assertEqual(item["kind"], "explore")
        done = self.accept({"path": item["path"], "as": "activity", "kind": "find",
                            "name": "Who lives here?"})
        self.assertEqual(self.kinds(), {"Who lives here": "find"})
        self.assertEqual(self.values(done["section"])["title"], {"": "Who lives here?"})

    def test_a_taken_name_gets_a_number_unless_it_is_to_be_replaced(self):
        self.furnish()
        self.start()
        before = self.tree()
        self.arrive({"Harbour.jpg": photo(1), "test.wav": recording(), "test.srt": SUBTITLES})
        self.assertEqual(self.accept()["renamed"], ["Harbour 2", "test 2"])
        self.assertEqual(set(self.tree()) - set(before),
                         {"Harbour 2.jpg", "test 2.wav", "test 2.srt"})
        self.s.post("/api/undo")
        self.arrive({"Harbour.jpg": photo(1)})
        self.accept(replace=True)
        self.assertEqual(set(self.tree()) ^ set(before), {"harbour.png", "harbour.jpg"})
        self.s.post("/api/undo")
        self.assertEqual(self.tree(), before)

    def test_pictures_join_a_gallery_with_their_own_words(self):
        self.furnish()
        self.start()
        plan = self.arrive({"quay.jpg": credited("Town archive", 1),
                            "gull.jpg": credited("Bird club", 2)})
        self.assertEqual(plan["words"]["pictures"], 2)
        self.accept({"path": "Pictures", "as": "into", "section": "album"}, words=True)
        self.assertEqual(self.children("album"), ["boat", "gull", "net", "quay", "quay 2"])
        self.assertIn("Town archive", self.values("album/quay 2")["credit"][""])
        self.assertNotIn("credit", self.values("album/quay"))

    def test_each_picture_can_be_a_game_at_the_end_of_a_menu(self):
        self.put("more.menu/07 old.png", photograph(64, 48))
        self.start()
        self.arrive({"1 a.jpg": credited("Bird club", 1), "2 b.jpg": photo(2)})
        self.accept({"path": "Pictures", "as": "each", "kind": "jigsaw"}, parent="more")
        self.assertEqual(set(self.tree()), {"more.menu", "more.menu/07 old.png",
                                            "more.menu/08 a.jigsaw.jpg",
                                            "more.menu/09 b.jigsaw.jpg"})

    def test_a_file_can_be_the_value_of_a_key(self):
        self.furnish()
        self.start()
        self.arrive({"waves.wav": recording()})
        choice = {"path": "waves.wav", "as": "key", "section": "wood/fox", "language": "fr"}
        self.accept({**choice, "key": "photo"}, status=400)
        self.accept({**choice, "key": "sound"})
        self.assertEqual(self.values("wood/fox")["sound"], {"fr": "_files/waves.wav"})
        self.assertNotIn("waves", self.kinds())

    def test_a_bad_choice_changes_nothing_and_a_repeat_adds_nothing(self):
        self.furnish()
        self.start()
        before = self.tree()
        self.arrive({"new.jpg": photo()})
        good = {"path": "new.jpg", "as": "activity"}
        for bad in ({"kind": "quiz"}, {"kind": "none"}, {"as": None}, {"path": "../harbour.png"},
                    {"as": "into", "section": "harbour"}):
            self.accept({**good, **bad}, status=400)
        self.accept(good, good, status=400)
        self.accept(good, 7, status=400)
        self.accept(good, parent="album", status=400)
        self.accept(exhibit="replace", status=400)
        self.assertEqual(self.tree(), before)
        for _ in range(2):
            self.assertEqual(self.accept(good, request="once")["section"], "new")
        self.assertEqual(set(self.tree()) - set(before), {"new.jpg"})

    def test_any_names_and_choices_are_one_step_or_none(self):
        self.furnish()
        self.start()
        before = self.tree()
        stems = ["harbour", "Quay", "exhibit", "01", "02 fox", "a.gallery", "b.menu", "_c", " d ",
                 "e[1]", "f; #", "g\nh", "é" * 100, "\u202e", "i:*", "-", "j.", "%s", "k\\l"]
        contents = {".jpg": photo(), ".png": encoded(LAYERS["2 fox.png"]), ".srt": SUBTITLES,
                    ".ttf": b"x", "": b"x", ".zip": zipped({"x.jpg": photo()})}
        for case in range(int(os.environ.get("CASES", 6))):
            pick = random.Random(case).choice
            endings = [pick([*contents, ".jpg", ".jpg"]) for _ in range(6)]
            plan = self.arrive({f"{pick(['', pick(stems) + 'x/', 'm.menu/'])}{pick(stems)}{ending}":
                                contents[ending] for ending in endings})
            choices = [{"path": item["path"], "kind": pick(item["kinds"] or [None]),
                        "as": pick(["activity", "each", "into"] * bool(item["kinds"]) + ["file"]),
                        "name": pick([None, *stems]), "section": pick(["album", "wood"])}
                       for item in plan["items"]]
            reply = self.s.request("POST", "/api/arrival/accept", {
                "arrival": self.arrival, "choices": choices, "replace": pick([True, False])})
            self.assertIn(reply.status, (200, 400), (case, choices, reply.body))
            if self.tree() != before:
                self.assertEqual(reply.status, 200, case)
                self.s.post("/api/undo")
            self.assertEqual(self.tree(), before, case)


class WholeExhibits(IntakeRig):
    def test_a_backup_restores_every_byte(self):
        self.furnish()
        self.put("notes.docx", "kept")
        before = self.tree()
        backup = self.start().request("GET", "/api/zip").body
        self.s.post("/api/start", {"from": "nothing", "title": "New; [really]"})
        self.assertEqual((set(self.tree()), self.outline()["exhibit"]["title"]),
                         ({"exhibit.ini"}, "New; [really]"))
        self.assertEqual(self.arrive({"backup.zip": backup})["exhibit"],
                         {"title": "The coast", "activities": 6, "hasIni": True})
        self.accept(status=400)
        self.accept(exhibit="replace")
        self.assertEqual(self.tree(), before)

    def test_an_exhibit_can_be_added_even_to_itself(self):
        self.furnish()
        self.start()
        before, kinds = self.tree(), self.kinds()
        files = {f"Old/coast/{path}": data for path, data in before.items() if data is not True}
        files["Old/coast/exhibit.ini"] = before["exhibit.ini"].replace(b"en, fr", b"cy, en")
        self.arrive(files)
        menu = self.accept(exhibit="add")["section"]
        self.assertEqual(self.kinds(), {**kinds, **{f"{name} 2": kinds[name] for name in kinds}})
        self.assertEqual(sorted(self.children(menu)), sorted(f"{name} 2" for name in
                                                             self.children() if name != menu))
        self.assertEqual(self.values("wood 2/fox"), {
            "text": {"cy": "A fox."}, "photo": {"": "The coast.menu/wood 2/_photos/fox.png"}})
        self.assertIn("; A puzzle of the old harbour.\n[harbour 2]", self.ini())
        self.assertEqual(self.children("album 2/quay"), ["crane"])
        self.assertEqual(self.s.get("/api/outline")["straySections"], [])
        self.s.post("/api/undo")
        self.assertEqual(self.tree(), before)

    def test_stray_sections_of_an_added_exhibit_become_comments(self):
        self.put("quay.jpg", photo())
        self.put("exhibit.ini", "[quay]\ntitle = Ours\n")
        self.start()
        self.arrive({"quay.jpg": photo(1), "exhibit.ini": b"[exhibit]\n[gone]\ntitle = Gone\n"
                     b"[quay]\ntitle = Theirs\n[last]\ntitle = Last\n"})
        self.accept(exhibit="add")
        self.assertEqual(self.ini(), "[quay]\ntitle = Ours\n\n; [gone]\n; title = Gone\n"
                         "[quay 2]\ntitle = Theirs\n; [last]\n; title = Last\n")

    def test_a_folder_of_activities_is_an_exhibit_but_one_of_photographs_is_not(self):
        self.start()
        plan = self.arrive({"coast/quay.jpg": photo(), **{f"coast/wood/{name}": layer
                                                          for name, layer in LAYERS.items()}})
        self.assertEqual((plan["exhibit"]["hasIni"], len(plan["items"])), (False, 2))
        plan = self.arrive({"Trip.zip": zipped({"a.jpg": photo(1), "b.jpg": photo(2)})})
        self.assertNotIn("exhibit", plan)
        self.assertEqual([(item["name"], item["kind"]) for item in plan["items"]],
                         [("Trip", "gallery")])

    def test_two_exhibits_at_once_are_refused(self):
        self.start()
        refusal = self.arrive({f"{name}/{file}": data for name in ("coast", "hills") for file, data
                               in (("exhibit.ini", name.encode()), ("a.jpg", photo()))}, 422)
        self.assertIn('"hills"', refusal["error"])
        eventually(lambda: not self.scratch_files())

    def test_a_new_folder_starts_from_the_sample(self):
        folder = self.scratch / "not/yet"
        self.s = self.studio(folder=folder)
        self.assertEqual(self.s.get("/api/start"), {"bundled": True, "playing": False})
        self.s.post("/api/start", {"from": "playing"}, 409)
        self.s.post("/api/start", {"from": "bundled"})
        self.assertEqual(set(os.listdir(folder)), {*os.listdir(BUNDLED), ".studio"})
        self.s.post("/api/undo")
        self.assertEqual(os.listdir(folder), [".studio"])


class Guards(IntakeRig):
    def begin(self, length, sent):
        connection = self.s.connect()
        self.addCleanup(connection.close)
        connection.request("PUT", self.address("film.mp4"), sent, {
            **self.s.headers, "Origin": self.s.origin, "Content-Length": str(length)})
        return connection

    def test_names_stay_inside(self):
        self.start()
        self.open_arrival()
        for path in ("../a.jpg", "/a.jpg", "a/../../b.jpg", "a//b.jpg", "", "..", "x" * 300,
                     "a/" * 30 + "b.jpg"):
            self.send(path, photo(), 400)
        self.send(".studio/journal", b"x")
        self.assertEqual(self.scratch_files(), [])
        self.send("a", b"x")
        self.send("a/b.jpg", photo(), 409)

    def test_zips_stay_inside_and_within_their_sizes(self):
        link = zipfile.ZipInfo("link.jpg")
        link.create_system, link.external_attr = 3, (stat.S_IFLNK | 0o777) << 16
        big = BytesIO()
        with zipfile.ZipFile(big, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("a.jpg", bytes(1000))
            archive.filelist[0].file_size = 1 << 40
        liar = BytesIO()
        with zipfile.ZipFile(liar, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("a.jpg", bytes(1 << 20))
            archive.filelist[0].file_size = 10
        self.start()
        plan = self.arrive({"up.zip": zipped({"../../a.jpg": photo()}),
                            "link.zip": zipped({link: "../../exhibit.ini"}),
                            "big.zip": big.getvalue(), "liar.zip": liar.getvalue(),
                            "cut.zip": zipped({"a.jpg": photo()})[:200]})
        reasons = dict(line.split(": ", 1) for line in plan["leftOut"])
        for name, words in {"up": "leads out", "link": "a link", "big": "unpacks to 1.1",
                            "liar": "damaged", "cut": "not a whole zip"}.items():
            self.assertIn(words, reasons[f"{name}.zip"])
        self.assertEqual((plan["items"], self.scratch_files()), ([], []))

    def test_too_much_is_refused_before_it_is_sent(self):
        self.start()
        self.s.post("/api/arrival", {"files": 100001}, 413)
        self.s.post("/api/arrival", {"bytes": 65 << 30}, 413)
        disk = os.statvfs(self.exhibit)
        if disk.f_bavail * disk.f_frsize < 60 << 30:
            self.s.post("/api/arrival", {"bytes": 63 << 30}, 507)
        self.open_arrival()
        self.assertEqual(self.begin(17 << 30, b"").getresponse().status, 413)
        for _ in range(8):
            self.s.post("/api/arrival", {})
        self.send("a.jpg", photo(), 410)

    def test_an_upload_that_breaks_off_leaves_nothing(self):
        self.start()
        self.open_arrival()
        connection = self.begin(1 << 20, bytes(5000))
        eventually(self.scratch_files)
        connection.close()
        eventually(lambda: not self.scratch_files())
        self.begin(1 << 20, bytes(5000))
        eventually(self.scratch_files)
        self.s.stop(signal.SIGKILL)
        self.start()
        self.assertEqual((self.tree(), self.scratch_files()), ({}, []))

    def test_a_write_that_fails_leaves_nothing(self):
        def limit():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (1 << 20, 1 << 20))

        self.s = self.studio(preexec_fn=limit)
        self.open_arrival()
        self.assertIn("Could not save", self.send("a.mp4", bytes(2 << 20), 500)["error"])
        eventually(lambda: not self.scratch_files())


class Sheets(IntakeRig):
    def test_a_translation_goes_out_and_comes_back_as_one_step(self):
        self.furnish()
        self.start()
        before = self.tree()
        book = self.s.request("GET", "/api/sheet", name="Coast")
        self.assertIn("Coast.xlsx", book.headers["Content-Disposition"])
        self.assertEqual(self.s.put("/api/sheet", book.body, name="a.xlsx")["added"], 0)
        sheet = self.s.request("GET", "/api/sheet", format="csv", language="cy").body
        sheet = sheet.replace(b"title,Harbour,,", b"title,The harbour,,Harbwr")
        done = self.s.put("/api/sheet", sheet, name="../Welsh.csv")
        self.assertEqual((done["replaced"], done["languages"]), (1, ["cy"]))
        self.assertIn("Harbour", done["before"][0])
        self.assertEqual(self.values("harbour")["title"], {"": "The harbour", "cy": "Harbwr"})
        self.s.post("/api/undo")
        self.assertEqual(self.tree(), before)
        self.assertIn("a code such as", self.s.get("/api/sheet", 422, language="--x")["error"])

    def test_a_table_with_a_stray_row_needs_leave_to_skip_it(self):
        self.furnish()
        self.put("exhibit.ini", "\ufeff" + self.ini().replace("\n", "\r\n"))
        self.start()
        before = self.tree()
        table = b"File,Date\nquay.png,1912\nwhale.png,1920\n"
        refusal = self.s.put("/api/sheet", table, 422, name="objects.csv", into="album")
        self.assertEqual(refusal["unmatched"], 1)
        self.assertRegex(refusal["errors"][0], "^objects.csv.*whale")
        self.assertEqual(self.tree(), before)
        self.s.put("/api/sheet", table, name="objects.csv", into="album", skip=1)
        self.assertEqual(self.values("album/quay")["date"], {"": "1912"})

    def test_a_table_makes_a_quiz_in_an_empty_folder(self):
        table = b"Question,Answer 1,Answer 2,Right\nTides?,Wind,Moon,2\n"
        self.assertEqual(self.start().put("/api/sheet", table, into="Tides")["section"], "Tides")
        self.assertEqual(self.kinds(), {"Tides": "quiz"})
