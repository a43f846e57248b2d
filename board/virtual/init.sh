#!/busybox sh
# The initramfs: mounts the disk, and starts what `next=` on the kernel's command line names.
# shellcheck shell=sh disable=SC2154
while read -r module; do /busybox insmod "/$module"; done < /modules
/busybox mount -t devtmpfs dev /dev
/busybox mount -t ext4 -o noatime /dev/vda /root
/busybox mount --move /dev /root/dev
exec /busybox switch_root /root "$next"
