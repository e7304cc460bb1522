# shellcheck shell=bash
# What qemu-user hides: a system call clears vector state, and a fork wipes marked pages.
. "$SRC/lib.bash"

kernel=${KERNEL:-/usr/lib/debian-installer/images/12/arm64/text/debian-installer/arm64/linux}
require "qemu-system-aarch64 and cpio" hash qemu-system-aarch64 cpio
require "a kernel in KERNEL, or debian-installer-12-netboot-arm64" test -e "$kernel"

mkdir -p root/{lib,proc,runs}
for library in ld-linux-aarch64.so.1 libc.so.6; do
  cp "$("$CC" -print-file-name=$library)" root/lib
done
"$CC" -O1 "$SRC/init.c" -o root/init

build_guests root

# Debian 12's kernel lacks SME, and under its QEMU a tagged heap crashes even programs that are not
# instrumented.  emulated.sh has those cases.
for program in whole split; do
  cat <<END
$program-forks A=1 /$program forks
$program-raw-forks A=1 /$program raw_forks
$program-raw-forks-without-side-file COMPACTPROF_CONTINUOUS=0 /$program raw_forks
$program-threads A=1 /$program threads
END
done >root/jobs

(cd root && find . | cpio --create --format=newc --quiet) >initrd
qemu-system-aarch64 -M virt -cpu max,pauth=off,sve256=on -m 256 -nic none \
  -display none -monitor none -serial file:serial -no-reboot -kernel "$kernel" -initrd initrd \
  -append "console=ttyAMA0 quiet panic=-1 cryptomgr.notests"
tr -d '\r' <serial >console
grep -v '^file ' console

unpack () {
  local path bytes
  while read -r _ path bytes; do
    basenc --base16 --decode <<<"$bytes" >"${path#*/}"
  done < <(grep "^file $1/" console)
}
succeeded () {
  contains console "^status $1 0\$"
  enters step=4 unpack "$1"
}
while read -r job _; do
  check "$job" succeeded "$job"
done <root/jobs
