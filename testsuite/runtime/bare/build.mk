# `make check-bare` builds the plugin for two cross compilers, and runs their programs in QEMU.
BARE_COMPILERS := arm-none-eabi-gcc powerpc-linux-gnu-gcc-12
BARE_PLUGINS := $(BARE_COMPILERS:%=$(BUILD)/bare/%/compactprof.so)
BARE_PROGRAMS := $(BUILD)/compactprof $(BUILD)/compactprof-convert $(BUILD)/compactprof-bare.c

.PHONY: check-bare $(BARE_PLUGINS)

$(BARE_PLUGINS): $(BUILD)/bare/%/compactprof.so:
	@$(MAKE) --no-print-directory GCC=$* BUILD=$(@D) CFLAGS=-O0 CXXFLAGS=-O0 $@

check-bare: $(BARE_PLUGINS) $(BARE_PROGRAMS)
	@testsuite/lib/runtest.sh '$(GCC)' '$(BUILD)' testsuite/runtime/bare/long/boards.exp \
	  $(BUILD)/check/boards $(RUNTESTFLAGS)
	@testsuite/lib/summarize.sh $(BUILD)/check/boards/compactprof.sum

# What the bare runtime costs in Lua, beside -fprofile-info-section.
BARE_LEVELS ?= -Os -O2

.PHONY: bench-bare
bench-bare: $(BUILD)/bare/arm-none-eabi-gcc/compactprof.so $(BARE_PROGRAMS)
	@for level in $(BARE_LEVELS); do \
	  BENCH_CACHE='$(BENCH_CACHE)' testsuite/runtime/bare/lua/measure '$(BUILD)' $$level || exit; \
	done
