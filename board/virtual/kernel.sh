#!/bin/sh
# kernel.sh FOLDER RELEASE [COMPILER]  Debian's arm64 kernel as FOLDER/vmlinuz, and the modules that
# the virtual board loads in FOLDER/lib/modules. With the folder of its compiler, vkms is among them.
set -eu

folder=$1 release=$2 compiler=${3:-} work=$1/work
PATH=$PATH:/usr/sbin:/sbin
modules="virtio_blk virtio_net virtio_pci virtio-gpu bochs cirrus evdev uinput ext4 crc32c_generic
	xhci-pci usb-storage sd_mod vfat exfat nls_cp437 nls_ascii nls_utf8"

export LEAVE_OUT='(?!linux-(image|headers)-).*'
board/unpack.sh "$work" "$release" arm64 linux-image-arm64+ ${compiler:+linux-headers-arm64+}
version=$(ls "$work/lib/modules")

# vkms is the one virtual card with a real vertical blank, and Debian does not build it.
add_vkms() {
	source=linux-source-$(echo "$version" | cut -d . -f 1,2)
	LEAVE_OUT='' board/tools.sh "$work" "$release" "linux-kbuild-${version%-arm64}+" "$source"
	xz -dcT0 "$work/usr/src/$source.tar.xz" |
		tar -xC "$work" --strip-components=4 "$source/drivers/gpu/drm/vkms"
	MAKEFLAGS='' PATH=$compiler/usr/bin:$PATH make -s -j "$(nproc)" \
		-C "$work/usr/src/linux-headers-$version" \
		-f "$work/usr/src/linux-headers-${version%-arm64}-common/Makefile" M="$work/vkms" \
		ARCH=arm64 CROSS_COMPILE=aarch64-linux-gnu- CONFIG_DRM_VKMS=m \
		CONFIG_DEBUG_INFO_BTF_MODULES= KCFLAGS=-g0 modules
	cp "$work/vkms/vkms.ko" "$work/lib/modules/$version/"
}
[ -z "$compiler" ] || add_vkms
depmod -b "$work" "$version"

kept=$folder/lib/modules/$version
mkdir -p "$kept"
cp "$work/lib/modules/$version"/modules.order "$work/lib/modules/$version"/modules.builtin* "$kept"
# shellcheck disable=SC2086 # one word for each module
needed=$(modprobe -C /dev/null -d "$work" -S "$version" --show-depends -a $modules ${compiler:+vkms})
echo "$needed" | awk '$1 == "insmod" {print $2}' | sort -u | xargs cp -t "$kept"
find "$kept" -name '*.xz' -exec unxz {} +
depmod -b "$folder" "$version"
mv "$work/boot/vmlinuz-$version" "$folder/vmlinuz"
rm -rf "$work"
