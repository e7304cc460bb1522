# shellcheck shell=bash
# Generated programs, full of loops, jumps and calls that do not return, count as with libgcov.
. "$TEST_LIB/scenario.sh"

. "$TEST_LIB/torture.sh"

judge_random 1 c -O2
judge_random 2 c -O3 -fPIC
UPDATE=atomic judge_random 3 c -O2
judge_random 4 cc -O2
check_few_unsupported 0
