"""Check real programs against libgcov."""

import argparse
import sys
from collections.abc import Callable
from fnmatch import fnmatch
from functools import partial

from workloads.process import Failure

from . import coverage, pgo
from .subjects import subjects

DEFAULT = [
    "binutils:*",
    "googletest:*",
    "lua-o3-lto:*",
    "yaml-o3-lto:*",
    "*-default:counts",
    "git:*",
]


def all_checks() -> dict[str, Callable[[], str]]:
    """Each returns what it found, or raises Failure."""
    checks: dict[str, Callable[[], str]] = {"binutils:bytes": pgo.bytes_per_run}
    for subject in subjects():
        checks[f"{subject.name}:counts"] = partial(pgo.counts, subject)
        checks[f"{subject.name}:use"] = partial(pgo.diagnostics, subject)
    return checks | {"git:coverage": coverage.git}


def main() -> int:
    checks = all_checks()
    parser = argparse.ArgumentParser(
        prog="make check-real REAL=", description=__doc__, epilog=f"Checks: {' '.join(checks)}"
    )
    parser.add_argument(
        "patterns", nargs="*", default=DEFAULT, help=f"default: {' '.join(DEFAULT)}"
    )
    patterns = parser.parse_args().patterns
    for pattern in patterns:
        if not any(fnmatch(name, pattern) for name in checks):
            parser.error(f"no check matches '{pattern}'; see --help")
    status = 0
    for name, check in checks.items():
        if any(fnmatch(name, pattern) for pattern in patterns):
            try:
                print(f"PASS: {name}: {check()}", flush=True)
            except Failure as failure:
                print(f"FAIL: {name}: {failure}", flush=True)
                status = 1
    return status


sys.exit(main())
