"""The rarer picture formats, drawings and animations, and how they take their place in exhibits."""

import base64
import gzip
import json
import struct
import subprocess

import numpy as np
from PIL import Image

from rig import VITRINE, Rig, cut_out, encoded, named, photograph, picks
from test_pictures import WIDE_PRIMARIES, PictureRig, detailed, profile, translucent
from test_picture_colours import GREY, RGB, SHORT, UNDEFINED, from_light, in_every_layout, through

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)
FLOAT = 3


def svg(body, size='width="200" height="120"'):
    return ('<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
            f'{size}>{body}</svg>')


def linking(address):
    return svg(f'<image xlink:href="{address}" width="200" height="120"/>')


def jp2(picture, **options):
    return encoded(picture, "JPEG2000", **options)


def with_colour_box(content, body):
    """Replaces a JP2's statement of its colours."""
    header, box = content.index(b"jp2h") - 4, content.index(b"colr") - 4
    length, = struct.unpack_from(">I", content, header)
    return (content[:header] + struct.pack(">I", length + len(body) - 7) + content[header + 4:box]
            + struct.pack(">I", 8 + len(body)) + b"colr" + body + content[box + 15:])


def short_bmp(levels, widths):
    """16 bits a pixel, from the levels of red, green, blue and alpha, and the bits of each."""
    shifts = [widths[1] + widths[2], widths[2], 0, sum(widths[:3])]
    masks = [(1 << width) - 1 << shift for width, shift in zip(widths, shifts)]
    pixels = (levels << shifts).sum(axis=2)[::-1].astype("<u2").tobytes()
    header = struct.pack("<3I2H2I16x4I", 56, levels.shape[1], levels.shape[0], 1, 16, 3,
                         len(pixels), *masks)
    return b"BM" + struct.pack("<3I", 70 + len(pixels), 0, 70) + header + pixels


def animation(kind, frames, durations):
    options = {"GIF": {"disposal": 2}, "PNG": {}, "WEBP": {"lossless": True}}[kind]
    return encoded(frames[0], kind, save_all=True, append_images=frames[1:], duration=durations,
                   loop=0, **options)


