# shellcheck shell=bash
# A function whose flow graph the plugin did not see is an error, not a function without repair.
. "$TEST_LIB/scenario.sh"

require "a native compiler" is_native
"$CXX" -shared -fPIC -fno-rtti -w -isystem "$("$CC" -print-file-name=plugin)/include" \
  -idirafter "${CC%/*}/../include" "$SRC/deafen.cc" -o deafen.so
echo 'int sign (int x) { return x < 0 ? -1 : x > 0; }' >sign.c

refused () {
  fails cc -fplugin=./deafen.so --coverage -c sign.c 2>said
  contains said 'did not see the flow graph of .*sign'
}
check "the function is named" refused
check "the remedy works" silent \
  cc -fplugin=./deafen.so -fplugin-arg-compactprof-disable --coverage -c sign.c
