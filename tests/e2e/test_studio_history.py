"""Nothing is lost: undo, restarts, two tabs, and a text editor by turns."""

import os
import random
import resource
import signal
from concurrent.futures import ThreadPoolExecutor

from draft import INI, DraftRig
from rig import photograph


class History(DraftRig):
    def setUp(self):
        super().setUp()
        self.furnish()
        self.start()

    def restart(self):
        self.s.stop(signal.SIGKILL)
        self.start()

    def test_a_run_of_keystrokes_is_one_step(self):
        for text in "P", "Po", "Port":
            self.edit("harbour", "title", text, tab="a")
        self.edit("harbour", "title", "Ports", tab="b")
        for text in "x", "":
            self.edit("harbour", "credit", text, tab="b")
        self.assertEqual(self.labels(), ["Edit the title of “harbour”"] * 2)
        self.restart()
        self.do("undo")
        self.assertEqual(self.values("harbour")["title"], {"": "Port"})
        self.assertEqual(self.do("undo")["section"], "harbour")
        self.assertEqual(self.ini(), INI)
        self.do("undo", 409)

    def test_an_exhibit_without_an_ini_gets_none_back(self):
        (self.exhibit / "exhibit.ini").unlink()
        before = self.tree()
        self.edit("harbour", "title", "Port")
        self.do("undo")
        self.assertEqual(self.tree(), before)

    def test_two_tabs_overwrite_nothing_in_silence(self):
        def attempt(number):
            edit = {"section": "harbour", "key": "title", "value": f"{number}", "was": "Harbour"}
            return self.s.request("POST", "/api/edit", {"edits": [edit]})

        with ThreadPoolExecutor(6) as pool:
            replies = list(pool.map(attempt, range(6)))
        self.assertEqual(sorted(reply.status for reply in replies), [200] + [409] * 5)
        rivals = {reply.json["conflict"]["value"] for reply in replies if reply.status == 409}
        self.assertEqual(rivals, {self.values("harbour")["title"][""]})
        seen = self.s.get("/api/changes")["undo"]["id"]
        self.edit("wood", "title", "Wood")
        self.do("undo", 409, step=seen)

    def test_a_request_that_is_sent_again_does_no_harm(self):
        for _ in range(2):
            self.assertEqual(self.do("add", type="question", parent="test", request="a")["section"],
                             "test/question")
            self.do("delete", sections=["wood"], request="b")
            self.do("undo", request="c")
            self.restart()
        self.assertEqual(self.children("test"), ["one", "two", "question"])
        self.assertIn("wood", self.children())

    def test_a_text_editor_can_be_used_by_turns(self):
        self.edit("harbour", "title", "Port")
        revision = self.do("rename", section="wood", name="forest")["state"]["revision"]

        def by_hand(text):
            return "; New\n" + text.replace("size = 4", "size = 5").replace("A fox.", "A vixen.")

        self.put("exhibit.ini", by_hand(self.ini()))
        self.wait_for(lambda state: state["revision"] > revision)
        self.edit("harbour", "size", "3", was="4", status=409)
        self.do("undo")
        self.do("undo")
        self.assertEqual(self.ini(), by_hand(INI))
        outline = self.s.get("/api/outline")["state"]["outline"]
        self.put("new.png", photograph(8, 8))
        self.wait_for(lambda state: state["outline"] != outline)

    def test_an_undo_never_takes_another_programs_work(self):
        self.do("delete", sections=["twins"])
        self.do("add", type="menu", parent="exhibit", name="new")
        self.edit("harbour", "title", "Port")
        self.put("exhibit.ini", self.ini().replace("Port", "By hand"))
        self.put(self.outline()["new"]["path"] + "/mine.png", photograph(8, 8))
        before = self.tree()
        for _ in range(2):
            self.assertTrue(self.do("undo", 409)["blocked"])
            self.do("undo", skip=True)
            self.assertEqual(self.tree(), before)
        self.do("undo")
        self.assertEqual(self.values("twins/a"), {"match": {"": "b"}})

    def test_a_write_that_fails_changes_nothing(self):
        self.edit("harbour", "title", "Port")
        self.s.stop()

        def limit():
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            resource.setrlimit(resource.RLIMIT_FSIZE, (20000, 20000))

        self.s = self.studio(preexec_fn=limit)
        before = self.tree()
        self.assertIn("Cannot save", self.edit("harbour", "text", "x" * 30000, status=500)["error"])
        self.assertEqual(self.tree(), before)
        self.do("undo")
        self.assertEqual(self.ini(), INI)

    def test_a_second_studio_is_refused(self):
        self.assertIn("another studio", self.vitrine("studio", self.exhibit, status=1).stderr)

    def random_step(self, chance, number):
        outline = self.outline()
        parents = {child["section"]: node for node in outline.values()
                   for child in node.get("children", [])}
        node = outline[chance.choice(list(parents))]
        section, parent = node["section"], parents[node["section"]]
        siblings = [child["name"] for child in parent["children"]]
        verb = chance.choice(["edit", "rename", "move", "move", "kind", "add", "delete"])
        if verb == "edit":
            self.edit(section, "text", f"Line {number}\n[x]", language=chance.choice(["", "fr"]))
            self.assertEqual(self.children(parent["section"]), siblings)
        elif verb == "rename" and not node.get("fixed"):
            renamed = self.do("rename", section=section, name=f"né {number}")["section"]
            self.assertEqual(self.outline()[renamed]["name"], f"né {number}")
        elif verb == "move" and not node.get("fixed"):
            self.random_move(chance, outline, node, parent)
        elif verb == "kind" and node["type"] == "activity":
            kind = chance.choice(self.s.get("/api/section", name=section)["kinds"])
            self.do("kind", section=section, kind=kind)
            self.assertEqual(self.outline()[section]["kind"], kind)
        elif verb == "add" and parent["type"] in ("exhibit", "menu"):
            added = self.do("add", parent=parent["section"], **chance.choice(
                [{"type": "menu"}, {"type": "activity", "kind": "page"}]))["section"]
            self.assertEqual(self.children(parent["section"]), [*siblings, added])
        elif verb == "delete" and not node.get("fixed") and len(parent["children"]) > 2:
            self.do("delete", sections=[section])
            self.assertEqual(self.children(parent["section"]),
                             [name for name in siblings if name != node["name"]])

    def random_move(self, chance, outline, node, parent):
        if node["type"] == "activity":
            parent = chance.choice([one for one in outline.values()
                                    if one["type"] in ("exhibit", "menu")])
        others = [one for one in parent["children"] if one is not node]
        place = chance.randint(0, len(others))
        self.do("move", section=node["section"], parent=parent["section"],
                before=others[place]["section"] if place < len(others) else None)
        others.insert(place, node)
        self.assertEqual(self.children(parent["section"]), [one["name"] for one in others])

    def test_any_steps_undo_to_the_same_bytes(self):
        """SEEDS=100 runs more."""
        for seed in range(int(os.environ.get("SEEDS", 1))):
            with self.subTest(seed=seed):
                self.undo_random_steps(random.Random(seed))

    def undo_random_steps(self, chance):
        trees = [self.tree()]
        self.do("history/forget")
        try:
            for number in range(24):
                self.random_step(chance, number)
                if len(self.labels()) == len(trees):
                    trees.append(self.tree())
                self.assertEqual(self.s.get("/api/outline")["straySections"], [], self.labels())
                self.assertNotRegex(str(self.errors()), "there is no|is named|unknown key")
        finally:
            self.restart()
            while self.s.get("/api/changes")["undo"]:
                self.do("undo")
        for verb, expected in ("redo", trees[1:]), ("undo", trees[-2::-1]):
            for tree in expected:
                self.do(verb)
                self.assertEqual(self.tree(), tree)
