# shellcheck shell=bash
# A program that has its own __gcov_init is told that our units do not register there.
. "$SRC/lib.bash"

cat >port.c <<'END'
void __gcov_init (void *unit) { (void)unit; }
void __gcov_exit (void) {}
END
cc --coverage -c main.c work.c
cc -c port.c 2>compiling
check "the compiler says so" contains compiling 'port.c:1:.*note: compactprof.*disable'

"$CC" main.o work.o port.o -o app
check "the counts are in the profile" enters "main=1 work=3" run ./app 2>running
check "the program says so" contains running "own __gcov_init.*disable"
