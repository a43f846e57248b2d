"""An arm64 machine under QEMU, with no network: a shell on its serial port, pixels through QMP.

Its clock counts instructions, a nanosecond each, and runs with the host's only while it is idle.
So it is a 1 GHz board however busy the host is, and what it times can be asserted.
"""

import codecs
import json
import os
import re
import select
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
BOARDS = ROOT / "build/board"
# Debian 13, on which most tests run.
BUILT = BOARDS / "13"
# Seconds on the host. Only a guest that has died takes this long over anything.
PATIENCE = 900
VIRT = ["-M", "virt", "-cpu", "cortex-a53", "-m", "512"]

Picture = NDArray[np.int16]


def read_picture(path: Path) -> Picture:
    with Image.open(path) as picture:
        return np.array(picture.convert("RGB"), dtype=np.int16)


def cable_to(port: int) -> list[str]:
    """Options for a network that leads nowhere, but from the host's loopback to this port."""
    return ["-netdev", f"user,id=cable,restrict=on,hostfwd=tcp:127.0.0.1:0-:{port}",
            "-device", "virtio-net-pci,netdev=cable,romfile="]


class Emulator:
    """Starts QEMU at once, with these options. `close` cuts the power.

    With `skip_idle` the clock leaps over idle time, and owes nothing at all to the host. It would
    leap over a wait for the disk too.
    """

    def __init__(self, options: Sequence[str], *, skip_idle: bool = False,
                 program: str = "qemu-system-aarch64"):
        self._scratch = tempfile.TemporaryDirectory()
        self.scratch = Path(self._scratch.name)
        self._heard = ""
        # A read may end in the middle of a character.
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        ours, theirs = socket.socketpair()
        ours.settimeout(PATIENCE)
        command = [
            program, "-accel", "tcg", "-icount", f"shift=0,sleep={'off' if skip_idle else 'on'}",
            "-nodefaults", "-nic", "none", "-display", "none", "-no-reboot", "-serial", "stdio",
            "-chardev", f"socket,id=qmp,fd={theirs.fileno()}", "-mon", "chardev=qmp,mode=control",
            *options]
        self._qemu = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                                      pass_fds=[theirs.fileno()], bufsize=0)
        theirs.close()
        self._monitor = ours.makefile("rw")
        ours.close()
        with self._closed_on_failure():
            self._monitor.readline()
            self.qmp("qmp_capabilities")

    @contextmanager
    def _closed_on_failure(self) -> Iterator[None]:
        try:
            yield
        except BaseException:
            self.close()
            raise

    def wait_for_shell(self) -> None:
        self._expect("@ready\n")

    def close(self) -> None:
        self._qemu.kill()
        self._qemu.communicate()
        self._monitor.close()
        self._scratch.cleanup()

    def qmp(self, name: str, **arguments: Any) -> Any:
        print(json.dumps({"execute": name, "arguments": arguments}), file=self._monitor, flush=True)
        while "event" in (reply := json.loads(self._monitor.readline())):
            pass
        if "error" in reply:
            raise RuntimeError(reply["error"]["desc"])
        return reply["return"]

    def forwarded_port(self) -> int:
        """The host's end of `cable_to`."""
        forwards = self.qmp("human-monitor-command", **{"command-line": "info usernet"})
        return int(re.findall(r"127\.0\.0\.1 +(\d+)", forwards)[0])

    def _expect(self, pattern: str) -> tuple[str, re.Match[str]]:
        assert self._qemu.stdout
        end = time.monotonic() + PATIENCE
        while not (match := re.search(pattern, self._heard)):
            ready = select.select([self._qemu.stdout], [], [], max(0, end - time.monotonic()))[0]
            data = os.read(self._qemu.stdout.fileno(), 65536) if ready else b""
            if not data:
                self._qemu.kill()
                raise TimeoutError(f"the guest fell silent after:\n{self._heard[-3000:]}")
            self._heard += self._decoder.decode(data).replace("\r", "")
        before, self._heard = self._heard[:match.start()], self._heard[match.end():]
        return before, match

    def attempt(self, command: str) -> tuple[int, str]:
        """Runs one line of shell, in which `hand` gives a command to hands.c."""
        assert self._qemu.stdin
        self._qemu.stdin.write(command.encode() + b"\n")
        output, match = self._expect(r"@done (\d+)\n")
        return int(match[1]), output.strip()

    def run(self, command: str) -> str:
        status, output = self.attempt(command)
        if status:
            raise AssertionError(f"`{command}` gave status {status}: {output}")
        return output

    def now(self) -> float:
        return float(self.run("read -r up _ < /proc/uptime; echo $up"))

    def wait_until(self, holds: Callable[[], object], seconds: float = 20) -> bool:
        """Whether it came to hold within that many of the guest's seconds."""
        end = self.now() + seconds
        while not holds():
            if float(self.run("sleep 0.1; read -r up _ < /proc/uptime; echo $up")) > end:
                return bool(holds())
        return True

    def wait_for(self, command: str, seconds: float = 20) -> None:
        if not self.wait_until(lambda: self.attempt(command)[0] == 0, seconds):
            raise AssertionError(f"`{command}` still fails after {seconds} s")

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Keeps the host's own work off the guest's clock."""
        self.qmp("stop")
        try:
            yield
        finally:
            self.qmp("cont")

    def screen(self, card: str) -> Picture:
        """What the device with this id shows."""
        with self.paused():
            self.qmp("screendump", filename=str(self.scratch / "screen.ppm"), device=card)
            return read_picture(self.scratch / "screen.ppm")


class Guest(Emulator):
    """Boots the disk in `built` as far as its shell.

    Writes are thrown away unless `disk` is given, as a copy of that disk.ext4. With `skip_idle` the
    disk is read into a larger memory first, and never written.
    """

    def __init__(self, devices: Sequence[str] = (), kernel_options: str = "", *,
                 systemd: bool = False, skip_idle: bool = False, disk: Path | None = None,
                 qemu_options: Sequence[str] = (), built: Path = BUILT):
        first = "/lib/systemd/systemd" if systemd else "/usr/bin/agent.sh"
        drive = f"file={disk or built / 'disk.ext4'},snapshot={'off' if disk else 'on'}"
        super().__init__([
            *VIRT, *(word for device in devices for word in ("-device", device)), *qemu_options,
            *(["-m", "1024"] if skip_idle else []),
            "-drive", f"{drive},format=raw,if=none,id=disk", "-device", "virtio-blk-pci,drive=disk",
            "-kernel", str(built / "kernel/vmlinuz"), "-initrd", str(built / "initramfs.cpio"),
            "-append", "console=ttyAMA0 loglevel=1 systemd.show_status=0 oops=panic panic=-1 "
            f"cryptomgr.notests vt.global_cursor_default=0 next={first} {kernel_options}"],
            skip_idle=skip_idle)
        with self._closed_on_failure():
            self.wait_for_shell()
            if skip_idle:
                self.run("mount -o remount,ro /; export HOME=/run;"
                         " find / -xdev -type f -exec cat {} + > /dev/null")
