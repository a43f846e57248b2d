#!/bin/sh
# deb.sh PROGRAM FOLDER/vitrine_VERSION_ARCH.deb  Makes that package.
#
# $NEEDED and $OPTIONAL are linker options for the libraries that the program loads on demand.
# $LINK links for ARCH, $STRIP strips for it, and $SYSROOT holds its libraries unless it is native.
set -eu
umask 022

program=$1 package=$2
version=$(basename "$package" | cut -d _ -f 2) arch=$(basename "$package" .deb | cut -d _ -f 3)
sysroot=${SYSROOT:+$(realpath "$SYSROOT")}
work=$(mktemp -d "$package.XXXXXX")
trap 'rm -rf "$work"' EXIT
root=$work/root
mkdir -p "$root/DEBIAN" "$work/debian"

board/install.sh "$program" "$root" /usr
$STRIP "$root"/usr/bin/*
gzip -9n "$root/usr/share/man/man1/vitrine.1"
install -m 644 LICENSE "$root/usr/share/doc/vitrine/copyright"
install -D -m 644 board/settings/kiosk.ini "$root/etc/vitrine/kiosk.ini"
echo /etc/vitrine/kiosk.ini > "$root/DEBIAN/conffiles"
install -m 755 board/debian/postinst board/debian/prerm "$root/DEBIAN"

# dpkg-shlibdeps sees only what is linked, so two empty libraries link what is loaded on demand.
# shellcheck disable=SC2086 # one word for each option
stand_in() { $LINK -shared -o "$root/$1" -x c /dev/null -Wl,--no-as-needed $2; }
stand_in needed "$NEEDED"
stand_in optional "$OPTIONAL"
touch "$work/debian/control"
# It looks for ARCH's own objdump, which lies beside strip.
PATH=$PATH:$(realpath "$(dirname "$(command -v "$STRIP")")")
(cd "$work" && DEB_HOST_ARCH=$arch dpkg-shlibdeps --warnings=0 ${sysroot:+"-S$sysroot"} \
	-dDepends root/usr/bin/* root/needed -dSuggests root/optional)
rm "$root/needed" "$root/optional"
field() { sed -n "s/^shlibs:$1=//p" "$work/debian/substvars"; }

sed -e "s/@VERSION@/$version/; s/@ARCH@/$arch/; s/@SIZE@/$(du -sk "$root" | cut -f 1)/" \
	-e "s/@DEPENDS@/$(field Depends)/; s/@SUGGESTS@/$(field Suggests)/" \
	board/debian/control > "$root/DEBIAN/control"
(cd "$root" && find usr -type f -print0 | sort -z | xargs -0 md5sum > DEBIAN/md5sums)
# Most of it is PNG, which no slower compressor improves.
dpkg-deb --root-owner-group -Zgzip --build "$root" "$work/package" > /dev/null
mv "$work/package" "$package"
echo "  pack $package"
