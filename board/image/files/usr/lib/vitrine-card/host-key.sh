#!/bin/sh
# Makes this card's SSH host key, unless it has a sound one.
set -eu

key=/state/ssh/host-key
if ssh-keygen -y -f $key > /dev/null 2>&1; then exit; fi
rm -rf /state/ssh
mkdir -m 700 /state/ssh
ssh-keygen -q -t ed25519 -N '' -C '' -f $key
sync -f $key
