"""Running the named checks that the command line chooses."""

import argparse
from collections.abc import Callable, Mapping
from fnmatch import fnmatch

from .process import Failure


def run_checks(
    checks: Mapping[str, Callable[[], str]], default: list[str], command: str, summary: str | None
) -> int:
    """Each check returns what it found, or raises Failure.  The result is an exit status."""
    parser = argparse.ArgumentParser(
        prog=command, description=summary, epilog=f"Checks: {' '.join(checks)}"
    )
    parser.add_argument(
        "patterns", nargs="*", default=default, help=f"default: {' '.join(default)}"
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
