# shellcheck shell=bash
# A real file system, of the scenario's own, fills up or turns read-only.
. "$SRC/lib.bash"

mkdir -p disk
if [ "${1:-}" != inside ]; then
  require "a mount namespace" unshare -rm mount -t tmpfs none disk
  exec unshare -rm bash "$0" inside
fi
prepare
prepare_due
mount -t tmpfs -o size=4m none disk
export COMPACTPROF_FILE=disk/prof.bin

fill () { fails dd if=/dev/zero of=disk/filler bs=64k status=none 2> /dev/null; }

full_from_the_start () {
  fill
  says 'disk/prof\.bin' run ./app dump
  rm disk/filler
  silent run ./app
  holds 1 disk/prof.bin
}
check "a disk that is full from the start" full_from_the_start

fills_up () {
  local written=1
  cp once.bin disk/prof.bin
  fill
  while run ./app 2> said; [ ! -s said ]; do written=$((written + 1)); done
  says 'disk/prof\.bin' run ./app dump
  rm disk/filler
  silent run ./app
  holds $((written + 1)) disk/prof.bin
}
check "a disk that fills up" fills_up

no_room_to_fold () {
  cp due.bin disk/prof.bin
  head -c 4096 /dev/zero > disk/spare
  fill
  # Free the one page that the append may need, and that is too little for the folded file.
  rm disk/spare
  silent run ./app
  equal "$(cd disk; echo *)" "filler prof.bin"
  holds $((DUE + 1)) disk/prof.bin
  rm disk/filler
  cat records >> disk/prof.bin
  silent run ./app
  is_folded disk/prof.bin
  holds $((2 * DUE + 1)) disk/prof.bin
}
check "a disk with no room to fold" no_room_to_fold

read_only () {
  cp once.bin disk/prof.bin
  mount -o remount,ro disk
  says 'disk/prof\.bin' run ./app dump
  COMPACTPROF_FILE=disk/new/prof.bin says 'disk/new/prof\.bin' run ./app dump
  holds 1 disk/prof.bin
}
check "a read-only disk" read_only
