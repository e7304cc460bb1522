# shellcheck shell=bash
# jansson's own CMake target runs lcov -z, ctest and lcov -c, the last by an absolute path.
# shellcheck source=testsuite/long/workflows/long/lib.bash
. "$SRC/lib.bash"

cp -r "$(debian_source jansson)" source

gcc -c "$SRC/repeatable.c"
configure () {
  CFLAGS=$2 LDFLAGS=$PWD/repeatable.o quietly cmake -S source -B "$1" -G Ninja -DCMAKE_BUILD_TYPE=Debug \
    -DJANSSON_COVERAGE=ON -DJANSSON_BUILD_DOCS=OFF -DUSE_URANDOM=OFF -DHAVE_GETTIMEOFDAY= -DHAVE_GETPID=
}
configure libgcov ""
configure ours "$(compactprof flags)"

own_target () {
  quietly ninja -C libgcov
  quietly ninja -C ours
  quietly ninja -C libgcov coverage
  quietly compactprof run -- ninja -C ours coverage
  same_report libgcov/coverage.info ours/coverage.info
}
check "the coverage target" own_target
check "the same again" own_target

sed -i 's/^int json_equal(.*{$/&\n    if (json1 \&\& json1 == json2 \&\& json_is_null(json1))\n        return 1;/' source/src/value.c
contains source/src/value.c 'json1 == json2 && json_is_null'
check "the same after an edit" own_target

capture () { quietly lcov -c -d "$1" -o "$1.info"; }
one_test () {
  quietly lcov -z -d libgcov
  quietly ctest --test-dir libgcov -R '^test_array$'
  quietly compactprof run -- ctest --test-dir ours -R '^test_array$'
  capture libgcov
  capture ours
  same_report libgcov.info ours.info
}
check "one test after the whole suite" one_test

shards () {
  quietly lcov -z -d libgcov -d ours
  quietly ctest --test-dir libgcov
  seq 4 | quietly xargs -P 4 -I {} compactprof run --add -- ctest --test-dir ours -I {},,4
  capture libgcov
  capture ours
  same_report libgcov.info ours.info
}
check "four shards at once" shards

without_run () {
  local build
  for build in libgcov ours; do
    quietly ctest --test-dir $build
    quietly lcov -z -d $build
    quietly ctest --test-dir $build -R '^test_object$'
  done
  quietly compactprof convert ours
  capture libgcov
  capture ours
  same_report libgcov.info ours.info
}
check "the suite, lcov -z, one test and a conversion" without_run
