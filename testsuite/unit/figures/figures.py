"""The benchmark's arithmetic, on made-up samples whose true figures are known."""

import random
from math import isclose
from pathlib import Path
from threading import Barrier

from bench import figures, targets
from bench.estimate import Estimate, lower_quintile
from bench.results import Results
from bench.timing import in_rounds

generator = random.Random(1)


def check(name: str, holds: bool) -> None:
    print(f"{'PASS' if holds else 'FAIL'}: {name}")


def rounds(true_time: float) -> list[float]:
    """Each round is up to 2% slow, and one in five is badly disturbed."""
    return [
        true_time * generator.uniform(1, 1.02 if generator.random() < 0.8 else 2) for _ in range(11)
    ]


def steady(ours: float) -> Results:
    results = Results()
    true_times = {"plain": 1, "compactprof": ours, "plain-clang": 2, "clang": 2 * 1.2}
    for program in range(12):
        results.add("steady", f"p{program}", {name: rounds(t) for name, t in true_times.items()})
    return results


def target_line(results: Results, measure: str) -> str:
    lines = targets.render(figures.work_out(results)).splitlines()
    return next(line for line in lines if line.startswith(f"| {measure}"))


def mean_interval(ours: float) -> tuple[float, float]:
    interval = figures.work_out(steady(ours))["steady"][figures.MEAN]["compactprof"].interval()
    assert interval
    return interval


check("the lower quintile", isclose(lower_quintile([50, 10, 30, 20, 40, 60]), 20))
check("four rounds give no interval", Estimate.of([1, 2, 3, 4], min, "").interval() is None)
drifting = [1.0, 3.0, 2.0, 5.0, 4.0, 7.0]
ratio = Estimate.of([2 * t for t in drifting], sum, "x") / Estimate.of(drifting, sum, "x")
check("drift that a round shares cancels", ratio.interval() == (2, 2))

low, high = mean_interval(1.1)
check("the mean's interval holds the true ratio", low < 1.1 < high)

uneven = Results()
uneven.add("steady", "p", {"plain": drifting, "compactprof": [1.5, 3.06, 2.04, 5.1, 4.08, 7.14]})
check(
    "a long-running program's ratio is that of its middle round",
    isclose(figures.work_out(uneven)["steady"]["p"]["compactprof"].value, 1.02),
)

meeting = Barrier(3, timeout=60)
arrivals = in_rounds([dict.fromkeys("abc", meeting.wait)], 2, side_by_side=True)
check("side by side, a group runs at once", {each[1] for each in arrivals.values()} == {0, 1, 2})

OVERHEAD = "Steady-state overhead"
check("a target that is met", "| yes" in target_line(steady(1.1), OVERHEAD))
check("a target that is not", "**no**" in target_line(steady(1.3), OVERHEAD))
check("a target on its limit", "within noise" in target_line(steady(1.18), OVERHEAD))
check("a missing column", "missing" in target_line(steady(1.1), "Overhead with `fibers=no`"))
check("every target is listed", targets.render({}).count("missing") == len(targets.TARGETS) > 0)

saved = Results({"Hardware": "some"}, {"short": {"nm": {"plain": [1.5, 2.0], "libgcov": [3, 4]}}})
saved.save(Path("results.json"))
check("samples survive the file", Results.load(Path("results.json")) == saved)
check("time added is a mean", figures.work_out(saved)["short"]["nm"]["libgcov"].value == 1.75)
