# shellcheck shell=bash
# For scenarios that use an installed compactprof.
# shellcheck source=testsuite/lib/scenario.sh
. "$TEST_LIB/scenario.sh"

# The built-in rules of make would pass this to the compiler.
export -n TARGET_ARCH

# make_product ARGUMENT...: run make on the build under test, without remaking it.
make_product () { make -s -C "$TOP" -o all GCC="$CC" BUILD="$BUILD" "$@"; }

# make_private TARGET PREFIX: install or uninstall.
make_private () { make_product "$1" PREFIX="$2" >/dev/null; }

# main_job COMPILER FLAG: instrument, train, convert and optimise, with the tool on PATH.
main_job () {
  local sources=("$TOP"/testsuite/packaging/builds/project/{app,static,shared}.c)
  cd "$(mktemp -d job.XXXX)" || return
  "$1" -O2 "$2" -fprofile-generate -ftest-coverage -c "${sources[@]}"
  "$1" -fprofile-generate ./*.o -o app
  run ./app
  run ./app
  no_gcda
  compactprof-convert -q prof.bin
  GCOV=${1%gcc*}gcov${1##*gcc} entry_counts main=2 static_step=2000 shared_step=600 app_untrained=0
  silent "$1" -O2 -fprofile-use -c "${sources[@]}"
}
