# Firmware has its own flags and ABI, so the bare runtime is shipped as one source file.
BARE_SOURCES := $(addprefix runtime/,include/compactprof.h base/varint.h abi/bare.h bare/symbols.h \
  bare/updates.c bare/dump.c)

all: $(BUILD)/compactprof-bare.c

$(BUILD)/compactprof-bare.c: $(BARE_SOURCES)
	@mkdir -p $(@D)
	sed '/^#include "/d' $^ >$@
