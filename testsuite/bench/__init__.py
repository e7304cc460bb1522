"""Benchmarks: compactprof beside libgcov and clang.  See doc/performance.md."""
