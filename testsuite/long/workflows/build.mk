# Outside projects' own coverage and PGO targets.  WORKFLOWS picks scenarios, as in 'jansson*'.
.PHONY: check-workflows check-twin

WORKFLOWS ?= *
TWIN_SEEDS ?= 1-300

check-workflows: all
	@BENCH_CACHE=$(abspath $(or $(BENCH_CACHE),$(BUILD)/bench)) \
	  testsuite/lib/runtest.sh '$(GCC)' '$(BUILD)' testsuite/long/workflows/long/workflows.exp \
	  $(BUILD)/workflows 'workflows.exp=$(WORKFLOWS)'
	@testsuite/lib/summarize.sh $(BUILD)/workflows/compactprof.sum

check-twin: all
	@TWIN_SEEDS=$(TWIN_SEEDS) testsuite/lib/runtest.sh '$(GCC)' '$(BUILD)' \
	  testsuite/long/workflows/long/twin.exp $(BUILD)/twin
	@testsuite/lib/summarize.sh $(BUILD)/twin/compactprof.sum
