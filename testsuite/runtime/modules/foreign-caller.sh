# shellcheck shell=bash
# A module without the plugin has libgcov's own __gcov_dump and __gcov_reset, and they reach the
# modules that have it.
. "$TEST_LIB/scenario.sh"

echo '__attribute__ ((visibility ("default"), noipa)) void counted_step (void) {}' >step.c
echo 'void follow (char *, void (*) (void)), counted_step (void);
int main (int argc, char **argv) { follow (argv[argc - 1], counted_step); }' >main.c
sources=$PWD
cp "$SRC/foreign-caller.c" caller.c
sed -i "s,\.\./\.\./lib,$TEST_LIB," caller.c

# SCRIPT=CALLS
scripts=(2r1=10 2r1d0=10 1dr0=11 2rd1=0 2rdr1=10 2drdr1=110 2drd1=100 2r=0 2rt1dt0=10 1dr2r0=11
  2r1f0=11 2r1dk=10)

follows () {
  local script
  for script in "${scripts[@]}"; do
    forget_runs
    run ./app "${script%=*}" || [[ $script == *k* ]]
    convert
    in_directory counted entry_counts "counted_step=${script#*=}" || complain "after $script"
  done
}

compile_step () {
  mkdir counted
  cc -O2 --coverage "$@" -c "$sources/step.c" -o counted/step.o
}

# from_program VISIBILITY FLAG...: how the library and the program are compiled.
from_program () {
  compile_step -fPIC -fvisibility="$1"
  "$CC" --coverage -shared counted/step.o -o libstep.so
  "$CC" "${@:2}" -c "$sources/main.c" "$sources/caller.c"
  "$CC" --coverage -pthread main.o caller.o ./libstep.so -o app
  follows
}

from_library () {
  compile_step
  "$CC" --coverage -fPIC -shared -pthread "$sources/caller.c" -o libcaller.so
  "$CC" --coverage "$sources/main.c" counted/step.o ./libcaller.so -o app
  follows
}

from_opened_library () {
  compile_step
  "$CC" --coverage -fPIC -shared -pthread "$sources/caller.c" -o libcaller.so
  echo '#include <dlfcn.h>
void follow (char *script, void (*step) (void))
{
  ((__typeof__ (&follow))dlsym (dlopen ("./libcaller.so", RTLD_NOW), "follow")) (script, step);
}' >open.c
  "$CC" --coverage -rdynamic -Wl,-u,__gcov_dump,-u,__gcov_reset "$sources/main.c" open.c \
    counted/step.o -ldl -o app
  follows
}

UPDATE_MODES="libgcov thread atomic"
check_modes "a program that libgcov counts, and that forks" from_program default --coverage
check_modes "a library that libgcov counts" from_library
check_modes "one that is opened later, with the manual's link flags" from_opened_library
scripts=("${scripts[@]/*f*/1=10}")
check_modes "a plain program, and a library that exports little" from_program hidden
