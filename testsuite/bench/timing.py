"""Interleaved timing: every command runs once a round, so drift touches all alike."""

import random
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from workloads.cache import scratch
from .figures import Figure, Line
from workloads.process import Command, Failure, Outcome, Word
from workloads.variants import Variant, with_baselines

Sample = TypeVar("Sample")


@dataclass(frozen=True)
class Choice:
    """What the user asked for.  An empty list of names selects everything."""

    cases: Sequence[str]
    variants: Sequence[str]
    rounds: int
    callgrind: bool

    def wants(self, case: str) -> bool:
        return not self.cases or case in self.cases

    def fewer_rounds(self) -> "Choice":
        """For cases that take seconds each."""
        return replace(self, rounds=(self.rounds + 2) // 3)

    def among(self, *variants: Variant) -> list[Variant]:
        return [v for v in variants if not self.variants or v.name in self.variants]


def interleave(actions: Mapping[str, Callable[[], Sample]], rounds: int) -> dict[str, list[Sample]]:
    """ROUNDS samples of each action, after one that warms caches and creates profiles."""
    samples: dict[str, list[Sample]] = {name: [] for name in actions}
    generator = random.Random(1)
    for _ in range(rounds + 1):
        for name in generator.sample(list(actions), len(actions)):
            samples[name].append(actions[name]())
    return {name: taken[1:] for name, taken in samples.items()}


def against_baselines(
    variants: Sequence[Variant],
    samples: Mapping[str, Sequence[float]],
    compare: Callable[[float, float], float],
) -> Line:
    """Compare each sample with the plain build's of the same round."""
    return {
        v.name: Figure.of(list(map(compare, samples[v.name], samples[v.baseline.name])))
        for v in variants
    }


def instructions(command: Command) -> float:
    tool = ("valgrind", "--tool=callgrind", "--callgrind-out-file=/dev/null")
    return sum(map(int, re.findall(r"Collected : (\d+)", command.under(*tool).run().output)))


def _check_same_output(variant: Variant, outcomes: Mapping[str, list[Outcome]]) -> None:
    expected = outcomes[variant.baseline.name][0].output
    for outcome in outcomes[variant.name]:
        if outcome.output != expected:
            raise Failure(f"the {variant.name} build printed\n{outcome.output[-1000:]}")


def time_ratios(
    choice: Choice,
    variants: Sequence[Variant],
    invocation: Callable[[Variant], Sequence[Word]],
    same_output: bool = True,
) -> Line:
    """Each variant's CPU time, or instruction count, over its plain build's."""
    with scratch() as directory:
        commands = {v.name: v.command(invocation(v), directory) for v in with_baselines(variants)}
        if choice.callgrind:
            samples = {name: [instructions(c)] for name, c in commands.items()}
        else:
            outcomes = interleave({n: c.run for n, c in commands.items()}, choice.rounds)
            for variant in variants if same_output else ():
                _check_same_output(variant, outcomes)
            samples = {n: [run.cpu for run in runs] for n, runs in outcomes.items()}
    return against_baselines(variants, samples, lambda ours, plain: ours / plain)
