"""The files of assets/languages, and the table that the build makes from them."""

import re
import subprocess

from rig import ROOT, Rig

FOLDER = ROOT / "assets/languages"


def english(path):
    return re.findall(r'^msgctxt "(.*)"\nmsgid "(.*)"$', path.read_text(), re.MULTILINE)


class Languages(Rig):
    def table(self, *files):
        made = subprocess.run(["awk", "-f", ROOT / "src/ui/labels.awk", *files], check=True,
                              capture_output=True, text=True).stdout
        return re.findall(r'{"(.*?)", "(.*?)", "(.*)"},', made.replace('""', ""))

    def test_each_language_translates_the_whole_of_the_template(self):
        template = english(FOLDER / "labels.pot")
        files = list(FOLDER.glob("*.po"))
        self.assertTrue(template and files)
        for path in files:
            self.assertEqual(english(path), template, path)
            self.assertEqual([row[1] for row in self.table(path)], [row[0] for row in template])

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
