"""The preview's calls: a child for each stream, told of each edit, and few at a time."""

import os
import signal
import time
from pathlib import Path

from previewer import PATIENCE, Previewer
from rig import photograph
from studio import StudioRig

SCREEN = "screen 320x240 7 wall\n"
MOST_PREVIEWS = 4


class StudioPreviewTest(StudioRig):
    def setUp(self):
        super().setUp()
        self.put("harbour.png", photograph(200, 150))
        self.put("exhibit.ini", "[about]\ntype = page\ntext = Words\n")
        self.server = self.studio()

    def stream(self, name, **more):
        body = {"id": name, "orders": SCREEN, **more}
        response = self.server.open("POST", "/api/preview/stream", body)
        self.addCleanup(response.close)
        return response

    def page(self, response, name):
        return Previewer(response.read, lambda orders: self.server.post(
            "/api/preview/orders", {"id": name, "orders": orders}))

    def children(self):
        def is_preview(process):
            try:
                return (process / "cmdline").read_bytes().split(b"\0")[1:3] == [
                    b"preview", bytes(self.exhibit.resolve())]
            except OSError:
                return False

        return [int(one.name) for one in Path("/proc").glob("[0-9]*") if is_preview(one)]

    def test_it_follows_edits_and_ends_with_its_stream(self):
        response = self.stream("a")
        page = self.page(response, "a")
        page.until_shown("harbour")
        self.server.post("/api/add", {"type": "activity", "parent": "exhibit", "kind": "page",
                                      "name": "café story"})
        page.order("show", "café story")
        page.until_about("café story")
        self.assertEqual(len(self.children()), 1)
        response.close()
        end = time.monotonic() + PATIENCE
        while self.children():
            self.assertLess(time.monotonic(), end)
            self.server.get("/api/outline")

    def test_the_stream_ends_if_the_child_dies(self):
        response = self.stream("a")
        self.page(response, "a").until_shown("harbour")
        os.kill(self.children()[0], signal.SIGKILL)
        response.read()
        self.page(self.stream("b"), "b").until_shown("harbour")

    def test_one_too_many_is_refused_or_takes_the_oldest_ones_place(self):
        streams = [self.stream(str(number), orders="") for number in range(MOST_PREVIEWS)]
        self.assertEqual(self.stream("late").status, 409)
        self.assertEqual(self.stream("late", orders="", take=True).status, 200)
        streams[0].read()
        self.server.post("/api/preview/orders", {"id": "0", "orders": "seen 0\n"}, status=410)
        self.server.post("/api/preview/orders", {"id": "1", "orders": "seen 0\n"})

    def test_only_whole_lines_pass_and_none_speaks_for_the_draft(self):
        for orders in ["seen 1", "seen 1\nDraft ini AAAA\n", "draft files\n", "show é\n", None]:
            self.server.post("/api/preview/stream", {"id": "a", "orders": orders}, status=400)
        self.server.post("/api/preview/stream", {"id": "a", "orders": "a\n" * 40000}, status=413)
        self.assertEqual(self.children(), [])

    def test_a_backdrop_comes_only_for_a_section_with_a_picture(self):
        reply = self.server.request("GET", "/api/preview/backdrop", section="harbour")
        self.assertEqual(reply.headers["Content-Type"], "image/jpeg")
        for section in ["about", "../harbour", "--help"]:
            self.server.get("/api/preview/backdrop", status=422, section=section)
