# shellcheck shell=bash
# A fold lets in exactly those whom the old file let in, and needs no privileged system call.
. "$SRC/lib.bash"

prepare
prepare_due

# set_list PATH access|default: let user 54321 in, and keep the group out.
set_list () {
  "$PYTHON" -S - "$@" <<'END'
import os, struct, sys
entries = [(1, 7, -1), (2, 6, 54321), (4, 0, -1), (0x10, 6, -1), (0x20, 0, -1)]
os.setxattr(sys.argv[1], "system.posix_acl_" + sys.argv[2],
            struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries))
END
}
permissions_of () {
  stat -c %a:%u:%g "$1"
  "$PYTHON" -S -c 'import os, sys
print(sorted((name, os.getxattr(sys.argv[1], name)) for name in os.listxattr(sys.argv[1])))' "$1"
}

fold_keeps_permissions () {
  local before
  before=$(permissions_of "$1")
  COMPACTPROF_FILE=$1 silent run ./app
  is_folded "$1"
  equal "$(permissions_of "$1")" "$before"
}

with_list () {
  start_from due.bin
  set_list prof.bin access
  fold_keeps_permissions prof.bin
}
without_list () {
  mkdir listed
  cp due.bin listed/prof.bin
  set_list listed default
  fold_keeps_permissions listed/prof.bin
}
if set_list once.bin access 2> /dev/null; then
  check "an access control list is kept" with_list
  check "none is inherited from the directory" without_list
else
  unsupported "needs access control lists"
fi

require_strace
no_chown () {
  start_from due.bin
  strace -o trace ./app
  is_folded
  lacks trace chown
}
check "an owner's fold does not call chown, which systemd's filters forbid" no_chown

# strace makes the kernel say that there is a filter.
filtered () {
  start_from due.bin
  chown 54321 prof.bin
  strace -o trace -e inject=prctl:retval=2 ./app
  lacks trace chown
  equal "$(stat -c %u prof.bin)" 54321
  holds $((DUE + 1))
}
require "root" chown 54321 once.bin
check "under a filter, root leaves another user's file unfolded" filtered
