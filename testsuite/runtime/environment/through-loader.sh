# shellcheck shell=bash
# A program that is started as "ld.so ./app" keeps its own name.
. "$TEST_LIB/scenario.sh"

require "programs that run natively" test -z "$RUN"
echo 'int main (void) { return 0; }' >app.c
cc --coverage app.c -o app
loader=$(readelf -lW app | sed -n 's/.*interpreter: \(.*\)]/\1/p')
COMPACTPROF_FILE=%b.bin "$loader" ./app
check "%b is the program's name" test -s app.bin
