# shellcheck shell=bash
# Seeded properties of merging and of the reports, on made-up .gcda files of each format.
PYTHONPATH=$TEST_LIB exec python3 -S -B "$SRC/algebra.py"
