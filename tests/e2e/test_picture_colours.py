"""Colours that files give by numbers, against Little CMS and ImageMagick; and good files that
cannot be shown, which are never called damaged."""

import base64
import io
import struct
import subprocess
import sys
import zlib

import numpy as np
from PIL import Image, ImageCms

from rig import ROOT, encoded, photograph
from test_pictures import SRGB, WIDE_PRIMARIES, PictureRig, chunk, png, profile, translucent

sys.path.append(str(ROOT / "tests/soak"))
from tiffs import (RATIONAL, SHORT, SIGNED_RATIONAL, SIGNED_SHORT, UNDEFINED,  # noqa: E402
                   in_every_layout, tiff)

GREY, RGB, PALETTE, CMYK, CIELAB, ICCLAB, ITULAB = 1, 2, 3, 5, 8, 9, 10
WITH_ALPHA = {338: (SHORT, [2])}
ADOBE_RGB = [0.3127, 0.329, 0.64, 0.33, 0.21, 0.71, 0.15, 0.06]
USUAL_RGB = [0.3127, 0.329, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06]
EXACT = ImageCms.FLAGS["NOTPRECALC"]


def through(picture, source):
    """As Little CMS converts it from that profile."""
    source = io.BytesIO(source) if isinstance(source, bytes) else source
    return ImageCms.profileToProfile(picture, source, SRGB, outputMode="RGB", flags=EXACT)


def from_light(light):
    levels = np.where(light <= 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)
    return Image.fromarray((levels * 255).round().astype("u1"))


def with_alpha(picture, alpha):
    return Image.merge("RGBA", (*picture.convert("RGB").split(), Image.fromarray(alpha)))


class ColourRig(PictureRig):
    def files(self, name, contents):
        return [self.put(f"{name}-{i}", content) for i, content in enumerate(contents)]


