flow_test_objects = $(patsubst %.c,$(BUILD)/host/%.o,$1 testsuite/unit/flow/memory.c \
  $(wildcard runtime/base/*.c runtime/format/*.c))

$(BUILD)/flow-properties: $(call flow_test_objects,testsuite/unit/flow/properties.c $(wildcard tool/flow/flow*.c) \
  tool/gcov/notes.c tool/gcov/framing.c tool/support/errors.c tool/support/diagnostics.c) \
  $(wildcard testsuite/unit/flow/encode.* plugin/early/flow-graph.*) runtime/abi/flow.h
	$(CXX) -std=gnu++23 $(WARNINGS) -Iruntime $(CXXFLAGS) $(LDFLAGS) \
	  $(filter-out %.h,$^) $(TOOL_LIBS) -o $@

$(BUILD)/flow-perturb: $(call flow_test_objects,testsuite/unit/flow/perturb.c)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(TOOL_LIBS) -o $@

check-programs: $(BUILD)/flow-properties $(BUILD)/flow-perturb

-include $(wildcard $(BUILD)/host/testsuite/unit/flow/*.d)

.PHONY: check-flow check-flow-torture

check-flow: SUBJECTS ?= lua-default stl-default googletest binutils
check-flow: all $(BUILD)/flow-perturb
	@$(BENCH_PYTHON) testsuite/unit/flow/large.py $(SUBJECTS)

# TORTURE_SOURCES is set by a file that make reads later, so a second make unpacks it.
check-flow-torture: all $(BUILD)/flow-perturb
	@$(MAKE) -s $(TORTURE_SOURCES)
	@TORTURE_STRIDE=$(TORTURE_STRIDE) TORTURE_SOURCES=$(abspath $(TORTURE_SOURCES)) \
	  testsuite/lib/runtest.sh '$(GCC)' '$(BUILD)' testsuite/unit/flow/long/flow-corpus.exp $(BUILD)/flow-torture
	@testsuite/lib/summarize.sh $(BUILD)/flow-torture/compactprof.sum
