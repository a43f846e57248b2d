#!/bin/sh
# start.sh STATE-PARTITION  Process 1, until systemd takes over: makes all that differs between cards.
#
# No failure here may stop the start. What someone should know goes to $notices, for the screen.
export PATH=/usr/bin:/usr/sbin
notices=/run/vitrine-notices settings=/run/vitrine-card

mount -t tmpfs -o mode=755,nosuid,nodev,size=20% run /run
for folder in /tmp /var/tmp; do mount -t tmpfs -o nosuid,nodev,size=20% tmp $folder; done
mount -t tmpfs -o mode=755,nosuid,nodev,size=1m systemd /var/lib/systemd

# udev would come to the screen's driver only among all the others, and the picture would wait.
load_display() {
	# shellcheck disable=SC2046 # one word for each device
	modprobe -abq $(cat /sys/bus/platform/devices/*gpu/modalias /sys/bus/virtio/devices/*/modalias)
	chown root:video /dev/dri/card* && chmod 660 /dev/dri/card*
}
load_display 2> /dev/null &

/usr/lib/vitrine-card/state.sh "$1" >> $notices

# Only the kiosk's own user reads what was typed on the drive.
install -d -o vitrine $settings
STATE_DIRECTORY=/var/lib/vitrine setpriv --reuid=vitrine --regid=vitrine --clear-groups \
	timeout 60 vitrine card /media/card $settings /usr/lib/vitrine-card/kiosk.ini >> $notices
# The kiosk insists on this file, whatever has gone wrong above.
touch $settings/kiosk.ini
chown -Rh root:root $settings

want() {
	mkdir -p /run/systemd/system/multi-user.target.wants
	for unit; do ln -sf "/usr/lib/systemd/system/$unit.service" /run/systemd/system/multi-user.target.wants; done
}
network='systemd-networkd systemd-resolved systemd-timesyncd'
# shellcheck disable=SC2086 # one word for each unit
{
	[ ! -e $settings/wpa_supplicant.conf ] || want vitrine-card-wifi $network
	[ ! -e $settings/authorized_keys ] || want vitrine-card-ssh $network
	[ ! -e $settings/with-studio ] || want $network
}
[ ! -e $settings/any-screen.ini ] || want vitrine-card-screen
# Only a kiosk that can be logged in to answers to its name.
if [ -e $settings/authorized_keys ] || [ -e $settings/with-studio ]; then
	install -D -m 644 -t /run/systemd/resolved.conf.d /usr/lib/vitrine-card/with-mdns.conf
fi

exec /usr/lib/systemd/systemd
