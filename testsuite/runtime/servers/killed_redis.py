"""Kill Redis under load, rebuild it from what it left, and compare its speed with a plain build's."""

import os
import shlex
import shutil
import socket
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from workloads.cache import scratch
from workloads.process import ENVIRONMENT, JOBS, Failure, run
from workloads.sources import debian_source
from bench.timing import interleave
from workloads.variants import COMPACTPROF, GCC, TOOL

LOOPBACK = "127.0.0.1"
REQUESTS = 100_000
ROUNDS = 9
TESTS = "set,get,incr,lpush,lpop,sadd,hset,zadd,lrange_100,mset"


def build(tree: Path, name: str, *flags: str) -> list[str]:
    """Make TREE/NAME, a server compiled with FLAGS, and return the compiler's diagnostics.

    The flags go in CC: a change of CFLAGS makes Redis clean its tree, .gcda files included.
    """
    for stale in tree.glob("src/*.o"):
        stale.unlink()
    programs = ["redis-server"] + ([] if flags else ["redis-benchmark"])
    make = ("make", "-s", f"-j{JOBS}", "-Csrc", "MALLOC=libc", "USE_SYSTEMD=no")
    output = run(tree, *make, f"CC={shlex.join([GCC, *flags])}", *programs).output
    (tree / "src/redis-server").rename(tree / name)
    return [line for line in output.splitlines() if "warning:" in line or "error:" in line]


@contextmanager
def serving(tree: Path, name: str, variables: Mapping[str, str]) -> Iterator[tuple[int, list[str]]]:
    """Give a new server's process id and its load generator's command.  End it with SIGKILL."""
    with socket.socket() as probe:
        probe.bind((LOOPBACK, 0))
        port = str(probe.getsockname()[1])
    with subprocess.Popen(
        [tree / name, "--bind", LOOPBACK, "--port", port, "--save", ""],
        cwd=tree,
        env=ENVIRONMENT | dict(variables),
        stdout=subprocess.PIPE,
    ) as server:
        try:
            if not any(b"Ready to accept" in line for line in server.stdout or ()):
                raise Failure(f"the {name} server did not start")
            load = f"-h {LOOPBACK} -p {port} -q -P 32 -r 10000 -n {REQUESTS} -t {TESTS}"
            yield server.pid, [str(tree / "src/redis-benchmark"), *load.split()]
        finally:
            server.kill()


def train(tree: Path) -> None:
    settings = {"COMPACTPROF_FILE": str(tree / "prof.bin")}
    with serving(tree, "instrumented", settings) as (_, load):
        run(tree, *load)
        endless = subprocess.Popen(
            [*load, "-l"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        time.sleep(1)
        was_loaded = endless.poll() is None
    endless.kill()
    endless.wait()
    if not was_loaded:
        raise Failure("the load ended before the kill")


def cpu_seconds(tree: Path, name: str) -> float:
    """The server's user and system time for one load."""
    with serving(tree, name, {}) as (process, load):
        run(tree, *load)
        fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def experiment(tree: Path) -> None:
    shutil.copytree(debian_source("redis"), tree, symlinks=True)
    usual = build(tree, "plain")
    build(tree, "instrumented", *COMPACTPROF.flags)
    train(tree)
    print(run(tree, TOOL, "convert", "prof.bin").output, end="", flush=True)

    new = [line for line in build(tree, "optimised", "-fprofile-use") if line not in usual]
    print(f"{len(new)} diagnostics that the plain build lacks", *new, sep="\n", flush=True)
    if any("profile" in line or "counts" in line for line in new):
        raise Failure("-fprofile-use objects to the profile")

    times = interleave({n: partial(cpu_seconds, tree, n) for n in ("plain", "optimised")}, ROUNDS)
    ratios = [plain / optimised for plain, optimised in zip(times["plain"], times["optimised"])]
    print(
        f"speed-up in server CPU time: {statistics.median(ratios):.2f}"
        f" (from {min(ratios):.2f} to {max(ratios):.2f} in {ROUNDS} rounds)"
    )


try:
    with scratch() as directory:
        experiment(directory / "redis")
except Failure as failure:
    sys.exit(f"FAIL: {failure}")
