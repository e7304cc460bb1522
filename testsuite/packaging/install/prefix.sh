# shellcheck shell=bash
# Installing under a prefix of the user's own, and staging under DESTDIR.
# shellcheck source=testsuite/packaging/install/lib.bash
. "$SRC/lib.bash"

prefix="$PWD/Zoë's tools"
build_directory=lib/compactprof/$("$CC" -dumpmachine)/$("$CC" -dumpfullversion)

# The compiler's plugin directory and ldconfig are stand-ins, which anyone may write and run.
only_inside_prefix () {
  mkdir -p outside/plugin stand-ins
  # shellcheck disable=SC2016
  printf '#!/bin/bash\n[ "$1" != -print-file-name=plugin ] || exec echo %q\nexec %q "$@"\n' \
    "$PWD/outside/plugin" "$CC" >stand-ins/own-gcc
  printf '#!/bin/bash\ntouch %q\n' "$PWD/outside/cache" >stand-ins/ldconfig
  chmod +x stand-ins/*
  PATH=$PWD/stand-ins:$PATH
  CC=own-gcc make_private install "$PWD/out"
  equal "$(find outside -type f)" ""
  CC=own-gcc make_private install "$PWD/outside/"
  test -f outside/plugin/compactprof.so
}
check "a named PREFIX confines the installation" only_inside_prefix

make_private install "$prefix"
PATH=$prefix/bin:$PATH

flag=$(compactprof flags --cc "$CC")
check "flags names the installed build" equal "$flag" "-fplugin=$prefix/$build_directory/compactprof.so"
check "main job with that flag" main_job "$CC" "$flag"

through_dispatcher () {
  export LD_LIBRARY_PATH=$prefix/lib
  main_job "$CC" -fplugin=compactprof.so
  fails "$CC" -fplugin=compactprof.so -fplugin-arg-compactprof-nonsense -c -x c /dev/null 2>errors
  contains errors nonsense
}
check "the dispatcher loads the plugin and passes its arguments on" through_dispatcher

no_build_for_compiler () {
  cp -a "$prefix" other
  mv "other/$build_directory" "other/${build_directory%/*}/10.5.0"
  LD_LIBRARY_PATH=$PWD/other/lib fails "$CC" -fplugin=compactprof.so -c -x c /dev/null 2>errors
  contains errors "no usable plugin for GCC $("$CC" -dumpfullversion)"
  contains errors "make install GCC="
  lacks errors "internal compiler error"
}
check "the dispatcher refuses a compiler that has no build" no_build_for_compiler

uninstall_one_of_two () {
  make_private uninstall "$PWD/other"
  test -x other/bin/compactprof-convert
  test -f "other/${build_directory%/*}/10.5.0/compactprof.so"
}
check "uninstall keeps what another compiler's build needs" uninstall_one_of_two

make_private uninstall "$prefix"
check "uninstall leaves no file" equal "$(find "$prefix" ! -type d)" ""

staged () {
  local plugins
  plugins=$PWD/stage$("$CC" -print-file-name=plugin)
  make_product install DESTDIR="$PWD/stage" PREFIX=/usr PLUGINDIR="${plugins#"$PWD/stage"}"
  test -f stage/usr/share/man/man1/compactprof-convert.1
  test -f stage/usr/share/bash-completion/completions/compactprof
  printf '#!/bin/bash\nexec %q -iplugindir=%q "$@"\n' "$CC" "$plugins" >staged-gcc
  chmod +x staged-gcc
  ln -s "$GCOV" staged-gcov
  (PATH=$PWD/stage/usr/bin:$PATH main_job "$PWD/staged-gcc" -fplugin=compactprof)
  make_product uninstall DESTDIR="$PWD/stage" PREFIX=/usr PLUGINDIR="${plugins#"$PWD/stage"}"
  equal "$(find stage ! -type d)" ""
}
check "DESTDIR stages the compiler's plugin directory too" staged
