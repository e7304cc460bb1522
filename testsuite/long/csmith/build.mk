# `make check-csmith` judges CSMITH_PROGRAMS random programs against libgcov, from seed CSMITH_SEED
# on.  The seeds are dealt out to parts, which run in parallel.
CSMITH_PROGRAMS ?= 300
CSMITH_SEED ?= 1
CSMITH_PARTS := 0 1 2 3
CSMITH_SUMMARIES := $(CSMITH_PARTS:%=$(BUILD)/csmith/%/compactprof.sum)

.PHONY: check-csmith $(CSMITH_SUMMARIES)

check-csmith: $(CSMITH_SUMMARIES)
	@testsuite/lib/summarize.sh $^

$(CSMITH_SUMMARIES): $(BUILD)/csmith/%/compactprof.sum: all
	@CSMITH_SEEDS="$$(seq $$(($(CSMITH_SEED) + $*)) $(words $(CSMITH_PARTS)) \
	  $$(($(CSMITH_SEED) + $(CSMITH_PROGRAMS) - 1)))" \
	  testsuite/lib/runtest.sh '$(GCC)' '$(BUILD)' testsuite/long/csmith/long/csmith.exp $(@D) \
	  | sed 's|^[^ ]*|csmith part $*|'