class Formats(PictureRig):
    def test_jpeg_2000_of_each_kind_is_exact(self):
        source = detailed(203, 131)
        for name, picture, options in [("rgb.jp2", source, {}),
                                       ("grey.jp2", source.convert("L"), {}),
                                       ("alpha.jp2", translucent(203, 131), {}),
                                       ("grey-alpha.jp2", translucent(203, 131).convert("LA"), {}),
                                       ("tiles.jp2", source, {"tile_size": (64, 48)}),
                                       ("bare.j2k", source, {"no_jp2": True})]:
            self.assert_like([self.put(name, jp2(picture, **options))], picture, most=1)
        deep = self.made_by("deep.jp2", "convert", self.put("a.png", source), "-depth", "16")
        self.assert_like([deep], source)

    def test_jpeg_2000_colours(self):
        source, wide = photograph(64, 48), profile(2.2, WIDE_PRIMARIES)
        tagged = with_colour_box(jp2(source), b"\2\0\0" + wide)
        self.assert_like([self.put("wide.jp2", tagged)], through(source, wide), most=2)
        self.assert_like([self.put("wide.jp2", tagged)],
                         through(source, wide).resize((40, 30), Image.LANCZOS), (40, 30), mean=2)
        stored = Image.merge("RGB", source.convert("YCbCr").split())
        inks = Image.merge("RGBA", source.convert("CMYK").split())
        for name, picture, code in [("ycc.jp2", stored, 18), ("cmyk.jpf", inks, 12)]:
            content = with_colour_box(jp2(picture), b"\1\0\0" + struct.pack(">I", code))
            self.assert_like([self.put(name, content)], source, most=3)

    def test_a_wide_master_is_read_in_bands_and_at_whatever_levels_it_has(self):
        stripes = np.arange(330, dtype="u1").reshape(-1, 1).repeat(17000, 1)
        source = Image.fromarray(stripes)
        paths = [self.put("whole.jp2", jp2(source, num_resolutions=2)),
                 self.put("tiled.jp2", jp2(source, tile_size=(4096, 128)))]
        self.assert_like(paths, source, (17000, 330))
        self.assert_like(paths, source.resize((1700, 33), Image.LANCZOS), (1700, 33), mean=3)

    def test_gif_and_bmp(self):
        source = detailed(203, 131)
        palette = source.quantize(200)
        holed = self.put("holed.gif", encoded(palette, "GIF", transparency=3))
        with Image.open(holed) as wanted:
            self.assert_like([holed], wanted.convert("RGBA"))
        self.assert_like([self.put("unclosed.gif", encoded(palette, "GIF")[:-1])], palette)
        for name, picture in [("a.gif", palette), ("a.bmp", source), ("palette.bmp", palette),
                              ("grey.bmp", source.convert("L")), ("ink.bmp", source.convert("1"))]:
            self.assert_like([self.put(name, picture)], picture)
        clear = translucent(203, 131)
        self.assert_like([self.made_by("clear.bmp", "convert", self.put("a.png", clear))], clear,
                         most=1)
        self.assert_like([self.made_by("os2.bmp", "convert", self.put("a.png", source), "-define",
                                       "bmp:format=bmp2")], source)

    def test_a_bmp_of_16_bits_keeps_its_alpha(self):
        for widths in (4, 4, 4, 4), (5, 5, 5, 1):
            most = (1 << np.array(widths)) - 1
            levels = np.random.default_rng(1).integers(0, most + 1, (21, 38, 4))
            wanted = Image.fromarray(np.rint(levels * 255 / most).astype(np.uint8))
            self.assert_like([self.put("clear.bmp", short_bmp(levels, widths))], wanted, most=1)
            levels[..., 3] = 0
            self.assert_like([self.put("unset.bmp", short_bmp(levels, widths))],
                             wanted.convert("RGB"), most=1)

    def test_a_bmps_profile(self):
        source, wide = photograph(64, 48), profile(2.2, WIDE_PRIMARIES)
        tagged = self.put("a.png", encoded(source, icc_profile=wide))
        self.assert_like([self.made_by("wide.bmp", "convert", tagged)], through(source, wide),
                         most=2)

    def test_avif_with_alpha_and_ten_bits(self):
        clear, source = translucent(96, 64), photograph(288, 192)
        path = self.made_by("a.avif", "heif-enc", "-A", "-q", "95", self.put("a.png", clear), "-o")
        self.assert_like([path], clear, mean=3)
        path = self.made_by("b.avif", "ffmpeg", "-i", self.put("b.png", source), "-crf", "4",
                            "-cpu-used", "8", "-pix_fmt", "yuv420p10le")
        self.assert_like([path], source, mean=3)

    def floats(self, name, values, depth, photometric, tags=None):
        bits = values.astype(f"f{depth // 8}").view(f"u{depth // 8}")
        tags = {339: (SHORT, [FLOAT] * values.shape[2]), **(tags or {})}
        return [self.put(f"{name}-{i}.tif", content)
                for i, content in enumerate(in_every_layout(bits, depth, photometric, tags))]

    def test_floating_point_tiff(self):
        source, clear = photograph(37, 21), translucent(37, 21)
        for depth in (16, 32, 64):
            self.assert_like(self.floats("plain", np.array(source) / 255, depth, RGB), source)
        self.assert_like(self.floats("clear", np.array(clear) / 255, 32, RGB, {338: (SHORT, [2])}),
                         clear, most=1)

    def test_linear_light_keeps_its_shadows_and_clips_its_highlights(self):
        light = (np.array(photograph(37, 21).convert("L"))[..., None] / 200) ** 4
        light[0, :3, 0] = np.nan, -1, 1000
        wanted = from_light(np.nan_to_num(light[..., 0]).clip(0, 1))
        self.assert_like(self.floats("linear", light, 32, GREY, {34675: (UNDEFINED, profile(1))}),
                         wanted, most=2)

    def test_measurements_on_any_scale_are_not_shown_as_white(self):
        grey = photograph(37, 21).convert("L")
        self.assert_like([self.put("levels.tif", grey.convert("F")),
                          self.put("counts.tif", grey.convert("I"))], grey)
        levels = np.array(grey)
        levels[0, :2] = 0, 255
        self.assert_like(self.floats("heights", levels[..., None] * 20.0 - 400, 32, GREY),
                         Image.fromarray(levels), most=1)

    def test_a_drawing_is_sharp_at_any_size_however_it_is_saved(self):
        text = svg('<rect x="50" y="30" width="100" height="60" fill="red"/>')
        wide = '\ufeff<?xml version="1.0" encoding="UTF-16"?>' + text
        paths = [self.put("plain.svg", text), self.put("marked.svg", "\ufeff" + text),
                 self.put("packed.svgz", gzip.compress(text.encode())),
                 self.put("wide.svg", wide.encode("utf-16-le")),
                 self.put("noted.svg", f'\n<!-- <image href="gone.png"/> -->{text}'),
                 self.put("spaced.svg", "\r\n" * 9 + text),
                 self.put("boxed.svg", text.replace('width="200" height="120"',
                                                    'viewBox="0 0 200 120"'))]
        self.assert_like(paths, cut_out((200, 120), (50, 30, 150, 90), RED))
        self.assert_like(paths, cut_out((1000, 600), (250, 150, 750, 450), RED), (1000, 600))

    def test_a_drawing_shows_what_it_links_to_beneath_its_folder(self):
        source = photograph(200, 120)
        self.put("links/R & D.png", source)
        self.assert_like([self.put("a.svg", linking("links/R%20&amp;%20D.png")),
                          self.put("b.svg", linking(r".\links\R &amp; D.png"))], source)

    def test_an_embedded_picture_is_told_by_its_contents(self):
        source = photograph(200, 120)
        kinds = [("PNG", "img/png"), ("PNG", "image/jpeg"), ("JPEG", "image/jpg"), ("JPEG", "")]
        self.assert_like([self.put(f"{i}.svg", linking(
            f"data:{label};base64,{base64.b64encode(encoded(source, kind)).decode()}"))
            for i, (kind, label) in enumerate(kinds)], source, mean=3)

    def test_a_drawing_opens_nothing_outside(self):
        outside = self.scratch / "private.png"
        photograph(200, 120).save(outside)
        (self.exhibit / "alias.png").symlink_to(outside)
        addresses = [outside, outside.as_uri(), "../private.png", "alias.png", "gone.png"]
        refusals, _ = self.run_loader([self.put(f"{i}.svg", linking(address))
                                       for i, address in enumerate(addresses)])
        self.assertEqual(len(refusals), len(addresses))
        for refusal, address in zip(refusals, addresses):
            self.assertIn(f'links to "{address}", which is not in', refusal)
        hidden = f'<!DOCTYPE svg [<!ENTITY p "<image href=&#34;{outside.as_uri()}&#34; '
        hidden += 'width=&#34;200&#34; height=&#34;120&#34;/>">]>' + svg("&p;")
        self.assert_like([self.put("hidden.svg", hidden)], Image.new("RGBA", (200, 120)))

    def test_damage_is_named_with_a_remedy(self):
        source = detailed(203, 131)
        vast = bytearray(encoded(source, "BMP"))
        vast[18:26] = struct.pack("<ii", 20000, 20000)
        cases = [(jp2(source)[:50], "JPEG 2000 is damaged"), (jp2(source)[:9000], "cut short"),
                 (encoded(source, "BMP")[:9000], "BMP is damaged"),
                 (encoded(source, "GIF")[:30], "GIF is damaged"),
                 (encoded(source, "GIF")[:9000], "GIF is damaged"),
                 (bytes(vast), "200 megapixels for this kind of BMP"),
                 (svg("<g>").encode(), "SVG is damaged"), (svg("", "").encode(), "no size"),
                 (b"<?xml version='1.0'?><notes/>", "SVG is damaged")]
        refusals, _ = self.run_loader([self.put(f"{i}.gif", content)
                                       for i, (content, _) in enumerate(cases)])
        self.assertEqual(len(refusals), len(cases), refusals)
        for refusal, (_, cause) in zip(refusals, cases):
            self.assertRegex(refusal, f"{cause}.*; .*export")


