#!/bin/sh
# state.sh PARTITION  Mounts the state, whatever has become of it, and prints what staff should know.
#
#	/state/vitrine		/var/lib/vitrine: exhibits, counts, calibration and the stick key
#	/state/cache		/var/cache/vitrine
#	/state/studio		/var/lib/vitrine-studio: the draft, its history and the certificate
#	/state/studio-cache	/var/cache/vitrine-studio
#	/state/machine-id, /state/ssh
#	/state/card-sectors	the size of the card that it has been grown to fill

partition=$1 was_damaged=false
disk=$(realpath "/sys/class/block/${partition##*/}/..")

# Left to itself, ext4 would write zeros over its unused inode tables for hours.
mount_state() {
	mount -t ext4 -o noatime,nosuid,nodev,noexec,noinit_itable "$partition" /state
}

is_writable() {
	grep -q ' /state ext4 rw' /proc/mounts
}

# A status from 4 up means that faults remain.
repair() {
	e2fsck -y "$@" "$partition" >&2 || { [ $? -lt 4 ] && was_damaged=true; }
}

# After a power cut, the first only replays the journal. Some faults take a whole check to find.
mount_repaired() {
	{ repair && mount_state; } || { repair -f && mount_state; }
}

make_afresh() {
	was_damaged=true
	mke2fs -q -F -t ext4 -T ext4 -J size=16 -L vitrine-state "$partition" >&2 && mount_state
}

# A repair may also end with a sound partition that has nothing in it. The key on the drive shows
# that there was something to lose.
tell_of_loss() {
	if $was_damaged && [ ! -s /state/vitrine/key ] && [ -e /media/card/vitrine-key.txt ]; then
		echo "The kiosk's own part of the card was beyond repair, and was made afresh. The counts" \
			"and the calibration are lost, and sticks need the new vitrine-key.txt from the card."
	fi
}

use_memory() {
	umount /state
	mount -t tmpfs -o mode=755,size=25% state /state
	echo "The card cannot be written to, and may be worn out. Nothing is kept when the power goes." \
		"Write the image to a new card."
}

# Each step is safe to cut short and to do again.
grow() {
	read -r sectors < "$disk/size"
	[ "$(cat /state/card-sectors 2> /dev/null)" != "$sectors" ] || return
	# Otherwise the resize itself would write all those zeros, with the screen dark.
	mount -o remount,init_itable /state
	echo ', +' | sfdisk --quiet --no-reread --no-tell-kernel -N 2 "/dev/${disk##*/}" >&2 &&
		partx --update --nr 2 "/dev/${disk##*/}" && resize2fs "$partition" >&2 &&
		echo "$sectors" > /state/card-sectors
	mount -o remount,noinit_itable /state
}

make_machine_id() {
	grep -qsx '[0-9a-f]\{32\}' /state/machine-id && return
	rm -rf /state/machine-id
	systemd-id128 new > /state/machine-id
	sync /state/machine-id
}

# lend NAME PLACE  To the user whom PLACE is named after. A repair may leave any kind of file under a name.
lend() {
	[ -d "/state/$1" ] || { rm -f "/state/$1" && install -d "/state/$1"; }
	[ "$(stat -c %U "/state/$1")" = "${2##*/}" ] || chown -R "${2##*/}:" "/state/$1"
	mount --bind "/state/$1" "$2"
}

# Without the driver no partition would mount, and a sound one must not be erased for that.
if modprobe ext4 && { mount_repaired || make_afresh; } && is_writable; then
	tell_of_loss
	grow
else
	use_memory
fi
make_machine_id
mount --bind -o ro /state/machine-id /etc/machine-id
lend vitrine /var/lib/vitrine
lend cache /var/cache/vitrine
lend studio /var/lib/vitrine-studio
lend studio-cache /var/cache/vitrine-studio
