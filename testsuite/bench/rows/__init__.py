"""One module for each kind of measurement.  A row yields (table, case, line)."""

from collections.abc import Iterator

from ..figures import Line

Lines = Iterator[tuple[str, str, Line]]
