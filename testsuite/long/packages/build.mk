.PHONY: check-packages

check-packages:
	EXHAUSTIVE=1 BENCH_CACHE='$(abspath $(BENCH_CACHE))' $(MAKE) check SUITES=packages
