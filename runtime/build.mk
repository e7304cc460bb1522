# The runtime is compiled by $(GCC), for its target, as one translation unit: that leaves few
# relocations.  image.awk then writes it as text that the plugin can hand to the assembler.
# $(GCC) may be as old as 11, so the runtime keeps to the part of C23 which that has.
ARCH := $(firstword $(subst -, ,$(shell $(GCC) -dumpmachine)))
ifeq ($(wildcard runtime/arch/$(ARCH)/build.mk),)
$(error cannot build for '$(GCC)': it must be a GCC for x86-64 or AArch64 Linux; set GCC=)
endif
include runtime/arch/$(ARCH)/build.mk

RUNTIME_SOURCES := $(sort $(filter-out runtime/bare/%,$(wildcard runtime/*/*.c runtime/arch/$(ARCH)/*.c)))
RUNTIME_FLAGS := -std=gnu2x -O2 -fPIC -fwhole-program -ffreestanding -fvisibility=hidden \
  -fno-stack-protector -fasynchronous-unwind-tables -fno-jump-tables \
  -fno-tree-loop-distribute-patterns -fno-reorder-blocks-and-partition -fno-merge-constants \
  -U_FORTIFY_SOURCE -mgeneral-regs-only $(ARCH_FLAGS) -Iruntime -Iruntime/arch/$(ARCH)
READELF ?= readelf

$(BUILD)/runtime/runtime.o: $(RUNTIME_SOURCES) runtime/image/image.ld runtime/build.mk
	@mkdir -p $(@D)
	$(GCC) $(RUNTIME_FLAGS) $(WARNINGS) $(addprefix -include ,$(RUNTIME_SOURCES)) \
	  -MMD -MP -MF $(@:.o=.d) -MT $@ -c -x c /dev/null -o $(@D)/whole.o
	$(GCC) -r -nostdlib -Wl,--build-id=none -T runtime/image/image.ld $(@D)/whole.o -o $@

$(BUILD)/runtime/runtime-image.h: $(BUILD)/runtime/runtime.o runtime/image/image.awk
	LC_ALL=C $(READELF) -W -S -s -r -x .text -x .rodata -x .eh_frame -wf $< >$(@D)/runtime.txt
	awk -f runtime/image/image.awk $(@D)/runtime.txt >$@

-include $(BUILD)/runtime/runtime.d
