#!/bin/sh
# release.sh FOLDER SYSTEM BASE KERNEL NAME  The files on the drive that a new release replaces.
#
# The initramfs is made last, since it holds the sums by which init.sh knows the rest to be whole.
set -eu
umask 022

folder=$1 system=$2 base=$3/root kernel=$4 name=$5 here=$(dirname "$0")
initramfs=$folder.initramfs
rm -rf "$folder" "$initramfs"
mkdir -p "$initramfs/lib" "$initramfs/modules"

cp -R "$kernel/drive" "$folder"
cp "$system" "$folder/system/system.squashfs"
cat "$here/boot/config.txt" "$here/boot/$name.txt" "$here/boot/include.txt" > "$folder/config.txt"
# The first two only save time. With the plain names, any radio is wlan0.
echo "$(cat board/settings/cmdline.txt) cryptomgr.notests audit=0 net.ifnames=0" \
	> "$folder/system/cmdline.txt"
sed 's/$/\r/' "$here/drive/READ ME.txt" > "$folder/READ ME.txt"

# The lists are by what each is for. Any one kernel has only some of the cards' and screens' drivers.
add_modules() {
	list=$1
	shift
	board/modules.sh "$kernel/root" "$@" > "$initramfs/$list"
	xargs -r cp -t "$initramfs/modules" < "$initramfs/$list"
	sed -i 's|.*/||' "$initramfs/$list"
}
offered() {
	for module; do
		if board/modules.sh "$kernel/root" "$module" > /dev/null 2>&1; then echo "$module"; fi
	done
}
# shellcheck disable=SC2046 # one word for each module
add_modules to-start vfat nls_cp437 nls_ascii nls_utf8 loop squashfs $(offered virtio_pci virtio_blk \
	fixed gpio-regulator bcm2835 sdhci-iproc sdhci-brcmstb bcm2835_wdt i6300esb)
# A Pi's firmware leaves a framebuffer to write on. A virtual machine's does not.
# shellcheck disable=SC2046
add_modules to-explain vfat $(offered virtio-gpu)

cp "$here/init.sh" "$initramfs/init"
cp "$base/usr/bin/busybox" "$base/usr/sbin/fsck.fat" "$initramfs"
cp "$base/usr/lib/ld-linux-aarch64.so.1" "$base/usr/lib/aarch64-linux-gnu/libc.so.6" "$initramfs/lib"
ls "$kernel/root/lib/modules" > "$initramfs/kernel-version"
(cd "$folder" && find . -type f ! -name '*.txt' -printf '%P\n' | sort | xargs md5sum) > "$initramfs/sums"
tail -c 4096 "$system" | md5sum > "$initramfs/tail-sum"
md5sum < "$initramfs/sums" | cut -c 1-32 > "$initramfs/release-id"
cp "$initramfs/release-id" "$folder.id"
(cd "$initramfs" && find . | cpio --quiet -o -H newc -R 0:0) > "$folder/system/initramfs"
rm -r "$initramfs"
