# shellcheck shell=bash
# Inputs and command lines that cannot be used.
# shellcheck source=testsuite/tool/lib.bash
. "$SRC/lib.bash"
# So that a run is one record.
export COMPACTPROF_CONTINUOUS=0
build_app
train good e 1
first_size=$(stat -c %s good)
train good e 2
train good e 4

# overwrite FILE OFFSET BYTES
overwrite () { printf '%b' "$3" | dd of="$1" bs=1 seek="$2" conv=notrunc status=none; }

unusable () {
  mkdir scratch
  : >empty.bin
  cp good newer.bin
  overwrite newer.bin 8 '\x63'
  refused 1 "missing.bin: No such file" convert good missing.bin
  refused 1 "empty.bin: is empty" convert good empty.bin
  refused 1 "main.c: is not a compactprof profile" convert good main.c
  refused 1 "newer.bin: has a newer format" convert good newer.bin
  refused 1 "scratch: holds no profile" convert good scratch
  refused 1 "scratch: holds no .gcda file" import -o out.bin scratch
  refused 1 "main.c: is not a compactprof profile" merge -o out.bin good main.c
  no_gcda
  [ ! -e out.bin ]
}
afresh "an unusable input is named with its cause, and nothing is written" unusable

torn () {
  head -c -5 good >torn.bin
  train torn.bin e 8
  convert torn.bin 2>warnings
  contains warnings "warning: torn.bin: skipped torn record [0-9]+ at offset [0-9]+"
  entry_counts main=3 even_step=11
}
afresh "a torn record is a warning" torn

damaged () {
  cp good damaged.bin
  overwrite damaged.bin $((first_size + 20)) 'XYZ'
  refused 1 "error: damaged.bin: record [0-9]+ at offset $first_size .* fails its checksum" convert damaged.bin
  contains errors "'--skip-damaged' .* 2 whole runs"
  no_gcda
  convert --skip-damaged damaged.bin 2>warnings
  contains warnings "warning: damaged.bin: record"
  entry_counts main=2 even_step=5
  tool merge -q --skip-damaged -o damaged.bin damaged.bin 2>/dev/null
  silent convert damaged.bin
}
afresh "other damage is an error, unless it is skipped" damaged

lost_unit () {
  cp good damaged.bin
  overwrite damaged.bin "$(grep -abo 'idle\.gcda' good | cut -d: -f1)" X
  refused 1 "description of a unit is missing" convert damaged.bin
  convert --skip-damaged damaged.bin 2>/dev/null
  equal "$(echo ./*.gcda)" "./main.gcda ./steps.gcda"
  entry_counts main=3 even_step=7
}
afresh "a damaged description costs only its own unit" lost_unit

damaged_gcda () {
  convert --prefix-map "$PWD=scratch" good
  truncate -s -4 scratch/steps.gcda
  refused 1 "scratch/steps.gcda: is cut short" import -o out.bin scratch
  equal "$(query 'r["units"]' import --skip-damaged -o out.bin scratch 2>/dev/null)" 2
}
afresh "a damaged .gcda file is an error, unless it is skipped" damaged_gcda

usage () {
  refused 2 "no command"
  refused 2 "unknown command 'frobnicate'" frobnicate
  refused 2 "unrecognized option" convert --frobnicate
  refused 2 "exclude each other" convert --add --force good
  refused 2 "OLD=NEW" convert --prefix-map /old good
  refused 2 "no output" merge good
  refused 2 "2 weights for 1 input" merge -o out.bin -w 1,2 good
  for weight in 0 -1 1/0 nan inf 2x '' -1/-2; do
    refused 2 "positive number" merge -o out.bin -w "1,$weight" good good
  done
  refused 2 "either" scale -o out.bin good
  refused 2 "either" scale -o out.bin -s 2 -n 5 good
  refused 2 "too few" overlap good
  refused 2 "too few" reset
  refused 2 "lld, gold, mold" order --format bfd good
  [ ! -e out.bin ]
}
afresh "a wrong command line has status 2" usage

full_disk () {
  refused 1 "/dev/full: cannot write" merge -o /dev/full good
  exits_with 1 tool show good >/dev/full 2>errors
  contains errors "standard output: cannot write"
}
afresh "a failed write is an error" full_disk
