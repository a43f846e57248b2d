"""Every kind of picture file, against Pillow's reading of it."""

import io
import re
import struct
import subprocess
import zlib

import numpy as np
from PIL import Image, ImageCms, ImageOps

from rig import DATA, ROOT, Rig, cut_out, encoded, needs_data, photograph

SRGB = ImageCms.createProfile("sRGB")
# Rows of the matrix to XYZ (D50), one primary each.
SRGB_PRIMARIES = [(0.43607, 0.22249, 0.01392), (0.38515, 0.71687, 0.09708),
                  (0.14307, 0.06061, 0.71410)]
WIDE_PRIMARIES = [(0.60974, 0.31111, 0.01947), (0.20528, 0.62567, 0.06087),
                  (0.14919, 0.06322, 0.74457)]


def xyz(values):
    return b"XYZ \0\0\0\0" + struct.pack(">3i", *(round(v * 65536) for v in values))


def assemble_profile(kind, tags):
    """`kind` is the class, the colour space and the connection space."""
    white = xyz((0.9642, 1, 0.8249))
    tags = {b"wtpt": white, **tags}
    table, body = struct.pack(">I", len(tags)), b""
    for name, value in tags.items():
        table += name + struct.pack(">II", 132 + 12 * len(tags) + len(body), len(value))
        body += value
    return struct.pack(">I4xI12s12x4s28x12s48x", 128 + len(table) + len(body), 0x02100000, kind,
                       b"acsp", white[8:]) + table + body


def profile(gamma, primaries=()):
    """An ICC profile with a plain gamma curve: RGB, or grey if there are no primaries."""
    curve = b"curv\0\0\0\0" + struct.pack(">IH2x", 1, round(gamma * 256))
    tags = {} if primaries else {b"kTRC": curve}
    for letter, primary in zip((b"r", b"g", b"b"), primaries):
        tags |= {letter + b"XYZ": xyz(primary), letter + b"TRC": curve}
    return assemble_profile(b"mntrRGB XYZ " if primaries else b"mntrGRAYXYZ ", tags)


def press_profile():
    """A CMYK profile whose inks are far duller than simple subtraction makes them."""
    corners = [(255 - 50 * c - 50 * m - 10 * y - 140 * k, 128 - 20 * c + 40 * m,
                128 - 30 * c + 50 * y) for c, m, y, k in np.ndindex(2, 2, 2, 2)]
    identity = struct.pack(">9i", *(65536 * np.eye(3, dtype=int).ravel()))
    table = (b"mft1\0\0\0\0\4\3\2\0" + identity + bytes(range(256)) * 4
             + np.array(corners, "u1").tobytes() + bytes(range(256)) * 3)
    return assemble_profile(b"prtrCMYKLab ", {b"A2B0": table})


def chunk(name, body):
    return struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))


def png(size, depth, kind, rows, before=b""):
    header = chunk(b"IHDR", struct.pack(">IIBB3x", *size, depth, kind))
    pixels = chunk(b"IDAT", zlib.compress(b"".join(b"\0" + row for row in rows)))
    return b"\x89PNG\r\n\x1a\n" + header + before + pixels + chunk(b"IEND", b"")


