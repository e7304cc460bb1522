# shellcheck shell=bash
# Many runs, 64 at a time, lose no count and keep the file small.  `make check-load` raises RUNS.
. "$SRC/lib.bash"

if is_native; then runs=${RUNS:-3000}; else runs=${RUNS:-128}; fi
prepare

seq "$runs" | xargs -P 64 -n 1 ${RUN:+"$RUN"} ./app size prof.bin > sizes 2> errors
check "the runs print nothing" equal "$(cat errors)" ""
check "$runs runs are all counted" holds "$runs"
check "nothing is torn" equal "$(cat messages)" ""
check "no other file is left" equal "$(echo prof.bin*)" prof.bin

"$COMPACTPROF" merge -o folded.bin prof.bin
largest=$(sort -n sizes | tail -n 1)
echo "largest size $largest, folded $(size_of folded.bin), each run $(size_of record)"
check "the file stays within 4 times its folded size plus 4 MB" \
  test "$largest" -le $((4 * $(size_of folded.bin) + 4000000))
