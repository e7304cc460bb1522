# `make check-torture` judges programs from GCC's test suite, and generated ones, against libgcov.
# It takes every TORTURE_STRIDE-th program; a part is CORPUS.LEVEL, and parts run in parallel.
TORTURE_STRIDE ?= 5
TORTURE_CORPORA ?= c c++ compile warnings random
TORTURE_LEVELS ?= O0 O2 O2-flto
TORTURE_PARTS := $(foreach corpus,$(TORTURE_CORPORA),$(TORTURE_LEVELS:%=$(corpus).%))
# Without a link, -flto would compile next to nothing.
TORTURE_PARTS := $(filter-out compile.%-flto warnings.%-flto,$(TORTURE_PARTS))
TORTURE_SUMMARIES := $(TORTURE_PARTS:%=$(BUILD)/torture/%/compactprof.sum)
TORTURE_SOURCES ?= $(BUILD)/torture/sources
GCC_SOURCE_ARCHIVE ?= $(firstword $(wildcard /usr/src/gcc-12/gcc-12.*.tar.xz))

.PHONY: check-torture $(TORTURE_SUMMARIES)

check-torture: $(TORTURE_SUMMARIES)
	@testsuite/lib/summarize.sh $^

$(TORTURE_SUMMARIES): $(BUILD)/torture/%/compactprof.sum: all | $(TORTURE_SOURCES)
	@TORTURE_PART=$* TORTURE_STRIDE=$(TORTURE_STRIDE) TORTURE_SOURCES=$(abspath $(TORTURE_SOURCES)) \
	  testsuite/lib/runtest.sh '$(GCC)' '$(BUILD)' testsuite/long/torture/long/torture.exp $(@D) \
	  | sed 's|^[^ ]*|torture $*|'

$(TORTURE_SOURCES):
	$(if $(GCC_SOURCE_ARCHIVE),,$(error GCC's sources are missing: install the package gcc-12-source))
	mkdir -p $@.part
	tar -xf $(GCC_SOURCE_ARCHIVE) -C $@.part --strip-components=3 --wildcards \
	  $(patsubst %,'*/gcc/testsuite/%',gcc.c-torture gcc.dg g++.dg c-c++-common)
	mv $@.part $@
