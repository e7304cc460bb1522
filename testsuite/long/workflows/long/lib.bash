# shellcheck shell=bash
# For scenarios that build a Debian source package, with the tool installed.
# shellcheck source=testsuite/packaging/builds/lib.bash
. "$TOP/testsuite/packaging/builds/lib.bash"

# Debian 12's sources are older than CMake 4.
export CMAKE_POLICY_VERSION_MINIMUM=3.5

# debian_source PACKAGE: print the path of its tree, which is not to be changed.
debian_source () {
  PYTHONPATH=$TOP/testsuite "$PYTHON" -B -c \
    'import sys; from workloads.sources import debian_source; print(debian_source(sys.argv[1]))' "$1"
}

# quietly COMMAND...: show its output only if it fails.
quietly () { "$@" >>"$output" 2>&1 || complain "$*: $(tail -n 30 "$output")"; }
output=$PWD/output

# traced FILE: the count of each line and function in an lcov file, with the two builds' paths alike.
traced () {
  awk '/^SF:/ { file = $0; sub(/\/(libgcov|ours)\//, "/", file) } /^(FN)?DA:/ { print file, $0 }' "$1" | sort
}

# same_report WANT GOT
same_report () {
  contains "$1" '^DA:[0-9]+,[1-9]'
  diff <(traced "$1") <(traced "$2")
  lcov --summary "$2" 2>&1 | grep -E 'lines|functions' >&2
}
