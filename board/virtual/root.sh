#!/bin/sh
# root.sh FOLDER PACKAGE...  An arm64 system with systemd, these packages and what they depend on.
set -eu

folder=$1
shift
# shellcheck disable=SC2046 # one word for each package
LEAVE_OUT='perl.*|debconf|dpkg' board/unpack.sh arm64 "$folder" busybox-static base-passwd \
	$(printf '%s+ ' systemd udev kmod dash mount util-linux "$@")

# What the packages' own scripts would have done.
cd "$folder"
mkdir -p dev proc run sys tmp var/tmp var/cache/fontconfig busybox
chmod 1777 tmp var/tmp
cp usr/share/base-passwd/passwd.master etc/passwd
cp usr/share/base-passwd/group.master etc/group
: > etc/machine-id
for applet in $(qemu-aarch64 bin/busybox --list); do ln -s /bin/busybox "busybox/$applet"; done
# The font cache holds its folders' times, of which a disk image keeps only whole seconds.
find usr/share/fonts -type d -exec touch -d 2020-01-01 {} +
FONTCONFIG_SYSROOT=$PWD fc-cache --system-only
