# GCC is the compiler that will load the plugin; CC and CXX build the plugin and the tool.
# BUILD is where everything is made.
GCC ?= gcc
BUILD ?= build
PREFIX ?= /usr/local
CFLAGS ?= -O2 -g
CXXFLAGS ?= -O2 -g

VERSION := 0.2.0
WARNINGS := -Wall -Wextra $(if $(WERROR),-Werror)

.PHONY: all clean
.DELETE_ON_ERROR:

all: $(BUILD)/compactprof.so $(BUILD)/compactprof $(BUILD)/compactprof-convert

clean:
	rm -rf $(BUILD)

# Any other compiler gets a plugin for the bare runtime alone.
TARGET := $(shell $(GCC) -dumpmachine)
TARGET_CPU := $(firstword $(subst -, ,$(TARGET)))
HOSTED := $(and $(findstring -linux,$(TARGET)),$(wildcard runtime/arch/$(TARGET_CPU)/build.mk))
ifeq ($(TARGET),)
$(error cannot build for '$(GCC)': it is not a compiler that runs here; set GCC=)
endif

include $(if $(HOSTED),runtime/build.mk) runtime/bare/build.mk
include $(wildcard plugin/build.mk tool/build.mk tool/dist/build.mk)
include $(wildcard testsuite/build.mk testsuite/*/build.mk testsuite/*/*/build.mk)
