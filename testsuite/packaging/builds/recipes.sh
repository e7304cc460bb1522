# shellcheck shell=bash
# A quick sample of the manual's recipes; exhaustive/ has them all.
# shellcheck source=testsuite/packaging/builds/lib.bash
. "$SRC/lib.bash"

check "make, coverage" in_project coverage make

cmake_with_labels () {
  export CMAKE_GENERATOR=Ninja
  coverage cmake
  follow cmake-labels
  contains cmake-labels.log '^ +300 +smoke$'
}
check "CMake, coverage and CTest labels" in_project cmake_with_labels
LTO=1 CMAKE_GENERATOR=Ninja check "CMake, PGO, LTO" in_project pgo cmake

training_elsewhere () {
  local machine
  export INSTRUMENTED_TREE=$PWD/instrumented
  cp -r "$SRC/project" instrumented
  make -s -C instrumented CFLAGS="-O2 $(compactprof flags) -fprofile-generate -ftest-coverage"
  cp instrumented/*.gcno .
  mkdir -p fleet/{1..20}
  for machine in fleet/*; do cp instrumented/{app,libengine.so} "$machine"; done
  rm -r instrumented

  for machine in fleet/*; do in_directory "$machine" follow elsewhere-train; done
  test -s "fleet/20/profiles/$(uname -n).bin"
  rm fleet/*/{app,libengine.so}
  follow elsewhere-merge
  equal "$(echo partial/*)" "partial/1.bin partial/2.bin"
  follow elsewhere-use
  test ! -e instrumented
  entry_counts main=20 static_step=20000 shared_step=6000
  is_optimised
}
check "training on 20 machines, merged as a tree" in_project training_elsewhere

own_target () {
  # shellcheck disable=SC2016
  printf 'coverage: app\n\trm -f *.gcda\n\t$(MAKE) check\n\tgcov -t static.c >report\n' >>Makefile
  for _ in 1 2; do
    follow own-target
    contains report '^ +1000: .*static_step|^ +1000: +[0-9]+:static_step'
    has_counts_of_one_run
  done
}
check "a target that tests and reports in one go" in_project own_target

# What the manual calls a sandbox.
sandbox () {
  local project=$PWD box status=0
  box=$(mktemp -d "$project/box.XXXX")
  mkdir -p out
  cp -r out "$box"
  ln -s "$project"/*.[ch] "$box"
  (cd "$box" && env -i PATH="$PATH" PWD=/proc/self/cwd "$@") || status=$?
  cp -r "$box/out" .
  rm -r "$box"
  return $status
}
export -f sandbox

sandboxed_coverage () {
  follow sandbox-coverage
  equal "$(find . -name '*.gcda' -o -name '*.bin' | sort | xargs)" \
    "./collected/out/app.gcda ./collected/out/shared.gcda ./collected/out/static.gcda"
  mv collected/out/*.gcda out
  entry_counts main=1 static_step=1000 shared_step=300 static_untrained=0
}
check "a sandboxed build, coverage" in_project sandboxed_coverage

sandboxed_pgo () {
  follow sandbox-pgo
  contains sandbox-pgo.log '^wrote 3 .gcda'
  gcc out/*.o -o optimised
  is_cold optimised static_untrained
}
check "a sandboxed build, PGO" in_project sandboxed_pgo
