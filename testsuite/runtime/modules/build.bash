# shellcheck shell=bash
# Building host.c and its libraries.  Version scripts hide all but one symbol of each library.

# library NAME FLAG...
library () {
  echo "{ global: $1; local: *; };" >"$1.map"
  cc -O2 -fPIC -DNAME="$1" "${@:2}" -c "$SRC/library.c" -o "$1.o"
  "$CC" "${@:2}" -shared -Wl,--version-script="$1.map" "$1.o" -o "lib$1.so"
}

# host FLAG...
host () {
  cc -O2 -pthread "$@" -c "$SRC/host.c"
  "$CC" "$@" -pthread host.o -L. -llinked -ldl -Wl,-rpath,"$PWD" -o host
}
