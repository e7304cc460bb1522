.PHONY: check-kills check-redis

# Each of the checks ends its server MOMENTS times.
check-kills: MOMENTS ?= 50
check-kills:
	@MOMENTS=$(MOMENTS) $(MAKE) --no-print-directory check SUITES=servers \
	  RUNTESTFLAGS="'servers.exp=random-kills.sh busy-threads.sh'"

check-redis: all
	@$(BENCH_PYTHON) testsuite/servers/killed_redis.py
