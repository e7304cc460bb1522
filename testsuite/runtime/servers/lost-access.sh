# shellcheck shell=bash
# A process that can no longer write the profile, or is ended by other code, keeps its counts.
. "$TEST_LIB/scenario.sh"
. "$SRC/steps.bash"

# keeps STATUS LINE...: in silence, and with nothing written elsewhere.
keeps () {
  forget_runs
  steps "$1" "work 100" "$2" "thread 20" "work 3" "${@:3}" 2>said
  lacks said 'prof\.bin'
  equal "$(find . -name 'prof.bin*' ! -path './prof.bin.live.*')" ./prof.bin
  silent convert prof.bin
  no_side_file
  counted 123
  runs 1
}

# As with libgcov, the dump goes to the same path inside.  What follows it is kept outside.
dumps_in_jail () {
  forget_runs
  steps 0 "work 100" chroot dump reset "work 20"
  counted 20
  convert --force prof.bin "jail$PWD/prof.bin" 2>/dev/null
  entry_counts step=120
}

ends_unseen () {
  forget_runs
  steps 0 "work 100" "thread 20" hidden-exit
  counted 120
}

checks () {
  local way
  build_steps
  mkdir jail
  check "another library's _exit" ends_unseen
  if [ "$(id -u)" != 0 ] || ! is_native; then unsupported "needs root, and a native compiler"; return; fi
  for way in chroot hidden-chroot "user 65534" "hidden-user 65534"; do
    check "$way, then exit" keeps 0 "$way" exit
    check "$way, then a kill" keeps 137 "$way" fail-exec "raise 9"
  done
  check "a dump in a chroot" dumps_in_jail
  chmod 777 .
  check "another user, who may make files" keeps 0 "user 65534" exit
}
UPDATE_MODES=${UPDATE_MODES:-thread} in_each_mode checks
