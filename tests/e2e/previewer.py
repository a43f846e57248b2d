"""Plays the part of the studio's page: reads a preview's messages, and keeps its screen."""

import io
import json
import struct
import time
from urllib.parse import quote

import numpy as np
from PIL import Image

PATIENCE = 120


class Previewer:
    """`read` gives so many bytes of the stream, and `write` sends orders."""

    def __init__(self, read, write):
        self.read, self.write = read, write
        self.screen = self.lossy = self.state = None
        self.frames = []  # the patches of each, as (x, y, width, height, bytes)
        self.reports, self.sound = [], bytearray()
        self.seen, self.acknowledges = 0, True

    def order(self, *words):
        self.write(" ".join(quote(str(word), safe="") for word in words) + "\n")

    def tap(self, x, y):
        self.write(f"touch down 0 {x} {y} 0\ntouch up 0 {x} {y} 0\n")

    def take_frame(self, body):
        self.seen, width, height = struct.unpack_from("<IHH", body)
        if self.screen is None or self.screen.shape[:2] != (height, width):
            self.screen = np.zeros((height, width, 3), int)
            self.lossy = np.ones((height, width), bool)
        self.frames.append([])
        at = 8
        while at < len(body):
            x, y, width, height, length = struct.unpack_from("<4HI", body, at)
            at += 12 + length
            with Image.open(io.BytesIO(body[at - length:at])) as patch:
                self.screen[y:y + height, x:x + width] = patch.resize((width, height))
                self.lossy[y:y + height, x:x + width] = patch.format != "PNG"
            self.frames[-1].append((x, y, width, height, length))

    def step(self):
        header = self.read(5)
        assert len(header) == 5, "the preview has ended"
        kind, length = struct.unpack("<cI", header)
        body = self.read(length)
        if kind == b"S":
            self.sound += body
            return
        if kind == b"F":
            self.take_frame(body)
        else:
            self.reports.append(json.loads(body))
            if self.reports[-1]["type"] == "state":
                self.state = self.reports[-1]
        if self.acknowledges:
            self.order("seen", self.seen)

    def until(self, condition):
        end = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < end, f"still waiting, with {self.state}"
            self.step()

    def regions(self):
        """Each one's rectangle, by section and key."""
        regions = self.state["regions"] if self.state else []
        return {(one["section"], one.get("key")): one["rect"] for one in reversed(regions)}

    def until_shown(self, section, key=None):
        """Returns the middle of that region."""
        self.until(lambda: (section, key) in self.regions())
        x, y, width, height = self.regions()[section, key]
        return x + width // 2, y + height // 2

    def until_about(self, section):
        self.until(lambda: self.state and self.state["regions"][-1]["section"] == section)

    def until_exact(self):
        self.until(lambda: self.screen is not None and not self.lossy.any())
        return self.screen.copy()

    def until_redrawn(self):
        """The exact screen, after it has next changed."""
        self.until(lambda: self.lossy.any())
        return self.until_exact()

    def inspect(self, x, y):
        number = len(self.reports)
        self.order("inspect", number, x, y)
        self.until(lambda: self.reports[-1].get("number") == number)
        region = self.reports[-1]["region"]
        return region["section"], region.get("key")
