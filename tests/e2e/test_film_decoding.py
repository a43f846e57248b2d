"""Films as they come, through media/film.h: each must give the picture that it was made from."""

import json
import os
import re
import signal
import subprocess
from pathlib import Path

import numpy as np

from rig import VITRINE, Rig, photograph

SIZE = (160, 96)
FRAME = 40_000  # microseconds, at 25 frames a second
H264 = "-c:v libx264 -preset ultrafast -qp 8"
HEVC = "-c:v libx265 -preset ultrafast -x265-params log-level=none:qp=8"
VP9 = "-c:v libvpx-vp9 -deadline realtime -cpu-used 8 -crf 8 -b:v 0"
MPEG2 = "-c:v mpeg2video -q:v 2"
REORDERED = "-c:v libx264 -preset ultrafast -qp 8 -bf 2 -g 12"
YUV420 = "-pix_fmt yuv420p"
TONE = "-f lavfi -i sine=r=48000"


def numbered(count):
    """Frames that show their own numbers, as eight stripes of black or white."""
    bits = np.unpackbits(np.arange(count, dtype=np.uint8)[:, None], axis=1) * 255
    return np.broadcast_to(bits.repeat(SIZE[0] // 8, axis=1)[:, None, :, None],
                           (count, SIZE[1], SIZE[0], 3))


def still(size=SIZE, count=2):
    return np.array([np.array(photograph(*size))] * count)


class FilmRig(Rig):
    def setUp(self):
        super().setUp()
        self.driver = subprocess.Popen([VITRINE.parent / "tests/media/play_film"], text=True,
                                       stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                       env=self.environment())

    def tearDown(self):
        self.driver.communicate()
        self.assertEqual(self.driver.returncode, 0)

    def ffmpeg(self, options, name, stdin=b""):
        path = self.scratch / name
        subprocess.run(["ffmpeg", "-v", "error", "-y", *options.split(), path], input=stdin,
                       cwd=self.scratch, check=True)
        return path

    def encode(self, name, frames, options, pixels="rgb24"):
        return self.ffmpeg(f"-f rawvideo -pix_fmt {pixels} -s {frames.shape[2]}x{frames.shape[1]} "
                           f"-r 25 -i - {options}", name, frames.tobytes())

    def ask(self, *words):
        print(*words, file=self.driver.stdin, flush=True)
        return json.loads(self.driver.stdout.readline())

    def do(self, *words):
        answer = self.ask(*words)
        self.assertNotIn("error", answer)
        return answer

    def open(self, path, size=SIZE, rotation=0, facing=0, loops=0, waits=1):
        self.do("open", *size, rotation, facing, loops, waits, path)

    def pixels(self, path, size):
        return np.fromfile(path, np.uint8).reshape(size[1], size[0], 4)[..., 2::-1].astype(int)

    def frame(self, position, command="at"):
        self.do(command, position)
        path = self.scratch / "frame"
        return self.pixels(path, self.do("save", path)["size"])

    def poster(self, path):
        return self.pixels(f"{path}.pixels", self.do("poster", path)["size"])

    def number(self, position, command="at"):
        frame = self.frame(position, command)
        step = frame.shape[1] // 8
        return int(np.packbits(frame[frame.shape[0] // 2, step // 2::step, 1] > 128)[0])

    def assert_looks_like(self, shown, expected, within=4):
        self.assertEqual(shown.shape, expected.shape)
        self.assertLess(np.abs(shown - expected).mean(), within)


class Times(FilmRig):
    def test_every_container_plays_seeks_and_loops_frame_for_frame(self):
        for name, options in {
            "reordered.mp4": f"{TONE} -t 1.6 {REORDERED}",
            "fragments.mp4": f"{REORDERED} -movflags frag_keyframe+empty_moov",
            "hevc.mov": f"{HEVC}:keyint=12",
            "late.mkv": f"{REORDERED} -output_ts_offset 7",
            "refreshed.mkv": f"{H264} -x264-params intra-refresh=1:keyint=12",
            "no-length.webm": f"{VP9} -g 12 -live 1",
            "broadcast.ts": f"{TONE} -t 1.6 {REORDERED}",
            "disc.vob": f"{MPEG2} -bf 2 -vf noise=alls=30:allf=t",
            "xvid.avi": "-c:v mpeg4 -q:v 2 -bf 2",
            "reordered.avi": REORDERED,
        }.items():
            with self.subTest(name):
                path = self.encode(name, numbered(40), f"{options} {YUV420}")
                self.assertEqual(self.do("probe", path)["length"], 40 * FRAME)
                self.do("verify", path)
                self.open(path, loops=1)
                self.assertEqual([self.number(i * FRAME) for i in range(85)],
                                 [i % 40 for i in range(85)])
                for number in (30, 11, 12, 39, 0, 23, 35, 407):
                    self.do("seek", number * FRAME + FRAME // 2)
                    self.assertEqual(self.number(number * FRAME + FRAME // 2), number % 40)

    def test_a_film_ends_when_its_last_frame_has_had_its_time(self):
        self.open(self.encode("a.mp4", numbered(5), H264))
        self.assertEqual(self.do("at", 5 * FRAME - 1), {"ended": 0, "wait": 1, "dropped": 4})
        self.assertTrue(self.do("at", 5 * FRAME)["ended"])
        self.assertEqual(self.number(9 * FRAME), 4)
        self.do("seek", 0)
        self.assertEqual(self.number(0), 0)

    def test_uneven_frames_keep_their_own_times(self):
        self.open(self.encode("a.mp4", numbered(10), f"-vf setpts=N*N -vsync vfr {REORDERED}"))
        self.assertEqual([self.number(i * FRAME) for i in range(50)],
                         [int(i ** 0.5) for i in range(50)])
        self.do("seek", 35 * FRAME)
        self.assertEqual(self.number(35 * FRAME), 5)

    def test_an_edit_list_hides_what_was_trimmed(self):
        self.encode("whole.mp4", numbered(30), REORDERED)
        path = self.ffmpeg("-ss 0.2 -i whole.mp4 -c copy", "trimmed.mp4")
        self.assertEqual(self.do("probe", path)["length"], 25 * FRAME)
        self.open(path, loops=1)
        self.assertEqual([self.number(i * FRAME) for i in (0, 1, 24, 25)], [5, 6, 29, 5])

    def test_joined_streams_play_on_through_a_change_of_size_and_clock(self):
        frames = numbered(80)
        path = self.encode("a.ts", frames[:40], f"{H264} {YUV420}")
        second = self.encode("b.ts", frames[40:], f"{H264} {YUV420} -g 5 -s 320x192")
        path.write_bytes(path.read_bytes() + second.read_bytes())
        self.assertEqual(self.do("probe", path)["length"], 80 * FRAME)
        self.do("verify", path)
        self.open(path)
        self.assertEqual([self.number(i * FRAME) for i in range(80)], list(range(80)))
        self.do("seek", 75 * FRAME)
        self.assertEqual(self.number(75 * FRAME), 75)

    def test_playing_without_waiting_drops_late_frames_and_follows_a_drag(self):
        self.open(self.encode("a.mp4", numbered(100), f"{REORDERED} {YUV420}"), waits=0)
        self.assertEqual(self.number(0, "settle"), 0)
        self.assertEqual(self.number(96 * FRAME, "settle"), 96)
        for number in (80, 60, 40):
            self.do("scrub", number * FRAME)
        self.do("seek", 31 * FRAME)
        self.assertEqual(self.number(31 * FRAME, "settle"), 31)


class Pictures(FilmRig):
    def test_each_matrix_range_and_depth_gives_the_same_colours(self):
        def coded(matrix, levels, pixels):
            return (f"-vf scale=out_color_matrix={matrix}:out_range={levels} -pix_fmt {pixels} "
                    f"-color_range {levels} -colorspace {matrix}")

        for name, options in {
            "601.mp4": f"{H264} {coded('smpte170m', 'tv', 'yuv420p')}",
            "709.mp4": f"{H264} {coded('bt709', 'tv', 'yuv420p')}",
            "709-full.webm": f"{VP9} {coded('bt709', 'pc', 'yuv420p')}",
            "444-full.mkv": f"{H264} {coded('bt709', 'pc', 'yuv444p10le')}",
            "10-bit.mp4": f"{HEVC} {coded('bt709', 'tv', 'yuv420p10le')}",
            "prores.mov": f"-c:v prores {coded('smpte170m', 'tv', 'yuv422p10le')}",
            "camera.avi": "-c:v mjpeg -q:v 2 -pix_fmt yuvj422p",
            "rgb.mov": "-c:v qtrle",
            "untagged.mpg": f"{MPEG2} {YUV420}",
        }.items():
            with self.subTest(name):
                self.open(self.encode(name, still(), options))
                self.assert_looks_like(self.frame(0), still()[0])

    def test_untagged_high_definition_is_bt709(self):
        frames = still((1280, 96))
        self.open(self.encode("a.mp4", frames, f"{H264} {YUV420} -vf scale=out_color_matrix=bt709 "
                                               "-colorspace unknown"), (1280, 96))
        self.assert_looks_like(self.frame(0), frames[0])

    def test_hdr_keeps_the_colours_below_its_highlights(self):
        dim = still() * 0.7
        to_2020 = [[0.6274, 0.3293, 0.0433], [0.0691, 0.9195, 0.0114], [0.0164, 0.088, 0.8956]]
        nits = 203 * (dim / 255) ** 2.4 @ np.transpose(to_2020)
        power = (nits / 10000) ** 0.1593017578125
        scene = nits / 1000 / (nits @ [0.2627, 0.678, 0.0593] / 1000)[..., None] ** (1 / 6)
        for transfer, coded in {
            "smpte2084": ((0.8359375 + 18.8515625 * power) / (1 + 18.6875 * power)) ** 78.84375,
            "arib-std-b67": np.where(scene <= 1 / 12, np.sqrt(3 * scene), 0.55991073 + 0.17883277
                                     * np.log(np.maximum(12 * scene - 0.28466892, 1e-6))),
        }.items():
            with self.subTest(transfer):
                path = self.encode(
                    f"{transfer}.mp4", (coded * 65535).astype("<u2"),
                    f"{HEVC} -pix_fmt yuv420p10le -vf scale=out_color_matrix=bt2020,setparams="
                    f"color_trc={transfer}:color_primaries=bt2020:colorspace=bt2020nc", "rgb48le")
                self.assertTrue(self.do("probe", path)["hdr"])
                self.open(path)
                self.assert_looks_like(self.frame(0), dim[0])
                self.assert_looks_like(self.poster(path), dim[0])

    def test_a_phones_turn_and_mirror_are_undone_on_any_screen(self):
        picture = still((150, 94))
        path = self.encode("a.mp4", picture, f"{H264} {YUV420}")
        plain = path.read_bytes()
        matrix = plain.index(b"tkhd") + 44
        for (a, b, c, d), upright in {
            (0, 1, -1, 0): np.rot90(picture[0], -1), (-1, 0, 0, -1): np.rot90(picture[0], 2),
            (0, -1, 1, 0): np.rot90(picture[0]), (-1, 0, 0, 1): picture[0][:, ::-1],
            (0, 1, 1, 0): picture[0].transpose(1, 0, 2),
        }.items():
            turned = self.scratch / f"{a}{b}{c}{d}.mp4"
            turned.write_bytes(plain[:matrix] + np.array(
                [a << 16, b << 16, 0, c << 16, d << 16], ">i4").tobytes() + plain[matrix + 20:])
            self.assert_looks_like(self.poster(turned), upright)
            for rotation, facing in ((1, 0), (2, 1)):
                expected = np.rot90(upright, -facing)
                self.open(turned, expected.shape[1::-1], rotation, facing)
                self.assert_looks_like(self.frame(0), expected)

    def test_wide_pixels_widen_the_picture(self):
        path = self.encode("a.mpg", still(), f"{MPEG2} -aspect 4:3 -s 96x96")
        self.assert_looks_like(self.poster(path), np.array(photograph(128, 96)), within=5)

    def test_interlaced_film_shows_each_field_whole(self):
        frames = np.zeros((20, *SIZE[::-1], 3), np.uint8)
        for i, frame in enumerate(frames):
            frame[:, 6 * i:6 * i + 30] = 255
        path = self.encode("a.mpg", frames, f"-vf tinterlace=interleave_top,setpts=N/25/TB -r 25 "
                                            f"-flags +ildct+ilme -top 1 {MPEG2} {YUV420}")
        self.open(path)
        for field in (8, 9):
            self.assert_looks_like(self.frame(field * FRAME // 2), frames[field], within=2)

    def test_a_film_shown_small_is_shrunk_before_it_is_drawn(self):
        self.open(self.encode("a.mp4", still((640, 384)), f"{H264} {YUV420}"))
        self.assert_looks_like(self.frame(0), still()[0])

    def test_the_poster_is_neither_black_nor_a_title_nor_a_fade(self):
        frames = still(count=100)
        frames[:45] = 0
        frames[10:40, 40:56, 30:130] = 255
        frames[45:65] = frames[45:65] * np.linspace(0, 1, 20)[:, None, None, None]
        for keys in (10, 250):
            path = self.encode(f"{keys}.mp4", frames, f"{H264} {YUV420} -g {keys}")
            self.assert_looks_like(self.poster(path), frames[-1])


class Weight(FilmRig):
    def test_check_names_the_boards_that_a_film_is_too_heavy_for(self):
        self.ffmpeg(f"-f lavfi -i color=s=1920x1080:r=60:d=0.1 {H264}", "exhibit/fast.mp4")
        self.ffmpeg(f"-f lavfi -i color=s=1280x720:r=25:d=0.1 {H264}", "exhibit/light.mp4")
        done = self.vitrine("check", self.exhibit, "--size", "800x480")
        [advice] = [line for line in done.stderr.splitlines() if "too heavy" in line]
        self.assertRegex(advice, r"fast.mp4: .* estimated .* a Pi Zero 2 W or Pi 3 B\+, .*"
                                 "H.264, 800 x 450, at 30 frames")
        self.assertRegex(done.stdout, r"Pi 3 B\+ .* drops frames of film\nPi 4 .* keeps up")
        # The decoder alone takes 70 MB. A sanitizer adds to the kiosk's own share.
        self.assertIn(int(re.findall(r"Pi 4 +(\d+) of 1024 MB", done.stdout)[0]), range(70, 200))


class Faults(FilmRig):
    def noise(self, name, options):
        frames = np.random.default_rng(1).integers(0, 255, (50, *SIZE[::-1], 3), dtype=np.uint8)
        return self.encode(name, frames, f"{options} {YUV420}")

    def test_a_cut_or_a_hole_is_found(self):
        for name, options in {"a.mp4": f"{H264} -movflags faststart", "a.mov": HEVC, "a.mkv": H264,
                              "a.webm": VP9, "a.ts": H264, "a.mpg": MPEG2,
                              "a.avi": "-c:v mpeg4 -q:v 2"}.items():
            whole = self.noise(name, options).read_bytes()
            at = len(whole) // 2 | 1
            for fault, contents in {"cut": whole[:at],
                                    "hole": whole[:at] + bytes(32768) + whole[at + 32768:]}.items():
                with self.subTest(f"{fault} {name}"):
                    answer = self.ask("verify", self.put(f"{fault}-{name}", contents))
                    self.assertRegex(answer.get("error", ""), "(cut short|damaged).*again")

    def test_an_ogg_film_that_is_cut_is_found_though_it_declares_no_length(self):
        path = self.noise("a.ogv", "-q:v 10")
        self.do("verify", path)
        cut = self.put("cut.ogv", path.read_bytes()[:path.stat().st_size // 2])
        self.assertIn("cut short", self.ask("verify", cut)["error"])

    def test_a_recording_has_its_whole_length_whatever_its_header_says(self):
        links = [self.ffmpeg(f"{TONE}:d={seconds}", "link.ogg").read_bytes() for seconds in (2, 3)]
        for path in (self.put("chain.ogg", b"".join(links)),
                     self.ffmpeg(f"{TONE}:d=5 -ac 2 -c:a adpcm_ms", "ms.wav")):
            self.assertAlmostEqual(self.do("probe", path)["length"], 5e6, delta=60_000)

    def test_a_playlist_opens_nothing(self):
        self.encode("real.ts", still(), H264)
        for text in ("ffconcat version 1.0\nfile real.ts\n",
                     "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXT-X-MEDIA-SEQUENCE:0\n#EXTINF:1,\n"
                     f"{self.scratch}/real.ts\n#EXT-X-ENDLIST\n"):
            path = self.put("list.mp4", text)
            self.assertRegex(self.ask("probe", path)["error"], "playlist|not a film")
            self.open(path)
            self.assertRegex(self.ask("at", 0)["error"], "playlist|not a film")

    def test_sound_with_cover_art_has_no_picture(self):
        photograph(64, 64).save(self.scratch / "cover.jpg")
        path = self.ffmpeg(f"{TONE}:d=1 -i cover.jpg -map 0 -map 1 -c:v copy "
                           "-disposition:v attached_pic", "a.mp4")
        info = self.do("probe", path)
        self.assertEqual((info["picture"], info["sound"]), (0, 1))
        self.assertAlmostEqual(info["length"], 1e6, delta=30_000)
        self.assertIn("only sound", self.ask("poster", path)["error"])

    def test_a_decoder_that_dies_or_hangs_is_a_failure(self):
        path = self.encode("a.mp4", numbered(50), H264)
        children = Path(f"/proc/{self.driver.pid}/task/{self.driver.pid}/children")
        for sent, words in ((signal.SIGSTOP, "answering"), (signal.SIGKILL, "unexpectedly")):
            self.open(path, waits=0)
            self.do("settle", 0)
            os.kill(int(children.read_text().split()[-1]), sent)
            self.assertIn(words, self.ask("settle", 40 * FRAME)["error"])