class Tiff(ColourRig):
    ALPHA = np.array(translucent(37, 21))[..., 3]

    def lab_values(self):
        """L from 0 to 100, a and b; and their colours."""
        stored = np.array(photograph(37, 21), dtype=int) * (2, 1, 1) // 2 - (0, 64, 64)
        stored[0, :3] = (255, 0, 0), (128, 0, 0), (0, 0, 0)
        picture = Image.frombytes("LAB", (37, 21), stored.astype("u1").tobytes())
        return stored * (100 / 255, 1, 1), through(picture, ImageCms.createProfile("LAB"))

    def test_lab_of_every_encoding_depth_and_layout(self):
        lab, wanted = self.lab_values()
        self.assertEqual([wanted.getpixel((x, 0)) for x in range(3)],
                         [(255, 255, 255), (119, 119, 119), (0, 0, 0)])
        kinds = {"cie8": (lab * (2.55, 1, 1), 8, CIELAB, {}),
                 "cie16": (lab * (655.35, 256, 256), 16, CIELAB, {}),
                 "marked-signed": (lab * (655.35, 256, 256), 16, CIELAB, {339: (SHORT, [2] * 4)}),
                 "icc8": ((lab + (0, 128, 128)) * (2.55, 1, 1), 8, ICCLAB, {}),
                 "icc16": ((lab + (0, 128, 128)) * (652.8, 256, 256), 16, ICCLAB, {}),
                 "itu12": (lab * 4095 / (100, 170, 200) + (0, 2048, 1536), 12, ITULAB, {}),
                 "itu-ranges": ((lab + (0, 128, 128)) * (2.55, 1, 1), 8, ITULAB,
                                {433: (SIGNED_RATIONAL, [0, 100, -128, 127, -128, 127])}),
                 "stray-profile": (lab * (2.55, 1, 1), 8, CIELAB,
                                   {34675: (UNDEFINED, profile(1.4, WIDE_PRIMARIES))})}
        for name, (values, depth, photometric, tags) in kinds.items():
            samples = values.round().astype(int)
            alpha = (self.ALPHA / 255 * (2 ** depth - 1)).round().astype(int)
            self.assert_like(self.files(name, in_every_layout(samples, depth, photometric, tags)),
                             wanted, most=3)
            cut = in_every_layout(np.dstack([samples, alpha]), depth, photometric,
                                  tags | WITH_ALPHA)
            self.assert_like(self.files(name, cut), with_alpha(wanted, self.ALPHA), most=3)

    def test_lab_of_lightness_alone(self):
        self.assert_like([self.put("l.tif", tiff(np.array([[[255], [128], [51]]]), 8, CIELAB))],
                         Image.frombytes("L", (3, 1), bytes([255, 119, 48])))

    def test_lab_from_imagemagick_is_relative_to_the_white_that_it_names(self):
        source = photograph(83, 57)
        plain = self.put("plain.png", source)
        self.assert_like([self.made_by(f"{packing}.tif", "convert", plain, "-colorspace", "Lab",
                                       "-depth", "16", "-compress", packing)
                          for packing in ("none", "lzw", "zip")], source, mean=0.3)

    def test_every_depth_signed_or_not(self):
        colour = np.array(photograph(37, 21))
        for depth in (1, 2, 3, 4, 6, 8, 10, 12, 14, 16):
            top = 2 ** depth - 1
            for photometric, source in ((GREY, colour[..., :1]), (RGB, colour),
                                        (RGB, np.dstack([colour, self.ALPHA]))):
                samples = (source / 255 * top).round().astype(int)
                tags = WITH_ALPHA if samples.shape[2] == 4 else {}
                signed = tags | {339: (SHORT, [2] * samples.shape[2])}
                files = [*in_every_layout(samples, depth, photometric, tags),
                         *in_every_layout(samples - 2 ** (depth - 1), depth, photometric, signed)]
                wanted = (samples * 255 / top).round().astype("u1").squeeze()
                self.assert_like(self.files(depth, files), Image.fromarray(wanted), most=1)

    def test_signed_samples_with_a_stated_range(self):
        tags = {339: (SHORT, [2]), 340: (SIGNED_SHORT, [-100]), 341: (SIGNED_SHORT, [400])}
        samples = np.array([[[-900], [-100], [0], [400], [900]]])
        self.assert_like([self.put("a.tif", tiff(samples, 16, GREY, tags))],
                         Image.frombytes("L", (5, 1), bytes([0, 0, 51, 255, 255])))

    def test_odd_depths_as_imagemagick_writes_them(self):
        source = photograph(83, 57)
        plain = self.put("plain.png", source)
        self.assert_like([self.made_by(f"{depth}.tif", "convert", plain, "-depth", depth)
                          for depth in ("10", "12", "14")], source, most=1)

    def test_palettes_deep_old_and_with_alpha(self):
        random = np.random.default_rng(1)
        for depth, scale in (5, 257), (8, 257), (8, 1), (12, 257):
            colours = random.integers(0, 256, (3, 2 ** depth))
            indices = random.integers(0, 2 ** depth, (21, 37, 1))
            tags = {320: (SHORT, (colours * scale).ravel())}
            wanted = Image.fromarray(colours.T[indices[..., 0]].astype("u1"))
            files = in_every_layout(indices, depth, PALETTE, tags)
            self.assert_like(self.files("p", files), wanted)
            if depth == 8:
                cut = tiff(np.dstack([indices, self.ALPHA]), depth, PALETTE, tags | WITH_ALPHA)
                self.assert_like([self.put("a.tif", cut)], with_alpha(wanted, self.ALPHA), most=1)

    def test_colour_without_a_photometric_tag(self):
        source = photograph(37, 21)
        self.assert_like([self.put("a.tif", tiff(np.array(source), 8, None))], source)

    def test_primaries_and_curve_by_their_tags(self):
        source = photograph(37, 21)
        tags = {318: (RATIONAL, ADOBE_RGB[:2]), 319: (RATIONAL, ADOBE_RGB[2:]),
                301: (SHORT, [round((i / 255) ** 1.5 * 65535) for i in range(256)] * 3)}
        self.assert_like([self.put("a.tif", tiff(np.array(source), 8, RGB, tags))],
                         through(source, profile(1.5, WIDE_PRIMARIES)), mean=0.3)

    def test_every_compression(self):
        for mode, packings in ("RGB", "lzma zstd lerc webp:p100"), ("1", "g3 g4 jbig"):
            source = photograph(83, 57).convert(mode)
            plain = self.put("plain.tif", source)
            self.assert_like([self.made_by(f"{packing[:4]}.tif", "tiffcp", "-r", "57", "-c",
                                           packing, plain)
                              for packing in packings.split()], source)


def gamma(value):
    return chunk(b"gAMA", struct.pack(">I", round(value * 100000)))


def corners(values):
    return chunk(b"cHRM", struct.pack(">8I", *(round(value * 100000) for value in values)))


def codes(primaries, transfer, full_range=1):
    return chunk(b"cICP", bytes([primaries, transfer, 0, full_range]))


def labelled(picture, chunks):
    plain = encoded(picture)
    return plain[:33] + chunks + plain[33:]


