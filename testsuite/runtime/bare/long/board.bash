# shellcheck shell=bash
# The Cortex-M board of doc/bare.md.
BOARD_GCC=arm-none-eabi-gcc
export BOARD_PLUGIN=$BUILD/bare/$BOARD_GCC/compactprof.so

# from_manual FILE...: writes out the code blocks that start with those names.
from_manual () {
  local file
  for file; do
    awk -v name="$file" '/^```/ { inside = 0 } /^(\/\*|#) / && $2 == name { inside = 1 } inside' \
      "$TOP/doc/bare.md" > "$file"
    test -s "$file"
  done
}

# on_board ELF CAPTURE [QEMU-OPTION]...
on_board () {
  qemu-system-arm -M mps2-an385 -display none -no-reboot -serial "file:$2" -kernel "$1" "${@:3}"
}
