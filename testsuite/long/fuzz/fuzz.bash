# shellcheck shell=bash
# Fuzz each reader from real files, then give what was found to the whole tool, also sanitized.
. "$TEST_LIB/scenario.sh"

fuzzers=$BUILD/fuzz
export UBSAN_OPTIONS=print_stacktrace=1:exitcode=99 ASAN_OPTIONS=exitcode=99:max_allocation_size_mb=512

mkdir profile gcda elf section side old-side
cc -O2 -fprofile-generate -c "$SRC/sample.c"
cc -fprofile-generate sample.o -o sample
run ./sample
COMPACTPROF_LABEL=second run ./sample more
convert prof.bin
cp prof.bin profile
cp "$TOP/testsuite/unit/format/version-1/folded.bin" profile/version-1.bin
"$COMPACTPROF" merge -o profile/folded.bin prof.bin
cp sample.gcda gcda
objcopy -j compactprof_units -j compactprof_names --strip-all sample elf/sample
objcopy --dump-section compactprof_units=section/units sample /dev/null

cc -fprofile-generate sample.o "$SRC/killer.c" -o killed
COMPACTPROF_FILE=killed.bin COMPACTPROF_LABEL=killed exits_with 137 run ./killed
mv killed.bin.live.* killed.side
tar -xzf "$TOP/testsuite/unit/format/version-1/killed.tar.gz" ./after-dump
mv after-dump/prof.bin.live.* after-dump/side
printf 0123456789 | tee old-side/patch > side/patch

# fuzz CORPUS LARGEST-ALLOCATION-IN-MB
fuzz () {
  "$fuzzers/readers" -seed="${FUZZ_SEED:-1}" -max_total_time="$FUZZ_SECONDS" -max_len=16384 \
    -timeout=10 -malloc_limit_mb="$2" -verbosity=0 -print_final_stats=1 "$1"
}
for reader in profile gcda elf section; do check "$reader files" fuzz $reader 64; done
FUZZ_SIDE_FILE=1 check "side files" fuzz side 64
# Such a file is tens of megabytes long, enough to encode the longest vector that a unit may have.
FUZZ_OLD_SIDE_FILE=1 check "side files in format 1" fuzz old-side 256

. "$TOP/testsuite/runtime/bare/lib.bash"
mkdir capture
in_directory firmware build_steps -Os -fprofile-generate -s -Wl,-z,noseparate-code,-z,norelro
for form in text raw memory; do run firmware/app 9 $form 90 $form > capture/$form; done
cp firmware/app capture
FUZZ_FIRMWARE=firmware/app check "captures" fuzz capture 64

# Any verdict will do, but not a sanitizer's, a signal or a hang.
withstands () {
  local status=0
  ASAN_OPTIONS=$ASAN_OPTIONS:detect_leaks=0 timeout 20 "$fuzzers/compactprof" "$@" > output 2>&1 ||
    status=$?
  ((status <= 3)) || complain "status $status from $*: $(head -n 40 output)"
}

# The output directory keeps whatever names the fuzzer made up inside the scenario's own.
commands_on_profile () {
  withstands convert --skip-damaged --force --output-dir converted "$1"
  withstands show --skip-damaged --json "$1"
  withstands scale --skip-damaged -s 0.3 -o scaled.bin "$1"
  withstands overlap --skip-damaged "$1" prof.bin
}
commands_on_gcda () { cp "$1" input.gcda; withstands show input.gcda; }
commands_on_elf () { cp "$1" sample; withstands show prof.bin sample; withstands order prof.bin; }

replay () {
  local input
  test -n "$(find "$1" -type f)"
  for input in $(find "$1" -type f | sort | sed -n "1,${FUZZ_REPLAYS:-150}p"); do "commands_on_$1" "$input"; done
}
for reader in profile gcda elf; do check "commands on the $reader corpus" replay $reader; done
