# The plugin runs on this machine, so it is built with CC and CXX, from the headers of $(GCC).
PLUGIN_HEADERS := $(shell $(GCC) -print-file-name=plugin)/include

TARGETS_WITHOUT_SYSTEM := %-none %-elf %-eabi %-eabihf %-elfbare
HOSTED_SOURCES := $(addprefix plugin/early/,embed.cc events.cc runtime-calls.cc) \
  $(addprefix plugin/late/,call-target.cc instructions.cc lookups.cc sequence.cc slow-paths.cc \
  thread-changes.cc)
PLUGIN_SOURCES := $(filter-out $(if $(HOSTED),,$(HOSTED_SOURCES)),$(wildcard plugin/*.cc plugin/*/*.cc))

# GCC's headers need gmp.h, which a compiler outside /usr may keep under its own prefix.
PLUGIN_FLAGS := -std=gnu++23 -fPIC -fno-rtti -fvisibility=hidden -isystem $(PLUGIN_HEADERS) \
  -idirafter $(dir $(shell command -v $(GCC)))../include -Iruntime -Iplugin \
  -Iplugin/target/$(if $(HOSTED),$(ARCH),none) -DCP_HAS_HOSTED_RUNTIME=$(if $(HOSTED),1,0) \
  -DCP_BARE_BY_DEFAULT=$(if $(filter $(TARGETS_WITHOUT_SYSTEM),$(TARGET)),1,0) \
  -I$(BUILD)/runtime -DCOMPACTPROF_VERSION='"$(VERSION)"'
PLUGIN_OBJECTS := $(PLUGIN_SOURCES:%.cc=$(BUILD)/%.o)
ENCODER_SOURCES := $(addprefix runtime/,base/bytes.c base/pool.c format/descriptor.c format/names.c \
  format/packing.c)
PLUGIN_OBJECTS += $(ENCODER_SOURCES:%.c=$(BUILD)/plugin/%.o)
PLUGIN_PCH := $(BUILD)/plugin/target/gcc-compat.h

$(PLUGIN_HEADERS)/gcc-plugin.h:
	$(error $(GCC) has no plugin headers; on Debian install gcc-$(shell $(GCC) -dumpversion)-plugin-dev)

# Reading GCC's headers is most of the work of compiling each file.
$(PLUGIN_PCH).gch: plugin/target/gcc-compat.h $(PLUGIN_HEADERS)/gcc-plugin.h
	@mkdir -p $(@D)
	cp $< $(PLUGIN_PCH)
	$(CXX) $(PLUGIN_FLAGS) $(WARNINGS) $(CPPFLAGS) $(CXXFLAGS) -x c++-header $< -o $@

$(BUILD)/plugin/%.o: plugin/%.cc $(PLUGIN_PCH).gch
	@mkdir -p $(@D)
	$(CXX) $(PLUGIN_FLAGS) $(WARNINGS) $(CPPFLAGS) $(CXXFLAGS) -include $(PLUGIN_PCH) -MMD -MP \
	  -c $< -o $@

$(BUILD)/plugin/runtime/%.o: runtime/%.c
	@mkdir -p $(@D)
	$(CC) -std=gnu23 -fPIC -fvisibility=hidden -Iruntime $(WARNINGS) $(CPPFLAGS) $(CFLAGS) \
	  -MMD -MP -c $< -o $@

$(BUILD)/plugin/early/embed.o: $(BUILD)/runtime/runtime-image.h

# Loading a shared libstdc++ would slow down every start of the compiler.
PLUGIN_LINK = $(CXX) -shared -static-libstdc++ -static-libgcc \
  -Wl,--exclude-libs,ALL,--gc-sections $(LDFLAGS)

# Another version of GCC lacks some of the symbols that a first link leaves undefined.  Weak, they
# let it load the plugin, which can then say what is wrong.
$(BUILD)/compactprof.so: $(PLUGIN_OBJECTS)
	$(PLUGIN_LINK) $^ -o $(BUILD)/plugin/strong.so
	nm -Du $(BUILD)/plugin/strong.so | awk '!/@/ { print $$2 }' >$(BUILD)/plugin/gcc-symbols
	$(CXX) -r -nostdlib $^ -o $(BUILD)/plugin/whole.o
	objcopy --weaken-symbols=$(BUILD)/plugin/gcc-symbols $(BUILD)/plugin/whole.o
	$(PLUGIN_LINK) $(BUILD)/plugin/whole.o -o $@

-include $(PLUGIN_OBJECTS:.o=.d)
