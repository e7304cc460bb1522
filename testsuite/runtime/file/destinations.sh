# shellcheck shell=bash
# Profiles that are missing, in the way, linked, too large or not files at all.
. "$SRC/lib.bash"

prepare
prepare_due

missing_directories () {
  COMPACTPROF_FILE=a/b/c.bin silent run ./app
  holds 1 a/b/c.bin
}
check "missing directories are made" missing_directories

check "a file in place of a directory is reported" \
  says 'record/prof\.bin.*COMPACTPROF_FILE' env COMPACTPROF_FILE=record/prof.bin ${RUN:+"$RUN"} ./app dump

left_alone () {
  start_from "$1"
  says "prof\\.bin.*$2" run ./app dump
  cmp "$1" prof.bin
}
echo notes > notes
check "a file that is no profile is left alone" left_alone notes "not a profile"
{ head -c 8 once.bin; printf '\3'; tail -c +10 once.bin; } > newer
check "so is a newer format" left_alone newer "newer"

# halfway HALVES ARGUMENT...
halfway () {
  start_from once.bin
  cp once.bin other
  silent run ./app "${@:2}"
  convert prof.bin
  has_halves "$1"
}
check "a profile removed mid-run gets the rest of the run" halfway 1 remove prof.bin
check "a profile replaced mid-run is added to" halfway 3 rename other prof.bin

emptied () {
  start_from
  head -c "$1" once.bin > prof.bin
  silent run ./app
  holds 1
}
for size in 0 5 100; do check "a file cut to $size bytes starts again" emptied $size; done

keeps_links_and_mode () {
  start_from
  mkdir -p far
  cp due.bin far/real.bin
  chmod 640 far/real.bin
  ln -s real.bin far/link
  ln -s "$PWD/far/link" prof.bin
  silent run ./app
  is_folded far/real.bin
  equal "$(stat -c %F prof.bin far/link | uniq) $(stat -c %a far/real.bin)" "symbolic link 640"
  holds $((DUE + 1))
}
check "a fold keeps symbolic links and the mode" keeps_links_and_mode

through_a_pipe () {
  { run ./app; run ./app; } 3>&1 | cat > piped.bin
  holds 2 piped.bin
}
COMPACTPROF_FILE=/dev/fd/3 check "runs can be written to a pipe" through_a_pipe
check "or to /dev/null" silent env COMPACTPROF_FILE=/dev/null ${RUN:+"$RUN"} ./app

size_limit () {
  start_from once.bin
  says 'prof\.bin' prlimit --fsize=$(($(size_of once.bin) + $1)) ${RUN:+"$RUN"} ./app dump
  silent run ./app
  holds 2
  contains messages 'torn|cut short'
}
check "a size limit inside the frame tears one record" size_limit 5
check "a size limit inside the body tears one record" size_limit 500

closed_streams () {
  start_from due.bin
  run ./app <&- >&- 2>&-
  is_folded
  holds $((DUE + 1))
}
check "a program without standard streams appends and folds" closed_streams

labels_survive () {
  start_from once.bin
  local label
  for label in one two two; do COMPACTPROF_LABEL=$label run ./app; done
  cat records >> prof.bin
  run ./app
  (($(size_of prof.bin) < 4 * $(size_of once.bin)))
  holds 1 --label one prof.bin
  holds 2 --label two prof.bin
  holds $((DUE + 4))
}
check "a fold keeps labels apart" labels_survive
