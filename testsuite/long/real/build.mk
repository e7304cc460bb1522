# `make check-real REAL='PATTERN...'`; REAL=--help lists the checks.  Builds go to BENCH_CACHE.
.PHONY: check-real check-binutils check-googletest check-git

check-real: all
	@set -f; $(BENCH_PYTHON) -m real $(REAL)

check-binutils check-googletest check-git: check-%: all
	@$(BENCH_PYTHON) -m real '$*:*'
