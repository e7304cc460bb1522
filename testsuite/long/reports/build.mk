# `make check-reports REPORTS='PATTERN...'`; REPORTS=--help lists the checks.  Builds go to BENCH_CACHE.
.PHONY: check-reports

check-reports: all
	@set -f; $(BENCH_PYTHON) -m reports $(REPORTS)
