flow_test_objects = $(patsubst %.c,$(BUILD)/host/%.o,$1 testsuite/flow/memory.c \
  $(wildcard runtime/format/*.c))

$(BUILD)/flow-properties: $(call flow_test_objects,testsuite/flow/properties.c $(wildcard tool/flow*.c)) \
  $(wildcard testsuite/flow/encode.* plugin/flow-graph.*) runtime/format/flow.h
	$(CXX) $(WARNINGS) -Iruntime $(CXXFLAGS) $(LDFLAGS) $(filter-out %.h,$^) $(TOOL_LIBS) -o $@

$(BUILD)/flow-perturb: $(call flow_test_objects,testsuite/flow/perturb.c)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(TOOL_LIBS) -o $@

check-programs: $(BUILD)/flow-properties $(BUILD)/flow-perturb

-include $(wildcard $(BUILD)/host/testsuite/flow/*.d)