class Exhibits(Rig):
    def colours_at(self, times, *options):
        """The colour in the middle of the scene, at each time since it opened."""
        steps = "".join(f"wait {wait}\nscreenshot {i}.png\n"
                        for i, wait in enumerate(np.diff([0, *times])))
        self.replay(f"open pond\n{steps}", *options)
        return [tuple(self.shot(f"{i}.png")[240, 400]) for i in range(len(times))]

    def test_an_animated_file_is_a_layers_frames_at_its_own_pace(self):
        frames = [cut_out((400, 240), (150, 90, 250, 150), colour) for colour in (RED, GREEN, BLUE)]
        self.put("pond.explore/1 water.png", Image.new("RGB", (400, 240), "grey"))
        for kind in ("GIF", "PNG", "WEBP"):
            with self.subTest(kind):
                self.put("exhibit.ini", "[pond/fish]\nrole = scenery\n")
                fish = self.put(f"pond.explore/2 fish.{kind}",
                                animation(kind, frames, [1000, 200, 600]))
                self.assertEqual(self.colours_at([800, 1100, 1500, 1900, 2700, 2900]),
                                 [RED, GREEN, BLUE, RED, RED, GREEN])
                if kind == "GIF":
                    self.put("exhibit.ini", "[pond/fish]\nrole = scenery\nfps = 1\n")
                    self.assertEqual(self.colours_at([800, 1500, 2700]), [RED, GREEN, BLUE])
                fish.unlink()

    def test_a_frame_leaves_nothing_of_the_one_before(self):
        frames = [cut_out((400, 240), (x, 90, x + 100, 150), RED) for x in (150, 20)]
        self.put("pond.explore/1 water.png", Image.new("RGB", (400, 240), BLUE))
        self.put("exhibit.ini", "[pond/fish]\nrole = scenery\n")
        for kind in ("GIF", "PNG", "WEBP"):
            fish = self.put(f"pond.explore/2 fish.{kind}", animation(kind, frames, 1000))
            self.assertEqual(self.colours_at([800, 1500]), [RED, BLUE], kind)
            self.assertEqual(tuple(self.shot("1.png")[240, 140]), RED, kind)
            fish.unlink()

    def test_a_drawn_layer_takes_the_canvas_of_the_painted_ones(self):
        self.put("pond.explore/1 water.png", Image.new("RGB", (1000, 600), BLUE))
        self.put("pond.explore/2 fish.svg", svg('<circle cx="50" cy="30" r="9" fill="red"/>',
                                                'width="10cm" height="6cm" viewBox="0 0 100 60"'))
        self.assertEqual(picks(self.replay("open pond\nwait 800\ntap 400 240\nwait 300\n")),
                         ["fish"])

    def test_a_small_drawing_is_sharp_when_zoomed(self):
        self.put("plan.gallery.svg", svg('<path d="M0 0h200v120H0z" fill="#00f"/>'
                                         '<path d="M0 0h100v120H0z" fill="red"/>'))
        events = self.replay("open plan\nwait 900\ndown 1 380 200\ndown 2 420 200\nwait 50\n"
                             "move 1 320 200\nmove 2 480 200\nwait 300\nup 1\nup 2\nwait 1500\n"
                             "screenshot near.png\n")
        self.assertGreater(named(events, "view")[-1]["rect"][2], 1600)
        reds = self.shot("near.png")[200, 40:600, 0]
        self.assertEqual((reds[0], reds[-1]), (255, 0))
        self.assertLessEqual(np.count_nonzero((reds > 25) & (reds < 230)), 2)

    def test_check_names_what_visitors_would_miss_in_a_drawing(self):
        paper, line = '<path d="M0 0h200v120H0z" fill="#fff"/>', '<path d="M9 9h150v9H9z"/>'
        html = '<foreignObject width="9" height="9"/>'
        self.put("a.gallery/plan.svg", svg(line))
        self.put("a.gallery/river.svg",
                 svg(paper + '<text><textPath href="#a">A</textPath></text>'))
        self.put("a.gallery/chart.svg", svg(paper + html))
        self.put("a.gallery/right.svg", svg(f"{paper}{line}<switch>\n{html}<text>A</text></switch>"
                                            '<flowRoot><flowPara id="a" />\n</flowRoot>'))
        done = self.vitrine("check", self.exhibit, "--size", "400x240")
        self.assertRegex("\n".join(sorted(line for line in done.stderr.splitlines()
                                          if "svg" in line)),
                         r"^.*chart.svg: the HTML.*\n.*plan.svg: .*hardly shows.*\n"
                         r".*river.svg: text on a path.*Object to Path.*$")

    def test_a_changed_link_is_not_shown_from_the_cache(self):
        self.put("pond.gallery.svg", linking("_links/water.png"))
        for colour in (RED, GREEN):
            self.put("_links/water.png", Image.new("RGB", (200, 120), colour))
            self.assertEqual(self.colours_at([900], "--cache", "cache"), [colour])
        self.assertNotIn("left out", self.vitrine("new", self.exhibit).stderr)

    def test_a_source_beside_its_export_is_left_out_and_said_to_be(self):
        self.put("01 pond.find/1 water.png", photograph(400, 240))
        self.put("01 pond.find/2 fish.png", cut_out((400, 240), (150, 90, 250, 150), RED))
        self.put("map.jigsaw.jpg", photograph(800, 480))
        self.put("album.gallery/quay.jpg", photograph(800, 480))
        sources = ["01 pond.find/2 fish.svg", "01 pond.find/water.psd", "01 pond.find/pond.svg",
                   "pond.psd", "map.jp2", "album.gallery/Quay.gif"]
        for name in sources:
            self.put(name, "never opened")
        done = self.vitrine("check", self.exhibit, "--size", "800x480", "--json")
        said = [finding["message"] for finding in map(json.loads, done.stdout.splitlines())]
        self.assertEqual(len([line for line in said if "exported from it" in line]), 1, said)
        self.vitrine("new", self.exhibit)
        headings = [line for line in (self.exhibit / "exhibit.ini").read_text().splitlines()
                    if line.startswith("[")]
        self.assertCountEqual(headings, ["[exhibit]", "[pond]", "[pond/water]", "[pond/fish]",
                                         "[map]", "[album]"])

    def test_a_warm_start_needs_no_child_and_the_kiosk_never_loads_the_libraries(self):
        frames = [cut_out((400, 240), (150, 90, 250, 150), colour) for colour in (RED, GREEN)]
        self.put("pond.explore/1 water.jp2", jp2(photograph(400, 240)))
        self.put("pond.explore/2 weed.svg", svg('<circle cx="20" cy="20" r="9"/>'))
        self.put("pond.explore/3 fish.gif", animation("GIF", frames, 100))
        (self.scratch / "script").write_text("open pond\nwait 900\n")
        loaded = []
        for run in ("cold", "warm"):
            subprocess.run([VITRINE, "replay", self.exhibit, "script", "--cache", "cache"],
                           cwd=self.scratch, check=True, capture_output=True,
                           env={**self.environment(), "LD_DEBUG": "files", "LD_DEBUG_OUTPUT": run})
            loaded.append([log.read_text() for log in self.scratch.glob(f"{run}.*")])
        self.assertTrue(any("libopenjp2" in log for log in loaded[0]))
        self.assertEqual(len(loaded[1]), 1)
        self.assertNotRegex(loaded[1][0], "libopenjp2|librsvg|libavformat")
