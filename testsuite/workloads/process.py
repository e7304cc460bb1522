"""Run commands and account for their time."""

import os
import shlex
import subprocess
import time
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryFile

JOBS = int(os.environ.get("BENCH_JOBS", os.cpu_count() or 1))

# The caller's make options and profile settings must not reach what is measured.
PRIVATE = ("MAKE", "MFLAGS", "GCOV_", "COMPACTPROF_", "LLVM_PROFILE_")
ENVIRONMENT = {
    name: value
    for name, value in os.environ.items()
    if not name.startswith(PRIVATE) and name not in ("CFLAGS", "CXXFLAGS", "LDFLAGS")
} | {"LC_ALL": "C"}

Word = str | Path


class Failure(Exception):
    """A benchmark or check cannot go on; the text says why."""


@dataclass(frozen=True)
class Outcome:
    cpu: float  # user and system seconds, of the children it waited for too
    elapsed: float
    output: str  # standard output and standard error
    status: int


@dataclass(frozen=True)
class Command:
    words: Sequence[Word]
    directory: Path
    variables: Mapping[str, str] = field(default_factory=dict)

    def __str__(self) -> str:
        settings = [f"{name}={shlex.quote(v)}" for name, v in self.variables.items()]
        line = " ".join([*settings, shlex.join(map(str, self.words))])
        return f"cd {shlex.quote(str(self.directory))} && {line}"

    def under(self, *wrapper: Word) -> "Command":
        return replace(self, words=[*wrapper, *self.words])

    def repeated(self, runs: int, at_once: int = 1) -> "Command":
        """RUNS runs with standard output dropped.  {} in a word is the run's number."""
        script = f'seq {runs} | xargs -P{at_once} -I{{}} "$@" >/dev/null'
        return self.under("sh", "-c", script, "sh")

    def run(self, check: bool = True) -> Outcome:
        with TemporaryFile() as output:
            start = time.perf_counter()
            try:
                child = subprocess.Popen(
                    self.words,
                    cwd=self.directory,
                    env=ENVIRONMENT | dict(self.variables),
                    stdin=subprocess.DEVNULL,
                    stdout=output,
                    stderr=output,
                )
            except FileNotFoundError as error:
                raise Failure(
                    f"{error.filename} is missing; doc/performance.md lists the packages"
                ) from error
            _, status, usage = os.wait4(child.pid, 0)
            elapsed = time.perf_counter() - start
            child.returncode = os.waitstatus_to_exitcode(status)
            output.seek(0)
            text = output.read().decode(errors="replace")
        if check and child.returncode:
            raise Failure(f"status {child.returncode} from: {self}\n{text[-3000:]}")
        return Outcome(usage.ru_utime + usage.ru_stime, elapsed, text, child.returncode)

    def peak_megabytes(self) -> float:
        # A child of ours would start with this interpreter's peak as its own.
        with NamedTemporaryFile("r") as report:
            self.under("time", "-f", "%M", "-o", report.name).run()
            return int(report.read()) / 1024


def run(directory: Path, *words: Word) -> Outcome:
    return Command(words, directory).run()


def run_all(commands: Iterable[Command], jobs: int = JOBS) -> list[Outcome]:
    with ThreadPoolExecutor(jobs) as pool:
        return list(pool.map(Command.run, commands))
