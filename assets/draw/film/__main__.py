"""Renders the film and its picture for the menu into assets/exhibit."""

import subprocess
import tempfile
from pathlib import Path

import cairo

from ..render import pack
from ..sheet import HEIGHT, WIDTH
from . import score
from .dive import SECONDS, Dive
from .puppet import SCALE

EXHIBIT = Path(__file__).resolve().parents[2] / "exhibit"
FRAME_RATE, POSTER_SECOND = 25, 10.2


def frame(dive: Dive, time: float, scale: float = SCALE) -> cairo.ImageSurface:
    surface = cairo.ImageSurface(cairo.FORMAT_RGB24, round(WIDTH * scale), round(HEIGHT * scale))
    context = cairo.Context(surface)
    context.scale(scale, scale)
    dive.draw(context, time)
    return surface


def encode(dive: Dive, sound: str) -> None:
    """720p with a key frame each two seconds, which a Pi 3 plays and seeks in with ease."""
    command = (f"ffmpeg -v error -y -f rawvideo -pix_fmt bgr0 -r {FRAME_RATE} "
               f"-s {round(WIDTH * SCALE)}x{round(HEIGHT * SCALE)} -i - "
               f"-f f32le -ar {score.RATE} -ac 2 -i {sound} -vf scale=out_color_matrix=bt709 "
               "-pix_fmt yuv420p -colorspace bt709 -color_primaries bt709 -color_trc bt709 "
               f"-c:v libx264 -preset slow -crf 28 -aq-mode 3 -g {2 * FRAME_RATE} -b:a 64k "
               "-movflags +faststart -fflags +bitexact").split()
    with subprocess.Popen([*command, str(EXHIBIT / "12 more.menu/02 dive.mp4")],
                          stdin=subprocess.PIPE) as encoder:
        assert encoder.stdin
        for index in range(SECONDS * FRAME_RATE):
            encoder.stdin.write(frame(dive, index / FRAME_RATE).get_data())
    if encoder.returncode:
        raise SystemExit("ffmpeg failed")


def main() -> None:
    dive, poster = Dive(), EXHIBIT / "_posters/dive.png"
    frame(dive, POSTER_SECOND, 800 / WIDTH).write_to_png(str(poster))
    pack(poster.read_bytes(), poster)
    with tempfile.NamedTemporaryFile() as sound:
        Path(sound.name).write_bytes(score.samples())
        encode(dive, sound.name)


if __name__ == "__main__":
    main()
