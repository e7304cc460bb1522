# shellcheck shell=bash
# An instrumented malloc, with initial-exec TLS, thread destructors and fork handlers.
. "$SRC/lib.bash"

tests=(test/integration/{MALLOCX_ARENA,aligned_alloc,allocated,malloc,overflow,posix_memalign}
  test/integration/{sdallocx,thread_arena,thread_tcache_enabled})

build () {
  ./configure --disable-cxx --disable-static --disable-doc
  make CC_MM= "${tests[@]}"
}

run_tests () {
  local name
  for name in "${tests[@]}"; do
    try "$name" "$name"
  done
  try "preloaded" env LD_PRELOAD="$PWD/lib/libjemalloc.so.2" bash -c 'seq 100000 | sort >/dev/null'
}

compare_builds jemalloc 5
