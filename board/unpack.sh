#!/bin/sh
# unpack.sh ARCH FOLDER PACKAGE...  Unpacks Debian packages of any architecture into FOLDER.
#
# PACKAGE+ brings what it depends on as well, less the names that match $LEAVE_OUT. Packages come
# from this machine's own apt sources through a private apt state, so the host is left as it is;
# multiarch would upgrade its libc. No package's scripts are run.
set -eu

arch=$1 folder=$(realpath -m "$2")
shift 2
state=${BOARD_CACHE:?}/apt-$arch
mkdir -p "$state/lists/partial" "$state/debs" "$folder/DEBIAN"
for merged in bin lib sbin; do
	mkdir -p "$folder/usr/$merged"
	ln -sfn "usr/$merged" "$folder/$merged"
done
exec 9> "$state/lock"
flock 9

private() {
	tool=$1
	shift
	"$tool" -o APT::Architecture="$arch" -o APT::Architectures="$arch" -o Dir::Cache="$state" \
		-o Dir::State::Lists="$state/lists" -o Dir::State::status=/dev/null \
		-o Dir::Cache::pkgcache=pkgcache.bin -o Dir::Cache::srcpkgcache=srcpkgcache.bin \
		-o APT::Sandbox::User="$(id -un)" -o APT::Install-Recommends=false \
		-o Acquire::Retries=3 -o Acquire::Languages=none "$@"
}

# Old lists name versions that have left the archive.
if [ -z "$(find "$state" -maxdepth 1 -name updated -mmin -720)" ]; then
	private apt-get -qq update || echo "Some package lists are out of date; trying with those."
	touch "$state/updated"
fi

alone=$(printf '%s\n' "$@" | grep -v '+$' || true)
whole=$(printf '%s\n' "$@" | sed -n 's/+$//p')
# shellcheck disable=SC2086 # one word for each package
plan=$(private apt-get -qq --simulate install $whole)
needed=$(echo "$plan" | awk '$1 == "Inst" {print $2}' | grep -Pvx "${LEAVE_OUT:-}" || true)

cd "$state/debs"
work=$(mktemp -d "$state/work.XXXXXX")
trap 'rm -rf "$work"' EXIT
# shellcheck disable=SC2086
(cd "$work" && private apt-get -qq download --print-uris $alone $needed) > "$work/files"
# shellcheck disable=SC2086
private apt-get -qq download $alone $needed
cut -d ' ' -f 2 "$work/files" | while read -r deb; do
	dpkg-deb --fsys-tarfile "$deb" | tar -xC "$folder" --keep-directory-symlink \
		--exclude=./usr/share/doc --exclude=./usr/share/man --exclude=./usr/share/locale
	# dpkg-shlibdeps learns from these which package and version each symbol needs.
	dpkg-deb --control "$deb" "$work/$deb"
	for list in shlibs symbols; do
		[ ! -e "$work/$deb/$list" ] || cat "$work/$deb/$list" >> "$folder/DEBIAN/$list"
	done
done

# An absolute link would lead a linker out of the folder, to the host's own libraries.
find "$folder/usr/lib" -type l -lname '/*' -name '*.so*' | while read -r link; do
	ln -sfnr "$folder$(readlink "$link")" "$link"
done
