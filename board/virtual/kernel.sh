#!/bin/sh
# kernel.sh FOLDER  Debian's arm64 kernel as FOLDER/vmlinuz, and the modules that the virtual board
# loads in FOLDER/lib/modules.
set -eu

folder=$1 work=$1/work unpack=board/unpack.sh
PATH=$PATH:/usr/sbin:/sbin
modules="virtio_blk virtio-gpu bochs cirrus vkms evdev uinput ext4 crc32c_generic
	xhci-pci usb-storage sd_mod vfat exfat nls_cp437 nls_ascii nls_utf8"

# Bookworm's own kernel, 6.1, has no FB_DAMAGE_CLIPS on any card that QEMU offers.
flavour=arm64
if grep -q '^12\.' /etc/debian_version; then flavour=6.12-arm64; fi
LEAVE_OUT='(?!linux-(image|headers)-).*' "$unpack" arm64 "$work" "linux-image-$flavour+" \
	"linux-headers-$flavour+"
version=$(ls "$work/lib/modules")
release=${version%-arm64}
source=linux-source-$(echo "$version" | cut -d . -f 1,2)

# vkms is the one virtual card with a real vertical blank, and Debian does not build it.
"$unpack" "$(dpkg --print-architecture)" "$work" "linux-kbuild-$release" "$source"
xz -dcT0 "$work/usr/src/$source.tar.xz" |
	tar -xC "$work" --strip-components=4 "$source/drivers/gpu/drm/vkms"
MAKEFLAGS='' make -s -j "$(nproc)" -f "$work/usr/src/linux-headers-$release-common/Makefile" \
	-C "$work/usr/src/linux-headers-$version" M="$work/vkms" ARCH=arm64 \
	CROSS_COMPILE=aarch64-linux-gnu- CONFIG_DRM_VKMS=m CONFIG_DEBUG_INFO_BTF_MODULES= \
	KCFLAGS=-g0 modules
cp "$work/vkms/vkms.ko" "$work/lib/modules/$version/"
depmod -b "$work" "$version"

kept=$folder/lib/modules/$version
mkdir -p "$kept"
cp "$work/lib/modules/$version"/modules.order "$work/lib/modules/$version"/modules.builtin* "$kept"
# shellcheck disable=SC2086 # one word for each module
needed=$(modprobe -C /dev/null -d "$work" -S "$version" --show-depends -a $modules)
echo "$needed" | awk '$1 == "insmod" {print $2}' | sort -u | xargs cp -t "$kept"
find "$kept" -name '*.xz' -exec unxz {} +
depmod -b "$folder" "$version"
mv "$work/boot/vmlinuz-$version" "$folder/vmlinuz"
rm -rf "$work"
