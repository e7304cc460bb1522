"""A figure and its bootstrap interval, which arithmetic carries along."""

import random
import statistics
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

RESAMPLES = 1000
# Resampling fewer rounds than this would give an interval that only looks narrow.
FEWEST_ROUNDS = 5

Statistic = Callable[[Sequence[float]], float]


def quantile(samples: Sequence[float], share: float) -> float:
    ordered = sorted(samples)
    index, fraction = divmod(share * (len(ordered) - 1), 1)
    below, above = ordered[int(index)], ordered[min(int(index) + 1, len(ordered) - 1)]
    return below + (above - below) * fraction


def lower_quintile(samples: Sequence[float]) -> float:
    """Disturbances only add time, and the minimum would hang on one lucky run."""
    return quantile(samples, 0.2)


@dataclass(frozen=True)
class Estimate:
    value: float
    # The same figure from each resampling of the rounds; empty if there were too few.
    replicas: tuple[float, ...] = ()

    @staticmethod
    def of(samples: Sequence[float], statistic: Statistic, seed: str) -> "Estimate":
        """Estimates with one SEED draw the same rounds, so a comparison of them stays paired."""
        generator = random.Random(seed)
        resamples = range(RESAMPLES if len(samples) >= FEWEST_ROUNDS else 0)
        drawn = (generator.choices(samples, k=len(samples)) for _ in resamples)
        return Estimate(statistic(samples), tuple(map(statistic, drawn)))

    def interval(self) -> tuple[float, float] | None:
        """The central 95%."""
        if not self.replicas:
            return None
        return quantile(self.replicas, 0.025), quantile(self.replicas, 0.975)

    def __sub__(self, other: "Estimate") -> "Estimate":
        return combine(lambda pair: pair[0] - pair[1], [self, other])

    def __truediv__(self, other: "Estimate") -> "Estimate":
        return combine(lambda pair: pair[0] / pair[1] if pair[1] else float("inf"), [self, other])

    def overhead(self) -> "Estimate":
        return combine(lambda ratio: ratio[0] - 1, [self])


def combine(function: Statistic, parts: Iterable[Estimate]) -> Estimate:
    listed = list(parts)
    replicas = zip(*(part.replicas for part in listed))
    return Estimate(function([part.value for part in listed]), tuple(map(function, replicas)))


def geometric_mean(parts: Iterable[Estimate]) -> Estimate:
    return combine(statistics.geometric_mean, parts)


def largest(parts: Iterable[Estimate]) -> Estimate:
    return combine(max, parts)
