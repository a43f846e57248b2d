#!/bin/sh
# compare.sh PROGRAM COMMAND...  Checks that two builds draw the bundled exhibit alike.
set -eu

work=build/compare
rm -rf $work
mkdir -p $work
cp -r assets/exhibit $work
# Past the end of a 32-bit time_t, as a camera with a wrong clock may date them.
touch -d 2040-01-01 $work/exhibit/*.png
play() {
	side=$1
	shift
	for activity in harbour kelp-forest; do
		printf '%s\n' "open $activity" "wait 1000" "tap 400 240" "wait 500" \
			"screenshot $work/$activity-$side.png"
	done > $work/script
	"$@" replay $work/exhibit $work/script --size 800x480 > /dev/null
}

program=$1
shift
play host "$program"
play other "$@"
for picture in "$work"/*-host.png; do
	cmp "$picture" "${picture%host.png}other.png"
done
echo "The pictures are the same."