class Png(ColourRig):
    RAMP = Image.frombytes("L", (256, 1), bytes(range(256)))

    def test_gamma_in_every_colour_type(self):
        for value in (0.35, 0.55556, 1.0):
            wanted = from_light((np.array(self.RAMP) / 255) ** (1 / value))
            files = [labelled(self.RAMP.convert(mode), gamma(value))
                     for mode in ("L", "LA", "P", "RGB", "RGBA")]
            self.assert_like(self.files(value, files), wanted, most=1)

    def test_deep_samples_near_linear_light_keep_their_shadows(self):
        samples = np.arange(256)[None] ** 2
        for value, kind, channels in (1, 0, 1), (1, 2, 3), (0.8, 2, 3):
            row = samples.astype(">u2").repeat(channels).tobytes()
            self.assert_like([self.put("a.png", png((256, 1), 16, kind, [row], gamma(value)))],
                             from_light((samples / 65535) ** (1 / value)), most=1)

    def test_primaries(self):
        source = photograph(64, 40)
        path = self.put("a.png", labelled(source, gamma(1 / 1.5) + corners(ADOBE_RGB)))
        self.assert_like([path], through(source, profile(1.5, WIDE_PRIMARIES)), mean=0.3)

    def test_usual_or_senseless_numbers_change_no_pixel(self):
        source = photograph(64, 40)
        labels = [gamma(0.45455), gamma(0.45) + corners(USUAL_RGB), codes(1, 13), codes(2, 2),
                  gamma(0), corners([0] * 8), corners([0.3] * 8), chunk(b"gAMA", b"\1")]
        self.assert_like(self.files("a", (labelled(source, label) for label in labels)), source)

    def test_the_standards_order_holds_wherever_the_chunks_lie(self):
        source, wide = Image.new("RGB", (4, 4), (200, 100, 50)), profile(1.8, WIDE_PRIMARIES)
        ladder = [(gamma(1) + corners(USUAL_RGB), Image.new("RGB", (4, 4), (229, 168, 122))),
                  (chunk(b"sRGB", b"\0"), source),
                  (chunk(b"iCCP", b"wide\0\0" + zlib.compress(wide)), through(source, wide)),
                  (codes(12, 13), Image.new("RGB", (4, 4), (215, 93, 31)))]
        for top in range(len(ladder)):
            chunks = [label for label, _ in ladder[:top + 1]]
            files = [labelled(source, b"".join(order)) for order in (chunks, chunks[::-1])]
            self.assert_like(self.files(top, files), ladder[top][1], most=1)

    def test_video_range_and_high_dynamic_range(self):
        # In PQ and HLG: black, the 18% grey card of ITU-R BT.2408, its white, and the peak.
        for label, stored, shown in ((codes(1, 13, 0), [0, 16, 126, 235], [0, 0, 128, 255]),
                                     (codes(9, 16), [0, 97, 148, 255], [0, 100, 240, 255]),
                                     (codes(9, 18), [0, 97, 191, 255], [0, 100, 240, 253])):
            source = Image.frombytes("L", (4, 1), bytes(stored)).convert("RGB")
            self.assert_like([self.put("a.png", labelled(source, label))],
                             Image.frombytes("L", (4, 1), bytes(shown)), most=2)

    def test_megabytes_of_a_programs_own_notes_do_no_harm(self):
        source = photograph(8, 8)
        self.assert_like([self.put("a.png", labelled(source, chunk(b"iTXt", bytes(9 << 20))))],
                         source)


