# shellcheck shell=bash
# Whether GCC's own tools accept the .gcda files in the current directory.

# accepted COMPILER ARGUMENT...: -fprofile-use, with no correction, has nothing to say.
accepted () { silent "$@" -fprofile-use -S; }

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
