"""One module for each kind of measurement."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from workloads.variants import Variant

from ..results import Samples
from ..timing import Choice

# Table, case, and the samples of some columns.
Lines = Iterable[tuple[str, str, Samples]]
# A variant, and what puts one build of it in the cache.
Builds = Iterable[tuple[Variant, Callable[[Variant], object]]]


@dataclass(frozen=True)
class Row:
    measure: Callable[[Choice], Lines]
    # What MEASURE would otherwise have to build, so that it can be made beforehand.
    builds: Callable[[Choice], Builds] = lambda _: ()
