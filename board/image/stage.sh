#!/bin/sh
# stage.sh LINK SCRIPT RELEASE DEPENDS  cached.sh for `SCRIPT FOLDER RELEASE DEPENDS`, with another
# folder whenever apt would choose other versions. So a new image has the archive's latest fixes.
set -eu

plan=$(board/apt.sh "$3" arm64 -qq --simulate satisfy "$4") || { echo "$plan" >&2; exit 1; }
board/cached.sh "$@" "$(echo "$plan" | awk '$1 == "Inst" {print $2, $3}' | sort | cksum)"
