"""A flashed card in a computer, which sees only the drive and reaches it through mtools."""

import hashlib
import os
import re
import struct
import subprocess
import tempfile
from pathlib import Path

from guest import ROOT

VERSION = re.findall(r"^VERSION = (.*)", (ROOT / "src/graph.mk").read_text(), re.M)[0]
WORK = ROOT / "build/image"
RAW = WORK / "debian/card.img"
SHIPPED = ROOT / f"build/vitrine-{VERSION}.img.xz"
UPDATE = ROOT / f"build/vitrine-{VERSION}-update.zip"
# QEMU's SD card takes only a power of two.
CARD_BYTES = 8 << 30
TOOLS = os.environ | {"PATH": os.environ["PATH"] + ":/usr/sbin:/sbin", "LC_ALL": "C.UTF-8"}


def tool(*words: str | Path, cwd: Path | None = None) -> bytes:
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, env=TOOLS, cwd=cwd).stdout


class Card:
    """`image` is raw or xz."""

    def __init__(self, image: Path = RAW, size: int = CARD_BYTES):
        self._scratch = tempfile.TemporaryDirectory()
        self.scratch = Path(self._scratch.name)
        self.path = self.scratch / "card.img"
        if image.suffix == ".xz":
            with self.path.open("wb") as card:
                subprocess.run(["xz", "-dc", image], stdout=card, check=True)
        else:
            tool("cp", "--sparse=always", image, self.path)
        os.truncate(self.path, size)

    def close(self) -> None:
        self._scratch.cleanup()

    def read_bytes(self, offset: int, length: int) -> bytes:
        with self.path.open("rb") as card:
            return os.pread(card.fileno(), length, offset)

    def write_bytes(self, offset: int, data: bytes) -> None:
        with self.path.open("r+b") as card:
            os.pwrite(card.fileno(), data, offset)

    def partitions(self) -> list[tuple[int, int, int]]:
        """The type, first byte and length of each."""
        rows = struct.iter_unpack("<4xB3xII", self.read_bytes(446, 64))
        return [(kind, start * 512, length * 512) for kind, start, length in rows if kind]

    def mtools(self, command: str, *words: str | Path) -> bytes:
        return tool(command, "-i", f"{self.path}@@{self.partitions()[0][1]}", *words)

    def names(self, folder: str = "") -> list[str]:
        lines = self.mtools("mdir", "-ab", f"::/{folder}").decode().splitlines()
        return sorted(line.removeprefix("::/") for line in lines)

    def read(self, name: str) -> bytes:
        return self.mtools("mtype", f"::/{name}")

    def copy(self, *paths: Path, to: str = "") -> None:
        """Keeps their times and replaces what is there, as Windows and macOS do."""
        self.mtools("mcopy", "-smoQ", "-Do", *paths, f"::/{to}")

    def write(self, name: str, data: bytes) -> None:
        (self.scratch / "file").write_bytes(data)
        self.copy(self.scratch / "file", to=name)

    def empty_exhibit(self) -> None:
        self.mtools("mdeltree", "::/exhibit")
        self.mtools("mmd", "::/exhibit")

    def set_up(self, *lines: str) -> None:
        """Adds lines to kiosk.ini, in Notepad."""
        self.write("kiosk.ini", self.read("kiosk.ini")
                   + "".join(f"{line}\r\n" for line in lines).encode())

    def extract(self, number: int) -> Path:
        """A copy of that partition, counting from 0."""
        _, start, length = self.partitions()[number]
        path = self.scratch / "partition"
        tool("dd", f"if={self.path}", f"of={path}", "bs=4M", "iflag=skip_bytes,count_bytes",
             f"skip={start}", f"count={length}", "conv=sparse", "status=none")
        return path

    def drive_faults(self) -> str:
        """What a computer would offer to repair."""
        check = subprocess.run(["fsck.fat", "-n", self.extract(0)], capture_output=True, env=TOOLS)
        return check.stdout.decode(errors="replace") if check.returncode else ""

    def drive_digest(self) -> str:
        with self.extract(0).open("rb") as drive:
            return hashlib.file_digest(drive, "md5").hexdigest()
