"""A visitor who plays pairs or a quiz by its targets, one step at a time."""

import subprocess

from rig import VITRINE, named, targets
from scenes import taps
from visit import VisitRig


class PlayerRig(VisitRig):
    def start(self, script, *options, size="800x480", seed=1):
        self.events = []
        self.process = self.enterContext(subprocess.Popen(
            [VITRINE, "replay", self.exhibit, "-", "--size", size, "--seed", str(seed), *options],
            cwd=self.scratch, env=self.environment(), text=True, stdin=subprocess.PIPE,
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL))
        return self.do(script)

    def touch(self, name, wait=500):
        return self.do(taps(targets(self.events)[name]) + f"wait {wait}\n")

    def stop(self):
        self.process.communicate()
        self.assertEqual(self.process.returncode, 0)

    def places(self, name):
        """Of every item with this name."""
        items = named(self.events, "targets")[-1]["items"]
        return [(item["x"], item["y"]) for item in items if item["name"] == name]

    def view(self):
        self.do("screenshot view.png\n")
        return self.shot("view.png")
