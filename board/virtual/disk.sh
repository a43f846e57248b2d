#!/bin/sh
# disk.sh DEB HANDS KERNEL FOLDER  The virtual board's disk and initramfs, in FOLDER.
#
# The disk holds the package and only what its Depends line asks for, so a wrong line shows.
set -eu
PATH=$PATH:/usr/sbin:/sbin

deb=$1 hands=$2 kernel=$3 out=$(realpath -m "$4")
here=$(dirname "$0")
depends=$(dpkg-deb --field "$deb" Depends | sed 's/ *([^)]*)//g; s/ *|[^,]*//g; s/,//g')
base=$BOARD_CACHE/root-$({ cat /etc/debian_version "$here/root.sh"; echo "$depends"; } | cksum |
	cut -d ' ' -f 1)
# shellcheck disable=SC2086 # one word for each package
board/once.sh "$base" "$here/root.sh" "$base" $depends

root=$out/root initramfs=$out/initramfs
rm -rf "$out"
mkdir -p "$initramfs/root"
cp "$kernel/vmlinuz" "$out"

cp -a "$base" "$root"
cp -a "$kernel/lib/modules" "$root/usr/lib/"
dpkg-deb --fsys-tarfile "$deb" | tar -xC "$root" --keep-directory-symlink
dpkg-deb --control "$deb" "$root/DEBIAN"
install -m 755 "$hands" "$here/agent.sh" "$root/usr/bin/"
install -m 644 "$here"/*.service "$root/etc/systemd/system/"
/usr/bin/python3 "$here/exhibit.py" "$root/puzzle" "$out/puzzle"

fakeroot sh -eu -s "$root" "$out/disk.ext4" << 'AS_ROOT'
DPKG_ROOT=$1 "$1/DEBIAN/postinst" configure 2> /dev/null
systemctl --quiet --root="$1" add-wants multi-user.target agent.service getty@tty1.service
systemctl --quiet --root="$1" add-wants graphical.target display-manager.service
systemctl --quiet --root="$1" mask serial-getty@.service getty-static.service modprobe@.service
mke2fs -q -t ext4 -d "$1" "$2" 512M > /dev/null
AS_ROOT

cp "$base/bin/busybox" "$initramfs"
cp "$here/init.sh" "$initramfs/init"
modprobe -C /dev/null -d "$kernel" -S "$(ls "$kernel/lib/modules")" --show-depends \
	-a virtio_blk crc32c_generic ext4 | awk '$1 == "insmod" && !seen[$2]++ {print $2}' |
	while read -r module; do
		cp "$module" "$initramfs"
		basename "$module"
	done > "$initramfs/modules"
(cd "$initramfs" && find . | cpio --quiet -o -H newc) > "$out/initramfs.cpio"
rm -rf "$root" "$initramfs"
