"""One job, timed as several variants build it."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from threading import Barrier

from workloads.cache import scratch
from workloads.process import Command, Failure, Word
from workloads.variants import LIBGCOV, Variant, with_baselines

from .figures import KINDS
from .machine import pinned
from .rows import Builds, Lines, Row
from .timing import Choice, freshly_copied, in_rounds, instructions

# libgcov does the same work in every run, and is too slow for a whole batch.
LIBGCOV_BATCH_DIVISOR = 16

# Builds the variant if need be, and gives the command line.
Job = Callable[[Variant], Sequence[Word]]


@dataclass(frozen=True)
class Comparison:
    case: str
    profilers: Sequence[Variant]
    invocation: Job
    same_output: bool = True
    # For a short job: how many runs make one sample, which is then their mean.
    batch: int = 0

    def variants(self, choice: Choice) -> list[Variant]:
        return with_baselines(choice.among(*self.profilers)) if choice.wants(self.case) else []


def _timers(
    comparison: Comparison, choice: Choice, directory: Path, side_by_side: bool
) -> dict[tuple[str, str], Callable[[], float]]:
    """For each variant, what takes one sample: CPU milliseconds, or instructions."""
    outputs: dict[str, str] = {}
    # A child that inherited a copy still open for writing would keep that copy from running.
    all_copied = Barrier(len(comparison.variants(choice)) if side_by_side else 1, timeout=600)

    def one_run(variant: Variant, command: Command) -> float:
        copy = freshly_copied(command)
        all_copied.wait()
        outcome = copy.run()
        expected = outputs.setdefault(variant.compiler, outcome.output)
        if comparison.same_output and outcome.output != expected:
            raise Failure(
                f"the {variant.name} build of {comparison.case} printed\n{outcome.output[-1000:]}"
                f"\nand another build\n{expected[-1000:]}"
            )
        return outcome.cpu * 1000

    def batch(command: Command, runs: int) -> float:
        outcome = freshly_copied(command).repeated(runs).run()
        if outcome.output:
            raise Failure(f"{command}\ncomplained: {outcome.output[-1000:]}")
        return outcome.cpu * 1000 / runs

    def timer(variant: Variant) -> Callable[[], float]:
        command = variant.command(comparison.invocation(variant), directory)
        if choice.callgrind:
            return partial(instructions, command)
        if not comparison.batch:
            return partial(one_run, variant, command)
        # Creating the profile is not what each process pays.
        batch(command, 1)
        divisor = LIBGCOV_BATCH_DIVISOR if variant == LIBGCOV else 1
        return partial(batch, command, comparison.batch // divisor)

    return {(comparison.case, v.name): timer(v) for v in comparison.variants(choice)}


def builds_for(comparisons: Sequence[Comparison], choice: Choice) -> Builds:
    return ((v, c.invocation) for c in comparisons for v in c.variants(choice))


def compare(
    table: str, comparisons: Sequence[Comparison], choice: Choice, pin: bool = True
) -> Lines:
    side_by_side = KINDS[table].side_by_side
    with scratch() as directory:
        groups = [
            _timers(comparison, choice, directory / f"{number:02}", side_by_side)
            for number, comparison in enumerate(comparisons)
        ]
        with pinned() if pin else nullcontext():
            samples = in_rounds(groups, 1 if choice.callgrind else choice.rounds, side_by_side)
    return ((table, case, {column: taken}) for (case, column), taken in samples.items())


def row(
    table: str, comparisons: Sequence[Comparison], pin: bool = True, fewer_rounds: bool = False
) -> Row:
    def measure(choice: Choice) -> Lines:
        return compare(table, comparisons, choice.fewer_rounds() if fewer_rounds else choice, pin)

    return Row(measure, partial(builds_for, comparisons))
