"""Interleaved timing: every command runs once a round, so drift touches all alike."""

import random
import re
import shutil
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from workloads.process import Command
from workloads.variants import Variant

Key = TypeVar("Key")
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
        """For cases that are slow, and whose differences are large."""
        return replace(self, rounds=self.rounds // 2 or 1)

    def among(self, *variants: Variant) -> list[Variant]:
        return [v for v in variants if not self.variants or v.name in self.variants]


def in_rounds(
    groups: Iterable[Mapping[Key, Callable[[], Sample]]], rounds: int, side_by_side: bool = False
) -> dict[Key, list[Sample]]:
    """ROUNDS samples of each action.  A round shuffles the groups, and the actions within each.

    So what is compared runs close together, and a slow minute spoils few samples of any action.
    SIDE_BY_SIDE, a group's actions start at once.  On one CPU they then take turns every few
    milliseconds, and so meet the same changes in its speed.
    """
    shuffled = [list(group.items()) for group in groups]
    samples: dict[Key, list[Sample]] = {key: [] for group in shuffled for key, _ in group}
    for _ in range(rounds):
        random.shuffle(shuffled)
        for group in shuffled:
            random.shuffle(group)
            with ThreadPoolExecutor(max(len(group), 1) if side_by_side else 1) as pool:
                started = [(key, pool.submit(action)) for key, action in group]
            for key, taken in started:
                samples[key].append(taken.result())
    return samples


def interleave(actions: Mapping[Key, Callable[[], Sample]], rounds: int) -> dict[Key, list[Sample]]:
    """ROUNDS samples of each action, after one that warms caches and creates profiles."""
    return {key: taken[1:] for key, taken in in_rounds([actions], rounds + 1).items()}


def freshly_copied(command: Command) -> Command:
    """COMMAND with new copies of its program and of the libraries beside that.

    A file's speed depends on how it lies in the page cache, which its history decides.
    """
    program, *arguments = command.words
    copies = command.directory / "bin"
    shutil.rmtree(copies, ignore_errors=True)
    copies.mkdir()
    for file in Path(program), *Path(program).parent.glob("lib*.so"):
        shutil.copy(file, copies)
    return replace(command, words=[copies / Path(program).name, *arguments])


def instructions(command: Command) -> float:
    tool = ("valgrind", "--tool=callgrind", "--callgrind-out-file=/dev/null")
    return sum(map(int, re.findall(r"Collected : (\d+)", command.under(*tool).run().output)))
