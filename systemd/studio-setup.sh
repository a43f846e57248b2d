#!/bin/sh
# studio-setup.sh VITRINE  Opens the studio's ports if kiosk.ini has a password, and else shuts them.
set -eu

file=$RUNTIME_DIRECTORY/credentials
old=$(cat "$file" 2> /dev/null || true)
new=$("$1" studio-setup)

if [ -z "$new" ]; then
	[ -n "$old" ] || exit 0
	systemctl stop vitrine-studio.socket vitrine-studio.service
	rm "$file"
	exit
fi
# A kiosk that only restarts logs nobody out.
if [ "$new" != "$old" ]; then
	(umask 077 && printf '%s\n' "$new" > "$file.new")
	mv "$file.new" "$file"
	systemctl --no-block try-restart vitrine-studio.service
fi
systemctl --no-block start vitrine-studio.socket
