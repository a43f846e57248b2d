#!/bin/sh
# system.sh FILE BASE KERNEL DEB  The whole read-only system as one squashfs file.
set -eu
umask 022

file=$1 base=$2 kernel=$3 deb=$4
root=$(realpath -m "$file.root")
rm -rf "$root"
trap 'rm -rf "$root"' EXIT
cp -a "$base/root" "$root"
cp -a "$kernel/root/usr" "$root"
dpkg-deb --fsys-tarfile "$deb" | tar -xC "$root" --keep-directory-symlink
cp -R --no-preserve=mode board/image/files/. "$root"
chmod +x "$root"/usr/lib/vitrine-card/*.sh
install -D -m 644 board/settings/journal.conf -t "$root/etc/systemd/journald.conf.d"
install -D -m 644 board/settings/watchdog.conf -t "$root/etc/systemd/system.conf.d"
install -D -m 644 board/image/drive/kiosk.ini -t "$root/usr/lib/vitrine-card"

units=$root/usr/lib/systemd/system

# Nobody has a password. sshd takes "!" to bar keys too, so root has "*".
echo 'root:*:::::::' > "$root/etc/shadow"
: > "$root/etc/gshadow"
SYSTEMD_LOG_LEVEL=err qemu-aarch64 -L "$root" "$root/usr/bin/systemd-sysusers" --root="$root"
chmod 600 "$root/etc/shadow" "$root/etc/gshadow"
rm -f "$root"/etc/*-

# systemd starts with an empty list, so that no package brings a prompt, a daemon or a timer along.
rm -rf "$units"/*.target.wants "$root"/etc/init.d
find "$units-generators" ! -type d ! -name systemd-debug-generator -delete
want() {
	mkdir -p "$root/etc/systemd/system/$1.target.wants"
	for unit in $2; do
		ln -s "/usr/lib/systemd/system/$unit" "$root/etc/systemd/system/$1.target.wants"
	done
}
want sysinit 'systemd-journald.service systemd-udevd.service systemd-udev-trigger.service'
want sockets 'systemd-udevd-control.socket systemd-udevd-kernel.socket'
want multi-user 'vitrine.service vitrine-card-drive.path vitrine-card-drive.service'
ln -sf multi-user.target "$units/default.target"
# The first two would be a password prompt that nobody can answer.
for unit in emergency rescue systemd-udev-load-credentials; do
	ln -s /dev/null "$root/etc/systemd/system/$unit.service"
done

# What differs between cards is made by start.sh.
mkdir -p "$root/media/card" "$root/state"
for user in vitrine vitrine-studio; do mkdir -p "$root/var/lib/$user" "$root/var/cache/$user"; done
ln -sfT ../run "$root/var/run"
: > "$root/etc/machine-id"
: > "$root/etc/fstab"
for name in hostname localtime; do ln -sf "../run/vitrine-card/$name" "$root/etc/$name"; done
ln -sf /run/vitrine-card/kiosk.ini "$root/etc/vitrine/kiosk.ini"
ln -sf /run/systemd/resolve/resolv.conf "$root/etc/resolv.conf"
# With no clock of its own, a Pi starts from this file's time.
touch "$root/usr/lib/clock-epoch"

if grep -qx CONFIG_SQUASHFS_ZSTD=y "$kernel/config"; then packer=zstd; else packer=gzip; fi
# A start reads a little of many large libraries, and must unpack a whole block for each part.
mksquashfs "$root" "$file" -noappend -all-root -no-xattrs -quiet -no-progress -comp $packer \
	-Xcompression-level 6 -b 32K
