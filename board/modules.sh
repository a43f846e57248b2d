#!/bin/sh
# modules.sh ROOT NAME...  The files of these kernel modules and of those they need, in the order to
# load them. A module that is built into the kernel has none.
set -eu
PATH=$PATH:/usr/sbin:/sbin

root=$1
shift
needed=$(modprobe -C /dev/null -d "$root" -S "$(ls "$root/lib/modules")" --show-depends -a "$@")
echo "$needed" | awk '$1 == "insmod" && !seen[$2]++ {print $2}'
