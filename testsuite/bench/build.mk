# `make bench BENCH='ROW... OPTION...'`; BENCH=--help lists them.  BENCH_CACHE keeps sources
# and builds, of which only compactprof's are made again when the plugin changes.
BENCH_CACHE ?= $(BUILD)/bench
BENCH_PYTHON = GCC='$(GCC)' BENCH_PRODUCT='$(BUILD)' BENCH_CACHE='$(BENCH_CACHE)' \
  PYTHONPATH=testsuite:testsuite/lib:testsuite/long python3 -B

.PHONY: bench bench-report

bench: all
	@$(BENCH_PYTHON) -m bench $(BENCH)

bench-report:
	@$(BENCH_PYTHON) -m bench --report
