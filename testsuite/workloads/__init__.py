"""Real and generated programs, and their builds, for the benchmark and the long checks."""
