.PHONY: check-gcc-suites

check-gcc-suites:
	EXHAUSTIVE=1 $(MAKE) check SUITES=gcc-suites
