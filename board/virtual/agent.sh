#!/bin/busybox sh
# Runs the host's commands, a line at a time, from the serial port. As process 1 it is the whole
# system, with no udev.
# shellcheck shell=sh
export PATH=/usr/bin:/usr/sbin:/busybox SYSTEMD_PAGER='' SYSTEMD_COLORS=0 TERM=dumb

if [ $$ = 1 ]; then
	mount -t proc proc /proc
	mount -t sysfs sys /sys
	mount -t tmpfs run /run
fi
modprobe -a evdev uinput
mkfifo /run/to-hands /run/from-hands
hands < /run/to-hands > /run/from-hands &
exec 3> /run/to-hands 4< /run/from-hands

hand() {
	echo "$*" >&3 && read -r answer <&4 && [ "$answer" = ok ]
}

stty -echo
echo "@ready"
while read -r line; do
	eval "$line" < /dev/null 2>&1
	echo "@done $?"
done
