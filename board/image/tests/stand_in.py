"""A stand-in for Raspberry Pi's archive, in a folder, signed with a key of its own.

The packages have the names that pi-gen installs, and the layout that raspi-firmware's kernel hook
reads. What is in them is Debian's, so that the card can be booted.
"""

import hashlib
import lzma
import shutil
from pathlib import Path

from card import WORK, tool
from guest import ROOT

DEBIAN = WORK / "debian/kernel"
MODULES = ("virtio_pci virtio_blk virtio-gpu vfat nls_cp437 nls_ascii nls_utf8 loop squashfs ext4"
           " crc32c_generic").split()
IMAGE = "linux-image-6.12.47+rpt-rpi-v8"


def put(path: Path, content: bytes = b"stand-in\n") -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)


def fill_kernel(root: Path) -> None:
    modules = next((DEBIAN / "root/lib/modules").iterdir())
    version = modules.name
    put(root / f"boot/vmlinuz-{version}", (DEBIAN / "drive/system/kernel8.img").read_bytes())
    # Some of Raspberry Pi's kernels cannot read zstd.
    put(root / f"boot/config-{version}", b"CONFIG_SQUASHFS=m\nCONFIG_SQUASHFS_ZLIB=y\n")
    trees = root / f"usr/lib/linux-image-{version}"
    for board in "2710-rpi-3-b", "2710-rpi-zero-2-w", "2711-rpi-4-b", "2712-rpi-5-b":
        put(trees / f"broadcom/bcm{board}.dtb")
    for name in "README", "overlay_map.dtb", "vc4-kms-v3d.dtbo", "disable-bt.dtbo", "dwc2.dtbo":
        put(trees / "overlays" / name)
    kept = root / "usr/lib/modules" / version
    for line in tool(ROOT / "board/modules.sh", DEBIAN / "root", *MODULES).decode().split():
        packed = lzma.compress(Path(line).read_bytes(), check=lzma.CHECK_CRC32, preset=0)
        put(kept / f"{line.split(f'/{version}/')[1]}.xz", packed)
    for listing in modules.glob("modules.*"):
        shutil.copy(listing, kept)


def fill_firmware(root: Path) -> None:
    for name in "bootcode.bin", "start.elf", "start4.elf", "start_x.elf", "fixup.dat", "fixup4.dat":
        put(root / "usr/lib/raspi-firmware" / name)


def fill_radio(root: Path) -> None:
    put(root / "usr/lib/firmware/cypress/cyfmac43455-sdio-standard.bin")
    link = root / "usr/lib/firmware/brcm/brcmfmac43455-sdio.bin"
    link.parent.mkdir()
    link.symlink_to("../cypress/cyfmac43455-sdio.bin")


def pack(archive: Path, name: str, depends: str) -> Path:
    root = archive / "roots" / name
    put(root / f"usr/share/doc/{name}/copyright")
    put(root / "DEBIAN/control",
        f"Package: {name}\nVersion: 1:1-1+rpt1\nArchitecture: arm64\nMaintainer: none\n"
        f"Depends: {depends}\nDescription: a stand-in\n".encode())
    return root


def make_key(home: Path) -> Path:
    """Like the real one, it signs itself with SHA-1."""
    home.mkdir(mode=0o700)
    try:
        tool("gpg", "--homedir", home, "-q", "--batch", "--passphrase", "", "--cert-digest-algo",
             "SHA1",
             "--allow-weak-key-signatures", "--quick-generate-key", "stand-in", "rsa2048", "sign")
    finally:
        tool("gpgconf", "--homedir", home, "--kill", "gpg-agent")
    (home / "key.asc").write_bytes(tool("gpg", "--homedir", home, "--armor", "--export"))
    return home / "key.asc"


def sign(suite: Path, key: Path) -> None:
    index = (suite / "main/binary-arm64/Packages").read_bytes()
    put(suite / "Release",
        "Origin: stand-in\nSuite: stable\nCodename: trixie\nArchitectures: arm64\n"
        "Components: main\nDate: Wed, 01 Oct 2025 00:00:00 UTC\n"
        f"SHA256:\n {hashlib.sha256(index).hexdigest()} {len(index)}"
        " main/binary-arm64/Packages\n".encode())
    try:
        tool("gpg", "--homedir", key.parent, "-q", "--batch", "--digest-algo", "SHA256",
             "--output", suite / "InRelease", "--clearsign", suite / "Release")
    finally:
        tool("gpgconf", "--homedir", key.parent, "--kill", "gpg-agent")


def make_archive(archive: Path) -> Path:
    """Returns its key."""
    pack(archive, "linux-image-rpi-v8", IMAGE)
    fill_kernel(pack(archive, IMAGE, "kmod, linux-base, initramfs-tools"))
    fill_firmware(pack(archive, "raspi-firmware", "dosfstools, rsync"))
    fill_radio(pack(archive, "firmware-brcm80211", "dpkg"))
    (archive / "pool").mkdir()
    for root in (archive / "roots").iterdir():
        tool("dpkg-deb", "--root-owner-group", "-Znone", "--build", root, archive / "pool")
    put(archive / "dists/trixie/main/binary-arm64/Packages",
        tool("dpkg-scanpackages", "pool", cwd=archive))
    key = make_key(archive / "keys")
    sign(archive / "dists/trixie", key)
    return key
