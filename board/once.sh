#!/bin/sh
# once.sh FOLDER COMMAND...  Has COMMAND fill FOLDER, unless that has been done. Checkouts share
# such folders, so one fills it while the others wait, and a half-filled one is started afresh.
set -eu

folder=$1
shift
mkdir -p "$(dirname "$folder")"
exec 8> "$folder.lock"
flock 8
[ ! -e "$folder/ready" ] || exit 0

echo "  make $folder"
rm -rf "$folder"
mkdir "$folder"
"$@"
touch "$folder/ready"
