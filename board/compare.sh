#!/bin/sh
# compare.sh PROGRAM COMMAND...  Checks that two builds draw the bundled exhibit alike.
set -eu

work=build/compare
mkdir -p $work
play() {
	side=$1
	shift
	for activity in harbour kelp-forest; do
		printf '%s\n' "open $activity" "wait 1000" "tap 400 240" "wait 500" \
			"screenshot $work/$activity-$side.png"
	done > $work/script
	"$@" replay assets/exhibit $work/script --size 800x480 > /dev/null
}

program=$1
shift
play host "$program"
play other "$@"
for picture in "$work"/*-host.png; do
	cmp "$picture" "${picture%host.png}other.png"
done
echo "The pictures are the same."
