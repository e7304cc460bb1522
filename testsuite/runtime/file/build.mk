# The scenarios on load, at full size.
.PHONY: check-load
check-load: all
	@RUNS=100000 BINARIES=500 testsuite/lib/runtest.sh '$(GCC)' '$(BUILD)' testsuite/runtime/file/file.exp \
	  $(BUILD)/check-load 'file.exp=many-writers.sh shared-library-descriptors.sh'
	@testsuite/lib/summarize.sh $(BUILD)/check-load/compactprof.sum
