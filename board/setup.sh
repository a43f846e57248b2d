#!/bin/sh
# setup.sh GROUP...  Installs what is missing of the Debian packages in packages/GROUP.txt.
set -eu

if ! command -v dpkg-query > /dev/null; then
	echo "Not a Debian system: see board/packages/ for what to install." >&2
	exit 0
fi

# A line that starts with an architecture and a colon applies to that architecture alone.
host=$(dpkg --print-architecture)
installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' | sed -n 's/^installed //p')
missing=$(
	for group; do
		sed -e 's/#.*//' -e "s/^$host://" -e '/:/d' "$(dirname "$0")/packages/$group.txt"
	done | xargs -n 1 | sort -u | grep -vxF "$installed" | xargs
)
[ -n "$missing" ] || exit 0

echo "Installing missing packages: $missing"
as_root() {
	if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}
as_root apt-get -qq update || echo "Some package lists are out of date; trying with those."
# shellcheck disable=SC2086 # one word for each package
as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -y -o DPkg::Lock::Timeout=300 \
	--no-install-recommends install $missing
