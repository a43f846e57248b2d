#!/bin/sh
# card.sh IMAGE RELEASE  The card: a release and the curator's files on the drive, and an empty state.
set -eu
umask 022
PATH=$PATH:/usr/sbin:/sbin

image=$1 release=$2 here=$(dirname "$(realpath "$0")")
work=$(realpath -m "$image.work")
rm -rf "$work"
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/empty"

cp -al "$release" "$work/drive"
mkdir "$work/drive/exhibit"
for name in kiosk.ini hardware.txt; do sed 's/$/\r/' "$here/drive/$name" > "$work/drive/$name"; done

# Made as the card itself would, so that no option of this machine's mke2fs gets in.
truncate -s 252M "$work/state.ext4"
MKE2FS_CONFIG=$here/files/etc/mke2fs.conf mke2fs -q -t ext4 -T ext4 -L vitrine-state "$work/state.ext4"
# The program that writes the card checks it, so init.sh need not.
dd if="$release.id" of="$work/state.ext4" conv=notrunc status=none

(cd "$work" && genimage --config "$here/genimage.cfg" --rootpath empty --inputpath . --outputpath . \
	--loglevel 0 > log 2>&1) || { cat "$work/log" >&2; exit 1; }
mv "$work/card.img" "$image"
