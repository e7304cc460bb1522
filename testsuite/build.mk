# `make check` gives each driver a runtest of its own, so that -j runs them in parallel.
# SUITES picks folders, of either level; RUNTESTFLAGS goes to runtest, and may name .exp files.
SUITES ?= $(notdir $(wildcard testsuite/*))
TEST_DRIVERS := $(sort $(wildcard $(foreach suite,$(SUITES),\
  testsuite/$(suite)/*.exp testsuite/$(suite)/*/*.exp testsuite/*/$(suite)/*.exp)))
TEST_DRIVERS := $(filter-out testsuite/lib/% testsuite/config/% \
  $(wildcard testsuite/*/*/long/*.exp),$(TEST_DRIVERS))
TEST_SUMMARIES := $(TEST_DRIVERS:testsuite/%.exp=$(BUILD)/check/%/compactprof.sum)

.PHONY: check check-programs $(TEST_SUMMARIES)

# A folder's build.mk adds here whatever its tests need built first.
check-programs: all

check: $(TEST_SUMMARIES)
	@testsuite/lib/summarize.sh $^

$(TEST_SUMMARIES): $(BUILD)/check/%/compactprof.sum: check-programs
	@testsuite/lib/runtest.sh '$(GCC)' '$(BUILD)' testsuite/$*.exp $(@D) $(RUNTESTFLAGS)
