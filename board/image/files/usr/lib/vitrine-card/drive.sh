#!/bin/sh
# Leaves on the drive the stick key, the latest report, and kiosk.ini with the studio's password
# hashed. The drive is writable only while one of them differs.
set -eu

drive=/media/card work=$RUNTIME_DIRECTORY

# So that a link among the kiosk's files leads to nothing that it could not read itself.
as_kiosk() {
	setpriv --reuid=vitrine --regid=vitrine --clear-groups "$@"
}

unlock() {
	trap 'mount -o remount,ro $drive' EXIT
	mount -o remount,rw $drive
}

# leave NAME COMMAND...  Puts what the command prints on the drive, with Windows's line ends.
leave() {
	name=$1
	shift
	as_kiosk "$@" | sed 's/$/\r/' > "$work/$name"
	if [ ! -s "$work/$name" ] || cmp -s "$work/$name" "$drive/$name"; then return; fi
	unlock
	cp "$work/$name" $drive
}

# By way of another name, so that a power cut does not leave half of the settings. Then the old
# file, which is still open, is overwritten, or the password would stay in the drive's free space.
replace_settings() {
	old=$drive/${1##*/}
	unlock
	as_kiosk cat "$1" > $drive/kiosk.new
	sync $drive/kiosk.new
	exec 3<> "$old"
	size=$(stat -c %s "$old")
	mv $drive/kiosk.new "$old"
	sync -f $drive
	head -c "$size" /dev/zero | dd conv=fsync status=none >&3
	exec 3>&-
	rm "$1"
}

rm -f /var/lib/vitrine/card-report-due
leave vitrine-key.txt vitrine key --print
leave vitrine-report.txt head -c 1M /var/lib/vitrine/vitrine-report.txt 2> /dev/null
for settings in /run/vitrine-card/for-drive/*; do
	[ ! -e "$settings" ] || replace_settings "$settings"
done
