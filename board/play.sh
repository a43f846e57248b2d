#!/bin/sh
# play.sh VITRINE  Plays the bundled exhibit: on the console, else in a window, else as a scripted
# tour that leaves pictures beside the program.
set -eu

vitrine=$1
exhibit=$(dirname "$0")/../assets/exhibit
tour=$(dirname "$vitrine")/tour

on_desktop() {
	[ -n "${DISPLAY-}${WAYLAND_DISPLAY-}" ]
}

# A container sees its host's screens in /sys, but has no node for them.
has_console() {
	for connector in /sys/class/drm/card*-*; do
		card=${connector##*/}
		if [ -e "/dev/dri/${card%%-*}" ] && grep -qsvx disconnected "$connector/status"; then
			case $card in *Writeback*) ;; *) return 0 ;; esac
		fi
	done
	[ -e /dev/fb0 ]
}

# Status 1 means that it could not start, and has said why; anything else ends the script.
try() {
	status=0
	"$vitrine" run "$exhibit" "$1" || status=$?
	[ "$status" = 1 ] || exit "$status"
}

tour_script() {
	printf 'wait 2000\nscreenshot %s/00 attract.png\n' "$tour"
	printf 'key select\nwait 1500\nscreenshot %s/00 menu.png\n' "$tour"
	for activity in "$exhibit"/[0-9]*; do
		name=${activity##*/}
		name=${name%.*}
		printf 'open %s\nwait 1500\nscreenshot %s/%s.png\n' "${name#* }" "$tour" "$name"
	done
}

# A desktop holds its own console, but one that is forwarded over SSH leaves this one free.
if has_console && { ! on_desktop || [ -n "${SSH_CONNECTION-}" ]; }; then
	echo "Playing on the console. Ctrl+C ends it."
	try --console
fi
if on_desktop; then
	echo "Playing in a window; the mouse is a finger."
	try --window
fi

echo "There is no screen to play on, so here is a scripted tour."
mkdir -p "$tour"
tour_script | "$vitrine" replay "$exhibit" - > "$tour/events.jsonl"
echo "Its pictures are in $tour/:"
printf '  %s\n' "$tour"/*.png
