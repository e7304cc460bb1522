.PHONY: check-kills check-redis

# Each of the checks ends its server KILLS times.
KILLS ?= 50
check-kills:
	@MOMENTS=$(KILLS) STRIDE=1 KILLED_CHILDREN=10000 $(MAKE) --no-print-directory check SUITES=servers \
	  RUNTESTFLAGS="'servers.exp=random-kills.sh busy-threads.sh injected-faults.sh gathering.sh'"

check-redis: all
	@$(BENCH_PYTHON) testsuite/runtime/servers/killed_redis.py
