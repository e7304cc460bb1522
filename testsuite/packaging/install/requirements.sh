# shellcheck shell=bash
# The build names whatever is too old, before it compiles anything.
. "$TEST_LIB/scenario.sh"

# The compiler under test loads the plugin, and need not be one that can build it.
export -n CC CXX

# refuses REGEX TARGET VARIABLE=VALUE
refuses () {
  rm -rf build
  fails make -s -C "$TOP" GCC="$CC" BUILD="$PWD/build" "$PWD/build/$2" "$3" 2>messages
  contains messages "$1"
  equal "$(find . -name '*.o')" ""
}

printf '#!/bin/sh\necho "GNU assembler (GNU Binutils for Debian 11) 2.35.2"\n' >old-as
printf '#!/bin/sh\necho 2.66.8\n' >old-pkg-config
printf '#!/bin/sh\necho 15.2.0\n' >old-cc
cat >old-gcc <<END
#!/bin/sh
if [ "\$1" = -print-prog-name=as ]; then echo $PWD/old-as; else exec $CC "\$@"; fi
END
chmod +x old-*

check "binutils" refuses 'binutils 2.36 or later, and found 2.35.2' runtime/runtime.o GCC="$PWD/old-gcc"
check "C compiler" refuses 'CC to be GCC 16 or later, and found 15.2.0' compactprof CC="$PWD/old-cc"
check "C++ compiler" refuses 'CXX to be GCC 16 or later, and found 15.2.0' plugin/plugin.o CXX="$PWD/old-cc"
check "GLib" refuses 'glib-2.0 2.68 or later, and found 2.66.8' compactprof PKG_CONFIG="$PWD/old-pkg-config"
check "no library" refuses 'json-c 0.14 or later, and found none' compactprof PKG_CONFIG=false
