# The tool runs on this machine, so it is built with CC even when GCC is a cross compiler.
PKG_CONFIG ?= pkg-config
TOOL_PACKAGES := glib-2.0 json-c libelf zlib
TOOL_SOURCES := $(wildcard tool/*.c tool/*/*.c tool/input/*/*.c \
  runtime/base/*.c runtime/format/*.c runtime/harvest/*.c)
TOOL_OBJECTS := $(TOOL_SOURCES:%.c=$(BUILD)/host/%.o)
TOOL_CPPFLAGS = -D_GNU_SOURCE -DVERSION='"$(VERSION)"' -Iruntime -Itool \
  $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(TOOL_PACKAGES)))
TOOL_LIBS = $(shell $(PKG_CONFIG) --libs $(TOOL_PACKAGES)) -liberty -lm -pthread

$(BUILD)/host/%.o: %.c
	@mkdir -p $(@D)
	$(CC) -std=gnu23 $(WARNINGS) $(TOOL_CPPFLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/compactprof: $(TOOL_OBJECTS)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(TOOL_LIBS) -o $@

$(BUILD)/compactprof-convert: | $(BUILD)/compactprof
	ln -sf compactprof $@

-include $(TOOL_OBJECTS:.o=.d)