class Cameras(ColourRig):
    def heic(self, colour):
        source = encoded(Image.new("RGB", (64, 64), colour), icc_profile=profile(2, WIDE_PRIMARIES))
        return self.made_by("a.heic", "heif-enc", self.put("a.png", source), "-o").read_bytes()

    def test_adobe_rgb_that_only_exif_tells_of(self):
        def shot(rules, **options):
            exif = b"Exif\0\0MM" + struct.pack(
                ">HI HHHII4x HHHIH2xHHII4x HHHI4s4x", 42, 8, 1, 0x8769, 4, 1, 26,
                2, 0xa001, 3, 1, 0xffff, 0xa005, 4, 1, 56, 1, 1, 2, 4, rules)
            return encoded(photograph(64, 40), "JPEG", exif=exif, **options)

        stored, own = Image.open(io.BytesIO(shot(b"R98"))), profile(1.5, WIDE_PRIMARIES)
        for content, wanted in ((shot(b"R03"), through(stored, profile(2.2, WIDE_PRIMARIES))),
                                (shot(b"R03", icc_profile=own), through(stored, own)),
                                (shot(b"R98"), stored)):
            self.assert_like([self.put("a.jpg", content)], wanted, mean=0.3)

    def test_a_heic_in_high_dynamic_range_is_not_washed_out(self):
        content = bytearray(self.heic((148, 148, 148)))
        at = content.index(b"colrprof")
        content[at:at + 15] = b"colrnclx" + struct.pack(">3HB", 9, 16, 6, 128)
        self.assert_like([self.put("pq.hif", bytes(content))],
                         Image.new("RGB", (64, 64), (240, 240, 240)), most=3)

    def with_tone_mapped_twin(self):
        """As iPhones have it since iOS 18: the EXIF belongs to two items."""
        def box(name, *parts):
            return struct.pack(">I", 8 + len(b"".join(parts))) + name + b"".join(parts)

        def box_in(content, name):
            at = content.index(name) - 4
            return content[at:at + int.from_bytes(content[at:at + 4], "big")]

        plain = self.heic("grey")
        items = [(b"hvc1", box_in(plain, b"mdat")[8:]), (b"tmap", bytes(62)), (b"Exif", bytes(18))]
        full = bytes(4)

        def header(start):
            starts = np.cumsum([start] + [len(data) for _, data in items])
            places = [struct.pack(">3H2I", i + 1, 0, 1, starts[i], len(data))
                      for i, (_, data) in enumerate(items)]
            names = [box(b"infe", struct.pack(">B3xH2x4sx", 2, i + 1, kind))
                     for i, (kind, _) in enumerate(items)]
            return box(b"ftyp", b"heic\0\0\0\0mif1heictmap") + box(
                b"meta", full, box_in(plain, b"hdlr"), box(b"pitm", full, b"\0\1"),
                box(b"iinf", full, b"\0\3", *names), box(b"iloc", full, b"\x44\0\0\3", *places),
                box(b"iref", full, box(b"cdsc", struct.pack(">4H", 3, 2, 1, 2))),
                box(b"iprp", box(b"ipco", box_in(plain, b"hvcC"), box_in(plain, b"ispe")),
                    box(b"ipma", full, struct.pack(">IH3B", 1, 1, 2, 0x81, 2))))

        return header(len(header(0)) + 8) + box(b"mdat", *(data for _, data in items))

    def test_a_recent_iphones_photograph_plays_or_names_the_library_that_it_needs(self):
        version = subprocess.check_output(["pkg-config", "--modversion", "libheif"], text=True)
        refusals, _ = self.run_loader([self.put("new.heic", self.with_tone_mapped_twin())])
        if tuple(map(int, version.split(".")[:2])) >= (1, 18):
            self.assertEqual(refusals, [])
        else:
            self.assertRegex(refusals[0], rf"need libheif 1\.18, .* has {version.strip()}; export")

    def test_good_files_that_cannot_be_shown_are_not_called_damaged(self):
        source = photograph(37, 21)
        samples, jpeg, plain = np.array(source), encoded(source, "JPEG"), encoded(source)
        frame = b"\xff\xc0\0\x11\x08"
        cases = [(jpeg.replace(frame, b"\xff\xc1\0\x11\x0c"), "12 or 16 bits"),
                 (jpeg.replace(frame, b"\xff\xc3\0\x11\x08"), "lossless"),
                 (jpeg.replace(frame, b"\xff\xf7\0\x11\x08"), "lossless"),
                 (jpeg.replace(frame + b"\0\x15", frame + b"\0\0"), "no size in its header"),
                 (plain[:8] + chunk(b"CgBI", bytes(4)) + plain[8:], "Apple's own coding"),
                 (tiff(samples, 8, RGB, {259: (SHORT, [34712])}), "kind of compression"),
                 (tiff(samples, 8, RGB, {258: (SHORT, [5, 6, 5])}), "kind of coding"),
                 (tiff(samples, 8, 32803), "kind of colour"),
                 (tiff(samples[..., [0, 1, 2, 2]], 8, CMYK, {332: (SHORT, [2])}), "kind of colour"),
                 (self.heic("grey").replace(b"hvc1", b"new1"), "kind of coding"),
                 (encoded(source, "PDF"), "is a PDF"), (encoded(source, "ICO"), "is an icon"),
                 (b"<!DOCTYPE html><p>Sign in", "is a web page")]
        refusals, _ = self.run_loader(self.files("a", (content for content, _ in cases)))
        self.assertEqual(len(refusals), len(cases), refusals)
        for refusal, (_, cause) in zip(refusals, cases):
            self.assertRegex(refusal, f"{cause}.*; .*export")
            self.assertNotIn("damaged", refusal)

    def test_arithmetic_jpeg_plays_unless_it_is_cut(self):
        whole = base64.b64decode(
            "/9j/2wBDAAMCAgMCAgMDAwMEAwMEBQgFBQQEBQoHBwYIDAoMDAsKCwsNDhIQDQ4RDgsLEBYQERMUFRUVDA8X"
            "GBYUGBIUFRT/yQALCAAgACABAREA/8wABgAQEAX/2gAIAQEAAD8A/wDsZDXIgkOhZA5dgEhEMjm3V0BflYgo"
            "jObHIWt9Bo7mD4If5GDAVcu5iZ0jvYSWEkAIundc3vnxpaods6w4gP/Z")
        slope = 4 * np.add.outer(np.arange(32), np.arange(32))
        self.assert_like([self.put("a.jpg", whole)], Image.fromarray(slope.astype("u1")), most=2)
        self.assertIn("cut short", self.run_loader([self.put("c.jpg", whole[:-20])])[0][0])
