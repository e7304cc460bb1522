# shellcheck shell=bash
# Root and another user train into one directory.
. "$SRC/lib.bash"

user=65534
as_user () { setpriv --reuid=$user --regid=$user --clear-groups ${RUN:+"$RUN"} "$@"; }
require "root" setpriv --reuid=$user --regid=$user --clear-groups true
prepare
prepare_due

# The other user may have no way into the build directory.
common=$(mktemp -d)
trap 'rm -rf "$common"' EXIT
chmod 755 "$common"
install -m 755 app "$common"
export COMPACTPROF_FILE=$common/profiles/prof.bin
profile=$COMPACTPROF_FILE
umask 022

directory_of_mode () { rm -rf "${profile%/*}"; mkdir -m "$1" "${profile%/*}"; }

root_first () {
  directory_of_mode "$1"
  silent run ./app
  silent as_user "$common/app"
  silent run ./app become $user
  silent run ./app
  holds 4 "$profile"
  holds 4 "${profile%/*}"
}
check "root first" root_first 777
check "root first, in a sticky directory" root_first 1777

user_first () {
  directory_of_mode 1777
  silent as_user "$common/app"
  cat records >> "$profile"
  silent run ./app
  (($(size_of "$profile") < $(size_of records) / 8)) || complain "not folded"
  equal "$(stat -c %u:%g "$profile")" $user:$user
  silent as_user "$common/app"
  equal "$(ls "${profile%/*}")" prof.bin
  holds $((DUE + 2)) "$profile"
}
check "root's fold leaves the file with its owner" user_first

cannot_fold () {
  directory_of_mode 1777
  install -m 666 due.bin "$profile"
  silent as_user "$common/app"
  cmp due.bin "$profile"
  holds $((DUE + 1)) "$profile"
}
check "a file that only its owner can fold stops growing" cannot_fold

closed_directory () {
  directory_of_mode 755
  says 'profiles/prof\.bin.*COMPACTPROF_FILE' as_user "$common/app" dump
  install -o $user due.bin "$profile"
  silent as_user "$common/app"
  holds $((DUE + 1)) "$profile"
}
check "a read-only directory is reported, unless the profile can be written" closed_directory
