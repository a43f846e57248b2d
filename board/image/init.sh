#!/busybox sh
# The initramfs: finds the drive, sees that the release on it is whole, and starts its system.
# shellcheck shell=sh

/busybox mkdir -p /bin /dev /proc /sys /drive /root
/busybox mount -t proc proc /proc
/busybox --install -s /bin
export PATH=/bin
mount -t devtmpfs dev /dev
mount -t sysfs sys /sys

load() {
	while read -r module; do insmod "/modules/$module" 2> /dev/null; done < "$1"
}

# The one time that the screen shows text. It stays until the power goes.
stop() {
	load /to-explain
	{
		printf '\033[2J\033[3;1H'
		printf '   %s\n\n' 'Vitrine cannot start.' "$@"
	} | tee /dev/tty1
	while :; do sleep 3600; done
}

incomplete() {
	stop "The new release on the card is not complete: $1." \
		'Put the card in a computer, and copy all of the release'"'"'s files onto it again.' \
		'Eject the card before you take it out. The exhibit and the counts are safe.'
}

find_drive() {
	for _ in $(seq 1500); do
		drive=$(findfs UUID=5649-5452 2> /dev/null) && return
		usleep 20000
	done
	stop 'The card cannot be read. Write the image to a new card.'
}

byte() {
	od -An -tu1 -j "$1" -N 1 "$drive"
}

# A computer or a power cut has left it in use. Systems mark that in either of two places.
is_dirty() {
	table=$((($(byte 14) + 256 * $(byte 15)) * 512))
	[ $(($(byte 65) & 1)) = 1 ] || [ $(($(byte $((table + 7))) & 8)) = 0 ]
}

# To read every file takes a Pi some 20 seconds, so that is done once for each release. Its id is
# then kept in the first bytes of the state partition, which ext4 does not use.
check_release() {
	[ -e $system ] || incomplete "$system is missing"
	[ "$(tail -c 4096 $system | md5sum)" = "$(cat /tail-sum)" ] ||
		incomplete "$system is cut short, or is from another release"
	[ "$(head -c 32 "$state")" != "$(cat /release-id)" ] || return
	wrong=$(md5sum -c /sums 2> /dev/null | sed -n 's/: FAILED.*//p' | head -n 1)
	[ -z "$wrong" ] || incomplete "$wrong is missing or damaged"
	[ ! -b "$state" ] || dd if=/release-id of="$state" conv=notrunc,fsync 2> /dev/null
}

[ "$(uname -r)" = "$(cat /kernel-version)" ] || incomplete 'system/kernel8.img is from another release'
load /to-start
find_drive
state=${drive%1}2 system=system/system.squashfs
! is_dirty || /fsck.fat -a "$drive" > /dev/null 2>&1
# In UTC, so that a file's time stays the same when the time zone changes.
mount -t vfat -o ro,nosuid,nodev,noexec,noatime,utf8,tz=UTC,umask=022 "$drive" /drive ||
	stop 'The card is damaged. Write the image to a new card.'
cd /drive && check_release
cd /
mount -t squashfs -o ro,loop,nosuid "/drive/$system" /root || incomplete "$system is damaged"
# One block at a time, as system.sh made them.
echo 32 > /sys/block/loop0/queue/read_ahead_kb

mount --move /drive /root/media/card
for folder in dev sys proc; do mount --move /$folder /root/$folder; done
exec /busybox switch_root /root /usr/lib/vitrine-card/start.sh "$state"
