# shellcheck shell=bash
# Every build system's recipes, for PGO and coverage, with and without LTO.
# shellcheck source=testsuite/packaging/builds/lib.bash
. "$SRC/lib.bash"

for job in pgo coverage; do
  check_with_and_without_lto "make, $job" $job make
  check_with_and_without_lto "Meson, $job" $job meson
  for generator in Ninja "Unix Makefiles"; do
    CMAKE_GENERATOR=$generator check_with_and_without_lto "CMake, $generator, $job" $job cmake
  done
done

cp -r "$SRC/project" autotools
autoreconf --install autotools >autoreconf.log 2>&1
with_configure () {
  cp -a ../autotools/. .
  "$@"
}
check_with_and_without_lto "autotools, pgo" with_configure pgo autotools
check_with_and_without_lto "autotools, coverage" with_configure coverage autotools
check_with_and_without_lto "autotools with a specs file, pgo" with_configure pgo specs

cache_hits () { ccache --print-stats | awk '/cache_hit/ { hits += $2 } END { print hits }'; }
again_from_cache () {
  export CCACHE_DIR=$PWD/ccache
  "$1" ccache
  make -s clean
  rm -f ./*.gc{da,no}
  ccache --zero-stats
  "$1" ccache
  test "$(cache_hits)" -ge 3
}
check_with_and_without_lto "ccache, pgo" again_from_cache pgo
check_with_and_without_lto "ccache, coverage" again_from_cache coverage

upgrade_misses_cache () {
  export CCACHE_DIR=$PWD/ccache
  cp -a ../prefix upgraded
  PATH=$PWD/upgraded/bin:$PATH
  coverage ccache
  make -s clean
  coverage ccache
  equal "$(cache_hits)" 3
  make -s clean
  echo >>upgraded/lib/compactprof/*/*/compactprof.so
  coverage ccache
  equal "$(cache_hits)" 3
}
check "ccache notices a changed plugin" in_project upgrade_misses_cache

html_reports () {
  coverage make
  follow lcov
  contains coverage.info '^FNDA:1000,static_step$'
  contains "$(find html -name shared.c.gcov.html)" ' 300 :'
  follow gcovr
  contains coverage.static.c.*html '>1000<'
}
check_with_and_without_lto "lcov and gcovr, to HTML" html_reports

forgotten_conversion () {
  make -s check CFLAGS="-O2 $(compactprof flags) -fprofile-generate"
  make -s clean
  make -s CFLAGS="-O2 $(compactprof flags) -fprofile-use" 2>errors
  contains errors "compactprof.convert"
}
check "-fprofile-use warns of a forgotten conversion" in_project forgotten_conversion

# The manual says that these lose the flag on the way to an LTO link.
dropped_flag () {
  fails "$@" >errors 2>&1
  contains errors "-fplugin.*CFLAGS|CFLAGS.*-fplugin"
}
cmake_compile_options () {
  echo "target_compile_options(app PRIVATE $(compactprof flags))" >recipe.cmake
  CFLAGS="-flto --coverage" cmake -B build -G Ninja
  dropped_flag ninja -C build
}
meson_c_args () {
  meson setup build -Db_lto=true -Db_coverage=true -Dc_args="$(compactprof flags)"
  dropped_flag ninja -C build
}
libtool_cflags () {
  ./configure --disable-static
  dropped_flag make libengine.la CFLAGS="-flto --coverage $(compactprof flags)"
}
check "the link error names the remedy: CMake" in_project cmake_compile_options
check "the link error names the remedy: Meson" in_project meson_c_args
check "the link error names the remedy: libtool" in_project with_configure libtool_cflags

private_dependency () {
  cat >recipe.cmake <<'CMAKE'
find_package(compactprof 0.1 REQUIRED)
add_library(middle STATIC app.c)
target_link_libraries(middle PRIVATE parser engine)
add_executable(outer empty.c)
target_link_libraries(outer PRIVATE middle)
compactprof_instrument(parser)
CMAKE
  echo 'int unused;' >empty.c
  cmake -B build -G Ninja -DCOMPACTPROF_MODE=coverage -DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON
  ninja -C build outer
  build/outer
  no_gcda
  convert
  entry_counts static_step=1000
  fails cmake -B build -DCOMPACTPROF_MODE=profile 2>errors
  contains errors "COMPACTPROF_MODE is 'profile'"
}
check "CMake carries link flags through a private dependency" in_project private_dependency
