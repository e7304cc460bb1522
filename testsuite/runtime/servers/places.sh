# shellcheck shell=bash
# Side files are right on unusual file systems, and are done without where they cannot work.
. "$TEST_LIB/scenario.sh"
. "$SRC/steps.bash"

# The program's file is left alone by every kind of gatherer while it lives, and not after.
tells_the_living_from_the_dead () {
  export COMPACTPROF_FILE=$PWD/$1/prof.bin
  start_server
  tell "work 100" "child 20"
  steps 0 "work 3"
  "$CONVERT" --force "$1" >said
  contains said "1 still running"
  "$COMPACTPROF" merge -q -o "$1/prof.bin" "$1/prof.bin"
  fails "$COMPACTPROF" reset "$1" 2>/dev/null
  tell "work 4000"
  end_server "raise 9" 137
  steps 0 "work 50000"
  equal "$(echo "$1"/prof.bin*)" "$1/prof.bin"
  silent convert --force "$1"
  entry_counts step=54123
}

read_only () {
  steps 137 "work 100" "raise 9"
  mount --bind -o ro . "$1"
  silent convert --force "$1/prof.bin"
  [ -e prof.bin.live.0 ]
  COMPACTPROF_FILE=$1/prof.bin steps 0 "work 20" 2>said
  equal "$(grep -c 'Read-only' said) $(wc -l <said)" "1 1"
  umount "$1"
  entry_counts step=100
}

only_the_profile_is_writable () {
  steps 0 "work 100"
  mount --bind -o ro . "$1"
  mount --bind prof.bin "$1/prof.bin"
  COMPACTPROF_FILE=$1/prof.bin silent steps 0 "work 20" "tidy-child 3"
  umount --recursive "$1"
  counted 123
}

on_overlay () {
  mkdir -p layers
  mount -t tmpfs tmpfs layers
  mkdir layers/{lower,upper,work}
  mount -t overlay overlay -o lowerdir=layers/lower,upperdir=layers/upper,workdir=layers/work "$1"
  tells_the_living_from_the_dead "$1"
}

# There /proc numbers processes otherwise than they do themselves.
on_overlay_with_a_foreign_proc () {
  on_overlay "$1"
  rm "$1"/prof.bin*
  start_server unshare --pid --fork
  tell "work 100" "swarm 20" "work 3"
  end_server exit 0
  silent convert --force "$1"
  entry_counts step=123
}

if [ $# -gt 0 ]; then "$@"; exit; fi
build_steps

under_nfs_rules () {
  "$CC" -shared -fPIC "$SRC/nfs-locks.c" -o nfs-locks.so
  mkdir nfs
  LD_PRELOAD=$PWD/nfs-locks.so tells_the_living_from_the_dead nfs
}

into_a_pipe () {
  forget_runs
  mkfifo pipe
  cat pipe >piped &
  exec 3>pipe
  COMPACTPROF_FILE=pipe silent steps 0 "work 100" "tidy-child 20" fail-exec "thread 3"
  exec 3>&-
  wait $!
  equal "$(echo pipe.*)" 'pipe.*'
  mv piped prof.bin
  counted 123
}
check "a pipe" into_a_pipe

# under_limit ULIMIT-OPTION VALUE
under_limit () {
  forget_runs
  # shellcheck disable=SC2016
  bash -c 'for fd in /proc/self/fd/*; do ((${fd##*/} < 3)) || eval "exec ${fd##*/}>&-"; done
           ulimit "$@"; exec ./steps' - "$@" 2>said >/dev/null \
    < <(printf '%s\n' "work 100" "tidy-child 20" "work 3")
  lacks said .
  no_side_file
  counted 123
}

under_valgrind () {
  forget_runs
  steps 137 "work 100" "raise 9"
  printf '%s\n' "work 20" "tidy-child 3" dump reset fail-exec | valgrind -q ./steps 2>said >/dev/null
  lacks said .
  no_side_file
  counted 123
}

require "a native compiler" is_native
check "NFS's rules for locks" under_nfs_rules
check "files of 16 kB at most" under_limit -f 16
check "one free descriptor" under_limit -n 4
check "32 MB of address space" under_limit -v 32768
if command -v valgrind >/dev/null; then check "valgrind" under_valgrind; else unsupported "needs valgrind"; fi

# with_mounts FUNCTION: this script runs it in a mount namespace, with a directory to mount on.
with_mounts () {
  forget_runs
  mkdir -p mounted
  unshare --map-root-user --mount bash "$0" "$1" mounted
}
require "a mount namespace" unshare --map-root-user --mount mount -t tmpfs tmpfs .
check "a read-only place" with_mounts read_only
check "a writable profile in a read-only place" with_mounts only_the_profile_is_writable
require "overlayfs" grep -qw overlay /proc/filesystems
check "overlayfs" with_mounts on_overlay
check "overlayfs, in a pid namespace without its own /proc" with_mounts on_overlay_with_a_foreign_proc
