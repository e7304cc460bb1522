"""Checks of whole real programs against libgcov.  They share builds with the benchmarks."""
