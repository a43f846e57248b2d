"""The real kiosk in a window: from a tap on a menu's card to a 1080p film's first frame.
Then, in a replay, what the controls, the subtitles and a transcript add to each second."""

import json
import os
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import IO, Any

from bench import ROOT, print_table

VITRINE = ROOT / "build/vitrine"
SIZE, TAPS, TAP_SECONDS = "1920x1080", 9, 0.08
# Longer than an idle decoder is kept, so that each tap has to load FFmpeg.
REST_SECONDS = 4


def make_exhibit(folder: Path) -> None:
    folder.mkdir()
    subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", "testsrc2=s=1920x1080:r=30:d=10",
                    "-f", "lavfi", "-i", "sine=d=10", "-preset", "veryfast", "-b:v", "8M",
                    folder / "bare.mp4"], check=True)
    os.link(folder / "bare.mp4", folder / "titled.mp4")
    subprocess.run(["ffmpeg", "-v", "error", "-f", "lavfi", "-i", "sine=d=600:r=8000",
                    folder / "talk.wav"], check=True)
    for name, seconds in (("titled", 9), ("talk", 600)):
        (folder / f"{name}.vtt").write_text("WEBVTT\n" + "".join(
            f"\n{start // 60:02}:{start % 60:02}.000 --> {start // 60:02}:{start % 60 + 2:02}.900\n"
            f"In {1900 + start} we mended the nets,\nup in the loft over the chandler's.\n"
            for start in range(0, seconds, 3)))


def replay(folder: Path, script: str) -> list[dict[str, Any]]:
    done = subprocess.run([VITRINE, "replay", folder, "-", "--size", SIZE], input=script, text=True,
                          capture_output=True, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def await_event(events: IO[str], name: str) -> float:
    return float(next(event for event in map(json.loads, events) if event["event"] == name)["t"])


def print_waits(folder: Path) -> None:
    places = {item["name"]: f"{item['x']} {item['y']}"
              for item in replay(folder, "tap 9 9\nwait 1000\ntargets\n")[-2]["items"]}
    (folder.parent / "kiosk.ini").write_text("sound = null\n")
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen",
                           "0", f"{SIZE}x24"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                          text=True) as server:
        assert server.stdout
        environment = {"PATH": os.environ["PATH"], "HOME": str(folder.parent),
                       "DISPLAY": ":" + server.stdout.readline().strip(),
                       "DBUS_SESSION_BUS_ADDRESS": "disabled:"}

        def tap(name: str) -> None:
            words = f"mousemove {places[name]} mousedown 1 sleep {TAP_SECONDS} mouseup 1"
            subprocess.run(["xdotool", *words.split()], env=environment, check=True)

        with subprocess.Popen([VITRINE, "run", folder, "--size", SIZE, "--events", "--settings",
                               folder.parent / "kiosk.ini"], env=environment, text=True,
                              stdout=subprocess.PIPE) as kiosk:
            assert kiosk.stdout
            waits = []
            time.sleep(REST_SECONDS)
            for _ in range(TAPS):
                tap("home")
                await_event(kiosk.stdout, "up")
                time.sleep(REST_SECONDS)
                tap("titled")
                lifted = await_event(kiosk.stdout, "up")
                waits.append(1000 * (await_event(kiosk.stdout, "playback") - lifted))
            kiosk.terminate()
            kiosk.communicate()
        server.terminate()
    print_table(["ms", "Median", "Worst"],
                [["From a tap to the first frame", f"{median(waits):.0f}", f"{max(waits):.0f}"]])


def cost(folder: Path, before: str, played: str, seconds: int) -> str:
    """In the kiosk's own process."""
    def least(script: str) -> float:
        return float(min(replay(folder, script)[-1]["cpu_ms"] for _ in range(5)))

    return f"{(least(before + played) - least(before)) / seconds:.1f}"


def print_costs(folder: Path) -> None:
    touched = "tap 900 500\nwait 1940\n" * 2
    print_table(["1080p30", "ms of CPU a second"], [
        ["A film", cost(folder, "open bare\nwait 5000\n", "wait 4000\n", 4)],
        ["With subtitles", cost(folder, "open titled\nwait 5000\n", "wait 4000\n", 4)],
        ["With the controls too", cost(folder, "open titled\nwait 3000\n", touched, 4)],
        ["A transcript", cost(folder, "open talk\nwait 30000\n", "wait 60000\n", 60)]])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        exhibit = Path(scratch) / "exhibit"
        make_exhibit(exhibit)
        print_waits(exhibit)
        print_costs(exhibit)
