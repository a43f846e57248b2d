#!/bin/sh
# A mistyped `connector` or `device` would leave the kiosk dark, with no way to say so. If it has
# taken no screen after one has been connected for 20 seconds, it starts again without those keys.

is_showing() {
	readlink "/proc/$(systemctl show --property MainPID --value vitrine)"/fd/* |
		grep -q '^/dev/\(dri/\|fb\)'
}

connected() {
	grep -lx connected /sys/class/drm/*/status 2> /dev/null | sed 's|.*/card[0-9]*-||; s|/status||'
}

waited=0
while [ $waited -lt 20 ]; do
	sleep 5
	if is_showing; then exit; fi
	if [ -n "$(connected)" ]; then waited=$((waited + 5)); else waited=0; fi
done
cp /run/vitrine-card/any-screen.ini /run/vitrine-card/kiosk.ini
echo "kiosk.ini: the screen that \"connector\" or \"device\" names was not found." \
	"Take that line out, or write: connector = $(connected | head -n 1)" >> /run/vitrine-notices
systemctl restart vitrine
