# These two install what is missing.  Their scripts also work where make is missing.
.PHONY: example test

example:
	+GCC=$(GCC) BUILD=$(BUILD) testsuite/example/run

test:
	+GCC=$(GCC) testsuite/run
