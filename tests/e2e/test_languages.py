"""The files of assets/languages, and the table that the build makes from them."""

import re
import shutil
import subprocess

from PIL import Image
from rig import ROOT, Rig
from visit import VisitRig

FOLDER = ROOT / "assets/languages"


def english(path):
    return re.findall(r'^msgctxt "(.*)"\nmsgid "(.*)"$', path.read_text(), re.MULTILINE)


def blanks(words):
    return sorted(re.findall(r"{.*?}", words))


class Languages(Rig):
    def table(self, *files):
        made = subprocess.run(["awk", "-f", ROOT / "src/ui/labels.awk", *files], check=True,
                              capture_output=True, text=True).stdout
        return [(language, name, words.replace('" "', "").replace('""', ""))
                for language, rows in re.findall(r'{"(.*)", ""\n((?:\t .*\n)*)', made)
                for name, words in re.findall(r'"(.*?)" "\\0" (?:"")?"(.*)" "\\0"', rows)]

    def test_each_language_translates_the_whole_of_the_template(self):
        template = english(FOLDER / "labels.pot")
        files = list(FOLDER.glob("*.po"))
        self.assertTrue(template and files)
        for path in files:
            rows = {name: words for _, name, words in self.table(path)}
            self.assertIn("model-written", path.read_text().splitlines()[0], path)
            self.assertLessEqual(set(english(path)), set(template), path)
            if not (FOLDER / f"{path.stem.split('_')[0]}.po").exists() or "_" not in path.stem:
                self.assertEqual(set(rows), set(dict(template)), path)
            for name, words in rows.items():
                self.assertEqual(blanks(words), blanks(dict(template)[name]), (path, name))

    def test_a_file_as_a_translators_editor_saves_it_is_a_language(self):
        path = self.scratch / "pt_BR.po"
        path.write_bytes("""msgid ""
msgstr ""
"Language: pt_BR\\n"

#. A remark
msgctxt "choose"
msgid ""
"Choose a picture"
msgstr ""
"Escolha uma "
"imagem"

#, fuzzy
#| msgid "Old"
msgctxt "home"
msgid "Home"
msgstr "Casa"

msgctxt "hint"
msgid "Hint"
msgstr ""

#~ msgctxt "gone"
#~ msgid "Gone"
#~ msgstr "Foi"

msgctxt "hard"
msgid "Hard"
msgstr "Difícil"
""".replace("\n", "\r\n").encode())
        self.assertEqual(self.table(path), [("pt-br", "choose", "Escolha uma imagem"),
                                            ("pt-br", "hard", "Difícil")])

    def test_check_accepts_a_font_for_one_language_and_finds_its_labels(self):
        self.exhibit.mkdir(exist_ok=True)
        Image.effect_noise((800, 600), 60).convert("RGB").save(self.exhibit / "sea.jpg")
        shutil.copy("/usr/share/fonts/truetype/noto/NotoSerif-Regular.ttf", self.exhibit / "a.ttf")
        (self.exhibit / "exhibit.ini").write_text("languages = en, no\nfont[no] = a.ttf\n")
        self.assertNotRegex(self.vitrine("check", self.exhibit).stderr, "font|a.ttf|labels")


class Cards(VisitRig):
    def card(self, text):
        self.put("exhibit.ini", f"languages = lo\n[s/thing]\ntitle = I\ntext = {text}\n")
        self.replay("open s\nwait 500\ntap 150 440\nwait 1500\nscreenshot card.png\n",
                    size="960x540")
        return self.shot("card.png")

    def test_characters_that_take_no_room_do_not_shrink_a_text(self):
        thing = Image.new("RGBA", (960, 540))
        thing.paste("orange", (100, 400, 200, 480))
        self.put("s/01 ground.png", Image.new("RGB", (960, 540), "green"))
        self.put("s/02 thing.png", thing)
        words = "ເພື່ອ ຊອກ ຫາ ໜູ ທີ່ ລີ້ ຢູ່ ໃຕ້ ຫິມະ ແລ້ວ".split() * 3
        once, twice = (self.card(("\u200b" * count).join(words)) for count in (1, 2))
        self.assertTrue((once == twice).all())
