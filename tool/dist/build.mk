# Installing and packaging.  doc/install.md lists the files and the variables.

# Paths are quoted for the shell once, here, so that any PREFIX or DESTDIR works.
shell_quote = '$(subst ','\'',$1)'
hash := \#

# -fplugin=compactprof looks in PLUGINDIR; empty leaves the compiler's own directory alone.
# Whoever names a PREFIX wants nothing written outside it, not even the loader's cache.
ifeq ($(origin PREFIX),file)
PLUGINDIR ?= $(shell $(GCC) -print-file-name=plugin)
LDCONFIG ?= $(if $(DESTDIR)$(filter-out 0,$(shell id -u)),:,ldconfig)
else
PLUGINDIR ?= $(shell directory=$$(realpath -ms "$$($(GCC) -print-file-name=plugin)"); \
  prefix=$$(realpath -ms $(call shell_quote,$(PREFIX)/)); \
  [ "$${directory$(hash)"$${prefix%/}"/}" = "$$directory" ] || echo "$$directory")
LDCONFIG ?= :
endif

installed = $(call shell_quote,$(DESTDIR)$(PREFIX))
installed_builds = $(installed)/lib/compactprof
installed_build = $(installed_builds)/$(shell $(GCC) -dumpmachine)/$(shell $(GCC) -dumpfullversion)
installed_cmake = $(installed)/lib/cmake/compactprof
installed_headers = $(installed)/include
installed_docs = $(installed)/share/doc/compactprof
installed_man = $(installed)/share/man/man1
installed_completions = $(installed)/share/bash-completion/completions
compiler_plugins = $(call shell_quote,$(DESTDIR)$(PLUGINDIR))
may_write_compiler_plugins = $(if $(PLUGINDIR),$(if $(DESTDIR),true,[ -w $(compiler_plugins) ]),false)

DIST := compactprof-$(VERSION)

.PHONY: install uninstall dist deb

all: $(BUILD)/libcompactprof.so

# ldconfig indexes only files named lib*, but under their SONAME, which is what GCC asks for.
$(BUILD)/libcompactprof.so: plugin/loader/dispatch.c
	@mkdir -p $(@D)
	$(CC) -std=gnu23 $(CPPFLAGS) $(CFLAGS) $(WARNINGS) -shared -fPIC -Wl,-soname,compactprof.so \
	  $(LDFLAGS) $< -o $@ -ldl

install: all
	install -D -m 755 $(BUILD)/compactprof $(installed)/bin/compactprof
	ln -sf compactprof $(installed)/bin/compactprof-convert
	install -D -m 644 -t $(installed_build) $(BUILD)/compactprof.so
	install -D -m 644 -t $(installed)/lib $(BUILD)/libcompactprof.so
	ln -sf libcompactprof.so $(installed)/lib/compactprof.so
	install -D -m 644 -t $(installed_cmake) $(wildcard tool/dist/*.cmake)
	install -D -m 644 -t $(installed_headers) $(wildcard runtime/include/*.h)
	install -D -m 644 -t $(installed)/share/compactprof $(BUILD)/compactprof-bare.c
	sed 's/@VERSION@/$(VERSION)/' tool/dist/compactprof-config-version.cmake.in \
	  | install -m 644 /dev/stdin $(installed_cmake)/compactprof-config-version.cmake
	install -D -m 644 -t $(installed_man) doc/compactprof.1
	ln -sf compactprof.1 $(installed_man)/compactprof-convert.1
	install -D -m 644 tool/dist/compactprof.bash $(installed_completions)/compactprof
	ln -sf compactprof $(installed_completions)/compactprof-convert
	install -D -m 644 -t $(installed_docs) $(wildcard doc/*.md doc/*.svg doc/*.png)
	@if $(may_write_compiler_plugins); then \
	  set -x; install -D -m 644 -t $(compiler_plugins) $(BUILD)/compactprof.so; \
	else \
	  echo "note: the compiler's plugin directory was left alone;" \
	    "'compactprof flags --cc $(GCC)' prints the flag to use"; \
	fi
	$(LDCONFIG)

# What all compilers share goes with the last compiler's build.  The copy in the compiler's
# directory may be another prefix's.
uninstall:
	@if $(may_write_compiler_plugins) \
	  && cmp -s $(installed_build)/compactprof.so $(compiler_plugins)/compactprof.so; then \
	  set -x; rm $(compiler_plugins)/compactprof.so; \
	fi
	rm -f $(installed_build)/compactprof.so
	[ ! -d $(installed_builds) ] || find $(installed_builds) -type d -empty -delete
	@if [ -d $(installed_builds) ]; then \
	  echo "note: the tool stays, for the other compilers' builds in" $(installed_builds); \
	else \
	  set -x; \
	  rm -f $(installed)/bin/compactprof $(installed)/bin/compactprof-convert \
	    $(installed)/lib/libcompactprof.so $(installed)/lib/compactprof.so \
	    $(installed_headers)/compactprof.h $(installed_headers)/compactprof-gtest.h \
	    $(installed_man)/compactprof.1 $(installed_man)/compactprof-convert.1 \
	    $(installed_completions)/compactprof $(installed_completions)/compactprof-convert; \
	  rm -rf $(installed)/share/compactprof $(installed_cmake) $(installed_docs); \
	fi
	$(LDCONFIG)

dist:
	@mkdir -p $(BUILD)
	git archive --prefix=$(DIST)/ -o $(BUILD)/$(DIST).tar.gz HEAD

deb: dist
	tool/dist/build-deb $(BUILD)/$(DIST).tar.gz $(VERSION)

# Before anything is compiled, so that an old tool is named and does not just fail.
$(BUILD)/runtime/runtime.o: | $(BUILD)/checked/toolchain
$(TOOL_OBJECTS): | $(BUILD)/checked/libraries
$(TOOL_OBJECTS) $(PLUGIN_OBJECTS) $(BUILD)/libcompactprof.so: | $(BUILD)/checked/c
$(PLUGIN_PCH).gch: | $(BUILD)/checked/c++

checked_toolchain = $(GCC)
checked_c = $(CC)
checked_c++ = $(CXX)
checked_libraries = $(PKG_CONFIG)

$(addprefix $(BUILD)/checked/,toolchain c c++ libraries): tool/dist/check-requirements
	@$< $(@F) $(call shell_quote,$(checked_$(@F)))
	@mkdir -p $(@D) && touch $@