def detailed(width, height):
    """Has edges and grain, which a smooth picture would let a poor scaler get away with."""
    grain = np.random.default_rng(3).integers(-20, 20, (height // 8 + 1, width // 8 + 1, 1))
    grain = grain.repeat(8, 0).repeat(8, 1)[1:height + 1, 1:width + 1]
    return Image.fromarray((np.array(photograph(width, height)) + grain).clip(0, 255).astype("u1"))


def translucent(width, height):
    picture = photograph(width, height).convert("RGBA")
    picture.putalpha(photograph(width, height, 5).getchannel(0).point(lambda v: v * 3 - 256))
    return picture


def premultiplied(picture):
    pixels = np.array(picture.convert("RGBA"), dtype=int)
    pixels[..., :3] = (pixels[..., :3] * pixels[..., 3:] + 127) // 255
    return pixels


def as_pillow_shows(path):
    with Image.open(path) as picture:
        embedded = picture.info.get("icc_profile")
        upright = ImageOps.exif_transpose(picture)
    if not embedded:
        return upright
    mode = "RGBA" if upright.mode == "RGBA" else "RGB"
    return ImageCms.profileToProfile(upright, io.BytesIO(embedded), SRGB, outputMode=mode,
                                     flags=ImageCms.FLAGS["NOTPRECALC"] * (upright.mode == "L"))


class PictureRig(Rig):
    def run_loader(self, paths, size=(0, 0), build="build/check"):
        done = subprocess.run([ROOT / build / "tests/media/load_picture", *map(str, size), *paths],
                              cwd=self.scratch, env=self.environment(), capture_output=True,
                              text=True, timeout=120)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        *refusals, kilobytes = done.stdout.splitlines()
        return refusals, int(kilobytes)

    def load(self, paths, size=(0, 0)):
        self.assertEqual(self.run_loader(paths, size)[0], [])
        for path in paths:
            data = (self.scratch / f"{path.name}.pixels").read_bytes()
            width, height = struct.unpack_from("<ii", data)
            pixels = np.frombuffer(data, "u1", offset=8).reshape(height, width, 4)
            yield path, pixels[..., [2, 1, 0, 3]].astype(int)

    def assert_like(self, paths, expect, size=(0, 0), most=0, mean=None):
        """`expect` is a picture, or a function from the path to one."""
        for path, pixels in self.load(paths, size):
            with self.subTest(path.name):
                wanted = premultiplied(expect(path) if callable(expect) else expect)
                self.assertEqual(pixels.shape, wanted.shape)
                difference = abs(pixels - wanted)
                self.assertLessEqual(difference.mean() if mean else difference.max(), mean or most)

    def made_by(self, name, *command):
        subprocess.run([*command, self.exhibit / name], check=True, capture_output=True)
        return self.exhibit / name


class Pictures(PictureRig):
    @needs_data
    def test_pngsuite(self):
        # Pillow misreads 16-bit grey and some colour keys, so libpng, in test_png.c, judges those.
        paths = [path for path in sorted((DATA / "pngsuite").glob("*.png"))
                 if not path.stem.endswith("0g16") and path.stem not in ("tbbn0g04", "tbbn2c16",
                                                                         "tbgn2c16")]
        self.assertGreater(len(paths), 130)
        # Nor does it apply gamma or primaries, which most of these have.
        paths = [self.put(path.name, re.sub(rb"(?s)\0\0\0(\x04gAMA.{8}| cHRM.{36})", b"",
                                            path.read_bytes())) for path in paths]
        self.assert_like(paths, as_pillow_shows, most=2)

    @needs_data
    def test_other_peoples_photographs(self):
        paths = [path for path in sorted((DATA / "photos").iterdir())
                 if path.suffix in (".jpg", ".png", ".tif", ".webp")]
        self.assert_like(paths, as_pillow_shows, most=2)

    def test_kinds_of_jpeg(self):
        picture = detailed(203, 131)
        kinds = {"420": (picture, {}), "444": (picture, {"subsampling": 0}),
                 "progressive": (picture, {"progressive": True}),
                 "grey": (picture.convert("L"), {}), "cmyk": (picture.convert("CMYK"), {})}
        paths = [self.put(f"{name}.jpg", encoded(source, "JPEG", **options))
                 for name, (source, options) in kinds.items()]
        self.assert_like(paths, as_pillow_shows, most=1)

    def test_thumbnail_of_a_progressive_jpeg_is_like_that_of_a_baseline_one(self):
        picture, size = detailed(1203, 801), (96, 64)
        for mode in ("RGB", "L", "CMYK"):
            baseline = self.put("a.jpg", encoded(picture.convert(mode), "JPEG", quality=90))
            scans = encoded(picture.convert(mode), "JPEG", quality=90, progressive=True)
            (_, wanted), (_, pixels) = self.load([baseline, self.put("b.jpg", scans)], size)
            self.assertLess(abs(pixels - wanted).mean(), 1)
        refusals, _ = self.run_loader([self.put("b.jpg", scans[:len(scans) // 2])], size)
        self.assertIn("cut short", refusals[0])

    def test_jpeg_that_lacks_only_its_closing_marker(self):
        for options in ({}, {"progressive": True}):
            whole = encoded(detailed(203, 131), "JPEG", **options)
            self.assert_like([self.put("a.jpg", whole[:-2])], Image.open(io.BytesIO(whole)))

    def test_kinds_of_tiff(self):
        colour = photograph(83, 57)
        sources = {"rgb": colour, "rgba": translucent(83, 57), "grey": colour.convert("L"),
                   "cmyk": colour.convert("CMYK"), "palette": colour.quantize(),
                   "bilevel": colour.convert("1"), "greyalpha": translucent(83, 57).convert("LA")}
        layouts = {"strips": "-c lzw -r 5", "tiles": "-c zip -t -w 32 -l 16", "big": "-8 -B",
                   "planes": "-c packbits -p separate -r 7", "both": "-t -w 16 -l 16 -p separate"}
        for name, source in sources.items():
            plain = self.put(f"{name}.tif", source)
            paths = [self.made_by(f"{name}-{layout}.tif", "tiffcp", *options.split(), plain)
                     for layout, options in layouts.items()
                     if name != "bilevel" or "separate" not in options]
            self.assert_like([plain, *paths], source, most=1)

    def test_tiff_in_other_colour_spaces(self):
        colour = photograph(83, 57)
        plain = self.put("plain.tif", colour)
        paths = [self.made_by("jpeg.tif", "tiffcp", "-c", "jpeg:95", "-r", "16", plain),
                 self.put("ycbcr.tif", colour.convert("YCbCr")),
                 self.made_by("lab.tif", "convert", plain, "-colorspace", "Lab")]
        self.assert_like(paths, colour, mean=4)

    def test_tiff_of_16_bits_and_with_associated_alpha(self):
        source = translucent(83, 57)
        plain = self.put("plain.png", source)
        kinds = {"deep": "-depth 16", "planes": "-depth 16 -interlace plane",
                 "tiles": "-depth 16 -define tiff:endian=msb -define tiff:tile-geometry=32x32"}
        self.assert_like([self.made_by(f"{name}.tif", "convert", plain, *options.split())
                          for name, options in kinds.items()], source, most=1)
        # Asked for associated alpha, ImageMagick 7 multiplies the alpha by itself too.
        self.put("associated.tif", Image.fromarray(np.array(source.convert("RGBa"))))
        path = self.made_by("associated.tif", "tiffset", "-s", "ExtraSamples", "1", "1")
        self.assert_like([path], source, most=1)

    def test_webp(self):
        source = translucent(83, 57)
        frames = {"save_all": True, "append_images": [photograph(83, 57, 9)], "lossless": True}
        paths = [self.put("lossless.webp", encoded(source, "WEBP", lossless=True)),
                 self.put("lossy.webp", encoded(source, "WEBP")),
                 self.put("opaque.webp", encoded(source.convert("RGB"), "WEBP"))]
        self.assert_like(paths, as_pillow_shows, most=1)
        small = cut_out((83, 57), (20, 10, 40, 30), "red")
        self.assert_like([self.put("animated.webp", encoded(small, "WEBP", **frames))], small)

    def test_heic(self):
        wide = encoded(photograph(200, 130), "PNG", icc_profile=profile(2.2, WIDE_PRIMARIES))
        sources = {"opaque": photograph(200, 130), "alpha": translucent(200, 130), "wide": wide}
        for name, source in sources.items():
            plain = self.put(f"{name}.png", source)
            path = self.made_by(f"{name}.heic", "heif-enc", "-q", "90", plain, "-o")
            self.assert_like([path], as_pillow_shows(plain), mean=3)

    def test_heic_that_names_its_primaries(self):
        plain = self.put("a.png", encoded(Image.new("RGB", (64, 64), (200, 100, 50)), "PNG",
                                          icc_profile=profile(2.2, SRGB_PRIMARIES)))
        content = bytearray(self.made_by("a.heic", "heif-enc", plain, "-o").read_bytes())
        at = content.index(b"colrprof")
        content[at:at + 15] = b"colrnclx" + struct.pack(">3HB", 12, 13, 6, 128)  # Display P3
        self.assert_like([self.put("p3.heic", bytes(content))],
                         Image.new("RGB", (64, 64), (215, 93, 31)), most=3)

    def test_orientation_in_every_format(self):
        stored = photograph(48, 32)
        turns = [None, Image.FLIP_LEFT_RIGHT, Image.ROTATE_180, Image.FLIP_TOP_BOTTOM,
                 Image.TRANSPOSE, Image.ROTATE_270, Image.TRANSVERSE, Image.ROTATE_90]
        paths = []
        for number in range(1, 9):
            exif = Image.Exif()
            exif[0x112] = number
            options = {"exif": exif.tobytes(), "quality": 98, "subsampling": 0, "lossless": True}
            paths += [self.put(f"{number}.{kind}", encoded(stored, kind, **options))
                      for kind in ("JPEG", "PNG", "WEBP")]
            paths.append(self.put(f"{number}.TIFF", encoded(stored, "TIFF", tiffinfo=exif)))
        self.assert_like(paths, lambda path: stored if path.stem == "1"
                         else stored.transpose(turns[int(path.stem) - 1]), mean=1.5)

    def test_profiles_are_converted(self):
        wide, grey = profile(1.8, WIDE_PRIMARIES), profile(1.4)
        paths = [self.put(f"wide.{kind}", encoded(photograph(64, 40), kind, icc_profile=wide))
                 for kind in ("JPEG", "PNG", "TIFF", "WEBP")]
        paths += [self.put(f"grey.{kind}",
                           encoded(photograph(64, 40).convert("L"), kind, icc_profile=grey))
                  for kind in ("JPEG", "PNG", "TIFF")]
        inks = Image.frombytes("CMYK", (64, 40), translucent(64, 40).tobytes())
        paths += [self.put(f"press.{kind}", encoded(inks, kind, icc_profile=press_profile()))
                  for kind in ("JPEG", "TIFF")]
        self.assert_like(paths, as_pillow_shows, most=1)
        cut = self.put("cut.png", encoded(translucent(64, 40), "PNG", icc_profile=wide))
        self.assert_like([cut], as_pillow_shows, mean=0.5)

    def test_broken_or_mismatched_profile_is_passed_over(self):
        source = photograph(64, 40)
        self.assert_like([self.put(f"{i}.tif", encoded(source, "TIFF", icc_profile=bad))
                          for i, bad in enumerate((b"nonsense" * 40, profile(1.4)))], source)

    def test_linear_light_keeps_its_shadows(self):
        levels = np.arange(256) / 255
        light = np.where(levels < 0.04045, levels / 12.92, ((levels + 0.055) / 1.055) ** 2.4)
        row = (light * 65535).round().astype(">u2").repeat(3).tobytes()
        embedded = chunk(b"iCCP", b"linear\0\0" + zlib.compress(profile(1, SRGB_PRIMARIES)))
        path = self.put("krita.png", png((256, 1), 16, 2, [row], embedded))
        self.assert_like([path], Image.frombytes("L", (256, 1), bytes(range(256))), most=1)

    def test_scaling_is_as_good_as_lanczos(self):
        source = detailed(1603, 1205)
        paths = [self.put("a.png", encoded(source, "PNG", compress_level=1)),
                 self.put("a.jpg", encoded(source, "JPEG", quality=95, subsampling=0)),
                 self.put("a.webp", encoded(source, "WEBP", lossless=True, method=0, quality=0))]
        for size in ((1200, 902), (433, 325), (250, 188), (130, 98), (31, 23)):
            with self.subTest(size):
                self.assert_like(paths, source.resize(size, Image.LANCZOS), size, mean=1.1)

    def test_a_cameras_preview_is_used_only_when_it_is_the_same_picture_and_large_enough(self):
        def with_preview(size=(600, 400), kind=0x010002, edited=b"", order="<"):
            """A red photograph, with a blue preview so that its use shows."""
            main = encoded(Image.new("RGB", (1500, 1000), "red"), "JPEG")[2:]
            preview = encoded(Image.new("RGB", size, "blue"), "JPEG")
            index = (b"II" if order == "<" else b"MM") + struct.pack(
                order + "HIH HHII I 3I4x 3I4x", 42, 8, 1, 0xb002, 7, 32, 26, 0,
                0x20030000, 0, 0, kind, len(preview), 58 + len(main))
            segment = b"\xff\xe2" + struct.pack(">H", 6 + len(index)) + b"MPF\0" + index
            return b"\xff\xd8" + segment + main + edited + preview

        files = {"blue-intel": with_preview(), "blue-motorola": with_preview(order=">"),
                 "red-small": with_preview((150, 100)), "red-padded": with_preview((640, 480)),
                 "red-stereo": with_preview(kind=0x020002), "red-cut": with_preview()[:-900],
                 "red-edited": with_preview(edited=b"longer")}
        self.assert_like([self.put(name, content) for name, content in files.items()],
                         lambda path: Image.new("RGB", (150, 100), path.name.split("-")[0]),
                         (150, 100), most=2)

    def test_large_pictures_are_never_held_whole(self):
        source = photograph(600, 400).resize((6000, 4000), Image.NEAREST)
        paths = [self.put("a.jpg", source), self.put("a.tif", source),
                 self.put("scans.jpg", encoded(source, "JPEG", progressive=True)),
                 self.put("a.png", encoded(source, "PNG", compress_level=1)),
                 self.put("interlaced.png", png((6000, 4000), 8, 2, [bytes(9000)] * 9000)
                          .replace(chunk(b"IHDR", struct.pack(">IIBB3x", 6000, 4000, 8, 2)),
                                   chunk(b"IHDR", struct.pack(">IIBB2xB", 6000, 4000, 8, 2, 1))))]
        paths.append(self.made_by("tiles.tif", "tiffcp", "-t", paths[1]))
        refusals, kilobytes = self.run_loader(paths, (1620, 1080), "build")
        self.assertEqual(refusals, [])
        self.assertLess(kilobytes, 32 * 1024)

    def test_refusals_give_cause_and_remedy(self):
        source = detailed(203, 131)
        whole = {kind: encoded(source, kind) for kind in ("PNG", "JPEG", "WEBP", "TIFF")}
        scans = encoded(source, "JPEG", progressive=True)
        heic = self.made_by("a.heic", "heif-enc", self.put("a.png", source), "-o").read_bytes()
        vast = bytearray(encoded(source, "WEBP", lossless=True))
        vast[21:25] = struct.pack("<I", 15999 | 12999 << 14)
        cases = [(b"", "is empty"), (b"no picture", "is not a picture"),
                 (whole["PNG"][:20], "cut short"), (whole["PNG"][:5000], "cut short"),
                 (whole["PNG"].replace(b"\r\n", b"\n"), "PNG is damaged"),
                 (whole["PNG"][:-13] + b"?" + whole["PNG"][-12:], "CRC error"),
                 (png((4, 4), 3, 2, []), "PNG is damaged"),
                 (png((4, 4), 8, 0, [bytes(4)] * 3), "pixels are lost"),
                 (png((32768, 32769), 8, 2, []), "1073 megapixels"),
                 (png((2 ** 21, 1), 8, 2, []), "250000 pixels a side"),
                 (bytes(vast), "200 megapixels for this kind of WebP"),
                 (whole["JPEG"][:100], "cut short"), (whole["JPEG"][:3000], "cut short"),
                 (scans[:scans.rindex(b"\xff\xda")], "cut short"),
                 (whole["WEBP"][:500], "cut short"), (whole["TIFF"][:9000], "TIFF is damaged"),
                 (heic[:100], "HEIC is damaged"), (heic[:-300], "HEIC is damaged")]
        paths = [self.put(f"{i}.png", content) for i, (content, _) in enumerate(cases)]
        refusals, _ = self.run_loader(paths)
        self.assertEqual(len(refusals), len(cases), refusals)
        for refusal, (_, cause) in zip(refusals, cases):
            self.assertRegex(refusal, f"{cause}.*; .*export")

    def test_damage_anywhere_is_survived(self):
        source, random = translucent(40, 30), np.random.default_rng(1)
        tiles = self.made_by("t.tif", "tiffcp", "-t", "-w", "16", "-l", "16", "-p", "separate",
                             "-c", "zip", self.put("s.tif", source))
        files = [encoded(source, "WEBP"), encoded(source.quantize(), "TIFF"), tiles.read_bytes(),
                 encoded(source.convert("RGB"), "JPEG", progressive=True),
                 encoded(source.convert("RGB"), "JPEG", icc_profile=profile(2, WIDE_PRIMARIES))]
        paths = []
        for number in range(400):
            content = bytearray(files[number % len(files)])
            content[random.integers(-250, 250)] = random.integers(256)
            paths.append(self.put(str(number), bytes(content)))
        self.assertLess(0, len(self.run_loader(paths, (4, 3))[0]))
