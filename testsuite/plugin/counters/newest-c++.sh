# shellcheck shell=bash
# Modules, generators and contracts count as with libgcov.
. "$TEST_LIB/scenario.sh"

require "GCC 16" gcc_at_least 16

cat >numbers.cc <<'END'
module;
#include <generator>
export module numbers;
export inline int clamp (int x) {
  return x > 9 ? 9 : x; /* count: 1 + 20 + 20 */
}
export template <class T> T twice (T x) {
  return x & 1 ? x + x : 2 * x; /* count: 20 */
}
export std::generator<int> below (int end) { for (int i = 0; i < end; i++) co_yield clamp (i); }
int start = clamp (12);
END
cat >main.cc <<'END'
#include <generator>
import numbers;
static bool is_wrong (const int sum) pre (sum > 0) post (r : !r) { return sum != 270; }
int main () {
  int sum = 0;
  for (int each : below (20)) sum += twice (clamp (each));
  return is_wrong (sum);
}
END
sources=("$PWD/numbers.cc" "$PWD/main.cc")

train () {
  cxx -std=c++26 -fmodules "$@" "${sources[@]}" -lstdc++exp -o app
  run ./app
}
check_against_libgcov -O0 train -O0 -fprofile-generate
# Here the optimiser decides which unit's copy of a function runs.
check_counts -O2 train -O2 -fno-early-inlining --coverage
