"""What the studio's calls cost a kiosk at 1920x1080, and what publishing costs the studio.

The argument is the size of the zip file in MB."""

import importlib
import io
import os
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from PIL import Image

from bench import ROOT, print_table

os.environ.setdefault("VITRINE", str(ROOT / "build/vitrine"))
sys.path.append(str(ROOT / "tests/e2e"))
from rig import VITRINE, photograph  # noqa: E402

# By name, since the type checker would take "studio" for the folder of browser tests.
Studio = importlib.import_module("studio").Studio

PICTURES = 2000


@contextmanager
def running(command: list[str], **environment: str) -> Iterator["subprocess.Popen[str]"]:
    with subprocess.Popen(command, text=True, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                          env={**os.environ, **environment}) as process:
        try:
            yield process
        finally:
            process.terminate()


def loop_milliseconds(process: int) -> float:
    return int(Path(f"/proc/{process}/task/{process}/schedstat").read_text().split()[0]) / 1e6


def studio_milliseconds(process: int) -> float:
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    return 1000 * sum(map(int, fields[11:13])) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(process: int) -> str:
    status = Path(f"/proc/{process}/status").read_text()
    return f"{int(status.partition('VmHWM:')[2].split()[0]) / 1024:.0f}"


def write_zip(path: Path, picture: bytes, megabytes: int) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("coast/harbour.jpg", picture)
        with archive.open("coast/_masters/scan.bin", "w", force_zip64=True) as member:
            for _ in range(megabytes):
                member.write(bytes(1 << 20))


def measure(scratch: Path, studio: Any, kiosk: int, display: str) -> Iterator[list[str]]:
    def row(name: str, action: Callable[[], object], times: int = 1, rest: float = 0) -> list[str]:
        loop, own = loop_milliseconds(kiosk), studio_milliseconds(studio.process.pid)
        for _ in range(times):
            action()
            time.sleep(rest)
        return [name, f"{(loop_milliseconds(kiosk) - loop) / times:.2f}",
                f"{(studio_milliseconds(studio.process.pid) - own) / times:.1f}",
                peak_megabytes(studio.process.pid)]

    def send_zip() -> None:
        with (scratch / "coast.zip").open("rb") as file:
            length = {"Content-Length": str(os.fstat(file.fileno()).st_size)}
            assert studio.request("PUT", "/api/publish/zip", file, length).status == 200

    # An open puzzle is still, so the loop does nothing else.
    while not studio.get("/api/kiosk")["status"]["inUse"]:
        subprocess.run(["xdotool", "mousemove", "900", "500", "click", "1", "sleep", "3"],
                       env={**os.environ, "DISPLAY": display}, check=True)
    yield row("Nothing, for a second", lambda: None, 2, 1)
    yield row("Status", lambda: studio.get("/api/kiosk"), 200)
    yield row("/metrics", lambda: studio.request("GET", "/metrics"), 200)
    yield row("The screen", lambda: studio.request("GET", "/api/kiosk/screen"), 10, 0.55)
    yield row(f"Publishing {PICTURES:,} files", lambda: studio.post("/api/publish"))
    yield row("Comparing them afterwards", lambda: studio.get("/api/publish/differences"), 5)
    yield row(f"Publishing a zip of {(scratch / 'coast.zip').stat().st_size >> 20:,} MB", send_zip)


def furnish(scratch: Path, megabytes: int) -> None:
    picture: Image.Image = photograph(1920, 1080)
    picture.save(encoded := io.BytesIO(), "JPEG")
    for folder in "state/exhibit", "draft", "draft/_masters":
        (scratch / folder).mkdir(parents=True)
        (scratch / folder / "harbour.jpg").write_bytes(encoded.getvalue())
    for number in range(PICTURES - 2):
        (scratch / f"draft/_masters/{number}.bin").write_bytes(bytes(10000))
    write_zip(scratch / "coast.zip", encoded.getvalue(), megabytes)
    (scratch / "kiosk.ini").write_text("sound = null\n")


def main(megabytes: int) -> None:
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        furnish(scratch, megabytes)
        places = {"STATE_DIRECTORY": f"{scratch}/state", "CACHE_DIRECTORY": f"{scratch}/cache"}
        server = stack.enter_context(running(
            ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1920x1080x24"]))
        assert server.stdout
        display = ":" + server.stdout.readline().strip()
        kiosk = stack.enter_context(running(
            [str(VITRINE), "run", "--size", "1920x1080", "--settings", f"{scratch}/kiosk.ini"],
            DISPLAY=display, DBUS_SESSION_BUS_ADDRESS="disabled:",
            DBUS_SYSTEM_BUS_ADDRESS="disabled:", **places))
        studio = Studio([scratch / "draft"], env={**os.environ, **places})
        stack.callback(studio.stop)
        studio.enter()
        while not studio.get("/api/kiosk")["status"]:
            time.sleep(0.1)
        print_table(["Call", "The kiosk's loop, CPU ms", "The studio, CPU ms", "Its peak, MB"],
                    measure(scratch, studio, kiosk.pid, display))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2048)
