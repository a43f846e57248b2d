#!/bin/sh
# Leaves the stick key and the latest report on the drive. It is writable only while one differs.
set -eu

drive=/media/card work=$RUNTIME_DIRECTORY

# So that a link among the kiosk's files leads to nothing that it could not read itself.
as_kiosk() {
	setpriv --reuid=vitrine --regid=vitrine --clear-groups "$@"
}

# leave NAME COMMAND...  Puts what the command prints on the drive, with Windows's line ends.
leave() {
	name=$1
	shift
	as_kiosk "$@" | sed 's/$/\r/' > "$work/$name"
	if [ ! -s "$work/$name" ] || cmp -s "$work/$name" "$drive/$name"; then return; fi
	trap 'mount -o remount,ro $drive' EXIT
	mount -o remount,rw $drive
	cp "$work/$name" $drive
}

rm -f /var/lib/vitrine/card-report-due
leave vitrine-key.txt vitrine key --print
leave vitrine-report.txt head -c 1M /var/lib/vitrine/vitrine-report.txt 2> /dev/null
