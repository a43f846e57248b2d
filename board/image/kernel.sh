#!/bin/sh
# kernel.sh FOLDER RELEASE DEPENDS  A kernel and the Pi's firmware, from Debian or from Raspberry Pi.
#
#	FOLDER/drive	the files that the firmware reads, laid out as on the drive
#	FOLDER/root	the modules, the Wi-Fi chips' firmware and the licences
#	FOLDER/config	how the kernel was configured
set -eu
umask 022
PATH=$PATH:/usr/sbin:/sbin

folder=$1 release=$2 depends=$3 work=$1/work
drive=$folder/drive lib=$folder/root/usr/lib
LEAVE_OUT='(?!linux-(image|base|binary|modules)-|raspi-firmware|firmware-brcm).*' \
	board/unpack.sh "$work" "$release" arm64 "$depends+"
version=$(ls "$work/usr/lib/modules")
mkdir -p "$drive/system" "$lib/firmware"

# unpack.sh leaves out the documents, and the licences must go with the files.
sed -n 's/^Package: //p' "$work/var/lib/dpkg/status" | while read -r package; do
	deb=$(find "$BOARD_CACHE/debs-$release-arm64" -name "${package}_*" | sort -V | tail -n 1)
	dpkg-deb --fsys-tarfile "$deb" | tar -xC "$folder/root" --wildcards './usr/share/doc/*'
done

cd "$work/usr/lib/raspi-firmware"
cp bootcode.bin start.elf fixup.dat start4.elf fixup4.dat "$drive"
cd "$work"
cp "boot/config-$version" "$folder/config"
cp "boot/vmlinuz-$version" "$drive/system/kernel8.img"

# They have lain in several places, so they are found by name.
trees=$(dirname "$(find usr/lib -type f -name bcm2711-rpi-4-b.dtb | head -n 1)")
cp "$trees"/bcm2*.dtb "$drive/system"
if [ "$release" = raspberrypi ]; then
	cp -RL "$trees/../overlays" "$drive/system"
	# Without this file, the firmware looks for overlays at the top of the drive.
	touch "$drive/system/overlays/README"
fi

mv usr/lib/modules "$lib"
mv usr/lib/firmware/brcm usr/lib/firmware/cypress "$lib/firmware"
cd "$lib/firmware"
find . -name '*pcie*' -delete
# Raspberry Pi's package leaves this link to update-alternatives.
[ ! -e cypress/cyfmac43455-sdio-standard.bin ] ||
	ln -sf cyfmac43455-sdio-standard.bin cypress/cyfmac43455-sdio.bin

# Only what no kiosk can use goes, since a list of wanted modules would lack somebody's touchscreen.
cd "$lib/modules/$version/kernel"
rm -rf drivers/gpu/drm/amd drivers/gpu/drm/nouveau drivers/gpu/drm/radeon drivers/gpu/drm/xe \
	drivers/gpu/drm/msm drivers/infiniband drivers/scsi/*/ drivers/bluetooth net/bluetooth \
	drivers/media/dvb-frontends drivers/media/pci drivers/media/tuners drivers/comedi \
	drivers/net/can drivers/target drivers/md net/netfilter net/*/netfilter net/sched \
	fs/btrfs fs/xfs fs/bcachefs fs/ocfs2 fs/gfs2 fs/nfs* fs/smb fs/ceph
find . -path './drivers/net/ethernet/*' -type f ! -path '*/broadcom/genet/*' ! -path '*/cadence/*' \
	! -path '*/microchip/*' ! -path '*/wiznet/*' -delete
# A Pi reads squashfs several times as fast as xz.
find . -name '*.ko.xz' -exec unxz {} +
ln -s usr/lib "$folder/root/lib"
depmod -b "$folder/root" "$version"
rm -r "$work"
