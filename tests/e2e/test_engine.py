"""The compositor: against the model with every kernel, across threads, and byte by byte."""

import platform
import subprocess
import sys
import unittest

from rig import ROOT

sys.path.append(str(ROOT / "tests"))
import probe  # noqa: E402

cross = unittest.skipUnless(platform.machine() == "x86_64", "ARM is emulated on x86-64 only")


class Engine(unittest.TestCase):
    def passes(self, done):
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout.split()

    def native(self, *command):
        return self.passes(subprocess.run(command, cwd=ROOT, capture_output=True, text=True))

    def test_incremental_frames_equal_a_full_repaint(self):
        kernels = self.native("build/check/tests/engine/frames", "0", "192")
        self.assertGreater(len(kernels), 1)
        self.assertEqual(kernels[-1], "portable")

    @cross
    def test_arm_kernels_equal_a_full_repaint(self):
        for arch in probe.EMULATORS:
            with self.subTest(arch):
                done = probe.emulate(arch, ROOT / f"build/{arch}/tests/engine/frames", 192, 48)
                self.assertEqual(self.passes(done), ["neon", "portable"])

    def test_heavy_frames_are_split_without_a_race_and_steady_ones_never_allocate(self):
        # ThreadSanitizer cannot start where addresses are widely randomised.
        self.native("setarch", "-R", "build/race/tests/engine/threads")

    def trace(self, arch, width, height, depth):
        frames, printed = probe.measure(arch, ROOT / f"build/{arch}/tests/engine/traced",
                                        width, height, depth, memory=True)
        control = frames.pop()
        self.assertEqual((control["read_back"], control["rewritten"]), (1, 1))
        self.assertEqual([frame["written"] for frame in frames], list(map(int, printed.split())))
        self.assertEqual(frames[0]["written"], width * height * depth)
        self.assertLess(frames[-1]["written"], frames[0]["written"])
        self.assertEqual([(frame["read_back"], frame["rewritten"]) for frame in frames],
                         [(0, 0)] * len(frames))
        return frames

    @cross
    def test_each_pixel_is_written_once_in_whole_lines_and_never_read(self):
        for arch in probe.EMULATORS:
            with self.subTest(arch):
                self.assertFalse(any(f["interrupted"] for f in self.trace(arch, 480, 320, 4)))

    @cross
    def test_cut_cells_and_rgb565_are_written_once_too(self):
        self.trace("arm64", 472, 318, 4)
        self.trace("arm64", 472, 318, 2)
