# shellcheck shell=bash
# The tarball, a git URL and the Debian package each give a working product away from the checkout.
# They are made from the last commit.
# shellcheck source=testsuite/packaging/install/lib.bash
. "$SRC/lib.bash"

require "a git checkout" test -e "$TOP/.git"
require "a native compiler" is_native
require "GCC 11 beside the default compiler" command -v g++-11

# These builds use the defaults, whatever compiler is under test.
export -n GCC BUILD CC CXX

away=$(mktemp -d)
trap 'rm -rf "$away"' EXIT
chmod 755 "$away"
cd "$away" || exit
make_product BUILD="$away" deb >deb.log 2>&1 || { cat deb.log; exit 1; }

# Root could write the compiler's plugin directory, which an ordinary user must do without.
as_user () {
  if ((EUID == 0)); then setpriv --reuid=nobody --regid=nogroup --clear-groups "$@"; else "$@"; fi
}

from_tarball () {
  mkdir -m 777 user
  as_user tar -xf compactprof-*.tar.gz -C user
  as_user make -s -j2 -C user/compactprof-* install CXXFLAGS=-O0 PREFIX="$away/user/prefix" >notes
  contains notes "compactprof flags"
  rm -r user/compactprof-*
  PATH=$away/user/prefix/bin:$PATH
  main_job gcc "$(compactprof flags)"
}
check "the tarball, installed by an ordinary user" from_tarball

# in_private_system FUNCTION: run it where changes to /usr, /etc, /var and the compiler's own
# directory vanish afterwards.
in_private_system () {
  local tops
  tops=$({ printf '%s\n' usr etc var; realpath "$(gcc -print-file-name=plugin)" | cut -d/ -f2; } | sort -u | xargs)
  mkdir -p layers
  unshare --mount bash -c "
    . \"\$SRC/lib.bash\"
    $(declare -f "$1")
    mount -t tmpfs none layers
    for top in $tops; do
      mkdir layers/\$top layers/\$top.work
      mount -t overlay none /\$top \
        -o lowerdir=/\$top,upperdir=layers/\$top,workdir=layers/\$top.work
    done
    $1"
}
require "root, with mount namespaces and overlays" in_private_system true

from_git_for_two_compilers () {
  local compiler
  git clone -q "file://$TOP" clone
  for compiler in gcc gcc-11; do
    make -s -j2 -C clone install CXXFLAGS=-O0 GCC=$compiler BUILD=build-$compiler
  done
  mv clone moved
  for compiler in gcc gcc-11; do
    (main_job $compiler -fplugin=compactprof.so)
    (main_job $compiler -fplugin=compactprof)
  done
  make -s -C moved uninstall GCC=gcc-11
  fails gcc-11 -fplugin=compactprof.so -c -x c /dev/null
  fails gcc-11 -fplugin=compactprof -c -x c /dev/null
  (main_job gcc -fplugin=compactprof.so)
  make -s -C moved uninstall
  fails gcc -fplugin=compactprof.so -c -x c /dev/null
}
check "a git URL, installed system-wide for two compilers" in_private_system from_git_for_two_compilers

from_package () {
  dpkg --install compactprof_*.deb
  (main_job /usr/bin/gcc -fplugin=compactprof.so)
  (main_job /usr/bin/gcc -fplugin=compactprof)
  (main_job /usr/bin/gcc "$(compactprof flags --cc /usr/bin/gcc)")
  dpkg --purge compactprof
  test ! -e /usr/lib/compactprof
}
check "the Debian package" in_private_system from_package
