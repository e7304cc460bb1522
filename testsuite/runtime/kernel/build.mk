.PHONY: check-aarch64-kernel

check-aarch64-kernel:
	EXHAUSTIVE=1 $(MAKE) check SUITES=kernel GCC=aarch64-linux-gnu-gcc BUILD=$(BUILD)/aarch64
