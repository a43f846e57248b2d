"""What the tests of the studio's draft share."""

from rig import cut_out, photograph
from studio import StudioRig, paths_in

INI = """\
; The coast, by the education team.
[exhibit]
title = The coast
languages = en, fr
attract = harbour, more
logo = _brand/logo.png

; A puzzle of the old harbour.
[harbour]
title = Harbour
size = 4
poster = album.gallery/quay.png

[wood]
title[fr] = Le bois

[wood/fox]
text = A fox.
photo = _photos/fox.png

[album/quay]
title = The quay

[album/quay/crane]
at = 40, 60

[twins/a]
match = b

[test]
type = quiz

[test/one]
text = First?
answer1 = Yes
answer2 = No

[test/two]
text = Second?
answer1 = Yes
answer2 = No
"""


def nodes(node):
    yield node
    for child in node.get("children", []):
        yield from nodes(child)


class DraftRig(StudioRig):
    def furnish(self):
        size = (64, 48)
        for seed, name in enumerate([
                "harbour.png", "album.gallery/quay.png", "album.gallery/boat.png",
                "album.gallery/net.png", "wood/1 ground.png", "wood/_photos/fox.png",
                "_brand/logo.png", "more.menu/lighthouse.png", "twins.pairs/a.png",
                "twins.pairs/b.png", "twins.pairs/c.png"]):
            self.put(name, photograph(*size, seed))
        self.put("wood/2 fox.png", cut_out(size, (2, 2, 30, 30), "red"))
        self.put("wood/3 owl.png", cut_out(size, (32, 2, 60, 30), "blue"))
        self.put("exhibit.ini", INI)

    def start(self):
        self.s = self.studio()
        return self.s

    def ini(self):
        return (self.exhibit / "exhibit.ini").read_bytes().decode()

    def tree(self):
        """Every byte of the exhibit, without the studio's own folder."""
        paths = (path.relative_to(self.exhibit) for path in paths_in(self.exhibit))
        return {str(path): (self.exhibit / path).is_dir() or (self.exhibit / path).read_bytes()
                for path in paths if path.parts[0] != ".studio"}

    def outline(self):
        return {node["section"]: node for node in nodes(self.s.get("/api/outline")["exhibit"])}

    def children(self, section="exhibit"):
        return [child["name"] for child in self.outline()[section].get("children", [])]

    def values(self, section):
        return self.s.get("/api/section", name=section)["values"]

    def errors(self):
        """Those that reading the exhibit finds."""
        return [finding["message"] for finding in self.s.get("/api/findings")["findings"]
                if finding["severity"] == "error"]

    def edit(self, section, key, value, was=None, language="", status=None, **more):
        if was is None:
            was = self.values(section).get(key, {}).get(language, "")
        edit = {"section": section, "key": key, "language": language, "value": value, "was": was}
        return self.s.post("/api/edit", {"edits": [edit], **more}, status)

    def do(self, verb, status=None, **body):
        return self.s.post(f"/api/{verb}", body, status)

    def labels(self):
        return [step["label"] for step in self.s.get("/api/history")["steps"]]

    def wait_for(self, condition):
        """Follows the long poll, as a page does."""
        serial = 0
        while not condition(state := self.s.get("/api/changes", after=serial)):
            self.assertNotEqual(state["serial"], serial, "nothing more happened")
            serial = state["serial"]
        return state
