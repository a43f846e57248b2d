"""Playing 1080p30 H.264 in real time, beside FFmpeg alone and mpv."""

import os
import re
import shutil
import subprocess
import time
from pathlib import Path
from statistics import median

from bench import ROOT, print_table

TIMER = ROOT / "build/tests/bench/film_timer"
SECONDS, ROUNDS, PLAYS = 20, 3, 1000
Command = list[str | Path]


def make_film(key_frames: int) -> Path:
    """At 8 Mbit/s, with grain so that the bits are needed. It is kept in build/."""
    path = ROOT / f"build/scenes/film-{key_frames}.mp4"
    if not path.exists():
        path.parent.mkdir(exist_ok=True)
        half = path.with_suffix(".half.mp4")
        subprocess.run(["ffmpeg", "-v", "error", "-y", "-f", "lavfi", "-i",
                        f"testsrc2=s=1920x1080:r=30:d={SECONDS / 2},scroll=h=0.0013:v=0.0007,"
                        "noise=alls=6:allf=t", "-preset", "veryfast", "-refs", "3", "-b:v", "8M",
                        "-maxrate", "10M", "-bufsize", "4M", "-g", str(key_frames), half],
                       check=True)
        subprocess.run(["ffmpeg", "-v", "error", "-stream_loop", "1", "-i", half, "-c", "copy",
                        path], check=True)
        half.unlink()
    return path


def cpu_seconds(command: Command) -> float:
    """Of the command and its children."""
    before = os.times()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, stdin=subprocess.DEVNULL)
    return sum(os.times()[2:4]) - sum(before[2:4])


def megabytes(pid: int, field: str) -> float:
    """Of a process and its children."""
    try:
        own = re.findall(rf"^{field}:\s*(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text(), re.M)
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    except OSError:
        return 0
    return sum(map(int, own)) / 1024 + sum(megabytes(int(child), field) for child in children)


def print_cpu(film: Path) -> None:
    ffmpeg: Command = ["ffmpeg", "-v", "error", "-i", film, "-f", "null", "-"]
    commands = {"ffmpeg -f null": ffmpeg, "ffmpeg -re -f null": [ffmpeg[0], "-re", *ffmpeg[1:]]}
    for width, height in (("1920", "1080"), ("1366", "768")):
        commands[f"Vitrine, {width}x{height}"] = [TIMER, film, width, height, "play"]
        if shutil.which("mpv"):
            # Its software outputs convert like this, and then also copy to the screen.
            commands[f"mpv, {width}x{height}"] = [
                "mpv", "--no-config", "--really-quiet", "--vo=null", "--profile=sw-fast",
                f"--vf=scale={width}:{height}:flags=bilinear,format=bgr0", film]
    rounds = [{name: cpu_seconds(command) for name, command in commands.items()}
              for _ in range(ROUNDS)]
    best = {name: min(each[name] for each in rounds) for name in commands}
    print_table([f"{SECONDS} s of film", "CPU, s", "Times ffmpeg -f null"],
                ([name, f"{cpu:.2f}", f"{cpu / best['ffmpeg -f null']:.2f}"]
                 for name, cpu in best.items()))


def waits(film: Path, mode: str) -> str:
    output = subprocess.check_output([TIMER, film, "1920", "1080", mode, "21"])
    times = [float(line) for line in output.split()]
    return f"{median(times):.0f} ({max(times):.0f})"


def print_waits(films: list[Path]) -> None:
    modes = {"open": "First frame", "tap": "First frame, after a tap of 80 ms", "seek": "Seek",
             "drag": "Seek while dragging"}
    print_table(["ms: median (worst)", "Key frames 2 s apart", "8 s apart"],
                ([name, *(waits(film, mode) for film in films)] for mode, name in modes.items()))


def print_memory(film: Path) -> None:
    peaks = {"Pss": 0.0, "Rss": 0.0}
    with subprocess.Popen([TIMER, film, "1920", "1080", "play"], stdout=subprocess.PIPE) as timer:
        while timer.poll() is None:
            peaks = {field: max(peak, megabytes(timer.pid, field)) for field, peak in peaks.items()}
            time.sleep(0.5)
    print_table(["MB, all processes", "Shared pages divided", "Counted in each"],
                [["While playing, at most", *(f"{peak:.0f}" for peak in peaks.values())]])


def print_growth(film: Path) -> None:
    """Each play has a new child, so only the kiosk could grow."""
    rows = []
    with subprocess.Popen([TIMER, film, "1920", "1080", "tap", str(PLAYS + 1)],
                          stdout=subprocess.PIPE) as timer:
        assert timer.stdout
        for play, _ in enumerate(timer.stdout, 1):
            if play in (10, PLAYS):
                time.sleep(0.04)
                own = Path(f"/proc/{timer.pid}")
                held = re.findall(r"VmRSS:\s*(\d+)", (own / "status").read_text())[0]
                rows.append([f"{play:,}", held, str(len(os.listdir(own / "fd")))])
    print_table(["After plays", "The player's kB", "Its descriptors"], rows)


if __name__ == "__main__":
    print_cpu(make_film(60))
    print_waits([make_film(60), make_film(250)])
    print_memory(make_film(60))
    print_growth(make_film(60))
