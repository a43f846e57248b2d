#!/bin/sh
# install.sh PROGRAM DESTDIR PREFIX  Copies Vitrine into DESTDIR/PREFIX, and starts nothing.
set -eu
umask 022

program=$1 prefix=$3 to=$2$3

# The program looks for ../share/vitrine beside itself.
install -D -m 755 "$program" "$to/bin/vitrine"
install -m 755 "$program-studio" "$to/bin/vitrine-studio"
rm -rf "$to/share/vitrine/exhibit"
mkdir -p "$to/share/vitrine" "$to/lib/systemd/system"
cp -R --no-preserve=mode assets/exhibit "$to/share/vitrine/"

install -D -m 644 -t "$to/share/man/man1" docs/vitrine.1
install -D -m 644 -t "$to/share/doc/vitrine" docs/*.md docs/*.svg docs/studio.jpg
install -D -m 644 -t "$to/share/doc/vitrine/fleet" docs/fleet/*
install -D -m 644 -t "$to/share/doc/vitrine/pictures" docs/pictures/*
install -D -m 644 -t "$to/share/doc/vitrine/boards" board/settings/*
install -D -m 644 -t "$to/lib/udev/rules.d" systemd/*.rules
install -D -m 644 systemd/vitrine.sysusers "$to/lib/sysusers.d/vitrine.conf"
install -D -m 755 -t "$to/lib/vitrine" systemd/*.sh
for unit in systemd/*.service systemd/*.socket; do
	sed "s|@BINDIR@|$prefix/bin|; s|@LIBDIR@|$prefix/lib/vitrine|" "$unit" \
		> "$to/lib/systemd/system/${unit##*/}"
done
