#!/bin/bash
# Usage: runtest.sh GCC BUILD DRIVER.exp OUTPUT-DIRECTORY [RUNTEST-ARGUMENT]...
# Run one DejaGnu driver in the environment that doc/testing.md describes.
set -eu

compiler=$(command -v "$1") || { echo "$0: cannot find the compiler '$1'" >&2; exit 2; }
BUILD=$(realpath "$2")
driver=$(realpath "$3")
output=$4
shift 4

# The same installation's g++ or gcov: gcc-12 gives gcov-12.
sibling () {
  local name=${CC##*/}
  echo "${CC%/*}/${name%gcc*}$1${name##*gcc}"
}

TEST_LIB=$(dirname "$(realpath "$0")")
TOP=$(realpath "$TEST_LIB/../..")
CC=$(realpath --no-symlinks "$compiler")
CXX=$(sibling g++)
GCOV=$(sibling gcov)
GCC_MAJOR=$("$CC" -dumpversion | cut -d. -f1)
target=$("$CC" -dumpmachine)
TARGET_ARCH=${target%%-*}
RUN=
if [ "$TARGET_ARCH" != "$(uname -m)" ]; then
  RUN=qemu-$TARGET_ARCH
  export QEMU_LD_PREFIX=${QEMU_LD_PREFIX:-/usr/$target}
  # qemu's forked child can inherit the lock of GLib's own allocator from a thread that is ending.
  export G_SLICE=always-malloc
fi
PLUGIN=-fplugin=$BUILD/compactprof.so
COMPACTPROF=$BUILD/compactprof
CONVERT=$BUILD/compactprof-convert
# A version manager's wrapper takes longer to start than a check takes to run.
PYTHON=$(python3 -S -c 'import sys; print(sys.executable)')
export PYTHON TOP TEST_LIB BUILD CC CXX GCOV GCC_MAJOR TARGET_ARCH RUN PLUGIN COMPACTPROF CONVERT
export LC_ALL=C.UTF-8 PYTHONDONTWRITEBYTECODE=1 DEJAGNU=/dev/null USER=${USER:-$(id -un)}
unset "${!GCOV_@}" "${!COMPACTPROF_@}" MAKEFLAGS MFLAGS MAKELEVEL CFLAGS CXXFLAGS LDFLAGS

rm -rf "$output"
mkdir -p "$output"
cd "$output"

# Drivers named among the arguments select: any other driver has nothing to do.
options=()
selecting=false selected=false
for argument; do
  case $argument in
    "${driver##*/}") selecting=true selected=true ;;
    "${driver##*/}"=*) selecting=true selected=true; export SCENARIOS=${argument#*=} ;;
    *.exp | *.exp=*) selecting=true ;;
    *) options+=("$argument") ;;
  esac
done
if $selecting && ! $selected; then
  echo 'runtest completed' | tee compactprof.sum >compactprof.log
  exit
fi

# The verdict is left to summarize.sh, so that one failure does not stop the other drivers.
name=${driver#"$TOP"/testsuite/}
runtest --tool compactprof --srcdir "$TOP/testsuite" "${options[@]}" "$name" \
  >runtest.out 2>&1 </dev/null || true
printf '%-40s %s\n' "$name" "$("$TEST_LIB/summarize.sh" compactprof.sum | tail -n 1)"
