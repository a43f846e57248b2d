#!/bin/sh
# disk.sh RELEASE DEB HANDS FOLDER  A virtual board's disk and initramfs, for FOLDER/kernel.
#
# The disk holds the package and only what its Depends line asks for, so a wrong line shows.
set -eu
PATH=$PATH:/usr/sbin:/sbin

release=$1 deb=$2 hands=$3 out=$4
here=$(dirname "$0") kernel=$(realpath "$out/kernel")
board/cached.sh "$out/root" "$here/root.sh" "$release" "$(dpkg-deb --field "$deb" Depends)"

work=$out/work root=$out/work/root initramfs=$out/work/initramfs
rm -rf "$work" "$out/puzzle" "$out/disk.ext4"
mkdir -p "$initramfs/root"

cp "$out/root/bin/busybox" "$initramfs"
cp "$here/init.sh" "$initramfs/init"
board/modules.sh "$kernel" virtio_pci virtio_blk crc32c_generic ext4 |
	while read -r module; do
		cp "$module" "$initramfs"
		basename "$module"
	done > "$initramfs/modules"
(cd "$initramfs" && find . | cpio --quiet -o -H newc) > "$out/initramfs.cpio"

cp -a "$out/root/." "$root"
cp -a "$kernel/lib/modules" "$root/usr/lib/"
cp "$deb" "$root/vitrine.deb"
install -m 755 "$hands" "$here/agent.sh" "$root/usr/bin/"
install -m 644 "$here"/*.service "$root/etc/systemd/system/"
/usr/bin/python3 "$here/exhibit.py" "$root/puzzle" "$out/puzzle"
fakeroot mke2fs -q -t ext4 -d "$root" "$out/disk.ext4" 640M > /dev/null
rm -rf "$work"

echo "  install $deb on Debian $release"
/usr/bin/python3 "$here/first_boot.py" "$out"
