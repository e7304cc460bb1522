# `make fuzz` runs libFuzzer on each reader for FUZZ_SECONDS, under ASan and UBSan.
FUZZ_CC ?= clang-22
FUZZ_SECONDS ?= 60
FUZZ_FLAGS := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all
FUZZ_TOOL_SOURCES := $(filter-out runtime/base/pool.c,$(TOOL_SOURCES)) testsuite/long/fuzz/checked-pool.c
FUZZ_TOOL_OBJECTS := $(FUZZ_TOOL_SOURCES:%.c=$(BUILD)/fuzz/%.o)
FUZZ_OBJECTS := $(patsubst %,$(BUILD)/fuzz/testsuite/long/fuzz/%.o,readers mutator capture side-file old-side-file)

$(BUILD)/fuzz/%.o: %.c
	@mkdir -p $(@D)
	$(FUZZ_CC) -std=gnu23 $(TOOL_CPPFLAGS) -Itool $(FUZZ_FLAGS) -fsanitize=fuzzer-no-link -MMD -MP \
	  -c $< -o $@

$(BUILD)/fuzz/compactprof: $(FUZZ_TOOL_OBJECTS)
	$(FUZZ_CC) $(FUZZ_FLAGS) $^ $(TOOL_LIBS) -o $@

# From an archive, the linker leaves out the tool's main.
$(BUILD)/fuzz/readers: $(FUZZ_OBJECTS)
$(BUILD)/fuzz/report-readers: $(BUILD)/fuzz/testsuite/long/fuzz/report-readers.o
$(BUILD)/fuzz/readers $(BUILD)/fuzz/report-readers: $(FUZZ_TOOL_OBJECTS)
	rm -f $@.a
	$(AR) rcT $@.a $(FUZZ_TOOL_OBJECTS)
	$(FUZZ_CC) $(FUZZ_FLAGS) -fsanitize=fuzzer $(filter-out $(FUZZ_TOOL_OBJECTS),$^) $@.a $(TOOL_LIBS) -o $@

.PHONY: fuzz
fuzz: all $(BUILD)/fuzz/readers $(BUILD)/fuzz/report-readers $(BUILD)/fuzz/compactprof
	@FUZZ_SECONDS=$(FUZZ_SECONDS) testsuite/lib/runtest.sh '$(GCC)' '$(BUILD)' testsuite/long/fuzz/fuzz.exp \
	  $(BUILD)/fuzz/check
	@testsuite/lib/summarize.sh $(BUILD)/fuzz/check/compactprof.sum

-include $(FUZZ_OBJECTS:.o=.d) $(FUZZ_TOOL_OBJECTS:.o=.d)
