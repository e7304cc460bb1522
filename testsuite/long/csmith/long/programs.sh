# shellcheck shell=bash
# One part of `make check-csmith`: random programs print and count what they do with libgcov.
. "$TEST_LIB/scenario.sh"
. "$TEST_LIB/torture.sh"

headers=/usr/include/csmith
[ -e $headers/csmith.h ] || complain "install the packages csmith and libcsmith-dev"

# A seed picks its flags and its mode.  Their numbers share no factor with each other or with the
# number of parts, so every part tries every pair.
levels=(-O0 -O1 -O2 "-O2 -fno-inline" "-O3 -funroll-loops" "-Os -fPIC" "-O2 -flto")
modes=(thread thread atomic)

# About one program in eight never ends; the others take milliseconds.
export RUN_SECONDS=1

for seed in $CSMITH_SEEDS; do
  read -r -a flags <<<"${levels[seed % ${#levels[@]}]}"
  mode=${modes[seed % ${#modes[@]}]}
  csmith --seed "$seed" --output random.c
  UPDATE=$mode judge_program "seed $seed, ${flags[*]} ($mode)" random.c "${flags[@]}" -w -I$headers
done
check_few_unsupported 30
