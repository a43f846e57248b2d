#!/bin/sh
# apt.sh RELEASE ARCH ARGUMENT...  apt-get on an empty Debian system of that release.
#
# Its state is private, in $BOARD_CACHE, so the host is left as it is and root is not needed. The
# mirror is $DEBIAN_MIRROR, or else the one that this machine's own apt uses.
#
# The release "raspberrypi" is 13 with Raspberry Pi's archive too. $RASPBERRYPI_MIRROR names a copy
# of that, and $RASPBERRYPI_KEY the key of a copy that someone else has signed.
# In place of an argument for apt-get, "sources" prints the sources.list.
set -eu

release=$1 arch=$2
shift 2
state=$(realpath -m "${BOARD_CACHE:?}/apt-$release-$arch")
keyring=/usr/share/keyrings/debian-archive-keyring.gpg
extra_source=
case $release in
12) suite=bookworm ;;
13) suite=trixie ;;
raspberrypi)
	suite=trixie
	key=$(realpath "${RASPBERRYPI_KEY:-$(dirname "$0")/image/raspberrypi.asc}")
	archive=${RASPBERRYPI_MIRROR:-http://archive.raspberrypi.com/debian}
	extra_source="deb [signed-by=$key] $archive $suite main"
	state=$state-$(echo "$extra_source" | cksum | cut -d ' ' -f 1)
	# The key signs itself with SHA-1, which Debian 13's apt refuses by default. That signature
	# vouches for nothing here, since the key is named by its file.
	APT_SEQUOIA_CRYPTO_POLICY=$(realpath "$(dirname "$0")/image/raspberrypi.toml")
	export APT_SEQUOIA_CRYPTO_POLICY
	;;
esac

private() {
	apt-get -o Dir::Cache="$state" -o Dir::State::status=/dev/null -o Acquire::Retries=3 \
		-o Dir::State::extended_states="$state/extended_states" -o Acquire::Languages=none \
		-o Dir::Cache::pkgcache=pkgcache.bin -o Dir::Cache::srcpkgcache=srcpkgcache.bin \
		-o APT::Sandbox::User="$(id -un)" -o APT::Install-Recommends=false "$@"
}

on_release() {
	private -o APT::Architecture="$arch" -o APT::Architectures="$arch" -o APT::Default-Release= \
		-o Dir::State::Lists="$state/lists" -o Dir::Etc::SourceList="$state/sources.list" \
		-o Dir::Etc::SourceParts=/dev/null -o Dir::Etc::Preferences=/dev/null \
		-o Dir::Etc::PreferencesParts="$state/preferences.d" "$@"
}

listed_mirror() {
	# shellcheck disable=SC2016 # apt's own placeholder
	apt-get "$@" indextargets --format '$(REPO_URI)' 'Label: Debian' 'Component: main' | head -n 1
}

# Only a source's lists say whose it is, and a container often has none.
host_mirror() {
	listed_mirror | grep . && return
	mkdir -p "$state/host/partial"
	private -o Dir::State::Lists="$state/host" -qq update >&2 || true
	listed_mirror -o Dir::State::Lists="$state/host"
}

update() {
	mirror=${DEBIAN_MIRROR:-$(host_mirror)}
	if [ -z "$mirror" ]; then
		echo "Building for Debian $release needs Debian's packages, and this machine's apt" \
			"reaches no Debian mirror. Set DEBIAN_MIRROR to the address of one." >&2
		exit 1
	fi
	printf '%s\n' "deb [signed-by=$keyring] $mirror $suite main non-free-firmware" \
		"$extra_source" > "$state/sources.list"
	if on_release -qq --error-on=any update >&2; then
		touch "$state/updated"
	elif [ ! -e "$state/updated" ]; then
		echo "Could not read $suite from $mirror${extra_source:+ and $archive}. If one of" \
			"Debian's keys is missing, install a newer debian-archive-keyring." >&2
		exit 1
	fi
}

mkdir -p "$state/lists/partial" "$state/preferences.d"
exec 9> "$state/lock"
flock 9
# Old lists name versions that have left the archive.
[ -n "$(find "$state" -maxdepth 1 -name updated -mmin -720 -newer "$0")" ] || update
if [ "$1" = sources ]; then cat "$state/sources.list"; else on_release "$@"; fi
