# GCC is the compiler that will load the plugin; BUILD is where everything is made.
GCC ?= gcc
BUILD ?= build
PREFIX ?= /usr/local
CFLAGS ?= -O2 -g
CXXFLAGS ?= -O2 -g

VERSION := 0.1.0
WARNINGS := -Wall -Wextra $(if $(WERROR),-Werror)

.PHONY: all clean
.DELETE_ON_ERROR:

all: $(BUILD)/compactprof.so $(BUILD)/compactprof $(BUILD)/compactprof-convert

clean:
	rm -rf $(BUILD)

include $(wildcard runtime/build.mk plugin/build.mk tool/build.mk tool/dist/build.mk)
include $(wildcard testsuite/build.mk testsuite/*/build.mk testsuite/*/*/build.mk)
