"""Runs the real program, as a user would, on exhibits that a test makes in a scratch folder."""

import io
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
VITRINE = Path(os.environ.get("VITRINE", ROOT / "build/check/vitrine")).resolve()
BUNDLED = ROOT / "assets/exhibit"
# Other people's files, which only some checkouts have beside them.
DATA = ROOT.parent / "shared/data"
needs_data = unittest.skipUnless(DATA.is_dir(), "no public test data beside the checkout")

# A sanitizer's report must not look like the program's own exit status 1.
SANITIZER_STATUS = 99


def photograph(width, height, seed=0):
    """An opaque picture in which no two regions look alike."""
    coarse = np.random.default_rng(seed).integers(20, 236, (9, 9, 3), dtype=np.uint8)
    return Image.fromarray(coarse).resize((width, height), Image.BICUBIC)


def cut_out(size, box, colour):
    """A transparent canvas with one painted rectangle."""
    layer = Image.new("RGBA", size)
    layer.paste(colour, box)
    return layer


def box_of(mask):
    rows, columns = np.nonzero(mask)
    return np.s_[rows.min():rows.max() + 1, columns.min():columns.max() + 1]


def named(events, name):
    return [event for event in events if event["event"] == name]


def picks(events):
    return [event["name"] for event in named(events, "pick")]


def wins(events):
    return [event["activity"] for event in named(events, "won")]


def targets(events):
    """Where to touch each item of the latest `targets` event."""
    return {item["name"]: (item["x"], item["y"]) for item in named(events, "targets")[-1]["items"]}


def encoded(picture, kind="PNG", **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


class Rig(unittest.TestCase):
    """Each test gets `self.scratch`, the program's working and home folder, and `self.exhibit`."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.scratch = Path(scratch.name)
        self.exhibit = self.scratch / "exhibit"
        self.exhibit.mkdir()

    def put(self, name, content):
        """Saves text, bytes or a picture in the exhibit."""
        path = self.exhibit / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, Image.Image):
            content.save(path)
        else:
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def environment(self):
        options = f"exitcode={SANITIZER_STATUS}"
        return {"PATH": os.environ["PATH"], "HOME": str(self.scratch), "ASAN_OPTIONS": options,
                "UBSAN_OPTIONS": f"{options}:print_stacktrace=1", "G_SLICE": "always-malloc"}

    def vitrine(self, *arguments, status=0, stdin=None):
        done = subprocess.run([VITRINE, *map(str, arguments)], cwd=self.scratch, input=stdin or "",
                              env=self.environment(), capture_output=True, text=True, timeout=300)
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def replay(self, script, *options, exhibit=None, size="800x480", seed=1, status=0):
        """Plays a script, and returns its events."""
        (self.scratch / "script").write_text(script)
        done = self.vitrine("replay", exhibit or self.exhibit, "script", "--size", size,
                            "--seed", seed, *options, status=status)
        return [json.loads(line) for line in done.stdout.splitlines()]

    def replay_around(self, before, change, after):
        """Plays two scripts in one run, and calls `change` in between."""
        with subprocess.Popen([VITRINE, "replay", self.exhibit, "-", "--size", "800x480"],
                              cwd=self.scratch, env=self.environment(), text=True,
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
            print(f"{before}down 99 0 0\nup 99", file=process.stdin, flush=True)
            for line in process.stdout:
                if json.loads(line).items() >= {"event": "up", "id": 99}.items():
                    break
            change()
            process.stdin.write(after)
            process.stdin.close()
            events = [json.loads(line) for line in process.stdout]
        self.assertEqual(process.returncode, 0)
        return events

    def shot(self, name):
        """A screenshot that a script took, as an array of rows of RGB."""
        with Image.open(self.scratch / name) as picture:
            return np.array(picture.convert("RGB"), dtype=int)
