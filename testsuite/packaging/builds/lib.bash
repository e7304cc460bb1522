# shellcheck shell=bash
# For scenarios that follow doc/build-systems.md, on project/, with an installed compactprof.
# With LTO set, the recipes get their build system's switch for it.
# shellcheck source=testsuite/packaging/install/lib.bash
. "$TOP/testsuite/packaging/install/lib.bash"

require "a native compiler" is_native

# The recipes say "gcc" and "gcov", so those must be the ones under test.
make_private install "$PWD/prefix"
for program in gcc gcov gcc-ar gcc-ranlib; do
  ln -s "${CC%gcc*}$program${CC##*gcc}" prefix/bin/$program
done
ln -s gcc prefix/bin/cc
export PATH=$PWD/prefix/bin:$PATH CCACHE_DIR=$PWD/ccache
# DejaGnu sets this.
unset CCACHE_DISABLE

# recipe_text NAME: the code block that the manual marks with that name.
recipe_text () {
  sed -n "/^<!-- recipe: $1 -->\$/,/^\`\`\`\$/p" "$TOP/doc/build-systems.md" | sed '1,2d; $d' | grep .
}

# follow NAME: run that recipe, which must give no warning.
follow () {
  recipe_text "$1" >"$1.recipe"
  [ -z "${LTO:-}" ] || sed -i -e 's/-O2/& -flto/' -e 's/meson setup build/& -Db_lto=true/' \
    -e 's/cmake -B build/& -DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON/' "$1.recipe"
  env -u CC -u CXX -u GCOV bash -eux "$1.recipe" >"$1.log" 2>&1 || complain "$(tail -n 30 "$1.log")"
  lacks "$1.log" "warning:|profiling:"
}

# in_project COMMAND...: run it in a new copy of the project.
in_project () {
  cd "$(mktemp -d project.XXXX)" || return
  cp "$SRC"/project/* .
  recipe_text cmake-lists >recipe.cmake
  "$@"
}

# The objects show whether the build used LTO, and the profile that libgcov did not do the work.
built_as_asked () {
  local object
  object=$(find . -name 'static*.o' | head -n 1)
  readelf --sections --wide "$object" >sections
  if [ -n "${LTO:-}" ]; then contains sections '\.gnu\.lto_'; else lacks sections '\.gnu\.lto_'; fi
}

# Only a profile tells GCC that a function never runs, and the linker puts such code first.
is_optimised () {
  local program library
  program=$(find . -type f -name app -exec file {} + | sed -n 's/: *ELF.*//p')
  library=$(find . -type f -name 'libengine.so*' ! -name '*.symbols')
  is_cold "$program" app_untrained
  is_cold "$program" static_untrained
  is_cold "$library" shared_untrained
  built_as_asked
}
is_cold () {
  nm --numeric-sort "$1" | grep -oE " ($2|frame_dummy)\$" >order
  equal "$(xargs <order)" "$2 frame_dummy"
}

has_counts_of_one_run () {
  built_as_asked
  [ ! -d .libs ] || cp -r .libs libtool-objects
  entry_counts main=1 static_step=1000 shared_step=300 static_untrained=0 shared_untrained=0
  rm -rf libtool-objects
}

# pgo SYSTEM and coverage SYSTEM follow its recipe, and check that the plugin did the counting.
pgo () {
  follow "$1-pgo"
  contains "$1-pgo.log" '^wrote [0-9]+ .gcda'
  is_optimised
}
coverage () {
  follow "$1-coverage"
  contains "$1-coverage.log" '^wrote [0-9]+ .gcda'
  has_counts_of_one_run
}

# check_with_and_without_lto NAME COMMAND...
check_with_and_without_lto () {
  check "$1" in_project "${@:2}"
  LTO=1 check "$1, LTO" in_project "${@:2}"
}
