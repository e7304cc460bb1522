ARCH_FLAGS := -fcf-protection=branch -falign-functions=1 -falign-jumps=1 -falign-loops=1
