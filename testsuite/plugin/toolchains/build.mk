# The long forms of the tests of compilers, build systems and packages.
GCC_MAJORS ?= 11 12 13 14 15 16

.PHONY: check-integration check-all check-aarch64

check-integration:
	EXHAUSTIVE=1 $(MAKE) check SUITES='toolchains builds install'

# Every compiler is tried even if one fails.
check-all:
	@status=0; \
	for major in $(GCC_MAJORS); do \
	  echo "== GCC $$major"; \
	  gcc=$$(.packaging/get-gcc $$major) \
	    && $(MAKE) check GCC="$$gcc" BUILD=$(BUILD)/gcc-$$major || status=1; \
	done; \
	exit $$status

check-aarch64:
	$(MAKE) check GCC=aarch64-linux-gnu-gcc BUILD=$(BUILD)/aarch64
