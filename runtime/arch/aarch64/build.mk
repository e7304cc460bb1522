ARCH_FLAGS := -mno-outline-atomics -mbranch-protection=bti
