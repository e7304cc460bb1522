"""Directories that are made once and kept between benchmark runs."""

import fcntl
import hashlib
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(os.environ.get("BENCH_CACHE", "build/bench")).resolve()


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:8]


def cached(name: str, fill: Callable[[Path], None]) -> Path:
    """The directory NAME, filled by FILL unless an earlier call finished it.

    NAME must change whenever the contents would.
    """
    directory = ROOT / name
    directory.parent.mkdir(parents=True, exist_ok=True)
    with open(f"{directory}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (directory / ".complete").exists():
            print(f"making {name}", file=sys.stderr, flush=True)
            shutil.rmtree(directory, ignore_errors=True)
            directory.mkdir()
            fill(directory)
            (directory / ".complete").touch()
    return directory


@contextmanager
def scratch() -> Iterator[Path]:
    """A temporary directory on the same file system as the builds."""
    ROOT.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix="scratch-", dir=ROOT) as directory:
        yield Path(directory)
