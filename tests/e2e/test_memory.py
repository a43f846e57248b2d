"""Exhibits that outgrow a board, and what `check` says that they need. These use the plain build,
since sanitizers have memory needs of their own."""

import json
import os
import re
import subprocess
import zipfile
from pathlib import Path

import numpy as np
from PIL import Image
from rig import ROOT, Rig, cut_out, encoded, named, photograph

PLAIN = ROOT / "build/vitrine"
SIZE = (1280, 720)


def capped(megabytes):
    return ["prlimit", f"--data={megabytes << 20}", "--core=0"]


def put_film(rig, scene, frames, size=SIZE):
    """A scene whose ground is so many full-screen frames."""
    first = rig.put(f"{scene}/1 water/0.jpg", photograph(*size))
    for frame in range(1, frames):
        os.link(first, first.with_name(f"{frame}.jpg"))
    rig.put(f"{scene}/2 fish.png", cut_out(size, (100, 100, 300, 200), "red"))


class Memory(Rig):
    def plain(self, *arguments, script="", through=()):
        return subprocess.run(
            [*through, PLAIN, *map(str, arguments), "--size", "1280x720"], cwd=self.scratch,
            input=script, env=self.environment(), capture_output=True, text=True, timeout=300)

    def peak_of(self, script):
        with subprocess.Popen([PLAIN, "replay", "exhibit", "-", "--size", "1280x720"], text=True,
                              cwd=self.scratch, env=self.environment(), stdin=subprocess.PIPE,
                              stdout=subprocess.PIPE) as process:
            print(f"{script}down 0 0 0", file=process.stdin, flush=True)
            self.assertTrue(any('"down"' in line for line in process.stdout))
            status = Path(f"/proc/{process.pid}/status").read_text()
            process.communicate()
        return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024

    def assert_left_out(self, name, reason):
        self.put("harbour.png", photograph(*SIZE))
        done = self.plain("replay", "exhibit", "-", script=f"open harbour\nopen {name}\n",
                          through=capped(110))
        self.assertEqual(done.returncode, 1, done.stderr)
        self.assertRegex(done.stderr, reason)
        done = self.plain("replay", "exhibit", "-", script="wait 80000\nopen harbour\n",
                          through=capped(110))
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(len(named(map(json.loads, done.stdout.splitlines()), "board")), 1)

    def put_openraster(self, stack, size, **members):
        with zipfile.ZipFile(self.exhibit / "reef.ora", "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr("stack.xml",
                             f'<image w="{size[0]}" h="{size[1]}"><stack>{stack}</stack></image>')
            for name, content in members.items():
                archive.writestr(name, content, compresslevel=1)

    def put_bulky_layers(self, side):
        size = (side, side)
        self.put_openraster(
            '<layer name="fish" src="a"/><layer name="sea" src="b"/>', size,
            a=encoded(cut_out(size, (0, 0, 900, 900), "red"), compress_level=0),
            b=encoded(Image.new("RGBA", size, "navy"), compress_level=0))

    def test_the_menus_pictures_hold_one_layer_whole_at_most(self):
        def peak(mode):
            layer = cut_out((1920, 1080), (100, 100, 300, 200), "red").convert(mode)
            for scene in "reef", "wood":
                self.put(f"{scene}/0 ground.jpg", photograph(1920, 1080))
                for number in range(1, 5):
                    self.put(f"{scene}/{number} fish{number}.png", layer)
            return self.peak_of("key select\nwait 1000\n")

        self.put("harbour.jpg", photograph(*SIZE))
        self.put("exhibit.ini", "[exhibit]\nattract = harbour\n")
        # One whole layer takes 8 MB, and palette colours are always streamed.
        self.assertLess(peak("RGBA"), peak("P") + 14)

    def test_too_many_frames_are_left_out_with_a_reason(self):
        put_film(self, "reef", 40)
        self.assert_left_out("reef", "reef/1 water/.*more memory than this machine has")

    def test_so_is_a_picture_that_must_be_decoded_whole(self):
        Image.new("RGB", (6000, 5000), "teal").save(self.exhibit / "reef.webp", lossless=True,
                                                    method=0, quality=0)
        self.assert_left_out("reef", r"reef.webp: reading it takes \d+ MB")

    def test_so_is_a_layer_that_must_be_unpacked_whole(self):
        self.put_bulky_layers(5200)
        self.assert_left_out("reef", r"reef.ora.*: reading it takes \d+ MB")

    def test_so_is_art_that_grows_after_its_pictures_are_read(self):
        self.put("reef/0 sea.png", photograph(*SIZE))
        colours = [(40 + 40 * (i // 6), 40 + 40 * (i % 6), 0) for i in range(36)]
        regions = Image.new("RGB", SIZE)
        for i, colour in enumerate(colours):
            regions.paste(colour, (8 * i, 0, 8 * i + 8, 8))
            regions.paste(colour, (1272 - 8 * i, 712, 1280 - 8 * i, 720))
        self.put("reef/_map.png", regions)
        self.put("exhibit.ini", "[reef]\nmap = _map.png\n" + "".join(
            f"[reef/r{i}]\ncolour = #{bytes(colour).hex()}\n" for i, colour in enumerate(colours)))
        self.assert_left_out("reef", "_map.png: .*more memory")

    def test_a_sort_whose_glows_do_not_fit_is_left_out_too(self):
        self.put("reef.sort/0 sea.png", photograph(*SIZE))
        for i in range(12):
            self.put(f"reef.sort/{i + 1} net{i}.png",
                     cut_out(SIZE, (2 * i, 0, 1200 + 2 * i, 700), (200, 20 * i, 0, 200)))
        self.assert_left_out("reef", "reef.sort: .*more memory")

    def test_an_activity_comes_back_with_a_screen_that_it_fits(self):
        put_film(self, "reef", 12)
        script = "open reef\ndisplay 1920x1080\nwait 500\ndisplay 1280x720\nopen reef\n"
        done = self.plain("replay", "exhibit", "-", script=script, through=capped(110))
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertIn('"reef" is left out', done.stderr)

    def test_a_lossy_webp_is_charged_only_for_the_pixels_that_it_holds(self):
        Image.new("RGB", (8000, 4000), "teal").save(self.exhibit / "reef.webp", method=0)
        done = self.plain("replay", "exhibit", "-", script="open reef\n", through=capped(110))
        self.assertEqual((done.returncode, done.stderr), (0, ""))

    def test_activities_that_each_fit_never_add_up(self):
        for scene in "reef", "wood":
            put_film(self, scene, 12)
        hasty = "key select\nwait 1000\n" + "".join(
            f"down 0 {x} 330\nwait 6\nup 0\nwait 2\nkey back\n" for x in [350, 930] * 4)
        done = self.plain("replay", "exhibit", "-", script=f"{hasty}open reef\nopen wood\n",
                          through=capped(110))
        self.assertEqual((done.returncode, done.stderr), (0, ""))

    def assert_figure_is_true(self):
        measured = self.peak_of("wait 200\nopen reef\nwait 1000\n")
        for cache in "cold", "warm":
            done = self.plain("check", "exhibit")
            said = int(re.search(r"(\d+) of +512 MB", done.stdout)[1])
            self.assertAlmostEqual(said / measured, 1, delta=0.2, msg=(cache, said, measured))
        return done.stdout.splitlines()[-1]

    def test_the_figure_is_true_of_one_picture(self):
        self.put("reef.jpg", photograph(1600, 1200))
        self.assertRegex(self.assert_figure_is_true(), "^Ready for visitors")

    def test_the_figure_is_true_of_a_progressive_jpeg(self):
        photograph(4000, 3000).save(self.exhibit / "reef.jpg", progressive=True)
        self.assert_figure_is_true()

    def test_the_figure_is_true_of_a_lossless_webp(self):
        grey = np.random.default_rng(1).integers(0, 256, (2000, 3000), dtype=np.uint8)
        Image.fromarray(grey).convert("RGB").save(self.exhibit / "reef.webp", lossless=True,
                                                  method=0, quality=0)
        self.assert_figure_is_true()

    def test_the_figure_is_true_of_openraster(self):
        self.put_bulky_layers(4000)
        self.assert_figure_is_true()

    def test_more_than_a_board_has_is_not_ready_for_it(self):
        put_film(self, "reef", 80)
        self.assertEqual(self.assert_figure_is_true(), "Not ready for a Pi Zero 2 W: it needs the "
                         "memory of a Pi 3 B+, Pi 4 or Pi 5.")
