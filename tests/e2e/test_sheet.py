"""`vitrine sheet`: texts out to a spreadsheet, and translations and tables back in."""

import csv
import datetime
import io
import re
import shutil
import unicodedata
import zipfile

import openpyxl
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from rig import BUNDLED, Rig, photograph

AWKWARD = ["=SUM(A1)", "'=quoted", "''+twice", "-40 °C", "@home", "'tis", 'Say "when", or; not',
           "One\nTwo", "One\n\n; two\n[three]\n  title = four", "_x000D_ _x005F_", "<r>a & b</r>",
           "1987.10", "tab\there", "日本語\n😀"]


def as_csv(rows, **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue()


class SheetRig(Rig):
    def setUp(self):
        super().setUp()
        for name in "01 fox.jpg", "1987.13.jpg", "1987.13.1.jpg", "café.png":
            self.put(f"album.gallery/{name}", photograph(16, 12))
        self.ini = self.exhibit / "exhibit.ini"

    def save(self, content, name="sheet.csv"):
        if isinstance(content, openpyxl.Workbook):
            content.save(self.scratch / name)
        else:
            (self.scratch / name).write_bytes(content if isinstance(content, bytes)
                                              else content.encode())
        return name

    def take(self, content, *options, status=0):
        return self.vitrine("sheet", "import", self.exhibit, self.save(content), *options,
                            status=status)

    def refused(self, content, *options):
        """The messages of an import that must change nothing."""
        before = self.ini.exists() and self.ini.read_bytes()
        errors = self.take(content, *options, status=1).stderr
        self.assertEqual(self.ini.exists() and self.ini.read_bytes(), before)
        return errors

    def texts(self, *options):
        self.vitrine("sheet", "export", self.exhibit, "out.csv", *options)
        with open(self.scratch / "out.csv", encoding="utf-8-sig", newline="") as file:
            return {(row.pop("section"), row.pop("key")): row for row in csv.DictReader(file)}

    def english(self, key):
        return {section: row["en"] for (section, own), row in self.texts().items() if own == key}


class RoundTrip(SheetRig):
    def assert_round_trips(self):
        before = self.ini.exists() and self.ini.read_bytes()
        for name in "out.csv", "out.tsv", "out.xlsx":
            self.vitrine("sheet", "export", self.exhibit, name, "--language", "kw")
            done = self.vitrine("sheet", "import", self.exhibit, name)
            self.assertEqual(done.stderr, "")
            self.assertEqual(self.ini.exists() and self.ini.read_bytes(), before)

    def test_the_bundled_exhibit_is_unchanged(self):
        shutil.rmtree(self.exhibit)
        shutil.copytree(BUNDLED, self.exhibit)
        self.assert_round_trips()
        self.assertEqual(self.texts()["kelp-forest/puffin", "title"]["fr"], "Macareux moine")

    def test_an_exhibit_with_no_ini_gets_none(self):
        self.assert_round_trips()

    def test_an_untidy_ini_is_unchanged_and_all_its_texts_are_exported(self):
        self.put("exhibit.ini", "\ufefflanguages=en kw\r\nTITLE=Top\r\ntitle[en]=Wins\r\n"
                 "[ALBUM / 01 fox]\r\n text=One\r\n    two\r\n text[de]=Eins\r\n"
                 "[album/Fox]\r\ncredit=Me\r\n[gone]\r\ntext=Kept")
        self.assert_round_trips()
        texts = self.texts()
        self.assertEqual(texts["exhibit", "title"]["en"], "Wins")
        self.assertEqual(texts["album/fox", "text"], {"en": "One two", "kw": "", "de": "Eins"})
        self.assertEqual(texts["album/fox", "credit"]["en"], "Me")
        self.assertEqual(texts["gone", "text"]["en"], "Kept")

    def test_any_text_survives_each_format_and_none_is_a_formula(self):
        start = "[quiz]\ntype = quiz\n"
        self.put("exhibit.ini", start)
        guarded = ["'" + text if text.lstrip("'")[0] in "=+-@" else text for text in AWKWARD]
        self.take(as_csv([["name", "answer1", "answer2"]] +
                         [[f"q{i}", text, "No"] for i, text in enumerate(guarded)]),
                  "--into", "quiz")
        self.assertEqual(list(self.english("answer1").values()), guarded)
        self.assertTrue((self.scratch / "out.csv").read_bytes().startswith(
            b"\xef\xbb\xbfsection,key,en\r\n"))
        self.assert_round_trips()
        whole = self.ini.read_text()
        for name in "out.csv", "out.tsv", "out.xlsx":
            self.put("exhibit.ini", start)
            self.vitrine("sheet", "import", self.exhibit, name)
            self.assertEqual(self.ini.read_text(), whole)
        cells = [cell for row in openpyxl.load_workbook(self.scratch / "out.xlsx").active
                 for cell in row if cell.value]
        self.assertEqual({(cell.data_type, cell.number_format) for cell in cells}, {("s", "@")})
        self.assertIn("=SUM(A1)", [cell.value for cell in cells])

    def test_export_replaces_no_other_kind_of_file(self):
        self.put("exhibit.ini", "title = Mine\n")
        self.assertIn(".xlsx", self.vitrine("sheet", "export", self.exhibit, self.ini,
                                            status=1).stderr)
        self.assertEqual(self.ini.read_text(), "title = Mine\n")


class Translating(SheetRig):
    def test_a_new_column_is_a_new_language_and_its_labels_come_next(self):
        self.put("exhibit.ini", "; Ours\n[exhibit]\ntitle = Coast\ntimeout = 30\n")
        self.assertNotIn(("exhibit/labels", "hint"), self.texts())
        done = self.take("Section,Key,EN,Cornish (kw),ID,ref\nExhibit,Title,Coast,Arvor,1,a\n")
        self.assertEqual(self.ini.read_text(), "; Ours\n[exhibit]\ntitle = Coast\n"
                         "title[kw] = Arvor\ntimeout = 30\nlanguages = en, kw\n")
        for words in "export again", '"ID" is left out', '"ref" is left out':
            self.assertIn(words, done.stderr)
        self.assertEqual(self.texts()["exhibit/labels", "hint"], {"en": "Hint", "kw": ""})
        self.take("section,key,en,kw\nexhibit/labels,hint,Hint,Hynt\n")
        self.assertTrue(self.ini.read_text().endswith("\n[exhibit/labels]\nhint[kw] = Hynt\n"))

    def test_a_column_may_be_headed_by_the_name_of_its_language(self):
        for languages, heading, code in (
                ("en", "Welsh", "cy"), ("en", "CYMRAEG", "cy"), ("en", "Welsh (Cymraeg)", "cy"),
                ("en", "Translation (French)", "fr"), ("fr", "Allemand", "de"),
                ("en, pt-br", "Portuguese", "pt-br"), ("en, kw", "Cornish", "kw"),
                ("en, pt-br, pt-pt", "Portuguese (Brazil)", "pt-br"),
                ("en, pt-br, pt-pt", "Portuguese", None), ("en", "Notes (Welsh)", None),
                ("en", "Latin", None)):
            with self.subTest(languages=languages, heading=heading):
                self.put("exhibit.ini", f"languages = {languages}\n")
                done = self.take(f"section,key,{languages[:2]},{heading}\nexhibit,title,A,B\n")
                self.assertIn(f"title[{code}] = B" if code else f'"{heading}" is left out',
                              self.ini.read_text() if code else done.stderr)

    def test_labels_come_with_english_where_no_language_has_them(self):
        self.put("exhibit.ini", "languages = kw\n")
        self.assertEqual(self.texts()["exhibit/labels", "hint"], {"kw": "", "en": "Hint"})

    def test_a_section_may_be_named_by_its_file_but_not_by_a_longer_number(self):
        self.put("02 1990.4.jigsaw.jpg", photograph(16, 12))
        self.take("section,key,en\n02 1990.4.jigsaw.jpg,text,A\n[album.gallery/fox.jpg],text,B\n")
        self.assertEqual(self.english("text"), {"1990.4": "A", "album/fox": "B"})
        self.assertIn("matches nothing", self.refused("section,key,en\n1990.4.1,text,C\n"))

    def test_a_text_that_is_replaced_is_quoted(self):
        self.put("exhibit.ini", "title = Coast\n")
        self.assertIn("[exhibit]: title = Coast",
                      self.take("section,key,en\nexhibit,title,Sea\n").stdout)
        self.assertEqual(self.ini.read_text(), "title = Sea\n")

    def test_a_blank_cell_removes_nothing(self):
        self.put("exhibit.ini", "title = Coast\n")
        self.assertIn("row 2, column C: a blank cell",
                      self.take("section,key,en\nexhibit,title,\n").stderr)
        self.assertEqual(self.ini.read_text(), "title = Coast\n")

    def test_each_mistake_is_named_and_nothing_is_imported(self):
        errors = self.refused("section,key,en\nalbum,title,Fine\nalbum/fax,title,A\n"
                              "album,titel,B\nalbum,title,Other\nalbum,text,#NAME?\n"
                              ",text,Lost\nalbum,credit,A, B\n")
        for words in ('row 3: "album/fax" matches nothing', 'did you mean "album/fox"',
                      'row 4: "titel"', "row 5, column C: [album] title is also in row 2",
                      "row 6, column C: #NAME?", 'row 7: the row with "text"',
                      'row 8, column D: "B"'):
            self.assertIn(words, errors)


class Tables(SheetRig):
    ROWS = [["File", "Title", "Text [CY]"], ["fox", "Fox, red; 5\" tall", "Llwynog\ncoch"]]
    INI = ('[exhibit]\nformat = 1\nlanguages = en, cy\n\n[album/fox]\n'
           'title = Fox, red; 5" tall\ntext[cy] = Llwynog\n\n  coch\n')

    def test_every_way_of_saving_gives_the_same(self):
        padded = [["Our birds, 1987", "", "", ""], [], ["", *self.ROWS[0]], ["", "", "", ""],
                  ["", *(f" {cell} " for cell in self.ROWS[1])]]
        book = openpyxl.Workbook()
        book.active.append(["Read me"])
        sheet = book.create_sheet("Objects")
        for row in padded:
            sheet.append(row)
        for content in (as_csv(self.ROWS), "\ufeff" + as_csv(padded, delimiter=";"),
                        "sep=;\r\n" + as_csv(self.ROWS, delimiter=";", quoting=csv.QUOTE_ALL),
                        as_csv(padded, delimiter="\t", lineterminator="\r\n").replace("\r\n", "\r"),
                        as_csv([self.ROWS[0], *self.ROWS]), book):
            with self.subTest(content):
                self.ini.unlink(missing_ok=True)
                self.take(content, "--into", "Album.gallery")
                self.assertEqual(self.ini.read_text(), self.INI)

    def test_a_file_is_found_however_it_is_named(self):
        self.take("file,text\nC:\\Scans\\01 FOX.TIF,a\n1987.13,b\n1987.13.1,c\n" +
                  unicodedata.normalize("NFD", "Café.png,d\n"), "--into", "album")
        self.assertEqual(self.english("text"), {"album/fox": "a", "album/1987.13": "b",
                                                "album/1987.13.1": "c", "album/café": "d"})

    def test_rows_that_match_nothing_stop_it_unless_they_are_skipped(self):
        table = "file,title,Location\nfox,Fox,Store\n1987.13.2,Owl,Hall\n"
        self.assertIn('row 3: "1987.13.2" matches nothing', self.refused(table, "--into", "album"))
        errors = self.take(table, "--into", "album", "--skip-unmatched").stderr
        self.assertIn('"1987.13.2"', errors)
        self.assertIn('"Location" is left out', errors)
        self.assertIn("[album/fox]\ntitle = Fox\n", self.ini.read_text())

    def test_what_cannot_be_read_is_refused_with_its_cause(self):
        for content, words in [
                ("file,title\nfox,Été\n".encode("cp1252"), "line 2 is not UTF-8"),
                ("file\ttitle\n".encode("utf-16"), "UTF-16"),
                (b"\xd0\xcf\x11\xe0\xa1\xb1", ".xls"), (b"PK\3\4cut short", "Excel workbook"),
                ('file,title\nfox,"Open\ncafé,Cup\n', "row 2, column B"), ("", "empty"),
                ("a,b\n1,2\n", "no row is a header"), ("section,key,en\n", "leave out --into"),
                ("file,title,TITLE[en]\nfox,A,B\n", "column B is also for title"),
                ("file,title,photo\nfox,Fine,none.jpg\n", "row 2, column C: photo = none.jpg")]:
            with self.subTest(words):
                self.assertIn(words, self.refused(content, "--into", "album"))
        self.assertIn('did you mean "album"', self.refused("file,title\n", "--into", "albun"))

    def test_stray_quotation_marks_are_text(self):
        self.take('file\ttext\nfox\t"Sly" they say\ncafé\tA "cup"\n', "--into", "album")
        self.take('file,text\n1987.13,A 5" shell\n', "--into", "album")
        self.assertEqual(list(self.english("text").values()),
                         ['"Sly" they say', 'A 5" shell', 'A "cup"'])

    def test_a_note_or_a_story_with_commas_does_not_choose_the_separator(self):
        self.take("Name, Ann\nImage file;Text\nfox;Its file, title, and more\n", "--into", "album")
        self.assertEqual(self.english("text"), {"album/fox": "Its file, title, and more"})

    def test_each_programs_line_break_within_a_cell_is_one(self):
        self.take("file,text\nfox,A\vB\x1dC\u2028D\u2029E\n", "--into", "album")
        self.assertEqual(self.english("text"), {"album/fox": "A\nB\nC\nD\nE"})

    def test_a_key_may_have_the_name_of_its_language(self):
        self.take("file,Title (Welsh),Text French\nfox,Cadno,Renard\n", "--into", "album")
        for line in "title[cy] = Cadno", "text[fr] = Renard", "languages = en, cy, fr":
            self.assertIn(line, self.ini.read_text())

    def test_a_word_in_round_brackets_is_no_language(self):
        done = self.take("file,Title (old),Title (haw),Title [djr]\nfox,A,B,C\n", "--into", "album")
        self.assertIn('"Title (old)" is left out', done.stderr)
        self.assertIn("languages = en, haw, djr\n", self.ini.read_text())

    def test_a_cell_that_is_merged_down_a_column_serves_each_of_its_rows(self):
        book = openpyxl.Workbook()
        for row in (["Gifts"], ["file", "credit", "text"], ["fox", "Ann", "A"], ["café", None, "B"],
                    ["1987.13", None, "C"]):
            book.active.append(row)
        book.active.merge_cells("A1:C1")
        book.active.merge_cells("B3:B4")
        self.assertEqual(self.take(book, "--into", "album").stderr, "")
        self.assertEqual(self.english("credit"), {"album/fox": "Ann", "album/café": "Ann"})

    def test_an_old_mistake_does_not_stop_an_import(self):
        self.put("exhibit.ini", "[album]\n[gone]\ntitle = Old\n[exhibit]\ntimeout = soon\n")
        self.take("file,title\nfox,Fox\n", "--into", "album")
        self.assertIn("title = Fox", self.ini.read_text())

    def test_dates_and_numbers_are_as_excel_shows_them(self):
        for epoch in None, CALENDAR_MAC_1904:
            book = openpyxl.Workbook()
            book.epoch = epoch or book.epoch
            for row in (["file", "date"], [1987.13, datetime.datetime(1987, 3, 14)], ["fox", 1912],
                        ["café", datetime.date(1912, 4, 15)]):
                book.active.append(row)
            book.active["B4"].number_format = "d mmmm yyyy"
            self.ini.unlink(missing_ok=True)
            self.take(book, "--into", "album")
            self.assertEqual(self.english("date"), {
                "album/fox": "1912", "album/1987.13": "1987-03-14", "album/café": "15 April 1912"})
        book.active["B3"] = "=1900+12"
        self.assertIn("without its result", self.refused(book, "--into", "album"))

    def test_every_kind_of_string_is_read(self):
        book = openpyxl.Workbook()
        book.active.append(["x"])
        own = {"xl/_rels/workbook.xml.rels": '<Relationships><Relationship Id="rId1" '
               'Type="x/worksheet" Target="worksheets/sheet1.xml"/><Relationship Id="rId2" '
               'Type="x/sharedStrings" Target="/xl/strings.xml"/></Relationships>',
               "xl/strings.xml": "<sst><si><t>file</t></si><si><r><t>Red </t></r><r><rPr><b/>"
               "</rPr><t>fox</t></r><rPh><t>kitsune</t></rPh></si></sst>",
               "xl/worksheets/sheet1.xml": '\ufeff<x:worksheet xmlns:x="x"><x:row><x:c t="s"><x:v>0'
               '</x:v></x:c><x:c t="inlineStr"><x:is><x:t>text</x:t></x:is></x:c></x:row><x:row>'
               '<x:c t="str"><x:f>A9</x:f><x:v>fox</x:v></x:c><x:c t="s"><x:v>1</x:v></x:c></x:row>'
               '<x:row r="9"><x:c r="A9" t="str"><x:v>caf&#233;</x:v></x:c>'
               '<x:c r="B9" t="inlineStr"><x:is><x:t>A_x000D_\nB _xD83D__xDE00_</x:t></x:is></x:c>'
               "</x:row></x:worksheet>"}
        with (zipfile.ZipFile(self.scratch / self.save(book, "plain.xlsx")) as plain,
              zipfile.ZipFile(changed := io.BytesIO(), "w") as archive):
            for name in {*plain.namelist(), *own}:
                archive.writestr(name, own.get(name) or plain.read(name))
        self.take(changed.getvalue(), "--into", "album")
        self.assertEqual(self.english("text"), {"album/fox": "Red fox", "album/café": "A\nB 😀"})

    def test_the_worksheet_with_the_activitys_name_is_chosen(self):
        book = openpyxl.Workbook()
        for name, file in ("Other", "owl"), ("Album", "fox"):
            (sheet := book.create_sheet(name)).append(["file", "text"])
            sheet.append([file, name])
        self.assertIn('"Other": left out', self.take(book, "--into", "album").stderr)
        self.assertEqual(self.english("text"), {"album/fox": "Album"})


class Quizzes(SheetRig):
    TABLE = ("Question;Answer 1;Answer 2;Right;Why\nWhat makes tides?;Moon;Wind;1;It pulls\n"
             "Salty?;Lake;Sea;sea;\nSalty?;Tears;Rain;A;\nFun?;Yes;No;;\n")

    def test_a_table_makes_a_quiz_and_a_second_import_adds_nothing(self):
        self.take(self.TABLE, "--into", "tides")
        first = self.ini.read_text()
        self.assertIn("[tides]\ntype = quiz\n\n[tides/question-1]\ntext = What makes tides?\n"
                      "answer1 = Moon\nanswer2 = Wind\nright = 1\nwhy = It pulls\n", first)
        self.assertIn("answer2 = Sea\nright = 2\n", first)
        self.assertIn("answer2 = Rain\nright = 1\n", first)
        self.take(self.TABLE, "--into", "tides")
        self.assertEqual(self.ini.read_text(), first)
        self.assertEqual(self.replay("open tides\n")[0]["activity"], "tides")

    def test_a_teachers_headings_and_answers_that_are_numbers(self):
        done = self.take("Question,Option A,Option B,Option B (cy),Correct answer\n"
                         "Legs?,4,6,Chwech,6\nEyes?,2,1,,Option A\nWings?,2,4,,2\n",
                         "--into", "bees")
        self.assertEqual(re.findall(r"right = (.*)", self.ini.read_text()), ["2", "1", "2"])
        self.assertIn("answer2[cy] = Chwech", self.ini.read_text())
        self.assertRegex(done.stderr, r'^advice: .*row 4, column E: "2" could mean .*\n$')

    def test_a_question_that_could_not_be_asked_is_refused_by_its_row(self):
        errors = self.refused("name,text,answer1,answer2,right\na,A?,1,2,1\nb,B?,1,2,3\nc,C?,,,\n",
                              "--into", "tides")
        self.assertIn("row 3, column E: right = 3", errors)
        self.assertIn("row 4: [tides/c]", errors)
