#!/bin/sh
# root.sh FOLDER RELEASE DEPENDS  The card's Debian system as FOLDER/root, without Vitrine or a kernel.
#
# The packages are only unpacked, and the few things that their scripts would do are done here. To
# run those scripts, the host would have to start ARM programs by itself, which takes root. And
# with no script run, mmdebstrap's chrootless mode cannot touch the host even as root.
set -eu
umask 022

root=$1/root release=$2 depends=$3
packages=$(board/apt.sh "$release" arm64 -qq --simulate satisfy "$depends" |
	awk '$1 == "Inst" {print $2}' | paste -sd ,)
board/apt.sh "$release" arm64 sources |
	mmdebstrap --quiet --mode=chrootless --variant=extract --arch=arm64 --skip=check/qemu \
		--skip=check/chrootless --include="$packages" --aptopt='Acquire::Retries "3"' '' "$root" -
cd "$root"
echo "$packages" | tr , '\n' | sort > usr/share/doc/packages.txt

# The host's names and mirror; and what nobody can use on a card with no login prompt or apt.
rm -rf etc/apt etc/dpkg etc/hostname etc/resolv.conf etc/fstab var/cache/apt var/lib/apt var/lib/dpkg \
	dev tmp var/run usr/share/man usr/share/info usr/share/locale usr/share/lintian usr/lib/udev/hwdb.d \
	usr/share/bash-completion usr/share/zsh usr/share/fonts/opentype/noto/NotoSerifCJK*
find usr/share/doc -type f ! -name copyright ! -name packages.txt -delete
find . -type f -perm /6000 -exec chmod ug-s {} +
mkdir -p dev proc run sys tmp root var/tmp var/log var/cache/fontconfig

cp usr/share/base-passwd/passwd.master etc/passwd
cp usr/share/base-passwd/group.master etc/group
cp usr/share/libc-bin/nsswitch.conf etc/
cp usr/share/base-files/profile etc/

# What update-alternatives would choose.
for file in regulatory.db regulatory.db.p7s; do ln -s "$file-upstream" "usr/lib/firmware/$file"; done
find usr/lib/aarch64-linux-gnu -mindepth 2 \( -name libblas.so.3 -o -name liblapack.so.3 \) \
	-exec ln -sr -t usr/lib/aarch64-linux-gnu {} +
qemu-aarch64 usr/sbin/ldconfig -r "$PWD"

# The font cache holds its folders' times, of which squashfs keeps only whole seconds.
find usr/share/fonts -type d -exec touch -d 2020-01-01 {} +
qemu-aarch64 -L . -E FONTCONFIG_SYSROOT="$PWD" usr/bin/fc-cache --system-only
