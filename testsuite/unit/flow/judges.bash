# shellcheck shell=bash
# Whether GCC's own tools accept the .gcda files in the current directory.

# accepted COMPILER ARGUMENT...: -fprofile-use, with no correction, has nothing to say.
accepted () { silent "$@" -fprofile-use -S; }

# accepted_but_for_unentered COMPILER ARGUMENT...: the same, except that GCC may miss the counts of a
# function that gcov shows as never entered.  Functions are repaired one by one, so such a one can
# still have calls.  Leaves the names that GCC missed in the file "missed".
accepted_but_for_unentered () {
  local warning='warning: Missing counts for called function' name
  "$@" -fprofile-use -fdiagnostics-plain-output -S 2>use.err
  equal "$(grep -vE "$warning|: In (member )?function|: At " use.err)" ""
  sed -nE "s|.*$warning (.*)/[0-9]+\$|\1|p" use.err >missed
  equal "$(wc -l <missed)" "$(grep -c "$warning" use.err || true)"
  while read -r name; do entry_counts "${name%%(*}=0"; done <missed
}

# gcov reads every .gcno here, and shows no negative line, block, branch or call.
no_negative_count () {
  "$GCOV" --stdout --all-blocks --branch-probabilities --branch-counts --unconditional-branches \
    ./*.gcno >gcov.out 2>gcov.err
  equal "$(cat gcov.err)" ""
  contains gcov.out '^function .* called [0-9]'
  lacks gcov.out '^ *-[0-9]|^(function|branch|call|unconditional) .*(called|taken|returned) -'
}

# Convert over the last results, and print how many functions that adjusted.
convert_and_count_adjusted () {
  "$CONVERT" --force "$@" >convert.out 2>&1 || complain "$(cat convert.out)" || return
  sed -nE 's/.*adjusted ([0-9]+) function.*/\1/p' convert.out | grep . || echo 0
}
