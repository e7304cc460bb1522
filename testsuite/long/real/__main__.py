"""Check real programs against libgcov."""

import sys
from collections.abc import Callable
from functools import partial

from workloads.checks import run_checks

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


sys.exit(run_checks(all_checks(), DEFAULT, "make check-real REAL=", __doc__))
