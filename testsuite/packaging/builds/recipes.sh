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
